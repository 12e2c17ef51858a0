"""One metric's response to a design's numbers, in three views."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from balance.analyses.sensitivity import charts
from balance.analyses.sensitivity.sobol import Floats, sobol_indices
from balance.analyses.sensitivity.spans import Parameters, Span, read_spans
from balance.analyses.strategies import few_runs, reversal
from balance.estimates.leaders import clear_leader
from balance.estimates.samples import Sample
from balance.estimates.stats import Estimate, Tally
from balance.presentation import labels, wording
from balance.presentation.findings import Finding
from balance.presentation.plot_style import bot_colour
from balance.running.experiment import Experiment, check_runs
from balance.running.odds import replace_keeping_odds
from balance.running.workers import Order, Workers
from balance.targets.measuring import find_target
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.parameters import Count, Number

_TORNADO_ROWS, _CURVE_POINTS = 10, 9
_FEW, _LEADERS = 12, 6  # of more than a few parameters, only the leaders get a curve and an index
_FEW_CUT_OFF = 0.001  # of the runs
_ENDS_TRIED = 6  # with other strategies


def sensitivity(
    design: AnyDesign,
    parameters: Parameters = None,
    *,
    spread: float = 0.2,
    bot: AnyBot = "average",
    level: int | None = None,
    metric: str | None = None,
    runs: int | None = None,
    samples: int = 256,
    seed: int = 1,
    workers: int | None = None,
) -> "Sensitivity":
    """Which of `parameters`, by default all numbers in play, matter to `metric`.

    Each moves by `spread` of its value either way, or within bounds given as {name: (low, high)}.
    The result has `tornado()`, `curves()` and `sobol()`, and plays nothing until one is asked for.
    """
    design = as_design(design)
    experiment = Experiment(design, bot, check_runs(runs, few_runs(design.game)), seed, level, None)
    spread = Number("Spread", 0.001, 1).check("spread", spread)
    samples = Count("Samples", 16, 16_384).check("samples", samples)
    if samples.bit_count() != 1:
        raise InputError(f"samples: give a power of 2, such as {1 << samples.bit_length()}.")
    chosen = experiment.choose_one_metric(metric)
    return Sensitivity(
        experiment, read_spans(experiment, parameters, spread), chosen, samples, workers
    )


class Sensitivity:
    def __init__(
        self, base: Experiment, spans: list[Span], metric: str, samples: int, workers: int | None
    ) -> None:
        self._base, self._spans, self._metric = base, spans, metric
        self._samples, self._workers = samples, workers
        self._is_rate = base.no_runs[metric].dtype == bool
        self._scale = 100 if self._is_rate else 1
        self._name = wording.metric_name(metric, base.level)

    def __repr__(self) -> str:
        return f"<Sensitivity of {self._name} to {wording.counted(len(self._spans), 'number')}>"

    def _ipython_display_(self) -> None:
        for finding in self.tornado(), self.curves(), self.sobol():
            finding._ipython_display_()

    def tornado(self) -> Finding:
        """The change when each parameter alone goes to each end of its span."""
        data = self._ends
        if not self._movers:
            return self._nothing_matters(data)
        unknown = self._unknown_ends
        top = self._movers[0].name
        effects = []
        for end in data[data["parameter"] == top].to_dict("records"):
            change = wording.change(Estimate.of(end), self._is_rate)
            effects.append(f"at {end['value']:,.6g} the change is {change}")
        text = f"{top} is now {self._base.design[top]:,.6g}: {', and '.join(effects)}."
        unclear = {span.name for span in self._spans if span not in self._movers}
        if idle := len(unclear - unknown):
            text += f" Of {len(self._spans)} numbers, {idle} made no clear difference."
        if unknown:
            text += (
                f" Cut-off runs leave the effect of {wording.counted(len(unknown), 'number')} "
                "open, so it may be larger than it is drawn."
            )
        text += self._quirks()
        drawn = data[data["parameter"].isin([span.name for span in self._movers[:_TORNADO_ROWS]])]
        label = f"change in {self._name}{' (percentage points)' * self._is_rate}"
        draw, height = partial(charts.tornado, drawn, label, self._scale), 1.6 + 0.2 * len(drawn)
        return self._finding(self._headline(), text, data, _draw=draw, _height=height)

    def curves(self) -> Finding:
        """The metric along the span of each parameter that matters most."""
        if not self._leaders:
            return self._nothing_matters(self._ends)
        design = self._base.design
        points = [
            (span.name, value)
            for span in self._leaders
            for value in dict.fromkeys(map(span.at, np.linspace(0, 1, _CURVE_POINTS).tolist()))
        ]
        played = list(self._play([{name: value} for name, value in points]))
        data = pd.DataFrame(
            {"parameter": name, "value": value, **sample.mean()._asdict()}
            | {"own": design[name], "unit": design.kinds[name].unit}
            for (name, value), sample in zip(points, played, strict=True)
        )
        if _often_cut_off(played) or np.isinf(data["high"]).any():
            return self._cut_off(data)
        aim = find_target(design, self._metric, self._base.level, self._base.bot)
        label, colour = self._name + " (%)" * self._is_rate, bot_colour(self._base.bot)
        draw = partial(charts.curves, data, label, self._scale, colour, aim)
        height = 1.2 + 2 * math.ceil(len(self._leaders) / charts.PANELS_ACROSS)
        return self._finding(*_describe_bends(data), data, _draw=draw, _height=height)

    def sobol(self) -> Finding:
        """The share of the variance due to each of those parameters, when all move at once."""
        if not (spans := self._leaders):
            return self._nothing_matters(self._ends)
        each, noise, unknown = max(self._base.runs // 16, 2), [], []

        def results(shares: Floats) -> Floats:
            changes = [
                {span.name: span.at(share) for span, share in zip(spans, point, strict=True)}
                for point in shares.reshape(-1, len(spans)).tolist()
            ]
            # Each sample has luck of its own, so that the intervals allow for luck too.
            runs = [range(row * each, (row + 1) * each) for row in range(len(shares))]
            played = list(self._play(changes, (one for one in runs for _ in shares[0])))
            unknown.append(_often_cut_off(played))
            tallies = [Tally().add(sample.values) for sample in played]
            if not all(tally.count > 1 for tally in tallies):
                raise InputError(f"metric: {self._metric} is blank in too many runs for this.")
            means = np.array([tally.mean for tally in tallies])
            by_luck = np.mean([one.variance / one.count for one in tallies])
            noise.append(min(by_luck / (means.var() or 1), 1))
            return means.reshape(shares.shape[:2])

        indices = sobol_indices(results, len(spans), self._samples, self._base.seed)
        ranked = sorted(zip(spans, indices, strict=True), key=lambda pair: -pair[1][1].estimate)
        data = pd.DataFrame(
            {"parameter": span.name, "index": kind, **found._asdict()}
            for span, both in ranked
            for kind, found in zip(("alone", "in all"), both, strict=True)
        )
        top, (alone, total) = ranked[0]
        if unknown[0]:
            return self._cut_off(data.assign(estimate=math.nan, low=0.0, high=1.0))
        if not total.estimate:
            return self._nothing_matters(data)
        return Finding(
            f"When all move at once, {labels.parameter(top.name)} has a part in "
            f"{total.estimate:.0%} of the variance",
            f"Alone it explains {wording.rate(alone)}, and in all {wording.rate(total)}. A gap "
            "between the two means that its effect depends on the other numbers. Luck explains "
            f"about {noise[0]:.0%}, which more runs would lessen.",
            source=f"{wording.source(each, self._base.seed, [self._base.bot])} First-order and "
            f"total Sobol indices, from {self._samples * (len(spans) + 2):,} designs.",
            data=data,
            _draw=partial(charts.shares, data, f"share of the variance in {self._name} (%)"),
            _height=1.8 + 0.42 * len(spans),
        )

    @cached_property
    def _ends(self) -> pd.DataFrame:
        """Paired differences at both ends of every span, the widest swing first."""
        ends = [
            (span.name, side, value)
            for span in self._spans
            for side, value in (("lower", span.low), ("higher", span.high))
        ]
        played = self._play([{}, *({name: value} for name, _, value in ends)])
        before = next(played)
        data = pd.DataFrame(
            {"parameter": name, "side": side, "value": value}
            | after.minus(before)._asdict()
            | {"runs_cut_off": max(before.unknown, after.unknown)}
            for (name, side, value), after in zip(ends, played, strict=True)
        )
        effects = data.groupby("parameter")["estimate"]
        swings = effects.transform("max").clip(lower=0) - effects.transform("min").clip(upper=0)
        return data.iloc[np.argsort(-swings.to_numpy(), kind="stable")].reset_index(drop=True)

    @cached_property
    def _movers(self) -> list[Span]:
        """Those with a clear effect, the largest first."""
        by_name = {span.name: span for span in self._spans}
        return [by_name[name] for name in self._clear_ends["parameter"].unique()]

    @property
    def _clear_ends(self) -> pd.DataFrame:
        return self._ends[(self._ends["low"] > 0) | (self._ends["high"] < 0)]

    @property
    def _unknown_ends(self) -> set[str]:
        """The parameters with an end at which so many runs were cut off that it matters."""
        ends = self._ends
        many = ends["runs_cut_off"] > _FEW_CUT_OFF * self._base.runs
        return set(ends.loc[many | np.isinf(ends["high"] - ends["low"]), "parameter"])

    def _headline(self) -> str:
        """It names the runner-up too, unless the leader's swing is clearly the wider."""
        swings = {}
        for span in self._movers[:2]:
            own = self._ends[self._ends["parameter"] == span.name]
            middle, low, high = (own[end].to_numpy() for end in Estimate._fields)
            least, most = (max(*a, 0) - min(*b, 0) for a, b in ((low, high), (high, low)))
            swings[span.name] = Estimate(np.ptp([*np.nan_to_num(middle), 0]), least, most)
        names = [leader] if (leader := clear_leader(swings)) else list(swings)
        # The level is named once, at the end.
        words = [labels.parameter(one).removeprefix(f"level {self._base.level} ") for one in names]
        verb = "matter" if names[1:] else "matters"
        return wording.capital(f"{wording.listed(words)} {verb} most to {self._name}")

    def _quirks(self) -> str:
        """Where one of the largest changes goes the other way for another strategy."""
        said = ""
        with Workers(self._workers, None) as team:
            for end in self._clear_ends.head(_ENDS_TRIED).to_dict("records"):
                name, value = end["parameter"], end["value"]
                varied = self._varied({name: value})
                if words := reversal(self._base, varied, self._metric, Estimate.of(end), team):
                    said += f" The change at {name} = {value:,.6g} {words}."
        return said

    @property
    def _leaders(self) -> list[Span]:
        if len(self._spans) > _FEW:
            return self._movers[:_LEADERS]
        return list(dict.fromkeys([*self._movers, *self._spans]))

    def _play(self, points: list[dict[str, Any]], runs: Iterable[range] = ()) -> Iterator[Sample]:
        base = self._base
        ranges = list(runs) or [range(base.runs)] * len(points)

        orders = (
            Order(self._varied(changes), [self._metric, "cut_off"], own)
            for changes, own in zip(points, ranges, strict=True)
        )
        with Workers(self._workers, sum(map(len, ranges))) as team:
            for columns in team.play_each(orders):
                yield Sample.of(self._metric, columns)

    def _varied(self, changes: Mapping[str, Any]) -> Experiment:
        base = self._base
        design, _ = replace_keeping_odds(base.design, changes)
        bot = base.game.bots.held(base.bot, base.design)
        return Experiment(design, bot, base.runs, base.seed, base.level, None)

    def _finding(self, title: str, text: str, data: pd.DataFrame, **chart: Any) -> Finding:
        base = self._base
        source = wording.source(base.runs, base.seed, [base.bot]) + wording.HELD * base.bot.learns
        return Finding(title, text, source=source, data=data, **chart)

    def _cut_off(self, data: pd.DataFrame) -> Finding:
        return self._finding(
            f"Undecided: runs were cut off before {self._name} was known",
            f"A run is cut off after {self._base.game.max_seconds:,g} s, and that is only a lower "
            "bound on its time. Make the game end sooner, or lower spread.",
            data,
        )

    def _nothing_matters(self, data: pd.DataFrame) -> Finding:
        if self._unknown_ends:
            return self._cut_off(data)
        return self._finding(
            f"No number makes a clear difference to {self._name}",
            "It may be far from any threshold. Raise spread or runs, or try another metric.",
            data,
        )


def _often_cut_off(samples: list[Sample]) -> bool:
    runs = sum(len(sample.values) for sample in samples)
    return sum(sample.unknown for sample in samples) > _FEW_CUT_OFF * runs


def _describe_bends(data: pd.DataFrame) -> tuple[str, str]:
    """Names the curve that strays farthest from the straight line between its ends."""
    bends = {}
    for name, own in data.groupby("parameter", sort=False):
        values, heights = own["value"].to_numpy(), own["estimate"].to_numpy()
        straight = np.interp(values, values[[0, -1]], heights[[0, -1]])
        bend = np.abs(heights - straight).max() - (own["high"] - own["low"]).max() / 2
        slopes = np.abs(np.diff(heights) / np.diff(values))
        bends[str(name)] = (bend, np.ptp(heights), *values[slopes.argmax() :][:2])
    name = max(bends, key=lambda one: bends[one][0])
    bend, rise, start, end = bends[name]
    if not bend > 0.05 * rise:
        return "These responses are close to straight", "Twice the move has about twice the effect."
    return (
        f"The response to {labels.parameter(name)} bends",
        f"The curve of {name} is steepest from {start:,.6g} to {end:,.6g}, so a move there says "
        "little about one elsewhere.",
    )
