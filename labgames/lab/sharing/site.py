"""Writing the site."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

from labgames import folders, notices
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.designs.schema import as_table
from labgames.lab.sharing import runtime, sources, visit
from labgames.playing import seated
from labgames.stage import hosting
from labgames.storage.play_files import MAX_WORDS

MAX_DESIGNS = 10

_PAGE = folders.PACKAGE / "stage" / "web" / "page"
_MARK = b'<meta name="generator" content="labgames">'
_ARCHIVES = "runtime/libraries.zip", "runtime/labgames.zip", "game.zip"  # as start.py takes them
_PYODIDE_BYTES = 12_300_000  # for the progress bar, when they come from elsewhere


def write_site(
    designs: Sequence[Design], folder: Path, level: int | None, bot: str | None, cdn: bool
) -> dict[str, bytes]:
    """Returns the files by name. Anything else in `folder` is left alone."""
    _check_folder(folder)
    game = _game_files(designs, level, bot)
    files = {f"runtime/{name}": content for name, content in runtime.files(cdn).items()}
    files |= {"game.zip": runtime.zipped(game), "page.js": hosting.joined(_PAGE, ".js").encode()}
    files["index.html"] = _index(designs[0].game.title, files, cdn)  # last, since it names the rest
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            folders.write_atomically(folder / name, content)
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}.") from None
    notices.say(_summary(designs, folder, game, files))
    return files


def _summary(
    designs: Sequence[Design], folder: Path, game: Mapping[str, bytes], files: Mapping[str, bytes]
) -> str:
    names = ", ".join(Path(design.name).name for design in designs)
    what = f"an A/B test of {names}" if designs[1:] else f"the design {names}"
    code = ", ".join(name for name in game if name.endswith(".py")) or "the rules"
    ours = {name.partition("/")[0] for name in files}
    others = sorted(path.name for path in folder.glob("[!.]*") if path.name not in ours)
    rest = (
        f"The folder also holds {', '.join(others)}. Move out whatever should not be published."
        if others
        else "Nothing else of yours is in it."
    )
    return (
        f"Wrote {folder / 'index.html'}, with {what}. Put the whole folder on any static host.\n"
        f"Anyone with the page can read the game's source ({code}) and its numbers. {rest}"
    )


def _check_folder(folder: Path) -> None:
    index = folder / "index.html"
    if index.is_file() and _MARK in index.read_bytes():
        return
    if folder.is_file() or any(path.name[0] != "." for path in folder.glob("*")):
        raise InputError(
            f"{folder}: it holds other files, which would be published with the game. Give a new "
            "or empty folder."
        )


def _game_files(designs: Sequence[Design], level: int | None, bot: str | None) -> dict[str, bytes]:
    _check_designs(designs)
    if not isinstance(bot, str | None):
        raise InputError(
            "bot: give a bot's name. For one of your own, list it in the class's bots."
        )
    game = designs[0].game
    files = sources.sources_of(game)
    names = [Path(design.name).name[: MAX_WORDS - 10] for design in designs]
    manifest = {
        "game": game.name,
        "module": sources.MODULE if files else None,
        "level": [design.check_level(level) for design in designs][0],  # noqa: RUF015
        "bot": bot,
        "designs": [
            {
                "name": f"{name} {at}" if names.count(name) > 1 else name,
                "values": as_table(one.values),
            }
            for at, (name, one) in enumerate(zip(names, designs, strict=True), 1)
        ],
    }
    files[visit.MANIFEST] = json.dumps(manifest).encode()
    if manifest["module"]:
        _check_code(files, designs[0])
    for index, design in enumerate(designs):
        for name, lesson in visit.lessons(seated(design, bot, level), index).items():
            files[name] = lesson.as_bytes()
    return files


def _check_designs(designs: Sequence[Design]) -> None:
    if not 1 <= len(designs) <= MAX_DESIGNS:
        raise InputError(f"Give from 1 to {MAX_DESIGNS} designs, not {len(designs)}.")
    if len({(design.game.name, design.game.code) for design in designs}) > 1:
        raise InputError("The designs of one site must be of one game, with the same rules.")
    if len(set(designs)) < len(designs):
        raise InputError("Two of these designs have the same numbers, so there is nothing to test.")


def _check_code(files: Mapping[str, bytes], design: Design) -> None:
    """Runs the packed code by itself, in an empty folder. A design's id is a hash of its rules."""
    with tempfile.TemporaryDirectory() as scratch:
        runtime.write_all(files, Path(scratch))
        done = subprocess.run(
            [sys.executable, "-m", visit.__name__, scratch],
            cwd=scratch,
            env={**os.environ, "PYTHONPATH": str(folders.PACKAGE.parent), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
    if done.stdout.split()[-1:] != [design.id]:
        said = done.stderr.strip().splitlines()[-1] if done.returncode else "its rules differ"
        raise InputError(
            f"{design.game.title} cannot be shared, since its code does not stand alone: {said}. "
            "Run its cells or load its file again. If that does not help, put the game in a .py "
            "file that reads no other file."
        )


def _index(title: str, files: Mapping[str, bytes], cdn: bool) -> bytes:
    def latest(name: str) -> str:
        """Its address, which changes with it, so that no browser keeps an old one."""
        return f"{name}?{hashlib.sha256(files[name]).hexdigest()[:10]}"

    modules = [(name, own) for name, own in runtime.PYODIDE_FILES.items() if name.endswith(".mjs")]
    fetched = [content for name, content in files.items() if not name.endswith((".js", ".txt"))]
    site = {
        "modules": [runtime.CDN + name if cdn else f"runtime/{own}" for name, own in modules],
        "archives": list(map(latest, _ARCHIVES)),
        "bytes": sum(map(len, fetched)) + _PYODIDE_BYTES * cdn,
        "start": Path(__file__).with_name("start.py").read_text(encoding="utf-8"),
    }
    page = jinja2.Template((_PAGE / "index.html").read_text(encoding="utf-8"), autoescape=True)
    style = hosting.joined(_PAGE, ".css")
    text: str = page.render(
        title=title, site=site, style=style, script=latest("page.js"), longest_note=MAX_WORDS
    )
    return text.encode()
