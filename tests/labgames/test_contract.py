"""What holds for every game, preset and bot."""

import json
import os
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
BALANCED = DESIGNS[1::2]
PAIRS = [(design, bot) for design in DESIGNS for bot in design.game.bots]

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


def replayed(design, inputs, end_ms, seed, run):
    """The last state, when a person makes the same inputs."""
    game = design.game
    session = Session(plain_engine(game), game.pack(design.values, None, {}), seed, run)
    for ms, action in inputs:
        session.advance_to(ms)
        session.press(action)
    session.advance_to(end_ms)
    return session.state


@pytest.mark.parametrize("design", BALANCED, ids=GAMES)
def test_it_passes_the_checks_that_a_new_game_must(design):
    """Among them are slicing time, replaying a bot's inputs in frames, and random input."""
    assert len(labgames.check_game(design)) == 8


@pytest.mark.parametrize(
    ("design", "bot"), [(design, bot) for design in BALANCED for bot in design.game.bots], ids=str
)
def test_a_result_depends_on_the_seed_and_not_on_the_workers(design, bot):
    runs = balance.simulate(design, bot=bot, runs=60, seed=5, workers=1)
    for workers in (2, 7):
        pd.testing.assert_frame_equal(
            runs, balance.simulate(design, bot=bot, runs=60, seed=5, workers=workers)
        )
    pd.testing.assert_frame_equal(runs[:20], balance.simulate(design, bot=bot, runs=20, seed=5))
    other = balance.simulate(design, bot=bot, runs=60, seed=6)
    assert not runs.drop(columns="seed").equals(other.drop(columns="seed"))


@every_bot
def test_a_row_of_a_simulation_tells_of_the_run_with_its_number(design, bot):
    state, inputs = play_logged(design, design.game.bots[bot], seed=3, run=2)
    assert inputs
    row = balance.simulate(design, bot=bot, runs=3, seed=3).iloc[2]
    assert (row.score, row.seconds, row.won) == (state.score, state.ms / 1000, state.won)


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


@pytest.mark.parametrize("design", BALANCED, ids=GAMES)
def test_a_bot_cannot_alter_the_game_but_by_its_inputs(design):
    honest = design.game.bots["random"]  # the quickest to compile
    scribbles = "".join(
        f"    {leaf} = 1\n" for leaf in _leaves(design.game.rules.sight.dtype, "sight")
    )
    scope = {"honest": honest.decide}
    exec(f"def cheat(sight, mind):\n    honest(sight, mind)\n{scribbles}", scope)
    state, inputs = play_logged(design, replace(honest, decide=scope["cheat"]), seed=1, run=0)
    assert snapshot(replayed(design, inputs, state.ms, seed=1, run=0)) == snapshot(state)
    assert not {"luck", "seed"} & set(design.game.rules.sight.dtype.names)


_SCORES = """
import balance, json, labgames, sys
designs = [labgames.load(path) for path in sys.argv[1:]]
pairs = [(one, bot) for one in designs for bot in one.game.bots]
runs = [balance.simulate(one, bot=bot, runs=1, max_seconds=30) for one, bot in pairs]
widgets = {"anywidget", "ipycanvas", "ipywidgets", "matplotlib"} & set(sys.modules)
print(json.dumps([[one.to_json() for one in runs], sorted(widgets)]))
"""


@pytest.mark.parametrize(
    "setting", [{}, {"NUMBA_DISABLE_JIT": "1"}], ids=["warm cache", "no compiler"]
)
def test_a_new_process_agrees_and_imports_no_widget(setting):
    pairs = [(one, bot) for one in BALANCED for bot in one.game.bots]
    here = [balance.simulate(one, bot=bot, runs=1, max_seconds=30).to_json() for one, bot in pairs]
    paths = [one.save(f"{one.game.name}.toml") for one in BALANCED]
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
