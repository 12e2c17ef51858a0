"""What counting the cloth rules out, with no simulation and the best possible luck."""

from collections.abc import Iterator

from labgames.contract.game import Proof
from labgames.designs.parameters import milliseconds
from labgames.games.tailoring.design import Level, Tailoring
from labgames.games.tailoring.patterns.drawings import Entry
from labgames.games.tailoring.rules import scoring

_RESCUES = ("bolt", "flip", "flip_all")  # the tools that add cloth or time
_NO_RESCUE = "No Bolt or Flip is owned or dealt there."


def proofs(design: Tailoring) -> Iterator[Proof]:
    for number, level in design.levels.items():
        if not _can_be_rescued(design, level):
            yield from _level_proofs(design, level, int(number))


def _level_proofs(design: Tailoring, level: Level, number: int) -> Iterator[Proof]:
    patterns = [design.library()[index] for index in design.patterns_of(level)]
    patterns.sort(key=lambda pattern: len(pattern.whole))
    ever = {one.name: _shortage(design, level, one, is_first=False) for one in patterns}
    at_first = [_shortage(design, level, one, is_first=True) for one in patterns]
    lost = f"Nobody can win level {number}"
    if all(ever.values()) and not _can_win(design, level, most_completed=0):
        words = f"no order can be completed. {ever[patterns[0].name]}"
        yield Proof(f"{lost}: {words} {_NO_RESCUE}", number)
    elif all(at_first) and not _can_win(design, level, _most_after_first_orders(design, level)):
        yield Proof(
            f"{lost}: none of its first orders can be completed, and under canceled_orders = "
            f"{design.canceled_orders} that puts a win_share of {100 * design.win_share:g}% out of "
            f"reach. {at_first[0]} {_NO_RESCUE}",
            number,
        )
    else:
        for name, shortage in ever.items():
            if shortage:
                yield Proof(
                    f"Nobody can complete {name} on level {number}. {shortage} {_NO_RESCUE}"
                )


def _can_be_rescued(design: Tailoring, level: Level) -> bool:
    supplies = [supply for name, supply in design.tools.items() if name in _RESCUES]
    return any(supply.owned or (supply.odds and level.tool_chance) for supply in supplies)


def _shortage(design: Tailoring, level: Level, pattern: Entry, *, is_first: bool) -> str:
    """Why too little cloth can come for an order, or nothing if enough can."""
    triangles, largest = len(pattern.whole), max(map(len, design.tile_set(level)), default=1)
    allowed_ms = triangles * milliseconds(level.seconds_per_triangle)
    # A patch that arrives just as the sand runs out is too late.
    in_time_ms, beat_ms = allowed_ms - 1, milliseconds(level.patch_interval)
    if is_first:
        ready, beats = min(design.first_patches, design.table_slots), in_time_ms // beat_ms
    else:  # it may open just before a beat, with a full table and a patch in hand
        ready, beats = design.table_slots + 1, -(-in_time_ms // beat_ms)
    if (ready + beats) * largest >= triangles:
        return ""
    return (
        f"An order for {pattern.name} has {triangles} triangles and {allowed_ms / 1000:g} s. With "
        f"{ready} ready and a patch every {level.patch_interval:g} s, it can have {ready + beats} "
        f"at most, and the largest covers {largest}."
    )


def _most_after_first_orders(design: Tailoring, level: Level) -> int:
    """The orders that can still be completed, if the first in every window is canceled."""
    if design.canceled_orders == "stay":
        return 0
    return level.hangers - (design.canceled_orders == "to_rack")


def _can_win(design: Tailoring, level: Level, most_completed: int) -> bool:
    """With at least one order canceled. Under replace, only completed orders end a game."""
    ends = design.canceled_orders != "replace" or most_completed >= level.hangers
    return ends and bool(scoring.wins(most_completed, 1, design.win_share))
