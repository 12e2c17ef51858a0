"""A designer's own game: a whole contract, made from a few plain functions."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from numpy.typing import NDArray

from labgames import catalog
from labgames.core import own_code
from labgames.core.bots import SKILLS, Bot, Mind, Pace, plan
from labgames.core.compiling import long_rule, nb, rule
from labgames.core.design import Design
from labgames.core.engine import engine_for
from labgames.core.errors import InputError
from labgames.core.game import Columns, Game, Rules, State
from labgames.core.luck import luck_paths, reseed, uniform
from labgames.core.parameters import Choice, Count, Number, Parameter, Switch
from labgames.core.records import Record
from labgames.core.schema import Schema

_RESERVED = ("seed", "bot", "level", "design_id", "seconds", "cut_off")  # columns of every run
_NAMED_KEYS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Backspace", "Shift")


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
    """Make a game, and return its design: the defaults in `numbers`. docs/own-game.md has the rest.

    From then on, in this process, `name` works wherever a game's name does.
    """
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", str(name)) or name in catalog.shipped_games():
        raise InputError(f"name: give a new one, of a to z, digits and _, not {name!r}.")
    _check_classes(numbers, state, sight)
    functions = {"start": start, "act": act, "tick": tick, "observe": observe, "bot": bot}
    sources = {role: own_code.check_function(one, role) for role, one in functions.items()}
    inputs = _check_keys(keys)
    tick_ms = Count("Tick", 1, 60_000).check("tick_ms", tick_ms)
    defaults = numbers.read({}, name)
    params = _params_record(defaults)
    compiled = {role: own_code.compilable(source) for role, source in sources.items()}
    game = Game(
        name=name,
        title=name.replace("_", " ").title(),
        rules_version=Count("Version", 1, 10**6).check("rules_version", rules_version),
        schema=numbers,
        rules=Rules(
            state,
            params,
            sight,
            Mind,
            _starting(compiled["start"], state, tick_ms),
            compiled["act"],
            _ticking(compiled["tick"], tick_ms),
            compiled["observe"],
        ),
        pack=partial(_pack, params),
        count_levels=lambda values: 1,
        bots=_bots(compiled["bot"], inputs),
        inputs=inputs,
        reasons=("ended",),
        columns=partial(_columns, _own_fields(state)),
        primary_metric=primary_metric,
        max_seconds=3600,
        invariants=lambda state, params: {},
        open_view=partial(_open_view, name, about, dict(keys), draw),
        ranks_by_time=primary_metric == "seconds",
        own_code=own_code.digest(*sources.values()) + f"{tick_ms}{inputs}{state.dtype}",
        own_design={"targets": list(targets), "knobs": list(knobs)},
    )
    _compile(game, compiled, sources)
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
        if preset := [name for name in record.dtype.names or () if hasattr(record, name)]:
            raise InputError(
                f"{role}: {preset[0]} cannot have a default, since every field starts at zero. "
                f"Set it in {setter}."
            )


def _compile(game: Game, compiled: Mapping[str, Any], sources: Mapping[str, Any]) -> None:
    """Each function alone and at once, so that a fault is told beside the cell that has it."""
    engine = engine_for(game)
    state, params, sight, mind = engine.record_types
    signatures = {
        "start": (state, params),
        "act": (state, params, engine.input_type),
        "tick": (state, params),
        "observe": (state, params, sight),
        "bot": (sight, mind),
    }
    for role, signature in signatures.items():
        if sources[role].__code__.co_argcount != len(signature):
            names = {state: "state", params: "numbers", sight: "sight", mind: "mind"}
            wanted = ", ".join(names.get(one, "key") for one in signature)
            raise InputError(f"{role}: write {sources[role].__name__}({wanted}).")
        with own_code.explaining(sources[role]):
            compiled[role].compile(signature)
        if compiled[role].nopython_signatures[-1].return_type != nb.none:
            instead = "Press a key with kit.plan(mind, input, delay_ms)." * (role == "bot")
            raise InputError(
                f"{role}: {sources[role].__name__} must return nothing. "
                + (instead or "Write its result into a field of the record that it is given.")
            )


def _starting(start: Any, state: type[State], tick_ms: int) -> Any:
    """Seeds the state's `luck` first."""
    if (streams := luck_paths(state.dtype)) not in ([], [("luck",)]):
        raise InputError("state: give it one field of Luck, called luck.")
    seed: Any = (
        rule(lambda it: reseed(it.luck, it.seed, it.run, 1)) if streams else rule(lambda it: None)
    )

    @long_rule
    def begin(state: State, params: Any) -> None:
        seed(state)
        state.next_event_ms = tick_ms
        start(state, params)

    return begin


def _ticking(tick: Any, tick_ms: int) -> Any:
    """Fixed ticks give the same game however time is sliced."""

    @long_rule
    def advance(state: State, params: Any, until_ms: int) -> None:
        while not state.done and state.next_event_ms <= until_ms:
            state.ms = state.next_event_ms
            state.next_event_ms += tick_ms
            tick(state, params)
        if not state.done:
            state.ms = max(state.ms, until_ms)

    return advance


def _bots(decide: Any, inputs: tuple[int, ...]) -> dict[str, Bot]:
    @long_rule
    def at_random(sight: Any, mind: Mind) -> None:
        action = inputs[int(uniform(mind.luck) * len(inputs))]
        plan(mind, action, int(2000 * uniform(mind.luck) / mind.taps_per_second) + 1)

    pace = Pace(taps_per_second=SKILLS["average"].taps_per_second)
    skilled = {skill: Bot(skill, decide, limits) for skill, limits in SKILLS.items()}
    return {"random": Bot("random", at_random, pace), **skilled}


def _check_keys(keys: Mapping[str, int]) -> tuple[int, ...]:
    pairs = keys.items() if isinstance(keys, Mapping) else ()
    if not pairs or any(not isinstance(key, str) or key in {"m", "Escape"} for key, _ in pairs):
        raise InputError(
            'keys: give a dict of keys and inputs, such as {"ArrowUp": 1, " ": 2}. '
            "The key m mutes, and Escape pauses."
        )
    for key, _ in pairs:
        if key not in _NAMED_KEYS and (len(key) != 1 or key != key.lower()):
            raise InputError(
                f'keys: no key is called {key!r}. Give one character in lower case, " " for the '
                f"space bar, or one of {', '.join(_NAMED_KEYS)}."
            )
    kind = Count("Input", 1, 2**31)
    return tuple(sorted({kind.check(f"keys: {key!r}", action) for key, action in pairs}))


def _params_record(defaults: Schema) -> Any:
    """A field for each number or switch. A choice becomes its index."""
    fields: dict[str, type] = {}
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


def _columns(names: list[str], states: NDArray[Any], values: Any, level: int | None) -> Columns:
    return {name: states[name] for name in names}


def _open_view(name: str, about: str, keys: dict[str, int], draw: Any, match: Any) -> Any:
    from labgames.stage.plain_app import Look, PlainApp

    return PlainApp(Look(name.replace("_", " ").title(), about, keys, draw), match)
