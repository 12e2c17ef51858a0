"""What a search found, put together and worded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from balance.experiment import fresh_seed
from balance.findings import Finding
from balance.odds import replace_keeping_odds
from balance.targets.checking import Check, as_check, in_words
from balance.targets.verdicts import Outcome, Verdict
from balance.tuning.parts import Part
from balance.wording import counted, listed
from labgames.core.design import Design
from labgames.core.design_table import shown
from labgames.core.finding_bots import AnyBot

_ALTERNATIVES = 3


class Answer(NamedTuple):
    changes: dict[str, float]
    outcomes: list[Outcome]  # on the fresh seed

    @property
    def confirmed(self) -> bool:
        return all(outcome.verdict == Verdict.MET for outcome in self.outcomes)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tuning(Finding):
    """`design` is the answer, or None if there is none. `nearest` is it, or the nearest miss."""

    nearest: Design
    distance: float  # of `nearest` from the starting design
    confirmation: Check  # of `nearest`, on the fresh seed
    alternatives: Sequence[Design]

    def __repr__(self) -> str:
        table = [] if self.table is None else [self.table.to_string(index=False)]
        return "\n\n".join([super().__repr__(), *table, repr(self.confirmation)])

    def _repr_markdown_(self) -> str:
        return f"{super()._repr_markdown_()}\n\n{self.confirmation._repr_markdown_()}"


def as_tuning(
    design: Design,
    parts: Sequence[Part],
    answers: Sequence[list[Answer]],
    tried: int,
    seed: int,
    bot: AnyBot,
    dropped: int,
) -> Tuning:
    """`answers` has a list for each part. An alternative differs from the best in one part.

    `dropped` counts the design's own targets that the caller's took the place of.
    """

    def distance(answer: Answer) -> float:
        return sum(abs(math.log(value / design[name])) for name, value in answer.changes.items())

    def changed(answer: Answer, name: str) -> Design:
        if not answer.changes:
            return design
        tuned, _ = replace_keeping_odds(design, answer.changes)
        tuned.name = design.marked_name(name)
        return tuned

    firsts = [own[0] for own in answers]
    best = _joined(firsts)
    swaps = [
        _joined([*firsts[:index], other, *firsts[index + 1 :]])
        for index, own in enumerate(answers)
        for other in own[1:]
        if best.confirmed
    ]
    others = sorted(swaps, key=distance)[:_ALTERNATIVES]
    heading = "tuned" if best.confirmed else "nearest miss"
    offered = {heading: best} | {f"alternative {n}": other for n, other in enumerate(others, 1)}
    nearest, *alternatives = (changed(answer, name) for name, answer in offered.items())
    names = [name for name in design.kinds if any(name in one.changes for one in offered.values())]
    table = pd.DataFrame(
        {"parameter": [*names, "size of change"], "now": [*(shown(design[n]) for n in names), ""]}
        | {
            label: [*(shown(one.changes.get(n, "")) for n in names), f"{distance(one):.2f}"]
            for label, one in offered.items()
        }
    )
    title, text = _describe(parts, firsts, best)
    if note := replace_keeping_odds(design, best.changes)[1]:
        text += f" Odds were {note}."
    if others:
        text += " Each column was confirmed on a fresh seed, and a blank leaves a number as it is."
    confirmation = as_check(nearest, best.outcomes, fresh_seed(seed), bot)
    if dropped and best.confirmed:
        text += (
            f" The answer states only the targets given here: {counted(dropped, 'other')} of the "
            "design's own went unchecked."
        )
    if confirmation.impossible and best.confirmed:
        text += " Another part of the design is still impossible, as the check below says."
    return Tuning(
        title,
        text,
        table if names else None,
        f"{counted(tried, 'design')} tried on seed {seed}, and checked on seed {fresh_seed(seed)}.",
        design=nearest if best.confirmed else None,
        nearest=nearest,
        distance=distance(best),
        confirmation=confirmation,
        alternatives=alternatives,
    )


def _joined(answers: Sequence[Answer]) -> Answer:
    changes = {name: value for answer in answers for name, value in answer.changes.items()}
    return Answer(changes, [outcome for answer in answers for outcome in answer.outcomes])


def _describe(parts: Sequence[Part], firsts: Sequence[Answer], best: Answer) -> tuple[str, str]:
    if best.confirmed and not best.changes:
        return "Every target is met already", "There is nothing to change."
    if best.confirmed:
        return (
            f"Change {counted(len(best.changes), 'number')} to meet every target",
            "This is the smallest change found, by the sum of absolute log ratios.",
        )
    sentences = []
    for part, answer in zip(parts, firsts, strict=True):
        unmet = [one for one in answer.outcomes if one.verdict != Verdict.MET]
        if unmet and not part.knobs:
            sentences.append(f"No knob affects “{unmet[0].target.text}”.")
        elif unmet:
            sentences += [
                f"“{one.target.text}” is {one.verdict}, at {in_words(one)}." for one in unmet
            ]
            if stuck := [
                f"{knob.name} ({shown(value)})"
                for knob in part.knobs
                if (value := answer.changes.get(knob.name)) in (knob.values[0], knob.values[-1])
            ]:
                sentences.append(f"At a bound: {listed(stuck)}.")
    advice = "Widen the bounds, add a knob, give a finer step, or raise trials or runs."
    return "No answer was found within the bounds", " ".join([*sentences, advice])
