import os
import pickle
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import Executor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

import balance
import labgames
from balance.analyses import sweeps
from balance.running import checkpoints
from balance.running.experiment import Experiment
from labgames.contract.game import Game
from tests.balance.test_class_games import in_a_notebook

GRID = {"levels.1.burn_chance": [0, 0.1, 0.2, 0.3]}


class Meddling(Executor):
    """Passes work on, and calls `meddle` once some has finished and more is under way."""

    def __init__(self, executor, meddle, after):
        self._executor, self._meddle, self._after, self.submitted = executor, meddle, after, 0

    def submit(self, *job):
        future = self._executor.submit(*job)
        self.submitted += 1
        if self.submitted == self._after:
            self._meddle()
        return future


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(client):
    options = {"level": 1, "runs": 20_000, "metric": ["won", "seconds"]}
    local = balance.sweep("pastry", GRID, **options)
    victim = min(client.run(os.getpid).values())
    executor = Meddling(client.get_executor(), lambda: os.kill(victim, signal.SIGTERM), after=12)
    remote = balance.sweep("pastry", GRID, executor=executor, workers=2, **options)
    assert executor.submitted > 12
    assert victim not in client.run(os.getpid).values()
    assert_frame_equal(remote, local, check_exact=True)


def test_a_cluster_simulates_and_tunes_the_same(client):
    options = {"bot": "novice(taps_per_second=3.3)", "runs": 500, "seed": 9, "max_seconds": 700.5}
    remote = balance.simulate("pastry", executor=client.get_executor(), **options)
    assert_frame_equal(remote, balance.simulate("pastry", **options), check_exact=True)
    search = ("pastry", "levels.1.time_limit", "average wins level 1 between 15% and 65%")
    remote = balance.tune(*search, trials=8, runs=400, executor=client.get_executor())
    assert remote.design is not None
    assert repr(remote) == repr(balance.tune(*search, trials=8, runs=400))


def test_a_class_from_a_notebook_runs_on_a_cluster(client):
    game, bot = in_a_notebook()
    seats = [bot, labgames.bot(game, bot, limit=9)]
    there = balance.simulate(game, bot=seats, runs=300, executor=client.get_executor())
    assert there.equals(balance.simulate(game, bot=seats, runs=300, workers=1))


@pytest.mark.parametrize("game", labgames.list_games())
def test_an_experiment_is_the_same_after_its_journey(game):
    sent = Experiment(game, "expert", 3, 7, 1, None)
    received = pickle.loads(pickle.dumps(sent))
    assert received.labels() == sent.labels()
    assert list(received.play_out(range(3), ["seconds"])["seconds"]) == list(
        sent.play_out(range(3), ["seconds"])["seconds"]
    )


def test_a_worker_with_other_rules_is_refused(monkeypatch):
    parcel = pickle.dumps(Experiment("pastry", "expert", 1, 1234, 1, None))
    monkeypatch.setattr(Game, "code", "edited")
    with pytest.raises(labgames.InputError, match="a worker has other rules"):
        pickle.loads(parcel)


def test_a_client_in_place_of_its_executor_is_told_so():
    with pytest.raises(labgames.InputError, match=r"client.get_executor\(\)"):
        balance.simulate("pastry", executor=object())


KILLED_SWEEP = f"""
import os, balance
from balance.running import checkpoints
keep = checkpoints.Checkpoint.__setitem__
def keep_then_die(self, number, value):
    keep(self, number, value)
    if number == 1:
        os._exit(9)
checkpoints.Checkpoint.__setitem__ = keep_then_die
balance.sweep("pastry", {GRID}, level=1, runs=777)
"""


def test_a_killed_sweep_plays_only_its_unfinished_points_and_then_keeps_nothing(monkeypatch):
    whole = balance.sweep("pastry", GRID, level=1, runs=777)
    assert subprocess.run([sys.executable, "-c", KILLED_SWEEP]).returncode == 9
    played, summarize = [], sweeps._summarize
    monkeypatch.setattr(
        sweeps,
        "_summarize",
        lambda plans, team: played.append(len(plans)) or summarize(plans, team),
    )
    balance.sweep("pastry", GRID, level=1, runs=777, seed=2)
    assert_frame_equal(balance.sweep("pastry", GRID, level=1, runs=777), whole, check_exact=True)
    balance.sweep("pastry", GRID, level=1, runs=777)
    assert played == [4, 2, 4]


def test_a_damaged_checkpoint_file_costs_only_a_warning(monkeypatch, tmp_path):
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    monkeypatch.setattr(checkpoints, "FILE_NAME", tmp_path / "damaged")
    with pytest.warns(UserWarning, match="cannot resume"):
        assert len(balance.sweep("pastry", GRID, level=1, runs=10)) == 4


def test_a_sweeps_memory_does_not_grow_with_its_runs(monkeypatch):
    monkeypatch.setattr(sweeps, "_BATCH", 1000)

    def peak(runs):
        tracemalloc.start()
        with ThreadPoolExecutor(1) as one:
            grid, metric = {"bot": ["perfect"]}, ["seconds", "score", "won"]
            table = balance.sweep(
                "pastry", grid, level=1, runs=runs, metric=metric, executor=one, workers=1
            )
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most, table

    peak(10)
    (few, _), (many, table) = peak(10_000), peak(100_000)
    assert many - few < 90_000 * 4  # holding the runs would take 18 bytes each
    runs = balance.simulate("pastry", bot="perfect", level=1, runs=100_000)
    whole = balance.summarize(runs, ["seconds", "score", "won"])
    ends = ["estimate", "low", "high"]
    assert table[ends].to_numpy() == pytest.approx(whole[ends].to_numpy(), rel=1e-12)


def test_an_absurd_amount_of_work_is_refused_at_once():
    with pytest.raises(labgames.InputError, match="the limit is 10,000,000,000"):
        balance.sweep("pastry", {"bag_size": range(1, 1001)}, runs=20_000_000)
