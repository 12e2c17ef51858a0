"""The parameters in which two designs differ."""

import pandas as pd

from labgames.catalog import as_design
from labgames.core.design import Design


def changes(design: Design | str, other: Design | str) -> pd.DataFrame:
    """The parameters that differ between two designs. One that a design lacks shows as None."""
    design, other, rows = as_design(design), as_design(other), []
    for name, kind in (design.kinds | other.kinds).items():
        before, after = (side[name] if name in side else None for side in (design, other))  # noqa: SIM401
        if before != after:
            rows.append((name, before, after, kind.unit))
    return pd.DataFrame(rows, columns=["parameter", "before", "after", "unit"]).set_index(
        "parameter"
    )
