import pytest
from matplotlib.figure import Figure

import balance
import labgames

PASTRY = labgames.load("pastry", "balanced")
AS_WRITTEN = labgames.load("pastry", "as_written")


def marked(found, column):
    return found.data.loc[found.data[column], "reading"].unique().tolist()


def test_they_mark_the_verdicts_that_they_change():
    targets = ["average wins level 1 between 80% and 90%", "lives is at least 1"]
    found = balance.readings(PASTRY, targets, runs=3200)
    changed = found.data[found.data["changed"]]
    assert changed["reading"].tolist() == ["spawn_mode = bag", "burn_delay = 2"]
    assert set(changed["target"]) == {targets[0]}
    direct = balance.check(PASTRY.replace({"spawn_mode": "bag"}), targets[0], runs=3200)
    assert changed["estimate"].iloc[0] == direct.data["estimate"].iloc[0]
    assert found.title == "Of 6 other readings, 2 reverse a verdict"
    assert "Settle what spawn_mode and burn_delay should be" in found.text


def test_a_lifted_proof_and_a_moved_figure_make_the_headline_though_no_verdict_changes():
    found = balance.readings(AS_WRITTEN, "average wins level 1 at most 70%", runs=3200)
    assert found.title == (
        "Of 6 other readings, 1 changes what is impossible and 2 more move a target's figure"
    )
    assert found.text.startswith("With spawn_mode = per_station, no count rules out level 2 and ")
    assert marked(found, "changed") == []
    assert marked(found, "proofs_changed") == ["spawn_mode = per_station"]
    assert marked(found, "moved") == ["spawn_mode = bag", "burn_delay = 2"]
    ax = found.plot(Figure().subplots())
    assert ax.get_yticklabels()[0].get_text() == "nothing is proved impossible"
    assert {"changed", "only its figure moves"} <= set(ax.get_legend_handles_labels()[1])


def test_a_move_is_found_though_the_verdict_needed_too_few_runs_to_show_it():
    found = balance.readings(AS_WRITTEN, "average wins level 1 at least 10%", runs=1600)
    own, bag = found.data.set_index("reading").loc[["as designed", "spawn_mode = bag"]].itertuples()
    assert bag.low < own.high
    assert bag.moved


def test_the_headline_says_so_when_nothing_matters():
    found = balance.readings(PASTRY, "lives is at least 1")
    assert found.title.endswith("none reverses a verdict or clearly moves a target's figure")
    assert found.text == ""


def test_together_they_are_every_combination_and_only_the_rule_that_matters_is_named():
    found = balance.readings(AS_WRITTEN, "lives is at least 1", together=True)
    assert found.data["reading"].nunique() == 3 * 2**4
    assert found.title == "Of 47 other readings, 16 change what is impossible"
    assert found.text.endswith("Settle what spawn_mode should be before you tune.")
    effects = found.table.set_index("reading")["what changes"]
    assert effects["spawn_mode = bag, overflow = optional"] == "nothing"


def test_a_reading_that_makes_a_level_impossible_is_named():
    found = balance.readings(AS_WRITTEN.replace({"spawn_mode": "per_station"}), "lives is over 0")
    assert "With spawn_mode = bag, level 2 becomes impossible and level 3 becomes" in found.text


@pytest.mark.parametrize(
    ("game", "count"), [("farm", 3), ("pachinko", 3), ("pastry", 6), ("tailoring", 3)]
)
def test_every_game_declares_its_readings(game, count):
    number = next(name for name, kind in labgames.load(game).kinds.items() if hasattr(kind, "low"))
    assert len(balance.readings(game, f"{number} at least 0").table) == 1 + count
