"""Counting bits in a rule, with the processor's own instructions. Numbers must not be negative."""

from typing import Any

from numba.extending import intrinsic, overload

from labgames.core.compiling import nb


def count_bits(bits: int) -> int:
    return int(bits).bit_count()


def lowest_bit(bits: int) -> int:
    """Its position, from 0. `bits` must not be 0."""
    return int(bits & -bits).bit_length() - 1


@intrinsic  # type: ignore[untyped-decorator]
def _ctpop(_: Any, bits: Any) -> Any:
    return nb.int64(nb.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic  # type: ignore[untyped-decorator]
def _cttz(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(nb.boolean, False))

    return nb.int64(nb.int64), build


overload(count_bits)(lambda bits: lambda bits: _ctpop(bits))
overload(lowest_bit)(lambda bits: lambda bits: _cttz(bits))
