import os

import pytest

from balance.running.workers import Workers


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux has these limits")
@pytest.mark.parametrize(
    ("allowed", "quota", "threads"),
    [(64, "max 100000", 64), (64, "250000 100000", 3), (2, "800000 100000", 2)],
)
def test_there_is_a_thread_for_each_core_that_may_be_used(
    allowed, quota, threads, tmp_path, monkeypatch
):
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT", raising=False)
    Workers(None, None)  # so that all is imported before files are redirected
    limit, stand_in = "/sys/fs/cgroup/cpu.max", tmp_path / "cpu.max"
    stand_in.write_text(quota, encoding="utf-8")
    real_open, exists = open, os.path.exists
    with monkeypatch.context() as patch:
        patch.setattr(os, "cpu_count", lambda: 64)
        patch.setattr(os, "sched_getaffinity", lambda _: set(range(allowed)))
        patch.setattr(os.path, "exists", lambda path: path == limit or exists(path))
        patch.setattr("builtins.open", lambda path: real_open(stand_in if path == limit else path))
        team = Workers(None, None)
    assert team.count == threads
