"""The search for time limits and cut-offs that bring a design nearer to its aims."""

from bisect import bisect_left
from statistics import fmean

from balance.studies.tailoring import aims
from balance.studies.tailoring.cut_offs import rating_cut_offs
from balance.studies.tailoring.plays import Plays, share
from balance.studies.verdicts import Verdict
from labgames.core.design import Design

_SECONDS = tuple(quarter / 4 for quarter in range(2, 121))  # a triangle
_STEP_DOWN = 0.05  # in completion, from one rank to the next


def nearer_design(plays: Plays) -> Design:
    """The design with a new time limit or new cut-offs at each rank that clearly needs them."""
    design, before = plays.design, 1.0
    for level in plays.ranks:
        found, limit = share(plays.play(level=level), "completion"), {}
        is_first = level == plays.ranks[0]
        if aims.completes(plays).verdict == Verdict.MISSED if is_first else found.low > before:
            aim = fmean(aims.COMPLETION) if is_first else before - _STEP_DOWN
            limit = _time_limit(plays, level, aim)
        before = float(plays.play(limit, level=level)["completion"].mean())
        design = design.replace(limit)
        if limit or aims.ratings_differ(plays, level).verdict == Verdict.MISSED:
            cut_offs = rating_cut_offs(design, level, runs=plays.runs, seed=plays.seed)
            design = design.replace({f"levels.{level}.ratings": cut_offs})
    return design


def _time_limit(plays: Plays, level: int, aim: float) -> dict[str, float]:
    name = f"levels.{level}.seconds_per_triangle"

    def excess(seconds: float) -> float:
        return float(plays.play({name: seconds}, level=level)["completion"].mean()) - aim

    first_too_easy = bisect_left(_SECONDS, 0.0, key=excess)
    either_side = _SECONDS[max(first_too_easy - 1, 0) : first_too_easy + 1]
    return {name: min(either_side, key=lambda seconds: abs(excess(seconds)))}
