"""Ask simulated players about a design."""

from balance.comparison import changes, compare
from balance.simulation import simulate
from balance.stats import summarize
from balance.sweeps import sweep
from balance.tracing import trace

__all__ = ["changes", "compare", "simulate", "summarize", "sweep", "trace"]
