"""A game played again from its timed inputs, from any moment."""

from bisect import bisect_right
from collections.abc import Sequence

from labgames.sessions.session import Session

_INPUTS_A_MARK = 100  # a seek goes back to the last mark, and makes the inputs since then
_MOST_MARKS = 500


class Replay:
    """Takes over a new `session`. `ending` is its last state, and `in_step` says whether the game
    was still going, and at the right time, for every input."""

    def __init__(self, session: Session, inputs: Sequence[tuple[int, int]], end_ms: int) -> None:
        self.session, self.inputs, self.end_ms = session, inputs, end_ms
        self._times = [ms for ms, _ in inputs]
        self._spacing = max(_INPUTS_A_MARK, len(inputs) // _MOST_MARKS)
        self._marks = [session.engine.copy(session.state)]
        self.in_step = True
        for made, (ms, _) in enumerate(inputs, 1):
            session.advance_to(ms)
            self.in_step &= bool(session.state.ms == ms and not session.state.done)
            self.make_input()
            if made % self._spacing == 0:
                self._marks.append(session.engine.copy(session.state))
        session.advance_to(end_ms)
        self.ending = session.engine.copy(session.state)
        self.seek(0)

    @property
    def next_input_ms(self) -> int | None:
        made = len(self.session.inputs)
        return self._times[made] if made < len(self._times) else None

    def make_input(self) -> int:
        """Make the next input now, and return it."""
        session, made = self.session, len(self.session.inputs)
        session.press(action := self.inputs[made][1])
        session.inputs[made:] = [self.inputs[made]]  # even if a game that differs has ended
        return action

    def seek(self, ms: int) -> None:
        """Give the session a new state: that at `ms`, after every input up to then."""
        session, ms = self.session, min(max(ms, 0), self.end_ms)
        wanted = bisect_right(self._times, ms)
        mark = wanted // self._spacing
        session.state = session.engine.copy(self._marks[mark])
        session.inputs = list(self.inputs[: mark * self._spacing])
        while len(session.inputs) < wanted:
            session.advance_to(self._times[len(session.inputs)])
            self.make_input()
        session.advance_to(ms)
