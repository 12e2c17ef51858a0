"""Writing a result to a file."""

from pathlib import Path

from labgames import folders
from labgames.contract.errors import InputError


def save_text(path: Path, content: str) -> None:
    try:
        folders.write_atomically(path, content)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}. Nothing changed.") from None
