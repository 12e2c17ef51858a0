"""The usual questions of balance, for any game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from balance.analyses.general.alternatives import compared, without
from balance.analyses.general.cells import Axis, Variant
from balance.analyses.general.economy import flows
from balance.analyses.general.metrics import WINS, Metric
from balance.analyses.general.responses import curve, map_of_two, skill_by_level
from balance.analyses.general.survival import survival
from balance.analyses.grids import read_points
from balance.presentation import labels
from balance.presentation.findings import Finding
from balance.running.experiment import Experiment, check_runs
from balance.running.shared_luck import SharedLuck
from labgames.bots.finding import AnyBot
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.names import matching
from labgames.designs.parameters import Chance, Count, Number

_FACTORS = (0.5, 0.75, 1, 1.25, 1.5)  # of a parameter's value, where no values are given
_MOST_VALUES = 100


def study(
    design: AnyDesign,
    *,
    bot: AnyBot = "average",
    level: int | None = None,
    metric: str | None = None,
    runs: int | None = None,
    seed: int = 1,
) -> "Study":
    """Questions about `metric`, by default the game's primary one. Each method gives a finding."""
    design = as_design(design)
    runs = check_runs(runs, max(design.game.usual_runs // 10, 100), fewest=20)
    return Study(Experiment(design, bot, runs, seed, level, None), metric)


class Study:
    def __init__(self, base: Experiment, metric: str | None) -> None:
        self._base, column = base, base.choose_one_metric(metric)
        self._plays = SharedLuck(base.design, base.bot, base.runs, base.seed, level=base.level)
        unit = "%" * (base.no_runs[column].dtype == bool)
        self._metric = WINS if column == "won" else Metric(labels.plain(column), column, unit)

    def __repr__(self) -> str:
        methods = "skills, curve, map, without, strategies, survival and economy"
        return f"<A study of {self._base.design.name}. Its methods are {methods}>"

    def skills(self) -> Finding:
        """Novice, average and expert on each level, played alone, beside the targets."""
        levels = [self._base.level] if self._base.level else self._plays.levels
        whole = Axis("", {"the whole game": Variant()})
        places = Axis.levels(levels) if self._plays.levels[1:] else whole
        return skill_by_level(self._plays, self._metric, places)

    def curve(self, parameter: str, values: Iterable[float] | None = None) -> Finding:
        """Each skill as one parameter moves, against the target's band."""
        x = self._axis(parameter, values)
        # The three skills would have to learn every value, which a bot of one's own need not.
        bot = self._base.bot
        alone = Axis.bots([bot]) if bot.source and self._base.game.bots.learners else None
        return curve(self._plays, self._metric, x, self._base.design[parameter], alone)

    def map(
        self,
        across: str,
        up: str,
        across_values: Iterable[float] | None = None,
        up_values: Iterable[float] | None = None,
    ) -> Finding:
        """Two parameters at once, with a frame around each cell that meets the target."""
        x, y = self._axis(across, across_values), self._axis(up, up_values)
        if x.name == y.name:
            raise InputError("map: give two different parameters.")
        given = self._base.design[across], self._base.design[up]
        return map_of_two(self._plays, self._metric, x, y, given)

    def without(self, features: Mapping[str, Mapping[str, Any]]) -> Finding:
        """What each feature adds. Give its name, and the changes that take it away."""
        is_sound = isinstance(features, Mapping) and features
        if not is_sound or not all(isinstance(one, Mapping) for one in features.values()):
            raise InputError('features: give a dict, such as {"sharks": {"shark_chance": 0}}.')
        variants = {str(name): Variant(changes) for name, changes in features.items()}
        return without(self._plays, self._metric, Axis("feature", variants))

    def strategies(self, bots: Sequence[AnyBot] | Mapping[str, AnyBot]) -> Finding:
        """Each of `bots` against the study's own, on the same luck."""
        if not isinstance(bots, list | tuple | Mapping) or not bots:
            raise InputError("bots: give a list of bots, or a dict of them by name.")
        find = self._base.game.bots.find
        found = list(map(find, bots.values() if isinstance(bots, Mapping) else bots))
        plain = [repr(bot).replace(bot.name, bot.plain_name, 1) for bot in found]
        named = dict(zip(bots if isinstance(bots, Mapping) else plain, found, strict=True))
        return compared(self._plays, self._metric, Axis.bots(named, "strategy"))

    def survival(self) -> Finding:
        """The share of runs that are not yet lost, over time, for each skill."""
        clock = "seconds" if self._base.game.is_timed else "moves"
        return survival(self._plays, ("game", clock), {"whole": (clock, "won")})

    def economy(self, sources: str | Sequence[str], sinks: str | Sequence[str] = ()) -> Finding:
        """What comes in and goes out over time. Each is a column that keeps a running total."""
        sides = [self._base.choose_metrics(side) if side else [] for side in (sources, sinks)]
        if not sides[0] or set(sides[0]) & set(sides[1]):
            raise InputError("sources: give at least one column, and none that is a sink too.")
        ins, outs = ({labels.plain(name): name for name in side} for side in sides)
        return flows(self._plays, ins, outs)

    def _axis(self, parameter: str, values: Iterable[float] | None) -> Axis:
        design = self._base.design
        name, *more = matching(design, parameter)
        if more or name != parameter or not isinstance(kind := design.kinds[name], Number):
            raise InputError(f"{parameter}: give the full name of one number.")
        if values is None:
            if not design[name]:
                raise InputError(f"{name} is 0, so give the values to try, as in [0, 1, 2].")
            near = np.clip(np.multiply(_FACTORS, design[name]), kind.low, kind.high).tolist()
            values = [
                round(one) if isinstance(kind, Count) else float(f"{one:.3g}") for one in near
            ]
        points = read_points(self._base, {name: values})  # type: ignore[dict-item]
        if len(points) > _MOST_VALUES:
            raise InputError(f"{name}: give at most {_MOST_VALUES} values. For more, use sweep.")
        unit = "%" if isinstance(kind, Chance) else kind.unit
        label = labels.parameter(name) + f" ({unit})" * bool(unit)
        return Axis.values(
            label, name, sorted({design[name], *(one.settings[name] for one in points)})
        )
