"""How money and income grow over a game."""

import math

import pandas as pd
from matplotlib.axes import Axes

from balance.analyses import general
from balance.presentation.findings import Finding
from balance.presentation.plot_style import GIVEN, key
from balance.running.shared_luck import SharedLuck
from balance.studies.farm import charts
from balance.studies.farm.plans import dollars


def money(plays: SharedLuck) -> Finding:
    samples = general.over_time(plays, ["lifetime", "wallet"])
    runs, goal = plays.play(), plays.design["goal"]
    data = _bands({"lifetime earnings": samples["lifetime"], "wallet": samples["wallet"]})
    earned = _about(runs["lifetime"].mean())
    spent = (1 - runs["wallet"] / runs["lifetime"].clip(lower=0.01)).mean()

    def draw(ax: Axes) -> None:
        _draw(plays, data, "money ($)", None, ax)
        ax.axhline(goal, color=GIVEN, lw=1.2, ls=":", label=key(f"goal: {dollars(goal)}"))

    title = f"The {plays.bot} bot earns about {earned}, and spends {spent:.0%} of it"
    return Finding(title, source=_source(plays), data=data, _draw=draw)


def income(plays: SharedLuck) -> Finding:
    samples = general.over_time(plays, ["lifetime", "from_bonuses"])
    earned = pd.DataFrame(samples["lifetime"] - samples["from_bonuses"])
    data = _bands({"income": earned.diff().div(earned.index.to_series().diff(), axis=0)})
    if (shown := data["estimate"].dropna()).empty:
        return Finding("The game is too short to show an income")
    first, last = map(_about, shown.iloc[[0, -1]])
    return Finding(
        f"The median income goes from about {first} to {last} a second",
        "Rewards are left out. A flat stretch is time spent saving, and a dip is a pattern or a "
        "look away.",
        source=_source(plays),
        data=data,
        _draw=lambda ax: _draw(plays, data, "income ($ a second)", shown.min() / 2, ax),
    )


def _about(amount: float) -> str:
    return dollars(float(f"{amount:.2g}"))


def _draw(
    plays: SharedLuck, data: pd.DataFrame, label: str, height: float | None, ax: Axes
) -> None:
    """With the Locks, and with trophies and bonuses at `height` or else at their amounts."""
    economy, runs = plays.design.values, plays.play()
    minutes = runs.select_dtypes(float).fillna(math.inf).median().replace(math.inf, math.nan) / 60
    events = [("trophy", f"trophy_{name}", one.amount) for name, one in economy.trophies.items()]
    events += [("bonus", f"bonus_{at}_at", one.amount) for at, one in enumerate(economy.bonuses, 1)]
    rows = [(kind, minutes[column], height or amount) for kind, column, amount in events]
    fruits = list(economy.fruits)
    opened = {name: minutes[f"opened_{name}"] for name in fruits[1:]}
    charts.bands(data, label, ax)
    charts.mark_locks({name: at for name, at in opened.items() if not math.isnan(at)}, fruits, ax)
    charts.mark_events(pd.DataFrame(rows, columns=["kind", "minutes", "y"]).dropna(), ax)


def _bands(levels: dict[str, pd.DataFrame | pd.Series]) -> pd.DataFrame:
    """The median and the middle 80% at each time. A log axis has no place for 0."""
    parts = []
    for name, values in levels.items():
        part = pd.DataFrame(values).quantile([0.5, 0.1, 0.9], axis=1).T
        part = part.set_axis(["estimate", "low", "high"], axis=1)
        parts.append(part.where(part > 0).assign(series=name, minutes=values.index / 60))
    return pd.concat(parts, ignore_index=True)


def _source(plays: SharedLuck) -> str:
    return (
        "Lines and marks are medians, and bands hold the middle 80% of those still playing; "
        f"{plays.runs:,} runs; seed {plays.seed}; bot {plays.bot}."
    )
