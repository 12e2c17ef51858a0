"""Pictures of a library of patterns or a catalogue of patches, for a notebook."""

import os
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

from labgames.contract.errors import InputError
from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import PATCHES, PATTERNS, prove_tiling, tile_set
from labgames.games.tailoring.geometry import Shape
from labgames.games.tailoring.patterns import solver
from labgames.games.tailoring.patterns.drawings import Entry, read_patches, read_patterns

_SQUARE = 22  # pixels
_LIGHT, _DARK, _INK = "#fbe3d6", "#c9705c", "#33232b"

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Preview:
    entries: tuple[Entry, ...]
    tilings: tuple[list[Shape], ...]

    def __repr__(self) -> str:
        return f"<Preview of {', '.join(entry.name for entry in self.entries)}>"

    def _repr_html_(self) -> str:
        sheet = Element("div", style="display: flex; flex-wrap: wrap; gap: 18px; align-items: end")
        for entry, tiling in zip(self.entries, self.tilings, strict=True):
            card = SubElement(sheet, "div", style="text-align: center; line-height: 1.3")
            width, height = geometry.size(entry.whole)
            box = {"viewBox": f"-0.1 -0.1 {width + 0.2} {height + 0.2}"}
            picture = SubElement(card, "svg", box, width=f"{_SQUARE * (width + 0.2):.0f}")
            _draw(picture, entry.whole, _LIGHT, 0)
            _draw(picture, entry.dark, _DARK, 0)
            for patch in tiling:
                _draw(picture, patch, "none", 0.025)
            _draw(picture, entry.whole, "none", 0.07)
            SubElement(SubElement(card, "div"), "b").text = entry.name
            SubElement(card, "div").text = f"{entry.label}, area {len(entry.whole)}"
            if tiling:
                SubElement(card, "div").text = f"{len(tiling)} patch{'es' * (len(tiling) > 1)}"
        return tostring(sheet, encoding="unicode", method="html")


def preview_patterns(patterns: Source = "garments.txt", patches: Source = "patches.txt") -> Preview:
    """Each pattern of a file or a text, with a short tiling from `patches` that has no single."""
    library, shapes = PATTERNS.check("patterns", patterns), tile_set(_catalogue(patches))
    entries = read_patterns(library.source)
    try:
        for entry in entries:
            prove_tiling(entry, shapes)
    except ValueError as error:
        raise InputError(f"patterns: {library.explain(error)}") from None
    larger = [shape for shape in shapes if len(shape) > 1]
    return Preview(entries, tuple(_short_tiling(entry.whole, larger) for entry in entries))


def preview_patches(patches: Source = "patches.txt") -> Preview:
    """Each patch of a file or a text. The dark part takes the second colour, if there is one."""
    entries = read_patches(_catalogue(patches))
    return Preview(entries, tuple([] for _ in entries))


def _short_tiling(pattern: Shape, largest_first: list[Shape]) -> list[Shape]:
    try:
        return solver.tile(pattern, largest_first) or []
    except solver.Undecided:  # the proof found a tiling, by trying small patches first
        return solver.tile(pattern, largest_first[::-1]) or []


def _catalogue(patches: Source) -> str:
    return str(PATCHES.check("patches", patches).source)


def _draw(picture: Element, shape: Shape, fill: str, thickness: float) -> None:
    paths = (" L".join(f"{x:g} {y:g}" for x, y in path) for path in geometry.outlines(shape))
    line = {"stroke-width": str(thickness), "stroke-linejoin": "round"}
    SubElement(
        picture, "path", line, d="".join(f"M{path}Z" for path in paths), fill=fill, stroke=_INK
    )
