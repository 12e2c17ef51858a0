"""The findings follow the design that they are given, however odd it is."""

import re

import pytest
from matplotlib.figure import Figure

import balance
import labgames
from balance.presentation import plot_style
from balance.studies.farm import EconomyStudy, search
from balance.studies.farm.plans import best_plan

BALANCED = labgames.load("farm", "balanced")
HAND = {"base_cost": 20, "growth": 1.5, "gain": 1}


def economy(goal, fruits, **changes):
    return BALANCED.replace({"goal": goal, "bonuses": [], "fruits": fruits, **changes})


ODD = {
    "bare": economy(1, {"fig": {"unlock_cost": 0, "value": 5}}, trophies={}, targets=[]),
    "endless": economy(1e9, {"fig": {"unlock_cost": 0, "value": 1}}),
    "markup": economy(
        3_000,
        {
            r"$\a$": {"unlock_cost": 0, "value": 1, "hand": HAND},
            "<b>_*": {"unlock_cost": 90, "value": 4, "arrow": {**HAND, "base_cost": 2_900}},
            "far": {"unlock_cost": 9_000, "value": 9},
        },
        bonuses=[{"amount": 500, "reward": 50, "length": 3, "time_limit": 9}],
    ),
}


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(search, "_WORK", 150_000)
    monkeypatch.setattr(search, "_POLISHING", 0)
    yield
    best_plan.cache_clear()  # of plans found with so little work


@pytest.mark.parametrize("name", ODD)
def test_every_finding_speaks_of_its_own_design(name):
    study = EconomyStudy(ODD[name], runs=100)
    assert all(slider in study.design for slider in study.sliders)
    for method in (getattr(study, one) for one in dir(study) if not one.startswith("_")):
        if callable(method):
            finding = method()
            words = finding._repr_markdown_()
            assert not re.search(r"apple|orange|banana|\b(nan|inf|None)\b|\$|<b>", words)
            if finding.data is not None:
                assert finding.source
                finding.plot(Figure(figsize=plot_style.SIZE).subplots()).figure.canvas.draw()


def test_a_cut_off_run_is_not_a_finishing_time():
    found = EconomyStudy(BALANCED, runs=100).strategies()
    times = dict(found.table.to_numpy())
    assert times["never"] == "cut off"
    assert found.data.set_index("strategy")["estimate"].isna().to_dict() == {
        name: name == "never" for name in times
    }


def test_an_overpriced_upgrade_is_named():
    study = EconomyStudy(BALANCED.replace({"fruits.orange.arrow.base_cost": 4e6}), runs=100)
    assert study.never_worth_buying().title == "The best plan never buys the orange Arrow"
    checked = balance.check(study.design, "upgrades_never_worth_buying is at most 0")
    assert checked.data[["verdict", "estimate"]].to_numpy().tolist() == [["missed", 1]]
    assert "never buys the orange Arrow" in repr(checked)


def test_a_goal_out_of_reach_has_no_best_plan_to_count_in():
    barren = BALANCED.replace({"fruits.apple.value": 0})
    words = repr(balance.check(barren, "upgrades_never_worth_buying is at most 0"))
    assert "impossible Nobody can win" in words
    assert "at most 0: The goal cannot be reached" in words


@pytest.mark.parametrize(
    ("targets", "keys"),
    [
        (
            ["seconds is between 2 and 3 minutes", "longest_wait < 40 in at least 50% of runs"],
            ["aim: 2–3 minutes", "aim: up to 40 s"],
        ),
        (["seconds is at least 2 minutes"], ["aim: 2 minutes or more"]),
        (["seconds for expert is at most 60", "longest_wait < 40 for expert in at least 50%"], []),
    ],
)
def test_the_aims_are_the_designs_own(targets, keys):
    study = EconomyStudy(ODD["markup"].replace({"targets": targets}), runs=100)
    charts = [one.plot(Figure().subplots()) for one in (study.growth_map(), study.waits())]
    labels = [label for ax in charts for label in ax.get_legend_handles_labels()[1]]
    assert [label for label in labels if "aim" in label] == keys
