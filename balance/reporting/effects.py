"""What changes for players between two designs, on the same luck."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from balance.analyses.differences import changes
from balance.analyses.strategies import direction
from balance.estimates.samples import Sample
from balance.estimates.stats import Estimate, widening
from balance.presentation import labels, wording
from balance.reporting.inquiry import Inquiry, on
from balance.running.deadlines import OutOfTimeError
from labgames.designs.names import level_of
from labgames.designs.targets import Target

_NOTICEABLE = 0.02  # in a rate, or as a share of any other figure


class Effect(NamedTuple):
    what: str
    before: Estimate
    after: Estimate
    change: Estimate
    is_rate: bool

    @property
    def size(self) -> float:
        whole = 1 if self.is_rate else max(abs(self.before.estimate), abs(self.after.estimate))
        return abs(self.change.estimate) / (whole or 1)

    @property
    def headline(self) -> str:
        old, new = (wording.figure(one, self.is_rate).partition(" (")[0] for one in self[1:3])
        return f"{wording.capital(self.what)} goes from {old} to {new}"

    def __str__(self) -> str:
        return f"{self.headline}, a change of {wording.change(self.change, self.is_rate)}."


class Effects(NamedTuple):
    clear: list[Effect]  # the largest first
    unclear: int
    is_whole: bool  # false if the time ran out

    @property
    def rest_in_words(self) -> str:
        others = wording.counted(self.unclear, "other figure" if self.clear else "figure")
        same = f"There is no clear change in {others}. " * bool(self.unclear)
        return (
            same + "The time ran out before the rest were measured." * (not self.is_whole)
        ).strip()


def effects(before: Inquiry, after: Inquiry, aims: Sequence[Target] | None = None) -> Effects:
    """Given the `aims` of a change, only its side effects. Without, the audience is sent too."""
    found, is_whole = [], False
    with suppress(OutOfTimeError):
        for one in _measured(before, after, aims):
            found.append(one)
        is_whole = True
    wider = widening(len(found) or 1)
    clear = [
        one for one in found if direction(one.change.widened(wider)) and one.size > _NOTICEABLE
    ]
    clear.sort(key=lambda one: (not one.is_rate, -one.size))
    return Effects(clear, len(found) - len(clear), is_whole)


def _measured(before: Inquiry, after: Inquiry, aims: Sequence[Target] | None) -> Iterator[Effect]:
    game, sides = before.game, [one.quantities[0] for one in aims or () if not one.relation]
    told = [(one.what, one.bot or "average", one.level) for one in sides if one.is_plain_mean]
    if aims is None and game.can_be_won and game.seats == 1:
        old, new = (Sample.known(side.travels().finished) for side in (before, after))
        yield _effect("the share of the audience that finishes", old, new)
    touched = {level_of(name) for name in changes(before.design, after.design).index}
    shared = [level for level in before.levels if level and level in after.levels]
    places = [level for level in shared if touched & {None, level}]
    for level in [*places, *[None] * (not game.keeps_progress or not shared)]:
        where = on(level) or " over the whole game" * bool(shared)
        for bot in ["average", "novice", "expert"] if game.seats == 1 else ["expert"]:
            played = [side.played(bot, level) for side in (before, after)]
            for column, what in _columns(before, bot).items():
                if (column, bot, level) not in told:
                    yield _effect(what + where, *(Sample.of(column, one) for one in played))


def _columns(inquiry: Inquiry, bot: str) -> dict[str, str]:
    game = inquiry.game
    won = f"{bot}'s win rate" if game.seats == 1 else "the 1st seat's win rate"
    columns = {"won": won} if game.can_be_won else {}
    if bot == "average" or game.seats > 1:
        length = "seconds" if game.is_timed else "moves"
        columns[length] = f"the length of {bot}'s game in {length}"
    if game.seats > 1:
        columns["draw"] = "the share of draws"
    elif bot == "average" or game.primary_metric != "won":
        columns.setdefault(game.result_metric, f"{bot}'s {labels.plain(game.result_metric)}")
    return columns


def _effect(what: str, old: Sample, new: Sample) -> Effect:
    """Each figure has all of its runs, and the change those that both sides have."""
    runs = min(len(old.values), len(new.values))
    before, after = (Sample(*(part[:runs] for part in side)) for side in (old, new))
    return Effect(what, old.mean(), new.mean(), after.minus(before), old.values.dtype == bool)
