"""Games that stop at each decision, so that one policy can answer many of them at once."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

# The state, the seat, what it sees, its legal moves and its policy. In real time, the last legal
# move is None, which waits. A plain tuple, since millions are made.
Decision = tuple[Any, int, dict[str, Any], list[Any], Any]
# It is sent the index of each move.
Playing = Generator[Decision, int, None]


class Policy(Protocol):
    def choose(self, decisions: Sequence[Decision], draws: Sequence[float]) -> Sequence[int]:
        """The index of each move. Its luck is the `draws`, which lie from 0 up to 1."""


class Hands(NamedTuple):
    """How quickly a player acts in real time."""

    reaction_ms: float = 0
    gap_ms: float = 0  # the least time between two moves
    glance_ms: float = 0  # from choosing to wait until the next look


def play_together(
    games: Iterable[Playing], answer: Callable[[list[Decision]], Sequence[int] | None]
) -> None:
    """Until all have ended, or `answer` gives None."""
    games = list(games)
    indices: Sequence[Any] | None = [None] * len(games)
    while games and indices is not None:
        waiting, decisions = [], []
        for game, index in zip(games, indices, strict=True):
            try:
                decisions.append(game.send(index))
                waiting.append(game)
            except StopIteration:
                pass
        games, indices = waiting, answer(decisions) if decisions else None
