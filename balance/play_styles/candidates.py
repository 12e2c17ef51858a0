"""Simple ways of playing that might break a game, each with its sentence."""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from balance.play_styles.contests import Contest, Tally
from labgames.bots.bot import Bot
from labgames.bots.habits import Habit
from labgames.bots.limits import Limits
from labgames.contract.errors import RuleError
from labgames.designs.design_table import shown
from labgames.designs.open_kinds import HUGE
from labgames.designs.parameters import Choice, Number, Switch
from labgames.learning.lessons import Lesson

IDLING, MASHING, LOOP = "idling", "mashing", "loop"
MINDLESS = IDLING, MASHING, LOOP

_MOST_CHOICES, _MOST_IN_PAIRS, _MOST_IN_TRIPLES = 40, 10, 5  # of those most often offered
_TALLIED_RUNS = 20
_SHORT_LESSON = 0.25  # for a game whose own bots are made by hand


class Candidate(NamedTuple):
    kind: str
    words: str
    bot: Bot


def candidates(contest: Contest) -> list[Candidate]:
    bot = contest.base.bot
    usual = contest.tally(contest.bot, _TALLIED_RUNS)
    offered = on_offer(contest, usual)
    found = [*mindless(contest, offered)]
    as_usual = f"Play as {bot.plain_name} does"
    for choice in offered:
        name = f"“{contest.name(choice)}”"
        habits = {"always": (Habit(always=choice), f"choose {name} whenever it is allowed")}
        if any(run[choice] for run in usual.made):
            habits["never"] = Habit(never=choice), f"never choose {name}"
        for kind, (habit, words) in habits.items():
            found.append(Candidate(kind, f"{as_usual}, but {words}", contest.variant(bot, habit)))
    for trait, value in _extreme_traits(contest):
        extreme = contest.variant(bot.with_limits({trait: value}), Habit())
        found.append(Candidate("trait", f"{as_usual}, with {trait} = {shown(value)}", extreme))
    if offered and (learner := _learner(contest)):
        learnt = Tally([], [])
        if not learner.slow:
            with suppress(RuleError):  # the search will meet it again, and report it
                learnt = contest.tally(learner, _TALLIED_RUNS)
        habits_in_words = _difference(contest, usual, learnt)
        found.append(Candidate("learner", f"Play as a learner does{habits_in_words}", learner))
    return found


def on_offer(contest: Contest, usual: Tally) -> list[Hashable]:
    """The choices that the bot meets, and those that only careless play leads to."""
    wild = contest.tally(contest.variant(contest.game.bots["random"], Habit()), _TALLIED_RUNS)
    return contest.choices_in(usual, wild)[:_MOST_CHOICES]


def mindless(contest: Contest, offered: Sequence[Hashable]) -> Iterator[Candidate]:
    pairs, few = offered[:_MOST_IN_PAIRS], offered[:_MOST_IN_TRIPLES]
    # Each cycle of three moves once, counting its rotations as the same cycle.
    rings = {
        min(one[at:] + one[:at] for at in range(3))
        for one in itertools.product(range(len(few)), repeat=3)
    }
    triples = [tuple(few[at] for at in ring) for ring in sorted(rings) if len(set(ring)) > 1]
    doubled = [(a, a, b, b) for a, b in itertools.combinations(few, 2)]
    idle: list[tuple[Hashable, ...]] = [()] * contest.game.is_timed
    singles = [(one,) for one in offered]
    for loop in [*idle, *singles, *itertools.combinations(pairs, 2), *triples, *doubled]:
        names = ", ".join(f"“{contest.name(choice)}”" for choice in loop)
        words = f"Just {names}, over and over" if loop else "Do nothing at all"
        words += ", or else any move" * (not contest.game.is_timed)
        yield Candidate(
            MINDLESS[min(len(loop), 2)], words, contest.variant(contest.base.bot, Habit(loop=loop))
        )


def _extreme_traits(contest: Contest) -> Iterator[tuple[str, Any]]:
    """Extreme values of the bot's traits. Skill is left alone: playing better is no exploit."""
    game = contest.game
    skills = {*Limits.model_fields, *game.quick_hands, *game.sure_choices}
    for name, own, kind in contest.base.bot.limits.parameters():
        values: Sequence[Any] = ()
        if isinstance(kind, Choice):
            values = kind.options
        elif isinstance(kind, Switch):
            values = [not own]
        elif isinstance(kind, Number) and name not in skills:
            highest = kind.high if kind.high < HUGE else 100 * (own or 1)
            near = [type(own)(own * factor) for factor in (0.25, 0.5, 2, 4)]
            values = [
                one for one in (max(kind.low, 0), *near, highest) if kind.low <= one <= kind.high
            ]
        yield from ((name, value) for value in dict.fromkeys(values) if value != own)


def _learner(contest: Contest) -> Bot | None:
    bots, design = contest.game.bots, contest.base.design
    if contest.base.bot.learns:  # then it is the bot to beat
        return None
    lesson = Lesson(design, share=1 if bots.learners else _SHORT_LESSON)
    return contest.variant(
        bots.by_policy(contest.game, f"learnt_{lesson.key[:6]}", lesson, None), Habit()
    )


def _difference(contest: Contest, usual: Tally, learnt: Tally) -> str:
    """The choice that it favours most beyond the bot, and the one that it shuns most."""
    shares = []
    for tally in usual, learnt:
        made, offered = sum(tally.made, Counter()), sum(tally.offered, Counter())
        shares.append(
            {choice: made[choice] / count for choice, count in offered.items() if count >= 10}
        )
    before, after = shares
    if not (both := [one for one in before if one in after]):
        return ""
    both.sort(key=lambda one: before[one] - after[one])
    parts = [
        f"“{contest.name(one)}” {after[one]:.0%} of the time, and not {before[one]:.0%}"
        for one in dict.fromkeys([both[0], both[-1]])
    ]
    return f", which chooses {'; and '.join(parts)}"
