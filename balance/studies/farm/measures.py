"""What a target of Let's Farm may bound, beside the columns of a run."""

from balance.estimates.stats import BLANK, Estimate
from balance.presentation.wording import listed
from balance.running.shared_luck import SharedLuck
from balance.studies.farm.plans import best_plan, click_rate, left_out
from balance.targets.measuring import Measure
from balance.targets.verdicts import Measured
from labgames.contract.errors import InputError


def upgrades_never_worth_buying(plays: SharedLuck, level: int | None) -> Measured:
    """How many upgrades the best plan leaves alone, at the bot's click rate."""
    rate = click_rate(plays.bot)
    try:
        names = left_out(best_plan(plays.design, rate))
    except InputError as no_plan:
        return Measured(BLANK, str(no_plan))
    bought = f"never buys the {listed(names)}" if names else "buys every upgrade"
    note = f"the best plan at {rate:g} clicks a second {bought}"
    return Measured(Estimate.exact(len(names)), note)


MEASURES: dict[str, Measure] = {"upgrades_never_worth_buying": upgrades_never_worth_buying}
