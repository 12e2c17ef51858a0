"""What Pastry Shop's studies share."""

from collections.abc import Mapping

from balance.analyses.general import WINS
from balance.presentation.wording import capital
from balance.studies.base import GameStudy, check_level
from balance.studies.pastry.counting import blockers_in_words, count_level
from labgames.bots.bot import Bot
from labgames.designs.design import Design
from labgames.designs.parameters import Count


class Study(GameStudy):
    _GAME, _RUNS, _FEWER = "pastry", Count("Runs", 100, 1_000_000), 5

    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 10_000, seed: int = 1
    ) -> None:
        super().__init__(design, bot=bot, runs=runs, seed=seed)

    def _rate_to_reach(self, level: int) -> float:
        """The middle of the level's aim, or an even chance if it has none."""
        aim = WINS.aim(self._plays.varied(level=level))
        return (aim.low + aim.high) / 2 if aim else 0.5


class LevelStudy(Study):
    def __init__(
        self,
        design: Design | str,
        *,
        level: int = 1,
        bot: Bot | str = "average",
        runs: int = 10_000,
        seed: int = 1,
    ) -> None:
        super().__init__(design, bot=bot, runs=runs, seed=seed)
        self.level = check_level(self.design, level)
        self._plays = self._plays.varied(level=self.level)

    def _never_won(self, *alternatives: Mapping[str, object]) -> str:
        """A headline if the level is won neither as it is nor with any of those changes."""
        if any(self._plays.play(changes)["won"].any() for changes in ({}, *alternatives)):
            return ""
        if blocked := blockers_in_words(self.design, [self.level]):
            return f"{capital(blocked)}: mend that first"
        by = "" if count_level(self.design, self.level).impossible else f" by {self._who}"
        return f"Level {self.level} is never won{by}: its goals need mending first"
