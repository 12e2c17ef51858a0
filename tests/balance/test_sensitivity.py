import numpy as np
import pytest

import balance
import labgames
from balance.analyses.sensitivity.sobol import sobol_indices
from balance.studies.pastry import exact_win_chance

DESIGN = labgames.load("pastry", "as_written")
LIMIT, BURN = "levels.1.time_limit", "levels.1.burn_chance"


@pytest.fixture(scope="module")
def study():
    names = ["score.batch", BURN, LIMIT]
    return balance.sensitivity(DESIGN, names, bot="perfect", level=1, runs=3000, samples=64)


def test_sobol_intervals_hold_the_known_indices_of_ishigamis_function():
    def ishigami(shares):
        x, y, z = np.moveaxis(np.pi * (2 * shares - 1), -1, 0)
        return np.sin(x) + 7 * np.sin(y) ** 2 + 0.1 * z**4 * np.sin(x)

    known = [(0.3139, 0.5576), (0.4424, 0.4424), (0, 0.2437)]
    for found, exact in zip(sobol_indices(ishigami, 3, 2048, 1), known, strict=True):
        for (estimate, low, high), value in zip(found, exact, strict=True):
            assert low <= value <= high < low + 0.2
            assert estimate == pytest.approx(value, abs=0.02)


def test_the_tornado_ranks_the_changes_that_the_exact_model_gives(study):
    data, before = study.tornado().data, exact_win_chance(DESIGN, 1)
    assert data["parameter"].unique().tolist() == [LIMIT, BURN, "score.batch"]
    assert data["value"].tolist() == [240, 360, 0.08, 0.12, 8, 12]
    for end in data.itertuples():
        exact = exact_win_chance(DESIGN.replace({end.parameter: end.value}), 1) - before
        assert end.estimate == pytest.approx(exact, abs=end.high - end.low)
    assert "1 made no clear difference" in study.tornado().text


def test_a_curve_shows_the_threshold_that_one_weight_hides(study):
    curves = study.curves()
    assert curves.title.startswith("The response to level 1 time limit bends")
    own = curves.data[curves.data["parameter"] == LIMIT]
    exact = [exact_win_chance(DESIGN.replace({LIMIT: limit}), 1) for limit in own["value"]]
    assert own["estimate"].tolist() == pytest.approx(exact, abs=0.03)
    assert len(curves.plot().child_axes) == 3


def test_sobol_gives_a_number_that_changes_nothing_no_share(study):
    shares = study.sobol().data.set_index(["parameter", "index"])
    assert shares.loc["score.batch", "high"].tolist() == [0, 0]
    assert shares.loc[(LIMIT, "in all"), "low"] > shares.loc[(BURN, "in all"), "high"]
    assert study.sobol().plot().get_xlabel().startswith("share of the variance")


def test_on_a_hopeless_level_it_says_that_nothing_matters():
    hopeless = balance.sensitivity(DESIGN, "levels.3.*", level=3, runs=50)
    for finding in hopeless.tornado(), hopeless.curves(), hopeless.sobol():
        assert finding.title.startswith("No number makes a clear difference")


@pytest.mark.parametrize("game", labgames.list_games())
def test_every_number_of_every_game_gets_a_span_that_the_design_accepts(game):
    data = balance.sensitivity(game, level=1, runs=2).tornado().data
    assert data["parameter"].nunique() > 10
    assert not data["parameter"].str.startswith("levels.2").any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parameters": ["livse"]}, "Did you mean 'lives'"),
        ({"parameters": ["burn_delay"]}, "no span around it"),
        ({"parameters": {"lives": (3, 3)}}, "nothing lies from 3 to 3"),
        ({"parameters": "levels.2.time_limit", "level": 1}, "belongs to level 2"),
        ({"parameters": []}, "none of them can move"),
        ({"samples": 100}, "power of 2, such as 128"),
        ({"metric": "wom"}, "Did you mean 'won'"),
    ],
)
def test_bad_input_is_refused_before_any_run(options, message):
    with pytest.raises(labgames.InputError, match=message):
        balance.sensitivity(DESIGN, **options)
