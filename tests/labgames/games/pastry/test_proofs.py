"""Each proof, on both sides of its edge, against the engine."""

import pytest

import balance
import labgames

WRITTEN = labgames.load("pastry", "as_written")
MODES = ["single_draw", "per_station", "bag"]


def one_level(foods, time_limit=100, burn_chance=0, **changes):
    foods = {name: {"odds": odds, "goal": goal} for name, (odds, goal) in foods.items()}
    level = {"time_limit": time_limit, "spawn_interval": 1, "burn_chance": burn_chance}
    return WRITTEN.replace({"levels": {1: level | {"foods": foods}}, **changes})


def proved(design):
    return " ".join(proof.words for proof in design.game.proofs(design.values))


def is_ever_won(design):
    return balance.simulate(design, bot="perfect", level=1, runs=300)["won"].any()


def test_levels_2_and_3_are_impossible_as_written_but_not_under_per_station():
    second, third = WRITTEN.game.proofs(WRITTEN.values)
    assert (second.lost_level, third.lost_level) == (2, 3)
    assert "105 batches, and a roll every 3 s for 240 s makes only 80 rolls" in second.words
    assert "spawn_mode = single_draw" in third.words
    assert not proved(WRITTEN.replace({"spawn_mode": "per_station"}))
    assert not proved(labgames.load("pastry", "balanced"))


@pytest.mark.parametrize("spare", [0, 0.001])
@pytest.mark.parametrize(("mode", "rolls"), [("single_draw", 4), ("bag", 4), ("per_station", 2)])
def test_a_level_needs_rolls_enough(mode, rolls, spare):
    design = one_level({"pies": (0.5, 2), "buns": (0.5, 2)}, rolls - 1 + spare, spawn_mode=mode)
    assert is_ever_won(design) == bool(spare)
    assert (f"makes only {rolls - 1} roll" in proved(design)) if not spare else not proved(design)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("odds", "goal", "won"), [(0, 1, False), (0, 0, True), (0.05, 1, True)])
def test_a_food_with_a_goal_needs_odds(mode, odds, goal, won):
    design = one_level({"pies": (odds, goal), "buns": (1 - odds, 1)}, spawn_mode=mode)
    assert is_ever_won(design) == won
    assert proved(design).count("Nobody") == proved(design).count("never baked") == (not won)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("chance", "delay", "won"), [(1, 0, False), (1, 0.001, True), (0.99, 0, True)]
)
def test_some_batch_must_arrive_good(mode, chance, delay, won):
    design = one_level({"pies": (1, 1)}, burn_chance=chance, burn_delay=delay, spawn_mode=mode)
    assert is_ever_won(design) == won
    assert proved(design).count("Nobody") == proved(design).count("arrives burnt") == (not won)


@pytest.mark.parametrize("extra", [0, 1])
@pytest.mark.parametrize(
    ("odds", "rolls", "most"),
    [
        (0.1, 40, 4),  # two full bags
        (0.1, 41, 5),  # and one draw from a third
        (0.1, 45, 6),  # which holds only two of these tickets
        (0.01, 40, 0),  # the fractions have not yet added up to a ticket
        (0.01, 60, 1),
    ],
)
def test_a_bag_deals_a_food_no_more_often_than_it_has_tickets(odds, rolls, most, extra):
    foods = {"buns": (1 - odds, 1), "pies": (odds, most + extra)}
    design = one_level(foods, rolls, spawn_mode="bag", bag_size=20)
    assert is_ever_won(design) == (not extra)
    assert (f"deal them at most {most} " in proved(design)) if extra else not proved(design)
    assert not proved(design.replace({"spawn_mode": "single_draw"}))
