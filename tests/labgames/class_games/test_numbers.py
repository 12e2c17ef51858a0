"""A class's numbers are a design like any other."""

import json

import pytest

import balance
import labgames
from labgames.examples.battler import Battler
from labgames.examples.economy import Economy
from labgames.examples.pig import Pig
from tests.labgames.class_games.games import EXAMPLES


class Everything(labgames.Game):
    numbers = {
        "goal": 10**30,
        "rate": 0.25,
        "debt": -5,
        "hard": False,
        "motto": "=1+1, <b>naïve</b>",
        "code": "007",
        "costs": [1, 2.5, 40],
        "deck": ["ace", "two", "ace"],
        "size": (3, 4),
        "payouts": {1: 0, 2: 5},
        "map": [[0, 1], [1, 0]],
        "nothing": [],
        "mode": labgames.number("calm", "The weather", options=["calm", "wild"]),
        "cards": {"big hit": {"cost": 2, "tags": ["x"]}, "jab": {"cost": 1, "block": 0.5}},
    }

    def play(self, move):
        numbers = self.numbers
        self.total = numbers.costs[0] + numbers["cards"].jab.cost + numbers.payouts[2]
        self.cards = " ".join(name for name, card in numbers.cards.items() if card.cost)
        self.is_exact = numbers.goal == 10**30 and numbers.size == (3, 4)
        self.end()


CHANGES = {"goal": 10**30 + 1, "costs.1": 7, "cards.jab.cost": 3, "hard": True, "mode": "wild"}


@pytest.mark.parametrize("suffix", ["toml", "json", "csv", "xlsx"])
@pytest.mark.parametrize("game", [Everything, *EXAMPLES])
def test_they_go_to_a_file_and_back(game, suffix):
    changes = CHANGES if game is Everything else dict([EXAMPLES[game][1:]])
    design = labgames.load(game).replace(changes)
    path = design.save(f"mine.{suffix}")
    for again in labgames.load(game, path), labgames.load(path):
        assert (again.id, again.targets) == (design.id, design.targets)
        assert all(again[name] == value for name, value in changes.items())
    assert design.id != labgames.load(game).id


def test_the_game_reads_them_by_attribute_or_by_key():
    row = balance.simulate(Everything, runs=1).iloc[0]
    assert (row.total, row.cards, row.is_exact) == (7, "big hit jab", True)
    design = labgames.load(Everything).replace(CHANGES | {"cards.kick": {"cost": 4}})
    row = balance.simulate(design, runs=1).iloc[0]
    assert (row.total, row.cards, row.is_exact) == (15, "big hit jab kick", False)


def test_a_design_is_named_after_its_class():
    class SpaceMiner2(labgames.Game):
        def play(self):
            self.end()

    class Farm(SpaceMiner2):
        pass

    assert labgames.load(SpaceMiner2).game.name == "space_miner2"
    assert labgames.load(Farm).game.name == "my_farm"
    assert labgames.load("farm").game.title == "Let's Farm"


@pytest.mark.parametrize(
    ("game", "change", "message"),
    [
        (Pig, {"gaol": 5}, "Did you mean 'goal'"),
        (Pig, {"goal": "many"}, "goal"),
        (Pig, {"goal": 1.5}, "whole"),
        (Economy, {"cost_growth": 3}, "from 1 to 2"),
        (Battler, {"cards.bash.cots": 1}, "cost"),
        (Everything, {"mode": "windy"}, "calm"),
    ],
)
def test_a_bad_value_is_refused(game, change, message):
    with pytest.raises(labgames.InputError, match=message):
        labgames.load(game).replace(change)


def test_a_number_with_no_limit_is_given_none_in_a_message():
    with pytest.raises(labgames.InputError, match=r"Give a whole number\.$"):
        labgames.load(Pig).replace({"goal": "x"})


def test_an_error_names_the_game_and_not_a_preset_that_has_no_file():
    class Vague(Pig):
        targets = ["average wins lots"]

    with pytest.raises(labgames.InputError, match=r"^Vague: target “average wins lots”"):
        balance.check(Vague)
    with pytest.raises(labgames.InputError, match=r"^Pig: there is no parameter 'gaol'"):
        labgames.load(Pig).replace({"gaol": 3})


def test_they_are_read_only():
    class Thief(labgames.Game):
        numbers = {"deck": [1, 2]}

        def play(self):
            self.numbers.deck.pop()

    with pytest.raises(labgames.InputError, match=r"(?s)deck\.pop\(\).*read-only.*copy\(\)"):
        balance.simulate(Thief, runs=1)


@pytest.mark.parametrize("name", ["trap", "trap.py", "trap.py:Trap", "trap:Trap"])
def test_opening_a_design_never_runs_code_that_it_names(name, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("open('sprung', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    path = labgames.load(Pig).save("mine.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"game": name}))
    with pytest.raises(labgames.InputError, match="run its code first"):
        labgames.load(path)
    assert not (tmp_path / "sprung").exists()
