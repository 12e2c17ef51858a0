"""The runs that the examinations of one design share, so that one quantity has one figure."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.audiences.mixes import Audience
from balance.audiences.travel import Travels
from balance.estimates.samples import Sample
from balance.estimates.stats import Estimate
from balance.play_styles.contests import Contest, Tally
from balance.reporting.problems import Example, Problem
from balance.running.experiment import Experiment
from balance.running.shared_luck import RunCache
from balance.running.workers import Workers
from balance.targets.judging import FEWEST_RUNS, most_runs
from balance.targets.measuring import read_targets, travelled
from balance.targets.verdicts import Outcome
from labgames.contract.game import Columns
from labgames.designs.design import Design

_OFTEN_ENOUGH = 0.1  # a win rate at which ways of playing can be told apart
_TALLIED_RUNS, _MOST_FOR_A_WAY = 100, 600  # runs, for counting picks and for each way of playing


@dataclass(eq=False)
class Inquiry:
    design: Design
    asked_runs: int | None
    seed: int
    audience: Audience
    team: Workers
    problems: list[Problem] = field(default_factory=list)  # found so far
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by the target's text

    def __post_init__(self) -> None:
        self.game, self.cache = self.design.game, RunCache(self.team)
        self.trial_seconds: dict[object, float] = {}  # to try one design, by the knobs that move
        self.targets = read_targets(self.design, audience=self.audience)
        count = self.game.count_levels(self.design.values)
        self.levels: list[int | None] = list(range(1, count + 1)) if count > 1 else [None]
        # Every figure gets `runs`. One that is still undecided, or confirms a change, up to `most`.
        usual = max(round(self.game.usual_runs / count / 200) * 50, FEWEST_RUNS)
        self.runs = most_runs(self.design, usual if self.asked_runs is None else self.asked_runs)
        most = round(most_runs(self.design, None, self.targets) / min(count, 6) / 100) * 100
        self.most = max(most, 4 * usual, self.runs)

    @property
    def has_choices(self) -> bool:
        return bool(self.game.controls or self.game.bots.learners)

    @property
    def lost_levels(self) -> list[int | None]:
        return [one.level for one in self.problems if one.kind == "impossible" and not one.subject]

    def plan(self, bot: Any, level: int | None, runs: int = 0) -> Experiment:
        return Experiment(self.design, bot, runs or self.runs, self.seed, level, None)

    def played(self, bot: Any, level: int | None, runs: int = 0) -> Columns:
        """With any further runs that a target has needed."""
        plan = self.plan(bot, level, runs)
        return self.cache.columns(plan, max(plan.runs, self.cache.has(plan)))

    def figure(self, column: str, bot: Any, level: int | None) -> Estimate:
        return Sample.of(column, self.played(bot, level)).mean()

    def travels(self) -> Travels:
        return travelled(self.design, self.audience, self.runs, self.seed, self.cache)

    def example(self, bot: Any, level: int | None, merits: NDArray[Any], caption: str) -> Example:
        """The first run with the most merit."""
        return Example(self.plan(bot, level), int(np.nan_to_num(merits).argmax()), caption)

    @cached_property
    def focus(self) -> int | None:
        """Where to try other ways of playing: the whole game if it can be won, or else a level."""
        # A game that keeps a player's progress is never played through in one go.
        places = [None] * (not self.game.keeps_progress) + self.levels[::-1]
        won = (one for one in places if self.figure("won", "expert", one).high > _OFTEN_ENOUGH)
        return next(won, None)

    @cached_property
    def contest(self) -> Contest:
        runs = self.asked_runs or min(max(self.runs // 2, FEWEST_RUNS), _MOST_FOR_A_WAY)
        return Contest(self.plan("expert", self.focus, runs), self.team)

    @cached_property
    def tally(self) -> Tally:
        return self.contest.tally(self.contest.bot, _TALLIED_RUNS)


def place(level: int | None) -> str:
    return f"level {level}" if level else "the game"


def on(level: int | None) -> str:
    return f" on level {level}" if level else ""
