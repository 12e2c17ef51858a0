import subprocess
import sys
import threading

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


def readout(explorer):
    explorer._sharpener.wait()
    return explorer._readout.value


def simulated(design):
    return rate(estimate(balance.simulate(design, level=1, runs=300)["won"].to_numpy()))


def test_a_slider_shows_its_estimate_beside_the_starting_one():
    explorer = explore(BURN)
    explorer._controls[BURN].value = 0.25
    moved = DESIGN.replace({BURN: 0.25})
    assert explorer.design == moved
    assert simulated(moved) != simulated(DESIGN)
    assert f"The average bot wins level 1 in {simulated(moved)} of runs." in readout(explorer)
    assert f"Pinned: {simulated(DESIGN)}" in explorer._readout.value
    assert "300 runs each; seed 1; bot average" in explorer._readout.value


def test_every_parameter_gets_a_control_that_starts_at_its_value():
    explorer = balance.explore(DESIGN, runs=100)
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
    assert "rescaled to sum to 1" in readout(explorer)


def test_reset_restores_the_design_the_controls_and_the_readout():
    explorer = explore(BURN, COOKIES)
    at_start = readout(explorer)
    explorer._controls[BURN].value = 0.3
    explorer._controls[COOKIES].value = 0.6
    explorer._buttons["Reset"].click()
    assert explorer.design == DESIGN
    assert explorer._controls[BURN].value == DESIGN[BURN]
    assert readout(explorer) == at_start
    explorer._controls[COOKIES].value = 0.5
    assert explorer.design[BURN] == DESIGN[BURN]


def test_an_error_shows_in_the_cell_as_text_and_changes_nothing():
    design = DESIGN.replace({"levels.1.foods": {"<i>pies": {"odds": 1, "goal": 5}}})
    name = "levels.1.foods.<i>pies.odds"
    explorer = explore(name, design=design)
    explorer._controls[name].value = 0.5
    assert "Not done" in explorer._message.value
    assert "&lt;i&gt;pies" in explorer._message.value
    assert explorer.design == design
    assert explorer._controls[name].value == 1


def test_an_estimate_comes_early_and_a_newer_move_cancels_its_sharpening():
    explorer = balance.explore(DESIGN, BURN, level=1, runs=1_000_000)
    shown, first_shown, moved = [], threading.Event(), threading.Event()

    def show(progress, is_wanted):
        shown.append((progress.question.now.design[BURN], progress.runs))
        if shown[-1][0] == 0.2:
            first_shown.set()
            moved.wait()

    explorer._sharpener._show = show
    explorer._controls[BURN].value = 0.2
    first_shown.wait()
    explorer._start.runs = 500
    for burn in 0.3, 0.4, 0.5:
        explorer._controls[BURN].value = burn
    moved.set()
    explorer._sharpener.wait()
    (early, few), *later = [one for one in shown if one[0] != DESIGN[BURN]]
    assert (early, few < 1000) == (0.2, True)
    assert {burn for burn, _ in later} == {0.5}
    assert later[-1] == (0.5, 500)


def test_pin_makes_these_numbers_the_baseline():
    explorer = explore(BURN)
    explorer._controls[BURN].value = 0.25
    explorer._buttons["Pin"].click()
    assert f"Pinned: {simulated(explorer.design)}. Change: +0.0" in readout(explorer)


def test_the_menus_change_the_question():
    explorer = explore(BURN, metric="sold_cakes")
    explorer._menus["bot"].value = "expert"
    explorer._menus["level"].value = 2
    explorer._controls[BURN].value = 0.2
    assert "expert bot plays level 2, the mean of sold_cakes" in readout(explorer)
    assert "Nobody can win level 2" in readout(explorer)
    assert "belongs to level 1, which is not being played" in readout(explorer)
    explorer._menus["level"].value = 0
    assert "The expert bot wins the whole game" in readout(explorer)


def test_save_needs_a_name_and_asks_before_it_replaces_a_preset():
    DESIGN.save("mine")
    explorer = explore(BURN)
    explorer._controls[BURN].value = 0.25
    for name, message in ("../up.toml", "Type a name"), ("mine", "Press Save again"):
        explorer._name.value = name
        explorer._buttons["Save"].click()
        assert message in explorer._message.value
    assert labgames.load("pastry", "mine") == DESIGN
    explorer._buttons["Save"].click()
    assert labgames.load("pastry", "mine")[BURN] == 0.25


@pytest.mark.parametrize("game", labgames.list_games())
def test_any_game_gets_controls_a_chart_and_a_game_to_play(game):
    explorer = balance.explore(game, runs=20)
    assert "20 runs each" in readout(explorer)
    assert bytes(explorer._chart.value).startswith(b"\x89PNG")
    assert all(one.value == explorer.design[name] for name, one in explorer._controls.items())
    explorer._buttons["Play"].click()
    assert explorer._message.value == ""
    assert explorer._game.children[0]._app.match.values is explorer.design.values


def test_a_metric_that_is_not_a_rate_shows_as_a_mean():
    mean = balance.simulate(DESIGN, level=1, runs=300)["seconds"].mean()
    assert f"level 1, the mean of seconds is {mean:.2f} (" in readout(
        explore(BURN, metric="seconds")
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
    heavy = {"ipywidgets", "matplotlib", "scipy.stats", "scipy.sparse", "optuna", "jinja2"}
    code = f"import sys, balance; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
