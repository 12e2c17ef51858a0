import html
import itertools
import re
from pathlib import Path

import pytest

import balance
import labgames
from balance.running import deadlines
from tests.balance.reporting.planted import Aimed, Duel, Wall

pytestmark = pytest.mark.usefixtures("fewer_runs")


def test_one_quantity_has_one_figure():
    design = labgames.load(Wall).replace({"targets": ["average wins level 1 at most 50%"]})
    design = design.replace({"levels.2.hits": 5, "knobs": ["rounds from 8 to 8"]})
    found = balance.report(design, runs=400)
    page = html.unescape(found.save("a.html").read_text(encoding="utf-8"))
    figure = re.escape(f"{balance.simulate(design, level=1, runs=400)['won'].mean():.1%}")
    for place in "average wins ", "the figure is ", "this design: ", "level 1: ", "at most 50%”: ":
        assert re.search(place + figure, page), place


def test_the_budget_says_what_it_left_undecided(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(deadlines, "_now", lambda: next(ticks))  # a second passes at every look
    found = balance.report(Aimed, seconds=1)
    assert found.title == "No problem was found in Aimed, but some things are undecided"
    assert {"Targets: the time ran out.", "Exploits: the time ran out."} <= set(found.undecided)
    assert "Targets: the time ran out." in found.save("a.html").read_text(encoding="utf-8")


def test_compiling_and_learning_do_not_count_against_a_time_limit(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(deadlines.time, "monotonic", lambda: now[0])
    with deadlines.time_limit(10), deadlines.time_limit(99):
        with deadlines.clock_stopped():
            now[0] += 100
        now[0] += 4
        assert deadlines.seconds_left() == 6
        now[0] += 7
        with pytest.raises(deadlines.OutOfTimeError):
            deadlines.check_time()
    deadlines.check_time()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: balance.report(Duel, "pastry"), "one game"),
        (lambda: balance.report(balance.report(Duel, seconds=1)), "a Report. Give its design"),
        (lambda: balance.report(Duel, seconds=0), "seconds"),
        (lambda: balance.report(Duel, runs=5), "runs"),
        (lambda: balance.report(Duel, seconds=1).save("a.txt"), r"ends in \.html"),
        (lambda: balance.report(Duel, seconds=1).save("nowhere/a.html"), "cannot write"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(labgames.InputError, match=message):
        call()
    assert not list(Path().glob("a.*"))
