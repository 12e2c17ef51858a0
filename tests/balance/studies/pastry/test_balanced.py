import math

import balance
import labgames


def test_the_tuner_meets_a_target_with_about_as_small_a_change_as_the_preset():
    written, preset = (labgames.load("pastry", name) for name in ("as_written", "balanced"))
    changed = [name for name in balance.changes(written, preset).index if "levels.2." in name]
    size = sum(abs(math.log(preset[name] / written[name])) for name in changed)
    knobs = [knob.replace("levels.*", "levels.2") for knob in preset.knobs]
    targets = [target for target in preset.targets if "level 2" in target or "levels.*" in target]
    found = balance.tune(preset, knobs, targets, afresh=True)
    assert found.confirmation.passed
    assert 0 < found.distance <= 1.05 * size
