import pytest

from labgames.games.pachinko.proofs import proofs
from labgames.games.pachinko.records import Item, Key, Kind
from tests.labgames.games.pachinko.helpers import Player, design, written

NO_SPEED_ITEMS = {"upgrades.run_speed.tiers": 0, "power_ups.speed_boost.gain": 0}


def proved(game):
    return [proof.words for proof in proofs(game.values)]


def some_jump_clears(game):
    """Runs at one boulder, and tries a jump at every step until it has passed."""
    for wait in range(40):
        player = Player(game)
        player.machine.x = 100
        player.drop(Kind.BOULDER, across=300, up=14, vx=-1, vy=100)
        player.press(Key.RIGHT)
        player.step(wait)
        player.press(Key.JUMP)
        if player.wait(0.9).grounders and not player.tally.hits:
            assert player.machine.grounded[0].x < player.machine.x
            return True
    return False


def test_nothing_is_ruled_out_as_written():
    assert proved(written()) == []


@pytest.mark.parametrize(
    ("jump", "clears"),
    [
        ({"jump_height": 25.9, "jump_seconds": 1.2}, False),  # a boulder is 26 high
        ({"jump_height": 26.5, "jump_seconds": 1.2}, True),
        ({"jump_seconds": 0.2, "body_width": 100}, False),
        ({"jump_seconds": 0.3, "body_width": 100}, True),
    ],
)
def test_a_jump_must_stay_above_a_boulder_while_it_passes(jump, clears):
    changes = {f"player.{name}": value for name, value in jump.items()} | {"roll_delay": 0}
    game = design(changes | NO_SPEED_ITEMS, levels=1, rock_rate=0.001)
    assert some_jump_clears(game) == clears
    assert [words[:14] for words in proved(game)] == ["No jump clears"] * (not clears)


def test_a_short_jump_is_no_proof_with_speed_items_or_with_no_boulders():
    short = {"player.jump_seconds": 0.2, "player.body_width": 100}
    assert proved(design(short, levels=1, rock_rate=1)) == []
    assert proved(design(short | NO_SPEED_ITEMS, levels=1, rock_rate=1, roll_chance=0)) == []


def orchard(changes):
    """Every ball is worth 10 coins, and falls into the player's hands."""
    only = {
        "fruits": {"cherry": {"odds": 1, "score": 1, "coins": 10}},
        "gold_ball.chance": 0,
        "power_up_ball.chance": 0,
        "power_ups.rush.gain": 0,
        "upgrades.fruit_value.tiers": 0,
        "player.catch_width": 400,
        "spawner.scatter": 0,
    }
    return design(only | changes, levels=2, fruit_rate=1, spline="350,100 450,100")


@pytest.mark.parametrize(("price", "sold"), [(1170, True), (1201, False)])
def test_an_item_must_cost_no_more_than_falls_before_the_last_shop(price, sold):
    game = orchard({"power_ups.basket.price": price})  # of 120 balls, the last few never land
    player = Player(game)
    player.finish_round()
    player.buy(Item.BASKET)
    assert bool(player.inventory) == sold
    assert [words[:21] for words in proved(game)] == ["Nobody can buy basket"] * (not sold)


def test_a_tier_costs_those_before_it_too_and_starting_coins_count():
    dear = {"upgrades.health.price": 500}
    (words,) = proved(orchard(dear | {"coins": 49}))
    assert words.startswith("Nobody can buy tier 2 of health: it takes 1,250 coins")
    (words,) = proved(orchard(dear | {"coins": 50}))
    assert words.startswith("Nobody can buy tier 3 of health")


def test_under_retry_any_price_can_be_saved_for():
    assert proved(orchard({"power_ups.basket.price": 9999, "on_death": "retry"})) == []
