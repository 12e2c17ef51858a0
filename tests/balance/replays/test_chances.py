import numpy as np
import pytest

import balance
import labgames
from balance.replays.branches import Branch
from balance.studies import pastry
from tests.labgames.bot_plays import LEVELS, play_by


def test_the_chance_at_the_start_is_that_of_the_exact_model(as_written):
    play = play_by(as_written, "perfect", level=1)
    start = balance.chances(play, moments=2, runs=20_000).data.iloc[0]
    # All but the first roll, which has been seen and moves the chance by under two points.
    assert start.estimate == pytest.approx(pastry.exact_win_chance(as_written, 1), abs=0.025)


def test_the_runs_do_not_know_how_the_game_will_end(as_written):
    # This bot has no luck of its own, so with the game's own luck every run would lose as it did.
    runs = balance.simulate(as_written, bot="perfect", level=1, runs=100)
    found = balance.chances(runs, "unluckiest", runs=400)
    assert found.data["estimate"].iloc[0] > 0.8
    assert found.data["estimate"].iloc[-1] == 0
    assert found.title.startswith("This game was lost most of all between")
    assert "400 runs each; seed 1; bot perfect" in found.source


@pytest.mark.parametrize("game", LEVELS)
def test_every_stream_of_a_branch_is_fresh_and_the_rest_is_kept(game):
    play = play_by(game)
    replay = play._replay()
    replay.seek(replay.end_ms // 2)
    fresh, kept = (
        Branch(play, replay.session, "average", 2, 1, fresh_luck=fresh)
        .start(range(2))
        .seats["state"]
        for fresh in (True, False)
    )
    assert kept[0] == kept[1] == replay.session.taken_over().state
    differing = {name for name in fresh.dtype.names if not np.array_equal(fresh[name], kept[name])}
    streams = {name for name in fresh.dtype.names if "luck" in name or name == "sources"}
    assert differing == {"run", *streams}
    assert not any(np.array_equal(fresh[name][0], fresh[name][1]) for name in streams)


@pytest.mark.parametrize("game", LEVELS)
def test_the_chart_ends_at_the_real_result(game):
    runs = balance.simulate(game, level=LEVELS[game], runs=3)
    found = balance.chances(runs, 2, moments=4, runs=20)
    metric = labgames.load(game).game.primary_metric
    assert found.data["estimate"].iloc[-1] == pytest.approx(float(runs[metric][2]))
    assert found.data["seconds"].iloc[-1] == runs["seconds"][2]
    assert found.plot().get_lines()
