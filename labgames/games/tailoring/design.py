"""The parameters of the tailoring puzzle, and the proof that its patterns can be tiled."""

from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Self

from pydantic import model_validator

from labgames.contract.errors import unknown
from labgames.designs.packing import options
from labgames.designs.parameters import Chance, Count, Number, Odds, Seconds, Switch, Text, reading
from labgames.designs.schema import Schema, named_from, numbered_levels
from labgames.designs.text_files import FileText, TextFile
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.patterns import solver
from labgames.games.tailoring.patterns.drawings import (
    DIFFICULTIES,
    Entry,
    hands,
    read_patches,
    read_patterns,
)
from labgames.games.tailoring.records import (
    MAX_BOLT,
    MAX_COLOURS,
    MAX_HANGERS,
    MAX_LEVELS,
    MAX_SLOTS,
    MAX_WINDOWS,
    TIERS,
    Tool,
)

PATTERNS = TextFile("The library of patterns", read_patterns, "tailoring")
PATCHES = TextFile("The catalogue of patches", read_patches, "tailoring")
TOOL_NAMES = tuple(tool.name.lower() for tool in Tool)

_CUT_OFF = Number("The least that earns this rating", -100_000, 100_000, unit="points a minute")


class Canceled(IntEnum):
    TO_RACK = 0
    STAY = 1
    REPLACE = 2


class FlipTimer(IntEnum):
    RESET = 0
    FREEZE = 1


def _points(meaning: str) -> Count:
    return Count(meaning, 0, 10_000, unit="points")


def _check_name(name: str) -> None:
    if not 0 < len(name) <= 24 or not name.isprintable():
        raise ValueError(
            f"{name[:40]!r} cannot name a level. Use one line of 1 to 24 characters, and no "
            "invisible one."
        )


class Score(Schema):
    patch: Annotated[int, _points("For a placed patch")]
    order: Annotated[int, _points("For each triangle of a completed order")]
    half_time: Annotated[int, _points("More for each, if it took at most half of its time")]
    quarter_time: Annotated[int, _points("Instead, if it took at most a quarter")]
    one_colour: Annotated[int, _points("More for each, if it is all one colour")]
    two_tone: Annotated[int, _points("More for each, with one colour on light and one on dark")]
    trash: Annotated[int, _points("Lost for a patch in the trash")]
    canceled: Annotated[int, _points("Lost for a canceled order")]


class ToolSupply(Schema):
    odds: Annotated[float, Odds("Its share of the tools")]
    owned: Annotated[int, Count("In the toolbox at the start", 0, 99)] = 0


class Tier(Schema):
    odds: Annotated[float, Odds("Its share of the patches")]


class Ratings(Schema):
    poor: Annotated[float, _CUT_OFF]
    fine: Annotated[float, _CUT_OFF]
    good: Annotated[float, _CUT_OFF]
    excellent: Annotated[float, _CUT_OFF]
    incredible: Annotated[float, _CUT_OFF]

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        for (lower, least), (higher, more) in pairwise(self):
            if more < least:
                raise ValueError(
                    f"{higher} is {more:g}, below {lower} at {least:g}. Let them rise."
                )
        return self


class Level(Schema):
    name: Annotated[str, Text("What the stage or rank is called", _check_name)]
    training: Annotated[bool, Switch("Whether it teaches, and gives hints")] = False
    windows: Annotated[int, Count("Orders at once", 1, MAX_WINDOWS, unit="orders")]
    hangers: Annotated[int, Count("The game ends when all are full", 1, MAX_HANGERS, unit="orders")]
    seconds_per_triangle: Annotated[float, Seconds("An order's time", 0.05, 600, given=True)]
    patch_interval: Annotated[float, Seconds("Time between patches", 0.1, 600)]
    tool_chance: Annotated[float, Chance("That a patch carries a tool")]
    colours: Annotated[int, Count("Colours of cloth", 1, MAX_COLOURS, unit="colours")]
    two_colour_chance: Annotated[float, Chance("That a patch which can have two colours does")] = (
        0.0
    )
    patterns: Annotated[str, Text("Names, labels or first, with commas between", str)]
    tiers: Annotated[dict[str, Tier], named_from(TIERS, "tier")]
    ratings: Ratings


class Tailoring(Schema):
    patterns: Annotated[FileText, PATTERNS]
    patches: Annotated[FileText, PATCHES]
    table_slots: Annotated[int, Count("Places on the table", 1, MAX_SLOTS, unit="patches")]
    first_patches: Annotated[int, Count("On the table at the start", 0, MAX_SLOTS, unit="patches")]
    win_share: Annotated[float, Chance("Completed orders needed to win", unit="of all orders")]
    canceled_orders: Annotated[str, reading("Where a canceled order goes", options(Canceled))] = (
        "to_rack"
    )
    flip_timer: Annotated[str, reading("What a flip does", options(FlipTimer))] = "reset"
    freeze_seconds: Annotated[float, Seconds("A flip stops an hourglass, under freeze", 0.1, 3600)]
    stop_hand_seconds: Annotated[float, Seconds("The Stop Hand lasts", 0.1, 3600)]
    bolt_triangles: Annotated[
        int, Count("The most that a bolt fills", 1, MAX_BOLT, unit="triangles")
    ]
    score: Score
    tools: Annotated[dict[str, ToolSupply], named_from(TOOL_NAMES, "tool")]
    levels: Annotated[dict[str, Level], numbered_levels(MAX_LEVELS)]

    @model_validator(mode="after")
    def _check_each_level(self) -> Self:
        library, stocked = self.library(), {one.label for one in self.catalogue()}
        for number, level in self.levels.items():
            for tier in _dealt(level):
                if tier not in stocked:
                    raise ValueError(f"levels.{number}.tiers.{tier}: no patch has this tier.")
            try:
                indices = self.patterns_of(level)
            except ValueError as error:
                raise ValueError(f"levels.{number}.patterns: {error}") from None
            for index in indices:
                try:
                    prove_tiling(library[index], self.tile_set(level))
                except ValueError as error:
                    where = f"On level {number}, the tiers are {', '.join(_dealt(level))}."
                    raise ValueError(f"patterns: {self.patterns.explain(error)} {where}") from None
        return self

    def library(self) -> tuple[Entry, ...]:
        return read_patterns(self.patterns.source)

    def catalogue(self) -> tuple[Entry, ...]:
        return read_patches(self.patches.source)

    def tile_set(self, level: Level) -> tuple[Shape, ...]:
        return tile_set(self.patches.source, _dealt(level))

    def patterns_of(self, level: Level) -> list[int]:
        """Which patterns of the library a level orders."""
        library, chosen = self.library(), set()
        for word in (word.strip() for word in level.patterns.lower().split(",")):
            matches = {
                index
                for index, pattern in enumerate(library)
                if word in {pattern.name.lower(), pattern.label} or (word, index) == ("first", 0)
            }
            if not matches and word not in DIFFICULTIES:
                known = ["first", *DIFFICULTIES, *(pattern.name for pattern in library)]
                raise ValueError(unknown("pattern", word, known))
            chosen |= matches
        if not chosen:
            raise ValueError(
                f"no pattern in the library is labelled {level.patterns}. Draw one with that "
                f'label, or set this to "{library[0].label}", or remove the level.'
            )
        return sorted(chosen)


def prove_tiling(pattern: Entry, shapes: tuple[Shape, ...]) -> None:
    """Without the single triangle, which would tile anything."""
    try:
        if not _can_be_tiled(pattern.whole, shapes):
            raise pattern.fault(
                "it cannot be tiled without single triangles. Redraw a thin tip or a notch, or "
                "deal more shapes."
            )
    except solver.Undecided:
        raise pattern.fault(
            "a long search found no tiling without single triangles. Deal some smaller shapes."
        ) from None


@lru_cache(maxsize=1024)
def _can_be_tiled(pattern: Shape, shapes: tuple[Shape, ...]) -> bool:
    smallest_first = [shape for shape in shapes[::-1] if len(shape) > 1]
    return solver.tile(pattern, smallest_first, shorten=0) is not None


def _dealt(level: Level) -> tuple[str, ...]:
    return tuple(name for name, tier in level.tiers.items() if tier.odds > 0)


@lru_cache(maxsize=64)
def tile_set(catalogue: str, tiers: tuple[str, ...] = TIERS) -> tuple[Shape, ...]:
    """Every shape of these tiers, in both hands, largest first."""
    patches = [patch for patch in read_patches(catalogue) if patch.label in tiers]
    shapes = [whole for patch in patches for whole, _ in hands(patch)]
    return tuple(sorted(shapes, key=len, reverse=True))
