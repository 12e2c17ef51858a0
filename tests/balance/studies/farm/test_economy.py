"""The findings follow the design that they are given, however odd it is."""

import re

import pytest
from matplotlib.figure import Figure

import balance
import labgames
from balance import plot_style
from balance.studies.farm import EconomyStudy, aims, search
from balance.studies.farm.study import snapshots

BALANCED = labgames.load("farm", "balanced")
HAND = {"base_cost": 20, "growth": 1.5, "gain": 1}


def economy(goal, fruits, **changes):
    return BALANCED.replace({"goal": goal, "bonuses": [], "fruits": fruits, **changes})


ODD = {
    "bare": economy(1, {"fig": {"unlock_cost": 0, "value": 5}}, trophies={}),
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
    monkeypatch.setattr(aims, "MOST_CHANGES", 1)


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
    assert times["never"] == "cut off at 24 h in 100 of 100 runs"
    assert found.data.set_index("strategy")["estimate"].isna().to_dict() == {
        name: name == "never" for name in times
    }


def test_an_overpriced_upgrade_is_named():
    study = EconomyStudy(BALANCED.replace({"fruits.orange.hand.base_cost": 4e6}), runs=100)
    assert study.never_worth_buying().title == "The best plan never buys the orange Hand"
    assert "every upgrade is in the best plan" in study.answer().text


def test_the_first_guess_is_mended_to_the_balanced_preset_which_is_kept():
    mended = EconomyStudy(labgames.load("farm", "as_written"), runs=100).recommendation()
    kept = EconomyStudy(BALANCED, runs=100).recommendation()
    assert mended.design == kept.design == BALANCED
    assert kept.title == "Recommended: keep these numbers"


def test_the_search_mends_a_late_first_purchase():
    hand = {"base_cost": 80, "growth": 3, "gain": 0.2}
    design = economy(5_000, {"fig": {"unlock_cost": 0, "value": 1, "hand": hand}})
    better = EconomyStudy(design, runs=100).recommendation().design
    first = [balance.simulate(one, runs=100)["first_purchase"].mean() for one in (design, better)]
    assert first[1] < 15 < first[0]


def test_snapshots_agree_with_a_trace():
    traced = balance.trace(BALANCED, runs=3, every=100, max_seconds=200)
    _, last = snapshots(BALANCED, "average", 3, 1, [100, 200])
    assert last["wallet"].tolist() == traced.loc[traced["seconds"] == 200, "wallet"].tolist()
