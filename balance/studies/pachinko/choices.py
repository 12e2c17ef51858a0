"""What a player's way of shopping changes, and what each reading of the rules does."""

import pandas as pd

from balance.estimates.samples import Sample
from balance.estimates.stats import estimate
from balance.presentation import plots
from balance.presentation.findings import Finding
from balance.presentation.wording import amount, listed, points, rate, source
from balance.studies.pachinko.study import Study
from balance.studies.plays import change, scaled, whole
from balance.studies.tables import row
from labgames.games.pachinko.bots.shopping import STRATEGIES

_WINS = "change in campaigns won (points)"
_SPENDS, _SAVES = "spends at once", "saves"
_READINGS = {
    "on_death": (("advance", "retry", "game_over"), "#332288"),
    "hit_penalty_mode": (("flat", "share"), "#CC6677"),
}


class ChoiceStudy(Study):
    def saving(self) -> Finding:
        """Each way of shopping against the bot's own, and whether saving for a shop pays."""
        plays = self._plays
        habits: dict[str, dict[str, object]] = {name: {"shopping": name} for name in STRATEGIES}
        if len(self.levels) > 2:
            habits["save until shop 2"] = {"first_shop": 2}
        usual = plays.play()
        bots = {name: plays.bot.with_limits(limits) for name, limits in habits.items()}
        runs = {
            name: usual if bot.limits == plays.bot.limits else plays.play(bot=bot)
            for name, bot in bots.items()
        }
        wins = {name: change(usual, own, "won") for name, own in runs.items()}
        ranked = sorted(wins, key=lambda name: -wins[name].estimate)
        savers = [name for name in ranked if name.startswith("save")]
        data = pd.DataFrame(
            row(
                {"way": name, "kind": _SAVES if name in savers else _SPENDS},
                scaled(wins[name], 100),
            )
            for name in ranked
            if bots[name].limits != plays.bot.limits
        )
        saved = wins[savers[0]]
        verdict = "pays" if saved.low > 0 else "loses" if saved.high < 0 else "makes no clear gain"
        never = runs["save"]
        worse = [name for name in ranked if change(never, runs[name], "won").high < 0]
        top_score = max(runs, key=lambda name: runs[name]["score"].mean())
        return Finding(
            f"Saving {verdict}: at best it changes wins by {points(saved)}",
            f"Most wins: {_quoted(ranked[0])}. Highest score: {_quoted(top_score)}."
            + (f" Fewer wins than buying nothing: {listed(map(_quoted, worse))}." if worse else ""),
            pd.DataFrame(
                {
                    "way of shopping": name,
                    "wins": rate(estimate(runs[name]["won"].to_numpy())),
                    "score": whole(estimate(runs[name]["score"].to_numpy())),
                }
                for name in ranked
            ),
            plays.source(),
            data,
            _draw=lambda ax: plots.differences(
                data,
                "way",
                "kind",
                f"{_WINS}, against the bot's own way",
                {_SPENDS: "#332288", _SAVES: "#DDAA33"},
                ax,
            ),
        )

    def readings(self) -> Finding:
        """Each other reading of a knock-out and of a hit's penalty, against the design's own."""
        plays, own = self._plays, {name: self.design[name] for name in _READINGS}
        runs = {
            (name, value): plays.play(own | {name: value})
            for name, (values, _) in _READINGS.items()
            for value in values
            if value != own[name]
        }
        usual = plays.play(own)
        wins = {reading: change(usual, other, "won") for reading, other in runs.items()}
        data = pd.DataFrame(
            row({"reading": value, "parameter": name}, scaled(found, 100))
            for (name, value), found in wins.items()
        )
        name, value = max(wins, key=lambda reading: abs(wins[reading].estimate))
        everyone = {"this design": usual} | {" = ".join(key): one for key, one in runs.items()}
        table = pd.DataFrame(
            {
                "reading": label,
                "wins": rate(Sample.of("won", one).mean()),
                "minutes": amount(scaled(Sample.of("seconds", one).mean(), 1 / 60)),
                "score": whole(estimate(one["score"].to_numpy())),
                "coins lost": whole(estimate(one["lost"].to_numpy())),
            }
            for label, one in everyone.items()
        )
        cut_off = sum(int(one["cut_off"].sum()) for one in everyone.values())
        colours = {name: colour for name, (_, colour) in _READINGS.items()}
        return Finding(
            f"{name} = {value} changes wins most, by {points(wins[name, value])}",
            "Under retry, score and coins lost count each level's last attempt."
            + f" {cut_off:,} runs were cut off, and the chart counts them as not won."
            * bool(cut_off),
            table,
            source(plays.runs, plays.seed, [plays.bot]),
            data,
            _draw=lambda ax: plots.differences(
                data, "reading", "parameter", f"{_WINS}, against this design", colours, ax
            ),
        )


def _quoted(way: str) -> str:
    return f"“{way}”" + " (buying nothing)" * (way == "save")
