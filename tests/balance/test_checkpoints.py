import sqlite3
from contextlib import closing, suppress

import pytest

from balance.running import checkpoints
from balance.running.checkpoints import Checkpoint
from tests.labgames.storage.full_disk import room_for


@pytest.fixture
def path(as_written, tmp_path, monkeypatch):
    """The file of a job that was interrupted after two points."""
    monkeypatch.setattr(checkpoints, "FILE_NAME", tmp_path / "unfinished")
    with suppress(KeyboardInterrupt), Checkpoint(as_written.game) as kept:
        kept[0], kept[1] = [0.25], [0.75]
        raise KeyboardInterrupt
    return tmp_path / "unfinished"


@pytest.mark.parametrize("value", ["replace(value, '0.25', '0.26')", "NULL", "x'ff'", "'[0.2'"])
def test_a_damaged_point_is_played_again_and_the_others_are_kept(as_written, path, value):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"UPDATE points SET value = {value} WHERE key = '0'")
    warned = pytest.warns(UserWarning, match="1 of the finished points were damaged")
    with warned, Checkpoint(as_written.game) as kept:
        assert (0 in kept, kept[1]) == (False, [0.75])


def test_a_full_disk_costs_neither_the_job_nor_the_points_stored_before(as_written, path):
    with Checkpoint(as_written.game) as kept:
        with pytest.warns(UserWarning, match="cannot resume"), room_for(100):
            kept[2] = [1.0]
        assert kept[2] == [1.0]
    with Checkpoint(as_written.game) as kept:
        assert (kept[0], kept[1], 2 in kept) == ([0.25], [0.75], False)


@pytest.mark.parametrize("fault", ["not a database", "newer labgames"])
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(as_written, path, fault):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    if fault == "not a database":
        path.write_bytes(b"rubbish" * 100)
    before = path.read_bytes()
    warned = pytest.warns(UserWarning, match=fault)
    with warned, Checkpoint(as_written.game) as kept:
        kept[2] = [1.0]
        assert (0 in kept, kept[2]) == (False, [1.0])
    assert path.read_bytes() == before
