"""Every tool, on every example of a class game."""

import re
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from typer.testing import CliRunner

import balance
import labgames
from balance.cli import app
from balance.running import workers
from labgames.examples import pig
from labgames.examples.battler import Battler
from labgames.examples.pig import Pig
from tests.labgames.class_games.games import EXAMPLES, Stairs
from tests.labgames.games.window import Headless


@pytest.fixture(params=EXAMPLES)
def example(request):
    return request.param, *EXAMPLES[request.param]


def test_sweep_compare_and_summarize_agree(example):
    game, bot, name, value = example
    design = labgames.load(game)
    other = design.replace({name: value})
    swept = balance.sweep(game, {name: [design[name], value]}, bot=bot, runs=100)
    compared = balance.compare(game, other, bot=bot, runs=100).loc["won"]
    summary = balance.summarize(balance.simulate(other, bot=bot, runs=100))
    assert list(swept.estimate) == [compared.before, compared.after]
    assert summary.estimate["won"] == compared.after
    assert compared.low > 0 or compared.high < 0


def test_a_trace_ends_where_the_runs_do(example):
    game, bot, *_ = example
    traced = balance.trace(game, bot=bot, runs=5)
    runs = balance.simulate(game, bot=bot, runs=5)
    assert len(traced) > 15
    assert not traced.done.iloc[0]
    assert list(traced.groupby("run").score.last()) == list(runs.score)
    assert list(traced.groupby("run").won.last()) == list(runs.won)


def test_check_finds_its_flaw(example):
    result = balance.check(example[0], runs=15_000 if example[0] is Pig else 400)
    assert not result.passed
    assert "missed" in repr(result)


def test_tune_needs_no_declared_range(example):
    game, bot, name, value = example
    moved = balance.simulate(labgames.load(game).replace({name: value}), bot=bot, runs=60).won
    target = f"{bot} wins {'at least 65%' if moved.mean() > 0.5 else 'at most 35%'}"
    tuned = balance.tune(game, [name], [target], runs=100, trials=8)
    assert tuned.design[name] != labgames.load(game)[name]
    assert balance.check(tuned.design, target, runs=300, seed=9).passed


def test_sensitivity_and_readings(example):
    game, bot, name, value = example
    span = sorted([labgames.load(game)[name], value])
    found = balance.sensitivity(game, {name: span}, bot=bot, runs=100)
    assert name.replace("_", " ") in found.tornado().title.lower()
    with pytest.raises(labgames.InputError, match="no rule that can be read in two ways"):
        balance.readings(game)


def test_explore_has_a_control_for_a_number(example):
    game, bot, name, _ = example
    assert name in repr(balance.explore(game, [name], bot=bot, runs=20).design.kinds)


def test_a_run_is_watched_and_its_chances_are_told(example):
    game, bot, *_ = example
    row = balance.simulate(game, bot=bot, runs=2).iloc[1]
    window = Headless(game, **({"bot": bot} if game.players > 1 else {}))
    window.attach(balance.watch(row)._stage)
    assert window.wait(1).keys("End").app.watching.replay.session.state.moves_made == row.moves
    told = balance.chances(row, bot=bot, runs=10, moments=4)
    assert told.data.estimate.iloc[-1] == row.won
    assert told.plot()


def test_losses(example):
    game, bot, *_ = example
    findings = balance.losses(game, bot=bot, runs=40, level=4 if game is Battler else None)
    lost = ~balance.simulate(game, bot=bot, runs=40, level=4 if game is Battler else None).won
    assert findings[0].data.estimate.sum() == pytest.approx(lost.mean())


def test_the_readings_of_a_switch():
    class Fork(Stairs):
        numbers = {"is_kind": False}
        targets = ["won is at least 50%"]

        def play(self):
            self.end(won=self.numbers.is_kind)

    assert "is_kind" in balance.readings(Fork, runs=100)._repr_markdown_().replace("\\", "")


def test_calibrate_says_why_it_cannot_apply():
    Headless(Stairs).press("Start").keys("1", "1", "1").wait(2)
    with pytest.raises(labgames.InputError, match="cannot be fitted"):
        balance.calibrate(labgames.plays(Stairs))


def in_a_notebook():
    exec(Path(pig.__file__).read_text(encoding="utf-8"), scope := {"__name__": "__main__"})
    return scope["Pig"], scope["hold_at"]


def test_worker_processes_give_the_same_runs(monkeypatch):
    game, bot = in_a_notebook()
    here = balance.simulate(game, bot=bot, runs=300, workers=1)
    while not workers._processes.ready(2):
        time.sleep(0.1)
    monkeypatch.setattr(workers._processes, "seconds_without", 99)
    monkeypatch.setattr(workers, "_at_once", None)  # so that none is played here
    assert balance.simulate(game, bot=bot, runs=300, workers=2).equals(here)


def command(*words):
    shutil.copy(pig.__file__, "pig.py")
    return CliRunner().invoke(app, words)


def test_a_studio_guards_its_balance_from_a_file():
    fair = ("--target", "won for hold_at is between 38% and 51%")
    assert command("check", "pig.py", *fair, "--runs=1500").exit_code == 1
    assert (
        command("tune", "pig.py", *fair, "--runs=1500", "--trials=14", "--out=fair.toml").exit_code
        == 0
    )
    assert command("check", "pig.py", "--design=fair.toml", "--runs=4000").exit_code == 0
    assert labgames.load(Pig, "fair.toml")["head_start"] > 0


def test_the_other_commands_take_a_file():
    command("simulate", "pig.py", "--bot=hold_at(limit=9)", "--runs=20", "--out=runs.csv")
    expected = balance.simulate(Pig, bot="hold_at(limit=9)", runs=20)
    assert list(pd.read_csv("runs.csv").moves) == list(expected.moves)
    swept = command("sweep", "pig.py", "goal=20,30", "--bot=hold_at", "--runs=20")
    assert re.match(r"goal,metric.*\n20,won.*\n30,won", swept.stdout)
    assert command("report", "pig.py", "--runs=300", "--seconds=2").exit_code == 0
    assert "hold_at" in Path("pig.html").read_text(encoding="utf-8")
    assert command("check", "absent.py").exit_code == 2


def test_a_target_on_text():
    targets = [f"reason {words} in at most 1 in 10 runs" for words in ('== "lost"', "is lots")]
    found = balance.check(Stairs, targets, runs=2000)
    assert list(found.data.verdict) == ["missed", "met"]
    assert found.data.at_most[0] == 0.1
    assert "no run has the reason 'lots', only" in repr(found)
    rare = balance.check("pastry", "reason is out_of_lives in at most 90% of runs", runs=100).data
    runs = balance.simulate("pastry", runs=100)
    assert rare.estimate[0] == (runs.reason == "out_of_lives").mean() > 0
    with pytest.raises(labgames.InputError, match="Did you mean 'out_of_lives'"):
        balance.check("pastry", "reason is out_of_live in at most 1% of runs")


def test_an_inner_objects_attributes_are_no_columns():
    class Crawl(Stairs):
        def play(self):
            (creep := SimpleNamespace(x=0)).x += 1
            self.steps = creep.x
            self.end()

    assert {"steps", "x"} & set(balance.trace(Crawl, runs=2)) == {"steps"}
