"""Whether players get through: games that never end, levels that cannot be won, and walls."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from balance.estimates.stats import Estimate, estimate
from balance.players.journeys import WALL
from balance.presentation.wording import capital, listed, percent, rate
from balance.reporting.charts import Bars
from balance.reporting.inquiry import Inquiry, on, place
from balance.reporting.problems import Note, Problem, Status
from balance.targets.measuring import is_parameter, is_rate, is_studied
from balance.targets.verdicts import Verdict
from labgames.bots.limits import SKILLS
from labgames.designs.targets import QUITS_THERE, Quantity, Target, read_target

_PILOT_RUNS = 20  # a game that never ends is slow to play
_NEARLY_ALWAYS = 0.9
_TOO_OFTEN = 0.05  # of games cut off


def endless(inquiry: Inquiry) -> Iterator[Problem | Note]:
    level = inquiry.levels[0] if inquiry.game.keeps_progress else None
    played = inquiry.played("average", level, _PILOT_RUNS)
    if not played["cut_off"].all():
        played = inquiry.played("average", level)
    found, runs = estimate(played["cut_off"]), len(played["run"])
    if found.low <= _TOO_OFTEN:
        return
    yield Problem(
        "endless",
        "Games do not end",
        f"For average, {rate(found)} of games are still going when they are cut off.",
        found,
        runs,
        "average",
        Bars("games that never end", {"average": found}, marked=["average"]),
        inquiry.example("average", level, played["cut_off"], "a game that does not end"),
        aims=[[read_target(f"cut_off{on(level)} is at most {_TOO_OFTEN:.0%}")]],
        advice="Give the game a way to end whatever the player does, such as a limit on turns.",
    )


def impossible(inquiry: Inquiry) -> Iterator[Problem | Note]:
    game, proofs = inquiry.game, list(inquiry.game.proofs(inquiry.design.values))
    for proof in proofs:
        if not proof.lost_level:
            title = "Part of the design is out of anyone's reach"
            yield Problem("impossible", title, proof.words, subject=proof.words)
    if not game.can_be_won:
        yield Note(Status.NOT_EXAMINED, "Unwinnable levels and walls: this game has no win.")
        return
    words = {
        level: " ".join(one.words for one in proofs if one.lost_level == (level or 1))
        for level in inquiry.levels
    }
    lost = [one for one in inquiry.levels if words[one] or not _is_ever_won(inquiry, one)]
    for level in lost:
        yield _unwinnable(inquiry, level, words[level])
    if not lost:
        yield Note(
            Status.SOUND, f"{'Every level' if inquiry.levels[0] else 'The game'} can be won."
        )


def _contenders(inquiry: Inquiry) -> list[str]:
    own = [name for name, bot in inquiry.game.bots.items() if bot.source]
    return list(dict.fromkeys(["average", "expert", *own, "random"]))


def _is_ever_won(inquiry: Inquiry, level: int | None) -> bool:
    for bot in _contenders(inquiry):
        played = inquiry.played(bot, level)
        if played["won"].any() or ("winner" in played and not np.isnan(played["winner"]).all()):
            return True
    # A level may need what the ones before it give.
    return bool(level and inquiry.game.seats == 1 and (inquiry.travels().passed >= level).any())


def _unwinnable(inquiry: Inquiry, level: int | None, proof: str) -> Problem:
    played, found = inquiry.played("expert", level), inquiry.figure("won", "expert", level)
    title = f"{capital(place(level))} cannot be won" if proof else f"No bot ever won {place(level)}"
    text = proof or (
        f"None of {listed(_contenders(inquiry))} won in {inquiry.runs:,} games each. That is no "
        "proof: a person may see a plan that they do not."
    )
    rows = {place(one): inquiry.figure("won", "expert", one) for one in inquiry.levels}
    stated = [one for one in targets_on(inquiry, level) if not is_studied(inquiry.design, one)]
    half = [read_target(f"average wins{f' level {level}' * bool(level)} at least 50%")]
    return Problem(
        "impossible",
        title,
        text,
        found,
        len(played["run"]),
        "expert",
        Bars("games that expert wins", rows, marked=[place(level)]),
        inquiry.example("expert", level, played["score"], "expert's best try"),
        level,
        aims=[one for one in (stated, half) if any(is_rate(inquiry.design, t) for t in one)],
    )


def targets_on(inquiry: Inquiry, level: int | None) -> list[Target]:
    """The design's targets on that level alone or, for None, on anything else."""
    return [one for one in inquiry.targets if level_of_target(inquiry, one) == level]


def level_of_target(inquiry: Inquiry, target: Target) -> int | None:
    levels = {one.level for one in target.quantities}
    is_local = len(levels) == 1 and inquiry.levels[0] and not is_parameter(inquiry.design, target)
    return levels.pop() if is_local else None


def walls(inquiry: Inquiry) -> Iterator[Problem | Note]:
    if not inquiry.game.can_be_won or None in inquiry.lost_levels:
        return
    if inquiry.game.seats > 1:
        yield Note(Status.NOT_EXAMINED, "Walls: with several seats, somebody has to lose.")
        return
    travels = inquiry.travels()
    quits = {level: travels.quit_on(level or 1, of_those_there=True) for level in inquiry.levels}
    found = {level: estimate(own) for level, own in quits.items() if len(own)}
    open_levels = [level for level in found if level not in inquiry.lost_levels]
    steep = [level for level in open_levels if found[level].low > WALL]
    for level in sorted(steep, key=lambda one: -found[one].estimate):
        yield _wall(inquiry, level, found, len(quits[level]))
    if close := [one for one in open_levels if found[one].low <= WALL < found[one].high]:
        yield Note(Status.UNDECIDED, f"Whether there is a wall in {listed(map(place, close))}.")
    if unseen := [one for one in quits if one not in found and one not in inquiry.lost_levels]:
        yield Note(Status.NOT_EXAMINED, f"Walls in {listed(map(place, unseen))}: nobody got there.")
    if not (steep or close or inquiry.lost_levels):
        finishes = rate(estimate(travels.finished))
        yield Note(Status.SOUND, f"There is no wall, and {finishes} of the audience finishes.")
        if not inquiry.targets and inquiry.game.primary_metric == "won":
            yield from _too_easy(inquiry)


def _too_easy(inquiry: Inquiry) -> Iterator[Note]:
    if (wins := inquiry.figure("won", "novice", None)).estimate > _NEARLY_ALWAYS:
        words = f"Whether it is too easy: even novice wins {rate(wins)}. A target would say."
        yield Note(Status.UNDECIDED, words)


def _wall(
    inquiry: Inquiry, level: int | None, found: dict[int | None, Estimate], players: int
) -> Problem:
    quits = Quantity(QUITS_THERE, level=level or 1, audience=inquiry.audience)
    words = f"at most {WALL:.0%} of players give up{on(level)}"
    weakest, share = next(iter(SKILLS)), percent(found[level].estimate)
    played, length = inquiry.played(weakest, level), "seconds" if inquiry.game.is_timed else "moves"
    problem = Problem(
        "wall",
        f"Level {level} is a wall: {share} give up" if level else f"Too many give up: {share}",
        f"Of a simulated audience{' that reaches it' * bool(level)}, {rate(found[level])} lose so "
        "often that they stop playing.",
        found[level],
        players,
        "audience",
        Bars(
            "players who give up" + " there" * bool(level),
            {place(one): own for one, own in found.items()},
            marked=[place(level)],
            aim=(0, WALL),
            aim_words="few enough",
        ),
        inquiry.example(weakest, level, ~played["won"] * (1 + played[length]), "a novice's loss"),
        level,
        aims=[[Target(words, (quits,), "", 0, WALL, "%")]],
    )
    asked = [
        outcome.target.text
        for one in targets_on(inquiry, level)
        if (outcome := inquiry.outcomes.get(one.text)) and outcome.verdict == Verdict.MET
        if one.quantities[0].what == "won" and one.high < 1 and not one.relation
    ]
    if not asked:
        return problem
    advice = f"Your target “{asked[0]}” asks for this. If beginners matter, raise it."
    return replace(problem, rank="meant wall", aims=(), advice=advice)
