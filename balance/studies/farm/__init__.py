"""Let's Farm: its optimiser, and the findings of its economy notebook."""

from balance.studies.farm.economy import EconomyStudy
from balance.studies.farm.optimiser import Finish, fastest_finish
from balance.studies.farm.replay import replay

__all__ = ["EconomyStudy", "Finish", "fastest_finish", "replay"]
