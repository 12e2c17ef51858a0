"""How money and income grow over a game, and where they come from."""

from functools import cached_property

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import estimate
from balance.presentation.findings import Finding
from balance.studies.farm import charts
from balance.studies.farm.study import Study, dollars, mean_share, snapshots

_SAMPLES = 150
_SOURCES = {"clicks": "from_clicks", "Hands": "from_hands"}


class GrowthStudy(Study):
    def money(self) -> Finding:
        """Wallet and lifetime earnings over time, with the Locks, trophies and bonuses."""
        levels = {"lifetime earnings": self._over_time("lifetime")}
        levels["wallet"] = self._over_time("wallet")
        data, events, runs = _bands(levels), self._events, self._play()

        def draw(ax: Axes) -> None:
            charts.bands(data, "money ($)", ax)
            charts.mark_level(self.design["goal"], f"goal: {self._goal}", ax)
            charts.mark_locks(self._openings, self._fruits, ax)
            charts.mark_events(events.assign(y=events["amount"]), ax)

        earned = estimate(runs["lifetime"].to_numpy())
        spent = estimate((1 - runs["wallet"] / runs["lifetime"].clip(lower=0.01)).to_numpy())
        return Finding(
            f"{self._subject} earns {dollars(float(f'{earned.estimate:.3g}'))} in a game, "
            f"and spends {spent.estimate:.0%} of it",
            f"It spends {mean_share(spent)}. {self._source()}",
            source=self._band_source,
            data=data,
            _draw=draw,
        )

    def income(self) -> Finding:
        """Income over time, from clicks and Hands."""
        earned = self._over_time("lifetime") - self._over_time("from_bonuses")
        data = _bands({"income": earned.diff().div(earned.index.to_series().diff(), axis=0)})
        shown = data.dropna(subset="estimate")
        if shown.empty:
            return Finding("The game is too short to show an income")
        events = self._events.assign(y=shown["estimate"].min() / 2)

        def draw(ax: Axes) -> None:
            charts.bands(data, "income ($ a second)", ax)
            charts.mark_locks(self._openings, self._fruits, ax)
            charts.mark_events(events, ax)

        first, last = (dollars(float(f"{end:.2g}")) for end in shown["estimate"].iloc[[0, -1]])
        return Finding(
            f"The median income goes from about {first} to {last} a second",
            "Rewards are left out. A flat stretch is time spent saving, and a dip is a pattern or "
            "a look away.",
            source=self._band_source,
            data=data,
            _draw=draw,
        )

    def sources(self) -> Finding:
        """Each source's share of the income over time, and of all earnings."""
        columns = {
            (fruit, source): f"{prefix}_{fruit}"
            for fruit in self._fruits
            for source, prefix in _SOURCES.items()
        }
        runs = self._play()
        columns = {name: column for name, column in columns.items() if runs[column].any()}
        if not columns:
            return Finding(f"{self._subject} earns nothing from clicks or Hands")
        earned = pd.DataFrame(
            {name: self._over_time(column).diff().sum(axis=1) for name, column in columns.items()}
        )
        data = earned.div(earned.sum(axis=1), axis=0).dropna().rename(lambda seconds: seconds / 60)
        totals = {" ".join(name): column for name, column in columns.items()}
        totals |= {"bonuses": "from_bonuses"} if self.design.values.bonuses else {}
        lifetime = runs["lifetime"].clip(lower=0.01)
        found = {name: estimate((runs[one] / lifetime).to_numpy()) for name, one in totals.items()}
        leader = max(found, key=lambda name: found[name].estimate)
        return Finding(
            f"The largest source of money is {leader}, at {found[leader].estimate:.0%} of all",
            f"The chart leaves rewards out. For the table: {self._source()}",
            pd.DataFrame(
                {"source": name, "share of all earnings": mean_share(share)}
                for name, share in found.items()
            ),
            f"Pooled over {self._few_runs:,} runs; seed {self._seed}; bot {self._bot!r}.",
            data,
            _draw=lambda ax: charts.shares(data, self._fruits, ax),
        )

    @property
    def _subject(self) -> str:
        return f"The {self._bot!r} bot"

    @property
    def _band_source(self) -> str:
        return (
            "Lines and marks are medians, and bands hold the middle 80% of those still playing; "
            f"{self._few_runs:,} runs; seed {self._seed}; bot {self._bot!r}."
        )

    @cached_property
    def _trace(self) -> pd.DataFrame:
        """Samples of the runs that are still going, until half have ended."""
        until = max(self._play()["seconds"].median(), 1)
        times = np.linspace(0, until, _SAMPLES + 1)
        taken = snapshots(self.design, self._bot, self._few_runs, self._seed, times)
        samples = pd.concat(pd.DataFrame(columns) for columns in taken)
        return samples[samples["cut_off"]]

    def _over_time(self, column: str) -> pd.DataFrame:
        return self._trace.pivot(index="seconds", columns="run", values=column)

    def _median_minutes(self, column: str) -> float:
        """Infinity if it comes in no more than half of the runs."""
        return float(self._play()[column].head(self._few_runs).fillna(float("inf")).median()) / 60

    @property
    def _openings(self) -> dict[str, float]:
        minutes = {name: self._median_minutes(f"opened_{name}") for name in self._fruits[1:]}
        return {name: when for name, when in minutes.items() if when < float("inf")}

    @property
    def _events(self) -> pd.DataFrame:
        economy = self.design.values
        rows = [
            ("trophy", self._median_minutes(f"trophy_{name}"), trophy.amount)
            for name, trophy in economy.trophies.items()
        ] + [
            ("bonus", self._median_minutes(f"bonus_{number}_at"), bonus.amount)
            for number, bonus in enumerate(economy.bonuses, 1)
        ]
        events = pd.DataFrame(rows, columns=["kind", "minutes", "amount"])
        return events[events["minutes"] < float("inf")]


def _bands(levels: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """The median and the middle 80% at each time. A log axis has no place for 0."""
    parts = []
    for name, values in levels.items():
        low, middle, high = (values.quantile(share, axis=1) for share in (0.1, 0.5, 0.9))
        part = pd.DataFrame({"estimate": middle, "low": low, "high": high})
        parts.append(part.where(part > 0).assign(series=name, minutes=values.index / 60))
    return pd.concat(parts, ignore_index=True)
