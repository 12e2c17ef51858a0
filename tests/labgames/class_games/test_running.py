"""Class games give the right numbers, and the columns that the manual promises."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import Enum

import pytest

import balance
import labgames
from labgames.examples.economy import Economy
from labgames.examples.pig import Pig, hold_at
from tests.labgames.class_games.games import EXAMPLES, Stairs, TicTacToe, TopCard


def is_near(values, truth):
    """Within 3.3 standard errors, which a right answer is for 999 seeds in 1,000."""
    return abs(values.mean() - truth) < 3.3 * values.sem()


def test_the_first_player_wins_pig_as_often_as_the_exact_figure():
    assert is_near(balance.simulate(Pig, bot=hold_at, runs=10_000).won, 0.534698)


def test_random_tic_tac_toe():
    runs = balance.simulate(TicTacToe, bot="random", runs=20_000)
    assert is_near(runs.won, 737 / 1260)
    assert is_near(runs.draw, 8 / 63)
    assert (runs.winner.isna() == runs.draw).all()
    assert set(runs.reason) == {"won", "lost", "draw"}


def test_the_mean_pulls_for_a_hero():
    one_day = {"days": 1, "energy_a_day": 20, "quest.gems": 9000, "first_cost": 10**6}
    runs = balance.simulate(labgames.load(Economy).replace(one_day), bot="regular", runs=4000)
    assert is_near(runs.pulls_for_first_hero, 62.2973)
    assert runs.pulls_for_first_hero.max() <= 90


def test_a_campaign_is_one_object_until_a_level_is_lost():
    runs = balance.simulate(Stairs, runs=5000)
    assert is_near(runs.won, 0.9 * 0.5 * 0.8)
    assert (runs.seconds == 60 * runs.level_reached).all()
    assert (runs.climbed_2.notna() == (runs.level_reached == 3)).all()
    alone = balance.simulate(Stairs, runs=5000, level=2)
    assert is_near(alone.won, 0.5)
    assert set(alone.climbed_0) == {2}


def test_any_state_becomes_columns():
    class Mood(Enum):
        CALM = 1

    @dataclass
    class Pet:
        name: str

    class Idle(labgames.Game):
        def start(self):
            self.money, self.level, self.mood, self.pet = 1, 7, Mood.CALM, Pet("Tom")
            self.found, self.bag, self.tags, self._secret = None, Counter(), {1, 2}, 5
            self.owned, self.is_rich, self.title = {"mine": 2}, True, "baron"

        def play(self, move):
            self.money *= 2
            self.seconds += 86_400
            self.bag[self.random.choice("ab")] += self.seconds == 86_400
            if self.seconds == 365 * 86_400:
                self.score = self.money
                self.end(won=True)

    runs = balance.simulate(Idle, runs=20)
    row = runs.iloc[0]
    assert (row.money, row.score, row.seconds, row.moves) == (2.0**365, 2.0**365, 31_536_000, 365)
    assert (row.final_level, row.mood, row.owned_mine, row.title) == (7, "CALM", 2, "baron")
    assert math.isnan(row.found)
    assert (runs.bag_a + runs.bag_b == 1).all()
    assert not {"_secret", "pet", "tags"} & set(runs)
    assert balance.summarize(runs).estimate["money"] == pytest.approx(2.0**365)


@pytest.mark.parametrize("game", EXAMPLES)
def test_a_run_depends_on_its_seed_and_number_alone(game):
    bot = EXAMPLES[game][0]
    runs = balance.simulate(game, bot=bot, runs=12, seed=4, workers=1)
    assert runs.equals(balance.simulate(game, bot=bot, runs=12, seed=4, workers=2))
    assert not runs.moves.equals(balance.simulate(game, bot=bot, runs=12, seed=5).moves)
    assert balance.simulate(game, bot=bot, runs=3, seed=4).moves.equals(runs.moves[:3])


@pytest.mark.parametrize("game", EXAMPLES)
def test_an_example_is_short(game):
    with open(game.play.__code__.co_filename, encoding="utf-8") as file:  # noqa: PTH123
        assert len(file.readlines()) < 120


def test_bots_fill_the_seats_in_order_and_traits_are_swept():
    timid = labgames.bot(Pig, hold_at, limit=2)
    assert repr(timid) == "hold_at(limit=2)"
    assert balance.simulate(Pig, bot=[hold_at, timid], runs=200).won.mean() > 0.85
    assert balance.simulate(Pig, bot=[timid, hold_at], runs=200).won.mean() < 0.15
    swept = balance.sweep(Pig, {"bot.limit": [2, 20]}, bot=[hold_at, timid], runs=200)
    assert swept.estimate[1] - swept.estimate[0] > 0.25
    with pytest.raises(labgames.InputError, match="Pig has 2 seats"):
        balance.simulate(Pig, bot=[hold_at] * 3)


def test_a_bot_sees_nothing_hidden_and_has_luck_of_its_own():
    with pytest.raises(labgames.InputError, match="a bot cannot see 'deck'"):
        balance.simulate(TopCard, bot=lambda game: game.deck[0], runs=5)
    copier = balance.simulate(TopCard, bot=lambda game: game.random.sample(range(4), 4)[0])
    assert is_near(copier.won, 1 / 4)


def test_see_gives_each_seat_its_own_view():
    class Secrets(labgames.Game):
        players = 2

        def start(self):
            self.cards, self.said = ["ace", "two"], ""

        def see(self, player):
            return {"mine": self.cards[player]}

        def moves(self):
            return ["ace", "two"]

        def play(self, move):
            self.said += move
            self.player = 1
            if len(self.said) == 6:
                self.end()

    assert set(balance.simulate(Secrets, bot=lambda game: game.mine, runs=2).said) == {"acetwo"}
    with pytest.raises(labgames.InputError, match="a bot cannot see 'cards'"):
        balance.simulate(Secrets, bot=lambda game: game.cards[0], runs=2)


class Starter(labgames.Game):
    """Press once the light is on, at 1 s."""

    keys = {"Space": "go"}

    def start(self):
        self.presses = []

    def tick(self, seconds):
        if self.seconds >= 3:
            self.end()

    def play(self, move):
        self.presses.append(self.seconds)


def test_in_real_time_a_bot_waits_reacts_and_keeps_its_pace():
    def eager(game):
        return "go" if game.seconds >= 1 else None

    bot = labgames.bot(Starter, eager, reaction_seconds=0.25, taps_per_second=2)
    row = balance.simulate(Starter, bot=bot, runs=1).iloc[0]
    assert [row[f"presses_{at}"] for at in range(4)] == pytest.approx([1.25, 1.75, 2.25, 2.75])
    assert (row.moves, row.seconds) == (4, 3)


def test_rules_that_a_subclass_reaches_through_super_are_read_and_hashed():
    def made(goal):
        class Base(labgames.Game):
            def play(self):
                self.score += 1
                if self.score == goal:
                    self.end(won=True)

        class Child(Base):
            def play(self):
                super().play()

        return labgames.load(Child)

    assert made(2).game.primary_metric == "won"
    assert made(2).id != made(3).id
