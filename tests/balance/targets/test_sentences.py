import contextlib
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labgames
from balance.targets.measuring import find_target, measures_of, read_targets
from labgames.designs.targets import Quantity, read_target

INF = math.inf
PASTRY = labgames.load("pastry", "as_written")


@pytest.mark.parametrize(
    "text",
    [
        "average wins level 2 between 60% and 70%",
        "Average  wins on Level 2 in between 60 and 70 % of runs.",
        "won for average on level 2 is between 0.6 and .7",
        "won on level 2 for average between 60% and 70%",
        "average wins level 2 between 60-70%",
        "average wins level 2 between 60% to 70%",
    ],
)
def test_ways_to_say_the_same(text):
    target = read_target(text)
    assert (target.quantities, target.low, target.high) == (
        (Quantity("won", "average", 2),),
        0.6,
        0.7,
    )


@pytest.mark.parametrize(
    ("bounds", "low", "high"),
    [
        ("at least $1,000,000", 1e6, INF),
        ("at most 2.5 minutes", -INF, 150),
        ("between 90 s and 2 min", 90, 120),
        ("between -5 and 1e3", -5, 1000),
        ("above 0", 5e-324, INF),
        ("under 0", -INF, -5e-324),
        ("less than 0 minutes", -INF, -5e-324),
        ("more than 0", 5e-324, INF),
        ("between -5 and -2", -5, -2),
        ("about 85%", 0.8, 0.9),
        ("about 0.6%", 0.004, 0.008),
        ("around 20 minutes", 1080, 1320),
        ("about 85% give or take 2", 0.83, 0.87),
        ("about 85% ± 2 points", 0.83, 0.87),
        ("about 2 hours, give or take 10 minutes", 6600, 7800),
        ("about 200 give or take 5%", 190, 210),
    ],
)
def test_bounds(bounds, low, high):
    target = read_target(f"score is {bounds}")
    assert (target.low, target.high) == (low, high)


@pytest.mark.parametrize(
    ("subject", "quantity"),
    [
        ("median seconds", {"quantile": 0.5}),
        ("The median of seconds for expert", {"quantile": 0.5, "bot": "expert"}),
        ("the 90th percentile of seconds on level 2", {"quantile": 0.9, "level": 2}),
        ("mean seconds for winners", {"winners_only": True}),
        ("winners' median seconds", {"winners_only": True, "quantile": 0.5}),
        ("seconds among winners for novice", {"winners_only": True, "bot": "novice"}),
        ("seconds at 10 minutes", {"at_seconds": 600}),
        ("seconds on level 1 after 1:30", {"at_seconds": 90, "level": 1}),
        ("seconds at 45s", {"at_seconds": 45}),
    ],
)
def test_medians_winners_and_times(subject, quantity):
    assert read_target(f"{subject} is at least 1").quantities == (Quantity("seconds", **quantity),)


def test_two_sides_each_with_their_own_changes():
    target = read_target(
        "score for expert(taps_per_second=3) with lives = 2 and spawn_mode = bag "
        "divided by score for novice with bonuses = [] is over 1"
    )
    assert target.relation == "divided by"
    assert target.quantities == (
        Quantity("score", "expert(taps_per_second=3)", None, {"lives": 2, "spawn_mode": "bag"}),
        Quantity("score", "novice", None, {"bonuses": []}),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("average wins a lot", "must end in between A and B"),
        ("won is at least 0,5", "decimal point"),
        ("won is between 70% and 60%", "nothing lies between"),
        ("average wins between 60 and 70", "write 60%"),
        ("avrage wins at least 5%", "Did you mean 'average'"),
        ("average wins level 4 at least 5%", "level: 4 is out of range"),
        ("scor is at least 5", "Did you mean 'score'.*Choose from: won, "),
        ("run is at least 5", "there is no metric 'run'"),
        ("levels.1.time_limt is at most 5", "Did you mean 'levels.1.time_limit'"),
        ("level.*.time_limit is at most 5", r"Did you mean 'levels.\*.time_limit'"),
        ("spawn_mode is at most 5", "must be a number"),
        ("won and score in at least 5% of runs", "score is a number. Compare it"),
        ("score for expert minus score is over 0", "name a bot on both sides"),
        ("score minus score on level 2 is over 0", "name a level on both sides"),
        ("score minus score minus score is over 0", "only once"),
        ("score is about 0", "say how near"),
        ("score is at least 5 give or take 1", "goes only with about"),
        ("average wins about 85", "write 60%"),
        ("median won is over 0", "has a rate and no percentile"),
        ("100th percentile of score is over 0", "above 0 and below 100"),
        ("median lives is over 0", "is one number"),
        ("score at 0 s is over 0", "a time lies from"),
        ("average wins level 1 on level 2 at least 5%", "names two levels"),
        ("score with lives is over 0", "NAME = VALUE"),
        ("score with lives = 0 is over 0", "lives: 0 is out of range"),
    ],
)
def test_a_bad_target_is_quoted_with_its_fix(text, message):
    with pytest.raises(labgames.InputError, match=f"as_written: target “.*”: .*{message}"):
        read_targets(PASTRY, text)


WORDS = "average wins level 2 0 between and 5% at least most minus with lives = > won * ( on for"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=9))
def test_any_words_are_read_or_refused_with_a_message(words):
    with contextlib.suppress(labgames.InputError):
        assert read_targets(PASTRY, " ".join([*words, "at least 1"]))[0].low == 1


def test_a_star_makes_a_target_for_each_parameter():
    texts = [target.text for target in read_targets(PASTRY, "levels.*.time_limit under 9")]
    assert texts == [f"levels.{level}.time_limit under 9" for level in (1, 2, 3)]


def test_a_chart_finds_the_band_of_just_its_own_quantity():
    assert find_target(PASTRY, "won", 2).low == 0.6
    assert find_target(PASTRY, "won") is None
    assert find_target(PASTRY, "won", 3, "expert") is None  # that one is of a difference


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml", ".json"])
def test_a_misspelt_target_or_knob_is_reported_at_load_and_the_design_still_opens(suffix):
    wrong = {
        "targets": ["avrage wins at least 5%", "scor at least 1"],
        "knobs": "lifes",
    }
    path = PASTRY.replace(wrong).save(f"mine{suffix}")
    with pytest.warns(UserWarning, match="Did you mean") as said:
        assert labgames.load(path) == PASTRY
    meant = [re.search("Did you mean '(.*?)'", str(one.message))[1] for one in said]
    assert meant == ["average", "score", "lives"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", labgames.list_games())
def test_the_presets_load_in_silence_and_each_game_names_its_studys_measures(name):
    game = labgames.load(name).game
    assert ["longest wait", *game.measures] == list(measures_of(game))
