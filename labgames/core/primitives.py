"""Small operations for rules that Numba lacks or does badly. Each also works as plain Python."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, overload

from labgames.core.compiling import nb
from labgames.core.records import AnyRecord

_intrinsic: Callable[[Any], Any] = intrinsic


def count_bits(bits: int) -> int:
    """`bits` must not be negative."""
    return int(bits).bit_count()


def lowest_bit(bits: int) -> int:
    """Its position, from 0. `bits` must not be 0."""
    return int(bits & -bits).bit_length() - 1


def copy(record: AnyRecord, to: AnyRecord) -> None:
    """Assigning a record does the same, but takes the compiler seconds for a large one."""
    source, target = cast(np.void, record), cast(np.void, to)
    for name in source.dtype.names or ():
        target[name] = source[name]


@_intrinsic
def _memmove(_: Any, record: Any, to: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        size = context.get_constant(nb.intp, record.size)
        cast(Any, cgutils).raw_memmove(builder, values[1], values[0], size, 1)
        return context.get_dummy_value()

    return (nb.void(record, to), build) if record == to else None


@_intrinsic
def _ctpop(_: Any, bits: Any) -> Any:
    return nb.int64(nb.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@_intrinsic
def _cttz(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(nb.boolean, False))

    return nb.int64(nb.int64), build


overload(copy)(lambda record, to: lambda record, to: _memmove(record, to))
overload(count_bits)(lambda bits: lambda bits: _ctpop(bits))
overload(lowest_bit)(lambda bits: lambda bits: _cttz(bits))
