"""What every game's study builds its tables from."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from balance.differences import changes
from balance.stats import Estimate
from labgames.core import bots
from labgames.core.design import Design
from labgames.core.design_table import shown

SKILLS = tuple(bots.SKILLS)


def changes_in_words(design: Design, other: Design) -> pd.DataFrame:
    rows = [
        (name, *("none" if pd.isna(value) else shown(value) for value in (before, after)), unit)
        for name, before, after, unit in changes(design, other).itertuples()
    ]
    return pd.DataFrame(rows, columns=["parameter", "before", "after", "unit"])


def row(labels: Mapping[str, object], found: Estimate) -> dict[str, Any]:
    return {**labels, **found._asdict()}
