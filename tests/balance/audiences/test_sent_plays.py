"""The files that playtesters send back, and A/B tests."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import balance
import labgames
from balance.players import variants
from labgames.storage import play_files, sent_plays
from labgames.storage.sent_plays import Rating
from tests.labgames.class_games.games import Stairs

EASY = labgames.load(Stairs).replace({f"levels.{at}.chance": 0.95 for at in (1, 2, 3)})
HARD = labgames.load(Stairs).replace({f"levels.{at}.chance": 0.1 for at in (1, 2, 3)})
EASY.name, HARD.name = "easy", "hard"


def played(design, seed):
    return balance.watch(balance.simulate(design, runs=1, seed=seed), 0).play._file


def send(name, tester, *plays):
    (path := Path("returned") / name).parent.mkdir(exist_ok=True)
    path.write_text(sent_plays.as_text(tester, plays), encoding="utf-8")
    return path


def test_a_game_in_two_files_counts_once_with_its_latest_rating_and_words_stay_text():
    first, second, note = played(EASY, 1), played(EASY, 2), "<b>=1+1</b> \u202e"
    send("z-plays-1.json", "one", (first, Rating()))
    send("renamed (1).json", "one", (first, Rating(fun=5, note=note)), (second, Rating()))
    Path("returned/notes.json").write_text("{}")
    found = labgames.plays("returned")
    assert [(play.tester, play.fun, play.note) for play in found] == [
        ("one", 5, note),
        ("one", None, ""),
    ]
    assert "&lt;b&gt;" in found._repr_html_()
    assert balance.watch(found[0]).play.score == first.outcome.score
    assert "1 player rated its fun, 1 to 5, at 5.00." in balance.playtests("returned").text


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
    ],
)
def test_as_people_save_it(resave):
    path = send("a.json", "one", (played(EASY, 1), Rating(note="é")))
    path.write_bytes(resave(path.read_text()))
    assert labgames.plays("returned")[0].note == "é"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: text.replace('"fun":2', '"fun":5'), "edited or damaged"),
        (lambda text: text.replace('"format":1', '"format":9'), "upgrade"),
    ],
)
def test_a_damaged_file_is_named_and_skipped(damage, message):
    send("a-plays-good.json", "one", (played(EASY, 1), Rating()))
    path = send("a-plays-bad.json", "two", (played(EASY, 2), Rating(fun=2)))
    path.write_text(damage(path.read_text()))
    with pytest.warns(UserWarning, match=f"a-plays-bad.json: .*{message}"):
        assert [play.tester for play in labgames.plays("returned")] == ["one"]


def test_a_result_that_its_moves_do_not_give_is_left_out():
    honest = played(HARD, 1)
    boast = honest.model_copy(update={"outcome": honest.outcome.model_copy(update={"won": True})})
    send("a.json", "one", (boast, Rating()), (played(HARD, 2), Rating()))
    with pytest.warns(UserWarning, match="Left out 1 play in .*a.json. It does not play as"):
        assert [play.seed for play in labgames.plays("returned")] == [2]


def test_a_last_digit_is_no_difference():
    outcome = play_files.Outcome(ms=1, won=True, score=0.3, reason="won")
    assert outcome.matches(outcome.model_copy(update={"score": 0.1 + 0.2}))
    assert not outcome.matches(outcome.model_copy(update={"score": 0.30001}))


def test_designs_are_compared_by_player():
    for tester in range(24):
        design, stars = (EASY, 2) if tester % 2 else (HARD, 5)
        rating = Rating(fun=1 + tester // 2 % 5, difficulty=stars)
        send(f"{tester}.json", str(tester), (played(design, tester), rating))
    send("both.json", "1", (played(HARD, 99).model_copy(update={"began": "9999"}), Rating()))
    found = balance.playtests("returned")
    hard = found.data[found.data.design == "hard"].set_index("measure")
    assert list(hard.clear) == [True, True, False, True]  # only their fun is alike
    assert (hard.difference["difficulty, 1 to 5"], set(hard.players)) == (3, {12})
    assert found.title == "hard is won less often than easy"
    assert "Left out 1 play by players who had met another design first" in found.text
    assert found.plot()
    for design in EASY, "easy":
        one = balance.playtests("returned", design=design)
        assert (one.data.players[0], one.odd) == (12, 0)
    with pytest.raises(labgames.InputError, match="design="):
        balance.calibrate(found)


def test_a_game_without_a_clock_is_not_compared_by_minutes():
    players = pd.DataFrame(
        [[1, 0, 3, 3], [0, 0, 2, 4]], columns=list(variants._MEASURES), dtype=float
    )
    found = variants.compare_designs({"a": players, "b": players}, [])
    assert (len(found.data), "minutes played" in set(found.data.measure)) == (6, False)


def test_the_wrong_folder_is_named():
    Path("site").mkdir()
    with pytest.raises(labgames.InputError, match="site: it holds no plays"):
        balance.playtests("site")
    with pytest.raises(labgames.InputError, match="No such folder"):
        labgames.plays("retruned")


def test_equal_designs_are_seldom_told_apart():
    luck = np.random.default_rng(1)

    def group():
        columns = luck.random(8), luck.exponential(5, 8), *luck.integers(1, 6, (2, 8)).astype(float)
        return pd.DataFrame(dict(zip(variants._MEASURES, columns, strict=True)))

    told = [variants.compare_designs({"a": group(), "b": group()}, []) for _ in range(60)]
    assert sum(one.data.clear.any() for one in told) <= 3
