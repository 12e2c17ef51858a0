"""Salmon, the tailoring puzzle: the findings of its balance notebooks."""

from balance.studies.tailoring.cut_offs import rating_cut_offs
from balance.studies.tailoring.score import ScoreStudy
from balance.studies.tailoring.time import TimeStudy

__all__ = ["ScoreStudy", "TimeStudy", "rating_cut_offs"]
