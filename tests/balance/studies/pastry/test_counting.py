import pytest

import balance
import labgames
from balance.studies import pastry

WRITTEN = labgames.load("pastry", "as_written")


def test_counting_proves_levels_2_and_3_impossible():
    counts = [pastry.count_level(WRITTEN, level) for level in (1, 2, 3)]
    assert [(count.batches, count.rolls, count.impossible) for count in counts] == [
        (60, 100, False),
        (105, 80, True),
        (150, 60, True),
    ]
    assert counts[2].taps_per_second == pytest.approx(599 / 180)
    finding = pastry.supply_against_goals(WRITTEN)
    assert finding.title.startswith("Levels 2 and 3 cannot be won")
    assert "105 and 150 batches, and the kitchen bakes at most 80 and 60" in finding.text


def test_under_per_station_only_the_largest_goal_is_a_proof():
    design = WRITTEN.replace({"spawn_mode": "per_station"})
    assert not pastry.count_level(design, 3).impossible
    assert "no proof" in pastry.supply_against_goals(design).text
    assert pastry.count_level(design.replace({"levels.3.foods.cakes.goal": 61}), 3).impossible


@pytest.mark.parametrize("mode", ["single_draw", "per_station", "bag"])
@pytest.mark.parametrize(("limit", "winnable"), [(27, False), (27.001, True)])
def test_the_count_is_tight_against_the_game(mode, limit, winnable):
    level = {"time_limit": limit, "spawn_interval": 3, "burn_chance": 0}
    level["foods"] = {"pies": {"odds": 1, "goal": 10}}
    design = WRITTEN.replace({"spawn_mode": mode, "levels.1": level})
    count = pastry.count_level(design, 1)
    run = balance.simulate(design, bot="perfect", level=1, runs=1).iloc[0]
    assert (not count.impossible, run["won"], run["rolls"]) == (winnable, winnable, count.rolls)
    if winnable:
        assert run["taps"] == round(count.taps_per_second * limit)


NO_COOKIES = {"levels.1.foods.cookies.odds": 0, "levels.1.foods.brownies.odds": 0.8}
ALL_BURNT = {"levels.1.burn_chance": 1}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (NO_COOKIES, "cookies have a goal of 30 and odds of 0"),
        (ALL_BURNT, "with a burn_chance of 1 and no"),
    ],
)
def test_a_food_that_never_arrives_good_is_named_as_the_reason(changes, reason):
    design = labgames.load("pastry", "balanced").replace(changes)
    goals = pastry.GoalStudy(design, runs=100)
    for finding in (
        pastry.supply_against_goals(design),
        goals.counting_proof(),
        goals.answer(),
        *(study(design, runs=100).answer() for study in (pastry.BurnStudy, pastry.SpawnStudy)),
    ):
        assert f"nobody can win level 1 because {reason}" in finding.title.lower()


def test_a_bag_short_of_tickets_is_named_as_the_reason():
    design = WRITTEN.replace({"spawn_mode": "bag", "levels.1.foods.cakes.goal": 21})
    assert pastry.count_level(design, 1).impossible
    assert "deal them at most 20 of the 100" in pastry.GoalStudy(design).counting_proof().text
