"""A blind A/B test: how the players of each design did, and what they said."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from balance.estimates.stats import BLANK, Estimate, estimate, widening
from balance.presentation import plot_style, wording
from balance.presentation.findings import Finding
from labgames.storage.plays import Play

FEWEST_PLAYERS = 5  # of each design, for a verdict

_MINUTES = "minutes played"
# Each measure's bounds, and its words when the other design has less and more of it.
_MEASURES = {
    "share of attempts won": (0, 1, "is won less often", "is won more often"),
    _MINUTES: (0, math.inf, "is played for less time", "is played for longer"),
    "fun, 1 to 5": (1, 5, "is rated less fun", "is rated more fun"),
    "difficulty, 1 to 5": (1, 5, "is rated easier", "is rated harder"),
}


def by_player(plays: Sequence[Play], attempts: pd.DataFrame) -> pd.DataFrame:
    """A row for each playtester, so that a keen one counts no more than any other."""
    rows = pd.DataFrame(
        [(one.tester, one.seconds / 60, one.fun, one.difficulty) for one in plays],
        columns=["player", "minutes", "fun", "difficulty"],
    ).astype({"fun": float, "difficulty": float})
    own = rows.groupby("player")
    columns = [attempts.groupby("player")["won"].mean(), own["minutes"].sum()]
    columns += [own["fun"].mean(), own["difficulty"].mean()]
    return pd.DataFrame(dict(zip(_MEASURES, columns, strict=True))).astype(float)


def mean_of(players: pd.DataFrame, measure: str) -> Estimate:
    """Scaled to its bounds, so that the interval allows for answers that nobody has given yet."""
    low, high = _MEASURES[measure][:2]
    span = high - low if math.isfinite(high) else 1
    found = estimate(((players[measure] - low) / span).to_numpy())
    return Estimate(*(low + span * end for end in found))


def ratings_in_words(players: pd.DataFrame) -> list[str]:
    return [
        f"{wording.counted(count, 'player')} rated its {measure}, at "
        f"{_shown(mean_of(players, measure))}."
        for measure in list(_MEASURES)[2:]
        if (count := int(players[measure].count()))
    ]


def compare_designs(groups: Mapping[str, pd.DataFrame], notes: Sequence[str]) -> Finding:
    """`groups` has a `by_player` for each design. Each is compared with the first."""
    first, *others = groups
    margin = widening(len(_MEASURES) * len(others))
    rows, clear = [], []
    for measure, (_, _, less, more) in _MEASURES.items():
        if measure == _MINUTES and not any(one[measure].any() for one in groups.values()):
            continue  # a game of turns that keeps no clock
        base = mean_of(groups[first], measure)
        for name, players in groups.items():
            own, count = mean_of(players, measure), int(players[measure].count())
            gap = _gap(base, own) if name != first else BLANK
            arm = gap.estimate - gap.low if gap.estimate > 0 else gap.high - gap.estimate
            enough = min(count, groups[first][measure].count()) >= FEWEST_PLAYERS
            is_clear = bool(enough and abs(gap.estimate) > margin * arm)
            clear += [f"{name} {more if gap.estimate > 0 else less} than {first}"] * is_clear
            facts = {"measure": measure, "design": name, "players": count, **own._asdict()}
            gaps = dict(zip(("difference", "difference_low", "difference_high"), gap, strict=True))
            rows.append({**facts, **gaps, "clear": is_clear})
    data = pd.DataFrame(rows)
    table = data[["measure", "design", "players"]].assign(
        mean=[_shown(Estimate(*row)) for row in data[list(Estimate._fields)].to_numpy()],
        difference=[_shown(Estimate(*row)) for row in data.filter(like="difference").to_numpy()],
        verdict=np.where(
            data["design"] == first, "", np.where(data["clear"], "clear", "undecided")
        ),
    )
    sizes = [f"{wording.counted(len(one), 'player')} drew {name}" for name, one in groups.items()]
    sentences = [
        wording.listed(sizes),
        *clear[1:],
        "An undecided difference may need more players. For one design's levels, give design=",
    ]
    return Finding(
        clear[0] if clear else "No difference between the designs is clear yet",
        " ".join([*(f"{one}." for one in sentences), *notes]),
        table,
        "Means over players, with 95% intervals. A verdict allows for how many were compared.",
        data,
        _draw=partial(_draw, data),
    )


def _gap(before: Estimate, after: Estimate) -> Estimate:
    """Of independent groups, from each one's own interval (Newcombe's method)."""
    middle = after.estimate - before.estimate
    below = math.hypot(after.estimate - after.low, before.high - before.estimate)
    above = math.hypot(after.high - after.estimate, before.estimate - before.low)
    return Estimate(middle, middle - below, middle + above)


def _shown(found: Estimate) -> str:
    if math.isnan(found.low):
        return "" if math.isnan(found.estimate) else f"{found.estimate:.2f}"
    return "{:.2f} ({:.2f} to {:.2f})".format(*found)


def _draw(data: pd.DataFrame, ax: plot_style.Axes) -> None:
    ax.set_axis_off()
    for at, (measure, own) in enumerate(data.groupby("measure", sort=False)):
        panel = ax.inset_axes((0.2 + at * 0.205, 0.15, 0.17, 0.8))
        reach = np.abs([own["estimate"] - own["low"], own["high"] - own["estimate"]])
        places = -np.arange(len(own))
        panel.errorbar(own["estimate"], places, xerr=reach, fmt="o", color=plot_style.INK)
        names = [plot_style.wrapped(name, 16) * (at == 0) for name in own["design"]]
        panel.set_yticks(places, names)
        panel.set(xlabel=plot_style.wrapped(str(measure), 14), ylim=(0.5 - len(own), 0.5))
        panel.locator_params(axis="x", nbins=3)
