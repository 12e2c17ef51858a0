"""The one error that bad input raises, and help with wording it."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the file, the parameter and the fix."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this. Our own call stack would push the message off the screen."""
        return [f"InputError: {self}"]


class RuleError(InputError):
    """From a run of a class game. Its cause is the designer's exception, for a debugger."""

    summary = ""  # in one line


def did_you_mean(name: object, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known name, or "" if none is near."""
    by_lower_case = {option.lower(): option for option in known}
    nearest = difflib.get_close_matches(str(name).lower(), by_lower_case, n=1)
    return f"Did you mean {by_lower_case[nearest[0]]!r}? " if nearest else ""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not one of `known`, with a suggestion and the full list."""
    options = list(known)
    allowed = f"Choose from: {', '.join(options)}." if options else "There are none to choose from."
    return f"there is no {kind} {name!r}. {did_you_mean(name, options)}{allowed}"
