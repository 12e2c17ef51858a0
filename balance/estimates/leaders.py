"""The largest of several estimates, and whether one clearly is."""

from collections.abc import Callable, Iterable, Mapping

from balance.estimates.stats import Estimate


def clear_leader(found: Mapping[str, Estimate], margin: float = 0) -> str | None:
    """The name whose interval lies above 0 and all of the others, by `margin`, if there is one."""
    leader = max(found, key=lambda name: found[name].estimate)
    rivals = [rival.high for name, rival in found.items() if name != leader]
    return leader if found[leader].low > max([0, *rivals]) + margin else None


def extreme(pick: Callable[[Iterable[float]], float], found: Iterable[Estimate]) -> Estimate:
    """The least or greatest of several figures lies between that of their lows and their highs."""
    return Estimate(*map(pick, zip(*found, strict=True)))
