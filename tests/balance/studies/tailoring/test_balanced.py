"""What `balanced` keeps. `balance check tailoring` holds it to its targets."""

from itertools import pairwise
from statistics import fmean

import pytest

import balance
import labgames
from balance.studies.tailoring import rating_cut_offs, tactics
from balance.tuning.knobs import knob_names

AS_WRITTEN = labgames.load("tailoring", "as_written")
BALANCED = labgames.load("tailoring", "balanced")
TRAINING, RANKED = range(1, 4), range(4, 10)
RANKS = [BALANCED[f"levels.{level}"] for level in RANKED]


def test_both_presets_have_the_same_intent():
    assert (BALANCED.targets, BALANCED.knobs) == (AS_WRITTEN.targets, AS_WRITTEN.knobs)


def test_all_but_the_documented_judgments_are_knobs_or_ratings():
    changed = set(balance.changes(AS_WRITTEN, BALANCED).index) - set(knob_names(BALANCED))
    judged = {name for name in changed if ".ratings." not in name and "score." not in name}
    intervals = {f"levels.{level}.patch_interval" for level in RANKED}
    assert judged == {"table_slots", "levels.8.patterns", *intervals}


@pytest.mark.parametrize("design", [AS_WRITTEN, BALANCED], ids=["as_written", "balanced"])
def test_the_first_ranks_cut_offs_are_the_derived_ones(design):
    level = RANKED[0]
    assert design[f"levels.{level}.ratings"] == rating_cut_offs(design, level)


def test_training_keeps_all_but_its_ratings():
    for level in TRAINING:
        own, written = (design[f"levels.{level}"] for design in (BALANCED, AS_WRITTEN))
        assert own | {"ratings": None} == written | {"ratings": None}


def test_the_ranks_keep_what_the_rules_give():
    for name in "colours", "two_colour_chance":
        written = [AS_WRITTEN[f"levels.{level}.{name}"] for level in RANKED]
        assert [rank[name] for rank in RANKS] == written
    windows = [rank["windows"] for rank in RANKS]
    assert (windows[0], windows, windows[-1]) == (4, sorted(windows), 6)
    assert all(0 < rank["tool_chance"] < 0.1 for rank in RANKS)
    for lower, higher in pairwise(RANKS):
        assert lower["tiers"]["abstract"]["odds"] < higher["tiers"]["abstract"]["odds"]


def test_each_rank_orders_larger_patterns_or_the_same():
    values = BALANCED.values
    library = values.library()
    sizes = [
        fmean(len(library[index].whole) for index in values.patterns_of(values.levels[str(level)]))
        for level in RANKED
    ]
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[-1]


def test_the_tools_and_readings_are_as_written_and_no_bonus_outweighs_its_order():
    for name in "tools", "canceled_orders", "flip_timer":
        assert BALANCED[name] == AS_WRITTEN[name]
    score = BALANCED["score"]
    assert score["order"] >= max(score[name] for name in [*tactics.BONUSES, "patch"])
