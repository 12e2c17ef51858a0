"""A class game in a person's hands, without a browser."""

from bdb import BdbQuit

import pytest

import balance
import labgames
from labgames.class_games.view.playing import Playing
from labgames.examples.battler import Battler
from labgames.examples.economy import Economy
from labgames.examples.lanterns import Lanterns
from labgames.examples.pig import Pig
from labgames.stage.app import Event
from tests.labgames.class_games.games import EXAMPLES, Hands, TicTacToe
from tests.labgames.games.window import Headless


def started(game, **arguments):
    return Headless(game, **arguments).press("Start")


def game_in(window):
    return window.app.screen.session.state.game


def finish_pig(window, app):
    for _ in range(500):
        if not isinstance(app.screen, Playing):
            return window
        window.keys("2" if app.screen.session.state.game.total >= 8 else "1").wait(0.3)
    pytest.fail("It never ended.")


@pytest.fixture
def short_pig():
    return labgames.load(Pig).replace({"goal": 15})


def test_the_screen_shows_what_the_player_sees_and_each_move():
    window = started(Battler)
    assert window.shows("Level 1 · Rat", "Enemy health", "Your move", "End turn", "cost 1")
    assert not window.shows("Deck")
    window.keys(next(one.key for one in window.app.screen.menu.choices if one.label == "Strike"))
    assert game_in(window).enemy_health == 24
    assert window.shows("Last moves", "−6")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"goal": 20}, '"Goal 20"'),
        ({"goal": 20, "levels": [{"goal": 5}, {"goal": 9}]}, '"Level 1 · Goal 5"'),
        ({"goal": "far", "levels": [{"name": "Bay"}, {"name": "Sea"}]}, '"Level 1 · Bay"'),
    ],
)
def test_the_screen_names_the_level_and_the_goal(given, words):
    class Wait(labgames.Game):
        numbers = given

        def play(self):
            self.end(won=True)

    assert Headless(Wait).shows(words)


class Chatty(labgames.Game):
    players, hidden = 2, ["picks"]

    def start(self):
        self.picks = []

    def moves(self):
        return ["left", "right"]

    def play(self, move):
        print("played", move)
        self.picks.append(move)
        self.player = 1 - self.player
        if len(self.picks) == 4:
            self.end()


def test_what_a_rule_prints_shows_once_for_each_move():
    window = Headless(Chatty, bot=["person", "random"]).press("Start")
    window.stage._events = [Event("key_down", "2")]
    for _ in range(20):
        window.stage._tick(0.1)
    own, other = window.stage._link.printed.splitlines()
    assert (own, other[:6]) == ("played right", "played")


def test_pdb_in_a_game_that_is_being_played_says_what_to_do_instead():
    class Stopping(Chatty):
        def play(self, move):
            if move == getattr(Stopping, "_stops_at", None):
                raise BdbQuit  # as pdb does, when it has no one to ask
            self.end()

    window = Headless(Stopping, bot=["person", "person"]).press("Start")
    Stopping._stops_at = "left"
    window.stage._events = [Event("key_down", "1")]
    window.stage._tick(0.1)
    assert window.stage._link.error.startswith("pdb needs a running cell")


def test_a_game_is_scored_recorded_and_replayed(short_pig):
    window = started(short_pig, bot="hold_at")
    finish_pig(window, window.app).press("Post Time")
    window.send(Event("text", text="Tester"))
    window.keys("Enter")
    assert window.shows("Tester")
    (play,) = labgames.plays(Pig)
    assert play.finished
    assert not play.fault
    assert "hold_at" in balance.standing(play, bots=["hold_at"], runs=50).title
    window.attach(balance.watch(play)._stage)
    assert window.wait(60).shows("Game over")


def test_taking_over_a_run_keeps_its_opponent(short_pig):
    window = Headless(short_pig, bot="hold_at")
    window.attach(balance.watch(balance.simulate(short_pig, bot="hold_at", runs=1).iloc[0])._stage)
    window.wait(1.2).keys("t").wait(1.2).keys("Enter").wait(4)
    finish_pig(window, window.app.game).wait(1.1)
    (play,) = [one for one in labgames.plays(Pig) if one.finished]
    assert not play.fault
    assert not window.shows("Post")


def test_people_at_one_screen():
    window = started(TicTacToe, bot=["person", "person"])
    assert window.shows("Player 1 to move")
    assert window.keys("0").shows("Player 2 to move")
    assert window.keys("3", "1", "4", "2").wait(1.5).shows("Player 1 Wins")


def test_a_move_keeps_its_key():
    window = started(Economy).keys("1", "1")
    keys = {one.label: one.key for one in window.app.screen.menu.choices}
    assert (keys["Quest"], keys["Log off"], game_in(window).quests_today) == ("1", "2", 2)
    assert next(iter(keys)) != "Quest"


def test_a_game_with_no_bot_of_its_own_has_an_opponent():
    window = Headless(TicTacToe)
    assert window.shows("Against: average")
    assert game_in(window.press("Start").keys("4").wait(1)).board.count("O") == 1


def test_a_hidden_choice_is_kept_from_the_next_seat():
    window = started(Hands, bot=["rock", "person"]).wait(1)
    assert window.shows("Bot: A secret move")
    assert window.keys("2").wait(1.5).shows("You Win!")


def test_every_one_of_hundreds_of_moves_has_keys_and_a_button():
    class Many(labgames.Game):
        numbers = {"as_pairs": True}

        def moves(self):
            pairs = [(row, column) for row in range(19) for column in range(19)]
            return pairs if self.numbers.as_pairs else range(361)

        def play(self, move):
            self.last = move

    window = started(Many)
    assert game_in(window.keys("3", "a")).last == (2, 10)
    for index in 18, 0:
        window.send(Event("down", "", "", *window.app.screen.menu.box(index).centre))
    assert game_in(window).last == (18, 0)
    window = started(labgames.load(Many).replace({"as_pairs": False}))
    assert game_in(window.keys("ArrowLeft", "1")).last == 360


def test_own_keys_their_release_and_sound():
    window = started(Lanterns).wait(1.3)
    game = game_in(window)
    window.send(Event("key_down", " "), seconds=0.1)
    assert game.burning
    assert "jump" in window.heard
    window.send(Event("key_up", " "), seconds=0.1)
    assert not game.burning
    assert window.wait(6).shows("Game Over", "The lantern tore")
    assert not labgames.plays(Lanterns)[-1].fault


def test_a_click_on_an_own_picture_is_a_move():
    class Drawn(TicTacToe):
        def draw(self, pen):
            self.board[8] = "?"  # which must not reach the game
            pen.text("My own board", 400, 400, 30, "black")

        def click(self, x, y):
            return int(y // 267 * 3 + x // 267)

    window = started(Drawn, bot=["person", "person"])
    for _ in range(2):  # the second is illegal
        window.wait(1).send(Event("down", "", "", 400, 400))
    assert "".join(game_in(window).board) == "    X    "
    assert window.shows("My own board")


def test_a_huge_score_is_kept():
    class Rich(labgames.Game):
        def play(self):
            self.score = 10**40
            self.end(won=True)

    assert started(Rich).keys("1").wait(1.5).post("Tester").shows("Tester")
    assert labgames.plays(Rich)[0].score == 10**40


@pytest.mark.parametrize("game", EXAMPLES)
def test_an_example_keeps_the_contract(game):
    assert len(labgames.check_game(game)) == 3
