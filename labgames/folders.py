"""Where files live, and how one is written safely."""

import errno
import hashlib
import os
import re
import shutil
import unicodedata
import uuid
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent

_DEVICE = re.compile(r"(con|prn|aux|nul|(?:com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)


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


@lru_cache
def fingerprint(*folders: Path) -> str:
    """A hash of the Python code in `folders` and below, other than that of a game's view."""
    code = [
        path.read_text(encoding="utf-8")
        for folder in folders
        for path in sorted(folder.rglob("*.py"))
        if "view" not in path.relative_to(folder).parts
    ]
    return hashlib.sha256("".join(code).encode()).hexdigest()[:16]


def folded(name: str | Path) -> str:
    """Equal for names that are one file on a disk that ignores case, as most desktops' do."""
    return unicodedata.normalize("NFC", str(name)).casefold()


def refuse_a_device(name: str) -> None:
    """Refuse Windows device names on every system, so that a project can be copied to Windows."""
    if device := _DEVICE.fullmatch(name):
        raise OSError(errno.EINVAL, f"Windows keeps the name {device[1]} for a device")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` whole or not at all, and keep its permissions."""
    refuse_a_device(path.name)
    path = path.resolve()  # write through a link, not over it
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                _copy_permissions(path, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(original: Path, copy: Path) -> None:
    """As far as the disk and the user's rights allow: only root can give a file away."""
    status = original.stat()
    for owner in (-1, status.st_uid) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(copy, owner, status.st_gid)
    with suppress(OSError):
        shutil.copymode(original, copy)
