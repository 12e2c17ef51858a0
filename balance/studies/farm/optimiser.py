"""The fastest way to win Let's Farm at a steady click rate."""

from dataclasses import dataclass

import pandas as pd

from balance.studies.base import design_of
from balance.studies.farm.bound import Relaxation
from balance.studies.farm.model import KINDS, Model
from balance.studies.farm.positions import Moves
from balance.studies.farm.search import Found, search
from labgames.designs.design import Design


@dataclass(frozen=True, eq=False, repr=False)
class Finish:
    """The best plan found. No plan wins before `lower_bound`, which is `seconds` if `exact`."""

    seconds: float
    lower_bound: float
    exact: bool
    plan: pd.DataFrame  # a row a step: seconds, step, fruit, number, paid, income
    design: Design
    clicks_per_second: float

    def __repr__(self) -> str:
        bound = self.lower_bound * 10 // 1 / 10  # rounded down, so that it stays proven
        proof = "the fastest there is" if self.exact else f"none beats {bound:,.1f} s"
        return f"<A plan that wins in {self.seconds:,.1f} s: {proof}>"


def fastest_finish(design: Design | str, clicks_per_second: float) -> Finish:
    """The fastest plan found, in continuous time, with a proven lower bound.

    The player clicks the richest open fruit without rest, buys in no time, and follows every
    pattern at the same click rate, without a mistake.
    """
    design = design_of("farm", design)
    model = Model(design, clicks_per_second)
    moves, relaxation = Moves(model), Relaxation(model)
    found = search(moves, relaxation)
    # More money can force a pattern open sooner, so with bonuses the search proves nothing.
    exact = found.complete and not model.patterns
    bound = found.seconds if exact else relaxation.lower_bound()
    return Finish(found.seconds, bound, exact, _plan(moves, found), design, model.rate)


def _plan(moves: Moves, found: Found) -> pd.DataFrame:
    at, names, rows = moves.start(), moves.model.names, []
    # The search omits the bonuses that trigger by themselves after its last move, so add them.
    for move in [*found.moves, *[moves.bonus] * len(moves.model.patterns)]:
        after, _, made = moves.successors(at)
        after = after.take(made == move)
        if not len(after.seconds) or after.seconds[0] > found.seconds * (1 + 1e-12):
            break
        number = int(after.made[0, move])
        if move == moves.bonus:
            step, fruit = "bonus", ""
        elif move == moves.lock:
            step, fruit, number = "lock", names[number - 1], 1
        else:
            step, fruit = KINDS[move % 2], names[move // 2]
        paid, income = after.spent[0] - at.spent[0], moves.incomes(after)[0][0]
        rows.append((after.seconds[0], step, fruit, number, paid, income))
        at = after
    return pd.DataFrame(rows, columns=["seconds", "step", "fruit", "number", "paid", "income"])
