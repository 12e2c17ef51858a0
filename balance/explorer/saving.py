"""Whether a typed name can be a preset's, and what saving under it would replace."""

import os

from labgames import folders
from labgames.contract.errors import InputError
from labgames.designs.files import design_files
from labgames.designs.files.saving import guard


def question_before_saving(game: str, name: str) -> str:
    """What to ask first, if anything. A name that saving would refuse is refused here."""
    if not name:
        raise InputError("type a name for the preset first.")
    if not design_files.is_preset_name(name):
        marks = [mark for mark in dict.fromkeys(name) if not design_files.is_preset_name(mark)]
        raise InputError(
            f"a preset's name cannot hold {' or '.join(f'“{mark}”' for mark in marks)}. "
            "Use letters, digits, spaces, - and _. A dot may come only before a digit."
        )
    path = folders.own_presets(game) / f"{name}.toml"
    try:
        guard(game, path, named=True)
        exists = path.exists()
    except OSError as error:
        raise InputError(f"{error.strerror}. Use another name.") from None
    if not exists:
        shipped = name in design_files.presets(game)
        return f"labgames comes with a preset called {name}. Use yours in its place?" * shipped
    if not (path.is_file() and os.access(path, os.W_OK)):
        raise InputError(f"{path} cannot be written. Use another name.")
    return f"There is a preset called {name}. Replace it?"
