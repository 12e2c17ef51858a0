import math

import pytest

import balance
import labgames


def test_a_paired_difference_finds_the_exact_one_with_less_noise(as_written):
    no_burning = as_written.replace({"levels.1.burn_chance": 0})
    table = balance.compare(as_written, no_burning, bot="perfect", level=1, runs=20_000)
    won = table.loc["won"]
    assert won.low < 0.996563 - 0.904003 < won.high
    assert won.estimate == pytest.approx(won.after - won.before)
    assert (won.runs, won.seed, won.bot) == (20_000, 1, "perfect")
    apart = [
        balance.simulate(one, bot="perfect", level=1, runs=20_000).seconds.sem()
        for one in (as_written, no_burning)
    ]
    assert table.loc["seconds", "high"] - table.loc[
        "seconds", "estimate"
    ] < 0.8 * 1.96 * math.hypot(*apart)


def test_bot_against_bot():
    won = balance.compare(
        "pastry", bot="novice", other_bot="expert", level=3, runs=500, metric="won"
    ).loc["won"]
    assert won.low > 0.4
    assert won.bot == "novice → expert"


def test_there_must_be_something_to_compare():
    with pytest.raises(labgames.InputError, match="second design"):
        balance.compare("pastry")


def test_a_blank_run_is_left_out_of_its_own_side():
    design = labgames.load("farm")
    cap = float(balance.simulate(design, runs=200)["opened_banana"].median())
    options = {"runs": 200, "max_seconds": cap, "metric": "opened_banana"}
    row = balance.compare(design, other_bot="expert", **options).iloc[0]
    sides = [balance.simulate(design, bot=bot, **options) for bot in ("average", "expert")]
    assert sides[0]["opened_banana"].isna().any()
    assert [row.before, row.after] == pytest.approx([one["opened_banana"].mean() for one in sides])
    assert row.low < row.estimate == pytest.approx(row.after - row.before)
    assert "runs have no value" in row.note
