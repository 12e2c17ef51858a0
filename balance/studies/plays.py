"""Differences between runs on the same luck, and their wording."""

import pandas as pd

from balance.estimates.stats import Estimate, paired_difference


def change(before: pd.DataFrame, after: pd.DataFrame, column: str) -> Estimate:
    return paired_difference(before[column].to_numpy(), after[column].to_numpy())


def scaled(found: Estimate, factor: float) -> Estimate:
    return Estimate(*(factor * value for value in found))


def whole(found: Estimate) -> str:
    """Coins or points, where decimals would be noise."""
    low, high = found.low // 1, -(-found.high // 1) + 0.0
    return f"{round(found.estimate):,} ({low:,.0f} to {high:,.0f})".replace("-", "−")
