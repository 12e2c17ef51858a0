"""Moving one of several odds that sum to 1."""

import math
from collections.abc import Mapping
from typing import Any

from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Odds


def replace_keeping_odds(design: Design, changes: Mapping[str, Any]) -> tuple[Design, str]:
    """`design.replace`, with the other odds rescaled in proportion, and a note that says so."""
    groups: dict[tuple[str, str], list[str]] = {}
    for name, kind in design.kinds.items():
        if isinstance(kind, Odds):
            table, _, field = name.rsplit(".", 2)
            groups.setdefault((table, field), []).append(name)
    rescaled = {}
    for names in groups.values():
        moved = [name for name in names if name in changes]
        others = [name for name in names if name not in changes]
        if not moved or not others:
            continue
        left = 1 - math.fsum(design.kinds[name].check(name, changes[name]) for name in moved)
        had = math.fsum(design[name] for name in others)
        if left < -1e-9:
            raise InputError(f"{' and '.join(moved)} sum to {1 - left:g}. Keep them to 1 or less.")
        if abs(left - had) > 1e-9:
            for name in others:
                share = design[name] / had if had else 1 / len(others)
                rescaled[name] = round(max(left, 0) * share, 12)
    listed = ", ".join(f"{name} = {odds:.3g}" for name, odds in rescaled.items())
    note = f"rescaled to sum to 1: {listed}" if rescaled else ""
    return design.replace({**changes, **rescaled}), note
