"""`labgames.share`."""

import os
from collections.abc import Sequence
from pathlib import Path

from labgames import folders
from labgames.catalog import AnyDesign, as_design


def share(
    design: AnyDesign | Sequence[AnyDesign],
    folder: str | os.PathLike[str],
    *,
    level: int | None = None,
    bot: str | None = None,
    cdn: bool = False,
) -> Path:
    """Write the game into `folder` as a web page for playtesters, and return that folder.

    A list of designs makes a blind A/B test. `level` and `bot` are as in `play`. With `cdn`, the
    page loads Python from the web, and writing it needs no npm.
    """
    from labgames.lab.sharing.site import write_site  # here, so that a game opens without it

    designs = design if isinstance(design, Sequence) and not isinstance(design, str) else [design]
    write_site(list(map(as_design, designs)), place := folders.expanded(folder), level, bot, cdn)
    return place
