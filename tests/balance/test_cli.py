import io
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import balance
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
    assert Path("runs.csv").read_text() == expected.to_csv(index=False, lineterminator="\n")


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
        ("simulate pastry --set lives", "is not NAME=VALUE"),
        ("simulate pastry --set lives=1 --set lives=2", "given twice"),
        ("simulate pastry --set live=1", "Did you mean 'lives'"),
        ("simulate pastry --bot exprt", "Did you mean 'expert'"),
        ("simulate pastry --design none.csv", "cannot read it"),
        ("simulate pastry --out nowhere/runs.csv", "no folder"),
        ("simulate pastry --out mine.toml", "wrong name"),
        ("sweep pastry lives=1,,2", "not a number"),
        ("sweep pastry lives=1 --metric wins", "Choose from: won"),
    ],
)
def test_bad_input_is_a_message_and_no_traceback(words, message):
    done = run(words)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
