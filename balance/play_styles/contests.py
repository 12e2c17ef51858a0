"""A challenger against a bot: in its place on the same luck, or in each seat against it."""

import warnings
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.estimates.stats import Estimate, paired_difference
from balance.presentation import wording
from balance.running.deadlines import in_time
from balance.running.experiment import Experiment
from balance.running.workers import Order, Workers
from labgames.bots.bot import Bot
from labgames.bots.habits import Habit
from labgames.contract.errors import InputError
from labgames.contract.game import Columns

NOT_LOST = "not lost"

_SIZING_RUNS = 10
_PATIENCE = 5  # a challenger's run is cut off at this many times the bot's longest
_FEWEST_MOVES, _MOVES_IF_ENDLESS, _FEWEST_SECONDS = 200, 2000, 60
_MOST_INPUTS, _MOST_INPUTS_A_RUN = 15_000, 3000  # that are replayed, to count choices

Results = dict[str, NDArray[Any]]  # by measure, with a row for each seat and a column for each run


class Tally(NamedTuple):
    """For each run, how often each choice was on offer and how often it was made."""

    offered: list[Counter[Hashable]]
    made: list[Counter[Hashable]]


def share_of(columns: Columns, seat: int, seats: int) -> NDArray[Any]:
    """The seat's share of the win in each run. A draw or a cut-off run is split among the seats."""
    if seats == 1:
        return columns["won"]
    no_winner = np.where(columns["won"], 1, 1 / seats)  # a team may win together
    return np.where(np.isnan(columns["winner"]), no_winner, columns["winner"] == seat)


class Contest:
    def __init__(self, base: Experiment, team: Workers) -> None:
        self.base, self.game, self._team = base, base.game, team
        if len(set(self.game.bots.labels(base.bot))) > 1:
            raise InputError("bot: give one bot. It takes every seat but the challenger's.")
        if self.game.primary_metric == "moves":
            raise InputError(f"{self.game.title} has no win and no score, so no play is better.")
        own = [self.game.primary_metric, self.game.result_metric]
        self.measures = ["won"] if self.game.seats > 1 else list(dict.fromkeys(own))
        self._most_moves: int | None = None
        self.cap_seconds: float | None = None
        self._limit_lengths()
        self.bot = self.variant(base.bot, Habit())

    def variant(self, bot: Bot, habit: Habit) -> Bot:
        """With that habit, and cut off if it stalls."""
        habit = habit._replace(most_moves=self._most_moves)
        return bot if habit == Habit() else self.game.bots.with_habit(bot, habit)

    def seated(self, challenger: Bot, seat: int, runs: int, seed: int) -> Experiment:
        seats = [challenger if one == seat else self.base.bot for one in range(self.game.seats)]
        bot = seats if len(seats) > 1 else challenger
        return Experiment(self.base.design, bot, runs, seed, self.base.level, self.cap_seconds)

    def play(self, challenger: Bot, runs: int, seed: int) -> Results:
        seats, found = self.game.seats, []
        plans = [self.seated(challenger, seat, runs, seed) for seat in range(seats)]
        for seat, columns in enumerate(self._columns(plans)):
            share, cut_off = share_of(columns, seat, seats), columns["cut_off"]
            # One that is stuck at a screen, where no time passes, has found no way to stall.
            lasted = not self.game.is_timed or 1000 * columns["seconds"] >= plans[0].cap_ms - 1
            safe = np.where(cut_off, lasted, share > 0)
            own = {name: columns[name] for name in self.measures}
            found.append(own | {"won": share, "cut_off": cut_off, NOT_LOST: safe})
        return {name: np.array([one[name] for one in found]) for name in found[0]}

    def gain(self, before: Results, after: Results, measure: str) -> Estimate:
        """Above 0 if `after` is better. The seats of one run share its luck, so they count once."""
        pair = [one[measure] for one in (before, after)]
        pair = [one[0] if len(one) == 1 else one.mean(0) for one in pair]
        return paired_difference(*(pair if self.game.higher_is_better(measure) else pair[::-1]))

    def in_words(self, change: Estimate, measure: str) -> str:
        if measure in {"won", NOT_LOST}:
            return f"{wording.points(change)} of games {measure}"
        unit = f"in {measure}" if self.game.higher_is_better(measure) else f"{measure} saved"
        return f"{wording.amount(change)} {unit}"

    def tally(self, bot: Bot, runs: int) -> Tally:
        """Count choices over as many of `runs` as replay quickly, with `bot` in every seat."""
        base, found, inputs = self.base, Tally([], []), 0
        plan = Experiment(base.design, bot, runs, base.seed, base.level, self.cap_seconds)
        params = plan.engine.params(plan.packed)
        while (first := len(found.made)) < runs and inputs < _MOST_INPUTS:
            numbers = range(first, min(first + 2 + first // 2, runs))
            for run, log in zip(numbers, plan.start(numbers).play_logged(plan.cap_ms), strict=True):
                made = plan.engine.choices_made(params, plan.seed, run, log[:_MOST_INPUTS_A_RUN])
                picks = list(in_time(made))
                found.offered.append(Counter(one for pick in picks for one in pick.offered))
                found.made.append(Counter(one for pick in picks for one in pick.made))
                inputs += len(picks)
        return found

    def choices_in(self, *tallies: Tally) -> list[Hashable]:
        """The most often offered first, without unnamed inputs and the one that leaves a screen."""
        offers = [sum(tally.offered, Counter()) for tally in tallies]
        found = dict.fromkeys(choice for counts in offers for choice, _ in counts.most_common())
        if not (controls := self.game.controls):
            return list(found)
        named = controls.choices(self.base.design.values)
        return [choice for choice in found if choice in named and choice != controls.onward]

    def name(self, choice: Hashable) -> str:
        return self.game.choice_name(self.base.design.values, choice)

    def _columns(self, plans: Sequence[Experiment]) -> list[Columns]:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*were cut off")  # which is told in the result
            return list(self._team.play_each(Order(one, None, range(one.runs)) for one in plans))

    def _limit_lengths(self) -> None:
        (usual,) = self._columns([self.seated(self.base.bot, 0, _SIZING_RUNS, self.base.seed)])
        ended = ~usual["cut_off"]
        if not self.game.is_timed:
            longest = _PATIENCE * int(usual["moves"][ended].max(initial=0))
            self._most_moves = max(longest, _FEWEST_MOVES) if ended.any() else _MOVES_IF_ENDLESS
        elif ended.any():
            seconds = _PATIENCE * float(usual["seconds"][ended].max())
            self.cap_seconds = min(max(seconds, _FEWEST_SECONDS), self.game.max_seconds)
