"""Pastry Shop: exact models, and the findings of its balance notebooks."""

from balance.studies.pastry.burns import BurnStudy
from balance.studies.pastry.campaign import CampaignStudy, SkillStudy
from balance.studies.pastry.counting import count_level, level_targets
from balance.studies.pastry.exact import exact_bounds, exact_curve, exact_win_chance
from balance.studies.pastry.goals import GoalStudy
from balance.studies.pastry.spawns import SpawnStudy
from balance.studies.pastry.supply import supply_against_goals

__all__ = [
    "BurnStudy",
    "CampaignStudy",
    "GoalStudy",
    "SkillStudy",
    "SpawnStudy",
    "count_level",
    "exact_bounds",
    "exact_curve",
    "exact_win_chance",
    "level_targets",
    "supply_against_goals",
]
