import html
import re
import subprocess
import sys
import threading

import numpy as np
import pytest

import balance
import labgames
from balance.estimates.stats import Estimate, estimate
from balance.explorer import charts
from balance.presentation.wording import rate
from labgames import folders
from tests.labgames.guide import fishing

DESIGN = labgames.load("pastry", "as_written")
BALANCED = labgames.load("pastry", "balanced")
BURN, INTERVAL = "levels.1.burn_chance", "levels.1.spawn_interval"
COOKIES, BROWNIES, CAKES = (f"levels.1.foods.{food}.odds" for food in DESIGN["levels.1.foods"])


def explore(*names, design=DESIGN, **options):
    return balance.explore(design, names, **{"level": 1, "runs": 300} | options)


def text(widget):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", widget.value)).split())


def answer(explorer):
    explorer._estimator.wait()
    return text(explorer._answer)


def row(explorer, name):
    return explorer._sliders.rows[name]


def drag(explorer, name, value):
    row(explorer, name).slider.value = row(explorer, name).stops.index(value)


def click(explorer, label):
    explorer._buttons[label].click()


def save(explorer, name):
    explorer._name.value = name
    click(explorer, "Save")
    return text(explorer._message)


def is_asking(explorer):
    return explorer._buttons["Replace"] in explorer._notice.children


def every_step(explorer, monkeypatch):
    """Each step of the work on the present question."""
    steps = []
    explorer._estimator.wait()
    explorer._estimator._stocks.clear()
    monkeypatch.setattr("balance.explorer.estimating._SHOW_EVERY_SECONDS", -1)
    explorer._estimator._show = steps.append
    explorer._ask()
    explorer._estimator.wait()
    return steps


def simulated(design):
    return rate(estimate(balance.simulate(design, level=1, runs=300)["won"].to_numpy()))


def test_a_slider_shows_its_estimate_beside_the_starting_one():
    explorer = explore(BURN)
    drag(explorer, BURN, 0.25)
    moved = DESIGN.replace({BURN: 0.25})
    assert explorer.design == moved
    assert simulated(moved) != simulated(DESIGN)
    assert f"Win rate on level 1, average bot {simulated(moved)}" in answer(explorer)
    assert f"Pinned: {simulated(DESIGN)}" in answer(explorer)
    assert answer(explorer).endswith("300 runs each; seed 1; bot average.")
    assert row(explorer, BURN).field.value == "0.25"
    assert text(row(explorer, BURN).label) == ("Burn chance was 0.1 That a batch is doomed to burn")
    assert text(explorer._title) == "Pastry Shop as_written, 1 changed"


def test_every_parameter_gets_a_control_with_its_meaning_owner_and_unit():
    explorer = balance.explore(DESIGN, runs=100)
    assert list(explorer._sliders.rows) == list(DESIGN.kinds)
    assert explorer._sliders.menu.options[1:] == (
        "General",
        "Score",
        *(f"Level {n}" for n in "123"),
    )
    goal = row(explorer, "levels.2.foods.cakes.goal").label
    assert text(goal) == "Cakes · goal (batches) Good batches to sell"
    assert 'title="levels.2.foods.cakes.goal"' in goal.value
    changes = {"spawn_mode": "bag", "timeout_costs_life": False, "lives": "2", "burn_delay": "0.5"}
    for name, value in changes.items():
        row(explorer, name).field.value = value
    assert explorer.design == DESIGN.replace(changes)


def test_a_level_brings_its_own_sliders_first():
    explorer = balance.explore(DESIGN, level=2, runs=100)
    explorer._menus["level"].value = 3
    own = [name for name in DESIGN.kinds if name.startswith("levels.3.")]
    shared = [name for name in DESIGN.kinds if not name.startswith("levels.")]
    assert list(explorer._sliders.rows) == own + shared
    explorer._sliders.menu.value = "Level 3"
    assert list(explorer._sliders.rows) == own


def test_named_sliders_follow_the_level_and_no_change_is_hidden():
    explorer = explore("lives", "levels.2.time_limit", "levels.2.foods.donuts.goal", level=2)
    explorer._menus["level"].value = 1  # which has no donuts
    assert list(explorer._sliders.rows) == ["levels.1.time_limit", "lives"]
    drag(explorer, "levels.1.time_limit", 200)
    explorer._menus["level"].value = 0
    assert set(explorer._sliders.rows) == {
        *("lives", "levels.2.time_limit", "levels.2.foods.donuts.goal", "levels.1.time_limit")
    }
    assert row(explorer, "levels.1.time_limit").field.value == "200"


def test_twelve_levels_open_on_one_heading():
    design = DESIGN.replace({"levels": dict.fromkeys(range(1, 13), DESIGN["levels.1"])})
    explorer = balance.explore(design, runs=20)
    assert explorer._sliders.menu.value == "General"
    explorer._menus["level"].value = 12
    assert {name.split(".")[1] for name in explorer._sliders.rows if "levels" in name} == {"12"}


@pytest.mark.parametrize(("typed", "value"), [("60", 60), ("1.2345", 1.2345), ("0:20", 20)])
def test_a_typed_value_is_taken_exactly_and_the_slider_grows_to_it(typed, value):
    explorer = explore(INTERVAL)
    own = row(explorer, INTERVAL)
    assert own.stops[-1] == 9
    own.field.value = typed
    assert explorer.design[INTERVAL] == value
    assert own.stops[own.slider.value] == pytest.approx(value, abs=0.05)
    click(explorer, "Reset")
    assert (own.stops[-1], own.stops[own.slider.value], own.field.value) == (9, 3, "3")


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        (BURN, "6", "6 is out of range.*0 to 1"),
        ("lives", "2.5", "not whole.*from 1 to"),
        ("lives", "1000", "out of range.*from 1 to"),
        (INTERVAL, "<b>", "'<b>' is not a number"),
        (INTERVAL, "", "not a number"),
    ],
)
def test_a_refused_value_is_explained_in_its_row(name, typed, message):
    explorer = explore(name)
    own = row(explorer, name)
    before, own.field.value = own.field.value, typed
    assert re.search(f"Not changed.*{message}", text(own.label))
    assert (explorer.design, own.field.value) == (DESIGN, before)
    own.slider.value += 1
    assert "Not changed" not in text(own.label)


def test_other_odds_rescale_and_keep_their_proportions_after_a_trip_to_the_end():
    explorer = explore(COOKIES, CAKES)
    drag(explorer, COOKIES, 1)
    assert (row(explorer, CAKES).slider.value, row(explorer, CAKES).field.value) == (0, "0")
    drag(explorer, COOKIES, 0.67)
    assert [explorer.design[BROWNIES], explorer.design[CAKES]] == pytest.approx([0.21, 0.12])
    assert "rescaled to sum to 1: brownies 0.21, cakes 0.12." in text(explorer._message)


def test_reset_restores_the_design_the_controls_and_the_answer():
    explorer = explore(BURN, COOKIES)
    at_start = answer(explorer)
    drag(explorer, BURN, 0.3)
    drag(explorer, COOKIES, 0.6)
    click(explorer, "Reset")
    assert explorer.design == DESIGN
    assert row(explorer, BURN).field.value == "0.1"
    assert answer(explorer) == at_start
    drag(explorer, COOKIES, 0.5)
    assert explorer.design[BURN] == DESIGN[BURN]


def test_names_stay_text_and_a_refused_move_changes_nothing():
    foods = {"<i>pies": {"odds": 1, "goal": 5}}
    design = DESIGN.replace({"levels.1.foods": foods, "targets": ["sold_<i>pies is above 1"]})
    design.name, name = "<i>mine", "levels.1.foods.<i>pies.odds"
    explorer = explore(name, design=design, level=None, metric="seconds")
    explorer._menus["level"].value = 1
    explorer._menus["metric"].value = "sold_<i>pies"
    drag(explorer, name, 0.5)
    own = row(explorer, name)
    assert "Not changed" in text(own.label)
    assert (explorer.design, own.stops[own.slider.value]) == (design, 1)
    assert "<i>pies" in answer(explorer)
    for widget in own.label, explorer._title, explorer._answer:
        assert "&lt;i&gt;" in widget.value
        assert not re.search("<i>(pies|mine)", widget.value)


def test_an_estimate_comes_early_and_a_newer_move_cancels_the_rest():
    explorer = balance.explore(DESIGN, BURN, level=1, runs=1_000_000)
    shown, first_shown, moved = [], threading.Event(), threading.Event()

    def show(progress):
        shown.append((progress.question.now.design[BURN], progress.runs))
        if shown[-1][0] == 0.2:
            first_shown.set()
            moved.wait()

    explorer._estimator._show = show
    drag(explorer, BURN, 0.2)
    first_shown.wait()
    explorer._start.runs = 500
    for burn in 0.3, 0.4, 0.5:
        drag(explorer, BURN, burn)
    moved.set()
    explorer._estimator.wait()
    (early, few), *later = [one for one in shown if one[0] != DESIGN[BURN]]
    assert (early, few < 1000) == (0.2, True)
    assert {burn for burn, _ in later} == {0.5}
    assert later[-1] == (0.5, 500)


@pytest.mark.parametrize("design", [DESIGN, BALANCED], ids=["as_written", "balanced"])
def test_the_verdicts_are_those_of_check(design, monkeypatch):
    explorer = explore("lives", design=design, level=None, runs=800)
    last = every_step(explorer, monkeypatch)[-1]
    checked = balance.check(design, runs=800)._outcomes
    assert last.outcomes == {one.target.text: one for one in checked}
    assert len({one.verdict for one in checked}) > 1
    for one in checked:
        assert f"{one.verdict} {one.target.text}" in text(explorer._verdicts)


def test_the_answer_stands_against_its_own_target():
    explorer = explore(BURN, design=BALANCED, runs=2000)
    assert "target met average wins level 1 between 80% and 90%" in answer(explorer)
    assert 'class="band" style="left: 80.0%; right: 10.0%"' in explorer._answer.value
    assert "level 2" not in text(explorer._verdicts)
    drag(explorer, BURN, 0.4)
    assert "target missed" in answer(explorer)
    explorer._menus["bot"].value = "expert"
    assert "no target for this bot" in answer(explorer)


def test_a_mean_has_no_verdict_until_all_its_runs_are_in(monkeypatch):
    design = DESIGN.replace({"targets": ["seconds on level 1 is at most 60 minutes"]})
    explorer = explore(BURN, design=design, metric="seconds", runs=800)
    steps = every_step(explorer, monkeypatch)
    looks = {one.runs: one.verdict for step in steps for one in step.outcomes.values()}
    assert looks == {100: "undecided", 200: "undecided", 400: "undecided", 800: "met"}
    assert " minutes (" in answer(explorer)
    explorer._show(steps[0])
    assert "… measuring" in answer(explorer)


@pytest.mark.parametrize(
    ("target", "metric", "runs", "reason"),
    [
        ("average wins level 1 at least 1%", "won", 99, "a verdict takes at least 100 runs"),
        ("cut_off on level 1 is at most 0.1%", "cut_off", 300, "0.0% ("),
        ("sold_cakes on level 1 is at most 5", "sold_cakes", 300, "the same in all 300 runs"),
    ],
)
def test_thin_evidence_is_undecided(target, metric, runs, reason):
    no_cakes = {COOKIES: 0.5, BROWNIES: 0.5, CAKES: 0, "levels.1.foods.cakes.goal": 0}
    design = DESIGN.replace({"targets": [target], **no_cakes})
    found = answer(explore(BURN, design=design, metric=metric, runs=runs))
    assert f"target undecided {target}" in found
    assert reason in found


def test_a_bad_target_is_named_and_the_rest_are_judged():
    design = DESIGN.replace({"targets": ["scroe is above 1", "lives is at most 9"]})
    explorer = explore("lives", design=design, level=None, runs=20)
    answer(explorer)
    assert re.search("Did you mean 'score'.* met lives is at most 9", text(explorer._verdicts))


def test_the_charts_put_each_mark_at_its_value():
    drawn = charts.intervals({"now": Estimate(40, 20, np.inf)}, [-np.inf, 100 / 1.15], False)
    assert (drawn["lines"]["now"], drawn["band"]) == ((40, 20, 100), [0, 86.96])
    drawn = charts.histogram({"now": np.array([0, 1, 1, 1, np.nan])}, whole=True)
    corners = np.array([point.split(",") for point in drawn["outlines"]["now"].split()], float)
    top, middle = min(corners[:, 1]), corners[1, 1]
    assert (100 - top) / (100 - middle) == pytest.approx(3, rel=0.01)
    assert [label for _, label in drawn["up"]][-1] == "60"
    assert charts.histogram({"now": np.array([np.nan])}, whole=False)["outlines"]["now"]


def test_pin_makes_these_numbers_the_baseline():
    explorer = explore(BURN)
    drag(explorer, BURN, 0.25)
    click(explorer, "Pin")
    drag(explorer, BURN, 0.3)
    assert f"Pinned: {simulated(DESIGN.replace({BURN: 0.25}))}" in answer(explorer)


def test_the_menus_change_the_question():
    explorer = explore(BURN, metric="sold_cakes")
    explorer._menus["bot"].value = "expert"
    explorer._menus["level"].value = 2
    assert "Sold cakes (mean) on level 2, expert bot" in answer(explorer)
    assert "cannot be won" in answer(explorer)
    assert "impossible Nobody can win level 2" in text(explorer._verdicts)
    explorer._menus["level"].value = 0
    assert "Win rate in the whole game, expert bot" in answer(explorer)


def test_save_asks_each_time_before_it_replaces_a_preset():
    explorer = explore(BURN)
    assert "Saved as" in save(explorer, " mine ")
    for burn in 0.25, 0.3:
        before = labgames.load("pastry", "mine")
        drag(explorer, BURN, burn)
        for _ in range(2):  # a double click is no answer
            assert save(explorer, "mine") == "There is a preset called mine. Replace it?"
        click(explorer, "Cancel")
        assert not is_asking(explorer)
        save(explorer, "mine")
        assert is_asking(explorer)
        assert labgames.load("pastry", "mine") == before
        click(explorer, "Replace")
        assert labgames.load("pastry", "mine")[BURN] == burn


def test_another_name_withdraws_the_question():
    DESIGN.save("mine")
    explorer = explore(BURN)
    drag(explorer, BURN, 0.25)
    save(explorer, "mine")
    explorer._name.value = "other"
    assert not is_asking(explorer)
    click(explorer, "Replace")  # a click that was already on its way
    assert labgames.load("pastry", "mine") == DESIGN


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (" ", "type a name"),
        ("a/b", "cannot hold “/”"),
        ("../up.toml", "cannot hold “.” or “/”"),
        ("as_written", "holds the designer's numbers"),
        ("As_Written", "holds the designer's numbers"),
        ("con", "Not done: Windows keeps the name"),
        ("Mine", "there is a preset called mine"),
        ("folder", "cannot be written"),
    ],
)
def test_save_says_what_is_wrong_with_a_name_and_offers_nothing(name, message):
    DESIGN.save("mine")
    (folders.own_presets("pastry") / "folder.toml").mkdir()
    explorer = explore(BURN, runs=20)
    assert message in save(explorer, name)
    assert not is_asking(explorer)
    assert len(list(folders.own_presets("pastry").iterdir())) == 2


def test_save_asks_before_it_hides_a_shipped_preset():
    explorer = explore(BURN, runs=20)
    assert "labgames comes with a preset called balanced" in save(explorer, "balanced")
    assert labgames.load("pastry", "balanced") == BALANCED
    click(explorer, "Replace")
    assert labgames.load("pastry", "balanced") == DESIGN


def test_a_game_waits_behind_the_sliders_until_the_numbers_change():
    explorer = explore(BURN, runs=20)
    click(explorer, "Play")
    (first,) = explorer._game.children
    click(explorer, "Back to sliders")
    click(explorer, "Play")
    assert explorer._game.children == (first,)
    drag(explorer, BURN, 0.25)
    click(explorer, "Play")
    assert explorer._game.children[0]._app.setup.values is explorer.design.values


@pytest.mark.usefixtures("own_games")
@pytest.mark.parametrize("game", [*labgames.list_games(), "a kit game"])
def test_any_game_gets_controls_charts_and_a_game_to_play(game):
    explorer = balance.explore(fishing() if game == "a kit game" else game, runs=20)
    start = explorer.design
    assert "20 runs each" in answer(explorer)
    assert '<polyline class="now"' in explorer._answer.value
    assert ("not judged" in text(explorer._verdicts)) == (game not in {"pastry", "a kit game"})
    for heading in explorer._sliders.menu.options[1:]:
        explorer._sliders.menu.value = heading
        for name, own in explorer._sliders.rows.items():
            assert own.kind.clean(own.field.value) == start[name]
            assert not hasattr(own, "slider") or own.stops[own.slider.value] == start[name]
    click(explorer, "Play")
    assert explorer._message.value == ""
    assert explorer._game.children[0]._app.setup.values is start.values


def test_a_metric_that_is_not_a_rate_shows_as_a_mean():
    mean = balance.simulate(DESIGN, level=1, runs=300)["seconds"].mean()
    assert f"Length of a run (mean) on level 1, average bot {mean:.2f} s (" in answer(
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
    heavy = {"ipywidgets", "matplotlib", "scipy.stats", "scipy.sparse", "sklearn", "jinja2"}
    code = f"import sys, balance; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
