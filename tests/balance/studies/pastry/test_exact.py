import numpy as np
import pytest
from scipy import stats

import balance
import labgames
from balance.studies import pastry
from balance.studies.pastry import exact
from labgames.games.pastry import Batch, Key, Phase

WRITTEN = labgames.load("pastry", "as_written")
BALANCED = labgames.load("pastry", "balanced")
PER_STATION = {"spawn_mode": "per_station"}
RUNS = 20_000
# By the Dvoretzky–Kiefer–Wolfowitz inequality, a true curve strays further once in 10,000 times.
MARGIN = np.sqrt(np.log(2 / 1e-4) / (2 * RUNS))


def simulated_curve(design, level, seconds):
    runs = balance.simulate(design, bot="perfect", level=level, runs=RUNS, seed=11)
    return np.searchsorted(np.sort(runs.loc[runs["won"], "seconds"]), seconds, "right") / RUNS


@pytest.mark.parametrize(
    ("changes", "known"),
    [({}, 0.904003), (PER_STATION, 0.905783), ({"levels.1.burn_chance": 0}, 0.996563)],
)
def test_level_1_has_its_known_chances(changes, known):
    assert pastry.exact_win_chance(WRITTEN.replace(changes), 1) == pytest.approx(known, abs=5e-7)


@pytest.mark.parametrize(("level", "known"), [(2, "4e-10"), (3, "3e-45")])
def test_later_levels_are_hopeless_as_written(level, known):
    assert pastry.exact_win_chance(WRITTEN, level) == 0
    assert f"{pastry.exact_win_chance(WRITTEN.replace(PER_STATION), level):.0e}" == known


def test_one_food_with_no_blocking_is_a_binomial():
    foods = {"pies": {"odds": 0.7, "goal": 60}, "spare": {"odds": 0.3, "goal": 0}}
    curve = pastry.exact_curve(WRITTEN.replace({"levels.1.foods": foods, "burnt_seconds": 3}), 1)
    np.testing.assert_allclose(curve, stats.binom.sf(59, np.arange(1, 101), 0.7 * 0.9), atol=1e-12)
    assert list(curve.index[[0, 1, -1]]) == [0, 3, 297]


@pytest.mark.parametrize("mode", ["single_draw", "per_station"])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"burnt_seconds": 9.001},
        {"burnt_seconds": 7.5, "levels.1.burn_chance": 0.25},
        {"burnt_seconds": 0, "levels.1.burn_chance": 0.3},
        {"burn_delay": 0.001, "levels.1.burn_chance": 0.5},
        {"levels.1.spawn_interval": 2.3, "levels.1.time_limit": 200.1, "overflow": "optional"},
        {"levels.1.foods.cookies.goal": 0, "levels.1.foods.cakes.goal": 16},
    ],
    ids=str,
)
def test_the_simulation_follows_the_exact_curve(mode, changes):
    design = WRITTEN.replace({"spawn_mode": mode, **changes})
    curve = pastry.exact_curve(design, 1)
    assert curve.iloc[-1] > 0.1
    assert np.abs(simulated_curve(design, 1, curve.index) - curve).max() < MARGIN


@pytest.mark.parametrize("level", [2, 3])
def test_large_levels_are_refused_and_then_bounded(level):
    with pytest.raises(labgames.InputError, match=f"level {level}: .* states.*exact_bounds"):
        pastry.exact_win_chance(BALANCED, level)
    bounds = pastry.exact_bounds(BALANCED, level)
    simulated = simulated_curve(BALANCED, level, bounds.index)
    assert (bounds["low"] - MARGIN < simulated).all()
    assert (simulated < bounds["high"] + MARGIN).all()
    assert 0 < bounds["high"].iloc[-1] - bounds["low"].iloc[-1] < 0.01


def test_the_bounds_hold_the_exact_curve(monkeypatch):
    foods = {name: {"odds": 0.25, "goal": goal} for goal, name in enumerate("abcd", 2)}
    design = WRITTEN.replace({"levels.1.foods": foods})
    curve = pastry.exact_curve(design, 1)
    monkeypatch.setattr(exact, "MAX_STATES", 300)  # room for pairs alone
    bounds = pastry.exact_bounds(design, 1)
    assert (bounds["high"] - bounds["low"]).max() > 0.01
    assert curve.between(bounds["low"] - 1e-12, bounds["high"] + 1e-12).all()


@pytest.mark.parametrize(
    ("changes", "level", "message"),
    [
        ({"spawn_mode": "bag"}, 1, "does not cover spawn_mode bag"),
        ({"levels.1.spawn_interval": 0.05}, 1, "limits are.*Simulate the perfect bot"),
        ({}, 4, "level: 4 is out of range"),
    ],
)
def test_what_is_not_covered_is_refused(changes, level, message):
    with pytest.raises(labgames.InputError, match=message):
        pastry.exact_bounds(WRITTEN.replace(changes), level)


def clears_burnt_batches(sight):
    """Spends a spare life to free the station of a food that is behind the clock."""
    if sight.phase != Phase.PLAYING:
        return Key.CONTINUE
    if sight.held != Batch.NONE:
        return Key.DOWN
    if sight.at_counter:
        return Key.UP
    for food in range(sight.foods):
        station = sight.stations[food]
        behind = station.sold < station.goal * sight.ms / sight.deadline_ms
        worth_a_life = station.batch == Batch.BURNT and behind and sight.lives > 1
        if station.batch == Batch.GOOD or worth_a_life:
            if food == sight.column:
                return Key.UP
            return Key.LEFT if food < sight.column else Key.RIGHT
    return None


def test_perfect_can_be_beaten_but_not_its_chance_with_no_burning():
    bot = labgames.bot("pastry", clears_burnt_batches, taps_per_second=20)
    runs = balance.simulate(BALANCED, bot=bot, level=2, runs=4000)
    won = balance.summarize(runs, "won").loc["won"]
    perfect = pastry.exact_bounds(BALANCED, 2)["high"].iloc[-1]
    ceiling = pastry.exact_win_chance(BALANCED.replace({"levels.2.burn_chance": 0}), 2)
    assert (round(perfect, 2), round(ceiling, 2)) == (0.62, 0.97)
    assert 0.69 < won.low < won.high < 0.73
    assert "no ceiling" in pastry.GoalStudy(WRITTEN, runs=100).answer().text
