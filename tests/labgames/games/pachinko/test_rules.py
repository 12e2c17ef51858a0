"""The player, the balls and the campaign."""

import pytest

from labgames import InputError
from labgames.contract.records import snapshot
from labgames.games.pachinko.records import WIDTH, Item, Key, Kind, Phase, Reason
from tests.labgames.games.pachinko.helpers import CHERRY, MIDDLE, Player, design, written


def test_as_written_holds_the_given_numbers_and_three_ever_harder_levels():
    assert (written()["round_seconds"], written()["health"]) == (120, 5)
    first, second, third = written()["levels"].values()
    assert first["rock_rate"] < second["rock_rate"] < third["rock_rate"]
    assert all(len({first[part], second[part], third[part]}) == 3 for part in ("pegs", "spline"))
    assert (written()["on_death"], written()["hit_penalty_mode"]) == ("advance", "flat")


def test_a_direction_holds_until_the_next():
    player = Player(design({"player.run_speed": 120}))
    for key, x in [(Key.RIGHT, 520), (Key.JUMP, 640), (Key.LEFT, 520), (Key.STOP, 520)]:
        player.press(key)
        assert player.wait(1).x == pytest.approx(x)


@pytest.mark.parametrize(("key", "x"), [(Key.LEFT, 20), (Key.RIGHT, WIDTH - 20)])
def test_the_walls_stop_the_player(key, x):
    player = Player(design({"player.body_width": 40}))
    player.press(key)
    assert player.wait(5).x == x


@pytest.mark.parametrize(("height", "seconds"), [(75, 0.7), (10, 2), (200, 0.2)])
def test_a_jump_has_its_height_and_its_time(height, seconds):
    player = Player(design({"player.jump_height": height, "player.jump_seconds": seconds}))
    player.press(Key.JUMP)
    lifts = [player.step().lift for _ in range(200)]
    assert max(lifts) == pytest.approx(height)
    assert sum(lift > 1e-6 for lift in lifts) == round(seconds * 60) - 1
    assert min(lifts) == lifts[-1] == 0


@pytest.mark.parametrize(
    ("buffer", "early", "jumps"), [(0.1, 5, True), (0.1, 8, False), (0, 2, False), (0.3, 8, True)]
)
def test_a_jump_asked_for_just_before_landing_is_made_on_landing(buffer, early, jumps):
    player = Player(design({"player.jump_seconds": 1, "player.jump_buffer": buffer}))
    player.press(Key.JUMP)
    lift = player.step(60 - early).lift
    player.press(Key.JUMP)
    assert player.step().lift < lift  # there is no jump in the air
    assert (player.step(early + 10).lift > 0) == jumps
    assert player.wait(1).lift == 0


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *enumerate(f"fruits.{name}" for name in written()["fruits"]),
        (Kind.GOLD, "gold_ball"),
        (Kind.POWER, "power_up_ball"),
    ],
)
def test_a_catch_pays_its_score_and_coins_once(kind, name):
    player = Player(design())
    player.drop(kind, gift=Item.RUSH)
    machine = player.wait(2)
    assert (machine.score, machine.coins) == (written()[name]["score"], written()[name]["coins"])
    assert player.inventory == [Item.RUSH] * (kind == Kind.POWER)
    assert (machine.health, player.tally.caught, player.tally.missed) == (5, 1, 0)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("across", "catches", "hits"), [(19, 1, 1), (21, 1, 0), (51, 0, 0)])
def test_fruit_meets_the_catch_width_and_rocks_the_body(side, across, catches, hits):
    sizes = {"player.body_width": 20, "player.catch_width": 80, "physics.ball_radius": 10}
    player = Player(design(sizes))
    player.drop(CHERRY, side * across)
    player.drop(Kind.ROCK, side * across)
    assert (player.tally.caught, player.tally.hits) == (catches, hits)


def test_a_jump_reaches_fruit_that_is_still_overhead():
    standing, jumping = Player(design()), Player(design())
    jumping.press(Key.JUMP)
    for player in standing, jumping:
        player.put(CHERRY, up=170)
        player.wait(0.35)
    assert (standing.tally.caught, jumping.tally.caught) == (0, 1)


def test_fruit_on_the_floor_can_be_fetched_until_it_spoils():
    quick, late = Player(design({"spoil_seconds": 2})), Player(design({"spoil_seconds": 2}))
    for player in quick, late:
        player.drop(CHERRY, 100)
    assert (late.wait(2).grounders, late.step().grounders) == (1, 0)
    for player in quick, late:
        player.press(Key.RIGHT)
        player.wait(1)
    assert (quick.tally.caught, quick.tally.missed) == (1, 0)
    assert (late.tally.caught, late.tally.missed, late.machine.score) == (0, 1, 0)


def test_a_rock_shatters_on_the_floor():
    player = Player(design())
    assert player.drop(Kind.ROCK, 100).grounders == 0
    assert player.tally.missed == 0


@pytest.mark.parametrize("way", [-1, 1])
def test_a_boulder_rests_then_rolls_the_way_it_flew_as_far_as_the_wall(way):
    player = Player(design({"roll_delay": 1, "roll_speed": 100}))
    landed = player.drop(Kind.BOULDER, way * 200, vx=way).grounded[0].x
    assert player.wait(1).grounded[0].x == landed
    assert player.wait(1).grounded[0].x == pytest.approx(landed + way * 100)
    assert (player.wait(0.8).grounders, player.wait(0.2).grounders) == (1, 0)


@pytest.mark.parametrize(("key", "hits"), [(Key.STOP, 1), (Key.EQUIP, 1), (Key.JUMP, 0)])
def test_a_jump_clears_a_rolling_boulder_and_the_basket_does_not(key, hits):
    player = Player(design({"power_ups.basket.owned": 1}))
    boulder = player.drop(Kind.BOULDER, 200, vx=-1).grounded[0]
    while boulder.x - MIDDLE > written()["roll_speed"] * written()["player.jump_seconds"] / 2:
        player.step()
    player.press(key)
    machine = player.wait(5)
    assert (5 - machine.health, player.tally.rolling_hits, machine.grounders) == (hits, hits, 0)
    assert machine.baskets == (key == Key.EQUIP)


@pytest.mark.parametrize("kind", [Kind.ROCK, Kind.BOULDER])
@pytest.mark.parametrize(
    ("mode", "before", "after"),
    [("flat", 100, 70), ("flat", 7, 0), ("share", 1000, 800), ("share", 8, 6), ("share", 0, 0)],
)
def test_a_hit_takes_one_health_and_some_coins_but_never_more_than_there_are(
    kind, mode, before, after
):
    penalty = {"hit_penalty_mode": mode, "hit_penalty": 30, "hit_penalty_share": 0.2}
    player = Player(design(penalty | {"coins": before}))
    machine = player.drop(kind)
    assert (machine.health, machine.coins, machine.score, machine.grounders) == (4, after, 0, 0)
    assert player.tally.lost == before - after


@pytest.mark.parametrize(("steps", "health"), [(0, 4), (119, 4), (120, 3)])
def test_a_hit_gives_a_moment_of_safety_in_which_fruit_is_still_caught(steps, health):
    player = Player(design({"safe_seconds": 2}))
    player.drop(Kind.ROCK)
    player.step(steps)
    player.put(Kind.ROCK, up=40)
    player.put(CHERRY, up=40)
    assert (player.step().health, player.tally.caught) == (health, 1)


def test_two_rocks_at_once_are_one_hit_even_with_no_safety():
    player = Player(design({"safe_seconds": 0}))
    player.put(Kind.ROCK, up=40)
    player.put(Kind.ROCK, up=40)
    assert player.step().health == 4


def test_a_round_lasts_its_time_and_the_shop_waits():
    player = Player(design())
    assert player.step(120 * 60 - 1).phase == Phase.PLAYING
    assert (player.step().phase, player.machine.ms) == (Phase.SHOP, 120_000)
    player.press(Key.RIGHT, Key.JUMP)
    assert (player.wait(50).phase, player.machine.ms) == (Phase.SHOP, 120_000)
    player.press(Key.NEXT, Key.NEXT)
    machine = player.step()
    assert (machine.phase, machine.level, machine.x, machine.lift) == (Phase.PLAYING, 1, MIDDLE, 0)


def test_the_last_health_ends_the_round_at_once():
    player = Player(design({"health": 1}))
    player.wait(1)
    player.put(Kind.ROCK, up=40)
    player.put(Kind.GOLD, up=90)
    machine = player.wait(10)
    assert (machine.phase, machine.health, machine.ms, machine.score) == (Phase.SHOP, 0, 1017, 0)


def test_a_new_round_refills_health_and_clears_the_board_but_keeps_the_takings():
    player = Player(design({"round_seconds": 3, "safe_seconds": 30, "spoil_seconds": 30}))
    player.drop(Kind.ROCK)
    player.drop(Kind.GOLD)
    player.drop(CHERRY, 200)
    player.press(Key.LEFT)
    player.step(179 - player.machine.step)
    player.put(CHERRY, up=400)
    before = snapshot(player.finish_round())
    assert (before.health, before.fallers, before.grounders) == (4, 1, 1)
    machine = player.press(Key.NEXT)
    assert (machine.health, machine.fallers, machine.grounders) == (5, 0, 0)
    assert (machine.score, machine.coins) == (before.score, before.coins) != (0, 0)
    assert (player.drop(Kind.ROCK).health, machine.x) == (4, MIDDLE)


def play(player, rounds):
    """Survive (s) or fall in (f) each round, with one gold ball caught. Returns their levels."""
    levels = []
    for outcome in rounds:
        assert not player.machine.done
        levels.append(player.press(Key.NEXT).level + 1)
        player.drop(Kind.GOLD)
        player.finish_round() if outcome == "s" else player.knock_out()
    assert player.machine.done
    assert player.machine.reason == (Reason.SURVIVED if player.machine.won else Reason.KNOCKED_OUT)
    return levels


@pytest.mark.parametrize(
    ("on_death", "rounds", "levels", "won"),
    [
        ("advance", "sss", [1, 2, 3], True),
        ("advance", "fss", [1, 2, 3], False),
        ("advance", "ssf", [1, 2, 3], False),
        ("retry", "fssffs", [1, 1, 2, 3, 3, 3], True),
        ("game_over", "sf", [1, 2], False),
        ("game_over", "sss", [1, 2, 3], True),
    ],
)
def test_what_follows_a_knock_out_and_what_wins(on_death, rounds, levels, won):
    player, gold = Player(design({"on_death": on_death, "hit_penalty": 0})), written()["gold_ball"]
    assert (play(player, rounds), player.machine.won) == (levels, won)
    # A retry forgets the failed attempt's score, and keeps its coins.
    assert player.machine.score == gold["score"] * len(set(levels))
    assert player.machine.coins == gold["coins"] * len(levels)


@pytest.mark.parametrize("on_death", ["advance", "retry"])
@pytest.mark.parametrize("outcome", "sf")
def test_a_level_alone_has_one_attempt_and_no_shop(on_death, outcome):
    player = Player(design({"on_death": on_death}), level=2)
    assert (play(player, outcome), player.machine.won) == ([2], outcome == "s")


def test_start_sets_the_level_and_the_coins():
    chosen = design({"coins": 40})
    player = Player(chosen, start={"level": 2, "coins": 900})
    assert (Player(chosen).machine.coins, player.machine.coins) == (40, 900)
    assert (play(player, "ss"), player.machine.won) == ([2, 3], True)


@pytest.mark.parametrize(
    ("start", "cause"),
    [({"level": 4}, "1 to 3"), ({"coins": -1}, "negative"), ({"coin": 5}, "coins")],
)
def test_a_bad_start_is_refused(start, cause):
    with pytest.raises(InputError, match=cause):
        Player(design(), start=start)
