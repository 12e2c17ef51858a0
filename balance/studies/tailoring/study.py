"""What both studies share: a design, a bot and a seed."""

from balance.running.experiment import Experiment
from balance.studies.tailoring.plays import FEWEST_RUNS, Plays, tailoring_design
from labgames.bots.bot import Bot
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count
from labgames.games.tailoring.bots import TailorLimits

# Paul Tol's muted colours, for what is not a bot.
MUTED = ("#332288", "#88CCEE", "#CC6677", "#999933", "#AA4499")


class Study:
    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 200, seed: int = 1
    ) -> None:
        self.design = tailoring_design(design)
        checked = Experiment(self.design, bot, 1, seed, None, None)
        if not isinstance(checked.bot.limits, TailorLimits):
            raise InputError(f"bot: {checked.bot.name} does not play with skill. Try average.")
        runs = Count("Runs", FEWEST_RUNS, 100_000).check("runs", runs)
        self._plays = Plays(self.design, checked.bot, runs, checked.seed)
        if not self._plays.ranks:
            raise InputError("design: every level is training. Give one training = false.")
        self._who = f"the {checked.bot!r} bot"
        self.first_rank = self._plays.ranks[0]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"
