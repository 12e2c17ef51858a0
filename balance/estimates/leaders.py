"""Whether one of several estimates is clearly the largest."""

from collections.abc import Mapping

from balance.estimates.stats import Estimate


def clear_leader(found: Mapping[str, Estimate], margin: float = 0) -> str | None:
    """The name whose interval lies above 0 and all of the others, by `margin`, if there is one."""
    leader = max(found, key=lambda name: found[name].estimate)
    rivals = [rival.high for name, rival in found.items() if name != leader]
    return leader if found[leader].low > max([0, *rivals]) + margin else None
