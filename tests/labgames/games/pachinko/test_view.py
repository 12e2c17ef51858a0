"""Every screen, ticked and drawn without a browser."""

import random

import pytest

import labgames
from labgames.contract.records import snapshot
from labgames.games.pachinko.records import Item
from labgames.games.pachinko.view import figure
from labgames.games.pachinko.view.look import CAMERA_TRAVEL
from labgames.sessions.session import Session
from labgames.stage.app import Event
from tests.labgames.games.window import Headless

CALM = {f"levels.{level}.rock_rate": 0 for level in "123"}
STORM = {"levels.1.rock_rate": 6, "levels.1.roll_chance": 0.5, "player.body_width": 100}


class Window(Headless):
    def __init__(self, changes, **arguments):
        design = labgames.load("pachinko", "as_written").replace({"round_seconds": 2, **changes})
        super().__init__(design, **arguments)

    def start(self):
        return self.keys("Enter").wait(2.2)

    def finish(self):
        """Wait for the round and its ending to pass."""
        playing = self.app.screen
        while self.app.screen is playing:
            self.wait(0.1)
        return self

    @property
    def machine(self):
        return self.app.screen.session.state


def test_the_menu_explains_this_design_and_shows_scores():
    window = Window({"fruits.kiwi": {"odds": 0, "score": 77, "coins": 1}}).wait(0.1)
    assert window.shows("Start", "How to Play", "Scores")
    assert window.keys("ArrowRight", "Enter").shows("77", '"K"', "Jump it", "for 0:02")
    assert window.keys("Escape", "ArrowRight", "ArrowRight", "Enter").shows("Nobody has posted")


def test_the_clock_waits_for_the_countdown_and_a_key_held_through_it_counts():
    window = Window(CALM).keys("Enter")
    window.send(Event("key_down", "d", "KeyD"), Event("key_down", " ", "Space"))
    assert window.wait(1).shows('"2"', "0:02")
    assert (window.machine.ms, window.machine.x) == (0, 400)
    assert window.wait(1.4).machine.x > 430
    assert window.machine.lift == 0


def test_the_last_direction_pressed_wins_until_it_is_released():
    window = Window(CALM).start()
    headings = []
    for kind, key, code in [
        ("key_down", "a", "KeyA"),
        ("key_down", "ArrowRight", "ArrowRight"),
        ("key_up", "ArrowRight", "ArrowRight"),
        ("key_up", "a", "KeyA"),
        ("key_down", "q", "KeyA"),  # where A is, on a French keyboard
    ]:
        window.send(Event(kind, key, code))
        headings.append(window.machine.heading)
    assert headings == [-1, 1, -1, 0, -1]


@pytest.mark.parametrize("event", [Event("blur"), Event("key_down", "p")])
def test_a_pause_stops_the_clock_and_releases_the_keys(event):
    window = Window(CALM).start()
    machine = window.machine
    window.send(Event("key_down", "d", "KeyD"), event)
    before = machine.ms
    assert window.wait(1).shows("Paused")
    assert window.keys("x").shows("Quit this game?")
    window.send(Event("key_up", "d", "KeyD"))
    assert window.keys("n", "p").machine.ms == before
    assert window.wait(0.3).machine.x == 400
    assert window.keys("p", "x", "y").shows("How to Play")


@pytest.mark.parametrize("away", [[], [Event("blur"), Event("key_held", "d", "KeyD")]])
def test_a_key_held_through_a_pause_still_runs(away):
    window = Window(CALM).start()
    window.send(Event("key_down", "d", "KeyD"), Event("key_down", "p"), *away)
    assert window.keys("p").wait(0.3).machine.x > 430


def test_stacked_armor_is_counted():
    window = Window(CALM | {"power_ups.armor.owned": 2}).start()
    assert not window.keys("e").shows("×")
    assert window.keys("e").shows("×2")


def test_each_power_up_is_named_and_timed_on_screen():
    owned = {f"power_ups.{name}.owned": 1 for name in ("speed_boost", "armor", "rush", "basket")}
    window = Window(CALM | owned).start()
    for name in ("Speed Boost", "One Hit Armor", "Rush Mode", "Basket"):
        assert window.keys("e").shows(name)
    assert window.shows("15s", "×1")
    assert "refuse" not in window.heard
    assert "refuse" in window.keys("e").heard


def test_a_catch_and_a_hit_have_sparks_sound_and_camera_motion():
    window = Window(STORM | {"round_seconds": 60, "health": 99, "player.catch_width": 400}).start()
    board, shakes = window.app.screen.board, []
    for _ in range(150):
        window.wait(0.1)
        shakes.append((abs(board.camera.x), len(board.effects._sparks)))
    assert {"G4", "ouch", "rumble", "thud", "knock"} <= set(window.heard)
    assert 3 < max(x for x, _ in shakes) <= CAMERA_TRAVEL
    assert max(sparks for _, sparks in shakes) > 20


def test_a_knock_out_is_a_ragdoll_that_comes_to_rest_on_the_floor():
    window = Window(STORM | {"round_seconds": 60, "health": 1}).start()
    player = window.app.screen.board.player
    while not player.ragdoll:
        window.wait(0.1)
    assert window.wait(2).shows("Knocked Out")
    head, hip = (player.ragdoll.joints[joint] for joint in (figure.HEAD, figure.HIP))
    assert -16 < head.imag < 0
    assert abs(head - hip) == pytest.approx(34, abs=2)
    assert window.finish().shows("Item Shop", "cannot win now", "Next Level")


def test_the_shop_sells_by_key_and_by_pointer_and_says_why_not():
    changes = {"coins": 520, "inventory_slots": 1, "upgrades.health.tiers": 1}
    window = Window(CALM | changes).start().finish()
    assert window.keys(*"ad w").machine.coins == 520  # the keys of a round spend nothing
    assert window.keys("Enter").machine.tiers[Item.HEALTH] == 1
    assert window.keys("1").shows("Sold out", "every tier")
    window.send(Event("down", x=750, y=510))
    assert window.machine.inventory[0] == Item.BASKET
    assert window.keys("5").shows("No room", "inventory is full")
    assert window.keys("ArrowUp", "ArrowRight", "Enter", "Enter").shows("You need 280 more coins")
    assert window.shows("Quit (X)")
    window.send(Event("down", x=780, y=44))
    assert window.shows("Quit this game?")
    assert window.keys("n", "Escape").shows("Quit this game?")
    assert window.keys("n", "ArrowDown", "ArrowDown", "Enter").shows("Level 2")
    assert (window.machine.health, window.machine.coins) == (6, 20)


def test_under_retry_the_shop_offers_the_same_level():
    window = Window(STORM | {"round_seconds": 60, "health": 1, "on_death": "retry"})
    assert window.start().finish().shows("Try Again")
    assert window.keys("n").shows("Level 1")


def test_a_won_campaign_posts_its_score():
    window = Window(CALM).start().finish().keys("n").finish().keys("n").finish()
    assert window.wait(1.1).shows("You Win!", "survived", "Post Score")
    window.keys("Enter").send(Event("text", text="Ada"))
    assert window.keys("Enter").shows("High Scores", "Ada")
    assert window.press("Home").press("Scores").shows("High Scores", "Ada")


def test_a_practice_game_is_not_scored():
    window = Window(CALM, start={"level": 3, "coins": 9}).start().finish()
    assert window.shows("You Win!", "not scored")
    assert not window.shows("Post Score")


def test_random_keys_draw_without_error_and_the_view_changes_no_rule():
    window, dice = Window(STORM | {"round_seconds": 6, "coins": 900}).start(), random.Random(1)
    session = window.app.screen.session
    while not session.state.done:
        key = dice.choice([*"aadd e1678n", "ArrowUp"])
        window.send(Event(dice.choice(["key_down", "key_up"]), key), seconds=dice.random() / 10)
    unseen = Session(session.engine, session.packed, seed=1)
    for ms, action in session.inputs:
        unseen.advance_to(ms)
        unseen.press(action)
    unseen.advance_to(session.state.ms)
    assert snapshot(unseen.state) == snapshot(session.state)
