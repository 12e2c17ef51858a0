import numpy as np
import pytest

from balance.estimates.stats import estimate, survival_curve


def test_a_censored_run_leaves_those_at_risk_without_falling():
    seconds, happened = np.array([1, 2, 3, 4, 5]), np.array([True, False, True, False, False])
    before, first, second = survival_curve(seconds, happened, np.array([0, 2, 5]))
    assert (first.estimate, second.estimate) == pytest.approx((4 / 5, 4 / 5 * 2 / 3))
    assert 0 < second.low < second.estimate < second.high < 1
    assert before == estimate(np.ones(5, bool))


def test_the_interval_keeps_a_width_once_every_run_has_fallen():
    (after,) = survival_curve(np.arange(1, 21), np.ones(20, bool), np.array([30]))
    assert after == estimate(np.zeros(20, bool))
