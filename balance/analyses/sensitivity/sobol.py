"""Sobol's indices: the share of a result's variance that each input explains."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from balance.estimates.stats import CONFIDENCE, Estimate

Floats = NDArray[np.float64]

_RESAMPLES = 400


def sobol_indices(
    results: Callable[[Floats], Floats], inputs: int, samples: int, seed: int
) -> list[tuple[Estimate, Estimate]]:
    """For each input, its share alone and its share with all interactions (Saltelli's scheme).

    `results` takes an array (samples, inputs + 2, inputs) of shares from 0 to 1, and gives one
    result for each point. The intervals come from resampling the samples.
    """
    luck = np.random.default_rng(seed)
    first, second = np.hsplit(scipy.stats.qmc.Sobol(2 * inputs, rng=luck).random(samples), 2)
    mixed = np.where(np.eye(inputs, dtype=bool), second[:, None], first[:, None])
    found = results(np.concatenate([first[:, None], second[:, None], mixed], axis=1))

    def indices(rows: NDArray[Any]) -> Floats:
        # Given twice, as two outputs: SciPy fails on one output of one input.
        picked = found[rows].T[:, None, :].repeat(2, axis=1)
        both = scipy.stats.sobol_indices(
            func={"f_A": picked[0], "f_B": picked[1], "f_AB": picked[2:]}, n=samples
        )
        return np.array([both.first_order, both.total_order]).reshape(2, 2, inputs)[:, 0]

    rows = np.arange(samples)
    low, high = scipy.stats.bootstrap(
        [rows],
        indices,
        vectorized=False,
        n_resamples=_RESAMPLES,
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=luck,
    ).confidence_interval
    table = np.stack([indices(rows), low, high], axis=-1).clip(0, 1).tolist()
    return [(Estimate(*alone), Estimate(*total)) for alone, total in zip(*table, strict=True)]
