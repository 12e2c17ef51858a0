"""From measures of real plays to the limits that would give them, by way of simulated plays.

This is approximate Bayesian computation with a regression adjustment. Limits are shares from 0 to 1
of their plausible ranges.
"""

import warnings

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_RIDGE = 0.02
_NEAREST_SHARE = 0.4


def pooled(measures: Floats) -> Floats:
    """The mean over plays (axis -2). A measure that is NaN in every play stays NaN."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.asarray(np.nanmean(measures, axis=-2))


def plausible_limits(tried: Floats, simulated: Floats, observed: Floats) -> Floats:
    """A sample of each limit that fits `observed`, given the measures of the limits `tried`."""
    usable = ~np.isnan(observed) & (np.isnan(simulated).mean(axis=0) < 0.8)
    simulated, observed = simulated[:, usable], observed[usable]
    # Clip to the bots' range, since the regression cannot be trusted to extrapolate.
    observed = observed.clip(np.nanmin(simulated, axis=0), np.nanmax(simulated, axis=0))
    centre, spread = np.nanmean(simulated, axis=0), np.nanstd(simulated, axis=0) + 1e-9
    blank = np.isnan(simulated)
    terms = _terms(np.nan_to_num((simulated - centre) / spread), blank)
    own = _terms(((observed - centre) / spread)[None], np.zeros_like(blank[:1]))
    fitting = np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T)
    fitted, guess = terms @ fitting @ tried, own @ fitting @ tried
    # Each error as it would be had that bot been left out of the fit.
    leverage = np.einsum("ij,ji->i", terms, fitting).clip(0, 0.9)
    errors = (tried - fitted) / (1 - leverage)[:, None]
    # For each limit apart, since one may show clearly at this value and not at another.
    order = np.argsort(np.abs(fitted - guess), axis=0, kind="stable")
    nearest = order[: round(_NEAREST_SHARE * len(tried))]
    return np.asarray((guess + np.take_along_axis(errors, nearest, axis=0)).clip(0, 1))


def _terms(scores: Floats, blank: NDArray[np.bool_]) -> Floats:
    return np.hstack([np.ones((len(scores), 1)), scores, scores**2 / 2, blank])
