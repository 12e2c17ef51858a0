import pytest

import balance
import labgames
from tests.labgames.bot_plays import play_by

KNOWN = {
    "pastry": {
        "reaction_seconds": 0.5,
        "taps_per_second": 3.2,
        "timing_error_seconds": 0.08,
        "slip_chance": 0.05,
    },
    "farm": {"reaction_seconds": 0.6, "taps_per_second": 7, "pointing_seconds": 0.6},
    "pachinko": {"reaction_seconds": 0.2, "taps_per_second": 6.5},
    "tailoring": {"think_seconds": 2.6, "taps_per_second": 3, "pointing_seconds": 0.7},
}


def plays_of(game, count, **options):
    bot = labgames.bot(game, **KNOWN[game])
    if game == "pastry":  # only a player who has to wait for the ovens shows a reaction time
        options["level"] = 1
    return [play_by(game, bot, seed=100 + number, **options) for number in range(count)]


@pytest.mark.parametrize("game", KNOWN)
def test_it_recovers_a_known_bot_and_foretells_held_out_plays_better_than_average(game):
    fit = balance.calibrate(plays_of(game, 8))
    for name, truth in KNOWN[game].items():
        found = fit.data.loc[name]
        assert found.pinned_down, name
        assert found.low <= truth <= found.high, name
        assert found.estimate == pytest.approx(truth, rel=0.25), name
    errors = fit.held_out.query("quantity == 'inputs a minute'").groupby("bot")["error"].mean()
    assert errors["fitted"] < errors["average"]
    assert fit.held_out["play"].nunique() == 2


def test_little_play_gives_wider_intervals():
    def widths(**options):
        data = balance.calibrate(plays_of("pastry", **options)).data
        return data["high"] - data["low"]

    assert (widths(count=4, max_seconds=30) > widths(count=12)).all()


def test_the_fitted_bot_is_simulated_and_tuned_for():
    bot = balance.calibrate(plays_of("pastry", 4)).bot
    assert balance.simulate("pastry", bot=bot, level=3, runs=300)["won"].mean() < 0.1
    target = "average wins level 1 between 40% and 60%"
    tuned = balance.tune("pastry", "levels.1.time_limit", target, bot=bot, trials=15, runs=2000)
    wins = balance.simulate(tuned.design, bot=bot, level=1, runs=2000, seed=5)["won"].mean()
    assert 0.4 < wins < 0.6


def test_too_few_plays_are_refused_with_what_was_left_out():
    three = plays_of("pastry", 3)
    with pytest.raises(labgames.InputError) as error:
        balance.calibrate([*three, three[0], play_by("pastry", max_seconds=2)])
    for part in "3 can be used, and a fit needs 4", "1 as a copy", "1 as under 20 inputs":
        assert part in str(error.value)


def test_plays_of_two_games_are_refused():
    with pytest.raises(labgames.InputError, match="Give those of one game"):
        balance.calibrate([play_by("pastry"), play_by("farm")])
