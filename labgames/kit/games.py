"""A designer's own game: a whole contract, made from a few plain functions."""

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any

from labgames import catalog
from labgames.bots.bot import Bot, Mind, plan
from labgames.bots.finding import Bots
from labgames.bots.limits import SKILLS, USUAL_PACE
from labgames.class_games.declarations import NAMED_KEYS
from labgames.contract.controls import Controls
from labgames.contract.errors import InputError
from labgames.contract.game import Columns, State, lazy_view
from labgames.contract.luck import uniform
from labgames.contract.records import READ_ONLY, Record
from labgames.designs.design import Design
from labgames.designs.parameters import Choice, Count, Number, Parameter, Switch
from labgames.designs.schema import Schema
from labgames.kit.moments import moments
from labgames.kit.rules import blank_fields, own_rules
from labgames.own_code import checks
from labgames.own_code.digests import hashed
from labgames.own_code.functions import OwnFunction
from labgames.own_code.own_game import OwnGame

_RESERVED = ("seed", "bot", "level", "design_id", "seconds", "cut_off")  # columns of every run
_ARGUMENTS = {
    "start": ("state", "numbers"),
    "act": ("state", "numbers", "key"),
    "tick": ("state", "numbers"),
    "observe": ("state", "numbers", "sight"),
    "bot": ("sight", "mind"),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class KitGame(OwnGame):
    about: str
    keys: Mapping[str, int]
    draw: Callable[[Any, Any, Any], None]  # (pen, state, numbers)
    functions: Sequence[OwnFunction]
    moments: Sequence[str]  # columns that hold the time of an event, and do not start blank

    def filing_id(self, values: Any) -> str:
        """The id that ignores the code, under which released versions filed scores and rows."""
        return self.id_of(values.model_dump())

    def warn_if_edited(self) -> None:
        if edited := [one.source.__name__ for one in self.functions if one.is_edited()]:
            warnings.warn(
                f"{self.title}: a value or a helper that {edited[0]} reads has changed since "
                "kit.new_game made this design, which keeps the old one. Run kit.new_game again.",
                stacklevel=1,
            )

    def warn_of_misleading(self, columns: Columns, to_the_end: bool) -> None:
        for name in self.moments:
            if name in columns and (columns[name] <= 0).any():
                warnings.warn(
                    f"{self.title}: {name} is the time of an event, and is 0 or less in some "
                    "runs. If the event never came in those, they pull its mean down. To leave "
                    f"them out, declare it as `{name}: float = kit.BLANK`.",
                    stacklevel=1,
                )


def new_game(
    name: str,
    *,
    numbers: type[Schema],
    state: type[State],
    sight: type[Record],
    start: Callable[[Any, Any], None],
    act: Callable[[Any, Any, int], None],
    tick: Callable[[Any, Any], None],
    observe: Callable[[Any, Any, Any], None],
    bot: Callable[[Any, Any], None],
    keys: Mapping[str, int],
    draw: Callable[[Any, Any, Any], None],
    about: str = "",
    tick_ms: int = 20,
    primary_metric: str = "won",
    targets: Sequence[str] = (),
    knobs: Sequence[str] = (),
    rules_version: int = 1,
) -> Design:
    """Make a game, and return its design: the defaults in `numbers`. docs/kit.md has the rest.

    From then on, in this process, `name` works wherever a game's name does.
    """
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", str(name)) or name in catalog.shipped_games():
        raise InputError(f"name: give a new one, of a to z, digits and _, not {name!r}.")
    _check_classes(numbers, state, sight)
    functions = {"start": start, "act": act, "tick": tick, "observe": observe, "bot": bot}
    sources = {role: checks.check_function(one, role) for role, one in functions.items()}
    inputs = _check_keys(keys)
    tick_ms = Count("Tick", 1, 60_000).check("tick_ms", tick_ms)
    defaults = numbers.read({}, name)
    params = _params_record(defaults)
    for function in *sources.values(), draw:
        if isinstance(function, FunctionType):
            checks.refuse_is_on_a_number(function, state, sight)
    own = {role: OwnFunction(source) for role, source in sources.items()}
    _check_arguments(own)
    layout = [_layout(state), _layout(sight), _options(defaults)]
    timed = moments([sources["act"], sources["tick"]]) - set(blank_fields(state))
    fields = _own_fields(state)
    intent = {"targets": list(targets), "knobs": list(knobs)}
    names = {action: "Space" if key == " " else key for key, action in keys.items()}
    game = KitGame(
        name=name,
        title=name.replace("_", " ").title(),
        rules_version=Count("Version", 1, 10**6).check("rules_version", rules_version),
        schema=numbers,
        rules=own_rules(own, state, params, sight, tick_ms),
        pack=partial(_pack, params),
        bots=_bots(own["bot"], inputs),
        controls=Controls(lambda values: names, lambda sight: list(inputs)),
        inputs=inputs,
        reasons=("ended",),
        columns=lambda states, values, level: {field: states[field] for field in fields},
        primary_metric=primary_metric,
        max_seconds=3600,
        open_view=lazy_view("labgames.kit.view:PlainApp"),
        ranks_by_time=primary_metric == "seconds",
        presets={"as_written": intent, "balanced": intent},
        about=about,
        keys=dict(keys),
        draw=draw,
        functions=list(own.values()),
        digest=hashed([[one.digest for one in own.values()], tick_ms, inputs, layout]),
        moments=[field for field in fields if field in timed],
    )
    return catalog.register(game)


def _check_classes(numbers: type[Schema], state: type[State], sight: type[Record]) -> None:
    bases = {"numbers": (numbers, Schema), "state": (state, State), "sight": (sight, Record)}
    for role, (given, base) in bases.items():
        if not isinstance(given, type) or not issubclass(given, base):
            raise InputError(
                f"{role}: give a class that is made from labgames.kit.{base.__name__}."
            )
    for name, field in numbers.model_fields.items():
        if not any(isinstance(note, Parameter) for note in field.metadata):
            raise InputError(
                f"numbers: {name} needs a kind, with a meaning and a range, as in "
                f'{name}: Annotated[int, kit.Count("What it means", 1, 99)] = 3.'
            )
    if taken := [one for one in _own_fields(state) if one in _RESERVED]:
        raise InputError(f"state: every run has a column called {taken[0]}. Rename that field.")
    for role, record, setter in ("state", state, "start"), ("sight", sight, "observe"):
        names = [name for name in record.dtype.names or () if hasattr(record, name)]
        allowed = blank_fields(record) if role == "state" else []
        if preset := [name for name in names if name not in allowed]:
            raise InputError(
                f"{role}: {preset[0]} cannot have a default, since every field starts at zero. "
                f"Set it in {setter}." + " Only a float can start as kit.BLANK." * (role == "state")
            )


def _check_arguments(own: Mapping[str, OwnFunction]) -> None:
    for role, wanted in _ARGUMENTS.items():
        if own[role].arguments != len(wanted):
            raise InputError(f"{role}: write {own[role].source.__name__}({', '.join(wanted)}).")


def _layout(record: type[Record]) -> object:
    """Its fields and their kinds, in words that no version of NumPy changes."""

    def kinds(dtype: Any) -> object:
        fields = [(name, kinds(dtype.base[name])) for name in dtype.base.names or ()]
        return dtype.shape, fields or dtype.base.kind

    return kinds(record.dtype), blank_fields(record)


def _options(numbers: Schema) -> list[list[str]]:
    """A rule knows an option by its index, so their order is part of the rules."""
    return [list(kind.options) for _, _, kind in numbers.parameters() if isinstance(kind, Choice)]


def _bots(own: OwnFunction, inputs: tuple[int, ...]) -> Bots:
    def at_random(sight: Any, mind: Mind) -> None:
        action = inputs[int(uniform(mind.luck) * len(inputs))]
        plan(mind, action, int(2000 * uniform(mind.luck) / mind.taps_per_second) + 1)

    skilled = {skill: Bot(skill, own.frozen, limits, own=own) for skill, limits in SKILLS.items()}
    return Bots(random=Bot("random", at_random, USUAL_PACE), **skilled)


def _check_keys(keys: Mapping[str, int]) -> tuple[int, ...]:
    pairs = keys.items() if isinstance(keys, Mapping) else ()
    if not pairs or any(not isinstance(key, str) or key in {"m", "Escape"} for key, _ in pairs):
        raise InputError(
            'keys: give a dict of keys and inputs, such as {"ArrowUp": 1, " ": 2}. '
            "The key m mutes, and Escape pauses."
        )
    for key, _ in pairs:
        if key not in NAMED_KEYS and (len(key) != 1 or key != key.lower()):
            raise InputError(
                f'keys: no key is called {key!r}. Give one character in lower case, " " for the '
                f"space bar, or one of {', '.join(NAMED_KEYS)}."
            )
    kind = Count("Input", 1, 2**31)
    return tuple(sorted({kind.check(f"keys: {key!r}", action) for key, action in pairs}))


def _params_record(defaults: Schema) -> Any:
    """A field for each number or switch. A choice becomes its index."""
    fields: dict[str, type] = {READ_ONLY: bool}
    for name, _, kind in defaults.parameters():
        if "." in name or not isinstance(kind, Number | Switch | Choice):
            raise InputError(f"numbers: {name} must be one number, switch or choice.")
        whole = isinstance(kind, Count | Choice)
        fields[name] = bool if isinstance(kind, Switch) else int if whole else float
    return type("Numbers", (Record,), {"__annotations__": fields})


def _pack(record: Any, values: Schema, level: int | None, start: Mapping[str, object]) -> Any:
    if start:
        raise InputError("start: this game has no starting values.")
    params = record.new()
    for name, value, kind in values.parameters():
        params[name] = kind.options.index(value) if isinstance(kind, Choice) else value
    return params


def _own_fields(state: type[State]) -> list[str]:
    """Those that hold one number, which become the columns of a run."""
    names = [name for name in state.dtype.names or () if name not in (State.dtype.names or ())]
    return [name for name in names if state.dtype[name].kind in "bif"]
