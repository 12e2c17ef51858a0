import pytest

import balance
import labgames


def test_the_three_skills_have_the_published_limits():
    order = [
        "reaction_seconds",
        "taps_per_second",
        "timing_error_seconds",
        "pointing_seconds",
        "think_seconds",
        "slip_chance",
    ]
    table = {
        "novice": [0.45, 3, 0.09, 1.5, 2.5, 0.04],
        "average": [0.29, 4.5, 0.05, 1.1, 1.35, 0.015],
        "expert": [0.23, 7, 0.035, 0.7, 0.6, 0.005],
    }
    for game in labgames.list_games():
        for skill, limits in table.items():
            assert [getattr(labgames.bot(game, skill).limits, name) for name in order] == limits


def test_a_changed_bot_is_rebuilt_from_its_label():
    slow = labgames.bot("pastry", "average", slip_chance="3%", taps_per_second=10 / 3)
    runs = balance.simulate("pastry", bot=slow, runs=20)
    assert runs.bot[0] == "average(taps_per_second=3.3333333333333335, slip_chance=0.03)"
    assert balance.simulate("pastry", bot=runs.bot[0], runs=20).equals(runs)


@pytest.mark.parametrize(
    ("name", "limits", "message"),
    [
        ("averge", {}, "Did you mean 'average'"),
        ("average", {"taps": 3}, "taps_per_second"),
        ("average", {"taps_per_second": 0}, "taps_per_second: 0 is out of range"),
        ("perfect", {"taps_per_second": 3}, "none to choose from"),
    ],
)
def test_a_bad_bot_is_refused(name, limits, message):
    with pytest.raises(labgames.InputError, match=message):
        labgames.bot("pastry", name, **limits)
