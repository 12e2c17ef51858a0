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


def test_bad_luck_is_what_the_exact_model_says_that_nobody_can_win(as_written):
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
def test_there_is_a_chart_for_each_level_with_the_method(game, levels):
    found = balance.losses(game, runs=8)
    assert [one.title.split(":")[0] for one in found] == [f"Level {n + 1}" for n in range(levels)]
    assert "The same runs are played" in found[0].text
    assert len(found[-1].plot().patches) == 4
