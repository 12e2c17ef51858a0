"""Every screen, ticked and drawn without a browser."""

import random

import pytest

from labgames.games.pastry.view.look import Layout
from labgames.stage.app import Event
from tests.labgames.games.pastry.helpers import design, level
from tests.labgames.games.window import Headless

DELIVER = ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp")


class Window(Headless):
    def start(self):
        return self.wait(1.1).keys("Enter").wait(1.7)

    @property
    def shop(self):
        return self.app.screen.shop


def test_the_layout_is_the_given_one():
    layout = Layout(("cookies", "brownies", "cakes"))
    assert (layout.width, [layout.x(column) for column in range(3)]) == (18 * 30, [270, 450, 630])
    assert [layout.band(food)[1] for food in range(3)] == [30, 60, 90]
    assert layout.shade(0) > layout.shade(1) > layout.shade(2)


@pytest.mark.parametrize("count", range(1, 9))
def test_any_number_of_foods_fits_and_draws(count):
    foods = {f"new food {n}": (1 / count, 9) for n in range(count)}
    layout = Layout(tuple(foods))
    assert layout.width == pytest.approx(min(180 * count, 900))
    assert sum(layout.band(food)[1] for food in range(count)) == pytest.approx(180)
    assert Window(design(level(0, 0.5, 30, 0.2, foods), lives=9)).start().wait(1).shows("0/9", "9")


def test_home_leads_through_three_pages_of_instructions():
    window = Window(design(level(), burnt_seconds=7))
    assert window.wait(0.1).shows("Pastry Shop", "Start", "Instructions")
    assert window.keys("ArrowRight", "Enter").shows("1. The Big Sale")
    assert window.keys("Enter").shows("2. Controls")
    assert window.keys("Enter").shows("3. Goals", "after 7 s", "Z pauses", "X quits")
    assert window.keys("ArrowLeft", "Enter").shows("2. Controls")
    assert window.keys("Escape").shows("Instructions")


def test_buttons_take_clicks():
    window = Window(design(level()))
    window.send(Event("down", x=5, y=5))
    assert window.shows("Instructions")
    window.send(Event("down", "", "", *window.app.screen.buttons.centre(0)))
    assert window.shows("Level 1")


def test_the_clock_and_the_keys_wait_for_the_countdown():
    window = Window(design(level())).keys("Enter").wait(1).keys("ArrowRight")
    assert (window.shop.ms, window.shop.column) == (0, 0)


def test_an_arrow_acts_on_its_release():
    window = Window(design(level())).start()
    window.send(Event("key_down", "ArrowRight"), seconds=0.1)
    assert window.wait(1).shop.column == 0
    window.send(Event("key_up", "ArrowRight"), Event("key_up", "ArrowRight"))
    assert window.shop.column == 1


@pytest.mark.parametrize("pause", [Event("key_down", "z"), Event("blur")])
def test_z_or_losing_focus_freezes_the_game_and_z_resumes(pause):
    window = Window(design(level())).start().wait(1)
    shop, ms = window.shop, window.shop.ms
    window.send(Event("key_down", "ArrowRight"), pause)
    assert window.wait(2).keys("ArrowDown").shows("Paused")
    window.keys("z").send(Event("key_up", "ArrowRight"))
    assert (shop.ms, shop.taps) == (ms, 0)
    assert window.wait(1).shop.ms > ms


def test_x_asks_before_quitting():
    window = Window(design(level())).start()
    shop = window.shop
    assert window.keys("x").wait(1).shows("Quit this game?", "Yes", "No", "Level 1")
    assert window.keys("Enter").shop is shop
    assert shop.ms == 0
    assert window.keys("x", "y").shows("Instructions")


def test_a_campaign_from_the_first_level_to_the_chart():
    window = Window(design(level(goal=1), level(goal=2, time_limit=4))).start()
    assert window.keys(*DELIVER).wait(1).shows("Level 1 Cleared!", "1/1")
    assert (
        window.start()
        .wait(5.1)
        .shows("Level 2 Failed", "2 batches short", "4 lives", "Repeat Level", "Restart")
    )
    assert (
        window.start()
        .keys(*DELIVER)
        .wait(3)
        .keys(*DELIVER)
        .wait(1.1)
        .shows("You Win!", "Play Again", "Post Score")
    )
    assert window.keys("Enter", "Enter").shows("needs a name")
    window.send(Event("text", text="  <b>\tbaker "))
    assert window.keys("Enter").wait(1).shows("High Scores", "<b> baker", "the highest")
    assert window.stage._link.text_box is None
    assert window.keys("Escape").shows("Instructions")
    assert {"pick", "step", "sell", "goal", "ready", "tick", "cleared", "failed"} <= set(
        window.heard
    )


def test_restart_goes_back_to_level_one():
    window = (
        Window(design(level(goal=1), level(time_limit=1))).start().keys(*DELIVER).start().wait(1)
    )
    assert window.press("Restart").keys("y").shop.level == 0


def test_game_over_says_why():
    burnt = Window(design(level(burn_chance=1), lives=1)).start().keys(*DELIVER).wait(1.1)
    assert burnt.shows("Game Over", "served a burnt batch", "Post Score")
    assert "ouch" in burnt.heard
    late = Window(design(level(time_limit=1), lives=1), speed=2).start().wait(1)
    assert late.shows("Game Over", "Time ran out", "not scored")
    assert not late.shows("Post Score")
    assert late.press("Home").shows("Instructions")


def test_the_chart_says_whether_yours_is_the_highest():
    def verdict(delay):
        window = Window(design(level(goal=1))).start().wait(delay).keys(*DELIVER)
        return window.post("baker").app.screen.lines[0]

    assert "first score" in verdict(1.5)
    assert verdict(2.5) == "Number 2 of 2, 5 behind the highest."
    assert verdict(1.5) == "You tie for the highest score!"
    assert verdict(0.5) == "Yours is the highest score!"


def test_a_score_that_cannot_be_stored_can_be_posted_again(tmp_path):
    (tmp_path / "home").write_text("in the way")
    window = Window(design(level(goal=1))).start().keys(*DELIVER)
    assert window.post("baker").shows("Could not save")
    (tmp_path / "home").unlink()
    assert window.keys("Enter").shows("High Scores", "baker")


def test_m_mutes_sounds_and_music():
    window = Window(design(level())).start()
    assert window.stage._link.music == "waltz"
    window.heard.clear()
    window.keys("m", *DELIVER)
    assert (window.heard, window.stage._link.music) == ([], "")
    assert window.keys("m").stage._link.music == "waltz"


def test_random_keys_and_clicks_reach_many_screens_and_break_none():
    foods = {"cookies": (0.5, 1), "pies": (0.5, 0)}
    window = Window(
        design(
            level(0, 0.3, 3, 0.3, foods),
            level(0, 0.3, 2, 0.3, foods),
            lives=2,
            burn_delay=0.4,
            burnt_seconds=1,
        )
    )
    dice, seen = random.Random(1), set()
    for _ in range(1200):
        key = dice.choice(
            [*DELIVER * 4, "ArrowLeft", "ArrowRight", "Enter", "Enter", "z", "x", "m"]
        )
        other = Event(
            dice.choice(["down", "move", "text", "up"]),
            x=dice.uniform(0, 900),
            y=dice.uniform(0, 900),
            text="a",
        )
        window.send(Event("key_down", key), Event("key_up", key), other, seconds=0.3)
        seen.add(type(window.app.screen).__name__)
    assert seen >= {"Home", "Card", "Playing", "Results"}


def test_x_also_leaves_between_levels():
    window = Window(design(level(time_limit=1))).start().wait(2.1)
    assert window.keys("x", "n").shows("Level 1 Failed")
    assert window.keys("x", "y").shows("Instructions")


def test_late_keys_on_a_failed_level_cannot_wipe_the_campaign():
    window = Window(design(level(goal=1), level(time_limit=1))).start().keys(*DELIVER).start()
    shop = window.shop
    assert window.wait(1).keys("ArrowDown", "Enter").shows("Level 2 Failed")
    assert window.wait(1.1).keys("ArrowDown", "Enter").shows("Restart from level 1?")
    assert window.keys("Enter").shows("Level 2 Failed")
    assert (shop.level, shop.score > 0) == (1, True)


def test_a_pause_shows_the_whole_score():
    window = Window(design(level(goal=9))).start().keys(*DELIVER)
    score = window.shop.score
    window.send(Event("blur"))
    assert score > 0
    assert window.shows("Paused", f'"{score} pts"')


def test_the_time_to_spare_is_what_the_clock_behind_it_shows():
    window = Window(design(level(goal=1, time_limit=60))).start().wait(0.5).keys(*DELIVER)
    assert window.shows('"1:00"', "with 1:00 to spare")
