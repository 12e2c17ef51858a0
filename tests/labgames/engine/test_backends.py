"""The plain backend and the compiled one run the same rules to the same states."""

import random
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import balance
import labgames
from labgames.contract.records import as_record, snapshot
from labgames.engine import engine_for, plain_engine
from labgames.sessions.session import Session
from tests.labgames.guide import balloons, fishing
from tests.labgames.random_designs import DESIGNS

pytestmark = pytest.mark.usefixtures("own_games")
a_few = settings(max_examples=8, suppress_health_check=list(HealthCheck))


def shown(record):
    """As text, in which one blank equals another."""
    return repr(snapshot(as_record(record)))


def assert_alike_by_hand(design, seed):
    game, dice = design.game, random.Random(seed)
    packed = game.pack(design.values, None, {})
    both = [Session(backend(game), packed, seed) for backend in (plain_engine, engine_for)]
    assert type(both[0].state) is not type(both[1].state)
    for step in range(1, 121):
        action, seconds = dice.choice([*game.inputs, -1, 10**12]), dice.choice([0, 0.016, 0.3, 1])
        for session in both:
            session.press(action)
            session.tick(seconds)
        if step % 40 == 0:
            assert len({shown(one.state) for one in both}) == 1
            assert len({shown(one.engine.observe(one.state, one.params)) for one in both}) == 1


def assert_alike_by_bot(design, bot, seed):
    game, packed = design.game, design.game.pack(design.values, None, {})
    endings = set()
    for backend in plain_engine, engine_for:
        run = backend(game).runs(game.bots[bot], packed, seed, range(3, 4))
        run.play(7_777)
        (inputs,) = run.play_logged(40_000)
        endings.add((shown(run.state(0)), inputs.tobytes()))
    assert len(endings) == 1


@pytest.mark.parametrize("game", DESIGNS)
@a_few
@given(data=st.data(), seed=st.integers(0, 2**32 - 1))
def test_random_designs_inputs_and_bots_give_the_same_state(game, data, seed):
    design = data.draw(DESIGNS[game])
    assert_alike_by_hand(design, seed)
    assert_alike_by_bot(design, data.draw(st.sampled_from(list(design.game.bots))), seed)


@pytest.mark.parametrize("make", [fishing, balloons])
def test_so_do_the_manuals_kit_games(make):
    design = make()
    for seed, bot in enumerate(design.game.bots):
        assert_alike_by_hand(design, seed)
        assert_alike_by_bot(design, bot, seed)


def pacer(sight):
    return 3 if sight.column else 4


PLAIN, NO_JIT = ("LABGAMES_BACKEND", "plain"), ("NUMBA_DISABLE_JIT", "1")
SLOW_PACER = labgames.bot("pastry", pacer, slow=True)


@pytest.mark.parametrize(
    ("setting", "bot"),
    [(PLAIN, "expert"), (PLAIN, pacer), (PLAIN, SLOW_PACER), (NO_JIT, "expert"), (NO_JIT, pacer)],
)
def test_a_tool_gives_the_same_frame_on_either(monkeypatch, setting, bot):
    options = {"bot": bot, "runs": 3, "level": 2}
    compiled = balance.simulate("pastry", **options), balance.trace("pastry", every=60, **options)
    monkeypatch.setenv(*setting)
    assert engine_for(game := labgames.load("pastry").game) is plain_engine(game)
    pd.testing.assert_frame_equal(balance.simulate("pastry", **options), compiled[0])
    pd.testing.assert_frame_equal(balance.trace("pastry", every=60, **options), compiled[1])


def test_a_rule_can_print_and_stop_in_a_debugger(monkeypatch, capsys):
    stops = []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_locals))
    line = "pond.quiet_until_ms = 1000"
    design = fishing(line, f"{line}\n    print(f'{{pond.quiet_until_ms:,}}')\n    breakpoint()")
    labgames.play(design)
    assert (stops[0]["pond"].quiet_until_ms, capsys.readouterr().out[:6]) == (1000, "1,000\n")
    with pytest.raises(labgames.InputError, match=r"(?s)cannot be compiled.*BACKEND=plain"):
        balance.simulate(design, runs=2)
    monkeypatch.setenv("LABGAMES_BACKEND", "plain")
    stops.clear()
    balance.simulate(design, runs=2)
    assert [stop["pond"].run for stop in stops] == [0, 1]


def test_a_misspelt_backend_is_refused(monkeypatch):
    monkeypatch.setenv("LABGAMES_BACKEND", "plane")
    with pytest.raises(labgames.InputError, match="Did you mean 'plain'"):
        balance.simulate("pastry", runs=1)


def test_a_kit_game_is_made_and_played_without_numba():
    code = (
        "import labgames, sys; from tests.labgames.guide import fishing;"
        "labgames.play(fishing())._step(1, [], True); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=labgames.folders.PACKAGE.parent)


def test_games_of_one_design_share_its_params():
    """A notebook keeps every game that it has shown, and each copy would cost it megabytes."""
    design = labgames.load("pachinko")
    first, second, other = (
        Session(plain_engine(design.game), design.game.pack(design.values, level, {}), 1)
        for level in (1, 1, 2)
    )
    assert first.params is second.params is not other.params
    assert first.plain_params is second.plain_params is not other.plain_params
