"""Whether the better player wins: a seat's advantage, and pure luck."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from balance.estimates.stats import estimate, paired_difference, widening
from balance.play_styles.contests import Contest
from balance.presentation.wording import capital, percent, points, rate
from balance.reporting.charts import Bars
from balance.reporting.inquiry import Inquiry, on
from balance.reporting.problems import Example, Note, Problem, Status
from labgames.bots.habits import Habit
from labgames.bots.limits import SKILLS
from labgames.designs.targets import read_target
from labgames.words import seat_name

_SLIGHT, _FAIR, _UNFAIR = 0.02, 0.06, 0.2  # one seat's lead over another, as a share of games
_LEAST_LEAD = 0.05  # of skill over random play: in games won, or as a share of the score
_ALWAYS, _HARDLY_EVER = 0.9, 0.05
_LOOKS = (1, 2, 4, 8)  # times the usual runs


def seats(inquiry: Inquiry) -> Iterator[Problem | Note]:
    if (count := inquiry.game.seats) == 1:
        return
    # The best and the worst seat are picked after looking, and so is the time to stop.
    wider = widening(count * (count - 1))
    for times in _LOOKS[: 1 if inquiry.asked_runs else None]:
        winners = inquiry.played("expert", None, times * inquiry.runs)["winner"]
        wins = sorted(range(count), key=lambda seat: -(winners == seat).sum())
        best, worst = wins[0], wins[-1]
        lead = paired_difference(winners == worst, winners == best)
        if (sure := lead.widened(wider)).high < _FAIR:
            words = f"The seats are fair: the best leads the worst by {points(lead)}."
            yield Note(Status.SOUND, words)
            return
        if sure.low > _SLIGHT:
            break
    else:
        yield Note(
            Status.UNDECIDED, f"Whether the {seat_name(best)} is ahead: it leads by {points(lead)}."
        )
        return
    rows = {f"the {seat_name(seat)}": estimate(winners == seat) for seat in range(count)}
    ahead, behind = f"the {seat_name(best)}", f"the {seat_name(worst)}"
    even = read_target(
        f"winner = {best} for expert minus winner = {worst} for expert is between "
        f"-{_FAIR:.0%} and {_FAIR:.0%}"
    )
    even = replace(even, text=f"{ahead} leads {behind} by at most {100 * _FAIR:g} points")
    yield Problem(
        "unfair seats" if lead.estimate > _UNFAIR else "seat",
        f"{capital(ahead)} has an advantage: it wins {percent(rows[ahead].estimate)}",
        f"With expert in every seat, {ahead} wins {rate(rows[ahead])} of games, and {behind} "
        f"{rate(rows[behind])}.",
        lead,
        len(winners),
        "expert",
        Bars("games won, between equals", rows, marked=[ahead]),
        inquiry.example("expert", None, winners == best, f"a win for {ahead}"),
        aims=[[even]],
        advice="What usually works is a number that favours the other seats in small steps.",
    )


def luck(inquiry: Inquiry) -> Iterator[Problem | Note]:
    if inquiry.game.primary_metric == "moves":
        yield Note(Status.NOT_EXAMINED, "Luck, choices and exploits: there is no win and no score.")
        return
    contest, bots = inquiry.contest, inquiry.game.bots
    random = contest.variant(bots["random"], Habit())
    names = dict.fromkeys(["expert", *(name for name, bot in bots.items() if bot.source)])
    players = {name: contest.variant(inquiry.plan(name, None).bot, Habit()) for name in names}
    for times in _LOOKS[: 1 if inquiry.asked_runs else None]:
        runs, is_open = times * contest.base.runs, False
        careless = contest.play(random, runs, inquiry.seed)
        for name, bot in players.items():
            own = contest.play(bot, runs, inquiry.seed)
            for measure in contest.measures:
                size = 1 if measure == "won" else abs(float(np.nanmean(own[measure]))) or 1
                lead = contest.gain(careless, own, measure)
                if lead.low > _LEAST_LEAD * size / 2 and lead.estimate > _LEAST_LEAD * size:
                    words = f"{name} leads random play by {contest.in_words(lead, measure)}"
                    yield Note(Status.SOUND, f"Skill counts{on(inquiry.focus)}: {words}.")
                    return
                is_open |= not lead.high < _LEAST_LEAD * size
        if not is_open:
            break
    is_about_wins = contest.measures[0] == "won"
    if is_open or (is_about_wins and careless["won"].mean() < _HARDLY_EVER and inquiry.has_choices):
        yield Note(Status.UNDECIDED, "Whether skill counts: no bot clearly leads random play.")
        return
    yield _pure_luck(
        inquiry, contest, runs, is_about_wins and float(careless["won"].mean()) > _ALWAYS
    )


def _pure_luck(inquiry: Inquiry, contest: Contest, runs: int, is_always_won: bool) -> Problem:
    measure, bots = contest.measures[0], inquiry.game.bots
    careless, *skilled = (
        contest.play(contest.variant(bots[name], Habit()), runs, inquiry.seed)
        for name in ("random", *SKILLS)
    )
    leads = {
        name: contest.gain(careless, own, measure)
        for name, own in zip(SKILLS, skilled, strict=True)
    }
    lead = contest.in_words(leads["expert"], measure)
    text = f"Expert leads a player who moves at random by only {lead}{on(inquiry.focus)}."
    if not inquiry.has_choices:
        rank, title = "no choices", "It is pure luck: there is nothing to choose"
    elif is_always_won:
        rank, title = "luck", "Anyone wins: even random play nearly always does"
    else:
        rank, title = "luck", "It is pure luck: skill does no better than random play"
        text += " Either no choice matters, or the game is too hard for the bots to learn."
    at = f" level {inquiry.focus}" * bool(inquiry.focus)
    harder = [f"random wins{at} at most 50%", f"expert wins{at} at least 60%"]
    return Problem(
        rank,
        title,
        text,
        leads["expert"],
        runs,
        "expert",
        Bars("lead over random play", leads, measure == "won", ["expert"]),
        Example(contest.seated(bots["random"], 0, 1, inquiry.seed), 0, "a game played at random"),
        inquiry.focus,
        aims=[list(map(read_target, harder))] * (is_always_won and inquiry.has_choices),
        advice="If skill should count, add a choice whose best answer depends on what the player "
        "can see.",
    )
