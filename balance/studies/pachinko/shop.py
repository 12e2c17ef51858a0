"""The study of the shop: what a player can afford, and what is worth buying."""

import numpy as np

from balance.presentation.findings import Finding
from balance.presentation.wording import listed
from balance.studies.pachinko.choices import ChoiceStudy
from balance.studies.pachinko.economy import EconomyStudy
from balance.studies.pachinko.prices import name_of
from balance.studies.pachinko.trials import saver, worth
from balance.studies.pachinko.worth import WorthStudy
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.designs.design import Design


class ShopStudy(EconomyStudy, WorthStudy, ChoiceStudy):
    """The economy, the items, saving and the readings. Each public method is a finding."""

    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 200, seed: int = 1
    ) -> None:
        super().__init__(design, bot=bot, runs=runs, seed=seed)
        if len(self.levels) < 2:
            raise InputError("design: the shop opens between levels, so give two or more.")

    def answer(self) -> Finding:
        """What the first shop affords, and which items do harm."""
        median = np.median(self._affordable(1))
        title = f"At the first shop, the median wallet of {self._who} affords {median:g} items"
        added = worth(self._plays, "rounds_survived")
        if harmful := [name_of(item) for item, found in added.items() if found.high < 0]:
            title += f", and it survives less often with {listed(harmful)}"
        return Finding(title, source=self._plays.source([self._plays.bot, saver(self._plays)]))
