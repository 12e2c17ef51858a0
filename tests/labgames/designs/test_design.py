import math
import re

import numpy as np
import pytest

import balance
import labgames
from labgames import InputError

PIES = {
    "time_limit": 60,
    "spawn_interval": 1,
    "burn_chance": "5%",
    "foods": {"pies": {"odds": 1, "goal": 5}},
}


def test_values_are_read_by_dotted_name(as_written):
    assert as_written["levels.1.burn_chance"] == 0.1
    assert as_written["levels.2.foods.donuts"] == {"odds": 0.2, "goal": 30}
    assert list(as_written["levels"]) == ["1", "2", "3"]


def test_a_design_cannot_be_changed_in_place(as_written):
    as_written["levels.1.foods"]["cakes"]["goal"] = 1
    easier = as_written.replace({"levels.1.burn_chance": 0.05})
    assert (as_written["levels.1.burn_chance"], easier["levels.1.burn_chance"]) == (0.1, 0.05)
    assert as_written == labgames.load("pastry", "as_written")


@pytest.mark.parametrize(
    ("name", "typed", "plain"),
    [
        ("levels.1.burn_chance", "20%", 0.2),
        ("levels.1.burn_chance", " 7 % ", 0.07),
        ("levels.1.burn_chance", np.float64(0.25), 0.25),
        ("levels.1.time_limit", 200, 200.0),
        ("lives", np.int64(3), 3),
        ("lives", 3.0, 3),
        ("timeout_costs_life", np.False_, False),
        ("timeout_costs_life", "No", False),
        ("timeout_costs_life", 0, False),
        ("levels.1.foods.cakes.goal", 50 * 1.1, 55),
        ("lives", 90 * 1.1, 99),
        ("levels.1.time_limit", "90s", 90),
        ("levels.1.time_limit", "1:30", 90),
    ],
)
def test_the_same_value_in_another_form_is_the_same_design(as_written, name, typed, plain):
    assert (
        as_written.replace({name: typed}).id
        == as_written.replace({name: plain}).id
        != as_written.id
    )


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        (
            "levels.1.burn_chance",
            20,
            'levels.1.burn_chance: 20 is out of range. For 20%, write 0.2 or "20%"',
        ),
        (
            "levels.1.burn_chance",
            "120%",
            "levels.1.burn_chance: 1.2 is out of range. Give a chance",
        ),
        (
            "levels.1.burn_chance",
            math.nan,
            "levels.1.burn_chance: NaN is not a number. Give a chance",
        ),
        (
            "levels.1.time_limit",
            -5,
            "levels.1.time_limit: -5 is negative. Give a number from 1 to 3,600 s",
        ),
        ("levels.1.time_limit", math.inf, "levels.1.time_limit: inf is out of range"),
        ("levels.1.spawn_interval", 0, "levels.1.spawn_interval: 0 is out of range"),
        ("levels.1.foods.cakes.odds", 0.3, "levels.1.foods: the odds sum to 1.1, not 1"),
        ("levels.1.foods.cakes.odds", 0.1, "Raise them by 0.1 in all"),
        ("levels.1.foods.cakes.goal", 2.5, "levels.1.foods.cakes.goal: 2.5 is not whole"),
        ("lives", 3.000001, "lives: 3.000001 is not whole"),
        ("timeout_costs_life", 2, "2 is not a switch"),
        ("levels.1.foods.cakes.odds", 0.19, "the odds sum to 0.99"),
        ("levels.1.foods.cakes.odds", 0.197, "the odds sum to 0.997"),
        ("lives", True, "lives: True is not a number"),
        ("lives", 10**400, "lives: inf is out of range"),
        ("timeout_costs_life", "maybe", "timeout_costs_life: 'maybe' is not a switch"),
        ("spawn_mode", "Bag", "spawn_mode: there is no option 'Bag'. Did you mean 'bag'?"),
        ("levels.1.burn_chanse", 0.1, "Did you mean 'levels.1.burn_chance'?"),
        ("burn_chance", 0.1, "Did you mean 'levels.1.burn_chance'?"),
        ("levels.1.foods.cookeis.goal", 3, "Did you mean 'levels.1.foods.cookies.goal'?"),
        ("levels.9.burn_chance", 0.1, "there is no parameter 'levels.9.burn_chance'"),
        ("lives.more", 1, "there is no parameter 'lives.more'"),
        (7, 1, "there is no parameter 7"),
        ("levels.5", PIES, "Number them from 1, with no gap"),
        ("levels.1", 3, "levels.1: it must be a table"),
        ("levels.1.foods", {}, "there are 0. Give from 1 to 8"),
        (
            "levels.1.foods",
            {f"f{n}": {"odds": 0.1, "goal": 1} for n in range(10)},
            "Give from 1 to 8",
        ),
        ("levels.1.foods", {"st. honore": {"odds": 1, "goal": 1}}, "cannot name a food"),
        ("levels.1.foods", {"pies": {"odds": 1, "goal": 0}}, "every goal is 0"),
        ("levels.1.foods", {"pies": {"odds": 1}}, "levels.1.foods.pies.goal: it is missing"),
        ("levels", dict.fromkeys(range(1, 22), PIES), "Give from 1 to 20"),
    ],
)
def test_a_bad_value_is_named_with_its_fix(as_written, name, value, message):
    with pytest.raises(InputError, match=re.escape(message)) as error:
        as_written.replace({name: value})
    assert isinstance(error.value, ValueError)
    assert "as_written" in str(error.value)


def test_reading_a_misspelt_name_suggests_the_right_one(as_written):
    with pytest.raises(InputError, match="Did you mean 'burnt_seconds'"):
        as_written["burnt_second"]


def test_foods_and_levels_are_added_in_data_alone(as_written):
    more = as_written.replace(
        {
            "levels.4": PIES,
            "levels.3.foods.cookies.odds": 0.2,
            "levels.3.foods.tarts.odds": 0.1,
            "levels.3.foods.tarts.goal": 2,
        }
    )
    assert balance.simulate(more, level=4, runs=20).sold_pies.min() >= 5
    assert balance.simulate(more, level=3, runs=20).sold_tarts.sum() > 0


def test_the_order_of_the_stations_is_part_of_a_design(as_written):
    backward = dict(reversed(as_written["levels.1.foods"].items()))
    assert as_written.replace({"levels.1.foods": backward}) != as_written


def test_the_table_tells_given_from_chosen_and_tuned_and_keeps_text_as_text(as_written):
    foods = {"<script>": {"odds": 1, "goal": 1}}
    html = as_written.replace({"lives": 3, "levels.2.foods": foods})._repr_html_()
    rows = {
        row[0]: row[1:]
        for line in html.split("<tr>")
        if (row := re.findall(r"<td.*?>(.*?)</td>", line))
    }
    assert rows["lives"] == ["3", "lives", "Lives for the whole game", "tuned (as written: 5)"]
    assert rows["burnt_seconds"][-1] == "given"
    assert rows["score.batch"][-1] == "chosen"
    assert rows["levels.2.foods.&lt;script&gt;.goal"][-1] == "chosen"


def test_none_removes_a_table(as_written):
    assert list(as_written.replace({"levels.3": None})["levels"]) == ["1", "2"]


def test_a_notebook_shows_only_the_message(as_written):
    with pytest.raises(InputError) as error:
        as_written["levels.0.time_limit"]
    (shown,) = error.value._render_traceback_()
    assert shown.startswith("InputError: as_written: there is no parameter")
    assert "count from 1" in shown


def with_odds(design, *odds):
    names = (f"levels.1.foods.{food}.odds" for food in design["levels.1.foods"])
    return design.replace(dict(zip(names, odds, strict=True)))


@pytest.mark.parametrize("typed", [["33.33%"] * 3, ["33.3%"] * 3, [0.3334, 0.3333, 0.3334]])
def test_odds_that_miss_1_by_their_rounding_are_scaled(as_written, typed):
    thirds = with_odds(as_written, *typed)
    odds = [food["odds"] for food in thirds["levels.1.foods"].values()]
    assert sum(odds) == pytest.approx(1, abs=1e-12)
    assert odds == pytest.approx([1 / 3] * 3, abs=1e-4)
    assert thirds.replace({}) == thirds


@pytest.mark.parametrize("weights", [(9, 7, 4), (45, 35, 20)])
def test_weights_are_told_their_shares(as_written, weights):
    with pytest.raises(InputError, match=r"levels.1.foods: .* write 0.45, 0.35 and 0.20.$"):
        with_odds(as_written, *weights)


@pytest.mark.parametrize("tool", [labgames.load, labgames.play, balance.simulate, balance.check])
def test_none_as_a_design_points_to_the_nearest_miss(tool):
    with pytest.raises(InputError, match=r"design is None.*tune.*no answer.*\.nearest"):
        tool(None)
