"""The study of time: the hourglasses, the table's beat and the work in each pattern."""

from collections.abc import Iterable
from dataclasses import replace

from balance.analyses import general
from balance.analyses.general import Axis, Cells, Metric
from balance.estimates.stats import Estimate
from balance.presentation.findings import Finding
from balance.studies.tailoring.patterns import pattern_times
from balance.studies.tailoring.plays import COMPLETION, Study
from balance.studies.tailoring.tactics import COLOUR_BLIND
from balance.targets.measuring import find_target
from balance.targets.verdicts import judge
from labgames.bots.limits import SKILLS
from labgames.games.tailoring.bots.memory import MAX_FORESIGHT
from labgames.games.tailoring.records import MAX_SLOTS, MAX_WINDOWS, TIERS

_CURVE_SECONDS, _MAP_SECONDS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20), (2, 3, 4, 5, 6, 8)
_INTERVALS, _TIER_SHARES = (1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6), (0.05, 0.2, 0.4, 0.6)
_BITES_UNDER = 0.95  # of orders completed
_LENGTH = Metric("the length of a game", "seconds", "minutes", 1 / 60)
_SHARE, _WASTE = Metric("share of cloth or of time", "", "%"), "cloth in the trash"
_MEASURES = Axis.columns("measure", {_WASTE: "waste", "time when nothing fits": "idle"})
_WIDEST = f"greed=0, patches_seen={MAX_SLOTS}, foresight={MAX_FORESIGHT}, slip_chance=0"
_NO_DELAY = "reaction_seconds=0, think_seconds=0, pointing_seconds=0, taps_per_second=100"
_THRIFTY = {
    **{skill: skill for skill in SKILLS},
    "expert, blind to colour": COLOUR_BLIND,
    "and with the widest search": f"expert({_WIDEST})",
    "and with no delays": f"expert({_WIDEST}, {_NO_DELAY})",
}


class TimeStudy(Study):
    """Time limits, the table and the patterns. Each public method is a finding."""

    def answer(self) -> Finding:
        """How the first rank goes, and whether that is what the design's targets ask."""
        done, length = (metric.of(self._plays.play()) for metric in (COMPLETION, _LENGTH))
        text = f"That is {COMPLETION.words(done)}, in {_LENGTH.words(length)}."
        if aim := find_target(self.design, "completion", self.first_rank, self._bot):
            text += f" The target “{aim.text}” is {judge(done, aim.low, aim.high)}."
        title = (
            f"With {self._limit:g} s a triangle, {self._who} completes {done.estimate:.0%} of its "
            "orders"
        )
        return Finding(f"{title} at {self._name}", text, source=self._plays.source())

    def time_limit(self) -> Finding:
        """Completion at the first rank against seconds a triangle, by skill."""
        limits = self._limits(_CURVE_SECONDS)
        found = general.curve(self._few, COMPLETION, limits, self._limit)
        own = general.measured(self._few.varied(bot="average"), COMPLETION, limits)
        start = "keeps up with every limit tried"
        if biting := [seconds for seconds, one in own.items() if one.estimate < _BITES_UNDER]:
            start = f"starts to lose orders at {max(biting):g} s"
        return replace(
            found, title=f"{self._name} allows {self._limit:g} s a triangle; average {start}"
        )

    def windows(self) -> Finding:
        """Completion at the first rank against seconds a triangle and the number of windows."""
        windows = Axis.values(
            "windows (orders at once)", self._own("windows"), range(1, MAX_WINDOWS + 1)
        )
        given = self._limit, self.design[self._own("windows")]
        return general.map_of_two(self._few, COMPLETION, self._limits(_MAP_SECONDS), windows, given)

    def ranks(self) -> Finding:
        """Completion at each rank, by skill."""
        return general.skill_by_level(self._few, COMPLETION, self._ranks)

    def game_length(self) -> Finding:
        """Minutes of play at each rank, by skill."""
        return general.skill_by_level(self._few, _LENGTH, self._ranks)

    def patch_interval(self) -> Finding:
        """Waste and idle time at the first rank against the time between patches."""
        given = self.design[name := self._own("patch_interval")]
        x = Axis.values("time between patches (s)", name, sorted({*_INTERVALS, given}))
        return general.curve(self._few, _SHARE, x, given, _MEASURES)

    def tier_mix(self) -> Finding:
        """Waste and idle time at the first rank as each tier's share moves, and the rest follow."""
        odds = {tier: own["odds"] for tier, own in self.design[self._own("tiers")].items()}
        if len(dealt := [tier for tier in TIERS if odds.get(tier)]) < 2:
            return Finding(f"{self._name} deals one tier, so there is no mix to vary")
        found: dict[object, Estimate] = {}
        swings, (least, *_, most) = {}, _TIER_SHARES
        for tier in dealt:
            shares = Axis.values("share", self._own(f"tiers.{tier}.odds"), _TIER_SHARES)
            own = general.measured(self._few, _SHARE, shares, _MEASURES)
            found |= {
                (f"{tier}, now {odds[tier]:.0%}", f"{100 * at:g}", name): own[at, name]
                for at, name in own
            }
            swings[abs(own[most, _WASTE].estimate - own[least, _WASTE].estimate)] = (
                f"The {tier} tier moves waste most: from {own.brief((least, _WASTE))} to "
                f"{own.brief((most, _WASTE))}"
            )
        cells = Cells(
            found, _SHARE, ["tier", "its share of the patches (%)", "measure"], own.source
        )
        return replace(
            cells.bars(swings[max(swings)], "The other tiers keep their proportions."), table=None
        )

    def least_waste(self) -> Finding:
        """Waste at the first rank, from the novice to a bot with no human limits."""
        wastes = general.measured(
            self._plays, Metric("cloth wasted", "waste", "%"), Axis.bots(_THRIFTY)
        )
        return wastes.bars(
            f"No bot wastes less than {wastes.brief(min(wastes, key=wastes.__getitem__))} of the "
            f"cloth at {self._name}",
            "A better player might, so with this table at most that much cannot be avoided.",
        )

    def pattern_work(self) -> Finding:
        """The seconds that each pattern takes alone, with the first rank's table and no hurry."""
        return pattern_times(self._few, per_triangle=False)

    def pattern_pressure(self) -> Finding:
        """The same for each triangle, which is how an order's time is given."""
        return pattern_times(self._few, per_triangle=True)

    @property
    def _limit(self) -> float:
        return float(self.design[self._own("seconds_per_triangle")])

    def _limits(self, seconds: Iterable[float]) -> Axis:
        values = sorted({*seconds, self._limit})
        return Axis.values("time limit (s a triangle)", self._own("seconds_per_triangle"), values)
