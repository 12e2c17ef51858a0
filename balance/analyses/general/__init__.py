"""The analyses that `balance.study` offers for any game, and that each game's study builds on."""

from balance.analyses.general.alternatives import changes_to, compared, in_turn, readings, without
from balance.analyses.general.cells import Axis, Cells, Variant, measured
from balance.analyses.general.economy import flows, over_time
from balance.analyses.general.metrics import WINS, Metric
from balance.analyses.general.responses import curve, map_of_two, skill_by_level
from balance.analyses.general.survival import survival

__all__ = [
    "WINS",
    "Axis",
    "Cells",
    "Metric",
    "Variant",
    "changes_to",
    "compared",
    "curve",
    "flows",
    "in_turn",
    "map_of_two",
    "measured",
    "over_time",
    "readings",
    "skill_by_level",
    "survival",
    "without",
]
