"""Levels that are each fair can add up to a game that nobody finishes."""

from collections.abc import Sequence

from balance.estimates.stats import Estimate, estimate
from balance.presentation import wording
from balance.running.experiment import Experiment
from balance.running.shared_luck import RunCache
from balance.targets.measuring import USUAL_BOT, is_of_an_audience
from labgames.designs.design import Design
from labgames.designs.targets import Target

_FIRST_RUNS, _RUNS = 30, 200
_ALMOST_NEVER, _OFTEN = 0.05, 0.2


def campaign_warnings(
    design: Design, targets: Sequence[Target], seed: int, run_cache: RunCache
) -> list[str]:
    """A sentence for each bot that the targets send into single levels, if it applies."""
    levels = range(1, design.game.count_levels(design.values) + 1)
    sides = [side for one in targets if not is_of_an_audience(one) for side in one.quantities]
    found = []
    for bot in dict.fromkeys(side.bot or USUAL_BOT for side in sides if side.level and levels[1:]):

        def wins(level: int | None, runs: int, bot: str = bot) -> Estimate:
            return estimate(
                run_cache.columns(Experiment(design, bot, runs, seed, level, None))["won"]
            )

        # A few runs are enough to tell the usual case.
        if wins(None, _FIRST_RUNS).low > _ALMOST_NEVER or any(
            wins(level, _FIRST_RUNS).high < _OFTEN for level in levels
        ):
            continue
        if (whole := wins(None, _RUNS)).estimate < _ALMOST_NEVER:
            least = min(wins(level, _RUNS).estimate for level in levels)
            sentence = (
                f"Warning: {bot} wins each level alone at least {least:.0%} of the time, but the "
                f"whole campaign in only {wording.rate(whole)} of {_RUNS} runs. balance.journey "
                "shows who finishes with retries."
            )
            found += [sentence] * (least >= _OFTEN)
    return found
