import sqlite3
from contextlib import closing

from labgames import folders
from labgames.sessions.setup import Best
from labgames.storage.progress import Levels


def test_it_keeps_the_best_of_each_level_for_each_design(as_written):
    for level, result in [(1, Best(True, 2)), (1, Best(False, 4)), (2, Best(False, 0))]:
        Levels(as_written).record(level, result)
    assert Levels(as_written).read() == {1: Best(True, 4), 2: Best(False, 0)}
    assert Levels(as_written.replace({"lives": 1})).read() == {}


def test_a_database_that_has_only_scores_gains_progress(as_written):
    Levels(as_written).read()
    with closing(sqlite3.connect(folders.home() / "scores.sqlite3")) as database:
        database.execute("DROP TABLE progress")
    Levels(as_written).record(3, Best(True, 1))
    assert Levels(as_written).read() == {3: Best(True, 1)}
