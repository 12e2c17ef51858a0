"""Ask simulated players about a design."""

from balance.analyses.comparison import compare
from balance.analyses.differences import changes
from balance.analyses.general.study import study
from balance.analyses.losses import losses
from balance.analyses.sensitivity.sensitivity import sensitivity
from balance.analyses.simulation import simulate
from balance.analyses.summaries import summarize
from balance.analyses.sweeps import sweep
from balance.analyses.tracing import trace
from balance.audiences.mixes import audience
from balance.explorer import explore
from balance.play_styles.choices import choices
from balance.play_styles.exploits import exploits
from balance.play_styles.matchups import matchups
from balance.players.calibration import calibrate
from balance.players.journeys import journey
from balance.players.learning import learn
from balance.players.playtests import playtests
from balance.players.standing import standing
from balance.replays.chances import chances
from balance.replays.watching import watch
from balance.reporting.reports import report
from balance.targets.checking import check
from balance.targets.readings import readings
from balance.tuning.tuner import tune

__all__ = [
    "audience",
    "calibrate",
    "chances",
    "changes",
    "check",
    "choices",
    "compare",
    "exploits",
    "explore",
    "journey",
    "learn",
    "losses",
    "matchups",
    "playtests",
    "readings",
    "report",
    "sensitivity",
    "simulate",
    "standing",
    "study",
    "summarize",
    "sweep",
    "trace",
    "tune",
    "watch",
]
