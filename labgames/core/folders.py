"""Where files live, and how one is written safely."""

import os
import uuid
from importlib.resources import files
from pathlib import Path

import platformdirs


def shipped_data() -> Path:
    return Path(str(files("labgames_data")))


def shipped_notebooks() -> Path:
    return Path(str(files("labgames_notebooks")))


def expanded(path: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder. Unlike `Path.expanduser`, it leaves a name like ~$a.xlsx alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def own_presets(game: str) -> Path:
    """The user's `data/<game>/`: in the working folder, or beside it if that is `notebooks/`."""
    here = Path.cwd()
    if here.name == "notebooks" and not (here / "data" / game).is_dir():
        here = here.parent
    return here / "data" / game


def home() -> Path:
    """The folder for scores."""
    return Path(
        os.environ.get("LABGAMES_HOME") or platformdirs.user_data_dir("labgames")
    ).expanduser()


def cache() -> Path:
    """The folder for compiled rules."""
    return Path(
        os.environ.get("LABGAMES_CACHE") or platformdirs.user_cache_dir("labgames")
    ).expanduser()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` whole or not at all."""
    path = path.resolve()  # write through a link, not over it
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
