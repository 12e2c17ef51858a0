"""The smallest change that meets a design's targets."""

import hashlib
import math
from collections import ChainMap
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from balance.running.checkpoints import Checkpoint
from balance.running.experiment import check_seed, fresh_seed
from balance.running.odds import replace_keeping_odds
from balance.running.shared_luck import RunCache
from balance.running.workers import Workers
from balance.targets.campaigns import campaign_warnings
from balance.targets.checking import no_targets
from balance.targets.judging import decide, most_runs
from balance.targets.measuring import USUAL_BOT, Targets, held, is_rate, read_targets
from balance.targets.verdicts import Outcome
from balance.tuning.answers import Tuning, as_tuning
from balance.tuning.confirming import Answer, find_answers
from balance.tuning.grid import Changes, Grid
from balance.tuning.knobs import Knobs, knob_names, read_knobs
from balance.tuning.parts import Part, independent_parts
from balance.tuning.quirks import quirks
from balance.tuning.trials import Score, Trial, fewest_runs, try_design
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError, RuleError
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.designs.targets import Target
from labgames.notices import progress_bar

MAX_TRIALS = 5_000
TRIALS_A_KNOB, MOST_USUAL_TRIALS = 70, 900

_MOST_LESSONS = 4
_BY_LEARNERS = (
    " The players kept their ways during the search, and then learnt these numbers for the check."
)


def tune(
    design: AnyDesign,
    knobs: Knobs = None,
    targets: Targets = None,
    *,
    bot: AnyBot = USUAL_BOT,
    afresh: bool = False,
    trials: int | None = None,
    runs: int | None = None,
    seed: int = 1,
    workers: int | None = None,
    executor: Executor | None = None,
    audience: Any = None,
) -> Tuning:
    """The smallest change found to `knobs` that meets `targets`, in round numbers if they will do.

    Both default to the design's own. A knob is a name, in which * stands for any text, perhaps
    with bounds: "levels.*.time_limit from 60 to 300", or {"levels.*.time_limit": (60, 300)}.
    The result's `design` is confirmed on a fresh seed, and is None if no answer was found.
    `bot` plays wherever a target has average, and `audience` wherever it has that. With `afresh`,
    each knob starts from `as_written`.
    After an interruption, the same call carries on from the designs that were tried.
    """
    design = as_design(design)
    seed = check_seed(seed)
    if trials is not None:
        trials = Count("Trials", 1, MAX_TRIALS).check("trials", trials)
    if afresh:
        written = Design.as_written(design.game)
        design = design.replace({name: written[name] for name in knob_names(design, knobs)})
    movable, wanted = read_knobs(design, knobs), read_targets(design, targets, bot, audience)
    most = most_runs(design, runs, wanted)
    if not wanted:
        raise no_targets(design)
    texts = [target.text for target in wanted]
    dropped = 0 if targets is None else len(set(design.targets) - set(texts))
    if targets is not None:
        design = _stating(design, texts)
    parts = independent_parts(design, movable, wanted)
    with Workers(workers, None, executor, progress=False) as team:
        searched = search_parts(design, parts, trials, most, seed, team)
        found = as_tuning(design, parts, searched.answers, searched.tried, seed, bot, dropped)
        found = replace(found, text=found.text + searched.note)
        if found.design is None or found.design == design:
            return found
        doubts = quirks(design, found.design, wanted, most, seed, team)
        doubts += campaign_warnings(found.design, wanted, seed, RunCache(team))
    return replace(found, text=" ".join([found.text, *doubts]))


class Searched(NamedTuple):
    answers: list[list[Answer]]  # for each part, the best first
    tried: int
    note: str


def search_parts(
    design: Design, parts: Sequence[Part], trials: int | None, most: int, seed: int, team: Workers
) -> Searched:
    """Search on `seed`, with `trials` for each part, and confirm on a fresh seed."""
    wanted = [target for part in parts for target in part.targets]
    budgets = [
        trials or min(TRIALS_A_KNOB * len(part.knobs), MOST_USUAL_TRIALS) if part.knobs else 0
        for part in parts
    ]
    with Checkpoint(design.game, "tune", design.id, repr(wanted), most, seed) as kept:
        tuner = _Tuner(design, most, seed, team, kept)
        if learns := held(design, wanted) != wanted:
            answers = tuner.answers_for_learners(parts, budgets)
        else:
            answers = tuner.answers(parts, budgets, fresh_seed(seed))
    return Searched(answers, tuner.tried, _BY_LEARNERS * learns + tuner.failure)


def _stating(design: Design, targets: list[str]) -> Design:
    """So that the answer carries the targets that it was tuned to."""
    stating = design.replace({"targets": targets})
    stating.name = design.name
    return stating


def _answer(part: Part, changes: Changes, outcomes: list[Outcome]) -> Answer:
    moved = [knob for knob in part.knobs if changes.get(knob.name, knob.start) != knob.start]
    distance = sum(abs(float(knob.shift(changes[knob.name]))) for knob in moved)
    return Answer({knob.name: changes[knob.name] for knob in moved}, distance, outcomes)


def _further_in(outcome: Outcome) -> Target:
    """Its target, with any bound that the figure may be beyond moved inward."""
    target, (_, low, high) = outcome.target, outcome.found
    if not math.isfinite(step := min(high - low, (target.high - target.low) / 3)):
        return target
    return replace(
        target,
        low=target.low + step * (low < target.low),
        high=target.high - step * (high > target.high),
    )


@dataclass
class _Tuner:
    design: Design
    most: int
    seed: int
    team: Workers
    kept: Checkpoint
    tried: int = 0
    failure: str = ""

    def answers(self, parts: Sequence[Part], budgets: list[int], seed: int) -> list[list[Answer]]:
        """For each part, as checked on `seed`."""
        found = []
        with progress_bar(sum(budgets), "trials") as self._bar:
            for number, (part, budget) in enumerate(zip(parts, budgets, strict=True), 1):
                found.append(self._answers(part, budget, partial(self._check, part, seed)))
                self._bar.update(sum(budgets[:number]) - self._bar.n)
        return found

    def answers_for_learners(self, parts: Sequence[Part], budgets: list[int]) -> list[list[Answer]]:
        """Retraining bots per trial is too slow, so retrain on each answer until one holds.

        Each search starts from the last answer. Otherwise it would reopen the way that it closed.
        """
        seed, changes = fresh_seed(self.seed), list[Changes]({} for _ in parts)
        checked: list[Answer] = []
        for _ in range(_MOST_LESSONS):
            steps = self._steps(parts, budgets)
            if checked and not any(steps):  # the last answer is on a bound, and too near to confirm
                inner = [
                    part._replace(targets=list(map(_further_in, own.outcomes)))
                    for part, own in zip(parts, checked, strict=True)
                ]
                steps = self._steps(inner, budgets)
            changes = [so_far | step for so_far, step in zip(changes, steps, strict=True)]
            self.design, _ = replace_keeping_odds(self.design, dict(ChainMap(*steps)))
            checked = [
                _answer(part, own, self._check(part, seed, {}))
                for part, own in zip(parts, changes, strict=True)
            ]
            if all(one.confirmed for one in checked) or not any(steps):
                break
        return [[one] for one in checked]

    def _steps(self, parts: Sequence[Part], budgets: list[int]) -> list[Changes]:
        """From the present design, with bots that keep to what they have learnt of it."""
        fixed = [
            part._replace(
                knobs=[replace(knob, start=float(self.design[knob.name])) for knob in part.knobs],
                targets=held(self.design, part.targets),
            )
            for part in parts
        ]
        answers = self.answers(fixed, budgets, fresh_seed(fresh_seed(self.seed)))
        return [own[0].changes for own in answers]

    def _answers(
        self, part: Part, trials: int, check: Callable[[Changes], list[Outcome]]
    ) -> list[Answer]:
        from balance.tuning.search import Search  # scikit-learn is slow to import

        if not part.knobs:
            return [Answer({}, 0, check({}))]
        grid = Grid(part.knobs)
        rates = [(target, is_rate(self.design, target)) for target in part.targets]
        plan = self.most, self.seed, RunCache(self.team)
        fewest = {one.text: fewest_runs(self.design, one, *plan) for one in part.targets}
        search = Search(
            grid, rates, lambda at: self._try(part, fewest, grid.changes(at)), self.seed
        )
        return find_answers(search, trials, self.most, check)

    def _try(self, part: Part, fewest: dict[str, int], changes: Changes) -> Trial:
        key = hashlib.sha256(repr([changes, fewest, part.targets]).encode()).hexdigest()
        self.tried += 1
        self._bar.update()
        if key not in self.kept:
            try:
                candidate, _ = replace_keeping_odds(self.design, changes)
            except InputError:  # numbers that are each in range may not go together
                return [None] * len(part.targets)
            plan = self.most, self.seed, RunCache(self.team)
            try:
                self.kept[key] = try_design(candidate, part.targets, fewest, *plan)
            except RuleError as error:
                if not changes:
                    raise
                self.failure = f" It passed over numbers that break the rules, such as {changes}: "
                self.failure += error.summary
                return [None] * len(part.targets)
        return [score and Score(*score) for score in self.kept[key]]

    def _check(self, part: Part, seed: int, changes: Changes) -> list[Outcome]:
        candidate, _ = replace_keeping_odds(self.design, changes)
        return list(decide(candidate, part.targets, self.most, seed, RunCache(self.team)))
