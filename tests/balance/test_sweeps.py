import numpy as np
import pytest

import balance
import labgames


def test_each_point_is_the_simulation_of_that_design_and_bot(as_written):
    grid = {"levels.1.burn_chance": [0, "30%"], "bot.taps_per_second": np.array([1, 3])}
    table = balance.sweep(as_written, grid, level=1, runs=200, seed=3, metric=["won", "score"])
    assert len(table) == 8
    for row in table.to_dict("records"):
        design = as_written.replace({"levels.1.burn_chance": row["levels.1.burn_chance"]})
        bot = labgames.bot("pastry", "average", taps_per_second=row["bot.taps_per_second"])
        summary = balance.summarize(
            balance.simulate(design, bot=bot, level=1, runs=200, seed=3)
        ).loc[row["metric"]]
        assert summary.to_dict() == {name: row[name] for name in summary.index}
    assert set(table["levels.1.burn_chance"]) == {0, 0.3}


def test_moving_one_of_the_odds_rescales_the_others_and_says_so(as_written):
    table = balance.sweep(as_written, {"levels.1.foods.cakes.odds": [0.2, 0.6]}, level=1, runs=10)
    foods = "levels.1.foods"
    by_hand = as_written.replace(
        {
            f"{foods}.cookies.odds": 0.225,
            f"{foods}.brownies.odds": 0.175,
            f"{foods}.cakes.odds": 0.6,
        }
    )
    assert table.design_id.tolist() == [as_written.id, by_hand.id]
    assert table.note[0] == ""
    assert "rescaled to sum to 1: levels.1.foods.cookies.odds = 0.225" in table.note[1]
    assert set(table.metric) == {"won"}


def test_cut_off_runs_are_counted():
    assert balance.sweep("pastry", {"lives": [5]}, runs=7, max_seconds=10).runs_cut_off[0] == 7


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({}, "give a dict"),
        ({"spawn_mode": "bag"}, "give a list"),
        ({"lives": []}, "give a list"),
        ([], "or a list of points"),
        ({"level": [1, 9]}, "level: 9 is out of range"),
        ({"level.*.time_limit": [9]}, "no parameter matches"),
        ({"level": [1, 3], "levels.2.time_limit": [9]}, "belongs to level 2"),
        ({"live": [1]}, "Did you mean 'lives'"),
        ({"lives": [1, 2, -1]}, "lives: -1 is negative"),
        ({"bot.tap_per_second": [1]}, "Did you mean 'taps_per_second'"),
        ({"lives": range(10**9)}, "the limit is 10,000"),
        ({"levels.1.foods.cakes.odds": [0.7], "levels.1.foods.cookies.odds": [0.7]}, "sum to 1.4"),
    ],
)
def test_a_bad_grid_is_refused_before_anything_is_played(grid, message, monkeypatch):
    monkeypatch.delattr("balance.analyses.sweeps.Workers")
    with pytest.raises(labgames.InputError, match=message):
        balance.sweep("pastry", grid)


def test_a_parameter_of_a_level_that_is_not_played_is_refused():
    with pytest.raises(labgames.InputError, match="change nothing on level 1"):
        balance.sweep("pastry", {"levels.2.spawn_interval": [1, 2]}, level=1)


def won(design, **options):
    return balance.simulate(design, runs=50, **options).won.mean()


def test_level_and_starred_names_are_swept():
    design = labgames.load("pastry")
    table = balance.sweep(design, {"level": [1, 3, None], "levels.*.time_limit": [280]}, runs=50)
    shorter = design.replace({f"levels.{level}.time_limit": 280 for level in (1, 2, 3)})
    assert table.estimate.tolist() == [won(shorter, level=level) for level in (1, 3, None)]
    assert table.level.tolist() == [1, 3, 0]
    assert set(table["levels.*.time_limit"]) == {280}


def test_chosen_points_leave_the_rest_as_it_is():
    design = labgames.load("pastry")
    points = [{"lives": 2}, {"bot": "expert", "level": 2, "levels.2.time_limit": 250}]
    table = balance.sweep(design, points, runs=50)
    assert table.estimate.tolist() == [
        won(design.replace({"lives": 2})),
        won(design.replace({"levels.2.time_limit": 250}), bot="expert", level=2),
    ]
    assert table[["lives", "bot", "level"]].values.tolist() == [[2, "average", 0], [5, "expert", 2]]
