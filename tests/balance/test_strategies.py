"""A poorer orange is quicker for the payback rule, which is no reason to make it poorer."""

import pytest

import balance
import labgames
from balance.analyses.strategies import other_strategies

FARM = labgames.load("farm")
ORANGE = "fruits.orange.value"
QUIRK = "may be a quirk of this bot's strategy: with strategy=cheapest"


def test_compare_warns_of_a_change_that_another_strategy_reverses():
    with pytest.warns(UserWarning, match=QUIRK):
        row = balance.compare(FARM, FARM.replace({ORANGE: 8}), runs=2000).loc["seconds"]
    assert row.high < 0
    assert QUIRK in row.note


def test_compare_says_when_other_strategies_agree():
    row = balance.compare(FARM, FARM.replace({"goal": 9e6}), runs=200, metric="seconds").iloc[0]
    assert row.note == (
        "the change goes the same way with strategy=cheapest and strategy=payback_and_saving, "
        "in 200 runs"
    )


def test_a_sweep_and_a_tornado_say_so_too():
    assert QUIRK in balance.sweep(FARM, {ORANGE: [8, 10]}).note[1]
    assert "note" not in balance.sweep(FARM, {"goal": [4e6, 9e6]}, runs=200)
    assert f"{ORANGE} = 8 {QUIRK}" in balance.sensitivity(FARM, ORANGE).tornado().text


@pytest.mark.parametrize(
    ("game", "others"),
    [
        ("farm", ["strategy=cheapest", "strategy=payback_and_saving"]),
        ("pachinko", ["shopping=speed_first"]),
        ("pastry", []),
        ("tailoring", ["style=first_fit", "style=colour"]),
    ],
)
def test_the_other_strategies_of_each_game(game, others):
    assert list(other_strategies(labgames.load(game).game, labgames.bot(game))) == others


def test_so_does_the_tuner():
    written = labgames.load("farm", "as_written")
    tuned = balance.tune(written, f"{ORANGE} from 8 to 10 by 2", "seconds below 1750", runs=400)
    assert tuned.design[ORANGE] == 8
    assert QUIRK in tuned.text
