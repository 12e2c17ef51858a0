"""Salmon: finding legal placements against Python integers, and whole games."""

import random
import time
from statistics import median

import numpy as np

import balance
import labgames
from labgames.contract.rules import count_bits
from labgames.engine.compiled.entry_points import learn_new_rules, nb
from labgames.games.tailoring import geometry
from labgames.games.tailoring.design import tile_set
from labgames.games.tailoring.regions import COLUMNS, ROWS, STRIDE, load, placements, region_of
from tests.benchmarks.engine import PAIRS, _rate
from tests.benchmarks.figure import Figure

GAPS_A_PATTERN = 10


learn_new_rules()


@nb.njit(boundscheck=True)
def _find_all(gaps, shapes, found):
    for gap in range(len(gaps)):
        free = load(gaps[gap])
        for shape in range(len(shapes)):
            found[gap, shape] = placements(free, load(shapes[shape]))


def placements_against_python_integers():
    values, cpu = labgames.load("tailoring", "as_written").values, time.process_time
    patches = tile_set(values.patches.source)
    shapes = list(dict.fromkeys(one for patch in patches for one in geometry.rotations(patch)))
    masks = [_masks(shape) for shape in shapes]
    gaps = _part_filled(values.library(), [mask for each in masks for _, mask in each])
    planes = [np.array([region_of(one) for one in each]) for each in (map(_shape, gaps), shapes)]
    found = np.zeros((len(gaps), len(shapes)), np.int64)

    def ours(passes):
        for _ in range(passes):
            _find_all(*planes, found)

    def theirs(passes):
        for _ in range(passes):
            cells = [
                [[cell for cell, mask in each if not mask & taken] for each in masks]
                for taken in (_GRID & ~gap for gap in gaps)
            ]
        return cells

    ours(1)
    assert found.tolist() == [[sum(1 << cell for cell in one) for one in row] for row in theirs(1)]
    pairs = [(_rate(cpu, 200, ours), _rate(cpu, 2, theirs)) for _ in range(PAIRS)]
    rates = [f"{found.size * median(side):,.0f}" for side in zip(*pairs, strict=True)]
    detail = (
        f"{rates[0]} against {rates[1]} searches a CPU second; both find the same "
        f"{sum(map(count_bits, found.flat)):,} for {len(shapes)} turned shapes in {len(gaps)} gaps"
    )
    ratio = median(a / b for a, b in pairs)
    yield Figure("Salmon's placements against Python integers", ratio, "x", detail, 100)


def whole_tailoring_games():
    design = labgames.load("tailoring", "as_written")
    rank = next(int(number) for number, level in design["levels"].items() if not level["training"])

    def play(runs):
        return balance.simulate(design, bot="average", level=rank, runs=runs, workers=1)

    sample = play(200)
    detail = (
        f"average at the first rank; a game lasts {sample.seconds.mean() / 60:.1f} minutes and "
        f"places {sample.placed.mean():.0f} patches"
    )
    rate = median(_rate(time.process_time, 300, play) for _ in range(PAIRS))
    yield Figure("Salmon's games a CPU second", rate, "", detail, 500)


_TRIANGLES = [(x, y, side) for y in range(ROWS) for x in range(COLUMNS) for side in range(4)]
_BITS = {triangle: 1 << index for index, triangle in enumerate(_TRIANGLES)}
_GRID = sum(_BITS.values())


def _shape(mask):
    return [triangle for triangle, bit in _BITS.items() if mask & bit]


def _masks(shape):
    """Each cell at which a shape is on the grid, with a bit for each triangle that it covers."""
    width, height = geometry.size(shape)
    return [
        (STRIDE * top + left, sum(_BITS[x + left, y + top, side] for x, y, side in shape))
        for top in range(ROWS - height + 1)
        for left in range(COLUMNS - width + 1)
    ]


def _part_filled(library, masks):
    """What is left of each pattern, from all of it to a tenth, as random patches are sewn on."""
    luck, gaps = random.Random(1), []
    for pattern in library:
        free = sum(_BITS[triangle] for triangle in pattern.whole)
        for tenths in range(GAPS_A_PATTERN, 0, -1):
            while free.bit_count() * GAPS_A_PATTERN > tenths * len(pattern.whole):
                free ^= luck.choice([mask for mask in masks if mask & free == mask])
            gaps.append(free)
    return gaps
