"""The file that a playtester sends back from a shared page: their plays and their ratings."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, JsonValue

from labgames.contract.errors import InputError
from labgames.storage import play_files
from labgames.storage.play_files import PlayFile, Words

FORMAT = 1
KIND = "labgames plays"
MAX_PLAYS = 10_000

Stars = Annotated[int, Field(ge=1, le=5)]


class Rating(BaseModel, frozen=True, extra="forbid"):
    fun: Stars | None = None
    difficulty: Stars | None = None  # 3 is about right
    note: Words = ""


class Sent(NamedTuple):
    """What comes with a play from a playtester."""

    tester: str  # a random code, which their browser keeps
    when: str  # the file was made, in UTC
    rating: Rating


class _Entry(BaseModel):
    design: Annotated[int, Field(ge=0)]  # its place in `designs`, so that each is written once
    play: dict[str, Any]
    rating: Rating


class _File(BaseModel):
    kind: str
    tester: Words
    sent: Words
    designs: list[dict[str, JsonValue]]
    plays: Annotated[list[_Entry], Field(max_length=MAX_PLAYS)]


def file_name(game: str, tester: str) -> str:
    return f"{game}-plays-{tester}.json"


def is_one(path: Path) -> bool:
    """By its name or its first words, since it may have been renamed or damaged."""
    try:
        with path.open("rb") as file:
            return KIND.encode() in file.read(100) or "-plays-" in path.name
    except OSError:
        return False


def as_text(tester: str, plays: Sequence[tuple[PlayFile, Rating]]) -> str:
    designs = list({json.dumps(play.design): play.design for play, _ in plays}.values())
    entries = [
        {
            "design": designs.index(play.design),
            "play": {name: one for name, one in play.as_data().items() if name != "design"},
            "rating": rating.model_dump(exclude_defaults=True),
        }
        for play, rating in plays
    ]
    head = {"kind": KIND, "format": FORMAT, "tester": tester, "sent": datetime.now(UTC).isoformat()}
    return play_files.sealed({**head, "designs": designs, "plays": entries})


def read(path: Path) -> list[tuple[PlayFile, Sent]]:
    file = play_files.checked(_File, play_files.unsealed(path, "plays", (FORMAT,)), path)
    if any(entry.design >= len(file.designs) for entry in file.plays):
        raise InputError(f"{path}: a play in it lacks its design.")
    found = []
    for entry in file.plays:
        content = {**entry.play, "design": file.designs[entry.design]}
        play = play_files.checked(PlayFile, content, path)
        found.append((play, Sent(file.tester, file.sent, entry.rating)))
    return found
