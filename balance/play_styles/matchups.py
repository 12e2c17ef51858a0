"""Who beats whom, over swapped seats and on shared luck."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from balance.estimates.stats import Estimate, estimate
from balance.play_styles.contests import share_of
from balance.presentation import plot_style, wording
from balance.presentation.findings import Finding
from balance.running.experiment import Experiment, check_runs
from balance.running.workers import Order, Workers
from labgames.bots.bot import Bot
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.contract.game import Columns
from labgames.designs.design import Design

MAX_ENTRANTS = 30

Variants = Mapping[str, Sequence[Any] | Mapping[str, Any]]
Pair = tuple[int, int]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Matchups(Finding):
    """Names are as in `data`. `first_seat` and `draws` are None in a game of one seat."""

    dominant: str | None
    cycle: list[str]
    equilibrium: dict[str, float]
    first_seat: Estimate | None
    draws: Estimate | None


class _Entrant(NamedTuple):
    label: str
    name: str  # for reading
    bot: Bot
    parameter: str = ""  # which its variant sets, with * for the number of its seat
    value: Any = None


def matchups(
    design: AnyDesign,
    bots: Sequence[AnyBot] | None = None,
    *,
    variants: Variants | None = None,
    runs: int | None = None,
    seed: int = 1,
    level: int | None = None,
    workers: int | None = None,
) -> Matchups:
    """Each of `bots` against each other one, for `runs` in every seat.

    `variants`, as in {"faction": ["elf", "orc"]}, sets a number that has an entry for each seat,
    and each bot then enters with each. In a game of one seat, the better result on the same luck
    wins. With more than two, a bot plays a table full of the other.
    """
    design = as_design(design)
    seats, entrants = design.game.seats, _entrants(design, bots, variants)
    runs = check_runs(runs, max(design.game.usual_runs // 10, 300))
    pairs = list(itertools.permutations(range(len(entrants)), 2))
    with Workers(workers, None) as team:
        tables = _Tables(design, entrants, runs, seed, level, team)
        tables.play([order for pair in pairs for order in tables.seatings(pair)])
        found = {pair: estimate(tables.shares(pair)) for pair in pairs}
        best = max(
            range(len(entrants)),
            key=lambda one: sum(found[pair].estimate for pair in pairs if pair[0] == one),
        )
        first_seat, draws = tables.fairness(best) if seats > 1 else (None, None)
    labels, names = [one.label for one in entrants], [one.name for one in entrants]
    fair = 1 / max(seats, 2)
    shares, beats = np.full((len(names),) * 2, fair), np.zeros((len(names),) * 2, bool)
    for pair, one in found.items():
        shares[pair], beats[pair] = one.estimate, one.low > fair
    beats &= ~beats.T  # with three seats, each of two may gain by being the odd one out
    dominant = next((one for one in range(len(names)) if beats[one].sum() == len(names) - 1), None)
    cycle, mix = _cycle(beats), _equilibrium(shares)
    ring = " beats ".join(names[one] for one in [*cycle, *cycle[:1]])

    if dominant is not None:
        title = f"{names[dominant]} beats every other"
    elif cycle:
        title = f"There is a cycle: {ring}"
    else:
        title = "None clearly beats all the others"
    used = [f"{share:.0%} {name}" for name, share in zip(names, mix, strict=True) if share >= 0.005]
    sentences = {
        f"By these estimates, the mix that nothing beats is {wording.listed(used)}.": True,
        f"There is also a cycle: {ring}.": cycle and dominant is not None,
        f"Each plays a table of the other, so a fair share is {fair:.0%}.": seats > 2,
        "Each plays alone, and the better result on the same luck wins.": seats == 1,
        tables.cut_off_in_words(): True,
    }
    text = " ".join(words for words, applies in sentences.items() if applies and words)
    if first_seat and draws:
        _, low, high = first_seat
        lead = "an edge" if low > fair else "a handicap" if high < fair else "no clear edge"
        text += f" With {names[best]} in every seat, the first wins {wording.rate(first_seat)}, "
        text += f"which is {lead}. Of all games, {wording.rate(draws)} are drawn."
    data = pd.DataFrame(
        {"bot": labels[a], "other": labels[b], **one._asdict(), "runs": runs, "seed": seed}
        for (a, b), one in found.items()
    )
    return Matchups(
        title,
        text,
        source=f"95% intervals; {runs:,} runs in each seat; seed {seed}. A draw is split.",
        data=data,
        _draw=partial(_draw, names, found, fair),
        _height=min(2.4 + 0.55 * len(names), 10),
        dominant=None if dominant is None else labels[dominant],
        cycle=[labels[one] for one in cycle],
        equilibrium=dict(zip(labels, mix.tolist(), strict=True)),
        first_seat=first_seat,
        draws=draws,
    )


def _entrants(design: Design, bots: Any, variants: Variants | None) -> list[_Entrant]:
    own = design.game.bots
    bots = (["expert"] if variants else list(own)) if bots is None else bots
    found = {
        repr(bot): bot for bot in map(own.find, bots if isinstance(bots, list | tuple) else [bots])
    }
    if any(len(set(own.labels(bot))) > 1 for bot in found.values()):
        raise InputError("bots: give a flat list. Each takes every seat in turn.")
    names = [label.replace(bot.name, bot.plain_name, 1) for label, bot in found.items()]
    names = names if len(set(names)) == len(names) else list(found)
    entrants = [
        _Entrant(label, name, found[label]) for label, name in zip(found, names, strict=True)
    ]
    if variants is not None:
        parameter, values = _read_variants(design, variants)
        who = "{} as {}" if len(found) > 1 else "{1}"
        entrants = [
            _Entrant(who.format(label, kind), who.format(name, kind), bot, parameter, value)
            for label, name, bot, *_ in entrants
            for kind, value in values.items()
        ]
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise InputError(
            f"Give from 2 to {MAX_ENTRANTS} different bots or variants, not {len(entrants)}."
        )
    return entrants


def _read_variants(design: Design, variants: Any) -> tuple[str, dict[str, Any]]:
    pairs = list(variants.items()) if isinstance(variants, Mapping) else []
    if len(pairs) != 1 or not isinstance(pairs[0][1], Mapping | list | tuple):
        raise InputError(
            'variants: give one name and its values, as in {"faction": ["elf", "orc"]}.'
        )
    name, values = str(pairs[0][0]), pairs[0][1]
    parameter = name if "*" in name or design.game.seats == 1 else f"{name}.*"
    for seat in range(1, design.game.seats + 1):
        if (own := parameter.replace("*", str(seat))) not in design:
            raise InputError(
                f"variants: there is no number {own}. Name a list with an entry for each seat, or "
                "put * for the seat's number, as in deck_*."
            )
    named = values.items() if isinstance(values, Mapping) else ((one, one) for one in values)
    return parameter, {str(kind): value for kind, value in named}


class _Tables:
    """The games of each seating, which is the index of the entrant in each seat."""

    def __init__(
        self,
        design: Design,
        entrants: list[_Entrant],
        runs: int,
        seed: int,
        level: int | None,
        team: Workers,
    ) -> None:
        self._design, self._entrants, self._team = design, entrants, team
        self._seats, self._plan = design.game.seats, (runs, seed, level, None)
        self._played: dict[tuple[int, ...], Columns] = {}

    def seatings(self, pair: Pair) -> list[tuple[int, ...]]:
        seats = range(self._seats)
        return [tuple(pair[seat != own] for seat in seats) for own in seats]

    def play(self, seatings: list[tuple[int, ...]]) -> None:
        plans = {one: self._experiment(one) for one in dict.fromkeys(seatings)}
        orders = (Order(plan, None, range(plan.runs)) for plan in plans.values())
        self._played |= dict(zip(plans, self._team.play_each(orders), strict=True))

    def shares(self, pair: Pair) -> NDArray[Any]:
        """For each run, over all seats."""
        if self._seats > 1:
            seated = enumerate(self.seatings(pair))
            return np.asarray(
                np.mean([share_of(self._played[one], seat, self._seats) for seat, one in seated], 0)
            )
        game, (own, other) = self._design.game, (self._played[(one,)] for one in pair)
        metric, sign = game.result_metric, 1 if game.higher_is_better(game.result_metric) else -1
        by_win = np.sign(own["won"].astype(int) - other["won"])
        by_result = np.nan_to_num(sign * np.sign(own[metric].astype(float) - other[metric]))
        return np.asarray((1 + np.where(by_win, by_win, by_result)) / 2)

    def fairness(self, best: int) -> tuple[Estimate, Estimate]:
        """The first seat's share between equals, and the share of draws."""
        draws = estimate(np.mean([columns["draw"] for columns in self._played.values()], 0))
        self.play([mirror := (best,) * self._seats])
        return estimate(share_of(self._played[mirror], 0, self._seats)), draws

    def cut_off_in_words(self) -> str:
        count = sum(int(columns["cut_off"].sum()) for columns in self._played.values())
        return f"{wording.counted(count, 'game')} never ended, and nobody won them." * bool(count)

    def _experiment(self, seating: tuple[int, ...]) -> Experiment:
        seated = [self._entrants[one] for one in seating]
        changes = {
            one.parameter.replace("*", str(seat)): one.value
            for seat, one in enumerate(seated, 1)
            if one.parameter
        }
        bots = [one.bot for one in seated]
        design = self._design.replace(changes) if changes else self._design
        return Experiment(design, bots if len(bots) > 1 else bots[0], *self._plan)


def _cycle(beats: NDArray[np.bool_]) -> list[int]:
    """The shortest ring in which each clearly beats the next."""
    steps, before = scipy.sparse.csgraph.shortest_path(
        beats, return_predecessors=True, unweighted=True
    )
    rings = np.where(beats.T, steps, np.inf)  # from a to b, where b beats a
    if np.isinf(rings.min()):
        return []
    first, last = map(int, np.unravel_index(rings.argmin(), rings.shape))
    ring = [last]
    while ring[0] != first:
        ring.insert(0, int(before[first, ring[0]]))
    return ring


def _equilibrium(shares: NDArray[Any]) -> NDArray[Any]:
    """The mix against which no entrant comes out ahead."""
    zeros, ones = np.zeros(len(shares)), np.ones((1, len(shares)))
    found = scipy.optimize.linprog(zeros, shares - shares.T, zeros, ones, [1])
    return np.asarray(found.x.clip(0))


def _draw(names: list[str], found: dict[Pair, Estimate], fair: float, ax: plot_style.Axes) -> None:
    from matplotlib.colors import TwoSlopeNorm

    grid = np.full((len(names),) * 2, np.nan)
    for (row, column), (share, low, high) in found.items():
        grid[row, column] = share
        margin = f" ±{100 * max(share - low, high - share):.1f}" * (len(names) <= 7)
        ink = "white" if not 0.3 * fair < share < 1 - 0.3 * (1 - fair) else plot_style.INK
        size = 10 if len(names) <= 12 else 6
        ax.text(column, row, f"{share:.0%}{margin}", ha="center", va="center", size=size, color=ink)
    ax.imshow(grid, cmap="RdBu", norm=TwoSlopeNorm(fair, 0, 1), aspect="auto")
    slanted: Any = {"rotation": 40, "ha": "right"} if len(names) > 5 else {}
    ax.set_xticks(range(len(names)), [plot_style.wrapped(name, 18) for name in names], **slanted)
    ax.set_yticks(range(len(names)), [plot_style.wrapped(name, 24) for name in names])
    ax.set(xlabel="against", ylabel="the share won by")
    ax.spines[:].set_visible(False)
