import math
from typing import Annotated

import pytest

import balance
import labgames
from balance.estimates.stats import Estimate
from balance.studies.pastry import exact_win_chance
from balance.targets.verdicts import judge
from labgames import kit

PASTRY = labgames.load("pastry", "balanced")
AS_WRITTEN = labgames.load("pastry", "as_written")


def counting_game():
    class Numbers(kit.Schema):
        goal: Annotated[int, kit.Count("Ticks to count", 1, 99)] = 10

    class Sight(kit.Record):
        score: int

    def tick(state, numbers):
        state.score += 1
        state.done = state.score == numbers.goal

    return kit.new_game(
        "counting",
        numbers=Numbers,
        state=kit.State,
        sight=Sight,
        start=lambda state, numbers: None,
        act=lambda state, numbers, key: None,
        tick=tick,
        observe=lambda state, numbers, sight: None,
        bot=lambda sight, mind: None,
        keys={" ": 1},
        draw=lambda pen, state, numbers: None,
    )


def checked(target, design=PASTRY, **options):
    return balance.check(design, target, **options).data.iloc[0]


@pytest.mark.parametrize(
    ("found", "margin", "verdict"),
    [
        ((5, 4, 6), 1, "met"),
        ((5, 4, 6), 3, "undecided"),
        ((7, 6, 8), 1, "undecided"),
        ((8, 7.5, 9), 1, "missed"),
        ((5, math.nan, math.nan), 1, "undecided"),
        ((math.nan,) * 3, 1, "missed"),
    ],
)
def test_a_verdict_goes_by_the_whole_interval(found, margin, verdict):
    assert judge(Estimate(*found), 3, 7, margin) == verdict


def test_each_form_measures_what_the_runs_show():
    runs = balance.simulate(PASTRY, level=2, runs=100, seed=5)
    slow = balance.simulate(PASTRY, level=2, runs=100, seed=5, bot="novice")
    dry = balance.simulate(PASTRY.replace({"burnt_seconds": 30}), level=2, runs=100, seed=5)
    trace = balance.trace(PASTRY, level=2, runs=100, seed=5, every=60)
    expected = {
        "average wins level 2": runs["won"].mean(),
        "score on level 2": runs["score"].mean(),
        "won and seconds <= 280 on level 2": (runs["won"] & (runs["seconds"] <= 280)).mean(),
        "missing = 0 on level 2": (runs["missing"] == 0).mean(),
        "average wins level 2 minus novice wins level 2": runs["won"].mean() - slow["won"].mean(),
        "score on level 2 with burnt_seconds = 30 divided by score on level 2": (
            dry["score"].mean() / runs["score"].mean()
        ),
        "median score on level 2": runs["score"].quantile(0.5, "lower"),
        "90th percentile of score on level 2": runs["score"].quantile(0.9, "lower"),
        "seconds for winners on level 2": runs["seconds"][runs["won"]].mean(),
        "average wins level 2 within 270 s": (runs["won"] & (runs["seconds"] <= 270)).mean(),
        "score at 1 minute on level 2": trace.loc[trace["seconds"] == 60, "score"].mean(),
        "levels.2.spawn_interval minus levels.3.spawn_interval": 0.5,
    }
    data = balance.check(PASTRY, [f"{one} at least 0" for one in expected], runs=100, seed=5).data
    assert data["estimate"].tolist() == pytest.approx(list(expected.values()))


def test_a_close_target_gets_more_runs_and_is_undecided_at_the_cap():
    exact = exact_win_chance(AS_WRITTEN, 1)
    far, near, on = (
        checked(f"perfect wins level 1 at least {exact - gap}", AS_WRITTEN, runs=12_800)
        for gap in (0.5, 0.02, 0)
    )
    assert [far["verdict"], near["verdict"], on["verdict"]] == ["met", "met", "undecided"]
    assert far["runs"] < near["runs"] < on["runs"] == 12_800


def test_looking_many_times_seldom_passes_a_target_that_is_just_missed():
    target = f"perfect wins level 1 at least {exact_win_chance(AS_WRITTEN, 1) + 1e-4}"
    verdicts = [checked(target, AS_WRITTEN, runs=3200, seed=seed)["verdict"] for seed in range(120)]
    assert verdicts.count("met") <= 8  # 2.5% is due, and seven plain looks would pass about 10%


def test_a_rare_event_is_not_taken_for_one_that_never_comes():
    target = "rolls_missed for expert on level 2 is at most 0.001"  # the truth is 0.0025
    assert {checked(target, runs=312, seed=seed)["verdict"] for seed in range(30)} == {
        "undecided",
        "missed",
    }
    assert checked(target)["verdict"] == "missed"


def test_what_cannot_vary_is_decided():
    unburnt = PASTRY.replace({"levels.1.burn_chance": 0})
    bounds = {"at most 0": "met", "at most 0.01": "met", "above 0": "missed"}
    result = balance.check(unburnt, [f"batches_burnt on level 1 is {one}" for one in bounds])
    assert result.data["verdict"].tolist() == list(bounds.values())
    assert "the same in all 20,000 runs" in repr(result)
    assert checked("seconds on level 2 is at most 240", AS_WRITTEN)["verdict"] == "met"
    never = checked("average wins level 2 at most 0%", AS_WRITTEN)
    assert (never["verdict"], never["runs"]) == ("met", 20_000)


def test_a_game_without_luck_is_decided_by_few_runs(own_games):
    design = counting_game()
    found = checked("score is at most 10", design, runs=100)
    assert (found["verdict"], found["low"], found["high"]) == ("met", 10, 10)
    assert checked("score for random is at most 99", design, runs=100)["verdict"] == "undecided"


def test_a_ratio_with_no_wins_on_one_side():
    never = "novice(taps_per_second=0.1) wins level 3"
    over = checked(f"expert wins level 3 divided by {never} is above 2", runs=400)
    assert (over["verdict"], over["estimate"]) == ("met", math.inf)
    under = checked(f"{never} divided by expert wins level 3 is below 0.001", runs=400)
    assert under["verdict"] == "undecided"
    assert 0 == under["low"] < under["high"]
    assert checked(f"{never} divided by {never} is above 2", runs=400)["verdict"] == "undecided"


def test_about_says_what_it_was_taken_for():
    result = balance.check(PASTRY, "average wins level 1 about 85%")
    assert result.passed
    assert "about is taken as 80 to 90%" in repr(result)


def test_only_a_design_that_meets_all_and_is_possible_passes():
    assert balance.check(PASTRY, "lives is at least 5").passed
    assert not balance.check(PASTRY, ["lives is at least 5", "lives is over 5"]).passed
    result = balance.check(AS_WRITTEN, "lives is at least 5")
    assert not result.passed
    assert result.title == "as_written meets 1 of 1 target, but levels 2 and 3 cannot be won"
    assert "105 batches" in result.impossible[0]
    assert "only 60 rolls" in result.impossible[1]


def test_no_targets_is_no_pass():
    with pytest.raises(labgames.InputError, match="there are no targets"):
        balance.check(PASTRY.replace({"targets": None}))


def test_what_never_happens_has_missed():
    design = labgames.load("farm", "as_written").replace({"goal": 5})
    result = balance.check(design, "opened_banana is under 100")
    assert result.table.loc[0].tolist()[:3:2] == ["missed", "no run has a value for it"]


@pytest.mark.parametrize("game", labgames.list_games())
def test_both_presets_state_the_same_intent(game):
    written, balanced = (labgames.load(game, name) for name in ("as_written", "balanced"))
    assert written.targets == balanced.targets != []
    assert written.knobs == balanced.knobs != []
