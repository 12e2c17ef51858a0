"""A bot in its seat: what it is shown of a class game, and how its answer becomes a move."""

import copy
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple, NoReturn, cast

from labgames.contract.errors import InputError, did_you_mean
from labgames.engine.plain.classes.referee import Referee, State
from labgames.engine.plain.classes.tables import SHARED


class Player(NamedTuple):
    """A bot, as the engine needs it."""

    name: str
    choose: Callable[[Any], Any] | None  # None picks any legal move
    slip_chance: float = 0
    reaction_ms: float = 0
    gap_ms: float = 0  # the least time between two moves


class Sight:
    """Mixed into the designer's class, so that a bot can use the game's own helper methods."""

    __slots__ = ()
    _lab_state: State
    _lab_legal: list[Any]

    @property
    def moves(self) -> Callable[[], list[Any]]:
        return self._lab_legal.copy

    @property
    def random(self) -> Any:
        return self._lab_state.bot_random

    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise InputError(
            "A bot returns its move, and leaves the game alone. To look ahead, play on "
            "copy.deepcopy(game)."
        )

    play = end = _refuse

    def __deepcopy__(self, memo: dict[Any, Any]) -> Any:
        """A game to look ahead in. It has only what the bot sees, and luck of its own."""
        twin = object.__new__(type(self._lab_state.game))
        twin._lab_ending, twin._lab_sounds = None, None
        twin._lab_seed = self.random.getrandbits(64)
        vars(twin).update(copy.deepcopy(vars(self), memo | {SHARED: True}))
        return twin


class Looker:
    """Makes what a bot is handed. It is reused from move to move, so each thread needs its own."""

    def __init__(self, referee: Referee) -> None:
        cls = referee.cls
        self._sight = object.__new__(_sight_class(cast(Any, cls)))
        self._see = referee.see
        self._hidden = {"random", *([cls.hidden] if isinstance(cls.hidden, str) else cls.hidden)}
        self._unseen: dict[tuple[str, ...], list[str]] = {}

    def look(self, state: State, seat: int, legal: list[Any]) -> Any:
        game, sight = state.game, self._sight
        if self._see:
            given = {name: vars(game)[name] for name in ("numbers", "level") if name in vars(game)}
            seen = given | checked_sight(self._see(game, seat)) | {"player": seat}
        else:
            seen = game.__dict__.copy()
            if (unseen := self._unseen.get(names := tuple(seen))) is None:
                unseen = [name for name in names if name in self._hidden or name[0] == "_"]
                self._unseen[names] = unseen
            for name in unseen:
                del seen[name]
        sight.__dict__, sight._lab_state, sight._lab_legal = seen, state, legal
        return sight

    def choose(self, state: State, seat: int, player: Player, legal: list[Any]) -> int:
        """The index of its move among `legal`, or -1 if it has answered None."""
        if player.choose is None:
            return int(state.bot_random.random() * len(legal))
        move = player.choose(self.look(state, seat, legal))
        try:
            index = legal.index(move)
        except ValueError:
            if move is None:
                return -1
            raise illegal(player, move, legal) from None
        if player.slip_chance and state.bot_random.random() < player.slip_chance:
            return int(state.bot_random.random() * len(legal))
        return index

    def in_real_time(self, state: State, seat: int, player: Player, referee: Referee) -> int:
        """`choose`, before a tick. A move lands a reaction after it is chosen, if it still can."""
        next_look_ms, due_ms, move = state.hands.get(seat, (0, None, None))
        if due_ms is None:
            if state.ms < next_look_ms or not (legal := referee.legal(state.game)):
                return -1
            if (index := self.choose(state, seat, player, legal)) < 0:
                return -1
            next_look_ms, due_ms = state.ms + player.gap_ms, state.ms + player.reaction_ms
            move = legal[index]
        if state.ms < due_ms:
            state.hands[seat] = next_look_ms, due_ms, move
            return -1
        state.hands[seat] = next_look_ms, None, None
        legal = referee.legal(state.game)
        return legal.index(move) if move in legal else -1


def checked_sight(seen: object) -> dict[str, Any]:
    if not isinstance(seen, Mapping):
        raise InputError(f'see() must return a dict, such as {{"hand": ...}}, not {seen!r:.60}.')
    return dict(seen)


def illegal(player: Player, move: object, legal: list[Any]) -> InputError:
    hint = did_you_mean(move, [one for one in legal if isinstance(one, str)])
    if move is None:
        hint = "Does every path through it end in a return? "
    listed = ", ".join(map(repr, legal[:20])) + " and more" * (len(legal) > 20)
    return InputError(
        f"The bot {player.name} returned {move!r:.80}, which is not a legal move. {hint}"
        f"The legal moves are: {listed}."
    )


@cache
def _sight_class(cls: Any) -> Any:
    # A property would win over a value of the same name that `see` gives.
    members: dict[str, Any] = {
        name: cached_property(member.fget)
        for name in dir(cls)
        if isinstance(member := getattr(cls, name, None), property) and member.fget
    }
    members["__slots__"] = ("_lab_state", "_lab_legal")
    return type(cls.__name__, (Sight, cls), members, listed=False)
