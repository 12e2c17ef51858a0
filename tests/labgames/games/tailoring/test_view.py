"""Every screen, and every use of the pointer, without a browser."""

import random
from pathlib import Path

import nbformat
import pytest

import balance
import labgames
from labgames import folders
from labgames.games.tailoring import geometry
from labgames.games.tailoring.records import HAND, TOOLS, Earning, Tool
from labgames.games.tailoring.view import look
from labgames.games.tailoring.view.art import room
from labgames.games.tailoring.view.art.cloth import COLOURS
from labgames.stage.app import Event
from tests.labgames.games.window import Headless

STRIP = "strip (easy)\n###  #..\n"
SQUARES = "single (basic)\n^\nsquare (simple)\n#\nhalf (geometric)\nL\nnotch (abstract)\nM\n"


def level(tier="simple", **changes):
    ratings = {"poor": 0, "fine": 10, "good": 20, "excellent": 30, "incredible": 100_000}
    return {
        **{"name": "Test", "windows": 1, "hangers": 1, "patterns": "first", "colours": 1},
        **{"seconds_per_triangle": 10, "patch_interval": 600, "tool_chance": 0},
        **{"tiers": {tier: {"odds": 1}}, "ratings": ratings, **changes},
    }


class Window(Headless):
    def __init__(self, *levels, changes=None, tools=(), **arguments):
        small = {"patterns": STRIP, "patches": SQUARES, "levels": dict(enumerate(levels, 1))}
        owned = {f"tools.{name}.owned": 1 for name in tools}
        design = labgames.load("tailoring", "as_written").replace(small | owned | (changes or {}))
        super().__init__(design, **arguments)

    def start(self):
        return self.keys("Enter").wait(1)

    @property
    def bench(self):
        return self.app.screen.bench

    @property
    def held(self):
        return self.bench.patches[HAND].serial

    def square(self, column, across=0.5, window=0):
        (x, y), side = self.bench.origin(window), self.bench.layout.square
        return x + (column + across) * side, y + side / 2

    def slot(self, slot):
        return self.bench.table.centre(slot)

    def tool(self, tool):
        return look.TOOLBOX.part(0, 1, tool, TOOLS).centre

    def point(self, kind, at, button=0):
        self.send(Event(kind, x=at[0], y=at[1], button=button))
        return self

    def click(self, at):
        return self.point("down", at).point("up", at)

    def drag(self, start, end):
        return self.point("down", start).point("move", end).point("up", end)

    def sew_all(self):
        for column in range(3):
            self.drag(self.slot(column), self.square(column))
        return self


def test_the_first_four_colours_are_black_white_tan_and_brown():
    black, white, tan, brown = (sum(bytes.fromhex(colour[1:])) for colour in COLOURS[:4])
    assert black < 150 < brown < tan < 700 < white


@pytest.mark.parametrize("number", range(1, 10))
def test_every_shipped_level_fits_its_windows_and_draws(number):
    window = Headless("tailoring", level=number).keys("Enter").wait(0.3)
    bench = window.app.screen.bench
    assert window.shows(bench.level.name, "Trash", "Scissors", bench.name_of(bench.orders[0]))
    assert bench.layout.square >= 28
    for index in bench.design.patterns_of(bench.level):
        across, down = geometry.size(bench.design.library()[index].whole)
        room = bench.layout.cloth_area(0)
        assert across * bench.layout.square <= room.width
        assert down * bench.layout.square <= room.height


def test_help_has_two_pages():
    window = Window(level()).keys("h")
    assert window.shows("80% of the orders", "two-tone")
    assert window.keys("Enter").shows("Bottle of Dye", "Stop Hand")


def test_a_patch_snaps_to_a_place_that_it_fits_and_not_to_another():
    window = Window(level()).start()
    window.point("down", window.slot(0)).point("move", window.square(1, across=0.8))
    assert window.app.screen.hand.aim.ghost == {(1, 0, side) for side in range(4)}
    window.point("up", window.square(1, across=0.8))
    assert len(window.bench.free(0)) == 8
    window.drag(window.slot(1), window.square(1))
    assert (window.held > 0, window.app.screen.hand.aim.action) == (True, 0)
    assert "refuse" in window.heard


def test_a_click_picks_up_and_another_places():
    window = Window(level()).start()
    assert window.click(window.slot(2)).held
    assert not window.click(window.square(0)).held
    assert len(window.bench.free(0)) == 8


def test_r_the_wheel_and_a_right_click_each_turn_the_patch():
    window = Window(level("geometric")).start()
    turns = list(geometry.rotations(window.click(window.slot(0)).bench.pieces[HAND].whole))
    seen = [window.keys("r").bench.pieces[HAND].whole]
    seen.append(window.point("down", (9, 9), 2).point("up", (9, 9), 2).bench.pieces[HAND].whole)
    window.send(Event("wheel", turn=-1), Event("wheel", turn=-1))  # too close to be two
    assert [*seen, window.bench.pieces[HAND].whole] == [turns[1], turns[2], turns[1]]


@pytest.mark.parametrize(
    "event",
    [Event("up", x=-300, y=2000), Event("cancel"), Event("blur"), Event("key_down", "Escape")],
)
def test_letting_go_outside_loses_nothing(event):
    window = Window(level()).start()
    bench = window.bench
    window.point("down", window.slot(0)).send(event)
    assert sum(patch.serial > 0 for patch in bench.patches[:HAND]) == 4
    assert bench.shop.score == 0


def test_with_a_full_table_the_patch_stays_in_hand_until_it_is_trashed():
    window = Window(level(patch_interval=2), changes={"table_slots": 4}).start()
    window.point("down", window.slot(0)).wait(1.5).point("up", (-50, -50))
    assert window.held
    assert window.shows("The table is full")
    assert not window.click(look.TRASH.centre).held
    window.click(window.slot(0)).keys("Delete").wait(5)
    assert (window.bench.shop.discarded, window.bench.shop.counts[Earning.TRASH]) == (2, 3)


def test_scissors_cut_a_patch_from_the_table_in_hand_or_sewn():
    window = Window(level(), changes={"tools.scissors.owned": 3}).start()

    def cut_off(*sides):
        cutting = window.app.screen.hand.cutting
        (x, y), side = cutting.origin, cutting.square
        left = min(cutting._piece.whole)[0]
        for across, down in sides:
            window.click((x + (left + across) * side, y + down * side))
        return window.keys("Enter")

    window.drag(window.tool(Tool.SCISSORS), window.slot(0))
    assert cut_off((0.5, 0.1), (0.5, 0.9)).shows("keep it in one piece")
    assert len(cut_off((0.5, 0.9)).bench.pieces[HAND].whole) == 3
    window.click(window.tool(Tool.SCISSORS))
    assert len(cut_off((0.9, 0.5)).bench.pieces[HAND].whole) == 2
    window.keys("Escape").wait(1).drag(window.slot(2), window.square(2))
    window.drag(window.tool(Tool.SCISSORS), window.square(2))
    assert (2, 0, geometry.EAST) in cut_off((0.9, 0.5)).bench.free(0)
    assert window.bench.tools[Tool.SCISSORS] == 0


@pytest.mark.parametrize("pause", [Event("key_down", "p"), Event("blur")])
def test_a_pause_in_the_close_up_keeps_the_patch_and_the_cut(pause):
    window = Window(level(), tools=["scissors"]).start()
    cutting = window.drag(window.tool(Tool.SCISSORS), window.slot(0)).app.screen.hand.cutting
    (x, y), side = cutting.origin, cutting.square
    window.click((x + side / 2, y + side / 10)).send(pause)
    assert window.shows("Paused")
    assert len(window.keys("p", "Enter").bench.pieces[HAND].whole) == 3


def test_losing_a_locked_rank_leaves_it_locked():
    levels = level(name="First"), level(name="Second", seconds_per_triangle=0.1)
    assert Window(*levels, level=2).start().wait(3).shows("Not Yet")
    assert Window(*levels).keys("ArrowRight", "Enter").shows("Locked", "Win First to unlock")


def test_a_rank_won_again_is_no_promotion():
    levels = level(name="First"), level(name="Second")
    Window(*levels).start().sew_all()
    again = Window(*levels).keys("ArrowLeft").start().sew_all().wait(2)
    assert (again.shows("First – Won!"), again.shows("Promoted")) == (True, False)


def test_the_design_drawn_in_the_notebook_can_be_checked():
    cells = nbformat.read(Path(__file__).parents[4] / "notebooks/play_tailoring.ipynb", 4).cells
    scope = {"labgames": labgames}
    for cell in cells:
        if cell.source.startswith(("patterns =", "design =")):
            exec(cell.source.rpartition("\n")[0], scope)  # without the line that shows it
    assert balance.check(scope["mine"], runs=200).passed


def test_the_close_up_closes_if_its_order_runs_out():
    window = Window(level(hangers=2, seconds_per_triangle=0.25), tools=["scissors"]).start()
    window.drag(window.slot(0), window.square(0)).drag(window.tool(Tool.SCISSORS), window.square(0))
    assert window.shows("Click the triangles")
    assert not window.wait(2.5).app.screen.hand.cutting
    assert window.bench.tools[Tool.SCISSORS] == 1


def test_dye_takes_the_colour_of_the_nearer_neighbour():
    patterns = {"patterns": "strip (easy)\n####  #...\n"}
    window = Window(level(colours=8), changes=patterns | {"first_patches": 8}, tools=["dye"])
    by_colour = {patch.colour: slot for slot, patch in enumerate(window.start().bench.patches[:8])}
    for column, slot in enumerate(list(by_colour.values())[:3]):
        window.drag(window.slot(slot), window.square(column))
    before = [piece.parts[0][1] for piece in window.bench.garments[0].pieces]
    assert len(set(before)) == 3
    window.drag(window.tool(Tool.DYE), window.square(1, across=0.8))
    after = [piece.parts[0][1] for piece in window.bench.garments[0].pieces]
    assert after == [before[0], before[2], before[2]]


def test_the_other_tools_work_on_their_targets_and_go_back_from_anywhere_else():
    tools = ["bolt", "flip", "flip_all", "stop_hand"]
    window = Window(level(windows=2), tools=tools).start()
    for tool in Tool:
        window.drag(window.tool(tool), look.RACK.centre)
    assert sum(window.bench.tools) == 4
    assert window.shows("Nothing would change there. Stop Hand")
    window.drag(window.tool(Tool.BOLT), window.square(0))
    assert len(window.bench.free(0)) == 4
    window.drag(window.tool(Tool.FLIP), window.square(0, window=1))
    assert [order.deadline_ms for order in window.bench.orders] == [120_000, 121_000]
    window.wait(1).drag(window.tool(Tool.FLIP_ALL), window.square(0))
    assert [order.deadline_ms for order in window.bench.orders] == [122_000, 122_000]
    assert window.drag(window.tool(Tool.STOP_HAND), window.slot(5)).shows('"30"')
    assert sum(window.bench.tools) == 0


def test_a_finished_garment_hangs_in_its_own_colours():
    window = Window(level(colours=8, hangers=2)).start()
    dealt = [patch.colour for patch in window.bench.patches[:3]]
    ((garment, completed),) = window.sew_all().wait(1).bench.rack.hung
    assert ([piece.parts[0][1] for piece in garment.pieces], completed) == (dealt, True)


def test_on_a_fast_clock_the_rack_misses_no_order():
    window = Window(level(hangers=6, seconds_per_triangle=0.05), speed=100).keys("Enter").wait(0.1)
    assert len(window.bench.rack.hung) == 6


@pytest.mark.parametrize("reading", ["to_rack", "stay", "replace"])
def test_a_canceled_order_shows_under_every_reading(reading):
    quick = level(windows=2, hangers=3, seconds_per_triangle=0.25)
    window = Window(quick, changes={"canceled_orders": reading}).start()
    assert window.wait(2.2).shows("Canceled")
    assert window.wait(6).shows("Not Yet") == (reading != "replace")
    assert window.shows("blocked") == (reading == "stay")


def test_a_pause_stops_the_clock_and_hides_the_work():
    window = Window(level()).start()
    shop = window.bench.shop
    assert window.keys("p").wait(1).shows("Paused")
    assert (shop.ms, window.shows("strip")) == (1000, False)
    assert window.keys("x", "n", "p").shows("strip")
    assert window.keys("p", "ArrowRight", "Enter").shows("Start again?")
    assert window.keys("y").bench.shop.ms == 0


def test_the_tally_says_when_a_game_can_no_longer_be_won():
    window = Window(level(hangers=5, seconds_per_triangle=0.1)).start()
    assert window.wait(0.5).shows("1 lost", "need 80%")
    assert window.wait(1.2).shows("2 lost", "cannot win")


def test_training_teaches_and_its_hints_finish_an_order():
    window = Window(level("geometric", training=True, patch_interval=1), tools=[]).start()
    assert window.shows("Drag a patch")
    playing = window.app.screen
    while not playing.bench.shop.done:
        hint = window.wait(1).keys("h").app.screen.coach.hint
        slot = [patch.serial for patch in window.bench.patches].index(hint.serial)
        assert window.shows("gold outline")
        (x, y), side = window.bench.origin(0), window.bench.layout.square
        middle = look.bounds(hint.place).centre
        window.click(window.slot(slot)).point("move", (x + middle[0] * side, y + middle[1] * side))
        while playing.hand.aim.ghost != hint.place:
            window.keys("r")
        window.click(playing.hand.pointer)
    assert playing.bench.shop.counts[Earning.PATCH] == 6


def test_the_report_itemises_and_progress_and_scores_persist():
    levels = level(name="First"), level(name="Second")
    window = Window(*levels)
    assert window.keys("ArrowRight", "Enter").shows("Locked", "Win First to unlock")
    window.keys("ArrowLeft").start().sew_all().wait(2)
    assert window.shows("First – Won!", "+15", "+120", "+48", "expert", "excellent", "303 points")
    assert window.shows("Promoted to Second!", "1 of 1 order.")
    assert window.post("Ada").wait(1).shows("High Scores", "Ada", "Next Level")
    assert not window.shows("Post Score")

    later = Window(*levels)
    assert later.shows("Won: excellent")
    assert not later.shows("Locked")
    assert later.keys("s").shows("Nobody has posted")  # it opens at the second level
    assert later.keys("Enter", "ArrowLeft", "s").shows("High Scores in First", "Ada")


def test_a_game_that_is_taken_over_finds_its_garments_already_hanging():
    window = Window(level(hangers=2)).start().sew_all().wait(2)
    hanging = room.rack(2, tuple(window.bench.rack.hung))
    window.app.play(window.bench.session.taken_over())
    window.shows()
    assert len(window.bench.rack.hung) == 1
    assert hanging in window.stage._surface._painted.values()


def test_a_practice_game_goes_anywhere_and_stores_only_its_recording():
    window = Window(level(), level(name="Second"), start={"level": 2}).start().sew_all().wait(2)
    assert window.shows("Second – Won!")
    assert not window.shows("Post Score")
    assert [path.name for path in folders.home().iterdir()] == ["plays"]


def test_a_damaged_database_is_reported_and_the_game_still_plays():
    folders.home().mkdir()
    (folders.home() / "scores.sqlite3").write_text("not a database" * 99)
    window = Window(level(), level())
    assert window.shows("Could not read your progress")
    assert window.start().sew_all().wait(3).shows("could not be saved", "Next Level")


def test_random_pointing_draws_without_error():
    owned = {f"tools.{tool.name.lower()}.owned": 9 for tool in Tool}
    design = labgames.load("tailoring", "as_written").replace(owned)
    window, dice = Headless(design, level=9).keys("Enter"), random.Random(2)
    bench = window.app.screen.bench
    boxes = [look.TABLE, look.TOOLBOX, *map(bench.layout.cloth_area, range(6))]
    for _ in range(1500):
        box = dice.choice(boxes[: dice.choice([2, 8])])
        x, y = box.left + dice.random() * box.width, box.top + dice.random() * box.height
        kind = dice.choice(["down", "down", "up", "move", "key_down"])
        window.send(Event(kind, dice.choice(["r", "Enter", "Delete"]), x=x, y=y), seconds=0.1)
        if window.app.screen.hand.cutting and dice.random() < 0.2:
            window.keys("Escape")
    assert bench.shop.counts[Earning.PATCH] > 5
    assert sum(used > 0 for used in bench.shop.tools_used) >= 4
