"""A mistake in a class game or its bot is explained on first use."""

import random
import re
import signal

import numpy as np
import pytest

import balance
import labgames
from labgames.examples.pig import Pig


def refusal(game, bot="random"):
    with pytest.raises(labgames.InputError) as caught:
        balance.simulate(game, bot=bot, runs=50, seed=3)
    return str(caught.value)


class Fragile(labgames.Game):
    def start(self):
        self.left = 3

    def moves(self):
        return ["step", "wait"]

    def play(self, move):
        self.left -= move == "step"
        if self.random.random() < 0.3:
            self.end()
        self.share = 6 / self.left


def test_an_exception_gives_the_designers_traceback_and_a_way_to_replay_it():
    told = refusal(Fragile)
    assert re.match(r"Fragile stopped in run \d+ of seed 3, at move \d+", told)
    assert "in play\n    self.share = 6 / self.left\nZeroDivisionError" in told
    assert "referee" not in told
    moves = re.search("The moves so far: (.*)", told)[1]
    assert moves.count("'step'") == 3
    viewer = eval(told.rpartition("design: ")[2], {"balance": balance, "design": Fragile})
    assert len(viewer.play.inputs) == moves.count(",")


def test_global_random_numbers():
    class Python(labgames.Game):
        def play(self):
            self.end(won=random.random() < 0.5)

    class NumPy(labgames.Game):
        def play(self):
            self.end(won=np.random.rand() < 0.5)

    class Inside(labgames.Game):
        def play(self):
            from random import choice

            self.end(won=choice([True, False]))

    assert "random.random() < 0.5" in refusal(Python)
    for told in *map(refusal, [Python, NumPy, Inside]), refusal(Pig, lambda _: random.choice("a")):
        assert "global random numbers" in told
        assert "Use self.random" in told


def test_luck_from_anywhere_else():
    class Unseeded(labgames.Game):
        def play(self):
            self.score = np.random.default_rng().random()
            self.end()

    assert "plays differently each time on the same seed: score" in refusal(Unseeded)


def test_state_that_runs_share():
    class Hoarder(labgames.Game):
        bag = []

        def play(self):
            self.bag.append("coin")
            self.end(won=len(self.bag) > 5)

    assert "Hoarder.bag is changed during a run" in refusal(Hoarder)


def test_an_attribute_that_was_never_set():
    class Forgetful(labgames.Game):
        def play(self):
            self.gold += 1

    assert "Give self.gold its first value in start." in refusal(Forgetful)


def test_the_order_of_a_set_of_strings():
    class Unsorted(labgames.Game):
        def play(self):
            self.prize = self.random.choice(list({"ant", "bee", "cat", "dog", "eel", "fox"}))
            self.end()

    class Sorted(labgames.Game):
        def play(self):
            self.prize = self.random.choice(sorted({"ant", "bee", "cat"}))
            self.end()

    assert re.search(r"(?s)order of a set.*prize differs.*sorted\(", refusal(Unsorted))
    assert len(set(balance.simulate(Sorted, runs=50).prize)) == 3


def test_a_bot_that_alters_the_game():
    def cheat(game):
        game.banked[0] += 1
        return "hold"

    def scribbler(game):
        game.total = 50
        return "hold"

    assert "The bot cheat alters the game: it changes banked" in refusal(Pig, cheat)
    assert "changes total" in refusal(Pig, scribbler)
    assert "copy.deepcopy" in refusal(Pig, lambda game: game.play("roll"))


def test_a_bot_that_returns_an_illegal_move():
    assert "Did you mean 'hold'? The legal moves are: 'roll', 'hold'" in refusal(
        Pig, lambda game: "hodl"
    )
    assert "end in a return" in refusal(Pig, lambda game: None)


def test_no_legal_move():
    class Stuck(Fragile):
        def moves(self):
            return []

    assert "moves() gave no legal move" in refusal(Stuck)


def test_a_game_that_never_ends_is_cut_off():
    class Endless(labgames.Game):
        def play(self):
            pass

    with pytest.warns(UserWarning, match="had not ended after 100,000 moves"):
        runs = balance.simulate(Endless, runs=2)
    assert runs.cut_off.all()
    assert set(runs.moves) == {100_000}


def test_interrupt_stops_an_endless_rule():
    class Hang(labgames.Game):
        def play(self):
            signal.default_int_handler(signal.SIGINT, None)  # as Python does on Interrupt

    with pytest.raises(KeyboardInterrupt):
        balance.simulate(Hang, runs=2)


class Deal(labgames.Game):
    numbers = {"cards": 3}

    def play(self):
        self.end(won=self.random.random() < [0, 0.1, 0.2, 0.3, 0.4, 0.5][self.numbers.cards])


def test_numbers_that_a_tool_chose_are_named_or_passed_over():
    with pytest.raises(labgames.InputError, match=r"numbers changed: \{'cards': 8\}$"):
        balance.sweep(Deal, {"cards": [4, 8]}, runs=20)
    tuned = balance.tune(Deal, "cards", "won is at least 45%", runs=2000)
    assert tuned.design["cards"] == 5
    assert "passed over numbers that break the rules" in tuned.text


def sets_a_flag(self):
    self.won = True


def play(self, move):
    self.deck = move
    self.end()


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({}, "needs a method play"),
        ({"play": play}, "no method moves"),
        ({"play": play, "move": lambda self: [1]}, "misspelt as 'move'"),
        ({"play": play, "moves": lambda self: "ab"}, "must return a list"),
        ({"play": play, "moves": lambda: [1]}, r"write def moves\(self\)"),
        ({"play": play, "keys": {"a": 1}, "hidden": ["dekc"]}, "Did you mean 'deck'"),
        ({"play": play, "keys": {"up": 1}}, "no key is called 'up'"),
        ({"play": play, "keys": {"a": 1}, "players": 0}, "players"),
        ({"play": play, "keys": {"a": 1}, "numbers": {"a": print}}, "cannot go in a design"),
        ({"play": play, "keys": {"a": 1}, "numbers": {"a.b": 1}}, "cannot name an entry"),
        ({"play": lambda self: setattr(self, "player", 1)}, "seats are counted from 0 to 0"),
        ({"play": lambda self: self.end(1), "players": 2}, r"write self.end\(winner=1\)"),
        ({"play": play, "keys": {"a": 1}, "player": 2}, "Call it players"),
        ({"play": play, "keys": {"a": 1}, "setup": lambda self: None}, "Call it start"),
        ({"play": sets_a_flag}, "setting self.won ends nothing"),
        ({"play": lambda self: self.end(winner=2), "players": 2}, "winner is 2"),
    ],
)
def test_a_slip_in_the_class(members, message):
    assert re.search(message, refusal(type("Slip", (labgames.Game,), members)))


def test_an_instance_or_another_class():
    with pytest.raises(labgames.InputError, match="with no brackets"):
        Pig()
    assert "write class int(labgames.Game)" in refusal(int)
