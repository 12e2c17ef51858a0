"""Designs as CSV and xlsx, written by us and as spreadsheets save them again."""

import csv
import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import labgames

RISKY = {"=1+1": {"odds": 0.5, "goal": 1}, '\'@Crème; "x"': {"odds": 0.5, "goal": 2}}


def edited(design, changes, delimiter=",", recase=str):
    """The design as CSV with some cells retyped, loaded again."""
    rows = list(csv.reader(io.StringIO(design.save("a.csv").read_text("utf-8-sig"))))
    with Path("b.csv").open("w", encoding="utf-8", newline="") as file:
        retyped = ([recase(name), recase(changes.get(name, value))] for name, value, *_ in rows)
        csv.writer(file, delimiter=delimiter).writerows(retyped)
    return labgames.load("b.csv")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("game", labgames.list_games())
def test_every_game_comes_back_whole_and_saves_as_toml_again(game, suffix):
    design = labgames.load(game)
    again = labgames.load(design.save(f"mine.{suffix}"))
    assert (again, again.name, list(again.kinds)) == (design, "mine", list(design.kinds))
    assert labgames.load(again.save("mine.toml")) == design


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("farm", {"bonuses": [], "trophies": {}, "fruits.apple.hand": None, "goal": 1e12 / 7}),
        ("pastry", {"levels.1.foods": RISKY, "levels.1.burn_chance": 1 / 3}),
        ("tailoring", {"levels.1.name": "=SUM(A1)", "levels.2.name": "'+1", "levels.3.name": "7"}),
        (
            "tailoring",
            {
                "patterns": "".join(
                    f"{d} ({d})\n".replace(d, "a " + d, 1) + "## #.\n"
                    for d in ("easy", "medium", "hard")
                )
            },
        ),
    ],
)
def test_odd_designs_come_back_whole(game, changes, suffix):
    design = labgames.load(game).replace(changes)
    assert labgames.load(design.save(f"mine.{suffix}")) == design


def test_text_never_becomes_a_formula():
    design = labgames.load("tailoring").replace({"levels.1.name": "=1+1", "levels.2.name": "@x"})
    labgames.load("tailoring").save("old.xlsx")
    for name in "a.xlsx", "old.xlsx":
        cell = openpyxl.load_workbook(design.save(name))["Levels"]["B2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")
    values = dict(row[:2] for row in csv.reader(io.StringIO(design.save("a.csv").read_text())))
    assert (values["levels.1.name"], values["levels.2.name"]) == ("'=1+1", "'@x")
    book = openpyxl.Workbook()  # the CSV, saved again as a workbook
    for row in values.items():
        book.active.append([row[0].lstrip("\ufeff"), row[1]])
    book.save("b.xlsx")
    assert labgames.load("b.xlsx") == design


@pytest.mark.parametrize(
    ("delimiter", "typed", "value"),
    [
        (";", "1234,5", 1234.5),
        (";", "1.234,5", 1234.5),
        (";", "1\u202f234,5", 1234.5),
        (";", "1,234", 1.234),
        (";", "0.125", 0.125),
        (";", "5.000.000", 5e6),
        (",", "5,000,000", 5e6),
        (",", "$1,234.50", 1234.5),
        (",", "$500,000", 500_000),
        (",", "50 * 1.5", 75),
        (",", "1.234", 1.234),
        (",", "12,5", 12.5),
        ("\t", " 5E+06 ", 5e6),
    ],
)
def test_numbers_as_spreadsheets_spell_them(delimiter, typed, value):
    assert edited(labgames.load("farm"), {"goal": typed}, delimiter)["goal"] == value


@pytest.mark.parametrize(("delimiter", "typed"), [(";", "1.234"), (",", "1,234"), ("\t", "1,234")])
def test_an_ambiguous_number_is_refused(delimiter, typed):
    with pytest.raises(labgames.InputError, match=r"b.csv: row 4: goal: .* could be 1234 or 1.234"):
        edited(labgames.load("farm"), {"goal": typed}, delimiter)


@pytest.mark.parametrize(
    ("delimiter", "goal", "cost"),
    [(",", "5,000,000", "1,400"), (";", "5,000,000", "1,400"), (",", "$500,000", "1,400")],
)
def test_one_number_settles_the_marks_of_another(delimiter, goal, cost):
    changes = {"goal": goal, "fruits.orange.unlock_cost": cost}
    assert edited(labgames.load("farm"), changes, delimiter)["fruits.orange.unlock_cost"] == 1400


def test_a_file_that_contradicts_itself_settles_nothing():
    changes = {"goal": "5.000.000", "fruits.orange.unlock_cost": "1.400"}  # beside growths of 1.15
    with pytest.raises(labgames.InputError, match=r"could be 1400 or 1.4"):
        edited(labgames.load("farm"), changes)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *(("levels.1.time_limit", one, 90) for one in ("90s", "1:30", "1.5 min", "1m 30s")),
        *(("levels.1.time_limit", one, 90) for one in ("0:01:30", "01:30:00", "90000 ms")),
        *(("timeout_costs_life", one, True) for one in ("yes", "1", "Y", "TRUE")),
        *(("timeout_costs_life", one, False) for one in ("no", "0", "Off")),
        ("levels.1.foods.cakes.goal", "55.00000000000001", 55),
        ("levels.1.foods.cakes.goal", "50 * 1.1", 55),
        ("levels.1.foods.cakes.goal", "1,400", 1400),
        ("lives", "3 lives", 3),
        ("spawn_mode", "Per station", "per_station"),
    ],
)
def test_values_as_designers_type_them(as_written, name, typed, value):
    assert edited(as_written, {name: typed, "format": "1.00"})[name] == value


def test_a_time_that_a_spreadsheet_may_have_misread_is_refused(as_written):
    with pytest.raises(labgames.InputError, match="could be 2700 s, or 45 s"):
        edited(as_written, {"levels.1.time_limit": "00:45:00"})


@pytest.mark.parametrize(
    ("time", "style", "seconds"),
    [
        ((1, 30), "h:mm", 90),
        ((0, 45), "h:mm", 45),
        ((0, 5), "mm:ss", 300),
        ((0, 1, 30), "h:mm:ss", 90),
    ],
)
def test_a_workbooks_time_is_read_as_its_cell_shows_it(as_written, time, style, seconds):
    book = openpyxl.load_workbook(as_written.save("a.xlsx"))
    book["Levels"]["B2"] = datetime.time(*time)
    book["Levels"]["B2"].number_format = style
    book.save("a.xlsx")
    assert labgames.load("a.xlsx")["levels.1.time_limit"] == seconds
    longer = as_written.replace({"levels.1.time_limit": 125.5})
    assert labgames.load(longer.save("a.xlsx")) == longer


def test_percentages():
    changes = {"hit_penalty_share": "12,5 %", "upgrades.run_speed.gain": "35%"}
    design = edited(labgames.load("pachinko"), changes, ";")
    assert [design[name] for name in changes] == [0.125, 0.35]
    with pytest.raises(labgames.InputError, match=r"round_seconds: '20%' is not a number"):
        edited(design, {"round_seconds": "20%"})


@pytest.mark.parametrize("recase", [str.upper, str.title])
def test_other_letter_case(as_written, recase):
    assert edited(as_written, {}, recase=recase) == as_written


def test_titles_notes_blank_rows_and_moved_columns(as_written):
    rows = list(csv.reader(io.StringIO(as_written.save("a.csv").read_text("utf-8-sig"))))
    lines = [f";{value};my note;{name};;" for name, value, *_ in rows]
    lines[5:5] = [";;;;;", "", ";;;The first level;;", ";;;Scoring;;", ";;;Score;;", lines[0]]
    Path("b.csv").write_text("\r\n".join(["\ufeffsep=;", "My design, v2;;;", "", *lines]))
    assert labgames.load("pastry", "b.csv") == as_written


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lives,5", "lives,", "row 4: lives: it has no value"),
        ("lives,5", "livs,5", "row 4: livs: there is no parameter 'livs'. Did you mean 'lives'"),
        ("lives,5", ",5", "row 4: it has the value '5' but no parameter"),
        ("lives,5", "lives,500", "row 4: lives: 500 is out of range"),
        ("lives,5", "lives,2,5", "row 4 has more cells than there are headings"),
        ("burnt_seconds,9", "burnt_seconds,1,5\n", "row 5: '1,5' could be one value or two"),
        ("lives,5", 'lives,"5', "row 4: this is not valid CSV"),
        ("burnt_seconds,9", "Lives,9", "row 5: Lives: row 4 has it too"),
        ("lives,5", "levels.1,5", "this is a table"),
        ("lives,5", "lives.1,5", "lives is one value"),
        ("True", "WAHR", "Write true or false"),
        ("format,1", "format,3", "format is '3'"),
        ("parameter,value", "name,value", "no row has the headings parameter and value"),
        ("value,unit", "value,Value", "two columns headed value"),
        ("levels.1.foods.cakes.goal", "levels.1.foods.cake.goal", "cakes.goal: it is missing"),
    ],
)
def test_a_fault_is_named_with_its_row(as_written, old, new, message):
    path = as_written.save("a.csv")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(labgames.InputError, match=f"a.csv: .*{message}"):
        labgames.load("pastry", path)


@pytest.mark.parametrize(
    ("value", "message"),
    [(datetime.date(2026, 5, 1), "made it the date"), ("=2+3", "formula with no stored result")],
)
def test_a_cell_that_a_workbook_has_changed(as_written, value, message):
    book = openpyxl.load_workbook(as_written.save("a.xlsx"))
    book.active["B4"] = value
    book.save("a.xlsx")
    with pytest.raises(labgames.InputError, match=f"row 4: lives: .*{message}"):
        labgames.load("a.xlsx")


def test_a_workbook_may_have_other_sheets_but_only_one_design(as_written):
    book = openpyxl.load_workbook(as_written.save("a.xlsx"))
    book.create_sheet("Notes", 0)["A1"] = "value"
    book.save("a.xlsx")
    assert labgames.load("a.xlsx") == as_written
    book.copy_worksheet(book.worksheets[1])
    book.save("a.xlsx")
    with pytest.raises(labgames.InputError, match="2 of its sheets"):
        labgames.load("a.xlsx")


def test_files_that_cannot_be_read(as_written):
    Path("cut.xlsx").write_bytes(as_written.save("a.xlsx").read_bytes()[:2000])
    Path("a.ods").write_bytes(b"PK")
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b"0" * 30_000_000)
    for name, message in {
        "cut.xlsx": "damaged",
        "a.ods": "save it as .xlsx or .csv",
        "bomb.xlsx": "unpacks to",
    }.items():
        with pytest.raises(labgames.InputError, match=message):
            labgames.load("pastry", name)
