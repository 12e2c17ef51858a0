"""Whatever a file holds, the only error that comes out is InputError."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import balance
import labgames
from labgames import InputError, folders
from labgames.storage.checksums import checksum
from tests.labgames.bot_plays import LEVELS, play_by
from tests.labgames.games.window import Headless

a_few = settings(suppress_health_check=list(HealthCheck))

EDGES = [0, 1, -1, 2, 7, 0.5, 1e-9, 10**6, 10**9, 2**32, 2**63 - 1, -(2**63), 10**400]
WORDS = [
    "",
    "\0",
    "\ud800",
    "<b>'; --",
    "x" * 5000,
    "average(",
    "expert(taps_per_second=0)",
    "farm",
]
WILD = st.recursive(
    st.sampled_from([None, True, *EDGES, *WORDS]) | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["level", "lives", "coins", "wallet", "1"]), inner)
    ),
    max_leaves=4,
)
PIECES = st.binary(max_size=3) | st.sampled_from(
    [piece.encode() for piece in [*"\n\r\t \"',;=.#()[]{}-0ß\xa0\ufeff", "//", "9" * 5000]]
)


@cache
def recorded(game):
    return json.dumps({"format": 1, **play_by(game, max_seconds=20).data})


def sealed(content):
    path = Path("wild.play.json")
    path.write_text(json.dumps({**content, "checksum": checksum(content)}))
    return path


@st.composite
def mangled(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        content = content[:at] + draw(PIECES) + content[at + draw(st.sampled_from([0, 1, 9])) :]
    return content


def open_and_watch(path):
    """A play that opens can be listed and saved, and is watched exactly if it has no fault."""
    try:
        (play,) = found = labgames.plays(path)
    except InputError as error:
        assert str(error).startswith(f"{path}: ")  # noqa: PT017
        return
    assert repr(play).encode() and found._repr_html_().encode()  # noqa: PT018
    assert labgames.plays(play.save("again.play.json"))[0].fault == play.fault
    with suppress(InputError):
        stage = balance.watch(play)._stage
        assert stage._app.showing.warning == play.fault
        window = Headless.__new__(Headless)
        window.attach(stage)
        window.keys("ArrowRight")
        stage._app.watching.seek(stage._app.showing.replay.end_ms)
        window.send(seconds=0.1)
        assert window.stage._app.watching.ms == stage._app.showing.replay.end_ms


@pytest.mark.parametrize("game", LEVELS)
@a_few
@given(data=st.data())
def test_a_play_with_a_true_checksum_and_a_wild_value(game, data):
    content = table = json.loads(recorded(game))
    while True:
        key = data.draw(
            st.sampled_from(list(table if isinstance(table, dict) else range(len(table))))
        )
        if not (
            isinstance(table[key], dict | list) and table[key] and data.draw(st.integers(0, 5))
        ):
            break
        table = table[key]
    table[key] = data.draw(WILD)
    open_and_watch(sealed(content))


@pytest.mark.parametrize("game", LEVELS)
@settings(a_few, max_examples=6)
@given(data=st.data())
def test_a_play_from_other_rules_with_wild_inputs(game, data):
    known = st.sampled_from([int(one) for one in labgames.load(game).game.inputs])
    actions = known | st.integers(-(2**63), 2**63 - 1) | st.integers(0, 2**24)
    inputs = data.draw(st.lists(st.tuples(st.integers(0, 3000), actions), min_size=20, max_size=60))
    content = json.loads(recorded(game)) | {"rules_version": 0, "inputs": inputs}
    idle_ms = data.draw(st.sampled_from([0, 10**6]))
    content["outcome"] |= {"ms": sum(gap for gap, _ in inputs) + idle_ms, "score": -(10**9)}
    assert "rules version 0" in labgames.plays(sealed(content))[0].fault
    open_and_watch(sealed(content))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": [[10**9, 1]] * 1000}, "its inputs go on after its end"),
        ({"inputs": [[10**13 + 1, 1]]}, "less than or equal to 10000000000000"),
        ({"player": "x" * 1001}, "player: .*at most 1000 characters"),
    ],
)
def test_a_play_beyond_the_limits_is_refused_before_it_is_played(changes, message):
    with pytest.raises(InputError, match=message):
        labgames.plays(sealed(json.loads(recorded("farm")) | changes))


@a_few
@given(data=st.data())
def test_a_play_with_damaged_bytes_is_refused_or_is_the_same_play(data):
    path = sealed(json.loads(recorded("pastry")))
    before = labgames.plays(path)[0].data
    path.write_bytes(data.draw(mangled(path.read_bytes())))
    with suppress(InputError):
        assert labgames.plays(path)[0].data == before


@pytest.mark.parametrize(("name", "file"), [("patterns", "garments"), ("patches", "patches")])
@a_few
@given(data=st.data())
def test_a_library_with_damaged_bytes_is_refused_or_can_be_packed(name, file, data):
    text = (folders.shipped_data() / f"tailoring/{file}.txt").read_bytes()
    Path("mine.txt").write_bytes(data.draw(mangled(text)))
    with suppress(InputError):
        design = labgames.load("tailoring").replace({name: "mine.txt"})
        assert design.game.pack(design.values, None, {}).levels[0].pattern_count > 0


@cache
def saved(game, suffix):
    return labgames.load(game).save(f"clean.{suffix}").read_bytes()


@pytest.mark.filterwarnings("ignore:mine")  # what is left may be a partial design
@pytest.mark.parametrize("suffix", ["toml", "csv", "xlsx", "json"])
@a_few
@given(data=st.data())
def test_a_design_with_damaged_bytes_is_refused_or_saves_again(suffix, data):
    game, path = data.draw(st.sampled_from(list(LEVELS))), Path(f"mine.{suffix}")
    path.write_bytes(data.draw(mangled(saved(game, suffix))))
    try:
        design = labgames.load(game, path)
    except InputError as error:
        assert str(error).startswith(f"{path}: ")  # noqa: PT017
    else:
        assert labgames.load(design.save("again.toml")) == design


@pytest.mark.filterwarnings("ignore:.*mine")
@settings(a_few, max_examples=60)
@given(data=st.data())
def test_a_wide_sheet_with_damaged_bytes_is_refused_or_is_saved_over(data):
    sample = Path(__file__).parent.parent / "samples/pastry_wide.csv"
    Path("mine.csv").write_bytes(data.draw(mangled(sample.read_bytes())))
    with suppress(InputError):
        design = labgames.load("pastry", "mine.csv").replace({"levels.1.time_limit": 77})
        assert labgames.load(design.save("mine.csv")) == design
