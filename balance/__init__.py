"""Ask simulated players about a design."""

from balance.comparison import changes, compare
from balance.explorer import explore
from balance.influence.sensitivity import sensitivity
from balance.simulation import simulate
from balance.stats import summarize
from balance.sweeps import sweep
from balance.targets.checking import check
from balance.targets.readings import readings
from balance.tracing import trace
from balance.tuning.tuner import tune

__all__ = [
    "changes",
    "check",
    "compare",
    "explore",
    "readings",
    "sensitivity",
    "simulate",
    "summarize",
    "sweep",
    "trace",
    "tune",
]
