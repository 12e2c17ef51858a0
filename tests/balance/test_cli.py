import html
import io
import re
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import balance
import labgames
from balance.cli import app


def run(words):
    return CliRunner().invoke(app, words.split())


def test_simulate_writes_the_rows_of_the_function(as_written):
    as_written.save("mine.xlsx")
    options = (
        "--set lives=2 --set timeout_costs_life=False --bot novice --level 1 --runs 20 --seed 4"
    )
    assert run(f"simulate pastry --design mine.xlsx {options} --out runs.csv").exit_code == 0
    design = as_written.replace({"lives": 2, "timeout_costs_life": False})
    expected = balance.simulate(design, bot="novice", level=1, runs=20, seed=4)
    written = Path("runs.csv").read_text(encoding="utf-8")
    assert written == expected.to_csv(index=False, lineterminator="\n")


def test_sweep_prints_the_rows_of_the_function(as_written):
    words = "levels.1.burn_chance=0,20% bot=novice,expert --design as_written --level 1 --runs 50"
    table = pd.read_csv(io.StringIO(run(f"sweep pastry {words}").stdout))
    grid = {"levels.1.burn_chance": [0, 0.2], "bot": ["novice", "expert"]}
    pd.testing.assert_frame_equal(table, balance.sweep(as_written, grid, level=1, runs=50))


def test_text_in_the_result_never_becomes_a_formula():
    done = run("sweep tailoring levels.1.name==1+1 --level 1 --runs 2")
    assert done.stdout.splitlines()[1].startswith("'=1+1,")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate pasty", "Did you mean 'pastry'"),
        ("check mine.csv", "after --design"),
        ("simulate pastry --set lives", "is not NAME=VALUE"),
        ("simulate pastry --set lives=1 --set lives=2", "given twice"),
        ("simulate pastry --set live=1", "Did you mean 'lives'"),
        ("simulate pastry --bot exprt", "Did you mean 'expert'"),
        ("simulate pastry --design none.csv", "cannot read it"),
        ("simulate pastry --out nowhere/runs.csv", "no folder"),
        ("simulate pastry --out mine.toml", "ends in .csv"),
        ("sweep pastry lives=1,,2", "not a number"),
        ("sweep pastry lives=1 --metric wins", "Choose from: won"),
    ],
)
def test_bad_input_is_a_message_and_no_traceback(words, message):
    done = run(words)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("command", ["simulate", "check", "tune", "report"])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", "lives = 5".encode("utf-16"), "it is missing"),
        ("a.csv", b"", "the file is empty"),
        ("~$a.xlsx", b"Excel's lock file", "not an xlsx workbook"),
    ],
)
def test_a_bad_file_is_a_message_and_no_traceback(command, name, content, message):
    Path(name).write_bytes(content)
    done = run(f"{command} pastry --design {name}")
    assert (done.exit_code, done.stdout) == (2, "")
    assert re.match(f"{re.escape(name)}: .*{message}", done.stderr)


def test_check_fails_as_written_and_names_the_rule_and_the_numbers():
    result = run("check pastry --design as_written --runs 400")
    assert result.exit_code == 1
    assert "level 2: its goals ask for 105 batches" in result.stdout
    assert "only 80 rolls. Under spawn_mode = single_draw" in result.stdout
    assert "missed     average wins level 3 between 40% and 50%: 0.0% (0.0–" in result.stdout


@pytest.mark.parametrize(
    ("target", "status", "words"),
    [
        ("average wins level 1 at least 50%", 0, "met "),
        ("average wins level 1 at least 86%", 1, "undecided "),
        ("average wins level 1 at least 99%", 1, "missed "),
        ("average wins level 9 at least 50%", 2, "balanced: target"),
    ],
)
def test_the_status_of_check(target, status, words):
    result = CliRunner().invoke(app, ["check", "pastry", "--runs", "2000", "--target", target])
    assert (result.exit_code, result.output[: len(words)]) == (status, words)


def test_tune_starts_afresh_and_saves_only_an_answer():
    words = ["tune", "pastry", "--afresh", "--trials", "12", "--runs", "400", "--out", "out.toml"]
    words += ["--target", "average wins level 2 at least 50%", "--knob"]
    assert CliRunner().invoke(app, [*words, "levels.2.spawn_interval from 2.5 to 3"]).exit_code == 1
    assert not Path("out.toml").exists()
    result = CliRunner().invoke(app, [*words, "levels.2.spawn_interval"])
    assert result.exit_code == 0
    assert re.search(r"levels.2.spawn_interval +3 ", result.stdout)
    assert labgames.load("out.toml")["levels.2.spawn_interval"] < 2


def test_the_report_needs_nothing_beside_it_and_reproduces_itself():
    foods = {"<script>pies": {"odds": 1, "goal": 15}}
    changes = {"levels.1.foods": foods, "levels.1.time_limit": 60}
    changes["knobs"] = ["levels.1.foods.*.goal"]
    design = labgames.load("pastry")
    design = design.replace({"levels": {1: design["levels.3"]}, "targets": design.targets[:1]})
    design.replace(changes).save("design.toml")
    assert (
        run("report pastry --design design.toml --runs 400 --seed 3 --seconds 900").exit_code == 0
    )
    page = Path("pastry.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "levels.1.foods.&lt;script&gt;pies.goal" in page
    assert set(re.findall(r'(?:src|href)="(\w+)', page)) == {"data"}
    assert "<code>levels.1.spawn_interval</code>" in page
    design, command = (
        re.search(at, page, re.S)[1] for at in ('"design">(.*?)</pre>', "<pre>(.*?)<")
    )
    Path("design.toml").write_text(html.unescape(design), encoding="utf-8")
    assert run(f"{command.removeprefix('balance ')} --out again.html").exit_code == 0
    assert Path("again.html").read_text(encoding="utf-8") == page
