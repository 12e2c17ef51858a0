import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import balance
import labgames
from labgames.contract.game import NEVER
from labgames.contract.records import snapshot
from labgames.games.farm.records import DOLLAR, MAX_OWNED, NOT_FOR_SALE, Move
from labgames.games.farm.rules.money import time_to_earn
from tests.labgames.games.farm.helpers import Player, bonus, design, upgrade


@pytest.mark.parametrize("preset", ["as_written", "balanced"])
def test_the_presets_hold_the_given_numbers(preset):
    farm = labgames.load("farm", preset)
    assert (farm["goal"], list(farm["fruits"])) == (5_000_000, ["apple", "orange", "banana"])
    assert {name: one["amount"] for name, one in farm["trophies"].items()} == {
        "blue": 10,
        "green": 100,
        "purple": 1000,
        "yellow": 10_000,
    }
    assert [one["amount"] for one in farm["bonuses"]] == [100_000, 500_000, 1_000_000]
    assert [farm[name] for name in ("progress_basis", "hand_pays", "unlock_spends")] == [
        "wallet",
        "clicks",
        True,
    ]


def test_even_the_apple_must_be_unlocked_first():
    player = Player(design(), unlock=0)
    assert player.click().wallet == 0
    assert player.do(Move.UNLOCK).click(times=3).wallet == 3


def test_locks_open_in_order_and_only_at_their_amount():
    player = Player(design(), wallet=19)
    assert player.do(Move.UNLOCK, 1).farm.unlocked == 1
    assert player.click(times=20).do(Move.UNLOCK, 2).farm.unlocked == 1
    assert (player.do(Move.UNLOCK, 1).farm.unlocked, player.wallet) == (2, 19)
    assert player.click(1).click(0).click(2).wallet == 30


def test_without_unlock_spends_the_amount_need_only_be_reached():
    assert Player(design(unlock_spends=False), wallet=29, unlock=3).farm.unlocked == 2
    assert Player(design(unlock_spends=False), wallet=30, unlock=3).wallet == 30


def test_an_arrow_adds_its_gain_and_its_price_grows():
    player = Player(design(), wallet=69).do(Move.ARROW).do(Move.ARROW).do(Move.ARROW)
    assert (player.wallet, player.farm.sections[0].arrow.owned) == (39, 2)
    assert player.click().wallet == 39 + 7


@pytest.mark.parametrize(
    ("hand_pays", "earned"), [("clicks", 2 * 4 * 10), ("flat_money", 2 * 1 * 10)]
)
def test_a_hand_earns_unattended(hand_pays, earned):
    player = Player(design(hand_pays=hand_pays), wallet=15).do(Move.HAND).do(Move.ARROW)
    assert player.wait(10).wallet == earned


def test_earlier_fruit_keeps_earning():
    player = Player(design(), wallet=75, unlock=2).do(Move.HAND, 0).do(Move.HAND, 1)
    assert player.wait(3).wallet == 3 * (2 + 10)


def test_a_missing_or_locked_upgrade_cannot_be_bought():
    player = Player(design(), wallet=999).do(Move.HAND, 1).do(Move.UNLOCK, 1).do(Move.ARROW, 1, 0)
    assert (player.farm.purchases, player.wallet) == (0, 979)


def test_ten_is_all_or_none_and_max_is_all_that_can_be_paid():
    ten = 10 * (2**10 - 1)
    assert Player(design(), wallet=ten - 0.01).do(Move.ARROW, count=10).farm.purchases == 0
    assert Player(design(), wallet=ten).do(Move.ARROW, count=10).wallet == 0
    most = Player(design(), wallet=ten - 1).do(Move.ARROW, count=0)
    assert (most.farm.purchases, most.wallet) == (9, 5119)


def test_buying_many_costs_exactly_what_buying_each_does():
    odd = design(fruits__apple__hand=upgrade(3.33, 1.07, 0.1))
    together, apart = Player(odd, wallet=9000).do(Move.HAND, count=40), Player(odd, wallet=9000)
    for _ in range(40):
        apart.do(Move.HAND)
    assert snapshot(together.farm) == snapshot(apart.farm)
    assert 9000 - together.wallet == pytest.approx(3.33 * (1.07**40 - 1) / 0.07, abs=1e-4)


@pytest.mark.parametrize(("basis", "trophies"), [("wallet", 1), ("lifetime", 2)])
def test_trophies_come_once_and_by_the_reading(basis, trophies):
    player = Player(design(progress_basis=basis)).click(times=9)
    assert player.farm.trophies == 0
    player.wait(1).click().do(Move.ARROW).wait(1).click(times=24)
    assert (player.wallet, player.farm.trophies, player.farm.trophy_ms[0]) == (96, trophies, 1000)


@pytest.mark.parametrize(("basis", "ms"), [("wallet", 50_000), ("lifetime", 47_500)])
def test_the_goal_wins_at_the_very_millisecond(basis, ms):
    player = Player(design(goal=100, progress_basis=basis), wallet=5).do(Move.HAND).wait(999)
    assert (player.farm.won, player.farm.ms) == (True, ms)


def at_a_bonus(**changes):
    player = Player(
        design(**{"bonuses": [bonus(100), bonus(500, length=5)], **changes}), 55, unlock=3
    )
    return player.do(Move.HAND).click(2)


def test_a_bonus_waits_for_the_last_section():
    player = Player(design(bonuses=[bonus(100)]), wallet=200, unlock=2)
    assert not player.farm.in_bonus
    assert player.do(Move.UNLOCK, 2).farm.in_bonus


def test_a_pattern_stays_while_it_is_followed_and_pays_when_finished():
    player = at_a_bonus().wait(1).follow(2)
    assert (player.farm.in_bonus, player.wallet) == (True, 102)
    assert (player.follow(1).farm.in_bonus, player.wallet, player.farm.bonus_won[0]) == (
        False,
        109,
        1,
    )


def test_the_modal_blocks_the_field_but_not_the_hands():
    assert at_a_bonus().click(2).do(Move.ARROW).wait(2).wallet == 104


def test_one_mistake_loses_that_chance_for_good():
    player = at_a_bonus().wait(1).follow(1)
    player.do(Move.PATTERN, (int(player.farm.pattern[1]) + 1) % 3)
    assert (player.farm.in_bonus, player.farm.from_bonuses) == (False, 0)
    assert not player.do(Move.ARROW).click(2).farm.in_bonus  # below the amount, and over it again
    assert player.click(2, 4).farm.chances_used == 2
    assert not player.wait(9).click(2, 50).farm.in_bonus


def test_a_click_during_the_lead_in_counts_for_nothing():
    player = at_a_bonus().wait(0.999).do(Move.PATTERN, 0).do(Move.PATTERN, 1)
    assert (player.farm.in_bonus, player.farm.followed) == (True, 0)


def test_a_pattern_has_a_time_limit():
    assert at_a_bonus().wait(5.999).follow(3).farm.bonus_won[0] == 1
    assert at_a_bonus().wait(6).follow(3).farm.bonus_won[0] == 0


def test_bonuses_crossed_together_come_in_turn():
    player = at_a_bonus(bonuses=[bonus(90), bonus(100)]).wait(1).follow(3)
    assert (player.farm.in_bonus, player.farm.chances_used, player.farm.followed) == (True, 2, 0)


def test_the_hands_can_win_during_a_pattern():
    farm = at_a_bonus(goal=104).wait(9).farm
    assert (farm.won, farm.in_bonus, farm.ms) == (True, False, 2000)


def test_patterns_depend_on_the_seed_and_use_every_fruit():
    long = design(bonuses=[bonus(1, length=12)])
    patterns = [tuple(Player(long, 99, 3, seed).farm.pattern) for seed in (1, 1, 2)]
    assert patterns[0] == patterns[1] != patterns[2]
    assert {*patterns[0], *patterns[2]} == {0, 1, 2}


@given(
    *(
        st.integers(low, high)
        for low, high in [(-2, 300), (0, 4), (0, 40), (1, 30), (1, 30), (0, 12)]
    )
)
def test_time_to_earn_agrees_with_counting(need, income, value, first_ms, gap_ms, clicks):
    landings = range(first_ms, first_ms + clicks * gap_ms, gap_ms)
    enough = (
        ms for ms in range(500) if income * ms + value * sum(at <= ms for at in landings) >= need
    )
    assert time_to_earn(need, income, value, first_ms, gap_ms, clicks) == next(enough, NEVER)


def test_prices_that_would_overflow_are_not_for_sale():
    steep = design(goal=10**12, fruits__apple__hand=upgrade(1, 1000, 0))
    farm = Player(steep, wallet=10**12 - 1).do(Move.HAND, count=500).do(Move.HAND, count=0).farm
    assert (farm.purchases, farm.sections[0].hand.price) == (4, 10**12 * DOLLAR)
    flat = Player(design(goal=10**12), wallet=10**9, unlock=2).do(Move.HAND, 1, 0).farm
    assert (flat.purchases, flat.sections[1].hand.price) == (MAX_OWNED, NOT_FOR_SALE)


@pytest.mark.parametrize("bot", ["random", "average", "average(strategy=idle)"])
def test_a_goal_out_of_reach_is_cut_off(bot):
    runs = balance.simulate(
        design(fruits={"apple": {"unlock_cost": 0, "value": 0}}), bot=bot, runs=2
    )
    assert (runs.cut_off.all(), set(runs.seconds)) == (True, {86_400})


AMOUNTS = st.sampled_from([0.01, 1, 37.5, 5000, 10**9, 10**12])
UPGRADES = st.none() | st.builds(
    upgrade, AMOUNTS, st.sampled_from([1, 1.15, 1000]), st.sampled_from([0, 0.1, 10**6])
)
ANY_FRUIT = st.fixed_dictionaries(
    {"unlock_cost": AMOUNTS, "value": AMOUNTS, "arrow": UPGRADES, "hand": UPGRADES}
)
ECONOMIES = st.builds(
    lambda fruits, amounts, **rest: design(
        fruits={
            f"f{n}": fruit | ({} if n else {"unlock_cost": 0}) for n, fruit in enumerate(fruits)
        },
        bonuses=[bonus(amount, amount) for amount in sorted(amounts)],
        **rest,
    ),
    st.lists(ANY_FRUIT, min_size=1, max_size=5),
    st.lists(AMOUNTS, max_size=3),
    goal=st.sampled_from([100, 10**7, 10**12]),
    progress_basis=st.sampled_from(["wallet", "lifetime"]),
    hand_pays=st.sampled_from(["clicks", "flat_money"]),
    unlock_spends=st.booleans(),
)


@given(ECONOMIES, st.integers(0, 99))
def test_any_economy_keeps_its_invariants_and_ends_or_is_cut_off(economy, seed):
    player, dice = Player(economy, seed=seed), random.Random(seed)
    for _ in range(100):
        player.session.press(dice.choice(economy.game.inputs))
        player.wait(dice.choice([0, 0.1, 60]))
        facts = economy.game.invariants(player.farm, player.session.params)
        assert all(facts.values()), facts
    for bot in [*economy.game.bots, "average(strategy=idle)"]:
        runs = balance.simulate(economy, bot=bot, runs=2, seed=seed, max_seconds=3000, workers=1)
        assert (runs.won | (runs.seconds == 3000)).all()
        assert (runs.wallet >= 0).all()


def test_the_rules_have_not_moved_without_their_version():
    """A golden playthrough. If it changes on purpose, raise `rules_version` with it."""
    economy, dice = (
        design(goal=10**7, bonuses=[bonus(500, length=2), bonus(5000)]),
        random.Random(1),
    )
    player = Player(economy, seed=2026)
    for _ in range(1500):
        player.do(
            1 + int(dice.random() * 6), int(dice.random() * 3), 1 + int(dice.random() * 3), 90
        ).wait(0.25)
    farm = player.farm
    assert [
        economy.game.rules_version,
        *map(int, (farm.lifetime, farm.clicks, farm.purchases)),
    ] == [1, 840_011_000_000, 567, 160]
