"""Findings that need no simulation: supply against goals."""

from functools import partial
from typing import Any

import pandas as pd

from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import capital, counted, levels_named, listed
from balance.studies.base import design_of
from balance.studies.pastry.counting import (
    TAPS_A_DELIVERY,
    LevelCount,
    blockers_in_words,
    count_level,
)
from labgames.bots.limits import SKILLS
from labgames.designs.design import Design

_COLOURS = "#CC79A7", "#56B4E9", "#332288"


def counted_bars(
    title: str, text: str, figures: dict[str, Any], x: str, series: str, y: str
) -> Finding:
    """A chart of exact `figures`, by series and then by `x`."""
    rows = [(place, name, one) for name, own in figures.items() for place, one in own.items()]
    data = pd.DataFrame(rows, columns=[x, series, "estimate"])
    colours = dict(zip(figures, _COLOURS, strict=False))
    draw = partial(plots.bars, data, x, series, y, colours)
    return Finding(title, text, source="Counted, with no simulation.", data=data, _draw=draw)


def _counts(design: Design) -> dict[int, LevelCount]:
    return {int(level): count_level(design, int(level)) for level in design.values.levels}


def supply_against_goals(design: Design | str) -> Finding:
    """The batches that each level asks for, beside those that its kitchen can bake."""
    counts = _counts(design := design_of("pastry", design))
    by_station = design["spawn_mode"] == "per_station"
    supply = (
        "baked on average, if no roll is lost" if by_station else "the most the kitchen can bake"
    )
    batches = {
        "asked for by the goals": {level: one.batches for level, one in counts.items()},
        supply: {level: one.rolls for level, one in counts.items()},
    }
    short = [level for level, count in counts.items() if count.batches > count.rolls]
    shown = short or list(counts)
    text = (
        f"{levels_named(shown).capitalize()} {'asks' if len(shown) == 1 else 'ask'} for "
        f"{listed(counts[level].batches for level in shown)} batches, "
        "and the kitchen bakes at most "
        f"{listed(counts[level].rolls for level in shown)}{' on average' * by_station}."
    )
    if blocked := blockers_in_words(design, counts):
        title = capital(blocked)
        text += " No number of rolls makes up for a food that never arrives fit to sell."
    elif not short:
        title = "The kitchen has rolls enough for the goals of every level"
        text += " That alone does not make a level winnable: the rolls must also fall well."
    elif by_station:
        title = f"The goals outrun the average supply on {levels_named(short)}"
        text += " As every station rolls for itself, this count is no proof that nobody can win."
    else:
        title = f"{levels_named(short).capitalize()} cannot be won: the goals outrun the kitchen"
        text += " No skill and no luck can close that gap."
    return counted_bars(title, text, batches, "level", "batches", "batches")


def counting_proof(design: Design) -> Finding:
    counts = _counts(design)
    rows = [
        {
            "level": level,
            "time limit": f"{design[f'levels.{level}.time_limit']:g} s",
            "a roll every": f"{design[f'levels.{level}.spawn_interval']:g} s",
            "rolls": count.rolls,
            "rolls needed": count.rolls_needed,
            "verdict": "impossible" if count.impossible else "not ruled out",
            "taps a second needed": f"{count.taps_per_second:.2f}",
            "too fast for": ", ".join(
                skill
                for skill, limits in SKILLS.items()
                if limits.taps_per_second < count.taps_per_second
            )
            or "no skill",
        }
        for level, count in counts.items()
    ]
    lost = [level for level, count in counts.items() if count.impossible]
    if design["spawn_mode"] == "per_station":
        bakes, needs = "one batch of each food", "its largest goal"
    else:
        bakes, needs = "one batch", "all of its goals together"
    short_of_tickets = [
        f" On level {level}, {count.shortage}."
        for level, count in counts.items()
        if count.shortage and count.rolls_needed <= count.rolls
    ]
    paces = listed(f"{skill} {limits.taps_per_second:g}" for skill, limits in SKILLS.items())
    title = "Counting rules out no level"
    if lost:
        title = f"Counting proves {levels_named(lost)} impossible"
    if blocked := blockers_in_words(design, counts):
        title += f": {blocked}"
    return Finding(
        title,
        f"A roll bakes at most {bakes}, so a level needs as many rolls as {needs}. Whatever the "
        f"supply, a delivery also takes {TAPS_A_DELIVERY} taps or more (the last, "
        f"one fewer). In taps a second, the bots manage: {paces}.{''.join(short_of_tickets)}",
        pd.DataFrame(rows),
    )


def odd_goals(design: Design) -> Finding:
    oddities = [
        (level, rare, common, foods)
        for level in map(int, design.values.levels)
        for foods in [design.values.levels[str(level)].foods]
        for rare in foods
        for common in foods
        if foods[rare].odds < foods[common].odds and foods[rare].goal > foods[common].goal
    ]
    if not oddities:
        return Finding("No level asks for more of a rarer food than of a commoner one")
    level, rare, common, foods = oddities[0]
    rolls = count_level(design, level).rolls
    batches = {
        "asked for by its goal": {name: food.goal for name, food in foods.items()},
        "rolls that draw it, on average": {name: food.odds * rolls for name, food in foods.items()},
    }
    text = (
        f"It asks for {foods[rare].goal} {rare} at odds of {100 * foods[rare].odds:.3g}%, but "
        f"{foods[common].goal} {common} at {100 * foods[common].odds:.3g}%. Unless the wait for "
        f"{rare} is meant, swap the two goals or the two odds."
    )
    if more := oddities[1:]:
        others = levels_named(sorted({oddity[0] for oddity in more}))
        text += f" The same goes for {counted(len(more), 'more pair')} of foods, on {others}."
    title = f"Level {level} asks for more {rare} than {common}, but bakes {rare} less often"
    return counted_bars(title, text, batches, "food", "batches", "batches")
