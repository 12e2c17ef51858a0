"""A bot in its seat: what it is shown of a class game, and how its answer becomes a move."""

import copy
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NoReturn, cast

from labgames.bots.habits import Habit, makes
from labgames.contract.errors import InputError, did_you_mean
from labgames.engine.decisions import Decision, Hands
from labgames.engine.plain.classes.referee import Referee, State
from labgames.engine.plain.classes.tables import SHARED

Deciding = Generator[Decision, int, int]

_AT_REST = 0, 0, None  # in `State.hands`: when it next acts, when it next looks, and its move


@dataclass(frozen=True, slots=True)
class Player:
    """A bot, as the engine needs it."""

    name: str
    choose: Callable[[Any], Any] | None  # with neither this nor a policy, any legal move
    slip_chance: float = 0
    hands: Hands = Hands()  # noqa: RUF009  (it cannot be changed)
    policy: Any = None
    habit: Habit | None = None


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
        self._see, self._legal, self._is_timed = referee.see, referee.legal, bool(referee.tick)
        self._unseen = ["random", *([cls.hidden] if isinstance(cls.hidden, str) else cls.hidden)]
        self._public: set[str] = set()

    def seen(self, state: State, seat: int) -> dict[str, Any]:
        game = state.game
        if self._see:
            given = {name: vars(game)[name] for name in ("numbers", "level") if name in vars(game)}
            return given | checked_sight(self._see(game, seat)) | {"player": seat}
        seen = game.__dict__.copy()
        for name in self._unseen:
            seen.pop(name, None)
        if not self._public.issuperset(seen):  # an attribute that has not been met before
            self._unseen += [name for name in seen if name[0] == "_"]
            self._public.update(name for name in seen if name[0] != "_")
            return self.seen(state, seat)
        return seen

    def choose(
        self, state: State, seat: int, player: Player, legal: list[Any], barred: Sequence[Any] = ()
    ) -> int:
        """The index of its move among `legal`, or -1 if it has answered None."""
        if player.choose is None:
            return int(state.bot_random.random() * len(legal))
        sight = self._sight
        sight.__dict__, sight._lab_state, sight._lab_legal = self.seen(state, seat), state, legal
        move = player.choose(sight)
        try:
            index = legal.index(move)
        except ValueError:
            if move is None:
                return -1
            if move in barred:  # by its habit, which it need not know of
                return int(state.bot_random.random() * len(legal))
            raise illegal(player, move, legal) from None
        if player.slip_chance and state.bot_random.random() < player.slip_chance:
            return int(state.bot_random.random() * len(legal))
        return index

    def decide(self, state: State, seat: int, player: Player, legal: list[Any]) -> Deciding:
        """`choose`, for any player: one with a habit, or one whose policy has to be asked."""
        allowed = legal
        if player.habit:
            if (forced := _forced(state, seat, player.habit, legal, self._is_timed)) is not None:
                return forced
            if (never := player.habit.never) is not None:
                allowed = [move for move in legal if not makes(move, never)]
                if not allowed and self._is_timed:
                    return -1
                allowed = allowed or legal
        if player.policy is None:
            index = self.choose(state, seat, player, allowed, legal)
        elif len(allowed) == 1 and not self._is_timed:
            index = 0
        else:
            seen, moves = self.seen(state, seat), allowed
            if self._is_timed:  # a slow player must act earlier
                seen["own reaction"], moves = player.hands.reaction_ms, [*allowed, None]
            if (index := (yield state, seat, seen, moves, player.policy)) == len(allowed):
                return -1
            if player.slip_chance and state.bot_random.random() < player.slip_chance:
                index = int(state.bot_random.random() * len(allowed))
        return index if allowed is legal or index < 0 else legal.index(allowed[index])

    def in_real_time(self, state: State, seat: int, player: Player) -> Deciding:
        """`decide`, before a tick. A move is made after the reaction time, if still legal."""
        (wake_ms, look_ms, move), hands = state.hands.get(seat, _AT_REST), player.hands
        if state.ms < wake_ms or not ((legal := self._legal(state.game)) or move is not None):
            return -1
        if move is None:
            if (index := (yield from self.decide(state, seat, player, legal))) < 0:
                state.hands[seat] = state.ms + hands.glance_ms, 0, None
                return -1
            look_ms, move = state.ms + hands.gap_ms, legal[index]
            if hands.reaction_ms:
                state.hands[seat] = state.ms + hands.reaction_ms, look_ms, move
                return -1
        state.hands[seat] = look_ms, 0, None
        return legal.index(move) if move in legal else -1


def ask_policies(decisions: list[Decision]) -> Sequence[int]:
    draws = [one[0].bot_random.random() for one in decisions]
    policies = {id(one[4]): one[4] for one in decisions}.values()
    if len(policies) == 1:
        return decisions[0][4].choose(decisions, draws)  # type: ignore[no-any-return]
    indices: dict[int, int] = {}
    for policy in policies:
        own = [at for at, one in enumerate(decisions) if one[4] is policy]
        found = policy.choose([decisions[at] for at in own], [draws[at] for at in own])
        indices.update(zip(own, found, strict=True))
    return [indices[at] for at in range(len(decisions))]


def _forced(state: State, seat: int, habit: Habit, legal: list[Any], may_wait: bool) -> int | None:
    """The index that its habit dictates, if it does. A loop skips what is not legal."""
    wanted = habit.loop or [habit.always] * (habit.always is not None)
    for step in range(place := state.loops.get(seat, 0), place + len(wanted)):
        if fits := [at for at, move in enumerate(legal) if makes(move, wanted[step % len(wanted)])]:
            state.loops[seat] = step + 1
            return fits[int(state.bot_random.random() * len(fits))] if fits[1:] else fits[0]
    return -1 if habit.loop is not None and may_wait else None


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
