"""What holds for every game, preset and bot."""

import json
import os
import random
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

import balance
import labgames
from labgames.contract.records import snapshot
from labgames.engine import engine_for, plain_engine
from labgames.sessions.session import Session

GAMES = labgames.list_games()
# These campaigns are slow to play many times over. Short ones still reach every level.
SHORTER = {
    "pachinko": {"round_seconds": 20, "coins": 900, "health": 2},
    "tailoring": {f"levels.{number}.hangers": 1 for number in range(1, 10)}
    | {f"levels.{number}.tool_chance": 0.5 for number in range(1, 10)},
}
DESIGNS = [
    labgames.load(game, preset).replace(SHORTER[game])
    if game in SHORTER
    else labgames.load(game, preset)
    for game in GAMES
    for preset in ("as_written", "balanced")
]
PAIRS = [(design, bot) for design in DESIGNS for bot in design.game.bots]

every_design = pytest.mark.parametrize(
    "design", DESIGNS, ids=lambda one: f"{one.game.name}-{one.name}"
)
every_bot = pytest.mark.parametrize(
    ("design", "bot"), PAIRS, ids=[f"{d.game.name}-{d.name}-{b}" for d, b in PAIRS]
)


def play_logged(design, bot, seed, run):
    """One run in the batch loop: its last state, and its timed inputs."""
    game = design.game
    params, end_ms = game.pack(design.values, None, {}), int(game.max_seconds * 1000)
    (inputs,) = (runs := engine_for(game).runs(bot, params, seed, range(run, run + 1))).play_logged(
        end_ms
    )
    return runs.state(0), inputs.tolist()


def replay_in_frames(design, inputs, end_ms, seed, run):
    """The same inputs, through the stage's Session, with time cut into uneven frames."""
    session = Session(
        plain_engine(design.game), design.game.pack(design.values, None, {}), seed, run
    )
    frames = random.Random(0)
    for ms, action in [*inputs, (end_ms, None)]:
        for stop in sorted(frames.randint(session.state.ms, ms) for _ in range(2)):
            session.advance_to(stop)
        session.advance_to(ms)
        if action is not None:
            session.press(action)
    return session.state


@every_design
def test_it_passes_the_checks_that_a_new_game_must(design):
    assert len(labgames.check_game(design)) == 8


@every_bot
def test_a_result_depends_on_the_seed_and_not_on_the_workers(design, bot):
    runs = balance.simulate(design, bot=bot, runs=150, seed=5, workers=1)
    for workers in (1, 2, 7):
        pd.testing.assert_frame_equal(
            runs, balance.simulate(design, bot=bot, runs=150, seed=5, workers=workers)
        )
    pd.testing.assert_frame_equal(runs[:20], balance.simulate(design, bot=bot, runs=20, seed=5))
    other = balance.simulate(design, bot=bot, runs=150, seed=6)
    assert not runs.drop(columns="seed").equals(other.drop(columns="seed"))


@every_bot
def test_stepping_as_the_stage_does_equals_the_batch_run(design, bot):
    state, inputs = play_logged(design, design.game.bots[bot], seed=3, run=2)
    assert inputs
    assert snapshot(replay_in_frames(design, inputs, state.ms, seed=3, run=2)) == snapshot(state)
    row = balance.simulate(design, bot=bot, runs=3, seed=3).iloc[2]
    assert (row.score, row.seconds, row.won) == (state.score, state.ms / 1000, state.won)


@every_bot
def test_stopping_and_resuming_a_bot_changes_nothing(design, bot):
    game, player = design.game, design.game.bots[bot]
    params = game.pack(design.values, None, {})
    whole, sliced = (engine_for(game).runs(player, params, 1, range(10)) for _ in range(2))
    end_ms = int(game.max_seconds * 1000)
    whole.play(end_ms)
    # Round times fall on the game's own events, and odd ones between them.
    for ms in sorted({*range(0, 1_500_000, 1000), *range(0, 1_500_000, 777), end_ms}):
        sliced.play(ms)
    assert all(whole.state(run) == sliced.state(run) for run in range(10))


@every_design
@pytest.mark.parametrize("seed", range(3))
def test_random_input_breaks_no_invariant(design, seed):
    game, dice = design.game, random.Random(seed)
    session = Session(plain_engine(game), game.pack(design.values, None, {}), seed)
    for _ in range(1500):
        session.press(dice.choice([*game.inputs, -1, 10**12]))
        session.tick(dice.choice([0, 0, 0.016, 0.3, 5]))
        facts = game.invariants(session.state, session.params)
        assert all(facts.values()), facts


def _leaves(dtype, path):
    if dtype.shape:
        return [
            leaf
            for index in (0, dtype.shape[0] - 1)
            for leaf in _leaves(dtype.base, f"{path}[{index}]")
        ]
    if dtype.names:
        return [leaf for name in dtype.names for leaf in _leaves(dtype[name], f"{path}.{name}")]
    return [path]


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_cannot_alter_the_game_but_by_its_inputs(name):
    design = labgames.load(name)
    honest = design.game.bots["average"]
    scribbles = "".join(
        f"    {leaf} = 1\n" for leaf in _leaves(design.game.rules.sight.dtype, "sight")
    )
    scope = {"honest": honest.decide}
    exec(f"def cheat(sight, mind):\n    honest(sight, mind)\n{scribbles}", scope)
    state, inputs = play_logged(design, replace(honest, decide=scope["cheat"]), seed=1, run=0)
    assert snapshot(replay_in_frames(design, inputs, state.ms, seed=1, run=0)) == snapshot(state)
    assert not {"luck", "seed"} & set(design.game.rules.sight.dtype.names)


_SCORES = """
import balance, json, labgames, sys
designs = [labgames.load(path) for path in sys.argv[1:]]
runs = [balance.simulate(one, bot=bot, runs=1) for one in designs for bot in one.game.bots]
widgets = {"anywidget", "ipycanvas", "ipywidgets", "matplotlib"} & set(sys.modules)
print(json.dumps([[one.to_json() for one in runs], sorted(widgets)]))
"""


@pytest.mark.parametrize(
    "setting", [{}, {"NUMBA_DISABLE_JIT": "1"}], ids=["warm cache", "no compiler"]
)
def test_a_new_process_agrees_and_imports_no_widget(setting):
    designs = DESIGNS[1::2]
    here = [
        balance.simulate(one, bot=bot, runs=1).to_json() for one in designs for bot in one.game.bots
    ]
    paths = [one.save(f"{one.game.name}.toml") for one in designs]
    environment = os.environ | {"LABGAMES_QUIET": "0"} | setting
    done = subprocess.run(
        [sys.executable, "-c", _SCORES, *paths],
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout) == [here, []]
    assert "Compiling" not in done.stderr
