"""What the studies share: a design, a bot, a seed, and ways to measure."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from balance.analyses.simulation import simulate
from balance.analyses.sweeps import sweep
from balance.estimates.stats import Estimate, estimate, paired_difference
from balance.presentation import wording
from balance.presentation.plot_style import BOT_COLOURS
from balance.running.experiment import Experiment, fresh_seed
from balance.studies.pastry.aims import Band, aim_band
from balance.studies.pastry.counting import (
    blockers_in_words,
    check_level,
    count_level,
    level_numbers,
    pastry_design,
)
from balance.studies.tables import SKILLS
from labgames.bots.bot import Bot
from labgames.designs.design import Design
from labgames.designs.parameters import Count

WIN_RATE = "win rate (%)"


class Study:
    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 10_000, seed: int = 1
    ) -> None:
        self.design = pastry_design(design)
        self.levels = level_numbers(self.design)
        checked = Experiment(self.design, bot, 1, seed, None, None)
        self._bot, self._seed = repr(checked.bot), checked.seed
        self._who = f"the {self._bot} bot"
        self._runs: int = Count("Runs", 100, 1_000_000).check("runs", runs)
        self._grid_runs = max(self._runs // 5, 100)  # for each point of a sweep
        # Whatever was picked for doing well on one seed is measured again on this one.
        self._fresh_seed = fresh_seed(self._seed)
        self._bot_colours = {self._bot: BOT_COLOURS[checked.bot.name], **BOT_COLOURS}
        self._won: dict[tuple[object, ...], NDArray[np.bool_]] = {}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"

    def _play(
        self, design: Design, level: int | None, bot: str = "", fresh: bool = False
    ) -> pd.DataFrame:
        seed = self._fresh_seed if fresh else self._seed
        return simulate(design, bot=bot or self._bot, runs=self._runs, seed=seed, level=level)

    def _wins(
        self, design: Design, level: int, bot: str = "", fresh: bool = False
    ) -> NDArray[np.bool_]:
        key = (design, level, bot or self._bot, fresh)
        if key not in self._won:
            self._won[key] = self._play(design, level, bot, fresh)["won"].to_numpy(copy=True)
        return self._won[key]

    def _win_rate(self, design: Design, level: int, bot: str = "", fresh: bool = False) -> Estimate:
        return estimate(self._wins(design, level, bot, fresh))

    def _skill_gap(self, design: Design, level: int, fresh: bool = True) -> Estimate:
        """Expert's lead over novice."""
        novice, expert = (self._wins(design, level, bot, fresh) for bot in SKILLS[::2])
        return paired_difference(novice, expert)

    def _band(self, level: int) -> Band | None:
        return aim_band(self.design, level, self._bot)

    def _rate_to_reach(self, level: int) -> float:
        """The middle of the level's aim, or an even chance if it has none."""
        return sum(self._band(level) or (0, 1)) / 2

    def _source(self, bots: Iterable[str] = (), *, fresh: bool = False, grid: bool = False) -> str:
        runs = self._grid_runs if grid else self._runs
        return wording.source(runs, self._fresh_seed if fresh else self._seed, bots or [self._bot])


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

    def _never_won(self, *alternatives: Design) -> str:
        """A headline if the level is won in neither the design nor any of `alternatives`."""
        if any(self._wins(one, self.level).any() for one in (self.design, *alternatives)):
            return ""
        if blocked := blockers_in_words(self.design, [self.level]):
            return f"{sentence(blocked)}: mend that first"
        by = "" if count_level(self.design, self.level).impossible else f" by {self._who}"
        return f"Level {self.level} is never won{by}: its goals need mending first"

    def _sweep(self, grid: Mapping[str, Collection[Any]]) -> pd.DataFrame:
        return sweep(
            self.design,
            grid,
            bot=self._bot,
            runs=self._grid_runs,
            seed=self._seed,
            level=self.level,
        )


def estimate_in(found: "pd.Series[Any]") -> Estimate:
    return Estimate(found["estimate"], found["low"], found["high"])


def mean_count(counts: "pd.Series[Any]") -> Estimate:
    """The mean of something that cannot be negative, with an interval that stops at 0."""
    found = estimate(counts.to_numpy())
    return found._replace(low=max(found.low, 0.0))


def sentence(clauses: Iterable[str]) -> str:
    """The clauses as one sentence, with no full stop."""
    words = "; ".join(clauses)
    return words[:1].upper() + words[1:]


def name_levels(levels: Iterable[int]) -> str:
    numbers = list(levels)
    return f"{'level' if len(numbers) == 1 else 'levels'} {wording.listed(numbers)}"
