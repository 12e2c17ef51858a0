"""What the stage promises in all four games."""

import random

import pytest

import balance
import labgames
from labgames.contract.records import snapshot
from labgames.stage.app import Event
from labgames.stage.screens.cards import Card
from labgames.stage.screens.play_screen import PlayScreen
from tests.labgames.games.window import Headless

LEVELS = {"farm": None, "pachinko": 1, "pastry": 1, "tailoring": 4}
OWN_KEYS = {
    "farm": "B: amount",
    "pachinko": "E equips",
    "pastry": "pick up",
    "tailoring": "Drag or",
}


def watching(game):
    window = Headless.__new__(Headless)
    runs = balance.simulate(game, bot="expert", level=LEVELS[game], runs=5)
    window.attach(balance.watch(runs, "luckiest")._stage)
    return window


def finished(game):
    """At the card that ends a scored game, whose inputs came from a bot."""
    window, replay = Headless(game, level=LEVELS[game]), watching(game).app.watching.replay
    replay.seek(replay.end_ms)
    window.app.play(replay.session.taken_over())
    while isinstance(window.app.screen, PlayScreen):
        window.wait(0.1)
    return window


@pytest.mark.parametrize("game", LEVELS)
def test_a_finished_score_is_never_lost_without_a_question(game):
    window = finished(game)
    results = window.app.screen
    assert window.keys("ArrowDown", "Enter", " ", "Escape").app.screen is results
    post, *ways_on = (button.label for button in results.buttons.buttons)
    assert window.press(post).keys("Escape").app.screen is results
    for way in ways_on:
        assert window.press(way).shows("Leave without posting?")
        assert window.keys("Enter").app.screen is results
    window.press(post).send(Event("text", text="baker"))
    name_card = window.wait(1).app.screen
    click = Event("down", "", "", *name_card.buttons.centre(0))
    window.send(click, click)
    assert window.keys("Enter").shows("baker", '"won"')
    assert window.press("Home").press("Scores").shows("baker")


@pytest.mark.parametrize("game", LEVELS)
def test_a_replay_shows_its_own_keys_until_it_is_taken_over(game):
    window = watching(game).wait(0.1)
    assert (window.shows("change speed"), window.shows(OWN_KEYS[game])) == (True, False)
    window.keys("t")
    assert (window.shows("change speed"), window.shows(OWN_KEYS[game])) == (False, True)


@pytest.mark.parametrize("game", LEVELS)
def test_play_again_after_a_take_over_is_told_and_recorded_as_such(game):
    window = watching(game).keys("ArrowRight", "t").wait(0.1)
    assert window.shows("You took over at 0:05")
    window.app.game.start()
    window.wait(3).send(Event("blur"))
    assert (window.shows("from the start"), window.shows("You took over")) == (True, False)
    assert [play.data["taken_over_ms"] for play in labgames.plays(game)][-1] == 0


@pytest.mark.parametrize("game", LEVELS)
def test_losing_focus_at_any_moment_stops_the_clock_and_loses_nothing(game):
    window, dice = Headless(game, level=LEVELS[game]).keys("Enter"), random.Random(1)
    playing, app = window.app.screen, window.app
    keys = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "1", "e", "r", " "]
    for _ in range(60):
        point = dice.uniform(0, app.width), dice.uniform(0, app.height)
        kind = dice.choice(["key_down", "key_up", "down", "up"])
        window.send(Event(kind, dice.choice(keys), "", *point), seconds=0.1)
        before = snapshot(playing.session.state)
        window.send(Event("blur"))
        assert isinstance(window.wait(0.2).app.screen, Card)
        after = snapshot(playing.session.state)
        assert (after.ms, after.score) == (before.ms, before.score)
        assert window.keys(playing.pause_keys[0]).app.screen is playing


def test_a_long_line_on_a_card_is_wrapped_and_smaller_but_not_squeezed():
    window = Headless("pastry")
    words = "a line of many words " * 5
    window.app.screen = card = Card(
        window.app, lambda pen: None, "", [words], window.app.screen.buttons.buttons
    )
    assert len(card.lines) == 2
    assert window.shows("20px")
