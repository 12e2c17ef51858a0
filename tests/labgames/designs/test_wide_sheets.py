"""Sheets with a row for each level or fruit, whole or laid over a design."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import openpyxl
import pytest

import labgames
from labgames import InputError, kit
from labgames.designs.design import Design

pytestmark = pytest.mark.filterwarnings("error")


def sheet(text):
    Path("a.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
    return "a.csv"


def workbook(**tabs):
    book = openpyxl.Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title.replace("_", " "))
        for row in rows:
            tab.append(row)
    book.save("a.xlsx")
    return book


def test_a_new_workbook_has_a_tab_for_each_table(as_written):
    book = openpyxl.load_workbook(as_written.save("a.xlsx"))
    assert book.sheetnames == ["General", "Levels", "Foods", "Targets"]
    assert list(book["Levels"].values)[:2] == [
        ("Level", "Time limit (s)", "Spawn interval (s)", "Burn chance"),
        (1, 300, 3, 0.1),
    ]
    assert list(book["Foods"].values)[1] == (1, "cookies", 0.45, 30)


def test_a_new_csv_is_one_table_of_parameters_and_values(as_written):
    lines = as_written.save("a.csv").read_text("utf-8-sig").splitlines()
    assert lines[:2] == ["parameter,value,unit,meaning", "format,1,,Leave this as it is"]
    assert any(line.startswith("levels.1.time_limit,300,") for line in lines)


LIMIT, BURN, CAKES = "levels.1.time_limit", "levels.1.burn_chance", "levels.1.foods.cakes.goal"


@pytest.mark.parametrize(
    ("game", "text", "changes"),
    [
        (
            "pastry",
            "level,time_limit,burn_chance,notes / 1,200,,easy / 2,,5%,",
            {LIMIT: 200, "levels.2.burn_chance": 0.05},
        ),
        (
            "pastry",
            "Level #;Time Limit (s);Burn chance % / Level 1;99,5;7",
            {LIMIT: 99.5, BURN: 0.07},
        ),
        ("pastry", "My levels / Notes\tTimeLimit\tLevel / x\t1:30\t1.0 / \t90\tTotal", {LIMIT: 90}),
        ("pastry", "level,Time limit (min),burn_chance / 1,1.5,-", {LIMIT: 90}),
        ("pastry", "level,time_limit_ms / 1,90000", {LIMIT: 90}),
        ("pastry", "level,time_limit,burn_chance / ,min,% / 1,2,20", {LIMIT: 120, BURN: 0.2}),
        ("pastry", "level,time_limit,time_limit (old) notes / Early game,, / 1,9,8", {LIMIT: 9}),
        (
            "pastry",
            "level,food,goal / 1,Cookies,1 / ,cakes,2",
            {"levels.1.foods.cookies.goal": 1, CAKES: 2},
        ),
        (
            "pastry",
            "level,time_limit,food,goal / 1,50,cookies, / 1,50,cakes,2",
            {LIMIT: 50, CAKES: 2},
        ),
        (
            "pastry",
            "level,Cakes goal,Goal (donuts) / 1,2, / 2,,3",
            {CAKES: 2, "levels.2.foods.donuts.goal": 3},
        ),
        (
            "pastry",
            "Level 1 / food,goal / cakes,2 / Level 2 / cakes,3",
            {CAKES: 2, "levels.2.foods.cakes.goal": 3},
        ),
        (
            "pastry",
            "parameter,value / lives, / Score, / batch,7 / Level 1, / Time limit,9",
            {"score.batch": 7, LIMIT: 9},
        ),
        ("pastry", "level,time_limit / 1,9 /  / parameter,value / lives,2", {LIMIT: 9, "lives": 2}),
        ("pastry", "Lives,Burnt seconds / 2,3", {"lives": 2, "burnt_seconds": 3}),
        (
            "farm",
            'Fruit,Unlock cost ($),Arrow growth (×) / Orange,"$1,500",1.2',
            {"fruits.orange.unlock_cost": 1500, "fruits.orange.arrow.growth": 1.2},
        ),
        (
            "farm",
            ",Arrow,,Hand / Name,Base cost,Gain,Gain / apple,5,6,7",
            {
                "fruits.apple.arrow.base_cost": 5,
                "fruits.apple.arrow.gain": 6,
                "fruits.apple.hand.gain": 7,
            },
        ),
        (
            "farm",
            "bonus,reward / 2,5 / trophy,amount / blue,11",
            {"bonuses.2.reward": 5, "trophies.blue.amount": 11},
        ),
        (
            "pachinko",
            "Power-up,Price,Seconds / Speed boost,9,4 / basket,8,",
            {
                "power_ups.speed_boost.price": 9,
                "power_ups.speed_boost.seconds": 4,
                "power_ups.basket.price": 8,
            },
        ),
        (
            "tailoring",
            "level,name,training,Poor / 1,Intro,no,1",
            {"levels.1.name": "Intro", "levels.1.training": False, "levels.1.ratings.poor": 1},
        ),
    ],
)
def test_a_partial_sheet_changes_only_what_it_gives(game, text, changes):
    design = labgames.load(game)
    laid = design.replace(sheet(text))
    assert laid == design.replace(changes) != design
    assert (laid.name, laid.targets) == ("balanced (edited)", design.targets)
    assert labgames.load(laid.save("a.csv")) == laid


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("pastry", "level,time_limt / 1,9", "row 1: the column 'time_limt' .* mean 'time_limit'"),
        ("pastry", "level,time_limit,Burn chanse / 1,9,5%", "Did you mean 'burn_chance'"),
        ("pastry", "level,Time,burn_chance / 1,9,5%", "Did you mean 'time_limit'"),
        ("pastry", "level,time_limit (frames) / 1,9", "time_limit in a unit that it cannot have"),
        ("pastry", "level,time_limit % / 1,90", "time_limit in a unit that it cannot have"),
        ("pastry", "level,time_limit,lives / 1,9,3", "'lives' is a parameter of the whole game"),
        ("pastry", "stage,time_limit,burn_chance / 1,9,0", "needs a column headed level"),
        ("pastry", "food,goal / cakes,2", "needs a column headed level"),
        ("pastry", "level,time_limit / 1,9 / ,8", "row 3: it has the value '8' but no level"),
        ("pastry", "level,time_limit / 1,9 / 1,8", "row 3: levels.1.time_limit: row 2 has it too"),
        ("pastry", "level,time_limit / one,9", "row 2: there is no level 'one'"),
        ("pastry", "level,time_limit / 1,soon", "row 2: levels.1.time_limit: 'soon' is not a"),
        ("pastry", "level,time_limit,Time limit / 1,9,8", "two columns headed time_limit"),
        ("pastry", "level,time_limit / 4,9", "levels.4.spawn_interval: it is missing"),
        ("pastry", "level,food,goal / 1,cokies,2", "Did you mean 'levels.1.foods.cookies.odds'"),
        ("pastry", "level,Burn chance % / 1,0.1", "could be 0.1% or 10%"),
        ("pastry", "level,food,odds / 1,cookies,9 / ,brownies,7 / ,cakes,4", "0.45, 0.35 and 0.20"),
        ("pastry", "level,time_limit / 1,", "it gives no value"),
        ("pastry", "a,b / 1,2", "no row has the headings parameter and value, or such as level"),
        ("farm", "fruit,growth / apple,1.1", "could be arrow.growth or hand.growth"),
        ("farm", "fruit,unlock_cost,notes / orange,1,400", "'1,400' could be one value or two"),
        ("pachinko", "power_up,seconds / basket,3", "there is no parameter 'seconds'"),
    ],
)
def test_what_could_be_misread_is_refused(game, text, message):
    with pytest.raises(InputError, match=f"^a.csv: .*{message}"):
        labgames.load(game).replace(sheet(text))


def test_a_column_of_numbers_that_is_not_read_is_named(as_written):
    with pytest.warns(UserWarning, match="taken for notes: Duration"):
        as_written.replace(sheet("level,Duration,burn_chance,# Wins / 1,9,0,5"))


def test_load_lays_a_partial_sheet_over_balanced_and_says_so():
    with pytest.warns(UserWarning, match="gives 1 of this design's 44 values.*those of balanced"):
        design = labgames.load("pastry", sheet("level,time_limit / 1,200"))
    assert (design, design.name) == (
        labgames.load("pastry").replace({LIMIT: 200}),
        "a over balanced",
    )


def test_the_warning_names_a_whole_level_that_comes_from_balanced(as_written):
    book = openpyxl.load_workbook(as_written.replace({"levels.3": None}).save("a.xlsx"))
    book["Levels"]["B2"] = None
    book.save("a.xlsx")
    with pytest.warns(UserWarning, match=r"balanced: levels\.1\.time_limit, levels\.3\.$"):
        labgames.load("a.xlsx")


def test_tabs_may_be_named_for_a_level_and_other_tabs_are_left_alone(as_written):
    workbook(
        Level_1=[["Food", "Goal"], ["cakes", 2]],
        Budget=[["Item", "Goal"], ["art", 900]],
        Playtests=[["Level", "Result", "Tester"], [1, "won", "Zoë"]],
        **{"#Old": [["Level", "Time limit"], [1, 5]]},
    )
    assert as_written.replace("a.xlsx") == as_written.replace({CAKES: 2})


@pytest.mark.parametrize("released", [True, False])
def test_a_tab_that_repeats_the_design_is_left_out_with_a_warning(released):
    sample = Path(__file__).parents[2] / "samples/pachinko.xlsx"
    design = labgames.load(sample)
    content = (sample if released else design.save("a.xlsx")).read_bytes()
    book = openpyxl.load_workbook(io.BytesIO(content))
    scratch = book.create_sheet("Ideas", 0)
    scratch.append(["level", "rock_rate", "fruit_rat"])
    scratch.append([1, 9, 9])
    book.save("a.xlsx")
    with pytest.warns(UserWarning, match="tab Ideas is not read"):
        assert labgames.load("a.xlsx") == design


def test_cells_that_only_look_blank(as_written):
    book = workbook(Levels=[["Level", "Time limit", "Burn chance %"], [1, 50, 0.2], [2, None, 30]])
    book["Levels"].merge_cells("B2:B3")
    book["Levels"]["C2"].number_format = "0%"
    book.save("a.xlsx")
    laid = as_written.replace("a.xlsx")
    assert [list(laid[f"levels.{n}"].values())[:3] for n in (1, 2)] == [[50, 3, 0.2], [50, 3, 0.3]]
    parted = laid.replace({LIMIT: 60})
    assert labgames.load(parted.save("a.xlsx")) == parted
    workbook(Levels=[["Level", "Time limit"], [1, "=5*6"]])
    with pytest.raises(InputError, match=r"tab Levels, row 2: .* formula with no stored result"):
        as_written.replace("a.xlsx")


def test_names_that_a_sheet_would_change_come_back(as_written):
    names = ["Total", "Cookies", "cookies", " x", '"q"', "#1", "7", "level"]
    design = as_written.replace(
        {"levels.1.foods": {one: {"odds": 0.125, "goal": 1} for one in names}}
    )
    assert labgames.load(design.save("a.xlsx")) == design


class Enemy(kit.Schema):
    health: Annotated[int, kit.Count("Health", 1, 99)]


class Duel(kit.Schema):
    hand_size: Annotated[int, kit.Count("Cards in hand", 1, 9)] = 5
    enemies: dict[str, Enemy] = {"rat": Enemy(health=3)}


@pytest.mark.parametrize("suffix", ["xlsx", "json"])
def test_the_layout_follows_any_schema(as_written, suffix):
    game = replace(as_written.game, name="duel", schema=Duel, presets={"as_written": {}})
    text = "Hand size / 7 /  / Enemy,Health / Rat,4 / ogre,30"
    design = Design.as_written(game).replace(sheet(text))
    assert (design["hand_size"], design["enemies"]) == (
        7,
        {"rat": {"health": 4}, "ogre": {"health": 30}},
    )
    assert Design.read(game, design.save(f"b.{suffix}")) == design
    with pytest.warns(UserWarning, match="gives 1 of"):  # though the rest have defaults
        assert Design.read(game, Path(sheet("Hand size / 7")), lambda: design) == design
