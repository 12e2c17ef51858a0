"""Two processes at once, a kill, a full disk and a damaged file lose nothing that was stored."""

import random
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

import labgames
from labgames import folders
from labgames.sessions.setup import Best, StorageError
from labgames.storage import saves
from labgames.storage.progress import Levels
from labgames.storage.saves import Save
from labgames.storage.scores import Scores
from tests.labgames.bot_plays import play_by
from tests.labgames.games.farm.helpers import Player, design
from tests.labgames.storage.full_disk import room_for

ECONOMY = design()

# It needs no compiled rules, so it starts quickly.
POSTER = """
import os, signal, sys
from types import SimpleNamespace as Some
from labgames.storage.scores import Scores
game = Some(charts_length=False, rules_version=1, filing_id=lambda values: "d")
chart = Scores(Some(id="d", values=None, game=game), None)
def post(score, name="racer"):
    return chart.post(name, Some(state=Some(score=score, won=1, ms=1, seed=1)))
"""
GAME = SimpleNamespace(charts_length=False, rules_version=1, filing_id=lambda values: "d")
CHART = Scores(SimpleNamespace(id="d", values=None, game=GAME), None)


def post(score, name="first"):
    state = SimpleNamespace(score=score, won=True, ms=1, seed=1)
    return CHART.post(name, SimpleNamespace(state=state))


def database():
    return folders.home() / "scores.sqlite3"


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_two_processes_create_the_chart_and_post_at_once():
    race = POSTER + "print(flush=True); input(); print(*[post(n).others for n in range(25)])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    racers = [subprocess.Popen([sys.executable, "-c", race], **pipes) for _ in range(2)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        print(file=racer.stdin, flush=True)
    seen = [int(word) for racer in racers for word in racer.communicate()[0].split()]
    assert sorted(seen) == list(range(50))


def test_a_kill_in_the_middle_of_a_post_leaves_the_earlier_scores():
    post(5)
    before = database().read_bytes()
    # A name too large for SQLite's cache reaches the file before the commit.
    kill = "Scores._leaders = lambda *_: os.kill(os.getpid(), 9); post(9, 'x' * 5_000_000)"
    assert subprocess.run([sys.executable, "-c", POSTER + kill]).returncode == -signal.SIGKILL
    assert database().read_bytes() != before
    assert post(3, "next").leaders == [(1, "first", 5, True), (2, "next", 3, True)]


def test_a_kill_in_the_middle_of_a_write_leaves_the_earlier_save():
    Save(ECONOMY).store(Player(ECONOMY, 55).session)
    (path,) = stored(folders.home())
    kill = (
        "import os, pathlib, sys; from labgames import folders;"
        "os.fsync = lambda _: os.kill(os.getpid(), 9);"
        "folders.write_atomically(pathlib.Path(sys.argv[1]), 'half a sa')"
    )
    assert subprocess.run([sys.executable, "-c", kill, path]).returncode == -signal.SIGKILL
    resumed = Player(ECONOMY)
    assert Save(ECONOMY).resume(resumed.session)
    assert resumed.session.state.wallet == Player(ECONOMY, 55).session.state.wallet


@pytest.mark.parametrize("what", ["score", "progress", "save", "play", "toml", "csv", "xlsx"])
def test_a_full_disk_is_reported_and_changes_no_file(what, tmp_path):
    play = play_by("farm", max_seconds=5)
    store = {
        "score": post,
        "progress": lambda number: Levels(ECONOMY).record(number, Best(True, 2)),
        "save": lambda number: Save(ECONOMY).store(Player(ECONOMY, number).session),
        "play": lambda number: play.save("a.play.json"),
    }.get(what, lambda number: ECONOMY.replace({"goal": number}).save(f"mine.{what}"))
    store(1)
    before = stored(tmp_path)
    refused = pytest.raises((StorageError, labgames.InputError), match=r"Could not|cannot write")
    with refused, room_for(100):
        store(2)
    assert stored(tmp_path) == before
    store(2)


def test_a_save_that_would_be_too_large_to_open_is_not_written(monkeypatch):
    player = Player(ECONOMY)
    Save(ECONOMY).store(player.session)
    before = stored(folders.home())
    monkeypatch.setattr(saves, "MAX_BYTES", len(*before.values()) + 10)
    player.session.inputs += [(0, 1)] * 10
    with pytest.raises(StorageError, match="a save holds at most"):
        Save(ECONOMY).store(player.session)
    assert stored(folders.home()) == before


def test_a_database_with_damaged_bytes_works_or_is_reported_and_left_alone():
    for score in range(3):
        post(score)
    sound, dice, reported = database().read_bytes(), random.Random(0), 0
    in_use = [at for at, byte in enumerate(sound) if byte]
    for _ in range(60):
        damaged = bytearray(sound)
        damaged[dice.choice(in_use)] = dice.randrange(256)
        database().write_bytes(damaged)
        try:
            standing = post(7, "last")
        except StorageError:
            reported += 1
            assert database().read_bytes() == damaged
        else:
            assert standing.own[1:] == ("last", 7, True)
            assert {tuple(map(type, row)) for row in standing.leaders} == {(int, str, int, bool)}
    assert reported > 10


def test_text_where_a_number_belongs_is_reported():
    post(5)
    Levels(ECONOMY).record(1, Best(True, 2))
    with closing(sqlite3.connect(database())) as edited:
        edited.executescript("UPDATE scores SET score = 'lots'; UPDATE progress SET grade = 'A'")
    for read in CHART.leaders, Levels(ECONOMY).read:
        with pytest.raises(StorageError, match="a row of it is damaged"):
            read()
