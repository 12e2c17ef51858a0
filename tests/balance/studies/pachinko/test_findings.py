"""The studies on short designs whose answers are known in advance."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import balance
import labgames
from balance.studies import pachinko
from balance.studies.pachinko.prices import most_affordable

AS_WRITTEN = labgames.load("pachinko", "as_written")
SHORT = AS_WRITTEN.replace({"round_seconds": 12, "health": 1, "levels.3": None})
CALM = SHORT.replace({"round_seconds": 5, "levels.1.rock_rate": 0, "levels.2.rock_rate": 0})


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


def keys_of(finding):
    return [key.get_text() for key in finding.plot(Figure().subplots()).get_legend().get_texts()]


def test_the_first_shop_column_agrees_with_the_chart():
    design = CALM.replace({"coins": 190})
    counts = balance.simulate(design, runs=100, seed=1)["first_shop_items"]
    chart = pachinko.ShopStudy(design, runs=100).affordable().data
    assert set(counts) == {1, 2}
    assert chart["estimate"].tolist()[:4] == [(counts == count).mean() for count in range(4)]


def test_two_boulders_is_the_share_of_a_round_with_two_on_the_floor():
    """Each boulder rests for longer than the round, so the second one's landing starts it."""
    resting = {"round_seconds": 10, "roll_delay": 10, "health": 999, "safe_seconds": 30}
    board = {"levels.1.rock_rate": 0.5, "levels.1.pegs": "." * 41, "spawner.ride_speed": 5000}
    design = SHORT.replace(resting | board | {"levels.1.roll_chance": 1})
    shares = balance.simulate(design, bot="still", level=1, runs=200, seed=1)["two_boulders"]
    assert shares.mean() == pytest.approx(1 - (3 + 2.2) / 10, abs=0.04)  # spawn and fall
    rocks = design.replace({"levels.1.roll_chance": 0})
    assert not balance.simulate(rocks, level=1, runs=20, seed=1)["two_boulders"].any()


def test_the_aims_that_are_drawn_are_the_designs_own():
    targets = ["survived_1 is at least 70%", "first_shop_items > 4 in at least 90% of runs"]
    design = CALM.replace({"targets": targets})
    answer = pachinko.OddsStudy(design, runs=100).answer()
    assert answer.table["target"].tolist() == ["70–100%", "none"]
    chart = pachinko.ShopStudy(design, runs=100).affordable().plot(Figure().subplots())
    (band,) = (patch for patch in chart.patches if patch.get_label() == "aim for shop 1")
    assert (band.get_x(), band.get_width()) == (4.5, 4)


def test_a_design_with_no_targets_is_shown_no_aim():
    design = CALM.replace({"targets": []})
    odds, shop = pachinko.OddsStudy(design, runs=100), pachinko.ShopStudy(design, runs=100)
    for finding in odds.survival_map(1), odds.hiding(), odds.survival_curves(), shop.affordable():
        assert "aim" not in " ".join([finding.text, *keys_of(finding)])


def test_a_power_up_is_valued_after_a_shop_and_the_legend_keeps_its_order():
    design = SHORT.replace({"levels.1.rock_rate": 0, "levels.2.rock_rate": 2})
    shop = pachinko.ShopStudy(design.replace({"power_ups.armor.seconds": 10}), runs=100)
    found = shop.survival_per_coin()
    assert found.data.set_index("item").loc["Armor", "low"] > 0
    assert found.data["kind"].iloc[0] == "power-up"
    assert keys_of(found)[0] == "upgrade"


def test_a_map_explains_its_blanks_and_has_no_key_for_an_aim_that_no_cell_meets():
    design = SHORT.replace({"levels.2.rock_rate": 4, "levels.2.fruit_rate": 4, "health": 99})
    found = pachinko.OddsStudy(design, runs=100).survival_map(2)
    assert f"leaves out {15 - len(found.data)} of its 15 cells" in found.text
    assert keys_of(found) == ["this design"]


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
    assert "100% of first rounds, and 100% of last" in odds.answer().title
    assert "No cell reaches the aim" in odds.survival_map(2).text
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
