"""What the four games' studies share."""

from balance.running.experiment import Experiment
from balance.running.shared_luck import SharedLuck
from labgames.bots.bot import Bot
from labgames.catalog import as_design, find_game
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.parameters import Count


class GameStudy:
    """Each public method of a subclass gives a finding."""

    _GAME: str
    _LIMITS: type = object  # that a bot must have, for the study to vary them
    _RUNS = Count("Runs", 100, 100_000)
    _FEWER = 4  # a point of a curve or a map gets this many times fewer runs

    def __init__(
        self, design: Design | str, *, bot: Bot | str = "average", runs: int = 200, seed: int = 1
    ) -> None:
        self.design = design_of(self._GAME, design)
        checked = Experiment(self.design, bot, self._RUNS.check("runs", runs), seed, None, None)
        if not isinstance(checked.bot.limits, self._LIMITS):
            raise InputError(f"bot: {checked.bot.name} does not play with skill. Try average.")
        self._plays = SharedLuck(self.design, checked.bot, checked.runs, checked.seed)
        self._bot, self._who = repr(checked.bot), f"the {checked.bot!r} bot"
        self.levels = self._plays.levels
        self._set_up()

    def _set_up(self) -> None:
        """What a subclass checks and prepares, once the arguments have been read."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.design.name}>"

    @property
    def _few(self) -> SharedLuck:
        return self._plays.varied(runs=max(self._plays.runs // self._FEWER, int(self._RUNS.low)))


def design_of(game: str, design: Design | str) -> Design:
    if (found := as_design(design)).game.name != game:
        title = find_game(game).title
        raise InputError(f'design: give a design of {title}, such as labgames.load("{game}").')
    return found


def check_level(design: Design, level: object) -> int:
    return int(Count("Level", 1, len(design.values.levels)).check("level", level))
