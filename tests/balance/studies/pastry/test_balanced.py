import pytest

import balance
import labgames
from balance.studies import pastry

BALANCED = labgames.load("pastry", "balanced")
FRESH = {"runs": 20_000, "seed": 90_210}  # no search uses this seed


@pytest.mark.parametrize(("level", "aim"), [(1, 0.85), (2, 0.65), (3, 0.45)])
def test_average_wins_each_level_as_often_as_aimed(level, aim):
    won = balance.summarize(balance.simulate(BALANCED, level=level, **FRESH)).loc["won"]
    assert aim - 0.05 <= won["low"] < won["high"] <= aim + 0.05
    assert BALANCED[f"levels.{level}.time_limit"] <= 300


def test_skill_decides_the_last_level():
    gap = balance.compare(BALANCED, bot="novice", other_bot="expert", level=3, **FRESH)
    assert gap.loc["won", "low"] >= 0.40


def test_the_search_finds_the_preset():
    assert (
        pastry.GoalStudy(labgames.load("pastry", "as_written")).recommendation().design == BALANCED
    )
