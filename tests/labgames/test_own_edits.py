"""An edit to anything that a designer's code reads makes a new bot, or a new design."""

import importlib
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import balance
import labgames
from labgames.own_code.digests import digest
from tests.labgames.guide import manual_code, run_cell

pytestmark = pytest.mark.usefixtures("own_games")

SETTINGS = """
from collections import namedtuple
from enum import IntEnum

import numpy as np

STOP = 1000
TABLE = np.array([1000])
PACE = namedtuple("Pace", "stop")(1000)

class Limit(IntEnum):
    STOP = 1000

def stop():
    return STOP

def with_default(stop=1000):
    return stop

def taps(sight):
    return 4 if sight.ms < STOP else None

class Plan:
    STOP = 1000
    def stop(self):
        return STOP
"""


@pytest.fixture
def cfg(tmp_path, monkeypatch):
    (tmp_path / "cfg.py").write_text(SETTINGS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield importlib.import_module("cfg")
    del sys.modules["cfg"]


def edit(module):
    Path(module.__file__).write_text(SETTINGS.replace("1000", "20000"))
    importlib.reload(module)


def taps(bot, **options):
    return balance.simulate("pastry", bot=bot, level=1, runs=1, **options)["taps"].item()


def bot_that_stops_at(moment):
    code = "import cfg\nfrom cfg import *\n"
    return run_cell(f"{code}def bot(sight):\n    return 4 if sight.ms < {moment} else None")["bot"]


@pytest.mark.parametrize(
    "moment",
    ["cfg.STOP", "Limit.STOP", "cfg.TABLE[0]", "stop()", "cfg.with_default()"],
)
def test_a_compiled_bot_follows_an_edit(cfg, moment):
    assert taps(bot_that_stops_at(moment)) == 5
    edit(cfg)
    assert taps(bot_that_stops_at(moment)) == 91


@pytest.mark.parametrize(
    "moment",
    [
        *("cfg.PACE.stop", "cfg.Limit.STOP", "cfg.stop()", "Plan.STOP", "Plan().stop()"),
        *("getattr(cfg, 'STOP')", "(cfg if sight.ms else Plan).STOP", "[STOP for _ in 'a'][0]"),
    ],
)
def test_its_label_changes_with_an_edit_and_only_then(cfg, moment):
    def label():
        return labgames.bot("pastry", bot_that_stops_at(moment), slow=True).name

    before = label()
    importlib.reload(cfg)
    assert label() == before
    edit(cfg)
    assert label() != before


def test_a_bot_made_earlier_follows_too_and_its_old_label_keeps_the_old_values(cfg):
    bot = labgames.bot("pastry", bot_that_stops_at("cfg.STOP + cfg.TABLE[0]"), taps_per_second=1)
    cfg.STOP = 3000
    assert taps(bot) == 4
    cfg.TABLE[0] = 2000
    assert (taps(bot), taps(repr(bot))) == (5, 2)


def test_another_library_function_under_the_same_name_is_another_bot():
    code = "from math import {} as whole\nbot = lambda sight: 4 if whole(sight.ms / 900) < 1 else 0"
    assert [taps(run_cell(code.format(name))["bot"]) for name in ("floor", "ceil")] == [5, 1]


def test_a_worker_that_reads_other_values_is_refused(cfg):
    cfg.STOP = 5000
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as executor,
        pytest.raises(labgames.InputError, match="on a worker, taps reads other values"),
    ):
        taps(cfg.taps, executor=executor)


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a label is of one Python's bytecode")
def test_a_released_label_still_names_the_same_function():
    code = "from labgames.games.pastry import Key\nSTOP = 5\nhalf = lambda ms: ms // 2\n"
    code += "def early(sight):\n    return Key.UP if half(sight.ms) < STOP else None"
    assert labgames.bot("pastry", run_cell(code)["early"]).name == "early_05520b"


RULE = """
from enum import IntEnum
class Suit(IntEnum):
    CLUBS = 1
SUITS = frozenset({"clubs", "hearts", "spades"})
def rule(state, numbers):
    state.score += sum([n for n in (1, 2) if n in {1, 3}]) * Suit.CLUBS + len(SUITS)
"""


def test_a_digest_is_the_same_in_every_python_whatever_the_comments():
    tidied = RULE.replace("numbers):\n", 'numbers: object):\n    """Adds."""\n\n    # why\n')
    found = {digest(run_cell(code)["rule"])[:12] for code in (RULE, "\n\n" + tidied)}
    assert found == {"cdb27673e944"}


def test_code_without_its_text_has_one_digest_in_every_process():
    code = f"{RULE}\nfrom labgames.own_code.digests import digest\nprint(digest(rule))"
    code = code.replace("{1, 3}", "{'a', 'b', 'c'}")
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(printed) == 1


def test_a_file_that_is_edited_and_not_run_again_does_not_pass_for_the_code(cfg):
    old = cfg.taps
    Path(cfg.__file__).write_text(SETTINGS.replace("return 4 if", "return 44 if"))
    assert digest(old) != digest(importlib.reload(cfg).taps)


def test_edited_rules_are_another_design_and_are_not_pooled():
    code = "STEP = 1\n" + manual_code().replace("+= key == 1", "+= STEP * (key == 1)")
    cell = run_cell(code)
    first, redrawn = cell["design"], run_cell(code.replace("#e63946", "red"))["design"]
    edited = run_cell(code.replace("STEP * (", "2 * STEP * ("))["design"]
    assert first.id == redrawn.id != edited.id
    assert first != edited
    cell["STEP"] = 3
    with pytest.warns(UserWarning, match="that act reads has changed.*Run kit.new_game again"):
        labgames.play(first)
