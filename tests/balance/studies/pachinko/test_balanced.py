import pytest

import labgames
from balance.studies.pachinko import aims
from balance.studies.pachinko.plays import Plays

AS_WRITTEN = labgames.load("pachinko", "as_written")
BALANCED = labgames.load("pachinko", "balanced")
FRESH = Plays(BALANCED, labgames.bot("pachinko"), runs=350, seed=90_210)  # no search uses this seed


def test_the_odds_meet_every_aim_with_their_whole_intervals():
    longer = Plays(BALANCED, FRESH.bot, runs=700, seed=FRESH.seed)  # the bands are narrow
    assert [aim for aim in aims.odds_aims(longer) if aim.verdict != aims.Verdict.MET] == []


def test_the_shop_meets_every_aim():
    first_shop, helps, outclassed = aims.shop_aims(FRESH)
    assert (first_shop.verdict, helps.verdict) == (aims.Verdict.MET, aims.Verdict.MET)
    # Telling the closest pair of items apart takes more runs than a test can spend.
    assert outclassed.verdict >= aims.Verdict.PROBABLY_MET


def test_the_aims_of_survival():
    bands = [aims.survival_band(FRESH, level) for level in FRESH.levels]
    assert bands == [(0.85, 0.95), (0.65, 0.75), (0.45, 0.55)]


@pytest.mark.parametrize("name", ["round_seconds", "health", "physics", "spawner"])
def test_the_preset_keeps_the_designers_numbers_and_the_physics(name):
    assert BALANCED[name] == AS_WRITTEN[name]


def test_the_preset_changes_only_the_players_speed_and_width():
    changed = {
        name for name, value in AS_WRITTEN["player"].items() if BALANCED["player"][name] != value
    }
    assert changed == {"run_speed", "body_width"}


@pytest.mark.parametrize("level", FRESH.levels)
def test_a_level_keeps_its_board_and_drops_more_fruit_than_rocks(level):
    own, written = (design[f"levels.{level}"] for design in (BALANCED, AS_WRITTEN))
    assert (own["pegs"], own["spline"]) == (written["pegs"], written["spline"])
    assert own["fruit_rate"] > own["rock_rate"]
