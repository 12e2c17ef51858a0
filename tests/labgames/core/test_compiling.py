import importlib.util

import numba
import numpy as np
import pytest

from labgames.core import compiling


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
        compiling._cache_folder.cache_clear()  # as in a new process
        compiling._announce.cache_clear()
        callee = compiling.rule(load(tmp_path / "callee.py").callee)
        entry = compiling.entry_point(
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
        compiling.rule(lambda values, index: values[index])(np.zeros(2), 2)
