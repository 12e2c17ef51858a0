import pytest

import labgames

TARGETS = ["=1+1 is at least 2", 'sold_"pies" is at most 3']

pytestmark = pytest.mark.filterwarnings("ignore:.*there is no metric")


@pytest.mark.parametrize("suffix", ["toml", "csv", "xlsx"])
@pytest.mark.parametrize("targets", [TARGETS, []])
def test_targets_and_knobs_survive_a_file(as_written, suffix, targets):
    loaded = labgames.load(as_written.replace({"targets": targets}).save(f"mine.{suffix}"))
    assert (loaded.targets, loaded.knobs) == (targets, as_written.knobs)


def test_a_file_without_targets_can_gain_them(as_written):
    plain = labgames.load(as_written.replace({"targets": None}).save("plain.toml"))
    assert labgames.load(plain.replace({"targets": TARGETS}).save("mine.toml")).targets == TARGETS


def test_targets_change_no_id_and_outlive_other_changes(as_written):
    assert as_written.replace({"targets": TARGETS}).id == as_written.id
    assert as_written.replace({"lives": 2}).targets == as_written.targets


@pytest.mark.parametrize("targets", [[{"bot": "average"}], 3, ["x" * 501], ["x"] * 201])
def test_targets_must_be_a_modest_list_of_text(as_written, targets):
    with pytest.raises(labgames.InputError, match="targets: give"):
        as_written.replace({"targets": targets})
