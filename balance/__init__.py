"""Ask simulated players about a design."""

from balance.comparison import changes, compare
from balance.explore import explore
from balance.simulation import simulate
from balance.stats import summarize
from balance.sweeps import sweep
from balance.targets.checking import check
from balance.tracing import trace
from balance.tuning.tuner import tune

__all__ = [
    "changes",
    "check",
    "compare",
    "explore",
    "simulate",
    "summarize",
    "sweep",
    "trace",
    "tune",
]
