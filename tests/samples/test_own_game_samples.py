"""What a release stored for a game of your own."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import balance
import labgames
from labgames import folders
from labgames.engine import plain_engine
from labgames.sessions.session import Session
from labgames.storage.scores import Scores
from tests.labgames.guide import run_cell
from tests.samples.duel_game import Duel

HERE = Path(__file__).parent
CODE = (HERE / "balloon_game.py").read_text(encoding="utf-8")

pytestmark = pytest.mark.usefixtures("own_games")


def test_its_play_and_its_rows_still_open():
    design = run_cell(CODE)["design"]
    (play,) = labgames.plays(HERE / "balloon.play.json")
    assert (play.design, play.fault, play.score, play.seconds) == (design, "", 40, 6)
    row = {"run": 1, "seed": 1, "bot": "average", "level": 0, "design_id": "balloon-ba4539143740"}
    assert balance.watch(pd.Series(row), 1).play.seconds == 8.846


def test_the_play_of_a_class_game_with_two_seats():
    (play,) = labgames.plays(HERE / "duel.play.json")
    assert (play.design, play.fault) == (labgames.load(Duel), "")
    assert (play.won, play.score, play.seconds) == (True, 10**20, 7 * 86_400)


def test_its_scores_still_show_and_new_ones_are_kept_apart_by_their_rules():
    folders.home().mkdir()
    shutil.copyfile(HERE / "balloon.scores.sqlite3", folders.home() / "scores.sqlite3")
    design = run_cell(CODE)["design"]
    edited = run_cell(CODE.replace("score = balloon.pumps", "score = 9 * balloon.pumps"))["design"]
    session = Session(plain_engine(edited.game), edited.game.pack(edited.values, None, {}), seed=1)
    session.press(1)
    assert Scores(edited, None).post("Cy", session).own == (3, "Cy", 9, False)
    assert [row[:3] for row in Scores(design, None).leaders()] == [(1, "Ada", 40), (2, "Ben", 33)]
    assert Scores(design.replace({"goal": 41}), None).leaders() == []
