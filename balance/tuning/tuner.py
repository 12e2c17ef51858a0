"""The smallest change that meets a design's targets."""

import hashlib
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from balance.checkpoints import Checkpoint
from balance.experiment import check_seed, fresh_seed
from balance.odds import replace_keeping_odds
from balance.shared_luck import Stock
from balance.targets.checking import no_targets
from balance.targets.judging import decide, most_runs
from balance.targets.measuring import USUAL_BOT, Targets, is_rate, read_targets
from balance.tuning.answers import Answer, Tuning, as_tuning
from balance.tuning.auditions import Audition, audition
from balance.tuning.guide import Point
from balance.tuning.knobs import Knobs, knob_names, read_knobs
from balance.tuning.parts import Part, independent_parts
from balance.workers import Workers, progress_bar
from labgames.catalog import as_design
from labgames.core.design import Design
from labgames.core.errors import InputError
from labgames.core.finding_bots import AnyBot
from labgames.core.parameters import Count

MAX_TRIALS = 5_000
TRIALS_A_KNOB, MOST_USUAL_TRIALS = 70, 900

_ANSWERS, _CONFIRMATIONS = 3, 5  # in each part


def tune(
    design: Design | str,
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
) -> Tuning:
    """The smallest change found to `knobs`, in round numbers, that meets `targets`.

    Both default to the design's own. A knob is a name, in which * stands for any text, perhaps
    with bounds: "levels.*.time_limit from 60 to 300", or {"levels.*.time_limit": (60, 300)}.
    The result's `design` is confirmed on a fresh seed, and is None if no answer was found.
    `bot` plays wherever a target has average. With `afresh`, each knob starts from `as_written`.
    After an interruption, the same call carries on from the designs that were tried.
    """
    design = as_design(design)
    most, seed = most_runs(design, runs), check_seed(seed)
    if trials is not None:
        trials = Count("Trials", 1, MAX_TRIALS).check("trials", trials)
    if afresh:
        written = Design.as_written(design.game)
        design = design.replace({name: written[name] for name in knob_names(design, knobs)})
    movable, wanted = read_knobs(design, knobs), read_targets(design, targets, bot)
    if not wanted:
        raise no_targets(design)
    texts = [target.text for target in wanted]
    dropped = 0 if targets is None else len(set(design.targets) - set(texts))
    if targets is not None:
        design = _stating(design, texts)
    parts = independent_parts(design, movable, wanted)
    budgets = [
        trials or min(TRIALS_A_KNOB * len(part.knobs), MOST_USUAL_TRIALS) if part.knobs else 0
        for part in parts
    ]
    with (
        Workers(workers, None, executor, progress=False) as team,
        Checkpoint(design.game, "tune", design.id, repr(parts), most, seed) as kept,
        progress_bar(sum(budgets), "trials") as bar,
    ):
        tuner = _Tuner(design, most, seed, team, kept)
        answers = []
        for number, (part, budget) in enumerate(zip(parts, budgets, strict=True), 1):
            answers.append(tuner.answers(part, budget, bar.update))
            bar.update(sum(budgets[:number]) - bar.n)
    return as_tuning(design, parts, answers, tuner.tried, seed, bot, dropped)


def _stating(design: Design, targets: list[str]) -> Design:
    """So that the answer carries the targets that it was tuned to."""
    stating = design.replace({"targets": targets})
    stating.name = design.name
    return stating


@dataclass
class _Tuner:
    design: Design
    most: int
    seed: int
    team: Workers
    kept: Checkpoint
    tried: int = 0

    def answers(self, part: Part, trials: int, after_each: Callable[[], object]) -> list[Answer]:
        """Distinct answers that a fresh seed confirms, nearest first; else the nearest miss."""
        from balance.tuning.search import Search  # Optuna is slow to import

        if not part.knobs:
            return [self._confirm(part, ())]
        rates = [(target, is_rate(self.design, target)) for target in part.targets]
        search = Search(part.knobs, rates, lambda point: self._audition(part, point), self.seed)
        search.run(trials, after_each)
        self.tried += len(search.auditions)
        confirmed: dict[frozenset[int], Answer] = {}
        failed: list[Answer] = []
        for point in search.ranked():
            if len(confirmed) == _ANSWERS or len(confirmed) + len(failed) == _CONFIRMATIONS:
                break
            result, moved = search.auditions[point], search.moved(point)
            # An answer with one more knob moved is no alternative to it.
            if any(earlier <= moved for earlier in confirmed) or math.isinf(result.miss):
                continue
            if not result.passed and (confirmed or failed):
                break
            answer = self._confirm(part, point)
            if answer.confirmed:
                confirmed[moved] = answer
            else:
                failed.append(answer)
        return list(confirmed.values()) or failed[:1] or [self._confirm(part, ())]

    def _audition(self, part: Part, point: Point) -> Audition:
        changes = _changes(part, point)
        texts = [target.text for target in part.targets]
        key = hashlib.sha256(repr([changes, texts]).encode()).hexdigest()
        if key not in self.kept:
            try:
                candidate, _ = replace_keeping_odds(self.design, changes)
            except InputError:  # numbers that are each in range may not go together
                return Audition(False, 0, math.inf, [None] * len(part.targets))
            self.kept[key] = audition(candidate, part.targets, self.most, self.seed, self.team)
        return Audition(*self.kept[key])

    def _confirm(self, part: Part, point: Sequence[int]) -> Answer:
        changes = _changes(part, point)
        candidate, _ = replace_keeping_odds(self.design, changes)
        outcomes = decide(
            candidate, part.targets, self.most, fresh_seed(self.seed), Stock(self.team)
        )
        return Answer(changes, list(outcomes))


def _changes(part: Part, point: Sequence[int]) -> dict[str, float]:
    values = ((knob, knob.values[index]) for knob, index in zip(part.knobs, point, strict=False))
    return {knob.name: value for knob, value in values if value != knob.start}
