"""The players that nobody has to write."""

import shutil
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pytest

import balance
import labgames
from balance.estimates.stats import Estimate
from balance.targets.verdicts import Verdict
from balance.tuning import tuner
from labgames import folders
from labgames.examples.lanterns import Lanterns
from labgames.examples.pig import Pig
from labgames.learning import lessons
from labgames.learning.features import Features
from tests.labgames.class_games.games import Hands, Stairs, TicTacToe, TopCard
from tests.labgames.class_games.test_running import is_near


class Doors(labgames.Game):
    """A sign names the door to take, five times. At the end, one of two prizes is chosen."""

    numbers = {"red": 0.9, "blue": 0.3}

    def start(self):
        self.left, self.sign = 5, self.random.choice("ab")

    def moves(self):
        return ["a", "b"] if self.left else ["red", "blue"]

    def play(self, move):
        if not self.left:
            self.end(won=self.random.random() < self.numbers[move])
        elif move != self.sign:
            self.end()
        self.left, self.sign = self.left - 1, self.random.choice("ab")


def wins(design, bot, runs=1000):
    return balance.simulate(design, bot=bot, runs=runs).won


@pytest.fixture
def no_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LABGAMES_CACHE", str(tmp_path / "cache"))
    lessons._learnt.cache_clear()


def test_the_skills_are_clearly_ordered_and_expert_plays_best():
    rates = [wins(Doors, bot).mean() for bot in ("random", "novice", "average", "expert")]
    assert (np.diff(rates) > 0.1).all()
    assert is_near(wins(Doors, "expert"), 0.9)


def test_they_learn_from_each_other_in_several_seats(monkeypatch):
    monkeypatch.setattr(lessons, "WORK", 2.5e6)
    assert balance.matchups(TicTacToe, ["expert", "random"], runs=500).data.estimate[0] > 0.9
    assert balance.matchups(Pig, ["expert", "hold_at(limit=8)"], runs=500).dominant == "expert"


def test_they_cannot_see_what_is_hidden_or_the_games_luck():
    with pytest.warns(UserWarning, match="no better than random"):
        assert is_near(wins(TopCard, "expert", 5000), 1 / 4)
    assert "no better than random" in balance.learn(TopCard).title


def test_nor_what_see_leaves_out():
    class Peek(TopCard):
        numbers = {"is_shown": False}
        hidden = []

        def see(self, player):
            return {"top": str(self.deck[0])} if self.numbers.is_shown else {}

    assert not balance.learn(Peek).beats_random
    assert wins(labgames.load(Peek).replace({"is_shown": True}), "expert").mean() > 0.95


@pytest.mark.filterwarnings("ignore:.*no better than random")
def test_where_seats_have_secrets_they_mix_their_moves():
    for rival in Hands.bots:
        assert balance.simulate(Hands, bot=["expert", rival], runs=600).winner.eq(1).mean() < 0.55


def test_in_real_time_they_have_a_persons_hands():
    class Flash(labgames.Game):
        """A light comes on, for 0.36 s. Press while it is on, and not before."""

        keys = {"Space": "press"}

        def start(self):
            self._on_at, self.is_on = self.random.uniform(0.1, 0.4), False

        def tick(self, seconds):
            self.is_on = self.seconds >= self._on_at
            if self.seconds > self._on_at + 0.1 + 0.26:
                self.end()

        def play(self, move):
            self.end(won=self.is_on)

    assert wins(Flash, "expert").mean() > 0.9
    assert wins(Flash, "expert(reaction_seconds=1)").mean() == 0
    runs = balance.simulate(Lanterns, bot="novice", runs=20)
    assert (runs.moves <= runs.seconds / 0.45).all()


def test_it_repeats_from_its_seed_and_is_kept_as_plain_data(no_cache, monkeypatch):
    first = balance.learn(Doors, games=900, seed=5)
    (file,) = (folders.cache() / "learnt").iterdir()
    assert np.load(file, allow_pickle=False).files
    assert first.data.games.iloc[-1] == 900
    stored = file.read_bytes()
    for damage in lambda: shutil.rmtree(file.parent), lambda: file.write_bytes(stored[:999]):
        damage()
        lessons._learnt.cache_clear()
        assert balance.learn(Doors, games=900, seed=5).data.equals(first.data)
    assert not balance.learn(Doors, games=900, seed=6).data.estimate.equals(first.data.estimate)
    lessons._learnt.cache_clear()
    monkeypatch.setattr(lessons, "Trainer", None)
    again = balance.learn(Doors, games=900, seed=5)
    assert wins(Doors, again.bot, 50).equals(wins(Doors, first.bot, 50))


def test_it_says_whether_it_had_levelled_off():
    done, begun = balance.learn(Doors), balance.learn(TicTacToe, games=200)
    assert (done.levelled_off, done.beats_random) == (True, True)
    assert "levelled off" in done.title
    assert "levelled off" not in begun.title
    assert done.plot()


def test_a_run_does_not_depend_on_the_others_in_its_batch():
    runs = balance.simulate(Pig, bot=["average", "novice"], runs=150)
    assert balance.watch(runs, 149).play.won == runs.won[149]
    assert len(balance.watch(runs, 149).play.inputs) == runs.moves[149]


def test_a_sweep_adapts_the_players_and_says_so(monkeypatch):
    monkeypatch.setattr(lessons, "WORK", 5e6)
    swept = balance.sweep(Doors, {"red": [0.9, 0.05]}, bot="expert")
    assert list(swept.estimate) == pytest.approx([0.9, 0.3], abs=0.04)
    assert "learnt these numbers" in swept.note[1]
    fixed = balance.sweep(Doors, {"red": [0.05]}, bot=balance.learn(Doors).bot)
    assert fixed.estimate[0] == pytest.approx(0.05, abs=0.03)


def test_tuning_is_confirmed_by_players_that_learnt_the_answer():
    """Against fixed players, a lower `red` alone would seem to do."""
    target = "expert wins at most 15%"
    assert balance.tune(Doors, ["red"], [target], runs=400, trials=15).design is None
    tuned = balance.tune(Doors, {"red": (0, 1), "blue": (0, 1)}, [target], runs=400, trials=20)
    assert "learnt these numbers" in tuned.text
    assert max(tuned.design["red"], tuned.design["blue"]) <= 0.15


def test_an_answer_too_near_its_bound_to_confirm_is_moved_further_in(monkeypatch):
    check, refused = tuner._Tuner._check, []

    def unlucky_at_first(self, part, seed, changes):
        (outcome,) = check(self, part, seed, changes)
        if seed != 2 or refused not in ([], [self.design["red"]]):
            return [outcome]
        refused[:] = [self.design["red"]]
        return [outcome._replace(verdict=Verdict.UNDECIDED, found=Estimate(0.69, 0.64, 0.74))]

    monkeypatch.setattr(tuner._Tuner, "_check", unlucky_at_first)
    tuned = balance.tune(Doors, ["red"], ["expert wins between 40% and 70%"], runs=400, trials=10)
    assert 0.4 < tuned.design["red"] < refused[0]


def test_sliders_and_the_tornado_say_that_the_players_are_fixed():
    found = balance.sensitivity(Doors, ["red"], bot="expert", runs=200).tornado()
    assert "keep to what they learnt" in found.source


def test_a_game_with_no_choice_has_nothing_to_learn():
    with pytest.raises(labgames.InputError, match="nothing to learn"):
        balance.learn(Stairs)


@pytest.mark.filterwarnings("ignore:.*no better than random")
def test_a_game_of_records_can_be_learnt():
    short = labgames.load("pastry").replace({"levels.1.time_limit": 20, "lives": 1})
    learnt = balance.learn(short, games=32)
    runs = balance.simulate(short, bot=learnt.bot, runs=2)
    assert (runs.taps > 20).all()
    assert not balance.watch(runs, 1).play.fault


def test_any_sight_becomes_numbers_whatever_its_batch():
    class Suit(Enum):
        CUPS = 1

    @dataclass(slots=True)
    class Card:
        rank: int
        suit: Suit

    sights = [
        {"hand": [Card(3, Suit.CUPS)], "gold": 10**400, "tags": {"a", "b"}, "map": np.eye(2)},
        {"hand": [], "gold": None, "tags": set(), "map": np.ones((2, 2)), "bank": [5, 9]},
    ]
    features = Features(seats=2)
    both = features.of(sights, [0, 1], grow=True)
    first, second = (dict(zip(features.columns, row, strict=True)) for row in both)
    assert (first[".hand[0].rank"], first["count .tags=b"], first[".map[1]"]) == (3, 1, 0)
    assert (second[".gold=None"], second[".bank[0]"]) == (1, 9)
    assert np.isnan(second[".hand[0].rank"])
    for seat, sight in enumerate(sights):
        np.testing.assert_array_equal(features.of([sight], [seat])[0], both[seat])
