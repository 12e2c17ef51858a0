"""What rules are written with. A rule is an ordinary function that can also be compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

from labgames.contract.records import AnyRecord

Function = TypeVar("Function", bound=Callable[..., Any])

# For the compiled backend: each rule that it has yet to learn of, and whether to inline it.
new_rules: list[tuple[Callable[..., Any], bool]] = []


def rule(function: Function) -> Function:
    """Mark a function as part of the rules, so that compiled code can call it."""
    new_rules.append((function, True))
    return function


def long_rule(function: Function) -> Function:
    """`rule`, for one so long that a copy in each caller would only slow the compiler down."""
    new_rules.append((function, False))
    return function


def copy(record: AnyRecord, to: AnyRecord) -> None:
    """Assigning a record does the same, but takes the compiler seconds for a large one."""
    for name in record.dtype.names or ():
        setattr(to, name, getattr(record, name))


def count_bits(bits: int) -> int:
    """`bits` must not be negative."""
    return int(bits).bit_count()


def lowest_bit(bits: int) -> int:
    """Its position, from 0. `bits` must not be 0."""
    return int(bits & -bits).bit_length() - 1
