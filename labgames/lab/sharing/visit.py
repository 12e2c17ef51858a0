"""A playtester's visit to a shared page: their design, their ratings and the file they send.

It runs in the browser, over files that page/storage.js keeps.
"""

import hashlib
import importlib
import json
import os
import secrets
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from labgames import folders
from labgames.bots.bot import Bot
from labgames.catalog import find_game
from labgames.designs.design import Design
from labgames.playing import set_up
from labgames.stage.web.host import Host
from labgames.storage import play_files, sent_plays
from labgames.storage.sent_plays import Rating
from labgames.words import counted

MANIFEST = "site.json"


def open_design(site: Path, manifest: dict[str, Any], index: int) -> Design:
    if manifest["module"]:
        sys.path.insert(0, str(site))
        importlib.import_module(manifest["module"])
    packed = manifest["designs"][index]
    return Design(find_game(manifest["game"]), packed["values"], packed["name"])


def lessons(seats: Sequence[Bot | None], index: int) -> dict[str, Any]:
    """What each learnt opponent of a design plays by, under its name in a site."""
    teachers = enumerate(getattr(bot, "teacher", None) for bot in seats)
    return {f"learnt/{index}-{seat}.npz": one for seat, one in teachers if one}


def drawn(tester: str, designs: Sequence[Any]) -> int:
    """Which design this tester gets: any with the same chance, and always the same one."""
    return int(hashlib.sha256(json.dumps([tester, designs]).encode()).hexdigest(), 16) % len(
        designs
    )


class Visit:
    def __init__(self, site: str, home: str) -> None:
        os.environ.update(LABGAMES_HOME=home, LABGAMES_QUIET="1")
        manifest = json.loads((Path(site) / MANIFEST).read_bytes())
        self._tester = _tester()
        index = drawn(self._tester, manifest["designs"])
        design = open_design(Path(site), manifest, index)
        self._game = game = design.game
        seats = game.bots.seated(manifest["bot"], design)
        for name, lesson in lessons(seats, index).items():
            lesson.path.parent.mkdir(parents=True, exist_ok=True)
            lesson.path.write_bytes((Path(site) / name).read_bytes())
        setup, recorder = set_up(design, manifest["level"])
        caption = "playtest" if len(manifest["designs"]) > 1 else setup.caption
        app = game.open_view(replace(setup, seats=seats, caption=caption))
        self.host = Host(app, game.title, recorder)

    def sounds(self) -> dict[str, bytes]:
        return self.host.app.sounds

    def latest(self) -> str:
        """The last game's rating, and whether it has ended without one. null before any game."""
        if not (paths := _plays()):
            return json.dumps(None)
        rating, ending = _rating(paths[-1]), json.loads(paths[-1].read_bytes())["outcome"]["reason"]
        return json.dumps({**rating.model_dump(), "invites": bool(ending) and rating == Rating()})

    def rate(self, answers: str) -> None:
        path = _rating_path(_plays()[-1])
        path.parent.mkdir(exist_ok=True)
        folders.write_atomically(path, Rating(**json.loads(answers)).model_dump_json())

    def file(self) -> str:
        plays = [(play_files.read(path), _rating(path)) for path in _plays()]
        text = sent_plays.as_text(self._tester, plays)
        rated = sum(rating != Rating() for _, rating in plays)
        summary = (
            f"This file of {len(text) // 1000 + 1:,} kB holds {counted(len(plays), 'game')}: when "
            f"each began, its settings, your moves and the result. It also holds your answers "
            f"about {rated} of them, and a random code that tells your files from other players'. "
            "It holds no name that you put on a score chart, and nothing about your device."
        )
        name = sent_plays.file_name(self._game.name, self._tester)
        return json.dumps({"name": name, "text": text, "summary": summary})


def _tester() -> str:
    if not (path := folders.home() / "tester.txt").exists():
        folders.write_atomically(path, secrets.token_hex(6))
    return path.read_text(encoding="utf-8")


def _plays() -> list[Path]:
    """Oldest first."""
    return sorted(play_files.folder().glob(f"*{play_files.SUFFIX}"))


def _rating_path(play: Path) -> Path:
    return folders.home() / "ratings" / play.name


def _rating(play: Path) -> Rating:
    path = _rating_path(play)
    return Rating.model_validate_json(path.read_bytes()) if path.exists() else Rating()


if __name__ == "__main__":  # for site.py, which checks that the packed code is the same game
    place = Path(sys.argv[1])
    print(open_design(place, json.loads((place / MANIFEST).read_bytes()), 0).id)
