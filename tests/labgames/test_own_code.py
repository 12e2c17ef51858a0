"""A designer's code runs as written, or is refused with its line."""

import math
import subprocess
import sys
import warnings

import pytest

import balance
import labgames
from labgames import catalog
from labgames.engine import engine_for, plain_engine
from labgames.games.pastry import Batch, Key
from labgames.sessions.session import Session
from tests.labgames.games.window import Headless
from tests.labgames.guide import manual_code, run_cell

pytestmark = pytest.mark.usefixtures("own_games")

# One game with every fault, each behind a number, so that it compiles once.
CARDS = """
import math
from enum import IntEnum
from typing import Annotated

import numba
import numpy as np

from labgames import kit

class Numbers(kit.Schema):
    fault: Annotated[int, kit.Count("Which fault", 0, 99)] = 0
    in_run: Annotated[int, kit.Count("From which run on", 0, 10**6)] = 0

class Phase(IntEnum):
    DEALING = 0
    PLAYING = 1

class Card(kit.Record):
    rank: int

class Table(kit.State):
    luck: kit.Luck
    phase: Phase
    cards: Annotated[list[Card], kit.Capacity(2)]
    piles: Annotated[list[int], kit.Capacity(3)]
    pot: float
    dealt_ms: int
    jackpot_ms: int
    jackpot_seconds: float = kit.BLANK

class Sight(kit.Record):
    fault: int
    in_run: int

@numba.njit
def meddle(numbers):
    numbers.in_run += 1

def pile(table, index):
    return table.piles[index]

def start(table, numbers):
    table.cards[1].rank = 5

def act(table, numbers, key):
    if numbers.fault == 7 and table.run >= numbers.in_run:
        table.score = 100 // (key - 1)
    if numbers.fault == 10:
        table.score = key << 63

def tick(table, numbers):
    if table.phase is not Phase.PLAYING:
        table.phase, table.dealt_ms = Phase.PLAYING, table.ms
        if kit.uniform(table.luck) < 0.5:
            table.jackpot_ms, table.jackpot_seconds = table.ms, table.ms / 1000
    table.pot = round(0.35 * table.ms / 1000, 1) + math.hypot(table.pot, 0.1) * 1.1**7
    table.done = table.ms >= 50_000
    fault = numbers.fault if table.run >= numbers.in_run else 0
    if fault == 1:
        table.score = table.score * 3 + 1
    if fault == 2:
        table.score = pile(table, table.ms // 10_000)
    if fault == 3:
        meddle(numbers)
    while fault == 4:
        table.pot += 1
    if fault == 5:
        table.score = table.jackpot_seconds + math.nan
    if fault == 6:
        table.cards[0], table.cards[1] = table.cards[1], table.cards[0]
    if fault == 8:
        table.piles[:] = table.piles * 2 + 1
        table.score = table.piles.sum() + np.sum(table.piles == 1)

def observe(table, numbers, sight):
    sight.fault, sight.in_run = numbers.fault, numbers.in_run

def player(sight, mind):
    for _ in range(9 if sight.fault == 9 else 1):
        kit.plan(mind, 1, 700 if sight.fault < 11 else sight.fault**20)

def draw(pen, table, numbers):
    pen.text("Playing" if table.phase is Phase.PLAYING else "Dealing", 400, 400, 40, "#000")

design = kit.new_game(
    "cards", numbers=Numbers, state=Table, sight=Sight, keys={" ": 1}, tick_ms=1000,
    start=start, act=act, tick=tick, observe=observe, bot=player, draw=draw,
)
"""


@pytest.fixture(scope="module")
def made():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalog, "_own_games", {})
        return run_cell(CARDS)["design"]


@pytest.fixture
def cards(made, own_games):
    engine_for(made.game)._witnessed.clear()  # as for a game that has just been made
    return catalog.register(made.game)


def scores(design, runs=4, **options):
    return balance.simulate(design, runs=runs, metric="score", **options)["score"].tolist()


def pastry_scores(bot):
    return scores("pastry", bot=bot, runs=2, level=1)


def test_sound_code_with_blanks_enums_and_inexact_floats_keeps_the_contract(cards):
    assert len(labgames.check_game(cards)) == 8


def test_a_list_may_be_used_as_an_array(cards):
    assert scores(cards.replace({"fault": 8})) == [3 * (2**50 - 1)] * 4


@pytest.mark.parametrize("run", [0, 700])
@pytest.mark.parametrize(
    ("fault", "who", "seconds", "line", "words"),
    [
        (1, "tick was stopped", 41, "table.score = table.score * 3 + 1", "passed 9.2e18"),
        (2, "pile raised IndexError", 30, "return table.piles[index]", ""),
        (5, "tick was stopped", 1, "table.score = table.jackpot_seconds + math.nan", "a blank"),
        (7, "act raised ZeroDivisionError", 0.7, "table.score = 100 // (key - 1)", ""),
    ],
    ids=["overflow", "index", "blank in an int", "division"],
)
def test_a_fault_in_any_run_names_the_function_the_line_and_the_run(
    cards, run, fault, who, seconds, line, words
):
    scores(cards)  # the fault comes only with other numbers
    with pytest.raises(labgames.InputError) as error:
        scores(cards.replace({"fault": fault, "in_run": run}), runs=1000, seed=5, workers=1)
    number = [one.strip() for one in CARDS.splitlines()].index(line) + 1
    place = f"in run {run} of seed 5, {seconds} s into the game, at line {number}:\n    {line}"
    assert str(error.value).startswith(who)
    assert place in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize("backend", [plain_engine, engine_for])
def test_so_does_one_in_a_persons_game_or_a_replay(cards, backend):
    def session(fault):
        packed = cards.game.pack(cards.replace({"fault": fault}).values, None, {})
        return Session(backend(cards.game), packed, seed=8)

    with pytest.raises(labgames.InputError, match=r"pile raised.* seed 8, 30 s .*\n.*piles\[index"):
        session(2).tick(45)
    with pytest.raises(labgames.InputError, match=r"(?s)act (?=.*9.2e18).*key << 63"):
        session(10).press(1)


def test_so_does_one_in_the_games_own_bot(cards):
    with pytest.raises(labgames.InputError, match=r"player raised IndexError.*\n.*kit.plan"):
        scores(cards.replace({"fault": 9}))
    with pytest.raises(labgames.InputError, match=r"player was stopped.*\n.*kit.plan.*\n.*9.2e18"):
        scores(cards.replace({"fault": 11}))


def test_a_write_to_the_numbers_that_the_compiler_cannot_see_is_still_caught(cards):
    with pytest.raises(labgames.InputError, match=r"has changed numbers\.in_run"):
        scores(cards.replace({"fault": 3, "in_run": 3}))


def test_an_endless_rule_is_stopped(cards):
    with pytest.raises(labgames.InputError, match=r"(?s)tick was stopped in run 0.*seems endless"):
        scores(cards.replace({"fault": 4}))


@pytest.mark.parametrize("use", [scores, labgames.check_game])
def test_what_python_would_do_otherwise_is_refused(cards, use):
    found = r"(?s)tick does not run as written.*cards\[0\], table.*rank is 0. Compiled, it is 5"
    with pytest.raises(labgames.InputError, match=found):
        use(cards.replace({"fault": 6}))


def test_draw_is_given_members_of_enums(cards):
    assert Headless(cards).keys("Enter").wait(5).shows("Playing")


def test_a_blank_is_left_out_of_a_mean(cards):
    runs = balance.simulate(cards, runs=200, metric="jackpot_seconds")
    assert 60 < runs["jackpot_seconds"].isna().sum() < 140
    assert balance.summarize(runs)["estimate"].tolist() == [1]


def test_a_time_that_is_left_at_zero_is_warned_of(cards):
    with pytest.warns(UserWarning, match="`jackpot_ms: float = kit.BLANK`") as caught:
        balance.simulate(cards, runs=20)
    assert not any("dealt_ms" in str(one.message) for one in caught)


def test_the_manuals_game_is_sound_and_has_a_blank_for_a_balloon_that_never_fills():
    with warnings.catch_warnings(action="error"):
        design = run_cell(manual_code())["design"]
        labgames.check_game(design)
        runs = balance.simulate(design.replace({"goal": 45}), runs=200)
    assert 0 < runs["won"].mean() < 1
    assert (runs["full_seconds"].isna() == ~runs["won"]).all()


def test_a_turn_based_game_does_not_kill_the_process():
    code = manual_code().replace("draw=draw,", "draw=draw, tick_ms=1000,")
    code = code.replace("balloon.done = balloon.ms >= 1000 * numbers.seconds", "pass")
    code += "print(len(labgames.check_game(design)), balance.simulate(design, runs=9).won.sum())"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.stdout.split() == ["8", "9"], done.stderr


@pytest.mark.parametrize("slow", [False, True])
def test_is_on_an_enum_runs_as_written(slow):
    def with_is(sight):
        if sight.held is not Batch.NONE:
            return Key.DOWN
        return Key.UP if sight.at_counter is True or sight.stations[0].batch is Batch.GOOD else None

    def with_equals(sight):
        if sight.held != Batch.NONE:
            return Key.DOWN
        return Key.UP if sight.at_counter or sight.stations[0].batch == Batch.GOOD else None

    assert pastry_scores(labgames.bot("pastry", with_is, slow=slow)) == pastry_scores(with_equals)
    assert min(pastry_scores(with_equals)) > 0


@pytest.mark.parametrize("slow", [False, True])
def test_is_on_a_plain_number_is_refused(slow):
    def muddled(sight):
        return Key.UP if sight.stations[0].sold is Key.NONE else None

    with pytest.raises(labgames.InputError, match=r"sold is Key.NONE.*\nsold holds a number.*=="):
        pastry_scores(labgames.bot("pastry", muddled, slow=slow))


def test_also_in_draw():
    with pytest.raises(labgames.InputError, match=r"draw cannot use `is`.*\n.*\npiles holds a"):
        run_cell(CARDS.replace('"Playing" if table.phase is', '"Playing" if table.piles[0] is'))


def forgetful(sight):
    if sight.ms < 500:
        key = Key.UP
    return key


def bottomless(sight):
    return 1 if sight.ms < 0 else bottomless(sight) + 1


def endless(sight):
    while sight.ms >= 0:
        pass


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (forgetful, r"forgetful was stopped.*0.666 s.*\n +return key\n.*has set"),
        (lambda sight: UNHEARD_OF, r"line \d+:\n.*\n.*'UNHEARD_OF' is not defined"),  # noqa: F821
        (bottomless, r"bottomless raised RecursionError"),
        (endless, r"(?s)endless was stopped.*seems endless"),
        (lambda sight: ~sight.at_counter + 3, r"(?s)not run as written.*the answer is [12]\. Comp"),
        (lambda sight: int(math.log(sight.ms)), r"(?s)math.log.*no finite answer"),
    ],
)
@pytest.mark.filterwarnings("ignore:Bitwise inversion")
def test_a_bot_that_would_go_wrong_is_refused(bot, message):
    with pytest.raises(labgames.InputError, match=message):
        pastry_scores(bot)


def test_a_slow_bot_has_whole_numbers_of_any_size():
    def hasher(sight):
        return Key.RIGHT if (sight.ms + 2) ** 70 > 0 else None

    runs = balance.simulate(
        "pastry", bot=labgames.bot("pastry", hasher, slow=True), runs=1, level=1
    )
    assert (
        runs["taps"].item()
        == balance.simulate("pastry", bot=lambda sight: Key.RIGHT, runs=1, level=1)["taps"].item()
    )
