"""From a row of a frame to the game that it stands for."""

import io

import pandas as pd
import pytest

import balance
import labgames
from balance.running.experiment import simulated_designs
from tests.labgames.bot_plays import LEVELS


def through_csv(runs):
    return pd.read_csv(io.StringIO(runs.to_csv(index=False)))


@pytest.mark.parametrize("game", LEVELS)
def test_a_row_is_the_same_game_after_a_trip_through_csv(game):
    bot = labgames.bot(game, "novice", taps_per_second=2)
    runs = balance.simulate(game, bot=bot, level=LEVELS[game], runs=6, seed=4)
    simulated_designs.clear()
    play = balance.watch(through_csv(runs), 5).play
    assert (play.score, play.seconds, play.fault) == (runs["score"][5], runs["seconds"][5], "")
    assert balance.watch(runs.iloc[5]).play.inputs == play.inputs


def test_the_shortcuts_rank_wins_first_and_then_scores():
    runs = balance.simulate("pastry", level=3, runs=41)
    ranked = runs.sort_values(["won", "score"])
    for shortcut, place in {"unluckiest": 0, "median": 20, "luckiest": 40}.items():
        play, row = balance.watch(runs, shortcut).play, ranked.iloc[place]
        assert (play.won, play.score) == (row.won, row.score)


def test_in_a_race_the_luckiest_is_the_quickest():
    runs = balance.simulate("farm", runs=21)
    assert balance.watch(runs, "luckiest").play.seconds == runs["seconds"].min()
    assert balance.watch(runs, "unluckiest").play.seconds == runs["seconds"].max()


def test_a_run_that_was_cut_off_ends_there():
    play = balance.watch(balance.simulate("farm", runs=1, max_seconds=30), 0).play
    assert (play.seconds, play.finished) == (30, False)


def test_rows_from_elsewhere_need_their_very_design():
    design = labgames.load("pastry").replace({"lives": 2})
    runs = through_csv(balance.simulate(design, runs=2))
    simulated_designs.clear()
    with pytest.raises(labgames.InputError, match="Give it as design="):
        balance.watch(runs, 0)
    with pytest.raises(labgames.InputError, match="the very numbers"):
        balance.watch(runs, 0, design="pastry")
    assert balance.watch(runs, 0, design=design).play.design == design


@pytest.mark.parametrize(
    ("change", "run", "message"),
    [
        (lambda runs: runs, 7, "no run 7. They go from 0 to 2"),
        (lambda runs: runs, "lucky", "Did you mean 'luckiest'"),
        (lambda runs: runs.drop(columns="seed"), 0, "give rows from simulate"),
        (lambda runs: runs.assign(score=1), 0, "does not play as its row says"),
        (lambda runs: pd.concat([runs, runs.assign(seed=2)]), 0, "more than one seed"),
        (lambda runs: [runs], None, "This is a list"),
    ],
)
def test_a_row_that_cannot_be_played_is_explained(change, run, message):
    with pytest.raises(labgames.InputError, match=message):
        balance.watch(change(balance.simulate("pastry", runs=3)), run)
