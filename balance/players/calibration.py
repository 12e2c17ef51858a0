"""A bot that plays like some recorded plays."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy

from balance.estimates.stats import Estimate
from balance.players.audience_fit import fit_audience
from balance.players.inference import Floats, plausible_limits, pooled
from balance.players.input_statistics import InputStatistics, input_statistics_of
from balance.players.playtests import Playtests
from balance.presentation import wording
from balance.presentation.findings import Finding
from balance.replays.branches import Branch
from balance.replays.rows import one_play
from balance.running.experiment import Experiment, check_seed
from balance.running.workers import Workers
from labgames.bots.bot import Bot
from labgames.bots.limits import Pace
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.engine.interface import Runs
from labgames.sessions.session import Session
from labgames.storage.plays import Play
from labgames.storage.plays import plays as recorded_plays

FEWEST_PLAYS, MOST_PLAYS, FEWEST_INPUTS = 4, 20, 20
# What is plausible of anyone, before their plays are seen.
RANGES = {
    "reaction_seconds": (0.12, 1.2),
    "taps_per_second": (1.2, 12),
    "timing_error_seconds": (0.01, 0.25),
    "pointing_seconds": (0.3, 3),
    "think_seconds": (0.2, 8),
    "slip_chance": (0.001, 0.15),
    "attention": (0.4, 1),
}

_ROUNDS = (96, 64, 160)  # bots tried per round. Each round narrows the range for the next
_VAGUE = 0.55  # an interval over this share of the plausible range has told us little
_HELD_OUT_EVERY, _FORECAST_RUNS = 4, 30


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Calibration(Finding):
    """`bot` goes wherever a bot's name does. `held_out` has its errors on plays it never saw."""

    bot: Bot
    held_out: pd.DataFrame


def calibrate(
    plays: Sequence[Play] | str | os.PathLike[str] | Playtests,
    *,
    seed: int = 1,
    workers: int | None = None,
    design: AnyDesign | None = None,
) -> Any:
    """Fit the reaction, pace and errors of the game's average bot to one player's `plays`.

    They may be a list, a game's name for all your plays of it, or a folder.
    Given the result of `playtests`, and the `design` that was played, it fits a whole audience.
    """
    if isinstance(plays, Playtests):
        tested = plays._tested if design is None else as_design(design)
        return fit_audience(plays, tested, check_seed(seed), workers)
    if isinstance(plays, Finding):
        raise InputError(
            "That compares several designs. Give playtests(folder, design=...) of one."
        )
    if design is not None:
        raise InputError("design: a recorded play has its own. For a log, give playtests(log).")
    used, left_out = _usable(plays)
    game, seed = used[0].design.game, check_seed(seed)
    stock = game.bots["average"]
    fit = _Fit(used, input_statistics_of(game), stock, seed)
    held = list(range(len(used)))[::-_HELD_OUT_EVERY]
    taught = [index for index in range(len(used)) if index not in held]
    with Workers(workers, sum(_ROUNDS)) as team:
        fit.search(taught, team)
        unseen = fit.bot(np.median(fit.sample(taught), axis=0))
        errors = fit.errors({"fitted": unseen, "average": stock}, held)
    ends = np.quantile(fit.sample(list(range(len(used)))), [0.5, 0.025, 0.975], axis=0)
    data = pd.DataFrame(fit.values(ends).T, columns=list(Estimate._fields))
    # Outward, to the three digits that the bot's own limits have.
    step = 10 ** (np.floor(np.log10(data["estimate"])) - 2)
    data["low"], data["high"] = np.floor(data["low"] / step), np.ceil(data["high"] / step)
    data[["low", "high"]] = data[["low", "high"]].mul(step, axis=0).round(12)
    data = data.set_axis(pd.Index(fit.statistics.limits, name="limit"))
    data["pinned_down"] = ends[2] - ends[1] < _VAGUE
    table = pd.DataFrame(
        {
            "limit": name,
            "fitted": f"{row.estimate:.3g} ({row.low:.3g} to {row.high:.3g})",
            "average has": f"{getattr(stock.limits, str(name)):g}",
            "note": "too few plays show it" * (not row.pinned_down)
            + " at the end of its range" * (not 0.01 < middle < 0.99),
        }
        for (name, row), middle in zip(data.iterrows(), ends[0], strict=True)
    )
    return Calibration(
        f"{len(used)} plays pin down {data['pinned_down'].sum()} of {len(data)} limits",
        " ".join([_errors_in_words(errors, len(held)), *left_out]),
        table,
        f"95% intervals; {sum(_ROUNDS)} bots tried on each play; seed {seed}.",
        data,
        bot=fit.bot(ends[0]),
        held_out=errors,
    )


def _usable(given: Any) -> tuple[list[Play], list[str]]:
    """The latest plays that show a player's own hands, and why any others were left out."""
    if isinstance(given, str | os.PathLike):
        given = recorded_plays(given)
    plays = list(map(one_play, given if isinstance(given, list | tuple) else [given]))
    if len(games := dict.fromkeys(play.game for play in plays)) > 1:
        raise InputError(
            f"These plays are of {wording.listed(games)}. Give those of one game, as in "
            f'labgames.plays("{next(iter(games))}").'
        )
    if plays and not isinstance((game := plays[0].design.game).bots["random"].limits, Pace):
        raise InputError(
            f"The bots of {game.title} cannot be fitted to the timing of plays. balance.standing "
            "shows where a play lies among them."
        )
    used: list[Play] = []
    reasons = Counter[str]()
    for play in reversed(plays):
        file = play._file
        if len(used) == MOST_PLAYS:
            reason = f"older than the latest {MOST_PLAYS}"
        elif file.speed != 1 or file.taken_over_ms is not None or file.start:
            reason = "practice, or taken over"
        elif len(file.inputs) < FEWEST_INPUTS:
            reason = f"under {FEWEST_INPUTS} inputs long"
        elif any(
            (play.seed, play.run, play.inputs) == (one.seed, one.run, one.inputs) for one in used
        ):
            reason = "a copy of another"
        elif play.fault:
            reason = "no longer played the same"
        else:
            used.insert(0, play)
            continue
        reasons[reason] += 1
    left_out = [f"Left out {count} as {reason}." for reason, count in reasons.items()]
    if len(used) < FEWEST_PLAYS:
        few = f"Too few plays: {len(used)} can be used, and a fit needs {FEWEST_PLAYS}."
        raise InputError(" ".join([few, *left_out, "Play some more."]))
    return used, left_out


class _Fit:
    def __init__(
        self, plays: list[Play], statistics: InputStatistics, stock: Bot, seed: int
    ) -> None:
        self._plays, self.statistics, self._stock, self._seed = plays, statistics, stock, seed
        self._ranges = np.log([RANGES[name] for name in statistics.limits])
        self._plans = [
            Experiment(one.design, stock, 1, seed, one.level, None if one.finished else one.seconds)
            for one in plays
        ]
        self._facts = [
            (np.array(play.inputs, np.int64), plan.measure_one(play._replay().ending))
            for play, plan in zip(plays, self._plans, strict=True)
        ]
        self._observed = np.array(
            [self._measure(index, *facts) for index, facts in enumerate(self._facts)]
        )
        self._tried = self._simulated = np.empty(0)

    def values(self, shares: Floats) -> Floats:
        low, high = self._ranges.T
        return np.asarray(np.exp(low + shares * (high - low)))

    def bot(self, shares: Floats) -> Bot:
        values = (float(f"{value:.3g}") for value in self.values(shares))
        return self._stock.with_limits(dict(zip(self.statistics.limits, values, strict=True)))

    def search(self, taught: list[int], team: Workers) -> None:
        """Search using only the plays in `taught`, so that the others can test the result."""
        low, high, first_run = np.zeros(len(self._ranges)), np.ones(len(self._ranges)), 0
        for count in _ROUNDS:
            sampler = scipy.stats.qmc.LatinHypercube(len(low), rng=self._seed + first_run)
            self._tried = low + sampler.random(count) * (high - low)
            self._simulated = self._simulate(first_run, team)
            least, most = np.quantile(self.sample(taught), [0.01, 0.99], axis=0)
            room = 0.35 * (most - least) + 0.03
            low, high = (least - room).clip(0), (most + room).clip(max=1)
            first_run += count

    def sample(self, which: list[int]) -> Floats:
        return plausible_limits(
            self._tried, pooled(self._simulated[:, which]), pooled(self._observed[which])
        )

    def errors(self, bots: dict[str, Bot], held: list[int]) -> pd.DataFrame:
        """The error in each bot's prediction of each held-out play, on that play's own seed."""
        rows = []
        for index in held:
            play, plan, facts = self._plays[index], self._plans[index], self._facts[index]
            fresh = Session(plan.engine, plan.packed, play.seed, play.run)
            for name, bot in bots.items():
                cap = plan.cap_ms / 1000
                branch = Branch(play, fresh, bot, 1, self._seed, fresh_luck=False, max_seconds=cap)
                runs = branch.start(range(_FORECAST_RUNS))
                foretold = [self._results(*one) for one in _logged(branch, runs)]
                for quantity, actual in self._results(*facts).items():
                    mean = float(np.mean([one[quantity] for one in foretold]))
                    rows.append((index, quantity, name, actual, mean, abs(mean - actual)))
        return pd.DataFrame(
            rows, columns=["play", "quantity", "bot", "actual", "foretold", "error"]
        )

    def _simulate(self, first_run: int, team: Workers) -> Floats:
        """The measures of each bot tried, on each play's design, level and length."""
        limits, plays = self.values(self._tried), len(self._plays)
        measures = np.empty((len(limits), *self._observed.shape))
        for plan in self._plans:
            plan.prepare()  # here, once, and not by each thread

        def job(bots: range) -> None:
            for index, plan in enumerate(self._plans):
                first = (first_run + bots.start) * plays + index * len(bots)
                runs = plan.start(range(first, first + len(bots)))
                runs.set_limits(dict(zip(self.statistics.limits, limits[bots].T, strict=True)))
                measures[bots, index] = [self._measure(index, *one) for one in _logged(plan, runs)]

        team.share(job, len(limits), 8, self._plans[0])
        return measures

    def _measure(self, index: int, log: Any, run: dict[str, float]) -> list[float]:
        plan = self._plans[index]
        run = {**run, "level": plan.level or 0}
        return self.statistics.measure(log[:, 0], log[:, 1], run, plan.design.values)

    def _results(self, log: Any, run: dict[str, float]) -> dict[str, float]:
        made = self.statistics.presses(log[:, 0], log[:, 1], round(1000 * run["seconds"]))
        metric = self._plans[0].game.result_metric
        return {metric: run[metric], "inputs a minute": 60 * made / max(run["seconds"], 1)}


def _logged(plan: Experiment, runs: Runs) -> list[tuple[Any, dict[str, float]]]:
    """Play each run to its end, and give its inputs and its columns."""
    logs = runs.play_logged(plan.cap_ms)
    columns = {name: one.astype(float).tolist() for name, one in plan.measure(runs).items()}
    return [(own, {name: columns[name][at] for name in columns}) for at, own in enumerate(logs)]


def _errors_in_words(errors: pd.DataFrame, held: int) -> str:
    parts = []
    for quantity, own in errors.groupby("quantity", sort=False):
        fitted, stock = (
            own.loc[own["bot"] == bot, "error"].mean() for bot in ("fitted", "average")
        )
        parts.append(f"{fitted:,.1f} in {quantity} (the stock average: {stock:,.1f})")
    return (
        f"Fitted without {wording.counted(held, 'play')}, it foretold "
        f"{'it' if held == 1 else 'them'} with a mean error of {wording.listed(parts)}."
    )
