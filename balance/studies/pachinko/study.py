"""What both studies share: a design, a bot and a seed."""

from collections.abc import Iterable

from balance.presentation import wording
from balance.running.experiment import Experiment
from balance.studies.pachinko.plays import Plays, pachinko_design
from balance.targets.measuring import find_target
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.games.pachinko.bots import RunnerLimits

Band = tuple[float, float]


class Study:
    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 200, seed: int = 1
    ) -> None:
        self.design = pachinko_design(design)
        checked = Experiment(self.design, bot, 1, seed, None, None)
        if not isinstance(checked.bot.limits, RunnerLimits):
            raise InputError(f"bot: {checked.bot.name} does not play with skill. Try average.")
        runs = Count("Runs", 100, 100_000).check("runs", runs)
        self._plays = Plays(self.design, checked.bot, runs, checked.seed)
        self._who = f"the {checked.bot!r} bot"
        self.levels = self._plays.levels

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"

    def _band(self, share: str, bot: Bot | str = "") -> Band | None:
        """Where the design wants `share` to lie, if it says."""
        target = find_target(self.design, share, bot=bot or repr(self._plays.bot))
        return (max(target.low, 0), min(target.high, 1)) if target else None


def shares(values: Iterable[float]) -> str:
    return wording.listed(f"{value:.0%}" for value in values)


def band_in_words(band: Band) -> str:
    return f"{100 * band[0]:.0f}–{band[1]:.0%}"
