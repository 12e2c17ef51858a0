import random
from collections import namedtuple
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest

import balance
import labgames
from labgames.games.pastry import Batch, Key

ORDER = {"left": Key.LEFT}
STYLE = namedtuple("Style", "name")("keen")


def good(sight):
    return sight.stations[sight.column].batch == Batch.GOOD


def first_oven(sight):
    if sight.held != Batch.NONE:
        return Key.DOWN
    return Key.UP if sight.at_counter or good(sight) else None


def runs_of(bot, **options):
    return balance.simulate("pastry", bot=bot, level=1, **{"runs": 20} | options)


def test_a_plain_function_with_a_helper_plays_by_the_rules():
    runs = runs_of(first_oven)
    assert runs["sold_cookies"].min() > 15
    assert runs["sold_cakes"].max() == 0
    assert runs["bot"].iloc[0].startswith("first_oven_")


def test_the_slow_path_gives_the_very_same_runs():
    slowly = runs_of(labgames.bot("pastry", first_oven, slow=True), runs=2)
    pd.testing.assert_frame_equal(
        slowly.drop(columns="bot"), runs_of(first_oven, runs=2).drop(columns="bot")
    )


def test_its_pace_can_be_set_and_its_notes_last_for_one_run():
    def three_taps(sight, mind):
        mind.notes[0] += 1
        return Key.RIGHT if mind.notes[0] <= 3 or sight.ms >= 100_000 else None

    taps = runs_of(labgames.bot("pastry", three_taps, taps_per_second=1))["taps"]
    assert set(taps) == {3 + 190}


def test_a_change_to_a_value_that_it_reads_makes_a_new_bot():
    def presser(key):
        return lambda sight: key

    left, right = (runs_of(presser(key), runs=1) for key in (Key.NONE, Key.RIGHT))
    assert (left["taps"].item(), right["taps"].item() > 0) == (0, True)
    assert left["bot"].item() != right["bot"].item()


def test_code_that_cannot_be_compiled_gets_its_line_the_reason_and_the_slow_path():
    def with_a_dict(sight):
        return ORDER["left"]

    with pytest.raises(labgames.InputError) as error:
        runs_of(with_a_dict)
    line = with_a_dict.__code__.co_firstlineno + 1
    for part in f'line {line}:\n    return ORDER["left"]', "cannot use ORDER", "slow=True":
        assert part in str(error.value)
    assert runs_of(labgames.bot("pastry", with_a_dict, slow=True), runs=1)["taps"].item() > 0


def test_one_that_never_leaves_a_screen_is_told_so(monkeypatch):
    monkeypatch.setattr("labgames.engine.compiled.supervising._MOST_SECONDS", 0.1)
    with pytest.warns(UserWarning, match="3 of 3 runs had not ended.*waits for a choice"):
        balance.simulate("pastry", bot=lambda sight: None, runs=3, metric="won")


def test_in_a_game_with_no_such_screen_none_is_blamed(monkeypatch):
    monkeypatch.setattr("labgames.engine.compiled.supervising._MOST_SECONDS", 0.1)
    with pytest.warns(UserWarning, match=r"2 of 2 runs had not ended.*cut off\. balance\.watch"):
        balance.simulate("farm", bot=lambda sight: None, runs=2, metric="won")


def test_common_slips_are_told_in_plain_words():
    def counter(sight):
        global CALLS
        CALLS = 1

    with pytest.raises(labgames.InputError, match=r"cannot change a global.*mind.notes"):
        runs_of(counter)
    with pytest.raises(labgames.InputError, match=r"Key has no Up\. Its members are in capitals"):
        runs_of(lambda sight: Key.Up)


def test_a_field_compared_with_text_is_refused_but_a_setting_of_ones_own_is_not():
    for bot in (
        lambda sight: Key.UP if sight.stations[0].batch == "good" else None,
        lambda sight: Key.UP if sight.held in ("good", "burnt") else None,
    ):
        with pytest.raises(labgames.InputError, match=r"Key.UP if.*\n\w+ is a number, so it never"):
            runs_of(bot)
    assert runs_of(lambda sight: Key.RIGHT if STYLE.name == "keen" else None)["taps"].min() > 0


def test_a_misspelt_field_is_answered_with_the_real_ones():
    with pytest.raises(labgames.InputError, match=r"sight.colum\)\n.*Did you mean 'column'"):
        runs_of(lambda sight: sight.colum)


@pytest.mark.parametrize("slow", [False, True])
def test_an_exception_names_the_run_and_the_line(slow):
    def fussy(sight):
        if sight.ms == 0 and sight.stations[2].batch == Batch.GOOD:
            raise ValueError("a cake")

    quiet = balance.trace("pastry", bot="perfect", level=1, runs=20, every=1, metric="sold_cakes")
    first = quiet.query("seconds == 1 and sold_cakes == 1")["run"].min()
    with pytest.raises(labgames.InputError, match=f"a cake.* in run {first} of seed 1") as error:
        runs_of(labgames.bot("pastry", fussy, slow=slow), workers=1)
    assert 'raise ValueError("a cake")' in str(error.value)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda: 1, r"write .*\(sight\)"),
        (lambda sight: random.randint(1, 4), "draws its own random numbers"),
        (lambda sight: "left", "must return one input"),
        (lambda sight: sight.ms / 2, "must return one input"),
        (print, "give a plain function"),
    ],
)
def test_what_cannot_be_a_bot_is_refused(bot, message):
    with pytest.raises(labgames.InputError, match=message):
        runs_of(bot)


def test_it_goes_wherever_a_name_does():
    runs = runs_of(first_oven)
    assert balance.watch(runs, 3).play.score == runs["score"][3]
    swept = balance.sweep("pastry", {"bot": [first_oven, "expert"]}, level=1, runs=20)
    assert swept["estimate"].tolist()[0] == 0 < swept["estimate"].tolist()[1]
    assert not balance.check("pastry", "average wins level 1 above 50%", bot=first_oven).passed


def test_another_process_plays_it_alike():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        pd.testing.assert_frame_equal(runs_of(first_oven, executor=executor), runs_of(first_oven))
