"""Logs as engines and analysts write them, and the audience that is fitted to them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import balance
import labgames
from balance.estimates.stats import clustered_rate
from labgames.contract.game import Game
from tests.labgames.class_games.games import Stairs

CLEAN = "player,level,won\na,1,0\na,1,1\nb,1,1\na,2,0\nb,2,0\nb,2,1\nc,2,0\n"


def read(text, encoding="utf-8", **named):
    Path("log.csv").write_bytes(text.encode(encoding))
    return balance.playtests("log.csv", **named)


def test_a_row_for_each_attempt():
    found = read(CLEAN)
    assert found.data[["level", "players", "attempts", "estimate"]].to_numpy().tolist() == [
        [1, 2, 3, 2 / 3],
        [2, 3, 4, 1 / 4],
    ]
    assert found.title.startswith("Level 2 is hardest")
    assert "1 player began after the first level" in found.text
    assert found.plot()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            CLEAN.replace(",0\n", ",no\n").replace(",1\n", ", Yes\n").replace("\n", "\r\n"),
            "utf-8-sig",
        ),
        (CLEAN.replace(",0\n", ",FALSE\n").replace(",1\n", ",TRUE\n").replace(",", "\t"), "utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("b;", "é;") + ";;\n\n", "cp1252"),
        (
            CLEAN.replace("player,level,won", "User ID,Stage,Result").replace(",2,", ",Level 2,"),
            "utf-8",
        ),
        (
            "player_id,dt,level,num_attempts,num_success\na,mon,1,1,0\na,tue,1,1,1\nb,mon,1,1,1\nb,mon,2,2,1\nNA,mon,2,1,0\na,tue,2,1,0\n",
            "utf-8",
        ),
    ],
)
def test_as_people_save_it(text, encoding):
    found = read(text, encoding)
    assert (found.odd, found.data.equals(read(CLEAN).data)) == (0, True)


def test_a_workbook_a_frame_and_headings_of_ones_own():
    expected = read(CLEAN).data
    frame = pd.read_csv("log.csv").astype({"won": bool, "level": float})
    frame.to_excel("log.xlsx", index=False)
    renamed = frame.set_axis(["wer", "Ebene", "geschafft?"], axis=1)
    assert balance.playtests("log.xlsx").data.equals(expected)
    assert balance.playtests(renamed, player="wer", level="ebene", won="geschafft?").data.equals(
        expected
    )


def test_the_hardest_level_is_undecided_until_its_interval_stands_apart():
    assert read(CLEAN).title.endswith("the order is undecided")
    many = "".join(f"{at},1,1\n{at},2,{int(at < 10)}\n" for at in range(40))
    assert read("player,level,won\n" + many).title.startswith("Level 2 is hardest, with 25.0% (")


def test_a_game_that_cannot_be_won_has_no_pass_rate():
    class Dice(labgames.Game):
        def play(self):
            self.score = self.random.randint(1, 6)
            self.end()

    found = balance.playtests([balance.watch(balance.simulate(Dice, runs=1), 0).play])
    assert found.title == "Dice cannot be won, so its plays have no pass rate"


def test_odd_rows_are_counted_and_left_out():
    found = read(
        "player,level,attempts,wins\n"
        + "a,1,4,2\n" * 9
        + "b,1,1,2\nb,,1,1\nb,1,-1,0\nb,1,2,?\nb,1,0,0\n"
    )
    assert (found.odd, found.data.attempts[0], found.data.estimate[0]) == (5, 36, 0.5)
    assert "Left out 5 odd rows" in found.text
    assert "1 with more wins than attempts" in found.text
    assert found.odd_rows.left_out_for[9] == "more wins than attempts"


def test_levels_that_the_design_lacks_and_times_below_zero():
    log = "player,level,won,seconds\n" + "a,1,1,30\nb,1,1,-4\nb,2,0,9\nb,0,1,5\nb,9,1,5\n"
    found = read(log, design=Stairs)
    assert (list(found.data.level), list(found.odd_rows.level)) == ([1, 2], ["0", "9"])
    assert found.data.seconds[0] == 30
    assert "Ignored 1 time below zero. If the log counts its levels from 0" in found.text
    assert "began after" not in found.text + read("level,won\n1,1\n2,1\n").text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cannot read it"),
        ("who,where,what\na,1,1", "Name it with level=. There are: who, where, what"),
        ("level,stage,won\n1,1,1", "could be the column 'level' or 'stage'"),
        ("level,wins,goes\n1,3,4", "Name the attempts too"),
        ("level,won\n1,maybe", "Only 0 of 1 rows can be used"),
    ],
)
def test_what_cannot_be_read_names_its_cause(text, message):
    with pytest.raises(labgames.InputError, match=message):
        read(text)


def test_the_interval_allows_for_differences_between_players():
    luck, covered = np.random.default_rng(1), 0
    for _ in range(300):
        tries = luck.integers(5, 40, 25)
        found = clustered_rate(luck.binomial(tries, luck.beta(1, 2, 25)), tries)
        covered += found.low < 1 / 3 < found.high
    assert 0.92 < covered / 300 < 0.995


@pytest.mark.parametrize("game", ["pastry", Stairs])
def test_a_folder_of_plays_beside_the_bots(game):
    runs = balance.simulate(game, runs=8)
    for run in runs.run:
        Path(f"plays/{run % 4}").mkdir(parents=True, exist_ok=True)
        balance.watch(runs, run).play.save(f"plays/{run % 4}/{run}.play.json")
    data = balance.playtests("plays").data
    made = [runs.get(f"attempts_{at}", runs.level_reached >= at).sum() for at in (1, 2, 3)]
    assert (list(data.attempts), data.players[0]) == (made, 4)
    assert data.estimate[2] * data.attempts[2] == pytest.approx(runs.won.sum())
    assert (data.seconds * data.attempts).sum() == pytest.approx(runs.seconds.sum())
    assert data.expert.between(0.3, 1).all()


LONG = labgames.load("pastry").replace(
    {
        f"levels.{at}": labgames.load("pastry")["levels.3"]
        | {"spawn_interval": 0.6, "time_limit": seconds}
        for at, seconds in enumerate([420, 380, 340, 300, 330, 270], 1)
    }
)


@pytest.fixture(autouse=True)
def _fit_on_fewer_runs(monkeypatch):
    monkeypatch.setattr(Game, "usual_runs", 3000)


def fitted_to(people, players=600):
    log = balance.journey(LONG, people, players=players, seed=77).attempts
    return balance.calibrate(balance.playtests(log), design=LONG)


def errors(fit):
    held = fit.held_out
    return [(held[name] - held.actual).abs().mean() for name in ("fitted", "stock", "constant")]


def test_a_fitted_audience_has_the_true_numbers_and_foretells_unseen_levels():
    people = balance.audience({"novice": 0.9, "expert": 0.1}, learning=0.01, patience=(8, 12))
    fit = fitted_to(people)
    fitted, stock, constant = errors(fit)
    assert fitted < 0.04 < 0.1 < min(stock, constant)
    assert list(fit.data.estimate) == pytest.approx([0.1, 0.01, 10], abs=0.06, rel=0.1)
    truth, found = (balance.journey(LONG, one, players=600).finishes for one in (people, fit))
    assert found.estimate == pytest.approx(truth.estimate, abs=0.1)
    assert fit.plot()


def test_players_from_outside_the_fitted_family():
    """Quick but careless, and sure but slow to react."""
    bots = ["novice(taps_per_second=6, slip_chance=0.05)", "average(reaction_seconds=0.6)"]
    fit = fitted_to(balance.audience(bots, learning=0.01, patience=10))
    fitted, stock, constant = errors(fit)
    assert fitted < stock
    assert ("no better than a guess" in fit.title) == (fitted >= constant)


def test_too_little_data_leaves_things_open():
    fit = fitted_to(balance.audience(), players=6)
    assert not fit.data.pinned_down["patience"]
    assert "open" in fit.text
    with pytest.raises(labgames.InputError, match="Too few players: 3"):
        balance.calibrate(read(CLEAN), design="pastry")
    with pytest.raises(labgames.InputError, match="Say which design"):
        balance.calibrate(read(CLEAN))
