"""What the bonuses, the readings, and the growth rates and gains do to the time to win."""

import itertools

import pandas as pd
from matplotlib.axes import Axes

from balance.analyses.simulation import simulate
from balance.estimates.stats import Estimate, estimate, paired_difference, paired_ratio
from balance.presentation import plots, wording
from balance.presentation.findings import Finding
from balance.studies.farm import charts
from balance.studies.farm.study import (
    TIME_TO_WIN,
    Study,
    band_in_words,
    dollars,
    mean_share,
    minutes_to_win,
    time_in_words,
    upgrades,
)
from balance.studies.tables import row
from labgames.designs.design import Design
from labgames.designs.parameters import Number

_GROWTH, _GAIN = "added to every growth rate", "every gain multiplied by"
_GROWTH_STEPS, _GAIN_FACTORS = (-0.1, -0.05, 0, 0.05, 0.1), (0.5, 0.75, 1, 1.5, 2)
_READINGS = {
    "progress_basis": ("wallet", "lifetime"),
    "hand_pays": ("clicks", "flat_money"),
    "unlock_spends": (True, False),
}


class LeverStudy(Study):
    def bonuses(self) -> Finding:
        """The time that each bonus saves, and that all save together."""
        bonuses, runs = self.design["bonuses"], self._play()
        if not bonuses:
            return Finding("This design has no bonuses")
        rows = []
        for index, bonus in enumerate(bonuses):
            others = self.design.replace({"bonuses": bonuses[:index] + bonuses[index + 1 :]})
            won = wording.rate(estimate(runs[f"bonus_{index + 1}_won"].to_numpy()))
            saved = _share_saved(self._play(others), runs)
            rows.append((f"at {dollars(bonus['amount'])}", dollars(bonus["reward"]), won, saved))
        together = _share_saved(self._play(self.design.replace({"bonuses": []})), runs)
        rows.append(("together", dollars(sum(one["reward"] for one in bonuses)), "", together))
        title = "Runs are cut off, so the worth of the bonuses is not known"
        if together:
            verb = "save" if together.estimate >= 0 else "add"
            title = f"Bonuses {verb} {abs(together.estimate):.1%} of the time for {self._who}"
        return Finding(
            title,
            "Each row compares the design with one that lacks that bonus, on the same seed.",
            pd.DataFrame(
                [(*words, mean_share(saved) if saved else "cut off") for *words, saved in rows],
                columns=["bonus", "reward", "won in", "time saved"],
            ),
            self._source(),
        )

    def readings(self) -> Finding:
        """The time to win with each reading of the rules changed alone."""
        played = {"this design": self._play()}
        for name, values in _READINGS.items():
            other = values[values[0] == self.design[name]]
            played[f"{name} = {str(other).lower()}"] = self._play(
                self.design.replace({name: other})
            )
        (_, own), *others = played.items()
        shifts = {
            name: paired_difference(own["seconds"].to_numpy() / 60, runs["seconds"].to_numpy() / 60)
            for name, runs in others
            if not (own["cut_off"].any() or runs["cut_off"].any())
        }
        table = pd.DataFrame(
            {
                "reading": name,
                "time to win": time_in_words(runs),
                "change": wording.amount(shifts[name], "minutes") if name in shifts else "",
            }
            for name, runs in played.items()
        )
        if len(shifts) < len(others):
            return Finding("Some readings have runs cut off", "", table, self._source())
        data = pd.DataFrame(
            row({"reading": name, "bot": repr(self._bot)}, minutes_to_win(runs))
            for name, runs in played.items()
        )

        def draw(ax: Axes) -> None:
            plots.bars(data, "reading", "bot", TIME_TO_WIN, self._bot_colours, ax)
            charts.mark_aim(self._minutes_aim, "minutes", ax)

        name = max(shifts, key=lambda name: abs(shifts[name].estimate))
        shift = shifts[name]
        title = f"The reading that matters most is {name}: {shift.estimate:+,.1f} minutes"
        if shift.low <= 0 <= shift.high:
            title = "No reading clearly changes the time to win"
        return Finding(title, "", table, self._source(), data, _draw=draw)

    def growth_map(self) -> Finding:
        """The time to win as all growth rates and all gains move together."""
        if not upgrades(self.design):
            return Finding("This design has no upgrades, and so no growth rates or gains")
        rows = []
        for step, factor in itertools.product(_GROWTH_STEPS, _GAIN_FACTORS):
            runs = simulate(
                self._scaled(step, factor), bot=self._bot, runs=self._few_runs, seed=self._seed
            )
            labels = {_GROWTH: step, _GAIN: factor, "own": (step, factor) == (0, 1)}
            rows.append(row(labels, minutes_to_win(runs)))
        data = pd.DataFrame(rows)
        aim, minutes = self._minutes_aim, data["estimate"].dropna()
        title = f"In all {len(data)} of these economies, {self._who} has runs cut off"
        if aim:
            title = (
                f"In {minutes.between(*aim).sum()} of these {len(data)} economies, {self._who} "
                f"wins in {band_in_words(aim, 'minutes')}"
            )
        elif len(minutes):
            title = (
                f"Across these economies, {self._who} wins in {minutes.min():,.1f} to "
                f"{minutes.max():,.1f} minutes"
            )
        return Finding(
            title,
            "Each cell holds the minutes to win. A growth rate never goes below 1.",
            source=self._source(runs=self._few_runs),
            data=data,
            _draw=lambda ax: charts.time_map(data, _GROWTH, _GAIN, aim, ax),
        )

    def _scaled(self, step: float, factor: float) -> Design:
        changes = {}
        for fruit, kind in upgrades(self.design):
            growth, gain = (f"fruits.{fruit}.{kind}.{name}" for name in ("growth", "gain"))
            changes[growth] = self._in_range(growth, self.design[growth] + step)
            changes[gain] = self._in_range(gain, self.design[gain] * factor)
        return self.design.replace(changes)

    def _in_range(self, name: str, value: float) -> float:
        kind = self.design.kinds[name]
        assert isinstance(kind, Number)
        return min(max(round(value, 9), kind.low), kind.high)


def _share_saved(before: pd.DataFrame, after: pd.DataFrame) -> Estimate | None:
    """The time that `after` saves, as a share of the mean of `before`, unless runs were cut off."""
    if before["cut_off"].any() or after["cut_off"].any():
        return None
    left = paired_ratio(after["seconds"].to_numpy(), before["seconds"].to_numpy())
    return Estimate(1 - left.estimate, 1 - left.high, 1 - left.low)
