import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

import labgames
from labgames.sessions.setup import StorageError
from labgames.storage.scores import Scores


def post(design, name, score, level=None):
    finished = SimpleNamespace(state=SimpleNamespace(score=score, won=True, ms=1000, seed=1))
    return Scores(design, level).post(name, finished)


def test_scores_persist_and_rank(as_written, tmp_path):
    post(as_written, "first", 100)
    post(as_written, "second", 300)
    standing = post(as_written, "third", 100)
    assert [row[:3] for row in standing.leaders] == [
        (1, "second", 300),
        (2, "first", 100),
        (2, "third", 100),
    ]
    assert (standing.own_index, standing.others, standing.tied) == (2, 2, True)
    assert (tmp_path / "home/scores.sqlite3").exists()


def test_a_low_score_is_shown_under_the_leaders(as_written):
    for score in range(10):
        post(as_written, "better", 100 + score)
    standing = post(as_written, "low", 5)
    assert [row.rank for row in standing.leaders] == [1, 2, 3, 4, 5, 6, 7, 11]
    assert standing.leaders[standing.own_index] == standing.own


def test_each_design_and_level_has_its_own_chart(as_written):
    post(as_written.replace({"lives": 99}), "easier", 9000)
    post(as_written, "one level", 9000, level=1)
    assert post(as_written, "honest", 10).leaders == [(1, "honest", 10, True)]
    assert post(as_written.replace({"lives": 5}), "same numbers", 5).others == 1


def test_a_name_stays_text(as_written):
    assert post(as_written, "'); DROP TABLE <b>", 1).own.name == "'); DROP TABLE <b>"


def test_posts_at_the_same_moment_all_arrive(as_written):
    with ThreadPoolExecutor(4) as pool:
        standings = list(pool.map(lambda score: post(as_written, "racer", score), range(12)))
    assert sorted(standing.others for standing in standings) == list(range(12))


@pytest.mark.parametrize("fault", ["not a database", "newer labgames"])
def test_an_unreadable_chart_is_reported_and_left_alone(as_written, tmp_path, fault):
    post(as_written, "first", 1)
    path = tmp_path / "home/scores.sqlite3"
    if fault == "not a database":
        path.write_bytes(b"rubbish" * 100)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(StorageError, match=fault):
        post(as_written, "second", 2)
    assert path.read_bytes() == before


def test_the_farms_chart_ranks_the_fastest_first():
    for ms in (9000, 4000, 6000):
        finished = SimpleNamespace(state=SimpleNamespace(score=ms, won=True, ms=ms, seed=1))
        standing = Scores(labgames.load("farm"), None).post("grower", finished)
    assert [row.result for row in standing.leaders] == [4000, 6000, 9000]
    assert standing.own.rank == 2


def test_a_chart_tells_a_loss_from_a_win_and_no_quick_loss_is_the_fastest():
    for ms, won in (9000, True), (1000, False), (4000, True):
        finished = SimpleNamespace(state=SimpleNamespace(score=0, won=won, ms=ms, seed=1))
        standing = Scores(labgames.load("farm"), None).post("grower", finished)
    assert [row[2:] for row in standing.leaders] == [(4000, True), (9000, True), (1000, False)]
