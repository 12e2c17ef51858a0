"""Boards as people draw them, and the limits on crowds."""

import re

import pytest

import balance
import labgames
from labgames import InputError
from labgames.engine import engine_for
from labgames.games.pachinko import layout
from labgames.games.pachinko.records import MAX_FALLING, Key
from tests.labgames.games.pachinko.helpers import (
    CHERRY,
    NO_PEGS,
    Player,
    densest,
    design,
    drawing,
    written,
)

ROW = "o" + "." * 19 + "o" + "." * 20


def test_a_drawing_puts_each_peg_at_its_row_and_column():
    assert layout.read_pegs(f"{ROW}\n{NO_PEGS}\n{ROW[::-1].upper()}") == [
        *((0, 180), (400, 180)),
        *((400, 240), (800, 240)),
    ]


@pytest.mark.parametrize(
    ("pegs", "cause"),
    [
        ("", "0 rows"),
        ("\n".join([NO_PEGS] * 10), "10 rows"),
        (f"{ROW}\n{ROW[:-1]}", "row 2 has 40 columns"),
        (f"{ROW}\n\n{ROW}", "row 2 has 0 columns"),
        (ROW.replace("o", "0"), "row 1 has '0' in column 1"),
        (ROW.replace(".", " ", 1), "row 1 has ' ' in column 2"),
        (ROW.replace("...", "…", 1), "'…' in column 2"),
        ("\n".join(["o" * 41] * 4), "164 pegs"),
        ([ROW], "not text"),
        (drawing([(0, 10), (0, 12)]), "row 1, column 11 and row 1, column 13 would trap"),
        (drawing([(3, 10), (4, 11)]), "row 4, column 11 and row 5, column 12 would trap"),
        (drawing([(0, 4), (0, 6), (2, 9), (2, 10)]), "3 columns apart.*close: row 3, column 10"),
        (drawing([(1, 2)]), "row 2, column 3 would trap balls against the wall"),
        (drawing([(1, 39)]), "row 2, column 40 would trap balls against the wall"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_bad_pegs_are_refused_with_their_place(pegs, cause):
    with pytest.raises(InputError, match=rf"levels\.2\.pegs: .*{cause}"):
        written().replace({"levels.2.pegs": pegs})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"physics.ball_radius": 20}, "would trap balls"),
        ({"physics.top_speed": 457}, "pass through pegs.*Lower it to 456"),
        ({"gold_ball.chance": 0.6, "power_up_ball.chance": 0.5}, "sum to 1.1"),
        ({"fruits.cherry.odds": 0.5}, "sum to 1.05"),
        ({"upgrades.health.owned": 4}, "only 3 tiers"),
        ({"power_ups.rush.owned": 3, "power_ups.armor.owned": 3}, "6 are owned"),
        ({"levels.2": None}, "no gap"),
    ],
)
def test_values_that_clash_are_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        written().replace(changes)


@pytest.mark.parametrize(
    "spline",
    [
        "20, 90  780, 120",
        "20,90; 780,120",
        "20,90\n780.0,120",
        "20,90, 780,120",
        "(20,90), (780,120)",
    ],
)
def test_a_spline_may_be_typed_in_several_ways(spline):
    assert layout.read_spline(spline) == layout.read_spline("20,90 780,120")


@pytest.mark.parametrize(
    ("spline", "cause"),
    [
        ("", "0 points"),
        ("20,90", "points, not 1"),
        ("20,90 780,90 " * 11, "points, not 22"),
        ("20 90 780 120", "cannot read '20 90"),
        ("20,90 780", "cannot read '780'"),
        ("20,90 to 780,120", "cannot read 'to'"),
        ("20,90 800,120", "800,120 is not above the pegs"),
        ("20,-90 780,120", "20,-90 is not above the pegs"),
        ("400,100 400,100", "0 long"),
        ([[20, 90], [780, 120]], "not text"),
    ],
)
def test_a_bad_spline_is_refused_with_its_cause(spline, cause):
    with pytest.raises(InputError, match=rf"levels\.1\.spline: .*{cause}"):
        written().replace({"levels.1.spline": spline})


@pytest.mark.parametrize("pegs", [ROW, f"\r\n   {ROW}\r\n   {NO_PEGS}  \r\n\t{ROW}\r\n"], ids=len)
def test_edited_pegs_save_as_a_drawing_and_load_the_same(pegs):
    edited = written().replace({"levels.4": written()["levels.1"], "levels.4.pegs": pegs})
    edited = edited.replace({"levels.2.pegs": pegs})
    path = edited.save("mine.toml")
    assert labgames.load(path) == edited != written()
    assert pegs == ROW or f"\n{ROW}\n{NO_PEGS}\n{ROW}\n" in path.read_text()


def at_the_limit(changes, fruit, rocks, **level):
    """The design with the rates that a refusal advises, and that refusal."""

    def with_rates(total):
        return design(changes, 1, fruit_rate=total * fruit, rock_rate=total * rocks, **level)

    with pytest.raises(InputError, match=r"levels\.1: .* beyond the engine's capacity") as refusal:
        with_rates(100)
    most = float(re.search(r"sum to ([\d.]+)\.$", str(refusal.value))[1])
    with pytest.raises(InputError, match="capacity"):
        with_rates(most + 0.02)
    return with_rates(most), str(refusal.value)


def physics(gravity, bounce, top_speed):
    return {"gravity": gravity, "bounce": bounce, "top_speed": top_speed, "peg_radius": 8}


ENDLESS = {"round_seconds": 600, "health": 999, "safe_seconds": 30, "player.catch_width": 10}
CROWDS = {
    "slow ride": ("on the spline", 0.5, {"spawner.ride_speed": 50, "spawner.speed": 2}),
    "slow fall": ("in the air", 0.5, physics(200, 0.8, 100)),
    "slide": ("in the air", 0.5, physics(2000, 0, 100) | {"roll_speed": 1000}),
    "long spoil": ("on the floor", 1, {"spoil_seconds": 30}),
    "short spoil": ("on the floor", 1, physics(200, 0.8, 300) | {"spoil_seconds": 6}),
    "slow roll": ("on the floor", 0, {"roll_speed": 20}),
    "long rest": (
        "on the floor",
        0,
        physics(200, 0.8, 280) | {"roll_delay": 10, "roll_speed": 1000, "spawner.ride_speed": 80},
    ),
}


@pytest.mark.parametrize("name", CROWDS)
def test_the_most_crowded_design_that_is_accepted_never_makes_a_ball_wait(name):
    place, fruit, changes = CROWDS[name]
    changes = {"physics.ball_radius": 6, "physics.peg_radius": 8} | {
        f"physics.{key}" if key in written()["physics"] else key: value
        for key, value in changes.items()
    }
    rush = {"power_ups.rush": {"price": 0, "seconds": 600, "gain": 2, "owned": 1}}
    chosen, refusal = at_the_limit(
        ENDLESS | rush | changes, fruit, 1 - fruit, pegs=densest(6, 8), roll_chance=1
    )
    assert place in refusal
    for seed in range(16 if name == "long rest" else 3):
        player = Player(chosen, seed, engine=engine_for)  # too many steps for plain Python
        player.press(Key.EQUIP, Key.LEFT)
        assert (player.finish_round().step, player.tally.held_steps) == (600 * 60, 0)


def test_every_ball_is_caught_or_spoilt_or_still_in_play():
    changes = {"levels.3.fruit_rate": 3, "levels.3.rock_rate": 0, "power_ups.rush.gain": 0}
    player = Player(written().replace(changes), level=3)
    for seconds in range(1, 121):
        player.press(Key.LEFT + seconds % 3)
        machine = player.wait(1)
        in_play = machine.riders + machine.fallers + machine.grounders
        assert player.tally.caught + player.tally.missed + in_play == 3 * seconds
    assert min(player.tally.caught, player.tally.missed, in_play) > 0


def test_a_ball_with_no_room_waits_and_is_counted():
    player = Player(design({"spoil_seconds": 1, "round_seconds": 20}, fruit_rate=1, rock_rate=0))
    for _ in range(MAX_FALLING):
        player.put(CHERRY, 300, up=550)
    machine = player.finish_round()
    in_play = machine.riders + machine.fallers + machine.grounders
    assert player.tally.held_steps > 0
    assert player.tally.caught + player.tally.missed + in_play == MAX_FALLING + 20


def test_the_columns_add_up():
    chosen = written().replace({"round_seconds": 40, "coins": 50})
    runs = balance.simulate(chosen, bot="novice", runs=60)
    assert (runs.coins == 50 + runs.earned - runs.lost - runs.spent).all()
    for name in "score", "earned", "lost", "hits", "spent":
        assert (runs[name] == runs.filter(regex=rf"^{name}_\d").sum(axis=1)).all()
    assert runs.seconds.tolist() == pytest.approx(
        runs.filter(like="seconds_").sum(axis=1), abs=0.01
    )
    assert (runs.won == (runs.rounds_survived == 3)).all()
    assert (runs.survived_1 == (runs.hits_1 < 5)).all()
    assert ((runs.first_hit_1 < 40) == (runs.hits_1 > 0)).all()
    assert (runs.wallet_1 == 50 + runs.earned_1 - runs.lost_1).all()
