"""A planted flaw comes first, and the number that caused it is the one that is changed."""

from functools import cache

import pytest

import balance
import labgames
from balance.reporting.examinations import decisions
from tests.balance.reporting.planted import PLANTED, Duel, Feint, Levels, Overpowered, Pump
from tests.labgames.class_games.games import Stairs
from tests.labgames.guide import balloons

AMPLE = 600  # seconds, so that no test depends on the machine's speed

pytestmark = pytest.mark.usefixtures("fewer_runs")


@cache
def reported(game):
    return balance.report(game, seconds=AMPLE)


@pytest.mark.parametrize("game", PLANTED)
def test_a_planted_flaw_comes_first_and_is_mended(game):
    kind, culprit = PLANTED[game]
    found = reported(game)
    first = found.data.iloc[0]
    assert (first.kind, len(found.data)) == (kind, 1)
    assert first.low <= first.estimate <= first.high
    assert not found.watch().play.fault
    changed = balance.changes(game, found.design)
    assert changed["after"].to_dict() == first.change
    assert first.mended == bool(culprit)
    assert [name.startswith(culprit) for name in changed.index] == [True] * bool(culprit)


def test_a_sound_game_has_no_problem_and_keeps_its_numbers():
    found = balance.report(Duel, seconds=AMPLE)
    assert (found.title, found.undecided) == ("No problem was found in Duel", [])
    assert found.data.empty
    assert found.design == labgames.load(Duel)
    assert any("states none" in words for words in found.not_examined)
    with pytest.raises(labgames.InputError, match="no problem to watch"):
        found.watch()


def test_a_mend_holds_on_a_third_seed_and_two_designs_are_compared():
    mended = reported(Levels).design
    assert balance.check(mended, "average wins level 2 at least 50%", seed=9).passed
    found = balance.report(Levels, mended, seconds=AMPLE)
    assert found.data[["kind", "level", "status"]].to_numpy().tolist() == [
        ["impossible", 2, "gone"]
    ]
    assert "goes from 0.0% to" in found.title
    assert balance.report(Duel, Duel).title == "Nothing clearly changes for players"


def test_a_target_that_compares_two_levels_lets_both_be_mended():
    class Ordered(Duel):
        numbers = Duel.numbers | {"levels": [{"aim": 1.0}, {"aim": 0.95}]}
        targets = [
            "expert wins level 1 between 65% and 85%",
            "expert wins level 2 between 35% and 55%",
            "expert wins level 1 minus expert wins level 2 is above 0%",
        ]

        def chance(self, move):
            return min(self.level.aim, 1) * (move == self.answers[self.stance])

    found = balance.report(Ordered, seconds=AMPLE)
    assert found.data.mended.tolist() == [True, True]
    assert "ties this level to level" in str(found)
    assert balance.check(found.design, seed=9).passed


class Harvest(labgames.Game):
    numbers = {"days": 10}

    def play(self):
        self.score = sum(self.random.randint(1, 3) for _ in range(self.numbers.days))
        self.effort = self.numbers.days + self.random.random()
        self.end()


@pytest.mark.parametrize(
    ("other", "days", "caveat"),
    [
        ("effort is at most 50", range(15, 21), "Change days"),
        ("effort is at most 5", range(15, 21), "may miss “effort is at most 5”"),
        ("effort is at most 12", [10], "No change to days"),
        ("effort for novice is at most 12", [10], "No change to days"),  # with runs of its own
    ],
)
def test_a_change_keeps_a_met_target_and_owns_up_to_worsening_a_missed_one(other, days, caveat):
    design = labgames.load(Harvest).replace({"targets": ["score is at least 30", other]})
    found = balance.report(design, seconds=AMPLE, runs=200)
    assert found.design["days"] in days
    assert caveat in str(found)
    assert ("may miss" in str(found)) == caveat.startswith("may miss")


@pytest.mark.parametrize("is_decided", [True, False])
def test_two_designs_are_headed_by_their_targets_only_if_all_are_decided(is_decided):
    second = "score is at least 1" if is_decided else "score is between 19.99 and 20.01"
    before = labgames.load(Harvest).replace({"targets": ["score is at least 30", second]})
    title = balance.report(before, before.replace({"days": 20}), seconds=AMPLE, runs=200).title
    assert title.startswith("The second design meets") == is_decided
    assert title.endswith("2 of 2 targets, and the first 1") == is_decided


def test_the_target_that_a_change_mends_is_not_said_to_be_further_off():
    design = labgames.load(Harvest).replace({"targets": ["score is between 29.5 and 30.3"]})
    found = balance.report(design, seconds=AMPLE, runs=200)
    assert (found.design["days"], "may miss" in str(found)) == (15, False)


def test_a_number_that_two_changes_move_is_told_from_first_to_last():
    class Seasons(Harvest):
        numbers, knobs = {"days": 10, "levels": [{"name": "Spring"}, {"name": "Autumn"}]}, ["days"]
        targets = ["score on level 1 is at least 30", "effort on level 2 is at least 25"]

    found = balance.report(Seasons, seconds=AMPLE, runs=200)
    assert [list(one) for one in found.data.change if one] == [["days"], ["days"]]
    assert f"In all, change days from 10 to {found.design['days']}." in found.text


def test_a_problem_that_a_change_brings_is_told_on_the_first_screen():
    class Harsh(Duel):
        targets, knobs = ["average wins at most 20%"], ["hit_chance"]

    found = balance.report(Harsh, seconds=AMPLE)
    assert found.title == "Harsh has 1 problem, and new numbers mend it, though another then shows"
    assert "1 other problem: “Too many give up" in found.save("a.html").read_text(encoding="utf-8")


def test_a_problem_is_not_called_mended_while_the_changed_design_still_has_it(monkeypatch):
    monkeypatch.setattr(decisions, "_FAIR_EDGE", 0.3)  # an aim that asks too little
    found = balance.report(Overpowered, seconds=AMPLE)
    assert found.design != labgames.load(Overpowered)
    assert found.data[["kind", "mended"]].to_numpy().tolist() == [["compulsory", False]]
    assert "the problem is still there" in str(found)


def test_a_problem_that_could_not_be_looked_for_is_not_called_gone():
    found = balance.report(Feint, labgames.load(Feint).replace({"needed": 9}), seconds=AMPLE)
    statuses = dict(zip(found.data.kind, found.data.status, strict=True))
    assert statuses == {"impossible": "new", "dead": "not seen again"}


def test_a_problem_that_a_worse_one_keeps_off_the_list_remains():
    class Shop(Pump):
        def moves(self):
            return [*super().moves(), "stare"]

    sound = labgames.load(Shop).replace({"ticket.sell": 0})
    found = balance.report(sound, Shop, seconds=AMPLE)
    statuses = dict(zip(found.data.kind, found.data.status, strict=True))
    assert statuses == {"exploit": "new", "dead": "remains"}


def test_a_game_with_no_choice_is_pure_luck_and_says_what_that_leaves_out():
    found = balance.report(Stairs, seconds=AMPLE)
    assert "no choices" in [one.problem.rank for one in found._case.entries]
    assert any(words.startswith("Choices and exploits") for words in found.not_examined)


def test_a_game_that_never_ends(monkeypatch):
    class Treadmill(labgames.Game):
        numbers = {"goal": 10.0, "step": 0.0}
        tick_seconds = 1000

        def tick(self, seconds):
            self.score += self.numbers.step
            if self.score >= self.numbers.goal:
                self.end(won=True)

        def play(self):
            pass

    monkeypatch.setattr("labgames.class_games.game.MAX_TICKS", 50)
    found = balance.report(Treadmill, seconds=AMPLE, runs=100)
    assert set(found.data.kind[:2]) == {"impossible", "endless"}
    assert balance.simulate(found.design, runs=5)["won"].all()


def test_counting_proves_pastry_impossible_and_both_levels_are_mended(as_written):
    found = balance.report(as_written, seconds=AMPLE)
    assert found.data.problem.tolist() == [f"Level {n} cannot be won" for n in (2, 3)]
    assert found.data.mended.all()
    aims = [one for one in as_written.targets if "level 1" not in one]
    assert "missed" not in balance.check(found.design, aims, seed=9).data["verdict"].tolist()
    assert not list(found.design.game.proofs(found.design.values))


def test_a_kit_game(own_games, monkeypatch):
    monkeypatch.setattr("labgames.contract.game.Game.usual_runs", 1000)
    design = balloons().replace({"targets": ["score is below 0"]})
    found = balance.report(design, runs=100, seconds=AMPLE)
    assert "target" in found.data.kind.tolist()
    assert "<iframe" in found.save("a.html").read_text(encoding="utf-8")
