import pytest

import balance
from labgames.storage import play_files as files
from labgames.storage.plays import as_play
from tests.labgames.bot_plays import LEVELS, play_by


def test_on_any_luck_it_counts_the_runs_of_a_simulation():
    play = play_by("pastry", seed=9)
    scores = balance.simulate("pastry", bot="expert", level=3, runs=300)["score"]
    row = balance.standing(play, bots=["expert"], runs=300).data.iloc[0]
    assert (row.luck, row.estimate) == ("any luck", (scores < play.score).mean())
    assert row["median"] == scores.median()


def test_on_your_luck_a_bot_with_none_of_its_own_repeats_your_game():
    play = play_by("pastry", "perfect", seed=9, run=4)
    anywhere, yours = balance.standing(play, bots=["perfect"], runs=50).data.itertuples()
    assert (yours.tied, yours.p5, yours.p95) == (1, play.score, play.score)
    assert anywhere.tied < 0.5


@pytest.mark.parametrize("game", LEVELS)
def test_an_experts_game_beats_most_of_a_novices(game):
    found = balance.standing(play_by(game, "expert"), runs=30)
    assert found.data.query("bot == 'novice'")["estimate"].min() > 0.8
    assert len(found.plot().get_yticklabels()) == 6


def test_by_default_it_is_the_latest_play_and_an_unfinished_one_meets_bots_at_its_moment():
    assert balance.standing().title == "No play is recorded yet"
    files.folder().mkdir(parents=True)
    play = play_by("pastry", max_seconds=30)
    play.save(files.folder() / "mine.play.json")
    medians = balance.standing("pastry", runs=50).data["median"]
    assert medians.between(play.score / 3, play.score * 2).all()


def test_a_late_take_over_gets_no_credit_for_the_replay():
    replay = (watched := play_by("pastry", "expert"))._replay()
    replay.seek(replay.end_ms - 3000)
    session = replay.session.taken_over()
    session.advance_to(10**6)  # and does nothing
    found = balance.standing(as_play(watched.design, watched.level, {}, session), runs=50)
    assert found.title.startswith("Pastry Shop, balanced, level 3: after you took over at ")
    assert found.data["estimate"].max() == 0
    assert found.data["p5"].min() >= session.state.score


def test_a_bots_run_is_not_called_yours():
    assert "level 3: this run's score of" in balance.standing(play_by("pastry"), runs=20).title
