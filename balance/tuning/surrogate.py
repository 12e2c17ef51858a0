"""The chance that an untried design meets the targets, by Gaussian processes on nearby trials."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy import special
from sklearn.gaussian_process import GaussianProcessRegressor  # type: ignore[import-untyped]
from sklearn.gaussian_process.kernels import DotProduct, Matern  # type: ignore[import-untyped]

from balance.tuning.knobs import Floats
from balance.tuning.trials import Score, Trial
from labgames.designs.targets import Target

# A place is a row with each knob's shift from some centre. This gives a log chance for each row.
Forecast = Callable[[Floats], Floats]

_RATE_EDGE = 1e-5
_ROUGHNESS = 0.002  # the share of variance that even an exact result is not trusted to


def forecast(
    targets: Sequence[tuple[Target, bool]], margin: float, places: Floats, trials: Sequence[Trial]
) -> Forecast:
    order = np.argsort(np.abs(places).sum(axis=1).round(9), kind="stable")
    count = min(10 + 6 * places.shape[1], 150)  # few enough to follow the detail near the centre
    models = []
    for index, (target, is_rate) in enumerate(targets):
        scored = ((at, trials[at][index]) for at in order)
        known = {at: one for at, one in scored if one and math.isfinite(one.estimate)}
        near, scores = list(known)[:count], list(known.values())[:count]
        # A target that every nearby design meets says nothing of where to go.
        if any(score.miss(target, margin) for score in scores):
            models.append(_fit_target(target, is_rate, margin, places[near], scores))
    # Designs that are refused, or that give no finite figure, are one more thing to avoid.
    sound = np.array([_is_sound(trials[at]) for at in order[:count]], float)
    if not sound.all():
        models.append(_fit(places[order[:count]], sound, 0 * sound, 0.5, math.inf))
    return lambda untried: sum((model(untried) for model in models), np.zeros(len(untried)))


def _is_sound(trial: Trial) -> bool:
    return any(trial) and all(score.met or score.is_finite for score in trial if score)


def _fit_target(
    target: Target, is_rate: bool, margin: float, places: Floats, scores: Sequence[Score]
) -> Forecast:
    found = np.array([(score.estimate, score.low, score.high) for score in scores])
    found = np.where(np.isfinite(found), found, found[:, :1])
    closest = min(scores, key=lambda score: score.miss(target, margin))
    bounds = np.array(closest.aim(target, margin))
    # On these scales, a rate and an amount are both nearly straight in the shifts.
    if is_rate:
        # The middle of the interval, because 0 of 300 is not the infinity that 0% would be.
        found[:, 0] = found.mean(axis=1)
        found = special.ndtri(found.clip(_RATE_EDGE, 1 - _RATE_EDGE))
        inside = special.ndtri(bounds.clip(_RATE_EDGE, 1 - _RATE_EDGE))
        bounds = np.where(np.isfinite(bounds), inside, bounds)
    else:
        unit = float(np.median(np.abs(found))) / 3 or 1.0
        found, bounds = np.arcsinh(found / unit), np.arcsinh(bounds / unit)
    return _fit(places, found[:, 0], (found[:, 2] - found[:, 1]) / 4, *bounds)


def _fit(places: Floats, values: Floats, errors: Floats, low: float, high: float) -> Forecast:
    """That a value lies from `low` to `high`. The model is a plane with smooth bumps."""
    reach = max(float(np.median(np.linalg.norm(places, axis=1))), 0.02)
    middle = values.mean()
    # If all are alike, the bounds are taken to be within reach somewhere, so that it explores.
    spread = values.std() if np.ptp(values) else abs(middle - np.clip(middle, low, high)) or 1.0
    model = GaussianProcessRegressor(
        DotProduct() + 0.3 * Matern(1.5, nu=2.5),
        alpha=(errors / spread) ** 2 + _ROUGHNESS,
        optimizer=None,
    ).fit(places / reach, (values - middle) / spread)

    def log_chance(untried: Floats) -> Floats:
        mean, deviation = model.predict(untried / reach, return_std=True)
        below, above = (((bound - middle) / spread - mean) / deviation for bound in (low, high))
        # From whichever tail is the thinner, where the difference keeps its digits.
        upper = special.log_ndtr(np.minimum(above, -below))
        lower = special.log_ndtr(np.minimum(below, -above))
        return np.asarray(upper + np.log1p(-np.exp((lower - upper).clip(max=-1e-12))))

    return log_chance
