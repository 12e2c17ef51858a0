from itertools import pairwise
from statistics import fmean

import pytest

import labgames
from balance.studies.tailoring import aims, rating_cut_offs, tactics
from balance.studies.tailoring.plays import Plays
from balance.studies.verdicts import Verdict

AS_WRITTEN = labgames.load("tailoring", "as_written")
BALANCED = labgames.load("tailoring", "balanced")
FRESH = Plays(BALANCED, labgames.bot("tailoring"), runs=600, seed=90_210)  # no tuning used it
RANKS = [BALANCED[f"levels.{level}"] for level in FRESH.ranks]


def test_every_aim_of_time_is_met_with_its_whole_interval():
    assert [aim for aim in aims.time_aims(FRESH) if aim.verdict != Verdict.MET] == []


def test_every_bonus_is_within_reach():
    assert aims.bonuses_are_reached(FRESH).verdict == Verdict.MET


@pytest.mark.parametrize("level", FRESH.ranks)
def test_the_three_skills_get_three_ratings(level):
    assert aims.ratings_differ(FRESH, level).verdict == Verdict.MET


@pytest.mark.parametrize("level", FRESH.ranks)
def test_no_exploit_beats_honest_play_at_any_rank(level):
    # Ignoring large orders loses so little at the first rank that it takes more runs to show.
    longer = Plays(BALANCED, FRESH.bot, runs=2000, seed=FRESH.seed)
    plays = longer if level == FRESH.ranks[0] else FRESH
    assert aims.honesty_pays(plays, level).verdict == Verdict.MET


@pytest.mark.parametrize("design", [AS_WRITTEN, BALANCED], ids=["as_written", "balanced"])
def test_the_first_ranks_cut_offs_are_the_derived_ones(design):
    level = FRESH.ranks[0]
    assert design[f"levels.{level}.ratings"] == rating_cut_offs(design, level)


def test_training_keeps_all_but_its_ratings():
    for level in set(FRESH.levels) - set(FRESH.ranks):
        own, written = (design[f"levels.{level}"] for design in (BALANCED, AS_WRITTEN))
        assert own | {"ratings": None} == written | {"ratings": None}


def test_the_ranks_keep_what_the_rules_give():
    for name in "colours", "two_colour_chance":
        written = [AS_WRITTEN[f"levels.{level}.{name}"] for level in FRESH.ranks]
        assert [rank[name] for rank in RANKS] == written
    assert {rank["windows"] for rank in RANKS} == {4, 5, 6}
    assert all(0 < rank["tool_chance"] < 0.1 for rank in RANKS)
    for lower, higher in pairwise(RANKS):
        assert lower["tiers"]["abstract"]["odds"] < higher["tiers"]["abstract"]["odds"]


def test_each_rank_orders_larger_patterns_or_the_same():
    values = BALANCED.values
    library = values.library()
    sizes = [
        fmean(len(library[index].whole) for index in values.patterns_of(values.levels[str(level)]))
        for level in FRESH.ranks
    ]
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[-1]


def test_the_tools_and_readings_are_as_written_and_no_bonus_outweighs_its_order():
    for name in "tools", "canceled_orders", "flip_timer":
        assert BALANCED[name] == AS_WRITTEN[name]
    score = BALANCED["score"]
    assert score["order"] >= max(score[name] for name in [*tactics.BONUSES, "patch"])
