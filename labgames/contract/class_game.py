"""The class from which a designer makes a game in ordinary Python."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple

from labgames.contract.errors import InputError, unknown

SOUNDS = ("click", "coin", "jump", "hit", "miss", "win", "lose")

# The latest class of each name, so that a design or a play can find its game without an import.
defined: dict[str, type["Game"]] = {}


class Ending(NamedTuple):
    won: bool
    winner: int | None
    reason: str


class Game:
    """Make a game by writing `play`, and whichever of the rest it needs. See docs/own-game.md.

    A game in real time also has `tick(seconds)`. One with its own picture has `draw(pen)`, and
    perhaps `click(x, y)`.
    """

    # Slots keep the lab's own values out of the attributes that players see.
    __slots__ = ("__dict__", "__weakref__", "_lab_ending", "_lab_seed", "_lab_sounds")
    _lab_ending: Ending | None
    _lab_seed: int
    _lab_sounds: list[str] | None  # None if nobody is listening

    players: ClassVar[int] = 1
    targets: ClassVar[Sequence[str]] = ()
    knobs: ClassVar[Sequence[str]] = ()
    bots: ClassVar[Mapping[str, Any]] = {}
    hidden: ClassVar[Sequence[str]] = ()
    keys: ClassVar[Mapping[str, Any]] = {}
    tick_seconds: ClassVar[float] = 1 / 60

    numbers: Any = {}  # noqa: RUF012  (the defaults here, and the design's in a game)
    level: Any
    player: int
    score: float
    seconds: float

    def __init_subclass__(cls, listed: bool = True) -> None:
        if listed:
            defined[cls.__name__] = cls

    def __new__(cls) -> "Game":
        raise InputError(
            f"Give the class itself, with no brackets, as in labgames.play({cls.__name__})."
        )

    @cached_property
    def random(self) -> Random:
        """The game's luck, which depends on the seed and the run alone."""
        return Random(self._lab_seed)

    def start(self) -> None:
        """Set up a game, or the next level."""

    def moves(self) -> Iterable[Any]:
        """The legal moves now: text, numbers or tuples."""
        return list(dict.fromkeys(type(self).keys.values())) or ["play"]

    def play(self, move: Any) -> None:
        """Make a move."""
        raise NotImplementedError

    def see(self, player: int) -> dict[str, Any]:
        """What that seat sees."""
        hidden = type(self).hidden
        unseen = {"numbers", "random", *([hidden] if isinstance(hidden, str) else hidden)}
        return {
            name: it for name, it in vars(self).items() if name not in unseen and name[0] != "_"
        }

    def end(self, won: bool = False, *, winner: int | None = None, reason: str = "") -> None:
        """End the game or the level. With several players, no `winner` is a draw."""
        if self._lab_ending is None:  # the first call decides
            self._lab_ending = Ending(won, winner, reason)

    def sound(self, name: str) -> None:
        """Play one of the lab's sounds, if a person is listening."""
        if name not in SOUNDS:
            raise InputError(f"sound: {unknown('sound', name, SOUNDS)}")
        if self._lab_sounds is not None:
            self._lab_sounds.append(name)
