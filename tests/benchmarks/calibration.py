"""How well `calibrate` recovers bots whose limits are known."""

import pandas as pd

import balance
import labgames
from tests.benchmarks.figure import Figure
from tests.labgames.bot_plays import KNOWN_LIMITS, plays_by_a_known_bot

FITS, PLAYS = 12, 8


def calibration():
    for game, changed in KNOWN_LIMITS.items():
        truth = pd.Series(dict(labgames.bot(game, **changed).limits))
        fits = [
            balance.calibrate(plays_by_a_known_bot(game, PLAYS, first_seed=100 * fit), seed=fit)
            for fit in range(1, FITS + 1)
        ]
        found = pd.concat(fit.data for fit in fits)
        true = truth[found.index].astype(float)
        covered = (found["low"] <= true) & (true <= found["high"])
        off = (found["estimate"] / true - 1).abs().groupby(level=0).median()
        held = pd.concat(fit.held_out for fit in fits).groupby(["quantity", "bot"])["error"].mean()
        detail = (
            f"{covered.sum()} of {len(covered)}, from {FITS} fits to {PLAYS} plays; median error "
            + ", ".join(f"{name} {share:.0%}" for name, share in off.items())
            + "; held out "
            + ", ".join(f"{what} by {bot} {error:.3g}" for (what, bot), error in held.items())
        )
        share = 100 * covered.mean()
        yield Figure(f"{game}, 95% intervals that hold the truth", share, "%", detail, at_least=85)
