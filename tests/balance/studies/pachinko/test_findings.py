"""The studies on short designs whose answers are known in advance."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import labgames
from balance.stats import Estimate
from balance.studies import pachinko
from balance.studies.pachinko import aims
from balance.studies.pachinko.plays import Plays
from balance.studies.pachinko.prices import most_affordable
from balance.studies.pachinko.rates import FRUIT, ROCKS, where_the_aim_lies
from balance.studies.verdicts import Aim, Verdict, is_worse, judge, report, shortfall

AS_WRITTEN = labgames.load("pachinko", "as_written")
SHORT = AS_WRITTEN.replace({"round_seconds": 12, "health": 1, "levels.3": None})
CALM = SHORT.replace({"round_seconds": 5, "levels.1.rock_rate": 0, "levels.2.rock_rate": 0})


def plays(design):
    return Plays(design, labgames.bot("pachinko"), runs=100, seed=1)


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        ((0.5, 0.46, 0.54), Verdict.MET),
        ((0.53, 0.5, 0.56), Verdict.PROBABLY_MET),
        ((0.43, 0.4, 0.46), Verdict.PROBABLY_MISSED),
        ((0.6, 0.56, 0.64), Verdict.MISSED),
    ],
)
def test_a_verdict_is_firm_only_if_the_whole_interval_agrees(found, verdict):
    assert aims.judge(Estimate(*found), 0.45, 0.55) == verdict


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [
        ([(5, 3, 7), (-1, -3, 1)], Verdict.MET),
        ([(5, 3, 7), (-2, -3, -1)], Verdict.MISSED),
        ([(1, -1, 3), (0, 0, 0)], Verdict.PROBABLY_MET),
        ([(0, 0, 0), (0, 0, 0)], Verdict.MISSED),
    ],
)
def test_an_item_needs_a_clear_gain_and_no_clear_loss(effects, verdict):
    assert aims.judge_item([Estimate(*one) for one in effects], 1) == verdict


def test_among_many_comparisons_a_narrow_gain_or_loss_is_not_clear():
    gain, narrow_gain = Estimate(9, 7, 11), Estimate(3, 1, 5)
    loss, narrow_loss = Estimate(-9, -11, -7), Estimate(-3, -5, -1)
    assert aims.judge_item([narrow_gain], 32) == Verdict.PROBABLY_MET
    assert aims.judge_item([gain, narrow_loss], 32) == Verdict.MET
    assert aims.judge_item([gain, loss], 32) == Verdict.MISSED


def test_a_wallet_buys_the_cheapest_first_until_the_inventory_is_full():
    design = AS_WRITTEN.replace({"inventory_slots": 2, "upgrades.health.price": 50})
    # Health at 50, 75 and 112, two power-ups at 100, and then upgrades at 200.
    wallets = np.array([49, 50, 125, 437, 636, 637, 125])
    tiers = pd.DataFrame({"health": [0] * 6 + [3]})
    assert most_affordable(design, wallets, tiers).tolist() == [0, 1, 2, 5, 5, 6, 1]


def test_with_no_pegs_or_scatter_balls_land_evenly_under_the_spline():
    design = SHORT.replace(
        {"spawner.scatter": 0, "levels.2.pegs": "." * 41, "levels.2.spline": "100,100 300,100"}
    )
    places = pachinko.landing_places(design, 2, balls=4000)
    assert np.quantile(places, [0, 0.25, 0.5, 1]) == pytest.approx([100, 150, 200, 300], abs=5)


def test_a_useless_item_and_an_overpriced_one_miss_their_aims():
    design = SHORT.replace({"upgrades.catch_width.gain": 0, "upgrades.catch_width.price": 900})
    first_shop, helps, outclassed = aims.shop_aims(plays(design))
    assert first_shop.verdict == Verdict.MISSED
    assert helps.verdict < Verdict.MET
    assert "Catch Width" in helps.measured
    assert outclassed.verdict == Verdict.MISSED
    assert "Catch Width" in outclassed.measured


def test_the_search_mends_survival_and_the_first_shop_and_keeps_the_reading():
    design = SHORT.replace({"levels.1.rock_rate": 2, "coins": 900, "on_death": "game_over"})
    better = pachinko.ShopStudy(design, runs=100).recommendation().design
    assert better["on_death"] == "game_over"
    for aim in aims.first_shop, lambda runs: aims.survives(runs, 1):
        assert aim(plays(design)).verdict == Verdict.MISSED
        assert aim(plays(better)).verdict >= Verdict.PROBABLY_MET


def test_a_headline_counts_only_clear_verdicts_as_met_or_missed():
    title = report("It", [Aim("aim", "", verdict) for verdict in Verdict], "").title
    assert title == "It clearly meets 1 of 4 aims and misses 1; 2 are undecided"


def test_an_item_that_only_leans_upward_is_no_pass(monkeypatch):
    monkeypatch.setattr(aims, "judge_item", lambda *_: Verdict.PROBABLY_MET)
    assert aims.shop_aims(plays(CALM))[1].verdict == Verdict.PROBABLY_MISSED


def test_a_missed_aim_is_worse_only_if_it_is_clearly_further_off():
    def aim(share):
        found = Estimate(share, share - 0.02, share + 0.02)
        return Aim("", "", judge(found, 0, 0.1), shortfall(found, 0, 0.1))

    after = [is_worse(aim(0.3), aim(share)) for share in (0.05, 0.2, 0.31, 0.4)]
    assert after == [False, False, False, True]


def test_a_recommendation_names_what_it_makes_worse_even_in_the_other_study():
    # Survival falls to its aim only with more rocks, and those crowd the floor.
    design = SHORT.replace({"health": 3, "levels.1.rock_rate": 0, "levels.2.rock_rate": 0})
    advice = pachinko.ShopStudy(design, runs=100).recommendation()
    assert "still misses" in advice.title
    assert "Made worse: “two boulders" in advice.text


def test_a_power_up_is_valued_after_a_shop_and_the_legend_keeps_its_order():
    design = SHORT.replace({"levels.1.rock_rate": 0, "levels.2.rock_rate": 2})
    shop = pachinko.ShopStudy(design.replace({"power_ups.armor.seconds": 10}), runs=100)
    found = shop.survival_per_coin()
    assert found.data.set_index("item").loc["Armor", "low"] > 0
    assert found.data["kind"].iloc[0] == "power-up"
    assert found.plot(Figure().subplots()).get_legend().get_texts()[0].get_text() == "upgrade"


@pytest.mark.parametrize(
    ("aim", "words"),
    [
        (0.5, r"^At this fruit rate, the aim of 50% lies between a rock rate of 1, .* and 2,"),
        (0.9, r"At a rock rate of 1, the aim of 90% lies between a fruit rate of 3, .* and 4,"),
        (0.99, "Every cell is below"),
    ],
)
def test_a_map_says_between_which_rates_the_aim_lies(aim, words):
    cells = pd.DataFrame(
        {ROCKS: [1, 2, 1, 2], FRUIT: [3, 3, 4, 4], "estimate": [0.8, 0.27, 0.95, 0.4]}
    )
    cells = cells.assign(low=cells["estimate"] - 0.02, high=cells["estimate"] + 0.02)
    assert re.search(words, where_the_aim_lies(cells, (1, 3), aim))


def test_a_map_explains_its_blanks_and_has_no_key_for_an_aim_that_no_cell_meets():
    design = SHORT.replace({"levels.2.rock_rate": 4, "levels.2.fruit_rate": 4, "health": 99})
    found = pachinko.OddsStudy(design, runs=100).survival_map(2)
    assert f"leaves out {15 - len(found.data)} of its 15 cells" in found.text
    keys = found.plot(Figure().subplots()).get_legend().get_texts()
    assert [key.get_text() for key in keys] == ["this design"]


def test_with_no_penalty_the_experiments_find_no_spiral():
    spiral = pachinko.ShopStudy(SHORT.replace({"hit_penalty": 0}), runs=100).spiral()
    assert spiral.data.query("kind == 'an experiment'")["estimate"].tolist() == [0, 0]
    assert "no clear spiral" in spiral.title


def test_the_hazards_multiply_to_the_survival_curve_even_under_retry():
    study = pachinko.OddsStudy(SHORT.replace({"on_death": "retry"}), runs=100)
    hazards, curves = study.hazard().data, study.survival_curves().data
    lasting = (1 - hazards["estimate"]).groupby([hazards["round"], hazards["bot"]]).prod()
    ends = curves.groupby(["round", "bot"])["estimate"].last()
    assert lasting.tolist() == pytest.approx(ends.tolist())
    assert ends.max() < 1


def test_every_finding_holds_up_in_a_design_with_no_rocks():
    odds, shop = pachinko.OddsStudy(CALM, runs=100), pachinko.ShopStudy(CALM, runs=100)
    assert "survives 100% and 100%" in odds.answer().title
    assert "Every cell is above the aim" in odds.survival_map(2).text
    assert "never knocked out" in odds.hazard().title
    assert "No item clearly buys survival" in shop.survival_per_coin().title
    assert "may make the Basket pointless" in shop.armor_and_basket().title
    for finding in (
        *(odds.survival_map(2), odds.income_map(2), odds.hiding(), odds.survival_curves()),
        *(shop.coins(), shop.affordable(), shop.spiral(), shop.saving(), shop.readings()),
    ):
        assert finding.plot(Figure().subplots()).has_data()
        assert "nan" not in finding._repr_markdown_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pachinko.OddsStudy("farm"), "Project Pachinko"),
        (lambda: pachinko.OddsStudy(SHORT, bot="still"), "Try average"),
        (lambda: pachinko.OddsStudy(SHORT, runs=5), "runs"),
        (lambda: pachinko.OddsStudy(SHORT).survival_map(3), "level"),
        (lambda: pachinko.ShopStudy(SHORT.replace({"levels.2": None})), "two or more"),
        (lambda: pachinko.landing_places(SHORT, 0), "level"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(labgames.InputError, match=message):
        call()
