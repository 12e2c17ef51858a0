"""Playing more and more runs, until each target is decided."""

import math
from collections.abc import Iterator, Sequence

from balance.running.experiment import MAX_RUNS
from balance.running.shared_luck import RunCache
from balance.targets.measuring import counts_runs, is_parameter, is_rate, is_studied, measure
from balance.targets.verdicts import EARLY_MARGIN, Outcome, Verdict, judge
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.designs.targets import DIVIDED_BY, Target

FEWEST_RUNS = 100

_LOOKS = 7


def most_runs(design: Design, runs: int | None, targets: Sequence[Target] = ()) -> int:
    """What a `runs=` argument allows one estimate. By default, a narrow band gets more."""
    usual = design.game.usual_runs
    bands = [one.high - one.low for one in targets if one.unit == "%" and not one.relation]
    # A rate's interval is then at most two fifths as wide as its band.
    needed = math.ceil((4.9 / min(bands, default=1)) ** 2 / 1000) * 1000 if bands else 0
    wanted = min(max(usual, needed), 15 * usual) if runs is None else runs
    return int(Count("Runs", FEWEST_RUNS, MAX_RUNS // 10).check("runs", wanted))


def looks(most: int) -> list[int]:
    """The run counts at which to look, each double the last."""
    return [runs for back in reversed(range(_LOOKS)) if (runs := most >> back) >= FEWEST_RUNS]


def margin_at(runs: int, most: int) -> float:
    return EARLY_MARGIN if runs < most else 1


def look(
    design: Design, target: Target, runs: int, seed: int, run_cache: RunCache, margin: float
) -> Outcome:
    found, note, cut_off = measure(design, target, runs, seed, run_cache)
    verdict = judge(found, target.low, target.high, margin)
    return Outcome(
        target, verdict, found, 0 if is_parameter(design, target) else runs, note, cut_off
    )


def can_stop_early(design: Design, target: Target) -> bool:
    """A few runs can settle a rate. A mean needs them all, since one jackpot can move it far."""
    if is_parameter(design, target) or is_studied(design, target):
        return True
    return target.relation != DIVIDED_BY and counts_runs(design, target)


def decide(
    design: Design,
    targets: Sequence[Target],
    most: int,
    seed: int,
    run_cache: RunCache,
    fewest: int = 0,
) -> Iterator[Outcome]:
    counts = sorted({max(runs, fewest) for runs in looks(most)})
    for target in targets:
        for runs in counts if can_stop_early(design, target) else [most]:
            outcome = look(design, target, runs, seed, run_cache, margin_at(runs, most))
            # "Never" and "always" rest on no interval, so they get every chance to be disproved.
            is_absolute = outcome.found.low == outcome.found.high and is_rate(design, target)
            if outcome.verdict != Verdict.UNDECIDED and not is_absolute:
                break
        yield outcome
