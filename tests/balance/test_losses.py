import pandas as pd
import pytest

import balance
import labgames
from balance.studies import pastry


def split(design, **options):
    (found,) = balance.losses(design, **{"runs": 1000} | options)
    return found.data.set_index("cause")


def test_an_impossible_level_is_all_supply_with_its_proof(as_written):
    causes = split(as_written, level=2)
    assert causes["estimate"].tolist() == [1, 0, 0, 0]
    assert "105" in causes.loc["impossible supply", "note"]
    assert not causes.loc["bad luck", "applies"]


def test_bad_luck_is_what_the_perfect_bot_loses_too_where_most_luck_wins(as_written):
    luck = split(as_written, level=1, runs=8000).loc["bad luck"]
    assert luck.low < 1 - pastry.exact_win_chance(as_written, 1) < luck.high


@pytest.mark.parametrize(
    ("limits", "chief"),
    [
        ({"taps_per_second": 2, "slip_chance": 0}, "slow hands"),
        ({"taps_per_second": 20, "reaction_seconds": 0.02, "slip_chance": 0.4}, "poor choices"),
    ],
)
def test_a_bots_one_weakness_is_found_and_the_parts_sum_to_its_losses(limits, chief):
    bot = labgames.bot("pastry", "expert", **limits)
    causes = split("pastry", bot=bot, level=3)
    assert causes["estimate"].idxmax() == chief
    won = balance.simulate("pastry", bot=bot, level=3, runs=1000)["won"].mean()
    assert causes["estimate"].sum() == pytest.approx(1 - won)


def test_a_cause_that_a_bot_lacks_does_not_apply():
    causes = split("pastry", bot="perfect", level=1)
    assert causes["applies"].tolist() == [False, True, False, False]


def test_in_a_game_that_nobody_loses_it_splits_the_time():
    causes = split("farm", runs=100)
    assert not causes.loc["bad luck", "applies"]
    minutes = balance.simulate("farm", runs=100)["seconds"].mean() / 60
    assert causes["estimate"].sum() == pytest.approx(minutes)
    assert causes.loc["limited supply", "estimate"] > 0 < causes.loc["slow hands", "estimate"]


@pytest.mark.parametrize(("game", "levels"), [("pachinko", 3), ("tailoring", 9)])
def test_there_is_a_chart_for_each_level_and_the_method_is_given_once(game, levels):
    found = balance.losses(game, runs=8)
    assert [one.title.split(":")[0] for one in found] == [f"Level {n + 1}" for n in range(levels)]
    assert ["The same runs are played" in one.text for one in found] == [True] + [False] * (
        levels - 1
    )
    assert len(found[-1].plot().patches) == len(found[-1].data)
    data = pd.concat(one.data for one in found)
    assert ((data.low >= 0) & (data.low <= data.estimate)).all()
    assert ((data.estimate <= data.high) & (data.high <= 1)).all()


@pytest.mark.parametrize("seconds", [170, 220, 275])
def test_a_level_that_ordinary_luck_loses_is_blamed_on_neither_luck_nor_supply(seconds):
    design = labgames.load("pastry").replace({"levels.2.time_limit": seconds})
    (found,) = balance.losses(design, level=2, runs=500)
    assert "played alone, with nothing carried over" in found.text
    causes = found.data.set_index("cause")
    assert found.title.endswith("even with its limits lifted")
    assert not causes.loc[["bad luck", "impossible supply"], "applies"].any()
    assert causes["estimate"].idxmax() == "design or strategy"


def test_a_lift_that_does_harm_costs_nothing_and_the_parts_still_sum():
    def won(**limits):
        bot = labgames.bot("pastry", "average", **limits)
        return balance.simulate("pastry", bot=bot, level=2, runs=1000)["won"].mean()

    assert won(slip_chance=0) < won()  # a slip can clear a burnt batch
    causes = split("pastry", level=2)
    assert causes.loc["poor choices", "estimate"] == 0 == causes["low"].min()
    assert causes["estimate"].sum() == pytest.approx(1 - won())


def test_no_cause_is_named_on_thin_evidence():
    (found,) = balance.losses("pastry", level=3, runs=12)
    assert found.title.endswith("with no one cause clearly the largest")


def test_a_run_that_is_cut_off_is_not_a_loss(as_written, monkeypatch):
    monkeypatch.setitem(vars(as_written.game), "max_seconds", 30)
    (found,) = balance.losses(as_written, level=1, runs=50)
    assert found.title.endswith("never lost; 100% of runs are cut off, neither won nor lost")
    causes = found.data.set_index("cause")["estimate"]
    assert causes["cut off"] == causes.sum() == 1


def test_a_time_that_was_cut_off_is_a_lower_bound_and_is_not_split():
    (found,) = balance.losses(labgames.load("farm").replace({"goal": 1e12}), runs=4)
    assert found.title.endswith("takes more than 1,440.0 minutes: 100% of runs are cut off")
    assert "neither won nor lost" in found.text
    assert found.data["estimate"].isna().all()


def test_a_race_that_can_be_lost_has_its_losses_split_and_not_its_time(as_written, monkeypatch):
    monkeypatch.setitem(vars(as_written.game), "ranks_by_time", True)
    assert " loses " in balance.losses(as_written, level=1, runs=200)[0].title
    assert "No run was won" in balance.losses(as_written, level=2, runs=20)[0].text
