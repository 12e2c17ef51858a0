"""Recorded plays, as JSON: one small file for each, with a checksum."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, Field, JsonValue, ValidationError, model_validator
from pydantic_core import from_json

from labgames import folders
from labgames.contract.errors import InputError
from labgames.contract.game import MAX_SECONDS
from labgames.contract.luck import MAX_SEED
from labgames.engine.interface import MAX_INPUTS
from labgames.storage.checksums import checksum

FORMATS = 1, 2  # the second is a class game's, with its seats and its own clock
MAX_BYTES = 50_000_000
MAX_MS = 1000 * MAX_SECONDS  # the highest max_seconds of a simulation
MAX_WORDS = 1000  # characters in a name or a label
SUFFIX = ".play.json"
PERSON = "person"

Model = TypeVar("Model", bound=BaseModel)
Milliseconds = Annotated[int, Field(ge=0, le=MAX_MS)]
Int64 = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Words = Annotated[str, Field(max_length=MAX_WORDS)]


class Outcome(BaseModel, frozen=True, extra="forbid"):
    ms: Milliseconds
    won: bool
    score: int | float
    reason: Words  # why it ended, or "" if it was left unfinished
    seconds: float | None = None  # on the game's own clock, if `ms` counts its moves

    def matches(self, other: Self) -> bool:
        """Another version of Python, as in a shared page, may differ in a fraction's last digit."""
        return all(
            ours == theirs or (type(ours) is type(theirs) is float and math.isclose(ours, theirs))
            for (_, ours), (_, theirs) in zip(self, other, strict=True)
        )


class PlayFile(BaseModel, frozen=True, extra="forbid"):
    game: Words
    rules_version: Int64
    began: Words  # in UTC
    player: Words  # PERSON, or a bot's label
    seats: list[Words] = []  # the same for each seat, if there are several
    taken_over_ms: Milliseconds | None
    design_name: Words
    design: dict[str, JsonValue]
    level: Int64 | None
    start: dict[str, float]
    speed: float
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    run: Annotated[int, Field(ge=0, le=MAX_SEED)]
    outcome: Outcome
    # Each is the time since the one before, and the input.
    inputs: Annotated[list[tuple[Milliseconds, Int64]], Field(max_length=MAX_INPUTS)]

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if sum(gap for gap, _ in self.inputs) > self.outcome.ms:
            raise ValueError("its inputs go on after its end")
        return self


def folder() -> Path:
    return folders.home() / "plays"


def write(path: Path, play: PlayFile) -> None:
    content = {"format": FORMATS[play.outcome.seconds is not None], **play.as_data()}
    folders.write_atomically(path, sealed(content))


def read(path: Path) -> PlayFile:
    return checked(PlayFile, unsealed(path, "inputs", FORMATS), path)


def sealed(content: dict[str, Any]) -> str:
    return json.dumps({**content, "checksum": checksum(content)}, separators=(",", ":"))


def unsealed(path: Path, field: str, formats: Sequence[int]) -> dict[str, Any]:
    """A file's content, which must have `field`. The checksum ignores spacing and line ends."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a recorded play may hold at most {MAX_BYTES:,} bytes.")
        text = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    try:
        content = from_json(text.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from None
    except ValueError as error:
        raise InputError(f"{path}: it is cut short, or is no recorded play: {error}.") from None
    if not isinstance(content, dict) or not {"format", field} <= set(content):
        raise InputError(f"{path}: this is not a recorded play.")
    if content["format"] not in formats:
        raise InputError(
            f"{path}: format is {content['format']!r:.20}, and this labgames reads up to "
            f"format {formats[-1]}. If a newer labgames wrote the file, upgrade."
        )
    if content.pop("checksum", None) != checksum(content):
        raise InputError(f"{path}: it has been edited or damaged since it was recorded.")
    del content["format"]
    return content


def checked(model: type[Model], content: dict[str, Any], path: Path) -> Model:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{path}: {f'{where}: ' * bool(where)}{cause}.") from None
