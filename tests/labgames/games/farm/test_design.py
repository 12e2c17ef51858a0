import re

import pytest

import labgames
from tests.labgames.games.farm.helpers import bonus, design, upgrade


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        (
            "fruits.apple.hand.growth",
            0.9,
            "fruits.apple.hand.growth: 0.9 is out of range. Give a number from 1",
        ),
        ("fruits.apple.unlock_cost", 5, "Set apple.unlock_cost to 0"),
        ("fruits.apple.hand.growth", "15%", "For 15% more each time, write 1.15"),
        ("goal", "a million", "Write it bare"),
        ("goal", 1e300, "goal: 1e+300 is out of range"),
        ("bonuses", [bonus(9), bonus(5)], "from the smallest amount up"),
        ("bonuses", [bonus(5), bonus(9, length=13)], "bonuses.2.length: 13 is out of range"),
        ("bonuses", [bonus(5)] * 9, "at most 8"),
        ("bonuses", 3, "must be a list"),
        ("bonuses.1.reward", 3, "there is no parameter 'bonuses.1.reward'"),
        ("trophies.green.amount", 1, "from the smallest amount up"),
        ("fruits.banana.hand.gain", 1, "fruits.banana.hand.base_cost: it is missing"),
        ("fruits", {}, "Give from 1 to 5"),
    ],
)
def test_a_bad_value_is_named_with_its_fix(name, value, message):
    with pytest.raises(labgames.InputError, match=re.escape(message)):
        design().replace({name: value})


def test_bonuses_are_a_list_whose_entries_count_from_one():
    two = design(bonuses=[bonus(5), bonus(9)]).replace({"bonuses.2.reward": 80})
    assert two["bonuses"] == [bonus(5), bonus(9, 80)]
    assert two.replace({"bonuses.1": None})["bonuses.1.amount"] == 9


@pytest.mark.parametrize(
    "changes",
    [
        {"bonuses": []},
        {"bonuses": None, "trophies": None},
        {"bonuses": [bonus(5)], "trophies": {}},
        {"bonuses.2.reward": 1234.5},
        {"fruits.orange.arrow": None},
        {"fruits.plum": {"unlock_cost": 9, "value": 9, "hand": upgrade(1, 2, 3)}},
    ],
)
def test_lists_and_missing_upgrades_survive_saving(changes):
    changed = labgames.load("farm").replace(changes)
    assert labgames.load(changed.save("mine.toml")) == changed != labgames.load("farm")


def test_prices_are_marked_as_chosen_and_the_goal_as_given():
    html = labgames.load("farm", "as_written")._repr_html_()
    origins = {
        row[0]: row[-1]
        for line in html.split("<tr>")
        if (row := re.findall(r"<td.*?>(.*?)</td>", line))
    }
    given = {name for name, origin in origins.items() if origin == "given"}
    assert given == {name for name in origins if name == "goal" or name.endswith(".amount")}
    assert origins["fruits.apple.hand.base_cost"] == "chosen"
