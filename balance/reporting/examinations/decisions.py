"""Whether the player's decisions matter: dead and compulsory choices, and mindless play."""

import math
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from balance.estimates.stats import Estimate, estimate
from balance.play_styles.candidates import mindless, on_offer
from balance.play_styles.choices import DEAD, MAX_CHOICES, UNDECIDED, telling_measure, weigh
from balance.play_styles.contests import NOT_LOST, Contest, Results
from balance.play_styles.exploits import Search, Try
from balance.presentation.wording import counted, listed, percent
from balance.reporting.charts import Bars
from balance.reporting.inquiry import Inquiry, on
from balance.reporting.problems import Example, Note, Problem, Status
from labgames.bots.bot import Bot
from labgames.bots.habits import Habit
from labgames.designs.targets import MINUS, Quantity, Target

_NEARLY_ALWAYS = 0.85  # of the times that it is on offer
# Differences in games won, or as a share of the score.
_SMALL, _FAIR_EDGE = 0.03, 0.05
_TO_TELL_EQUALS = 600  # runs
_MOST_BARS = 8
Rows = dict[Hashable, dict[str, Any]]  # by choice, as `weigh` gives them


def has_decisions(inquiry: Inquiry) -> bool:
    """Where the game is lost or luck decides it, every way of playing does as well as any other."""
    in_vain = None in inquiry.lost_levels or any(one.kind == "luck" for one in inquiry.problems)
    return inquiry.game.primary_metric != "moves" and inquiry.has_choices and not in_vain


def choices(inquiry: Inquiry) -> Iterator[Problem | Note]:
    if not has_decisions(inquiry):
        yield Note(
            Status.NOT_EXAMINED, "Choices and exploits: they need a game that skill can win."
        )
        return
    contest, tally = inquiry.contest, inquiry.tally
    # Among numbered moves, such as bids or squares, it is natural that some are never made.
    offered = [
        one for one in contest.choices_in(tally) if inquiry.game.controls or type(one) is str
    ]
    if not offered:
        yield Note(Status.NOT_EXAMINED, "Dead and compulsory choices: no move has a name.")
        return
    own = contest.play(contest.bot, contest.base.runs, inquiry.seed)
    rows = {one: weigh(contest, tally, one, own) for one in offered[:MAX_CHOICES]}
    unused = [one for one, row in rows.items() if row["verdict"] == DEAD and one != "pass"]
    found = [
        _compulsory(inquiry, one, rows, own) for one in rows if _dominates(contest, one, rows, own)
    ]
    if unused and contest.base.bot.learns:
        equal = [one for one in unused if _costs_little(contest, one, own)]
        if dead := [one for one in unused if one not in equal]:
            found.append(_dead(inquiry, dead, rows, own))
        if equal:
            words = f"Whether anyone would pick {_quoted(contest, equal)}. Expert does not"
            yield Note(Status.UNDECIDED, f"{words}, but always doing so costs little.")
    elif unused:
        words = f"Whether {_quoted(contest, unused)} would ever pay. Expert does without"
        yield Note(Status.UNDECIDED, f"{words}, but it follows a fixed plan and does not learn.")
    yield from found
    if unsure := [one for one, row in rows.items() if row["verdict"] == UNDECIDED]:
        yield Note(Status.UNDECIDED, f"The worth of {_quoted(contest, unsure)}.")
    if not (found or unused or unsure):
        yield Note(Status.SOUND, f"None of {counted(len(rows), 'choice')} is dead or compulsory.")


def _dominates(contest: Contest, choice: Hashable, rows: Rows, own: Results) -> bool:
    """Whether there is never a reason to pass it up, and it crowds out another choice.

    A step that every win needs, such as rolling the die, crowds out nothing.
    """
    row, measure = rows[choice], telling_measure(contest, own)
    small = _SMALL * _size(own, measure)
    if row["picked"] < _NEARLY_ALWAYS or not row["low"] > small:
        return False
    if not any(other["verdict"] == DEAD for other in rows.values()):
        return False
    return contest.base.bot.learns and _costs_little(contest, choice, own)


def _costs_little(contest: Contest, choice: Hashable, own: Results) -> bool:
    """Whether a player who takes it at every chance does about as well as expert."""
    always = contest.variant(contest.base.bot, Habit(always=choice))
    played = contest.play(always, contest.base.runs, contest.base.seed)
    measure = telling_measure(contest, own)
    return contest.gain(played, own, measure).estimate < _SMALL * _size(own, measure)


def _compulsory(inquiry: Inquiry, choice: Hashable, rows: Rows, own: Results) -> Problem:
    contest, row = inquiry.contest, rows[choice]
    measure, name = telling_measure(contest, own), _quoted(contest, [choice])
    without = contest.variant(contest.base.bot, Habit(never=choice))
    edge = _edge(
        contest, f"doing without {name} costs little", contest.bot, without, own, _FAIR_EDGE
    )
    unused = [one for one in rows if rows[one]["verdict"] == DEAD]
    return Problem(
        "compulsory",
        f"{name} is compulsory",
        f"Expert takes it {percent(row['picked'])} of the time that it can{on(inquiry.focus)}, and "
        f"gains {contest.in_words(Estimate.of(row), measure)} by it. That leaves no use for "
        f"{_quoted(contest, unused)}.",
        Estimate.of(row),
        contest.base.runs,
        "expert",
        _picks(inquiry, list(rows), [choice]),
        Example(contest.seated(contest.bot, 0, 1, inquiry.seed), 0, f"expert leaning on {name}"),
        inquiry.focus,
        subject=name,
        aims=[[edge]],
        named=[contest.name(choice)],
        rivals=list(map(contest.name, unused)),
        advice="Give it a cost or a drawback, so that another choice is sometimes better.",
    )


def _dead(inquiry: Inquiry, dead: list[Hashable], rows: Rows, own: Results) -> Problem:
    contest, names = inquiry.contest, _quoted(inquiry.contest, dead)
    aims = [
        _edge(
            contest,
            f"always choosing {_quoted(contest, [one])} costs little",
            contest.bot,
            contest.variant(contest.base.bot, Habit(always=one)),
            own,
            _SMALL,
        )
        for one in dead
    ]
    chart = _picks(inquiry, list(rows), dead)
    return Problem(
        "dead",
        f"{names} {'are dead choices' if dead[1:] else 'is a dead choice'}",
        f"A player who has learnt the game hardly ever picks {'them' if dead[1:] else 'it'}"
        f"{on(inquiry.focus)}, and loses nothing by that.",
        chart.rows[contest.name(dead[0])],
        len(inquiry.tally.made),
        "expert",
        chart,
        Example(contest.seated(contest.bot, 0, 1, inquiry.seed), 0, "a game by expert"),
        inquiry.focus,
        aims=[aims, *[aims[:1]] * (len(aims) > 1)],
        named=list(map(contest.name, dead)),
        advice="Make it the best choice in some situation, or take it out.",
    )


def _picks(inquiry: Inquiry, offered: list[Hashable], marked: list[Hashable]) -> Bars:
    contest, rows = inquiry.contest, {}
    for choice in list(dict.fromkeys([*marked, *offered]))[:_MOST_BARS]:
        offers, picks = (np.array([run[choice] for run in side]) for side in inquiry.tally)
        # The interval is by runs, since the offers of one run go together.
        by_runs = estimate(picks[offers > 0] / offers[offers > 0])
        share = picks.sum() / offers.sum()
        rows[contest.name(choice)] = Estimate(
            share, min(by_runs.low, share), max(by_runs.high, share)
        )
    return Bars(
        "how often expert picks it, when it can", rows, marked=list(map(contest.name, marked))
    )


def exploits(inquiry: Inquiry) -> Iterator[Problem | Note]:
    if not has_decisions(inquiry):
        return
    contest = inquiry.contest
    if not (ways := list(mindless(contest, on_offer(contest, inquiry.tally)))):
        return
    search = Search(contest)
    runs = max(contest.base.runs, min(inquiry.game.usual_runs // 8, _TO_TELL_EQUALS))
    finals = [one for one in search.run(ways, runs, inquiry.seed) if one.is_final]
    if search.failures:
        yield Problem("error", "The rules raise an error", search.failures[0])
    winning = [one for one in finals if one.confirmed]
    best = {one.measure == NOT_LOST: one for one in reversed(winning)}  # a stall, and any other
    ending = [one for one in finals if one.measure != NOT_LOST]
    closest = sorted(ending, key=lambda one: -one.gain.estimate / one.least)[:1]
    tricks = list(best.values()) or list(filter(_is_nearly_equal, closest))
    for one in tricks:
        yield _exploit(inquiry, one, finals)
    for one in closest if not (tricks or search.failures) else ():
        words = f"None of {len(ways)} mindless ways of playing does as well as expert"
        gap = contest.in_words(one.gain, one.measure)
        yield Note(Status.SOUND, f"{words}{on(inquiry.focus)}. The nearest is at {gap}.")


def _is_nearly_equal(found: Try) -> bool:
    """In wins, it trails by under 4 points, and clearly by under 10."""
    return found.gain.estimate > -2 * found.least and found.gain.low > -5 * found.least


def _exploit(inquiry: Inquiry, found: Try, finals: list[Try]) -> Problem:
    contest, bot, way = inquiry.contest, found.candidate.bot, _way(inquiry.contest, found)
    gain = contest.in_words(found.gain, found.measure)
    if found.measure == NOT_LOST:
        rank, title = "exploit", "A player can stall for ever"
        text = (
            f"A player who {way} is still playing at the cut-off in {found.endless:.0%} of games."
        )
        cap = contest.cap_seconds
        lasts = f"seconds >= {cap - 0.01:.2f}" if cap else "cut_off"
        stalls = Quantity(lasts, _seated(contest, bot), inquiry.focus, at_seconds=cap)
        aims = [Target("at most 5% of such games stall", (stalls,), "", 0, 0.05, "%")]
    else:
        rank, verb = (
            ("exploit", "beats") if found.confirmed else ("one trick", "does about as well as")
        )
        title = f"Mindless play {verb} expert"
        text = f"A player who {way} {verb} expert{on(inquiry.focus)}: the difference is {gain}."
        own = contest.play(contest.bot, contest.base.runs, inquiry.seed)
        aims = []
        if bot.habit and (loop := bot.habit.loop):
            # Honest play may need some of the moves too, so ban the one that it misses least.
            bans = {one: contest.variant(contest.base.bot, Habit(never=one)) for one in loop}
            plan, measure = (contest.base.runs, inquiry.seed), telling_measure(contest, own)
            banned = max(
                bans, key=lambda one: contest.gain(own, contest.play(bans[one], *plan), measure)
            )
            words = f"that trick no longer beats play without {_quoted(contest, [banned])}"
            aims = [_edge(contest, words, bot, bans[banned], own, _SMALL)]
    rows = {_way(contest, one): one.gain for one in finals if one.measure == found.measure}
    what = f"games {found.measure}" if found.measure in {"won", NOT_LOST} else found.measure
    return Problem(
        rank,
        title,
        text,
        found.gain,
        found.runs,
        "expert",
        Bars(f"lead over expert, in {what}", rows, what != found.measure, [way]),
        Example(
            contest.seated(bot, found.example[0], 1, found.seed), found.example[1], "the trick"
        ),
        inquiry.focus,
        subject="stall" * (found.measure == NOT_LOST),
        aims=[aims] * bool(aims),
        named=_moves(contest, found),
        advice="Make that way of playing cost something, such as time, points or risk.",
    )


def _moves(contest: Contest, found: Try) -> list[str]:
    habit = found.candidate.bot.habit
    return list(map(contest.name, (habit and habit.loop) or ()))


def _way(contest: Contest, found: Try) -> str:
    moves = ", ".join(f"“{name}”" for name in _moves(contest, found))
    return f"just repeats {moves}" if moves else "does nothing"


def _edge(
    contest: Contest, words: str, ahead: Bot, behind: Bot, own: Results, most: float
) -> Target:
    """That one bot leads the other by at most that many wins, or that share of the score."""
    measure = telling_measure(contest, own)
    pair = (ahead, behind) if contest.game.higher_is_better(measure) else (behind, ahead)
    sides = tuple(Quantity(measure, _seated(contest, bot), contest.base.level) for bot in pair)
    bound = most * (1 if measure == "won" else _size(own, measure))
    return Target(words, sides, MINUS, -math.inf, bound, "%" * (measure == "won"))


def _seated(contest: Contest, bot: Bot) -> str:
    return repr(contest.seated(bot, 0, 1, contest.base.seed).bot)


def _size(own: Results, measure: str) -> float:
    return abs(float(np.nanmean(own[measure]))) or 1


def _quoted(contest: Contest, some: list[Hashable]) -> str:
    names = [f"“{contest.name(one)}”" for one in some]
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
