"""Small operations for rules that Numba lacks or does badly. Each also works as plain Python."""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import extending
from numba.core import cgutils
from numba.np import arrayobj

from labgames.contract.records import AnyRecord
from labgames.engine.compiled.entry_points import nb

_extending: Any = extending
_code: Any = cgutils
_arrays: Any = arrayobj
_lowers: Callable[..., Callable[[Callable[..., Any]], Any]] = _extending.lower_builtin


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


def no_overlap() -> None:
    """Promise that no argument of the calling rule is a part of another.

    The compiler can then keep the fields of one in registers while it writes to another.
    """


def never_inline() -> None:
    """Keep the calling rule out of its callers, so that it has the registers to itself."""


def never_gather() -> None:
    """Keep vector instructions out of the calling rule, and of any that it is compiled into.

    In a loop over records they must gather scattered fields, which is slower than a plain loop.
    """


def _declare(function: Callable[..., Any], typer: Callable[..., Any]) -> None:
    _extending.type_callable(function)(lambda _: typer)


_declare(count_bits, lambda bits: nb.int64(nb.int64))
_declare(lowest_bit, lambda bits: nb.int64(nb.int64))
_declare(copy, lambda record, to: nb.void if record == to else None)
_declare(no_overlap, lambda: nb.void)
_declare(never_inline, lambda: nb.void)
_declare(never_gather, lambda: nb.void)


@_lowers(count_bits, nb.int64)
def _count_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


@_lowers(lowest_bit, nb.int64)
def _lowest_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], context.get_constant(nb.boolean, False))


@_lowers(copy, nb.types.Record, nb.types.Record)
def _copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    size = context.get_constant(nb.intp, signature.args[0].size)
    _code.raw_memmove(builder, values[1], values[0], size, 1)
    return context.get_dummy_value()


@_lowers(no_overlap)
def _no_overlap(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    for argument in builder.function.args:
        if _code.is_pointer(argument.type):
            argument.add_attribute("noalias")
    return context.get_dummy_value()


@_lowers(never_inline)
def _never_inline(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.function.attributes.discard("alwaysinline")
    builder.function.attributes.add("noinline")
    return context.get_dummy_value()


@_lowers(never_gather)
def _never_gather(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.function.attributes.add("noimplicitfloat")
    return context.get_dummy_value()


@_lowers(operator.getitem, nb.types.NestedArray, nb.types.Integer)
def _read_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if not _is_checked_list(context, signature):
        return _arrays.getitem_arraynd_intp(context, builder, signature, values)
    entry = _find_entry(context, builder, signature, values)
    return _arrays.load_item(context, builder, signature.args[0], entry)


@_lowers(operator.setitem, nb.types.NestedArray, nb.types.Integer, nb.types.Any)
def _write_entry(context: Any, builder: Any, signature: Any, values: Any) -> None:
    if not _is_checked_list(context, signature):
        _arrays.setitem_array(context, builder, signature, values)
        return
    listed, _, given = signature.args
    entry = _find_entry(context, builder, signature, values)
    value = context.cast(builder, values[2], given, listed.dtype)
    _arrays.store_item(context, builder, listed, value, entry)


def _is_checked_list(context: Any, signature: Any) -> bool:
    listed, index = signature.args[:2]
    return bool(context.enable_boundscheck and listed.ndim == 1 and index.signed)


def _find_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Index a record's list as Numba does, but with one comparison for an index that is in range.

    Numba first allows for a negative index, which costs more than the rest of the look-up.
    """
    listed = signature.args[0]
    index = context.cast(builder, values[1], signature.args[1], nb.intp)
    length, usual = index.type(listed.shape[0]), builder.block
    with _code.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        from_the_end = builder.add(index, length)
        with _code.if_unlikely(builder, builder.icmp_unsigned(">=", from_the_end, length)):
            context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
        unusual = builder.block
    place = builder.phi(index.type)
    place.add_incoming(index, usual)
    place.add_incoming(from_the_end, unusual)
    return builder.gep(context.make_array(listed)(context, builder, values[0]).data, [place])
