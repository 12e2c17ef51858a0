"""The study of what falls: how hard each round is, and for whom."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from balance.analyses import general
from balance.analyses.general import WINS, Axis, Cells, Metric
from balance.estimates.stats import Estimate, estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import GIVEN
from balance.presentation.wording import Band, listed
from balance.studies.base import GameStudy, check_level
from balance.studies.pachinko import trials
from balance.studies.pachinko.landing import landing_places
from labgames.bots.bot import Bot
from labgames.bots.limits import SKILLS
from labgames.games.pachinko.bots import RunnerLimits
from labgames.games.pachinko.records import WIDTH

SURVIVAL, ROUNDS = Metric("survival", "won", "%"), Metric("rounds survived", "rounds_survived")
_RATE_FACTORS = {"rock": (0.5, 1.5, 2, 2.5), "fruit": (2 / 3, 4 / 3)}
_PLACE = "place on the floor (px from the left wall)"
_STRIPS, _BALLS_A_RUN = 20, 100


class Study(GameStudy):
    _GAME, _LIMITS, _FEWER = "pachinko", RunnerLimits, 3

    def _set_up(self) -> None:
        self._plays = trials.every_round_once(self._plays)


class OddsStudy(Study):
    """Spawn rates, landing places and survival. Each public method is a finding."""

    def answer(self) -> Finding:
        """How often each round is survived, beside any target for it."""
        rounds = Axis.columns("round", {level: f"survived_{level}" for level in self.levels})
        found, last = general.measured(self._plays, SURVIVAL, rounds), self.levels[-1]
        title = f"The {self._bot} bot survives {found.brief(1)} of first rounds"
        title += f", and {found.brief(last)} of last ones" * (last > 1)
        table = found.table.assign(target=[str(self._aim(level) or "none") for level in found])
        return Finding(title, table=table, source=found.source)

    def survival_map(self, level: int) -> Finding:
        """How often `level` is survived at each pair of rates."""
        return self._map(level := check_level(self.design, level), SURVIVAL, self._aim(level))

    def income_map(self, level: int) -> Finding:
        """The coins that a round of `level` leaves, after hits, at each pair of rates."""
        income = Metric("income", lambda runs: runs["earned"] - runs["lost"], "coins")
        return self._map(check_level(self.design, level), income, None)

    def landings(self) -> Finding:
        """How thickly balls land on each strip of floor, against an even spread."""
        balls, radius = _BALLS_A_RUN * self._plays.runs, self.design["physics.ball_radius"]
        edges, found = np.linspace(radius, WIDTH - radius, _STRIPS + 1), {}
        for level in self.levels:
            places = landing_places(self.design, level, balls, self._plays.seed)
            strips = np.digitize(places, edges[1:-1])
            for strip, middle in enumerate(middles := (edges[:-1] + edges[1:]) / 2):
                found[f"level {level}", middle] = estimate(strips == strip).scaled(_STRIPS)
        most, least = max(found, key=found.__getitem__), min(found, key=found.__getitem__)
        where = "beside a wall" if most[1] in middles[[0, -1]] else f"around {most[1]:.0f} px"
        source = f"95% intervals; {balls:,} balls a level; seed {self._plays.seed}; no player."
        metric = Metric("balls landing", "", "× an even spread")
        return Cells(found, metric, ["level", _PLACE], source).lines(
            f"Balls land thickest {where}, at {found[most].estimate:.1f} times an even spread",
            f"That is on {most[0]}. The quietest strip, around {least[1]:.0f} px on {least[0]}, "
            f"still gets {found[least].estimate:.0%} of an even share. Fruit and rocks fall alike.",
            lambda ax: ax.axhline(1, color=GIVEN, lw=1, ls=":", label="an even spread"),
        )

    def hiding(self) -> Finding:
        """What standing still, or only dodging in a corner, earns and survives."""
        plays, metric = self._few, Metric("share of a player's score", "standing_still_share", "%")
        standing = {place * WIDTH: trials.standing_at(place) for place in trials.STANDING_PLACES}
        dodging = {
            place * WIDTH: plays.bot.with_limits({"greed": 0, "home": place}) for place in (0, 1)
        }

        def shares(bots: Mapping[Any, Bot | str]) -> Cells:
            found = {at: trials.share_of_score(plays, bot) for at, bot in bots.items()}
            return Cells(found, metric, [_PLACE], plays.source())

        still, hiding = shares(standing), shares(dodging)
        spot, corner = still.highest(), hiding.highest()
        ways = Axis.bots(
            {"standing still": standing[spot], "dodging in a corner": dodging[corner]}, "way"
        )
        rounds = general.compared(plays, ROUNDS, ways, [WINS])

        def draw(ax: Axes) -> None:
            ax.lines[0].set_label("standing still")
            heights = hiding.data["estimate"]
            ax.plot(list(hiding), heights, "s", color="#CC79A7", label="dodging in a corner")
            ax.set_ylim(0, max(1.09, 1.05 * still[spot].high, 1.05 * hiding[corner].high))
            plots.mark_aim(metric.aim(plays), ax)

        title = (
            f"Standing still earns at most {still.brief(spot)} of a player's score, and hiding "
            f"{hiding.brief(corner)}"
        )
        return replace(
            still.lines(title, f"{rounds.title}. {rounds.text}", draw), table=rounds.table
        )

    def survival_curves(self) -> Finding:
        """The share of runs still standing through each round of the campaign, by skill."""
        rounds = {level: (f"seconds_{level}", f"survived_{level}") for level in self.levels}
        aims = {level: self._aim(level, "average") for level in self.levels}
        return general.survival(self._plays, ("round", "time into the round (s)"), rounds, aims)

    def hazard(self) -> Finding:
        """Of the runs that begin each quarter of a round, the share knocked out in it."""
        length, found, falls = self.design["round_seconds"], {}, []
        for level, bot in product(self.levels, SKILLS):
            runs = self._plays.play(bot=bot)
            seconds = runs[f"seconds_{level}"].to_numpy()
            fell = ~runs[f"survived_{level}"].to_numpy()
            falls += list(seconds[fell]) * (bot == "average")
            for part, (start, end) in enumerate(pairwise([*np.arange(4) * length / 4, np.inf]), 1):
                at_risk = (fell & (seconds <= end))[seconds > start]
                found[f"round {level}", part, bot] = (
                    estimate(at_risk) if len(at_risk) else Estimate(0, 0, 1)
                )
        late = sum(time > length / 2 for time in falls)
        title = (
            f"{late / (len(falls) or 1):.0%} of average's knock-outs come in the second half of a "
            "round"
        )
        metric = Metric("knocked out, of those left", "", "%")
        names = ["round", "quarter of the round", "bot"]
        text = (
            f"That is {late:,} of {len(falls):,}. Rocks come steadily, so a rising hazard is "
            "health wearing down."
        )
        cells = Cells(found, metric, names, self._plays.source(SKILLS))
        return replace(
            cells.bars(title if falls else "The average bot is never knocked out", text), table=None
        )

    def _aim(self, level: int, bot: str = "") -> Band | None:
        return SURVIVAL.of_column(f"survived_{level}").aim(self._plays.varied(bot=bot))

    def _map(self, level: int, metric: Metric, aim: Band | None) -> Finding:
        """With the upgrades most often owned by then, so that the map speaks for the campaign."""
        tiers, axes, given = trials.tiers_in(self._plays, level), [], []
        kit = dict(
            zip(tiers, Counter(tiers.itertuples(index=False)).most_common(1)[0][0], strict=True)
        )
        for thing, factors in _RATE_FACTORS.items():
            given.append(own := self.design[name := f"levels.{level}.{thing}_rate"])
            values = sorted({own, *(round(factor * (own or 0.5), 2) for factor in factors)})
            axes.append(Axis.values(f"{thing} rate (a second)", name, values))
        plays = self._few.varied(
            {f"upgrades.{name}.owned": count for name, count in kit.items()}, level=level
        )
        found = general.map_of_two(plays, metric, axes[0], axes[1], (given[0], given[1]), aim)
        owned = [f"{name} × {count}".replace("_", " ") for name, count in kit.items() if count]
        title, text = f"Level {level}: {found.title[0].lower()}{found.title[1:]}", found.text
        if owned:
            text += f" The bot has its usual upgrades by then: {listed(owned)}."
        return replace(found, title=title, text=text)
