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
    cells = [cell for row in openpyxl.load_workbook(design.save("a.xlsx")).active for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=1+1"] == ["s"]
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
    lines[5:5] = [";;;;;", "", ";;;The first level;;", lines[0]]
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
        ("format,1", "format,2", "format is '2'"),
        ("parameter,value", "name,value", "no row has the headings parameter and value"),
        ("value,unit", "value,Value", "two columns headed value"),
        ("levels.1.foods.cakes.goal", "levels.1.foods.cake.goal", "cakes.goal: it is missing"),
    ],
)
def test_a_fault_is_named_with_its_row(as_written, old, new, message):
    path = as_written.save("a.csv")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(labgames.InputError, match=f"a.csv: .*{message}"):
        labgames.load(path)


@pytest.mark.parametrize(
    ("value", "message"),
    [(datetime.date(2026, 5, 1), "made it the date"), ("=2+3", "If it is a formula")],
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
    Path("latin.csv").write_bytes("parameter,value\ncrème,1".encode("cp1252"))
    Path("cut.xlsx").write_bytes(as_written.save("a.xlsx").read_bytes()[:2000])
    Path("a.ods").write_bytes(b"PK")
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b"0" * 30_000_000)
    for name, message in {
        "latin.csv": "not UTF-8",
        "cut.xlsx": "damaged",
        "a.ods": "save it as .xlsx or .csv",
        "bomb.xlsx": "unpacks to",
    }.items():
        with pytest.raises(labgames.InputError, match=message):
            labgames.load("pastry", name)
