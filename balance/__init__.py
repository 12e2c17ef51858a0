"""Ask simulated players about a design."""

from balance.comparison import compare
from balance.differences import changes
from balance.explorer import explore
from balance.influence.sensitivity import sensitivity
from balance.losses import losses
from balance.replays.calibration import calibrate
from balance.replays.chances import chances
from balance.replays.standing import standing
from balance.replays.watching import watch
from balance.simulation import simulate
from balance.summaries import summarize
from balance.sweeps import sweep
from balance.targets.checking import check
from balance.targets.readings import readings
from balance.tracing import trace
from balance.tuning.tuner import tune

__all__ = [
    "calibrate",
    "chances",
    "changes",
    "check",
    "compare",
    "explore",
    "losses",
    "readings",
    "sensitivity",
    "simulate",
    "standing",
    "summarize",
    "sweep",
    "trace",
    "tune",
    "watch",
]
