"""Compiled versions of the few operations in `contract.rules` that Numba lacks."""

from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from labgames.contract.rules import copy, count_bits, lowest_bit


@intrinsic
def _count_bits(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


@intrinsic
def _lowest_bit(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


@intrinsic
def _copy(typing: Any, record: Any, to: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        size = context.get_constant(types.intp, record.size)
        cgutils.raw_memmove(builder, values[1], values[0], size, 1)
        return context.get_dummy_value()

    return (types.void(record, to), emit) if record == to else None


def _compiles_as(function: Any, compiled: Any) -> None:
    overload(function, jit_options={"forceinline": True}, strict=False)(lambda *kinds: compiled)


_compiles_as(count_bits, lambda bits: _count_bits(bits))  # type: ignore[call-arg]
_compiles_as(lowest_bit, lambda bits: _lowest_bit(bits))  # type: ignore[call-arg]
_compiles_as(copy, lambda record, to: _copy(record, to))  # type: ignore[call-arg]
