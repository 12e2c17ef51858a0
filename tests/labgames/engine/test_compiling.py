import gc
import importlib
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from labgames import InputError, folders, notices
from labgames.engine.compiled import forecast
from labgames.engine.compiled.entry_points import EntryPoint

CALLER = "from toy_callee import callee\n\n\ndef toy():\n    return callee()\n"
CALLEE = "from labgames.contract.rules import rule\n\n\n@rule\ndef callee():\n    return {}\n"


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Gives an entry point as a new process would."""
    monkeypatch.setenv("LABGAMES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LABGAMES_QUIET", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "toy_rules.py").write_text(CALLER)
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/toy_callee.py").write_text(CALLEE.format(123456789))
    monkeypatch.syspath_prepend(tmp_path / "inner")

    def entry():
        gc.collect()
        folders.fingerprint.cache_clear()
        notices.say_once.cache_clear()
        for name in "toy_rules", "toy_callee":
            monkeypatch.delitem(sys.modules, name, raising=False)
        return EntryPoint(importlib.import_module("toy_rules").toy, numba.int64(), "Toy", tmp_path)

    gc.freeze()  # or each collection would walk through all that earlier tests have compiled
    return entry


@pytest.fixture
def start_toy(toy, capsys):
    """Gives the toy's answer, any notice, and whether it came from the cache."""

    def start():
        compiled = toy().compiled
        return compiled(), "".join(capsys.readouterr()), bool(compiled.stats.cache_hits)

    return start


def test_editing_a_callee_in_a_subfolder_recompiles(start_toy, tmp_path):
    assert [start_toy(), start_toy()] == [(123456789, "", False), (123456789, "", True)]
    (tmp_path / "inner/toy_callee.py").write_text(CALLEE.format(22))
    assert start_toy() == (22, "", False)
    assert len(list((tmp_path / "cache").iterdir())) == 2


@pytest.mark.parametrize(("seconds", "said"), [(0.5, []), (6.4, ["6"]), (33, ["35"])])
def test_only_a_long_wait_is_announced_with_its_length(start_toy, monkeypatch, seconds, said):
    monkeypatch.setenv("LABGAMES_QUIET", "0")
    monkeypatch.setattr(forecast, "seconds_to_compile", lambda functions: seconds)
    assert re.findall(r"rules of Toy. This takes about (\d+) s", start_toy()[1]) == said
    assert start_toy()[1] == ""


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ('print(f"{1:,}")', "format spec"),
        ("breakpoint()", "cannot use breakpoint"),
        ("nothing + 1", "'nothing' is not defined"),
    ],
)
def test_a_rule_that_cannot_compile_is_quoted_with_a_way_out(start_toy, tmp_path, code, reason):
    (tmp_path / "inner/toy_callee.py").write_text(CALLEE.format(code))
    words = rf"rule of Toy.*line 6:\s+return {re.escape(code)}\n.*{reason}.*LABGAMES_BACKEND=plain"
    with pytest.raises(InputError, match=words):
        start_toy()


def test_the_forecast_counts_what_a_rule_calls(toy):
    caller = toy().function
    callee = caller.__globals__["callee"]
    assert forecast.code_bytes([caller]) == len(caller.__code__.co_code + callee.__code__.co_code)


def test_a_bad_index_raises():
    def entry(values, index):
        return values[index]

    with pytest.raises(IndexError):
        EntryPoint(entry, (numba.float64[::1], numba.int64), "Toy").compiled(np.zeros(2), 2)


def test_two_that_compile_at_once_leave_one_sound_copy(toy, start_toy, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda entry: entry.compiled(), [toy(), toy()])) == [123456789] * 2
    assert start_toy() == (123456789, "", True)
    assert len(list(tmp_path.glob("cache/*/*"))) == 1


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbi", lambda content: b""),
        ("nbc", lambda content: content[:500]),
        ("nbc", lambda content: content.replace((123456789).to_bytes(4, "little"), b"\7\0\0\0")),
    ],
    ids=["empty index", "cut short", "altered machine code"],
)
def test_a_damaged_cache_is_reported_in_one_line_and_mended(start_toy, tmp_path, suffix, damage):
    start_toy()
    (path,) = tmp_path.glob(f"cache/**/*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    answer, notice, cached = start_toy()
    assert (answer, notice.count("\n"), cached) == (123456789, 1, False)
    assert "were damaged" in notice
    assert start_toy() == (123456789, "", True)


@pytest.mark.parametrize("blocked", ["cache", "cache/*"])
def test_an_unwritable_cache_is_reported_and_nothing_is_kept_elsewhere(
    start_toy, tmp_path, blocked
):
    start_toy()
    (folder,) = tmp_path.glob(blocked)
    shutil.rmtree(folder)
    folder.write_text("a file, not a folder")
    answer, notice, _ = start_toy()
    assert (answer, notice.count("\n")) == (123456789, 1)
    assert "cannot be kept in" in notice
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_full_cache_is_reported_and_used_again_when_there_is_room(start_toy, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr("numba.core.caching.IndexDataCacheFile._save_data", disk_full)
        answer, notice, _ = start_toy()
    assert (answer, notice.count("\n")) == (123456789, 1)
    assert "No space left on device" in notice
    assert [start_toy(), start_toy()] == [(123456789, "", False), (123456789, "", True)]
