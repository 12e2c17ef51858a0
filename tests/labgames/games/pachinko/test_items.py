"""The shop, the upgrades and the power-ups."""

import pytest

from labgames.games.pachinko.records import UPGRADES, Item, Key, Kind
from tests.labgames.games.pachinko.helpers import CHERRY, Player, design, written

PERMANENT, POWER_UPS = list(Item)[:UPGRADES], list(Item)[UPGRADES:]
SPEED = written()["player.run_speed"]


def in_the_shop(coins, changes=None):
    player = Player(design({"coins": coins, **(changes or {})}))
    player.finish_round()
    return player


def having_bought(*items, changes=None):
    player = in_the_shop(100_000, changes)
    player.buy(*items)
    player.press(Key.NEXT)
    return player


def equipped(*items, changes=None):
    player = having_bought(*items, changes={"safe_seconds": 0, **(changes or {})})
    player.press(*[Key.EQUIP] * len(items))
    return player


@pytest.mark.parametrize("item", PERMANENT)
def test_each_tier_costs_more_until_the_last(item):
    name = f"upgrades.{item.name.lower()}"
    player = in_the_shop(9000, {f"{name}.price": 100, f"{name}.growth": 2.5, f"{name}.tiers": 3})
    assert [9000 - player.buy(item).coins for _ in range(4)] == [100, 350, 975, 975]
    assert player.machine.tiers.tolist() == [3 * (other == item) for other in PERMANENT]
    assert (player.tally.spent, player.tally.bought) == (975, 3)


@pytest.mark.parametrize("item", Item)
def test_an_item_needs_its_whole_price(item):
    name = f"{'upgrades' if item in PERMANENT else 'power_ups'}.{item.name.lower()}.price"
    short, enough = in_the_shop(76, {name: 77}), in_the_shop(77, {name: 77})
    assert (short.buy(item).coins, short.machine.tiers.sum() + short.machine.stocked) == (76, 0)
    assert (enough.buy(item).coins, enough.machine.tiers.sum() + enough.machine.stocked) == (0, 1)


def test_nothing_is_bought_in_a_round_or_equipped_in_the_shop():
    player = Player(design({"coins": 5000, "power_ups.basket.owned": 1}))
    assert player.buy(*Item).coins == 5000
    player.finish_round()
    assert (player.press(Key.EQUIP).baskets, player.inventory) == (0, [Item.BASKET])


def test_tiers_owned_at_the_start_count_and_raise_the_price():
    player = in_the_shop(1000, {"upgrades.health.owned": 1})
    upgrade = written()["upgrades.health"]
    assert player.machine.health == 5 + upgrade["gain"]
    assert player.buy(Item.HEALTH).coins == 1000 - upgrade["price"] * upgrade["growth"]


def test_health_upgrades_carry_over_to_every_later_round():
    player = having_bought(Item.HEALTH, Item.HEALTH, changes={"upgrades.health.gain": 2})
    assert player.machine.health == 9
    player.knock_out()
    assert (player.tally.hits, player.press(Key.NEXT).health) == (9, 9)


@pytest.mark.parametrize("tiers", [0, 1, 3])
def test_each_tier_adds_its_share_of_speed_width_and_value(tiers):
    names = ("run_speed", "catch_width", "fruit_value")
    changes = {f"upgrades.{name}.gain": 0.5 for name in names}
    player, factor = having_bought(*PERMANENT[1:] * tiers, changes=changes), 1 + tiers / 2
    assert player.speed() == SPEED * factor
    edge = written()["player.catch_width"] / 2 * factor + written()["physics.ball_radius"]
    coins = player.machine.coins
    player.drop(Kind.GOLD, edge + 1)
    player.drop(Kind.GOLD, edge - 1)
    assert player.machine.score == written()["gold_ball.score"] * factor
    assert player.machine.coins - coins == written()["gold_ball.coins"] * factor
    assert player.drop(Kind.ROCK, edge - 1).health == 5  # a wider catch is no wider target


def test_power_ups_wait_across_rounds_and_are_equipped_oldest_first():
    order = [Item.BASKET, Item.RUSH, Item.BASKET, Item.ARMOR]
    player = having_bought(*order)
    assert player.finish_round().baskets == 0
    player.press(Key.NEXT)
    for used in range(1, 6):
        player.press(Key.EQUIP)
        assert player.inventory == order[used:]
    assert (player.machine.baskets, player.machine.armors) == (2, 1)


def test_a_full_inventory_buys_nothing_and_a_power_up_ball_then_only_pays():
    player = in_the_shop(1000, {"inventory_slots": 2})
    assert player.buy(*[Item.RUSH] * 3).coins == 1000 - 2 * written()["power_ups.rush.price"]
    player.press(Key.NEXT)
    assert player.drop(Kind.POWER, gift=Item.ARMOR).score == written()["power_up_ball.score"]
    assert player.inventory == [Item.RUSH] * 2


@pytest.mark.parametrize("count", [1, 2])
def test_speed_boost_lasts_its_time_and_a_second_adds_time_but_no_speed(count):
    boost = {"power_ups.speed_boost": {"price": 1, "seconds": 2, "gain": 0.25}}
    player = equipped(*[Item.SPEED_BOOST] * count, changes=boost)
    assert [player.speed() for _ in range(300)] == [
        SPEED * (1.25 if step < 120 * count else 1) for step in range(300)
    ]


@pytest.mark.parametrize("count", [1, 2])
def test_each_armor_absorbs_one_hit_from_any_side_at_no_cost(count):
    player = equipped(*[Item.ARMOR] * count)
    coins = player.machine.coins
    player.drop(Kind.BOULDER, 100, vx=-1)
    player.wait(3)
    for _ in range(count - 1):
        player.drop(Kind.ROCK)
    assert (player.machine.health, player.machine.coins) == (5, coins)
    assert (player.drop(Kind.ROCK).health, player.tally.armor_saves) == (4, count)


@pytest.mark.parametrize(
    ("count", "steps", "health"), [(1, 119, 5), (1, 120, 4), (2, 239, 5), (2, 240, 4)]
)
def test_armor_expires(count, steps, health):
    player = equipped(*[Item.ARMOR] * count, changes={"power_ups.armor.seconds": 2})
    player.step(steps)
    player.put(Kind.ROCK, up=40)
    assert player.step().health == health


def test_a_spent_or_expired_armor_leaves_nothing_to_the_next():
    player = having_bought(*[Item.ARMOR] * 3, changes={"power_ups.armor.seconds": 5})
    player.press(Key.EQUIP)
    player.drop(Kind.ROCK)
    player.press(Key.EQUIP)
    player.wait(5)
    assert player.drop(Kind.ROCK).health == 4
    player.wait(2)
    player.press(Key.EQUIP)
    assert [player.drop(Kind.ROCK).health for _ in range(2)] == [4, 3]


@pytest.mark.parametrize("count", [1, 2])
def test_rush_adds_collectables_for_its_time_and_no_rocks(count):
    rush = {"price": 0, "seconds": 5, "gain": 2, "owned": count}
    player = Player(design({"power_ups.rush": rush, "health": 99}, fruit_rate=2, rock_rate=1))
    player.press(*[Key.EQUIP] * count)
    for seconds, fruit_rate in (5 * count, 6), (5, 2):
        rocks = player.spawns(seconds)["kind"] >= Kind.ROCK
        assert ((~rocks).sum(), rocks.sum()) == (fruit_rate * seconds, seconds)


@pytest.mark.parametrize("count", [1, 2])
def test_each_basket_absorbs_one_rock_from_above_however_late(count):
    player = equipped(*[Item.BASKET] * count)
    player.drop(CHERRY)
    player.wait(100)
    assert [player.drop(Kind.BOULDER).health for _ in range(count + 1)] == [5] * count + [4]
    assert (player.tally.basket_saves, player.tally.caught) == (count, 1)


def test_the_basket_does_not_stop_a_falling_rock_from_the_side():
    machine = equipped(Item.BASKET).drop(Kind.ROCK, 40, up=55, vx=-200)
    assert (machine.health, machine.baskets) == (4, 1)


@pytest.mark.parametrize("up", range(200, 240, 5))
def test_the_basket_stops_a_small_fast_rock_that_the_player_jumps_into(up):
    fast = {"physics.ball_radius": 6, "physics.peg_radius": 12, "physics.top_speed": 430}
    player = equipped(Item.BASKET, changes=fast | {"player.jump_height": 200})
    player.press(Key.JUMP)
    assert (player.drop(Kind.ROCK, up=up, vy=430).health, player.tally.basket_saves) == (5, 1)


def test_the_basket_goes_before_the_armor():
    machine = equipped(Item.ARMOR, Item.BASKET).drop(Kind.ROCK)
    assert (machine.baskets, machine.armors) == (0, 1)


def test_a_timed_power_up_ends_with_the_round_and_a_basket_stays_on():
    changes = {f"power_ups.{item.name.lower()}.seconds": 600 for item in POWER_UPS[:3]}
    player = equipped(*POWER_UPS, changes=changes)
    player.finish_round()
    player.press(Key.NEXT)
    assert player.speed() == SPEED
    assert [player.drop(Kind.ROCK).health for _ in range(2)] == [5, 4]
    assert player.machine.rush_until == 0
