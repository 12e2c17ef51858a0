"""Where balls land, and whether any place on the floor is better than playing."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.estimates.stats import CONFIDENCE, Estimate, estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.plot_style import AIM, BOT_COLOURS, GIVEN, INK, key
from balance.presentation.wording import amount, rate
from balance.studies.pachinko.landing import landing_places
from balance.studies.pachinko.study import Study
from balance.studies.pachinko.trials import STANDING_PLACES, share_of_score, standing_at
from balance.studies.plays import change, scaled, whole
from balance.studies.tables import row
from labgames.games.pachinko.records import WIDTH

PLACE = "place on the floor (px from the left wall)"

_STRIPS, _BALLS_A_RUN = 20, 100
_LEVEL_COLOURS = ("#E69F00", "#56B4E9", "#882255", "#009E73", "#332288", "#CC79A7", "#999933")
_STILL, _HIDING = "standing still", "only dodging, from a corner"


class PlaceStudy(Study):
    def landings(self) -> Finding:
        """How thickly balls land on each strip of floor, against an even spread."""
        balls, radius = _BALLS_A_RUN * self._plays.runs, self.design["physics.ball_radius"]
        edges, rows = np.linspace(radius, WIDTH - radius, _STRIPS + 1), []
        for level in self.levels:
            places = landing_places(self.design, level, balls, self._plays.seed)
            strips = np.digitize(places, edges[1:-1])
            for strip, middle in enumerate((edges[:-1] + edges[1:]) / 2):
                found = scaled(estimate(strips == strip), _STRIPS)
                rows.append(row({"level": f"level {level}", PLACE: middle}, found))
        data = pd.DataFrame(rows)
        least, most = (data.iloc[at] for at in data["estimate"].to_numpy().argsort()[[0, -1]])
        colours = dict(zip(data["level"].unique(), cycle(_LEVEL_COLOURS)))

        def draw(ax: Axes) -> None:
            plots.lines(data, PLACE, "level", "balls landing (× an even spread)", colours, ax)
            ax.axhline(1, color=GIVEN, lw=1, ls=":", label="an even spread")
            ax.set(xlim=(0, WIDTH), ylim=(0, None))

        by_a_wall = most[PLACE] in (data[PLACE].min(), data[PLACE].max())
        where = "beside a wall" if by_a_wall else f"around {most[PLACE]:.0f} px"
        return Finding(
            f"Balls land thickest {where}, at {most['estimate']:.1f} times an even spread",
            f"That is on {most['level']}. The quietest strip, around {least[PLACE]:.0f} px on "
            f"{least['level']}, still gets {least['estimate']:.0%} of an even share. Fruit and "
            "rocks fall alike.",
            source=f"{CONFIDENCE:.0%} intervals; {balls:,} balls a level; seed "
            f"{self._plays.seed}; no player.",
            data=data,
            _draw=draw,
        )

    def hiding(self) -> Finding:
        """What standing still, or only dodging in a corner, earns and survives."""
        plays = self._plays
        ways = [(_STILL, place, standing_at(place)) for place in STANDING_PLACES]
        for place in 0, 1:
            ways.append((_HIDING, place, repr(plays.bot.with_limits({"greed": 0, "home": place}))))
        data = pd.DataFrame(
            row(
                {"way": way, PLACE: place * WIDTH, "bot": bot},
                share_of_score(plays, bot, plays.few_runs, None),
            )
            for way, place, bot in ways
        )
        still, hiding = (data[data["way"] == way] for way in (_STILL, _HIDING))
        best = [own.iloc[own["estimate"].argmax()] for own in (still, hiding)]
        usual = plays.play(runs=plays.few_runs)
        others = {
            bot: plays.play(bot=bot, runs=plays.few_runs)
            for bot in [best[0]["bot"], *hiding["bot"]]
        }
        safer = any(change(usual, runs, "rounds_survived").low > 0 for runs in others.values())
        table = pd.DataFrame(
            {
                "bot": bot,
                "score": whole(estimate(runs["score"].to_numpy())),
                "rounds survived": amount(estimate(runs["rounds_survived"].to_numpy())),
                "wins": rate(estimate(runs["won"].to_numpy())),
            }
            for bot, runs in {repr(plays.bot): usual, **others}.items()
        )

        def draw(ax: Axes) -> None:
            plots.lines(still, PLACE, "way", "share of a player's score (%)", {_STILL: INK}, ax)
            value, low, high = (hiding[name] for name in Estimate._fields)
            reach = [value - low, high - value]
            ax.errorbar(hiding[PLACE], value, reach, fmt="s", color="#CC79A7", label=key(_HIDING))
            ax.axhline(1, color=BOT_COLOURS[plays.bot.name], label="playing")
            if band := self._band("standing_still_share"):
                ax.axhspan(*band, color=AIM, alpha=0.2, lw=0, zorder=0, label="aim for standing")
            ax.set_ylim(0, max(1.09, 1.05 * data["high"].max()))

        return Finding(
            f"Standing still earns at most {best[0]['estimate']:.0%} of a player's score, and "
            f"hiding in a corner {best[1]['estimate']:.0%}",
            "Giving up on fruit survives more rounds than playing does, so caution can win."
            if safer
            else "Neither clearly survives more rounds than playing does.",
            table,
            plays.source([plays.bot, "still", *hiding["bot"]], plays.few_runs),
            data,
            _draw=draw,
        )
