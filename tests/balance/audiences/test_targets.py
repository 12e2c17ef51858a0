"""Targets on an audience, and on a whole curve."""

import pytest

import balance
import labgames
from labgames.designs.targets.curves import for_each_level
from tests.labgames.class_games.games import Stairs

ONE_TRY = balance.audience("random", learning=0, patience=1)


def test_who_finishes_and_who_quits():
    targets = [
        "audience finishes at least 50%",
        "The audience quits on level 2 at most 47%",
        "audience quits on level 2 at most 47% of those who reach it",
    ]
    data = balance.check(Stairs, targets, audience=ONE_TRY, runs=12_000).data
    assert list(data.verdict) == ["missed", "met", "missed"]
    assert list(data.estimate) == pytest.approx([0.36, 0.45, 0.5], abs=0.06)
    assert balance.check(Stairs, "audience finishes at least 80%").passed


def test_tuning_for_an_audience():
    target = "audience finishes at least 55%"
    tuned = balance.tune(Stairs, "levels.2.chance", target, audience=ONE_TRY, runs=1000, trials=12)
    assert 0.55 < 0.72 * tuned.design["levels.2.chance"] < 0.68


@pytest.mark.parametrize(
    ("sentence", "values"),
    [
        ("average wins levels 1 to 4 from 90% down to 60%", [90, 80, 70, 60]),
        ("Average wins every level falling from 90% to 40%", [90, 80, 70, 60, 50, 40]),
        (
            "average wins levels 1-6 from 90% to 60% with a breather of 10% every 3 levels",
            [90, 80, 70, 80, 70, 60],
        ),
    ],
)
def test_a_curve_in_one_sentence(sentence, values):
    expected = [f"verage wins level {at} about {value}%" for at, value in enumerate(values, 1)]
    assert [one[1:] for one in for_each_level(sentence, 6)] == expected


def test_other_sentences_for_many_levels():
    assert for_each_level(
        "seconds on levels 2 to 3 is rising from 2 to 4 minutes, give or take 1", 3
    ) == [
        "seconds on level 2 about 2 minutes, give or take 1",
        "seconds on level 3 about 4 minutes, give or take 1",
    ]
    data = balance.check(Stairs, "audience quits on each level at most 30%", audience=ONE_TRY).data
    assert list(data.verdict) == ["met", "missed", "met"]


def test_a_curve_is_tuned_and_its_campaign_is_warned_of():
    design = labgames.load(Stairs).replace({f"levels.{at}": {"chance": 0.5} for at in range(1, 9)})
    curve = "average wins levels 1 to 3 from 80% to 50%"
    tuned = balance.tune(design, "levels.*.chance", curve, runs=1500)
    chances = [tuned.design[f"levels.{at}.chance"] for at in range(1, 4)]
    assert chances == pytest.approx([0.8, 0.65, 0.5], abs=0.055)
    for result in tuned, balance.check(tuned.design, runs=1500):
        assert "Warning: average wins each level alone" in repr(result)
    assert "Warning" not in repr(balance.check(Stairs, "average wins level 1 at least 50%"))


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("audience quits at most 10%", "audience quits on level 2"),
        ("audience finishes at least 50", "from 0% to 100%"),
        ("audience finish at least 50%", "Did you mean 'audience finishes'"),
        ("average wins levels 1 to 9 from 90% to 50%", "levels go from 1 to 3"),
    ],
)
def test_a_bad_sentence(sentence, message):
    with pytest.raises(labgames.InputError, match=message):
        balance.check(Stairs, sentence)
