import math

import balance
import labgames


def test_the_tuner_meets_the_targets_with_about_as_small_a_change_as_the_preset():
    written, preset = (labgames.load("pastry", name) for name in ("as_written", "balanced"))
    changed = balance.changes(written, preset).index
    size = sum(abs(math.log(preset[name] / written[name])) for name in changed)
    found = balance.tune(preset, afresh=True)
    assert found.confirmation.passed
    assert found.distance <= 1.05 * size
