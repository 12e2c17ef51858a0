"""Splitting a search into parts that cannot affect each other, such as one for each level."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy

from balance.running.experiment import in_play
from balance.targets.measuring import is_of_an_audience, is_parameter
from balance.tuning.knobs import Knob
from labgames.designs.design import Design
from labgames.designs.targets import Target


class Part(NamedTuple):
    knobs: list[Knob]  # none, for a target that no knob reaches
    targets: list[Target]


def independent_parts(
    design: Design, knobs: Sequence[Knob], targets: Sequence[Target]
) -> list[Part]:
    """Changes add up, so the smallest in each part make the smallest overall."""
    links = np.array([[reaches(design, knob, target) for knob in knobs] for target in targets])
    count, labels = scipy.sparse.csgraph.connected_components(links @ links.T, directed=False)
    parts = []
    for label in range(count):
        own = [target for target, its in zip(targets, labels, strict=True) if its == label]
        reaching = np.flatnonzero(links[labels == label].any(axis=0)).tolist()
        parts.append(Part([_narrowed(knobs[index], own) for index in reaching], own))
    return parts


def reaches(design: Design, knob: Knob, target: Target) -> bool:
    if is_parameter(design, target):
        return any(one.what == knob.name for one in target.quantities)
    if is_of_an_audience(target):  # every level decides who gets to a later one
        return True
    return any(in_play(knob.name, one.level) for one in target.quantities)


def _narrowed(knob: Knob, targets: Sequence[Target]) -> Knob:
    """`knob` without the values that targets on it rule out, unless none would be left."""
    limits = [one for one in targets if not one.relation and one.quantities[0].what == knob.name]
    allowed = np.ones(len(knob.values), bool)
    for one in limits:
        allowed &= (one.low <= knob.values) & (knob.values <= one.high)
    if not allowed.any():
        return knob
    return replace(knob, values=knob.values[allowed], fineness=knob.fineness[allowed])
