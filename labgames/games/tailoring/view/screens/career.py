"""The levels on offer: which are won, which are unlocked, and which is chosen."""

from labgames.games.tailoring.design import Tailoring
from labgames.sessions.setup import Best, Setup, StorageError


class Career:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._design: Tailoring = setup.values
        self.levels = [setup.level] if setup.level else [*range(1, len(self._design.levels) + 1)]
        self.trouble = ""  # with the stored progress
        self.bests: dict[int, Best] = {}
        self.chosen: int = setup.new_session().state.level + 1
        self.read()
        unwon = [one for one in self.levels if self.unlocked(one) and not self._has_won(one)]
        if setup.progress:  # carry on from the furthest level reached
            later = [one for one in unwon if self._has_won(one - 1)]
            self.chosen = max(later, default=min(unwon, default=self.levels[-1]))

    def unlocked(self, number: int) -> bool:
        """Training may be skipped, and a practice game may go anywhere."""
        before = [self._design.levels[str(one)] for one in range(1, number)]
        if not self._setup.progress or self._setup.level or all(one.training for one in before):
            return True
        return self._has_won(number - 1) or self._has_won(number)

    def promotion(self, number: int) -> str:
        """The rank that a win of this level would be the first to earn, if any."""
        following = self._design.levels.get(str(number + 1))
        is_new = self._setup.progress and not self._has_won(number)
        return following.name if is_new and following and not following.training else ""

    def record(self, number: int, result: Best) -> None:
        best = self.bests.get(number, result)
        self.bests[number] = Best(best.won or result.won, max(best.grade, result.grade))
        try:
            if self._setup.progress:
                self._setup.progress.record(number, result)
        except StorageError as error:
            self.trouble = str(error)

    def _has_won(self, number: int) -> bool:
        return number in self.bests and self.bests[number].won

    def read(self) -> None:
        try:
            if self._setup.progress and not self.trouble:
                self.bests = dict(self._setup.progress.read())
        except StorageError as error:
            self.trouble = str(error)
