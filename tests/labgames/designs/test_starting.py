import pytest

from labgames import InputError
from labgames.designs.starting import first_and_last_level


@pytest.mark.parametrize(
    ("alone", "start", "level"),
    [(None, {}, 1), (2, {}, 2), (None, {"level": 3}, 3), (2, {"coins": 5}, 2)],
)
def test_play_begins_at_the_level_asked_for(alone, start, level):
    assert first_and_last_level(3, alone, start, also=["coins"]) == (level - 1, (alone or 3) - 1)


@pytest.mark.parametrize(
    ("alone", "start", "cause"),
    [
        (2, {"level": 2}, "Give level= to play one alone, or"),
        (None, {"level": 4}, "start.level: .* from 1 to 3"),
        (None, {"level": 0}, "start.level: .* from 1 to 3"),
        (None, {"coin": 5}, "Did you mean 'coins'"),
    ],
)
def test_a_start_that_makes_no_sense_is_refused(alone, start, cause):
    with pytest.raises(InputError, match=cause):
        first_and_last_level(3, alone, start, also=["coins"])
