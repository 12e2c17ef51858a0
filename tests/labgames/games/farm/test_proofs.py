"""Each proof, on both sides of its edge, against the engine."""

import pytest

import balance
import labgames
from labgames.games.farm.records import Move
from tests.labgames.games.farm.helpers import Player, bonus, design, upgrade


def proved(economy):
    return " ".join(proof.words for proof in economy.game.proofs(economy.values))


def thrifty(economy, hand=False):
    """Earns a dollar at a time, and pays for each Lock, then a Hand, as soon as it can."""
    player = Player(economy)
    while not player.farm.done:
        for fruit in 1, 2:
            player.do(Move.UNLOCK, fruit)
        if hand and not player.farm.purchases:
            player.do(Move.HAND, 1)
        if player.farm.in_bonus:
            player.wait(10)
        player.click()
    return player.farm


@pytest.mark.parametrize("preset", ["as_written", "balanced"])
def test_the_presets_ask_for_nothing_impossible(preset):
    assert not proved(labgames.load("farm", preset))


@pytest.mark.parametrize(
    ("changes", "earns"),
    [
        ({}, False),
        ({"hand_pays": "flat_money"}, False),
        ({"fruits__apple__value": 4e-7}, False),
        ({"fruits__apple__value": 1e-6}, True),
        ({"fruits__orange__unlock_cost": 0}, True),
        ({"fruits__banana__unlock_cost": 0}, False),
    ],
)
def test_nothing_is_earned_unless_a_free_fruit_has_a_value(changes, earns):
    economy = design(**{"fruits__apple__value": 0} | changes)
    player = Player(economy, unlock=3)
    for fruit in range(3):
        player.click(fruit).do(Move.ARROW, fruit).do(Move.HAND, fruit).wait(60)
    assert (player.farm.lifetime > 0) == earns
    lost = [proof.lost_level for proof in economy.game.proofs(economy.values)]
    assert lost == ([] if earns else [1])


@pytest.mark.parametrize("spare", [0, 1])
@pytest.mark.parametrize(
    ("basis", "spends", "edge"),
    [("wallet", True, 30), ("wallet", False, 30), ("lifetime", False, 30), ("lifetime", True, 50)],
)
def test_a_lock_and_the_bonuses_behind_it_open_only_short_of_the_goal(basis, spends, edge, spare):
    economy = design(
        goal=edge + spare, progress_basis=basis, unlock_spends=spends, bonuses=[bonus(5)]
    )
    farm, words = thrifty(economy), proved(economy)
    assert (farm.unlocked, farm.chances_used) == (2 + spare, spare)
    assert ("Nobody can open the banana's Lock: it takes $30" in words) == (not spare)
    assert ("No bonus can open" in words) == (not spare)


@pytest.mark.parametrize("spare", [0, 1])
@pytest.mark.parametrize(("basis", "edge"), [("wallet", 50), ("lifetime", 70)])
def test_an_upgrade_is_bought_only_short_of_the_goal(basis, edge, spare):
    economy = design(goal=edge + spare, progress_basis=basis, fruits__banana__unlock_cost=0)
    assert thrifty(economy, hand=True).purchases == spare
    assert ("Nobody can buy the orange's Hand: it takes $50" in proved(economy)) == (not spare)


@pytest.mark.parametrize("spare", [0, 1])
@pytest.mark.parametrize("basis", ["wallet", "lifetime"])
def test_a_bonus_opens_only_short_of_the_goal(basis, spare):
    economy = design(goal=200 + spare, progress_basis=basis, bonuses=[bonus(100), bonus(200)])
    assert thrifty(economy).chances_used == 1 + spare
    assert proved(economy).startswith("Bonus 2 can never open: it waits for $200") == (not spare)


def test_overshooting_the_goal_wins_a_trophy_but_opens_nothing():
    apple = {"unlock_cost": 0, "value": 500, "hand": upgrade(100, 1, 1)}
    fruits = {"apple": apple, "orange": {"unlock_cost": 100, "value": 1}}
    economy = design(goal=100, fruits=fruits, trophies={"gold": {"amount": 500}})
    farm = Player(economy).click().do(Move.UNLOCK, 1).do(Move.HAND).farm
    assert (farm.won, farm.trophies, farm.unlocked, farm.purchases) == (True, 1, 1, 0)
    assert len(balance.check(economy, []).impossible) == 2


def test_a_reward_past_the_goal_opens_no_later_bonus():
    economy = design(goal=200, bonuses=[bonus(100, reward=900), bonus(200)])
    farm = Player(economy, wallet=150, unlock=3).wait(1).follow(3).farm
    assert (farm.won, farm.chances_used) == (True, 1)
    assert "Bonus 2 can never open" in proved(economy)
