import gc
import importlib.util
import shutil
import sys

import numba
import numpy as np
import pytest

from labgames.engine.compiled import entry_points


def load(path):
    spec = importlib.util.spec_from_file_location("edited_rules", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_editing_a_callee_in_another_file_recompiles_with_a_notice(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LABGAMES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LABGAMES_QUIET", "0")
    (tmp_path / "caller.py").write_text("def caller():\n    return callee()\n")
    monkeypatch.syspath_prepend(tmp_path)
    caller = importlib.import_module("caller").caller

    def answer():
        gc.collect()  # as in a new process
        entry_points._cache_folder.cache_clear()
        entry_points._say_once.cache_clear()
        module = load(tmp_path / "callee.py")
        monkeypatch.setitem(sys.modules, module.__name__, module)  # cached code imports it by name
        callee = entry_points.rule(module.callee)
        entry = entry_points.entry_point(
            caller, numba.int64(), title="Toy", sources=tmp_path, bind={"callee": callee}
        )
        return (
            entry(),
            "Compiling the rules of Toy" in "".join(capsys.readouterr()),
            bool(entry.stats.cache_hits),
        )

    (tmp_path / "callee.py").write_text("def callee():\n    return 1\n")
    assert answer() == (1, True, False)
    assert answer() == (1, False, True)
    (tmp_path / "callee.py").write_text("def callee():\n    return 22\n")
    assert answer() == (22, True, False)
    assert len(list((tmp_path / "cache").iterdir())) == 2


def test_a_bad_index_raises():
    with pytest.raises(IndexError):
        entry_points.rule(lambda values, index: values[index])(np.zeros(2), 2)


@pytest.fixture
def start_toy(tmp_path, monkeypatch, capsys):
    """Gives what a new process would: the toy's answer, any notice, and whether it was cached."""
    monkeypatch.setenv("LABGAMES_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LABGAMES_QUIET", "1")
    (tmp_path / "toy_rules.py").write_text("def toy():\n    return 123456789\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "toy_rules", raising=False)
    toy = importlib.import_module("toy_rules").toy

    def start():
        entry_points._cache_folder.cache_clear()
        entry_points._say_once.cache_clear()
        entry = entry_points.entry_point(toy, numba.int64(), title="Toy", sources=tmp_path)
        return entry(), "".join(capsys.readouterr()), bool(entry.stats.cache_hits)

    yield start
    entry_points._cache_folder.cache_clear()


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
    (path,) = tmp_path.glob(f"cache/*/*/*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    answer, notice, cached = start_toy()
    assert (answer, notice.count("\n"), cached) == (123456789, 1, False)
    assert "were damaged" in notice
    assert start_toy() == (123456789, "", True)


@pytest.mark.parametrize("blocked", ["cache", "cache/*/*"])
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
