import subprocess
import sys

import pytest

import labgames


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"level": 4}, "level: 4 is out of range. Give a whole number from 1 to 3"),
        ({"seed": -1}, "seed: -1 is negative"),
        ({"speed": 0}, "speed: 0 is out of range"),
        ({"start": {"livs": 1}}, "Did you mean 'lives'"),
        ({"start": {"lives": 0}}, "start.lives: 0 is out of range"),
        ({"start": {"level": 2}, "level": 1}, "to play one alone"),
        ({"start": 3}, "give a dict"),
    ],
)
def test_play_refuses_bad_arguments(arguments, message):
    with pytest.raises(labgames.InputError, match=message):
        labgames.play("pastry", **arguments)


@pytest.mark.parametrize(
    ("arguments", "scored"),
    [
        ({}, True),
        ({"level": 2, "seed": 7}, True),
        ({"speed": 2}, False),
        ({"start": {"level": 3}}, False),
    ],
)
def test_a_game_that_jumps_ahead_or_changes_speed_is_not_scored(arguments, scored):
    assert (labgames.play("pastry", **arguments)._app.setup.scoreboard is not None) == scored


def test_start_and_speed_reach_the_game():
    session = labgames.play(
        "pastry", start={"level": 3, "lives": 2}, speed=4
    )._app.setup.new_session()
    for _ in range(60):
        session.tick(1 / 60)
    assert (session.state.level, session.state.lives) == (2, 2)
    assert session.state.ms in (3999, 4000)


def test_each_game_has_fresh_luck_unless_a_seed_is_given():
    def seeds(**arguments):
        setup = labgames.play("pastry", **arguments)._app.setup
        return {setup.new_session().state.seed for _ in range(5)}

    assert seeds(seed=7) == {7}
    assert len(seeds()) > 1


def test_a_game_imports_neither_pandas_nor_matplotlib():
    code = "import labgames, sys; labgames.play('pastry'); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"ipycanvas", "pandas", "matplotlib"} & set(imported) == {"ipycanvas"}


def test_a_title_is_answered_with_the_name_of_its_game():
    with pytest.raises(labgames.InputError, match="salmon is called 'tailoring' here"):
        labgames.play("salmon")
