import pytest

import balance
import labgames
from tests.labgames.bot_plays import KNOWN_LIMITS, play_by, plays_by_a_known_bot


@pytest.mark.parametrize("game", KNOWN_LIMITS)
def test_it_recovers_a_known_bot_and_foretells_held_out_plays_better_than_average(game):
    fit = balance.calibrate(plays_by_a_known_bot(game, 8))
    for name, truth in KNOWN_LIMITS[game].items():
        found = fit.data.loc[name]
        assert found.pinned_down, name
        assert found.low <= truth <= found.high, name
        assert found.estimate == pytest.approx(truth, rel=0.25), name
    errors = fit.held_out.query("quantity == 'inputs a minute'").groupby("bot")["error"].mean()
    assert errors["fitted"] < errors["average"]
    assert fit.held_out["play"].nunique() == 2


def test_little_play_gives_wider_intervals():
    def widths(**options):
        data = balance.calibrate(plays_by_a_known_bot("pastry", **options)).data
        return data["high"] - data["low"]

    assert (widths(count=4, max_seconds=30) > widths(count=12)).all()


def test_the_fitted_bot_is_simulated_and_tuned_for():
    bot = balance.calibrate(plays_by_a_known_bot("pastry", 4)).bot
    assert balance.simulate("pastry", bot=bot, level=3, runs=300)["won"].mean() < 0.1
    target = "average wins level 1 between 40% and 60%"
    tuned = balance.tune("pastry", "levels.1.time_limit", target, bot=bot, trials=15, runs=2000)
    wins = balance.simulate(tuned.design, bot=bot, level=1, runs=2000, seed=5)["won"].mean()
    assert 0.4 < wins < 0.6


def test_too_few_plays_are_refused_with_what_was_left_out():
    three = plays_by_a_known_bot("pastry", 3)
    with pytest.raises(labgames.InputError) as error:
        balance.calibrate([*three, three[0], play_by("pastry", max_seconds=2)])
    for part in "3 can be used, and a fit needs 4", "1 as a copy", "1 as under 20 inputs":
        assert part in str(error.value)


def test_plays_of_two_games_are_refused():
    with pytest.raises(labgames.InputError, match="Give those of one game"):
        balance.calibrate([play_by("pastry"), play_by("farm")])
