import json
import re
from pathlib import Path

import pytest

import labgames
from labgames import InputError


@pytest.mark.parametrize("preset", ["as_written", "balanced"])
@pytest.mark.parametrize("game", labgames.list_games())
def test_every_preset_comes_back_whole(game, preset):
    design = labgames.load(game, preset)
    again = labgames.load(design.save("a.json"))
    assert (again.id, again.targets, again.knobs) == (design.id, design.targets, design.knobs)
    # An engine reads it into classes, so each key must be able to name a field.
    assert all(
        map(str.isidentifier, re.findall(r'^ *"([^"]*)":', Path("a.json").read_text(), re.M))
    )


def test_it_is_plain_values_that_an_engine_may_write_again(as_written):
    text = as_written.save("a.json").read_text()
    data = json.loads(text)
    assert (data["format"], data["game"], data["lives"]) == (1, "pastry", 5)
    assert data["levels"][0]["foods"][0] == {"food": "cookies", "odds": 0.45, "goal": 30}
    # Godot sorts the keys, and has only floats.
    Path("a.json").write_text(json.dumps(json.loads(text, parse_int=float), sort_keys=True))
    assert labgames.load("a.json") == as_written


@pytest.mark.parametrize(
    "levels", [[{"level": 2, "time_limit": 9, "burn_chance": None}], {"2": {"time_limit": 9}}]
)
def test_a_partial_file_is_laid_over_a_design(as_written, levels):
    Path("a.json").write_text(json.dumps({"levels": levels}))
    assert as_written.replace("a.json") == as_written.replace({"levels.2.time_limit": 9})
    with pytest.warns(UserWarning, match="gives 1 of .* those of balanced"):
        assert labgames.load("pastry", "a.json")["levels.2.time_limit"] == 9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"lives": 1, "lives": 2}', "'lives' is used twice"),
        ('{"lives": NaN}', "it holds NaN"),
        ('{"lives": 1e999}', "lives: inf is out of range"),
        ('{"lives": 1,}', "not valid JSON.*line 1"),
        ('{"lives": ' + "9" * 5000 + "}", "too many digits"),
        ('{"lives": ' + "[" * 100_000, "nest too deeply"),
        ('{"lives": ' + "[" * 500 + "]" * 500 + "}", "is not a number"),
        ("[1]", "one object"),
        ('{"format": 2}', "upgrade"),
        ('{"livs": 2}', "Did you mean 'lives'"),
        ('{"levels": [{"time_limit": 9}]}', 'entry 1 has no "level"'),
        ('{"levels": [{"level": 1}, {"level": 1}]}', "level '1' is given twice"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_file_is_named_with_the_cause(text, message):
    Path("a.json").write_text(text)
    with pytest.raises(InputError, match=f"^a.json: .*{message}"):
        labgames.load("pastry", "a.json")
