"""Reading a library of patterns, or a catalogue of patches, from text.

    trousers (easy)
    ###   ###
    #.#   ...

A heading gives a name and a label. Under it, each mark is one square. The drawing on the left is
the whole shape, and the one on its right is the dark part.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from labgames.contract.errors import unknown
from labgames.designs.text_files import COMMENT
from labgames.games.tailoring import geometry
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.records import (
    MAX_PATCH,
    MAX_PATCH_SPAN,
    MAX_PATTERNS,
    MAX_SHAPES,
    TIERS,
)
from labgames.games.tailoring.regions import COLUMNS, ROWS

FORMAT = 1
DIFFICULTIES = ("easy", "medium", "hard")
# Each mark looks like the triangles that it stands for.
MARKS = {
    **{".": "", "#": "NESW"},
    **{"F": "NW", "7": "NE", "J": "SE", "L": "SW"},
    **{"V": "N", "<": "E", "^": "S", ">": "W"},
    **{"M": "ESW", "C": "NSW", "A": "NEW", "D": "NES"},
    **{"Z": "NS", "H": "EW"},
}

_HEADING = re.compile(r"([^(),]*?)\s*\(\s*([^()]*?)\s*\)")
# In a comment, so that it is no part of a design's id. A text without it has format 1.
_FORMAT_LINE = re.compile(rf"\s*{COMMENT}\s*format\s*=\s*(\d+)\s*", re.IGNORECASE)
_LONGEST_NAME = 24

Line = tuple[int, str]


@dataclass(frozen=True)
class Entry:
    name: str
    label: str  # a pattern's difficulty, or a patch's tier
    line: int
    whole: Shape
    dark: Shape

    def fault(self, cause: str) -> ValueError:
        return ValueError(f"line {self.line}: {self.name}: {cause}")


@lru_cache(maxsize=32)
def read_patterns(text: str) -> tuple[Entry, ...]:
    patterns = _read(text, DIFFICULTIES, MAX_PATTERNS, (COLUMNS, ROWS))
    for pattern in patterns:
        if pattern.name.lower() in (*DIFFICULTIES, "first"):
            raise pattern.fault("levels choose patterns by this word. Give it another name.")
        if not pattern.dark or pattern.dark == pattern.whole:
            raise pattern.fault(
                "it needs both light and dark areas. To the right of each row, after a space, "
                "draw the row again with only its dark part."
            )
    return patterns


@lru_cache(maxsize=32)
def read_patches(text: str) -> tuple[Entry, ...]:
    patches = _read(text, TIERS, MAX_SHAPES, (MAX_PATCH_SPAN, MAX_PATCH_SPAN))
    for patch in patches:
        if len(patch.whole) > MAX_PATCH:
            raise patch.fault(f"it has {len(patch.whole)} triangles. The most is {MAX_PATCH}.")
        if patch.dark == patch.whole:
            raise patch.fault("its second colour covers all of it. Leave some in the first.")
    return patches


def hands(patch: Entry) -> tuple[tuple[Shape, Shape], tuple[Shape, Shape]]:
    """A patch and its dark part, then their mirror images. Both hands are dealt."""
    width = geometry.size(patch.whole)[0]
    mirror = geometry.mirrored(patch.whole, width), geometry.mirrored(patch.dark, width)
    return (patch.whole, patch.dark), mirror


def _read(text: str, labels: Sequence[str], most: int, span: tuple[int, int]) -> tuple[Entry, ...]:
    _check_format(text)
    entries: dict[str, Entry] = {}
    for heading, rows in _blocks(text):
        entry = _entry(heading, rows, labels, span)
        if twin := entries.get(entry.name.lower()):
            raise entry.fault(f"line {twin.line} has this name too. Rename one.")
        if len(entries) == most:
            raise entry.fault(f"there are too many drawings. The most is {most}.")
        entries[entry.name.lower()] = entry
    if not entries:
        raise ValueError(f"it holds no drawing. Start one with a heading: name ({labels[0]})")
    return tuple(entries.values())


def _check_format(text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if (stated := _FORMAT_LINE.fullmatch(line)) and stated[1] != str(FORMAT):
            raise ValueError(
                f"line {number}: format is {stated[1]:.20}, and this labgames reads format = "
                f"{FORMAT}. If it was written for a newer labgames, upgrade."
            )


def _blocks(text: str) -> Iterator[tuple[Line, list[Line]]]:
    lines = [
        (number, line.partition(COMMENT)[0].rstrip())
        for number, line in enumerate(text.split("\n"), 1)
    ]
    lines = [line for line in lines if line[1]]
    starts = [index for index, (_, line) in enumerate(lines) if index == 0 or "(" in line]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield lines[start], lines[start + 1 : end]


def _entry(heading: Line, rows: list[Line], labels: Sequence[str], span: tuple[int, int]) -> Entry:
    number, words = heading[0], " ".join(heading[1].split())
    found = _HEADING.fullmatch(words)
    if not found or not 0 < len(found[1]) <= _LONGEST_NAME or not found[1].isprintable():
        raise ValueError(
            f"line {number}: {words[:40]!r} is not a heading. Write a name of up to "
            f"{_LONGEST_NAME} characters, with no comma, and then a label, as in: name "
            f"({labels[0]}). A comment starts with //."
        )
    name, label = found[1], found[2].lower()
    if label not in labels:
        raise ValueError(f"line {number}: {name}: {unknown('label', label, labels)}")
    whole, dark = _triangles(name, rows)
    if not whole:
        raise ValueError(f"line {number}: {name}: nothing is drawn under this heading.")
    left, top = min(x for x, _, _ in whole), min(y for _, y, _ in whole)
    shapes = (frozenset((x - left, y - top, side) for x, y, side in one) for one in (whole, dark))
    entry = Entry(name, label, number, *shapes)
    width, height = geometry.size(entry.whole)
    if width > span[0] or height > span[1]:
        raise entry.fault(
            f"it is too large: {width} squares wide and {height} tall. "
            f"The most is {span[0]} wide and {span[1]} tall."
        )
    if len(parts := geometry.parts(whole)) > 1:
        x, y, _ = min(parts[-1])
        raise ValueError(
            f"line {rows[y][0]}: {name}: it is disconnected: square {x + 1} of this row is not "
            "joined to the rest by an edge. Touching at a corner is not enough."
            + " A dark part goes beside its row, and not under the shape."
            * (not dark)
        )
    return entry


def _triangles(name: str, rows: list[Line]) -> tuple[Shape, Shape]:
    layers: tuple[set[geometry.Triangle], ...] = set(), set()
    for y, (number, row) in enumerate(rows):
        where, drawn, model = f"line {number}: {name}:", row.upper().split(), rows[0][1].split()
        if stray := next((mark for mark in "".join(row.split()) if mark.upper() not in MARKS), ""):
            raise ValueError(
                f"{where} {stray!r} is not a mark. Use {' '.join(MARKS)}. A heading needs its "
                "label in brackets, and a comment starts with //."
            )
        if _indent(row) != _indent(rows[0][1]):
            raise ValueError(
                f"{where} this row is badly drawn: it does not start under the first. Write "
                '"." for an empty square, not a space.'
            )
        if len(drawn) > 2 or [len(part) for part in drawn] != [len(model[0])] * len(model):
            raise ValueError(
                f"{where} this row is badly drawn. Every row needs the same number of marks, with "
                '"." for an empty square, and then, after a space, as many for its dark part.'
            )
        whole, dark = (
            {(x, y, "NESW".index(side)) for x, mark in enumerate(marks) for side in MARKS[mark]}
            for marks in (*drawn, "")[:2]
        )
        layers[0].update(whole)
        layers[1].update(dark)
        if outside := dark - whole:
            raise ValueError(
                f"{where} in square {min(outside)[0] + 1}, the dark part lies outside the shape."
            )
    return frozenset(layers[0]), frozenset(layers[1])


def _indent(row: str) -> int:
    return len(row.expandtabs(4)) - len(row.expandtabs(4).lstrip())
