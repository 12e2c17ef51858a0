"""What the presets have in common. `balance check` holds `balanced` to its targets."""

import pytest

import labgames

AS_WRITTEN = labgames.load("pachinko", "as_written")
BALANCED = labgames.load("pachinko", "balanced")


def test_the_presets_state_the_same_targets_and_knobs():
    assert (BALANCED.targets, BALANCED.knobs) == (AS_WRITTEN.targets, AS_WRITTEN.knobs)


@pytest.mark.parametrize("name", ["round_seconds", "health", "physics", "spawner"])
def test_the_preset_keeps_the_designers_numbers_and_the_physics(name):
    assert BALANCED[name] == AS_WRITTEN[name]


def test_the_preset_changes_only_the_players_speed_and_width():
    changed = {
        name for name, value in AS_WRITTEN["player"].items() if BALANCED["player"][name] != value
    }
    assert changed == {"run_speed", "body_width"}


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_level_keeps_its_board(level):
    own, written = (design[f"levels.{level}"] for design in (BALANCED, AS_WRITTEN))
    assert (own["pegs"], own["spline"]) == (written["pegs"], written["spline"])
