"""Ask simulated players about a design."""

from balance.comparison import changes, compare
from balance.explore import explore
from balance.simulation import simulate
from balance.stats import summarize
from balance.sweeps import sweep
from balance.tracing import trace

__all__ = ["changes", "compare", "explore", "simulate", "summarize", "sweep", "trace"]
