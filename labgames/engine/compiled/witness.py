"""A designer's function, run both compiled and as ordinary Python, to see that the two agree."""

import math
import sys
import types
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from numba.core.errors import NumbaError

from labgames.contract.records import Record, duplicate
from labgames.engine.compiled.guards import GuardError
from labgames.engine.compiled.own_functions import guarded_copy
from labgames.engine.plain.own_functions import python_copy
from labgames.engine.plain.records import as_plain, as_view, leaves
from labgames.own_code.errors import CodeError, codes_of, name_of
from labgames.own_code.functions import OwnFunction
from labgames.own_code.source_code import quoted

_AsPython = Callable[[type[Record], Any], Any]

_with_lists = partial(as_plain, lists="strict")

_DIFFERS = (
    "Compiled code cannot swap two records or lists: swap their numbers one by one. A slice is no "
    "copy: add .copy(). Write `not` for ~, and == for `is`."
)


class Witnessed:
    """Call it as the compiled function, with NumPy records of `kinds` first. Raises CodeError."""

    def __init__(self, own: OwnFunction, *kinds: type[Record]) -> None:
        self._own, self._kinds = own, kinds
        self._compiled, self._python = guarded_copy(own), python_copy(own)

    def __call__(self, *given: Any) -> Any:
        count = len(self._kinds)
        before = [*map(duplicate, given[:count]), *map(int, given[count:])]
        if self._own.recurses:  # Python first: compiled infinite recursion kills the process
            self._in_python(before)
        try:
            answer = self._compiled(*given)
        except GuardError as error:
            name, file, line, words = error.args
            raise CodeError(name, "was stopped", quoted(file, line), words) from None
        except Exception as error:
            self._in_python(before, error)  # compiled code does not say where it failed
            raise CodeError.of(self._own.source, error) from None
        if found := self._in_python(before):
            as_python, written = found
            for path, value in self._values(answer, given).items():
                if not _agree(value, written[path]):
                    raise self._difference(
                        self._copies(before, as_python), path, value, written[path]
                    )
        return answer

    def _in_python(
        self, before: Sequence[Any], expected: Exception | None = None
    ) -> tuple[_AsPython, dict[str, Any]] | None:
        """Its resulting records and return value in Python, or None if only Numba can run it."""
        # Views are for code that treats a list as an array, or hands a record to compiled code.
        for as_python in _with_lists, as_view:
            given = self._copies(before, as_python)
            try:
                return as_python, self._values(self._python(*given), given)
            except (TypeError, AttributeError, NumbaError):
                continue
            except Exception as error:
                # The compiled error's words are the same in every version of Python.
                told = expected if expected and type(expected) is type(error) else error
                told.__traceback__ = error.__traceback__
                raise CodeError.of(self._own.source, told) from None
        return None

    def _copies(self, before: Sequence[Any], as_python: _AsPython) -> list[Any]:
        records = zip(self._kinds, before, strict=False)
        copies = [as_python(kind, duplicate(record)) for kind, record in records]
        return [*copies, *before[len(copies) :]]

    def _values(self, answer: Any, given: Sequence[Any]) -> dict[str, Any]:
        values = {"the answer": answer}
        names = self._own.source.__code__.co_varnames
        for name, kind, record in zip(names, self._kinds, given, strict=False):
            values.update(leaves(_with_lists(kind, record), name))
        return values

    def _difference(self, given: list[Any], path: str, compiled: Any, python: Any) -> CodeError:
        """Runs it in Python once more, for the line that last set `path`, or else the last line."""
        steps: list[tuple[types.CodeType, int, str]] = []
        codes = codes_of(self._own.source)

        def trace(frame: types.FrameType, event: str, _: object) -> Any:
            if frame.f_code not in codes:
                return None
            steps.append((frame.f_code, frame.f_lineno, repr(self._values(None, given)[path])))
            return trace

        usual = sys.gettrace()
        sys.settrace(trace)
        try:
            self._python(*given)
        finally:
            sys.settrace(usual)
        setters = [step for step, after in pairwise(steps) if step[2] != after[2]]
        code, line, _ = (setters or steps)[-1]
        return CodeError(
            name_of(code, self._own.source.__name__),
            "does not run as written",
            quoted(code.co_filename, line),
            f"As Python, {path} is {python!r}. Compiled, it is {compiled!r}. {_DIFFERS}",
        )


def _agree(compiled: Any, python: Any) -> bool:
    if compiled == python:
        return True
    if not isinstance(compiled, float) or not isinstance(python, float):
        return False
    both_blank = math.isnan(compiled) and math.isnan(python)
    return both_blank or math.isclose(compiled, python, rel_tol=1e-6, abs_tol=1e-9)
