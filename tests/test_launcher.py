"""The two commands as a shell starts them, each in a process of its own."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
MET = ["check", "pastry", "--target", "lives is at least 1"]
# Runs `action` in the middle of the command's imports.
DURING_IMPORT = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            {action}
sys.meta_path.insert(0, Finder())
"""


def run(program, *words, first="", **options):
    module, function = PROJECT["scripts"][program].split(":")
    return subprocess.run(
        [sys.executable, "-c", f"{first}\nimport {module}\n{module}.{function}()", *words],
        env=os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)},
        encoding="utf-8",
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def test_a_result_that_the_systems_encoding_lacks_is_written_in_utf_8(as_written):
    as_written.replace({"levels.2.spawn_interval": 1, "levels.3.spawn_interval": 1}).save("菓.toml")
    done = run("balance", *MET, "--design", "菓.toml")
    assert (done.returncode, done.stderr) == (0, "")
    assert "菓 meets 1 of 1 target" in done.stdout


def test_so_is_an_error():
    Path("菓").touch()
    done = run("labgames", "lab", "菓")
    assert done.returncode == 2
    assert "菓" in done.stderr


@pytest.mark.parametrize(
    "first",
    [
        DURING_IMPORT.format(action="raise ImportError('planted')"),
        "import balance\ndef check(*_, **__): raise EOFError('planted')\nbalance.check = check",
    ],
    ids=["in an import", "in the work"],
)
def test_a_crash_is_not_a_missed_target(first):
    done = run("balance", *MET, first=first)
    assert done.returncode == 3
    assert "Error: planted" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe another way")
def test_nor_is_a_reader_that_has_left():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("balance", *MET, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize("program", PROJECT["scripts"])
def test_interrupt_at_start_up_prints_no_traceback(program):
    first = DURING_IMPORT.format(action="signal.raise_signal(signal.SIGINT)")
    done = run(program, "--help", first=first)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "Interrupted.\n")


def test_conda_allows_the_same_versions_as_pip():
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    everywhere = {one for one in PROJECT["dependencies"] if ";" not in one}
    assert everywhere <= set(re.findall(r"- (\S+)", conda))
