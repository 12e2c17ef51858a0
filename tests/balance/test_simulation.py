import _thread
import io
import sys
import threading

import pandas as pd
import pytest

import balance
import labgames
from balance.running import workers
from labgames import notices


def test_a_row_says_all_that_is_needed_to_play_it_again_even_after_csv(as_written):
    slow = labgames.bot("pastry", "average", taps_per_second=3)
    parts = [
        balance.simulate(as_written, bot=slow, runs=5, seed=9, level=1),
        balance.simulate(as_written, runs=5),
    ]
    assert type(parts[0]) is pd.DataFrame
    assert list(parts[0].columns[:6]) == ["run", "won", "cut_off", "seconds", "score", "reason"]
    for row in pd.read_csv(io.StringIO(pd.concat(parts).to_csv())).itertuples():
        again = balance.simulate(
            as_written, bot=row.bot, seed=row.seed, level=row.level or None, runs=row.run + 1
        ).iloc[-1]
        assert (again.seconds, again.score, again.design_id) == (
            row.seconds,
            row.score,
            row.design_id,
        )


def test_a_run_at_the_time_cap_is_cut_off_and_kept(as_written):
    runs = balance.simulate(
        as_written.replace({"timeout_costs_life": False}), bot="perfect", runs=30, max_seconds=2000
    )
    assert len(runs) == 30
    assert set(zip(runs.cut_off, runs.won, runs.seconds, runs.reason, strict=True)) == {
        (True, False, 2000, "cut_off")
    }


def test_metric_keeps_only_those_columns():
    runs = balance.simulate("pastry", runs=5, metric=["score", "taps"])
    assert list(runs.columns) == [
        "run",
        "score",
        "taps",
        "reason",
        "seed",
        "bot",
        "level",
        "design_id",
    ]
    assert runs.score.equals(balance.simulate("pastry", runs=5).score)


def test_a_log_gets_few_drawings_of_a_bar(monkeypatch, capsys):
    monkeypatch.setenv("LABGAMES_QUIET", "0")
    monkeypatch.setattr(notices, "_LONG_WORK_SECONDS", 0)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    clock = [0]
    monkeypatch.setattr("tqdm.std.time", lambda: clock[0])
    with notices.progress_bar(60, "trials") as bar:
        for clock[0] in range(60):
            bar.update()
    assert 5 < capsys.readouterr().err.count("/60") < 15


def test_work_that_finishes_early_leaves_no_unfinished_bar(monkeypatch):
    monkeypatch.setenv("LABGAMES_QUIET", "0")
    with notices.progress_bar(100, "trials") as bar:
        bar.update(30)
    assert (bar.n, bar.total) == (30, 30)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"runs": 0}, "runs: 0 is out of range"),
        ({"runs": 10**12}, "to 20,000,000"),
        ({"seed": 1.5}, "seed: 1.5 is not whole"),
        ({"level": 0}, "level: 0 is out of range.*whole campaign"),
        ({"workers": 0}, "workers: 0 is out of range"),
        ({"bot": "exprt"}, "Did you mean 'expert'"),
        ({"metric": "scor"}, "Did you mean 'score'"),
        ({"max_seconds": -1}, "max_seconds: -1 is negative"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(labgames.InputError, match=message):
        balance.simulate("pastry", **arguments)


def test_interrupt_drops_the_work_that_has_not_begun(monkeypatch):
    done, play_slice = [], workers._play_slice

    def interrupting(experiment, runs, kept):
        done.extend(runs)
        if 50_000 in runs:  # not sooner: a pool loses track of a thread interrupted as it starts
            _thread.interrupt_main()
        return play_slice(experiment, runs, kept)

    monkeypatch.setattr(workers, "_play_slice", interrupting)
    with pytest.raises(KeyboardInterrupt):
        balance.simulate("pastry", level=1, runs=10**7, metric="won")
    assert len(done) < 10**6
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("balance")]


def test_an_error_in_a_worker_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(workers, "_play_slice", lambda *job: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        balance.simulate("pastry", runs=100)


@pytest.mark.parametrize(("quiet", "shown"), [("0", True), ("1", False)])
def test_long_work_shows_a_progress_bar(monkeypatch, capsys, quiet, shown):
    monkeypatch.setenv("LABGAMES_QUIET", quiet)
    monkeypatch.setattr(notices, "_LONG_WORK_SECONDS", 0)
    balance.simulate("pastry", runs=100)
    assert ("runs/s" in capsys.readouterr().err) == shown
