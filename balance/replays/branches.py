"""Many runs from one moment of one game."""

from balance.running.experiment import Experiment
from labgames.bots.finding import AnyBot
from labgames.contract.game import MAX_SECONDS
from labgames.engine.interface import Runs
from labgames.sessions.session import Session
from labgames.storage.plays import Play

# No simulation reaches these run numbers, so no branch shares the luck of the game that it left.
_FIRST_RUN = 2**31


class Branch(Experiment):
    """A bot takes over from `session`. Without `fresh_luck`, the world keeps the luck that it had,
    and only the bot's own differs from run to run."""

    def __init__(
        self,
        play: Play,
        session: Session,
        bot: AnyBot,
        runs: int,
        seed: int,
        *,
        fresh_luck: bool = True,
        max_seconds: float | None = None,
    ) -> None:
        cap = max_seconds or session.state.ms / 1000 + play.design.game.max_seconds
        seated = play.design.game.bots.against(bot, play._file.seats, play.design)
        super().__init__(play.design, seated, runs, seed, play.level, min(cap, MAX_SECONDS))
        self.packed, self._fresh_luck = session.packed, fresh_luck
        self._first: Runs | None = self.engine.hand_over(
            self.bot, self.packed, session.taken_over().state
        )

    @property
    def can_travel(self) -> bool:
        return False

    def carry_on_from(self, playing: Runs) -> None:
        """Start from the run of the bot that is playing, whose plans then need no second look."""
        self._first = playing.branch(self.seed, range(1), fresh_luck=False)

    def start_afresh(self) -> None:
        """Begin each run as a simulation does, from the same numbers and starting values."""
        self._first = None

    def start(self, numbers: range) -> Runs:
        if self._first is None:
            return super().start(numbers)
        self.prepare()
        own_numbers = range(_FIRST_RUN + numbers.start, _FIRST_RUN + numbers.stop)
        return self._first.branch(self.seed, own_numbers, self._fresh_luck)
