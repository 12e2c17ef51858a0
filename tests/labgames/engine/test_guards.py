"""Compiled steps give Python's answer, or stop at their line."""

import math
from enum import IntEnum

import numpy as np
import pytest

from labgames.engine.compiled import guards
from labgames.engine.compiled.guard_pass import guarded_rule
from labgames.engine.compiled.guards import GuardError

HIGHEST, LOWEST = 2**63 - 1, -(2**63)


class Suit(IntEnum):
    CLUBS = 0
    HEARTS = 1


def grown(a, b):
    a *= b
    return a


def stored(entries, value):
    entries[0] = value
    return entries[0]


def forgetful(a):
    if a:
        b = 7
    return b


def counted(step, until):
    total = 0
    while total <= until:
        total += step
    return total


LINES = {grown: 1, stored: 1, forgetful: 3}
CASES = {
    "sum": (lambda a, b: a + b, (HIGHEST - 1, 1), (HIGHEST, 1), "passed 9.2e18"),
    "negative sum": (lambda a, b: a + b, (LOWEST + 1, -1), (LOWEST, -1), "passed 9.2e18"),
    "difference": (lambda a, b: a - b, (-1, HIGHEST), (-2, HIGHEST), "passed 9.2e18"),
    "product": (grown, (3 * 10**9, -3 * 10**9), (2**32, 2**31), "passed 9.2e18"),
    "hash": (lambda a: a * 6364136223846793005 % 7, (1,), (2,), "In a hash"),
    "power": (lambda a, b: a**b, (3, 39), (3, 40), "passed 9.2e18"),
    "negative power": (lambda a, b: pow(a, b), (2, 0), (2, -1), r"2.0 \*\* n"),
    "float power": (lambda a, b: a**b, (1.1, 57), (1.1, 9999), "no finite answer"),
    "shift": (lambda a, b: a << b, (-1, 63), (1, 63), "passed 9.2e18"),
    "long shift": (lambda a, b: a >> b, (5, 63), (5, 64), "0 to 63"),
    "int": (lambda a: int(a), (-2.9,), (1e19,), "Keep it in a float"),
    "round": (lambda a: round(a), (2.5,), (math.nan,), "of a blank"),
    "root": (lambda a: math.sqrt(a), (math.inf,), (-1.0,), "no finite answer"),
    "store": (stored, (np.zeros(1, int), 2.7), (np.zeros(1, int), math.nan), "of a blank"),
    "unset": (forgetful, (1,), (0,), "no line before it has set"),
    "total": (lambda a: sum(a), ((2**61, 2**61),), ((2**62, 2**62),), "passed 9.2e18"),
    "array": (lambda a: (a * 4)[0], (np.array([2**60]),), (np.array([2**61]),), "passed 9.2e18"),
    "method": (lambda a: a.prod(), (np.array([2**31] * 2),), (np.array([2**32] * 2),), "9.2e18"),
}


@pytest.mark.parametrize(("function", "sound", "faulty", "words"), CASES.values(), ids=CASES)
def test_a_step_is_pythons_own_or_stops(function, sound, faulty, words):
    compiled = guarded_rule(function)
    assert compiled(*sound) == function(*sound)
    with pytest.raises(GuardError, match=words) as error:
        compiled(*faulty)
    _, file, line, _ = error.value.args
    assert file == __file__
    assert line - function.__code__.co_firstlineno == LINES.get(function, 0)


def test_a_blank_passes_through_arithmetic():
    assert math.isnan(guarded_rule(lambda a: math.sqrt(a) ** 2 + 1)(math.nan))


def test_unsigned_numbers_wrap_as_they_do_in_python():
    assert guarded_rule(lambda a: a * a)(np.uint64(2**63 + 1)) == 1


def test_is_compares_a_stored_enum_with_a_member():
    def compared(held, known):
        wanted = Suit.HEARTS if known else None
        return held is Suit.HEARTS, held is not Suit.CLUBS, held is wanted, wanted is None

    compiled = guarded_rule(compared)
    for held in Suit:
        for known in False, True:
            assert compiled(int(held), known) == compared(held, known)


def test_a_loop_with_a_large_step_ends_and_an_endless_one_is_stopped():
    compiled = guarded_rule(counted)
    assert compiled(1000, 10**6) == 1_001_000
    with pytest.raises(GuardError, match=f"endless.*{guards.MAX_TURNS:,}") as error:
        compiled(0, 1)
    assert error.value.args[2] - counted.__code__.co_firstlineno in {2, 3}
