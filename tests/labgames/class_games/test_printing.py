"""A rule's prints belong to the runs that were asked for, and a debugger is never silenced."""

import io
import pdb
import sys
from bdb import BdbQuit
from concurrent.futures import ThreadPoolExecutor

import pytest

import balance
import labgames
from labgames.own_code.printing import diverted_prints


class Doors(labgames.Game):
    def moves(self):
        return ["red", "blue"]

    def play(self, move):
        print("opened")
        self.end(won=move == "red")


def test_learning_and_trial_runs_print_nothing(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("LABGAMES_CACHE", str(tmp_path))
    balance.simulate(Doors, bot="expert", runs=3)
    assert capsys.readouterr().out.split() == ["opened"] * 3


def test_a_debugger_is_heard(capsys):
    with diverted_prints():
        typed = io.StringIO("p 6 * 7\nprint(7 * 8)\ncontinue\n")
        pdb.Pdb(stdin=typed, stdout=sys.stdout, nosigint=True).run("print('rule')")
    assert capsys.readouterr().out.split("(Pdb) ")[1:] == ["42\n", "56\n", ""]


def test_quitting_a_debugger_in_a_trial_run_quits_at_once(monkeypatch):
    stops = []

    def stop_and_quit():
        stops.append(1)
        raise BdbQuit

    class Stopping(Doors):
        def play(self, move):
            breakpoint()

    monkeypatch.setattr(sys, "breakpointhook", stop_and_quit)
    with pytest.raises(BdbQuit):
        balance.simulate(Stopping, bot="random", runs=1)
    assert stops == [1]


def test_only_this_threads_prints_are_taken_and_only_for_now(capsys):
    taken = []
    with diverted_prints(taken.append), ThreadPoolExecutor(1) as pool:
        print("mine", end="", file=(diverted := sys.stdout))
        pool.submit(print, "another thread's").result()
    print("later", file=diverted)
    assert ("".join(taken), capsys.readouterr().out) == ("mine", "another thread's\nlater\n")
