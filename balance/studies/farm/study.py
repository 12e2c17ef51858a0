"""What the parts of the economy study share: a design, a bot, a seed, and ways to word times."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import pandas as pd

from balance.analyses.simulation import simulate
from balance.estimates.stats import Estimate, estimate
from balance.presentation import wording
from balance.presentation.plot_style import BOT_COLOURS
from balance.running.experiment import Experiment
from balance.studies.farm.model import KINDS, farm_design
from balance.studies.farm.optimiser import Finish, fastest_finish
from balance.targets.measuring import find_target
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.contract.game import Columns
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.designs.targets import NUMBER, number
from labgames.games.farm.bots import FarmerLimits

NOT_KNOWN = Estimate(math.nan, math.nan, math.nan)
TIME_TO_WIN = "time to win (minutes)"
_WAIT_LIMIT = re.compile(rf"longest_wait ?<=? ?({NUMBER})")

Band = tuple[float, float]


class Study:
    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 2_000, seed: int = 1
    ) -> None:
        self.design = farm_design(design)
        checked = Experiment(self.design, bot, 1, seed, None, None)
        self._bot, self._seed = checked.bot, checked.seed
        self._who = f"the {self._bot!r} bot"
        self._rate = click_rate(self._bot)
        self._runs: int = Count("Runs", 100, 100_000).check("runs", runs)
        self._few_runs = min(max(self._runs // 10, 100), 1_000)  # for a curve, or a grid's point
        self._fruits = list(self.design.values.fruits)
        self._goal = dollars(self.design["goal"])
        self._bot_colours = {repr(self._bot): BOT_COLOURS[self._bot.name], **BOT_COLOURS}
        self._played: dict[tuple[Design, str], pd.DataFrame] = {}
        self._best()  # which refuses a goal that cannot be reached

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"

    def _play(self, design: Design | None = None, bot: Bot | str = "") -> pd.DataFrame:
        key = (design or self.design, str(bot or self._bot))
        if key not in self._played:
            self._played[key] = simulate(key[0], bot=key[1], runs=self._runs, seed=self._seed)
        return self._played[key]

    def _best(self, rate: float = 0) -> Finish:
        return best_plan(self.design, rate or self._rate)

    @property
    def _minutes_aim(self) -> Band | None:
        """What the design's targets ask of this bot's time to win."""
        target = find_target(self.design, "seconds", bot=self._bot)
        return (max(target.low, 0) / 60, target.high / 60) if target else None

    @property
    def _wait_aim(self) -> Band | None:
        """From a target such as "longest_wait <= 90 in at least 90% of runs"."""
        for found in filter(None, map(_WAIT_LIMIT.match, self.design.targets)):
            if find_target(self.design, found[0], bot=self._bot):
                return 0, number(found[1])
        return None

    def _source(self, bots: Iterable[object] = (), runs: int = 0) -> str:
        return wording.source(runs or self._runs, self._seed, bots or [self._bot])

    def _plan_source(self) -> str:
        return f"From the best plan found at {self._rate:g} clicks a second. Nothing is sampled."


def click_rate(bot: Bot) -> float:
    if not isinstance(bot.limits, FarmerLimits):
        raise InputError(f"bot: {bot.name} has no buying strategy. Try average.")
    return bot.limits.taps_per_second


# A plan takes seconds to find, and a study, a check and a search all ask for the same ones.
best_plan = lru_cache(maxsize=64)(fastest_finish)


def left_out(finish: Finish) -> list[str]:
    """The upgrades that the plan never buys."""
    bought = set(zip(finish.plan["fruit"], finish.plan["step"], strict=True))
    return [upgrade_name(*one) for one in upgrades(finish.design) if one not in bought]


def snapshots(
    design: Design, bot: Bot | str, runs: int, seed: int, times: Iterable[float]
) -> Iterator[Columns]:
    """The columns of the runs at each of `times`, in seconds, all played in step."""
    experiment = Experiment(design, bot, runs, seed, None, None)
    playing = experiment.start(range(runs))
    for seconds in times:
        playing.play(round(1000 * seconds))
        yield experiment.measure(playing)


def upgrades(design: Design) -> list[tuple[str, str]]:
    """The fruit and kind of each upgrade that the design has."""
    fruits = design.values.fruits
    return [(name, kind) for name in fruits for kind in KINDS if getattr(fruits[name], kind)]


def upgrade_name(fruit: str, kind: str) -> str:
    return f"{fruit} {kind.title()}"


def minutes_to_win(runs: pd.DataFrame) -> Estimate:
    """NaN if any run was cut off, since the mean of the others would be too low."""
    return NOT_KNOWN if runs["cut_off"].any() else estimate(runs["seconds"].to_numpy() / 60)


def time_in_words(runs: pd.DataFrame) -> str:
    cut_off = int(runs["cut_off"].sum())
    if cut_off:
        return f"cut off at {runs['seconds'].max() / 3600:g} h in {cut_off:,} of {len(runs):,} runs"
    return wording.amount(minutes_to_win(runs), "minutes")


def band_in_words(band: Band, unit: str) -> str:
    low, high = band
    if math.isinf(high):
        return f"{low:g} {unit} or more"
    return f"{low:g}–{high:g} {unit}" if low else f"up to {high:g} {unit}"


def mean_share(found: Estimate) -> str:
    """A mean of shares, which unlike a rate may lie below 0."""
    return wording.amount(Estimate(*(100 * value for value in found)), "%").replace(" %", "%")


def dollars(amount: float) -> str:
    return f"${amount:,.0f}" if amount >= 100 or amount == round(amount) else f"${amount:,.2f}"


def clock(seconds: float) -> str:
    return f"{round(seconds) // 60:,}:{round(seconds) % 60:02}"
