"""What every game's study builds its tables from."""

from collections.abc import Mapping
from typing import Any

from balance.estimates.stats import Estimate
from labgames.bots import limits

SKILLS = tuple(limits.SKILLS)


def row(labels: Mapping[str, object], found: Estimate) -> dict[str, Any]:
    return {**labels, **found._asdict()}
