"""From recorded plays to attempts at levels."""

from collections import Counter
from typing import Any

import pandas as pd

from balance.players.logs import Log, read_log
from balance.players.variants import by_player, compare_designs, ratings_in_words
from balance.presentation import wording
from balance.presentation.findings import Finding
from labgames import folders
from labgames.catalog import AnyDesign, as_design
from labgames.contract.errors import InputError
from labgames.designs.design import Design
from labgames.engine import engine_for
from labgames.storage.plays import Play, files_among, in_files


def plays_in(source: Any) -> list[Play]:
    """Of a list, or of a folder and those within it."""
    if not isinstance(source, list):
        place = folders.expanded(source)
        if not (paths := files_among(place.rglob("*.json")) if place.is_dir() else [place]):
            raise InputError(f"{place}: it holds no plays. Give the folder of your testers' files.")
        if not (found := in_files(paths)):
            raise InputError(
                f"{place}: none of its files could be used, and the warnings say why. For a game "
                "of your own, run or import its code first."
            )
        return found
    if not all(isinstance(one, Play) for one in source):
        raise InputError("Give a list of plays, as from labgames.plays(), or a DataFrame.")
    return source


def played_design(found: list[Play], wanted: AnyDesign) -> Design:
    """`wanted` may be the name by which a comparison calls one of the plays' designs."""
    designs = dict.fromkeys(play.design for play in found)
    named = [one for one in designs if isinstance(wanted, str) and wanted in {one.name, one.id}]
    return named[0] if len(named) == 1 else as_design(wanted)


def as_log(found: list[Play], tested: Design | None) -> tuple[Log, Design]:
    odd, usable = Counter[str](), []
    for play in found:
        if play._file.speed != 1 or play._file.taken_over_ms is not None or play._file.start:
            odd["practice or a take-over"] += 1
        elif play.fault:
            odd["rules that no longer play the same"] += 1
        else:
            usable.append(play)
    if not usable:
        count = wording.counted(len(found), "recorded play")
        raise InputError(f"Of {count} there, none can be used.")
    if tested is None and (designs := len({play.design for play in usable})) > 1:
        raise InputError(f"These plays are of {designs} designs. Say which to keep, with design=.")
    tested = tested or usable[0].design
    kept = [play for play in usable if play.design == tested]
    if (table := _attempts(kept)).empty:
        raise InputError(f"None of these plays is an attempt at {tested.name}.")
    log = read_log(table)
    notes = ["An attempt that was abandoned counts as lost."]
    if others := len(usable) - len(kept):
        notes.append(f"Left out {wording.counted(others, 'play')} of other designs.")
    return log._replace(odd=+odd, notes=notes + ratings_in_words(by_player(kept, table))), tested


def is_a_test_of_designs(found: list[Play]) -> bool:
    is_sent = all(play.tester for play in found) and len({play.game for play in found}) == 1
    return is_sent and len({play.design for play in found}) > 1


def compared(found: list[Play]) -> Finding:
    drawn: dict[str, Design] = {}
    groups: dict[Design, list[Play]] = {}
    for play in sorted(found, key=lambda play: play._file.began):
        if drawn.setdefault(play.tester, play.design) == play.design:
            groups.setdefault(play.design, []).append(play)
    if len(groups) < 2:
        raise InputError("Every player began with one design. Say which to keep, with design=.")
    later = len(found) - sum(map(len, groups.values()))
    note = f"Left out {wording.counted(later, 'play')} by players who had met another design first."
    names = Counter(design.name for design in groups)
    players = {
        design.name if names[design.name] == 1 else design.id: by_player(own, _attempts(own))
        for design, own in groups.items()
    }
    return compare_designs(dict(sorted(players.items())), [note] * bool(later))


def _attempts(found: list[Play]) -> pd.DataFrame:
    """Plays in one folder count as one player's, unless they are from a shared page."""
    rows = []
    for play in found:
        game, values = play.design.game, play.design.values
        who = play.tester or f"{play.path and play.path.parent} {play.player}"
        packed, until_ms = game.pack(values, play.level, {}), play._file.outcome.ms
        made = engine_for(game).attempts_in(
            values, packed, play.seed, play.run, play.inputs, until_ms
        )
        rows += [(who, *attempt) for attempt in made if play.inputs or play.finished]
    return pd.DataFrame(rows, columns=["player", "level", "won", "seconds"])
