import subprocess
import sys

import pytest

import balance
import labgames
from balance.stats import estimate
from balance.wording import rate

DESIGN = labgames.load("pastry", "as_written")
BURN = "levels.1.burn_chance"
COOKIES, BROWNIES, CAKES = (f"levels.1.foods.{food}.odds" for food in DESIGN["levels.1.foods"])


def explore(*names, design=DESIGN, **options):
    return balance.explore(design, names, level=1, runs=300, **options)


def simulated(design):
    return rate(estimate(balance.simulate(design, level=1, runs=300)["won"].to_numpy()))


def test_a_slider_shows_its_estimate_beside_the_starting_one():
    explorer = explore(BURN)
    explorer._controls[BURN].value = 0.25
    moved = DESIGN.replace({BURN: 0.25})
    assert explorer.design == moved
    assert simulated(moved) != simulated(DESIGN)
    assert f"The average bot wins level 1 in {simulated(moved)} of runs." in explorer._readout.value
    assert f"Starting design: {simulated(DESIGN)}" in explorer._readout.value
    assert "300 runs each; seed 1; bot average" in explorer._readout.value


def test_every_parameter_gets_a_control_that_starts_at_its_value():
    explorer = balance.explore(DESIGN, list(DESIGN.kinds), runs=100)
    assert {name: control.value for name, control in explorer._controls.items()} == {
        name: DESIGN[name] for name in DESIGN.kinds
    }
    changes = {"spawn_mode": "bag", "timeout_costs_life": False, "lives": 2, "burn_delay": 0.5}
    for name, value in changes.items():
        explorer._controls[name].value = value
    assert explorer.design == DESIGN.replace(changes)


def test_other_odds_rescale_and_keep_their_proportions_after_a_trip_to_the_end():
    explorer = explore(COOKIES, CAKES)
    explorer._controls[COOKIES].value = 1
    assert explorer._controls[CAKES].value == 0
    explorer._controls[COOKIES].value = 0.67
    assert [explorer.design[BROWNIES], explorer.design[CAKES]] == pytest.approx([0.21, 0.12])
    assert "rescaled to sum to 1" in explorer._readout.value


def test_reset_restores_the_design_the_controls_and_the_readout():
    explorer = explore(BURN, COOKIES)
    at_start = explorer._readout.value
    explorer._controls[BURN].value = 0.3
    explorer._controls[COOKIES].value = 0.6
    explorer._reset_button.click()
    assert explorer.design == DESIGN
    assert explorer._controls[BURN].value == DESIGN[BURN]
    assert explorer._readout.value == at_start
    explorer._controls[COOKIES].value = 0.5
    assert explorer.design[BURN] == DESIGN[BURN]


def test_an_error_shows_in_the_cell_as_text_and_changes_nothing():
    design = DESIGN.replace({"levels.1.foods": {"<i>pies": {"odds": 1, "goal": 5}}})
    name = "levels.1.foods.<i>pies.odds"
    explorer = explore(name, design=design)
    explorer._controls[name].value = 0.5
    assert "Not changed" in explorer._readout.value
    assert "&lt;i&gt;pies" in explorer._readout.value
    assert explorer.design == design
    assert explorer._controls[name].value == 1


def test_a_metric_that_is_not_a_rate_shows_as_a_mean():
    mean = balance.simulate(DESIGN, level=1, runs=300)["seconds"].mean()
    assert (
        f"level 1, the mean of seconds is {mean:.2f} ("
        in explore(BURN, metric="seconds")._readout.value
    )


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        ([], {}, "one or more names"),
        (["livse"], {}, "Did you mean 'lives'"),
        (["levels.1"], {}, "is a table.*levels.1.time_limit"),
        (["levels.2.time_limit"], {}, "belongs to level 2.*nothing on level 1. Give level=2"),
        (["lives"], {"metric": "wom"}, "Did you mean 'won'"),
        (["lives"], {"metric": ["won", "score"]}, "one metric"),
    ],
)
def test_bad_input_is_refused_with_the_fix(names, options, message):
    with pytest.raises(labgames.InputError, match=message):
        explore(*names, **options)


def test_it_shows_as_a_widget_with_a_stable_text():
    bundle = explore(BURN)._repr_mimebundle_()
    assert bundle["text/plain"] == "Run this cell for the sliders."
    assert "application/vnd.jupyter.widget-view+json" in bundle


def test_importing_balance_loads_no_heavy_library():
    # Numba imports the bare scipy package to read its version, which costs nothing.
    heavy = {"ipywidgets", "matplotlib", "scipy.stats", "scipy.sparse"}
    code = f"import sys, balance; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
