"""The search for the fastest order of moves: a beam, one move deeper at each step."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.studies.farm.bound import Relaxation
from balance.studies.farm.model import Floats
from balance.studies.farm.positions import Indices, Moves, Positions

# Work is counted in positions, and never by the clock, so that every machine finds the same plan.
_WORK = 1_500_000  # for one pass
_POLISHING = 2_500_000  # no further pass starts after this much
_TRIMMING_STEPS = 8_000
_WORK_A_STEP = 500  # what a step costs, however few its positions
_NARROW, _NEARBY = 8, 100  # positions of each stage
_STAGES = 3  # about how many stages the beam holds at once
_SLACK = 1.1  # a real player takes about this much longer than the relaxed one
_TIE = 1 - 1e-12  # rounding must not make a longer plan look faster

# From the depth, some positions and their incomes: a score for each. The lowest are kept.
Ranking = Callable[[int, Positions, Floats], Floats]


class Found(NamedTuple):
    seconds: float
    moves: list[int]
    complete: bool = False  # no position was dropped for want of room or work
    depth: int = 0
    work: int = 0


def search(moves: Moves, relaxation: Relaxation) -> Found:
    """A narrow pass gives a time to beat, a wide pass tries to prove it, and others polish it."""

    def lag(depth: int, at: Positions, income: Floats) -> Floats:
        worth = relaxation.cost_of(income) + at.wallet
        return at.seconds - _SLACK * relaxation.seconds_to_earn(worth)

    found = _beam(moves, relaxation, _NARROW, lag, Found(math.inf, []))
    width = (_WORK // found.depth - _WORK_A_STEP) // (moves.count * _STAGES)
    if not found.complete and width > _NARROW:
        found = _beam(moves, relaxation, width, lag, found)
    work, before = 0, math.inf
    while not found.complete and found.seconds < before and work < _POLISHING:
        before = found.seconds
        found = _beam(moves, relaxation, _NEARBY, _distance_from(moves, found.moves), found)
        work += found.work
    return found if found.complete else _trimmed(moves, found)


def _trimmed(moves: Moves, found: Found) -> Found:
    """Drop each upgrade's last purchases while that helps. A beam cannot skip a move."""
    steps = 0
    for move in range(moves.lock):
        while move in found.moves and steps < _TRIMMING_STEPS:
            order = found.moves[::-1]
            order.remove(move)
            order.reverse()
            steps += len(order) + 1
            seconds = _seconds_of(moves, order)
            if seconds >= found.seconds * _TIE:
                break
            found = found._replace(seconds=seconds, moves=order)
    return found


def _seconds_of(moves: Moves, order: list[int]) -> float:
    at = moves.start()
    for move in order:
        after, _, made = moves.successors(at)
        at = after.take(made == move)
        if not len(at.seconds):
            return math.inf
    return float(moves.finish(at)[0])


def _distance_from(moves: Moves, order: list[int]) -> Ranking:
    """Keep the positions nearest to a plan, so that the beam finds its best small rearrangement."""
    path = np.zeros((len(order) + 1, moves.count), int)
    path[1:] = np.cumsum(np.eye(moves.count, dtype=int)[order], axis=0)

    def distance(depth: int, at: Positions, income: Floats) -> Floats:
        apart = at.made[:, : moves.count] - path[min(depth, len(order))]
        return np.asarray(np.square(apart).sum(axis=1), float)

    return distance


def _beam(moves: Moves, relaxation: Relaxation, width: int, rank: Ranking, to_beat: Found) -> Found:
    at, work, complete = moves.start(), 0, True
    history: list[tuple[Indices, Indices]] = []
    best, best_end = to_beat.seconds, None
    while len(at.seconds) and work < _WORK:
        finishes = moves.finish(at)
        if finishes.min() < best * _TIE:
            best, best_end = float(finishes.min()), (len(history), int(finishes.argmin()))
        after, parents, made = moves.successors(at)
        work += len(made) + _WORK_A_STEP
        rows = np.flatnonzero(_earliest_win(moves, relaxation, after) < best * _TIE)
        hopeful = after.take(rows)
        income = moves.incomes(hopeful)[0]
        kept = _undominated(hopeful, income)
        if len(kept) > width:
            rivals = hopeful.take(kept)
            leading = _leaders(moves, rivals, rank(len(history) + 1, rivals, income[kept]), width)
            complete &= len(leading) == len(kept)
            kept = kept[leading]
        at = hopeful.take(kept)
        history.append((parents[rows[kept]], made[rows[kept]]))
    order = to_beat.moves if best_end is None else _path(history[: best_end[0]], best_end[1])
    return Found(best, order, complete and not len(at.seconds), len(history), work)


def _earliest_win(moves: Moves, relaxation: Relaxation, at: Positions) -> Floats:
    """No play from a position wins sooner, even with all of its remaining rewards paid now."""
    model = moves.model
    end = model.goal + at.spent * (not model.by_lifetime)
    earned = np.minimum(at.spent + at.wallet + moves.rewards_left[at.made[:, moves.bonus]], end)
    return at.seconds + relaxation.seconds_to_earn(end) - relaxation.seconds_to_earn(earned)


def _undominated(at: Positions, income: Floats) -> Indices:
    """Drop a position if another owns the same, no later, and by then has no less money."""
    keys = at.made.view(np.int64)
    # When its wallet would have been empty, had it always earned at this rate.
    empty_at = at.seconds - at.wallet / np.where(income > 0, income, 1)
    order = np.lexsort((empty_at, at.seconds, *keys.T))
    ranks = np.unique(empty_at[order], return_inverse=True)[1]
    # Each group is set wholly below the one before, so one running minimum serves them all.
    ranks -= np.cumsum(_firsts(keys[order])) * len(order)
    return order[_firsts(np.minimum.accumulate(ranks)[:, None])]


def _leaders(moves: Moves, at: Positions, scores: Floats, width: int) -> Indices:
    """The `width` positions of each stage that have the lowest scores.

    A stage is a count of Locks and of bonuses. Stages are ranked apart, because a Lock is a loss
    until its upgrades are bought.
    """
    stages = at.made[:, moves.lock : moves.count]
    order = np.lexsort((scores, *stages.T))
    places = np.arange(len(order))
    return order[places - np.maximum.accumulate(places * _firsts(stages[order])) < width]


def _firsts(rows: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Whether each row differs from the one before."""
    firsts = np.ones(len(rows), bool)
    firsts[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    return firsts


def _path(history: list[tuple[Indices, Indices]], row: int) -> list[int]:
    order = []
    for parents, made in reversed(history):
        order.append(int(made[row]))
        row = int(parents[row])
    return order[::-1]
