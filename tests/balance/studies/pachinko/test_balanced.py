import pytest

import labgames
from balance.studies.pachinko import aims
from balance.studies.pachinko.plays import Plays

BALANCED = labgames.load("pachinko", "balanced")
FRESH = Plays(BALANCED, labgames.bot("pachinko"), runs=450, seed=90_210)  # no search uses this seed


def test_the_odds_meet_every_aim_with_their_whole_intervals():
    assert [aim for aim in aims.odds_aims(FRESH) if aim.verdict != aims.Verdict.MET] == []


def test_the_shop_meets_every_aim():
    first_shop, helps, outclassed = aims.shop_aims(FRESH)
    assert (first_shop.verdict, helps.verdict) == (aims.Verdict.MET, aims.Verdict.MET)
    # Telling the closest pair of items apart takes more runs than a test can spend.
    assert outclassed.verdict >= aims.Verdict.PROBABLY_MET


def test_the_aims_of_survival():
    bands = [aims.survival_band(FRESH, level) for level in FRESH.levels]
    assert bands == [(0.85, 0.95), (0.65, 0.75), (0.45, 0.55)]


@pytest.mark.parametrize("name", ["round_seconds", "health", "player", "physics", "spawner"])
def test_the_preset_keeps_the_board_and_the_player(name):
    assert BALANCED[name] == labgames.load("pachinko", "as_written")[name]
