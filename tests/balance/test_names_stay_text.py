"""A name that looks like HTML, SQL, a formula or mathematics is shown and stored as it is."""

import csv
import html
import io
import json

import openpyxl
import pytest
from typer.testing import CliRunner

import balance
import labgames
from balance.cli import app
from labgames.stage.screens.score_screens import show_leaders
from labgames.storage.scores import Scores
from tests.labgames.bot_plays import play_by
from tests.labgames.games.window import Headless

NAMES = ["<b>'; --", "=1+1", r"$\x{$"]
every_name = pytest.mark.parametrize("name", NAMES)


def design_called(name):
    """With a food of that name too."""
    food = {name: {"odds": 1, "goal": 2}}
    level = {"time_limit": 6, "spawn_interval": 1, "burn_chance": 0.3, "foods": food}
    changes = {"levels": {1: level}, "targets": ["won is above 1%"]}
    changes["knobs"] = ["levels.1.foods.*.goal"]
    return labgames.load(labgames.load("pastry").replace(changes).save(f"{name}.toml"))


@every_name
def test_on_the_stage_and_its_score_chart(name):
    design = design_called(name)
    window = Headless(design)
    window.app.setup.scoreboard.post(name, window.app.setup.new_session())
    assert Scores(design, None).leaders() == [(1, name, 0, False)]
    show_leaders(window.app, lambda pen: None, window.app.setup.scoreboard)
    assert window.wait(1).shows(json.dumps(name))


@every_name
def test_in_the_tables_of_a_notebook(name):
    design = design_called(name)
    play_by(design, level=None).save("a.play.json")
    tables = design, labgames.plays("a.play.json"), balance.changes(labgames.load("pastry"), design)
    for table in (*tables, balance.sweep(design, {f"levels.1.foods.{name}.goal": [1]}, runs=2)):
        page = table._repr_html_()
        assert "<b>" not in page
        assert name in html.unescape(page)


def test_in_the_report_and_its_charts():
    name = "".join(NAMES)
    page = balance.report(design_called(name), runs=100).save("a.html").read_text(encoding="utf-8")
    assert "<b>'" not in page
    assert f"<h1>Pastry Shop: {name}</h1>" in html.unescape(page)


@every_name
def test_in_sheets(name):
    design = labgames.load("tailoring").replace({"levels.1.name": name, "targets": [name]})
    workbook = openpyxl.load_workbook(design.save("a.xlsx"))
    cells = [cell for tab in workbook for row in tab for cell in row]
    assert [cell.data_type for cell in cells if cell.value == name] == ["s", "s"]
    words = ["sweep", "tailoring", f"levels.1.name={name}", "--level", "1", "--runs", "2"]
    for text in design.save("a.csv").read_text("utf-8-sig"), CliRunner().invoke(app, words).stdout:
        written = {cell for row in csv.reader(io.StringIO(text)) for cell in row if name in cell}
        assert written == {"'" * name.startswith("=") + name}
    for path in "a.csv", "a.xlsx":
        assert (labgames.load(path)["levels.1.name"], labgames.load(path).targets) == (name, [name])
