"""Whether a tuned change works only for the strategy of the bot that it was tuned for."""

from collections.abc import Sequence

from balance.analyses.strategies import few_runs, other_strategies, reversal
from balance.estimates.samples import Sample
from balance.running.workers import Workers
from balance.targets.measuring import experiments
from labgames.designs.design import Design
from labgames.designs.targets import Target


def quirks(
    design: Design, tuned: Design, targets: Sequence[Target], most: int, seed: int, team: Workers
) -> list[str]:
    """A sentence for each target on a column that another strategy sees move the other way."""
    runs, said = min(most, few_runs(design.game)), []
    for target in targets:
        metric = target.quantities[0].what
        before, after = (experiments(one, target, runs, seed)[0] for one in (design, tuned))
        if target.relation or metric not in before.no_runs:
            continue
        if other_strategies(design.game, before.bot):
            old, new = (
                Sample.played(metric, team.play(one, [metric, "cut_off"]), one)
                for one in (before, after)
            )
            if words := reversal(before, after, metric, new.minus(old), team):
                said.append(f"The effect on “{target.text}” {words}.")
    return said
