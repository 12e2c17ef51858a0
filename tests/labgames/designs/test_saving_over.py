"""Saving over a sheet changes the design in it, and keeps the rest."""

import shutil
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

import labgames
from labgames import InputError
from labgames.designs.sheets.workbook_formulas import outdated

SAMPLES = Path(__file__).parents[2] / "samples"
PIES = {"odds": 0.1, "goal": 5}

pytestmark = pytest.mark.filterwarnings("error")


def opened(name):
    """The design in a sample, which is copied to the working folder."""
    return labgames.load(shutil.copyfile(SAMPLES / name, name))


def saved(design, name):
    again = labgames.load(design.save(name))
    assert (again, again.targets, again.knobs) == (design, design.targets, design.knobs)
    return (
        Path(name).read_text("utf-8-sig") if name.endswith("csv") else openpyxl.load_workbook(name)
    )


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_workbook_keeps_all_but_the_cell_that_changed():
    """The sample has been through LibreOffice, with a chart, a picture, a comment and formulas."""
    levels = saved(
        opened("pastry_wide.xlsx").replace({"levels.1.burn_chance": 0.05}), "pastry_wide.xlsx"
    )["Levels"]
    assert (levels["D2"].value, levels["D2"].number_format) == (0.05, "0%")
    assert (levels["B3"].value, levels["E2"].value) == ("=B2+10", "tutorial")
    assert levels["D2"].comment.text == "Ask Zoë"
    before, after = parts(SAMPLES / "pastry_wide.xlsx"), parts("pastry_wide.xlsx")
    assert {"xl/charts/chart1.xml", "xl/media/image1.png"} <= before.keys() == after.keys()
    assert [name for name in before if before[name] != after[name]] == ["xl/worksheets/sheet2.xml"]


def test_a_formula_that_would_change_a_value_gives_way_with_a_warning():
    design = opened("pastry_wide.xlsx").replace({"levels.1.time_limit": 200})
    with pytest.warns(UserWarning, match=r"now plain values: Levels!B3 \(=B2\+10\)\.$"):
        book = saved(design, "pastry_wide.xlsx")
    assert [cell.value for cell in book["Levels"]["B"][1:]] == [200, 300, "=B3"]
    # The user's own sum stays, without its outdated result.
    assert book["Notes"]["B1"].value == "=SUM(Levels!B2:B4)"
    assert openpyxl.load_workbook("pastry_wide.xlsx", data_only=True)["Notes"]["B1"].value is None


def test_a_formula_that_was_filled_down_survives_its_first_cell():
    design, content = opened("pastry_wide.xlsx"), parts("pastry_wide.xlsx")
    sheet = content["xl/worksheets/sheet2.xml"]  # as Excel would store it
    sheet = sheet.replace(b">B2+10</f>", b' t="shared" ref="B3:B4" si="0">B2*0+300</f>')
    content["xl/worksheets/sheet2.xml"] = sheet.replace(b">B3</f>", b' t="shared" si="0"/>')
    with zipfile.ZipFile("pastry_wide.xlsx", "w") as archive:
        for name, part in content.items():
            archive.writestr(name, part)
    with pytest.warns(UserWarning, match=r"values: Levels!B3 \(=B2\*0\+300\)\.$"):
        book = saved(design.replace({"levels.1.time_limit": 9}), "pastry_wide.xlsx")
    assert book["Levels"]["B4"].value == "=B3*0+300"


def test_an_excel_table_grows_and_a_formula_with_no_result_gives_way(as_written):
    book = openpyxl.load_workbook(as_written.save("a.xlsx"))
    book["Levels"].add_table(Table(displayName="Levels", ref="A1:D4"))
    book.defined_names["first"] = DefinedName("first", attr_text="Levels!$B$2")
    book["Levels"]["B3"] = "=first"  # openpyxl stores no result
    book.save("a.xlsx")
    longer = as_written.replace({"levels.4": as_written["levels.3"]})
    with pytest.warns(UserWarning, match=r"Levels!B3 \(=first\)"):
        assert saved(longer, "a.xlsx")["Levels"].tables["Levels"].ref == "A1:D5"


@pytest.mark.parametrize(
    ("formula", "reads_it"),
    [
        ("2*first", True),
        ("SUM('My levels'!B:B)", True),
        ("B9+1", True),
        ('INDIRECT("B2")', True),
        ("SUM(Levels[Goal])", True),
        ("B2+other+'My levels'!C2", False),
    ],
)
def test_which_formulas_read_a_changed_cell(formula, reads_it):
    names = {"first": "'My levels'!$B$2", "other": "'My levels'!$B$3"}
    formulas = {("Notes", 0, 0): formula, ("Notes", 8, 1): "first"}
    stale = outdated(formulas, names, {("My levels", 1, 1)}, set())
    assert (("Notes", 0, 0) in stale) == reads_it


def test_a_workbook_without_a_design_gains_tabs(as_written):
    book = openpyxl.Workbook()
    book.active.title, book.active["A1"] = "Levels", "=1+1"
    book.save("a.xlsx")
    book = saved(as_written, "a.xlsx")
    assert book.sheetnames == ["Levels", "General", "Levels 2", "Foods", "Targets"]
    assert (book["Levels"]["A1"].value, book["Foods"]["A1"].font.b) == ("=1+1", True)


@pytest.mark.parametrize("name", ["pachinko.xlsx", "farm.csv"])
def test_the_long_layout_stays_long(name):
    design = opened(name)
    last = list(design["fruits"])[-1]
    changed = design.replace({f"fruits.{last}": None, "fruits.plum": design[f"fruits.{last}"]})
    file = saved(changed.replace({"targets": ["score is above 1"]}), name)
    rows = (
        [line.split(",") for line in file.splitlines()]
        if "csv" in name
        else list(file.active.values)
    )
    assert str(rows[1][1]) == "1"  # the format
    assert any(str(row[0]).startswith("fruits.plum.") for row in rows)
    assert "csv" in name or len(file.sheetnames) == 1


def test_a_csv_keeps_its_notes_and_its_spellings():
    changes = {"levels.1.time_limit": 95, "levels.2.burn_chance": 0.07, "timeout_costs_life": False}
    changes |= {"levels.2.foods.cookies.odds": 0.5, "levels.2.foods.pies": PIES}
    text = saved(opened("pastry_wide.csv").replace(changes), "pastry_wide.csv")
    old = (SAMPLES / "pastry_wide.csv").read_text("utf-8").splitlines()
    assert [line for line in text.splitlines() if line not in old] == [
        "timeout_costs_life,no,,,",
        "spawn_mode,single_draw,,,",
        "burn_delay,0,,,",
        "overflow,must_sell,,,",
        "last_life,ends_game,,,",
        "1,1:35,3,10,tutorial",
        '2,300,1.5,7,"harder, on purpose"',
        "2,Cookies,50%,35,",
        "2,pies,10%,5,",
    ]
    assert len(text.splitlines()) == len(old) + 5


def test_a_note_moves_with_its_row_and_outlives_it():
    design = opened("pastry_wide.csv")
    backward = dict(reversed(design["levels.1.foods"].items()))
    text = saved(design.replace({"levels.1.foods": backward, "levels.2": None}), "pastry_wide.csv")
    assert ",20,best seller" in text
    assert ",,,,new art" in text


def test_a_workbook_gains_rows_that_look_like_its_others():
    design = opened("pastry_wide.xlsx")
    book = saved(design.replace({"levels.4": design["levels.1"]}), "pastry_wide.xlsx")
    assert [cell.value for cell in book["Levels"][5]][:4] == [4, 290, 3, 0.1]
    assert book["Levels"]["D5"].number_format == "0%"


def test_rows_that_move_in_a_workbook_are_named():
    design = opened("pastry_wide.xlsx")
    backward = dict(reversed(design["levels.1.foods"].items()))
    with pytest.warns(UserWarning, match="moved to the end.*brownies, levels.1.foods.cookies"):
        saved(design.replace({"levels.1.foods": backward}), "pastry_wide.xlsx")


def test_a_semicolon_file_keeps_its_marks(as_written):
    Path("a.csv").write_text("sep=;\nlevel;spawn_interval;notes\n1;2,5;quick\n")
    text = saved(as_written.replace({"levels.1.spawn_interval": 1.125}), "a.csv")
    assert text.startswith("sep=;\n")
    assert "\n1;1,125;quick;" in text


def test_a_sheet_that_cannot_be_followed_is_left_as_it_is(as_written):
    Path("a.csv").write_text("level,time_limt\n1,9\n")
    with pytest.raises(InputError, match=r"cannot save over it: .*'time_limt'.*Nothing changed"):
        as_written.save("a.csv")
    assert Path("a.csv").read_text() == "level,time_limt\n1,9\n"


@pytest.mark.parametrize(
    ("name", "old"),
    [("a.csv", "seed,won\n1,0"), ("a.csv", "parameter,value\ngame,farm"), ("a.xlsx", "damaged")],
)
def test_a_file_of_another_kind_is_kept_beside_the_new_one(as_written, name, old):
    Path(name).write_text(old)
    with pytest.warns(UserWarning, match=r"It is kept as a\.old\."):
        saved(as_written, name)
    assert Path(name).with_stem("a.old").read_text() == old


MENUS = st.lists(
    st.sampled_from(["cookies", "Cookies", "cakes", "donuts", "Total"]), min_size=1, unique=True
)


@pytest.mark.parametrize("name", ["pastry_wide.csv", "pastry_wide.xlsx"])
@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.lists(MENUS, min_size=1, max_size=4), st.floats(0, 1)), max_size=2))
def test_any_design_can_be_saved_over_any_other(name, edits):
    warnings.filterwarnings("ignore", ".*(plain values|moved to the end)")
    design = opened(name)
    for menus, chance in edits:
        level = {"time_limit": 1 + 999 * chance, "spawn_interval": 1.125, "burn_chance": chance}
        levels = {
            number: level | {"foods": {one: {"odds": 1 / len(menu), "goal": 3} for one in menu}}
            for number, menu in enumerate(menus, 1)
        }
        saved(
            design.replace({"levels": levels, "targets": ["won is above 5%"][: len(menus) % 2]}),
            name,
        )
