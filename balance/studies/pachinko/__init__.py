"""Project Pachinko: the findings of its balance notebooks."""

from balance.studies.pachinko.landing import landing_places
from balance.studies.pachinko.odds import OddsStudy
from balance.studies.pachinko.shop import ShopStudy

__all__ = ["OddsStudy", "ShopStudy", "landing_places"]
