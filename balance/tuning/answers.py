"""What a search found, put together and worded."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from balance.presentation.findings import Finding
from balance.presentation.wording import counted, levels_named, listed
from balance.running.experiment import fresh_seed
from balance.running.odds import replace_keeping_odds
from balance.targets.checking import Check, as_check, in_words, lost_levels
from balance.targets.verdicts import Verdict
from balance.tuning.confirming import Answer
from balance.tuning.parts import Part
from labgames.bots.finding import AnyBot
from labgames.designs.design import Design
from labgames.designs.design_table import shown

_ALTERNATIVES = 3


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
    others = sorted(swaps, key=lambda one: one.distance)[:_ALTERNATIVES]
    heading = "tuned" if best.confirmed else "nearest miss"
    offered = {heading: best} | {f"alternative {n}": other for n, other in enumerate(others, 1)}
    nearest, *alternatives = (changed(answer, name) for name, answer in offered.items())
    names = [name for name in design.kinds if any(name in one.changes for one in offered.values())]
    table = pd.DataFrame(
        {"parameter": [*names, "size of change"], "now": [*(shown(design[n]) for n in names), ""]}
        | {
            label: [*(shown(one.changes.get(n, "")) for n in names), f"{one.distance:.2f}"]
            for label, one in offered.items()
        }
    )
    if best.confirmed:
        title, text = _success(nearest, best, dropped)
    else:
        title, text = "No answer was found within the bounds", _failure(parts, firsts)
    if note := replace_keeping_odds(design, best.changes)[1]:
        text += f" Odds were {note}."
    if others:
        text += " Each column was confirmed on a fresh seed, and a blank leaves a number as it is."
    return Tuning(
        title,
        text,
        table if names else None,
        f"{counted(tried, 'design')} tried on seed {seed}, and checked on seed {fresh_seed(seed)}.",
        design=nearest if best.confirmed else None,
        nearest=nearest,
        distance=best.distance,
        confirmation=as_check(nearest, best.outcomes, fresh_seed(seed), bot),
        alternatives=alternatives,
    )


def _joined(answers: Sequence[Answer]) -> Answer:
    changes = {name: value for answer in answers for name, value in answer.changes.items()}
    outcomes = [outcome for answer in answers for outcome in answer.outcomes]
    return Answer(changes, sum(answer.distance for answer in answers), outcomes)


def _success(tuned: Design, best: Answer, dropped: int) -> tuple[str, str]:
    targets = "every target given" if dropped else "every target"
    if best.changes:
        title = f"Change {counted(len(best.changes), 'number')} to meet {targets}"
        text = "This is the smallest change found. Halving or doubling a number counts 0.69."
    else:
        title, text = f"{targets.capitalize()} is met already", "There is nothing to change."
    if proofs := list(tuned.game.proofs(tuned.values)):
        if lost := lost_levels(proofs):
            named = levels_named(lost)
            title += f", but {named} still cannot be won"
            text += f" To mend {named} too, add a target and knobs that cover it."
        else:
            title += ", but part of the design is still impossible"
            text += " The check below says what is impossible."
    if dropped:
        text += (
            f" The answer states only the targets given here: {counted(dropped, 'other')} of the "
            "design's own went unchecked."
        )
    return title, text


def _failure(parts: Sequence[Part], firsts: Sequence[Answer]) -> str:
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
            if not answer.changes:
                sentences.append("No change that was tried came any nearer.")
    advice = "Widen the bounds, add a knob, give a finer step, or raise trials or runs."
    return " ".join([*sentences, advice, "The nearest miss is in .nearest, and .design is None."])
