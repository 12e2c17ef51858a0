"""Burn rates: how much burning costs, and in what way."""

from dataclasses import replace

from balance.analyses import general
from balance.analyses.general import WINS, Axis, Cells, Variant
from balance.estimates.leaders import clear_leader
from balance.presentation.findings import Finding
from balance.presentation.wording import capital, points, rate
from balance.studies.pastry.counting import blockers_in_words
from balance.studies.pastry.study import LevelStudy
from labgames.bots.limits import SKILLS

_CHANCES = (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_BLOCKING_SECONDS = (0, 3, 6, 9, 12, 18, 24, 30)
_DELAYS = (0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3)


class BurnStudy(LevelStudy):
    """What burning does to one level."""

    def answer(self) -> Finding:
        """What burning costs, and the harm that most of it comes from."""
        usual, unburnt = self._plays.play(), self._plays.play({self._chance: 0})
        cost, harms = WINS.change(usual, unburnt), self._harms([self._bot]).where("bot", self._bot)
        title = f"Burning has no clear cost to {self._who} on level {self.level}"
        if cost.low > 0:
            title = (
                f"On level {self.level}, burning lowers the win rate by {WINS.brief(cost, True)}"
            )
            title += f", most of all through {leader}" if (leader := clear_leader(harms)) else ""
        text = f"{capital(self._who)} wins {rate(WINS.of(usual))}, and {rate(WINS.of(unburnt))} "
        text += "with no burning."
        title = capital(blockers_in_words(self.design, [self.level])) or title
        return self._unless_hopeless(Finding(title, text, harms.table, self._plays.source()))

    def burn_chance(self) -> Finding:
        """The win rate of each skill against the burn chance."""
        found = general.curve(self._few, WINS, self._chances(), self.design[self._chance])
        return self._unless_hopeless(found)

    def blocking_map(self) -> Finding:
        """The win rate against the burn chance and the time that a burnt batch blocks for."""
        given = self.design["burnt_seconds"], self.design[self._chance]
        x = Axis.values(
            "blocking time (s)", "burnt_seconds", sorted({*_BLOCKING_SECONDS, given[0]})
        )
        found = general.map_of_two(self._few, WINS, x, self._chances(-1), given)
        interval = self.design[f"levels.{self.level}.spawn_interval"]
        text = (
            f"{found.text} A block of {interval:g} s or less stops no roll, if the batch arrives "
            "burnt."
        )
        return self._unless_hopeless(replace(found, text=text))

    def harms(self) -> Finding:
        """Whether burning hurts through lives, through blocked stations or by spoiling batches."""
        harms = self._harms(list(SKILLS))
        worst = clear_leader(harms.where("bot", "average")) or "no one thing"
        title = f"On level {self.level}, burning does the most harm through {worst}"
        text = (
            "Each bar is what taking that harm away wins back. A level played alone starts with "
            f"all lives ({self.design['lives']}), but in a campaign lost lives add up."
        )
        return self._unless_hopeless(harms.bars(title, text))

    def burn_delay(self) -> Finding:
        """What changes if a doomed batch arrives good, and burns only if it is left waiting."""
        given, novice = self.design["burn_delay"], Variant(bot="novice")
        x = Axis.values("burn delay (s)", "burn_delay", sorted({*_DELAYS, given}))
        leads = general.measured(self._few.varied(bot="expert"), WINS, x, against=novice)
        best = Axis.values(
            x.name, "burn_delay", [given, widest := max(leads, key=leads.__getitem__)]
        )
        leads = general.measured(self._plays.fresh.varied(bot="expert"), WINS, best, against=novice)
        title = f"No burn delay tried clearly widens expert's lead on level {self.level}"
        if leads[widest].low > max(leads[given].high, 0):
            title = (
                f"A burn delay of {widest:g} s puts expert {leads.brief(widest)} ahead of novice"
            )
        text = (
            f"On a fresh seed, that lead is {points(leads[widest])} at {widest:g} s, and "
            f"{points(leads[given])} now. Bots never wait to see whether a batch will burn, so a "
            "dip at delays under a second overstates the harm to a wary person."
        )
        found = general.curve(self._few, WINS, x, given)
        return self._unless_hopeless(replace(found, title=title, text=text))

    @property
    def _chance(self) -> str:
        return f"levels.{self.level}.burn_chance"

    def _chances(self, end: int | None = None) -> Axis:
        values = sorted({*_CHANCES[:end], self.design[self._chance]})
        return Axis.values("burn chance (%)", self._chance, values)

    def _unless_hopeless(self, found: Finding) -> Finding:
        return replace(found, title=self._never_won({self._chance: 0}) or found.title)

    def _harms(self, bots: list[str]) -> Cells:
        steps = {
            "lost lives": Variant({"last_life": "finish_level"}),
            "blocked stations": Variant({"burnt_seconds": 0}),
            "spoilt batches": Variant({self._chance: 0}),
        }
        return general.in_turn(self._plays, WINS, Axis.bots(bots), "harm", steps)
