import math
from functools import cache

import labgames
from labgames.contract.records import as_record, snapshot
from labgames.engine import plain_engine
from labgames.games.tailoring import geometry
from labgames.games.tailoring.moves import Verb, move
from labgames.games.tailoring.patterns.drawings import MARKS
from labgames.games.tailoring.records import HAND, NO_TOOL
from labgames.games.tailoring.regions import STRIDE, number_of, region_of, shape_of
from labgames.sessions.session import Session

RED, GREEN, BLUE = 1, 2, 3  # any three colours will do
# Three squares in a row, and the last is dark. It has 12 triangles, so it lasts 180 s.
BAR = "bar (easy)\n###   ..#\n"
BAR_MS = 180_000

a_move = move


@cache
def written():
    return labgames.load("tailoring", "as_written")


def design(changes=None, levels=1, **level):
    """`as_written` with one bar to fill, and a table that stays empty unless a test says not."""
    quiet = {**written()["levels.1"], "hangers": 5, "patch_interval": 600, **level}
    return written().replace(
        {"patterns": BAR, "first_patches": 0, "levels": dict.fromkeys(range(1, levels + 1), quiet)}
        | (changes or {})
    )


def drawn(*rows):
    return frozenset(
        (x, y, "NESW".index(side))
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        for side in MARKS[mark.upper()]
    )


def shifted(shape, right, down):
    return frozenset((x + right, y + down, side) for x, y, side in shape)


def legs(path):
    return list(zip(path, path[1:] + path[:1], strict=True))


def convex_sides(shape):
    """The direction of each side of a convex shape, in eighths of a turn, or else None."""
    (path,) = geometry.outlines(shape)
    ways = [round(math.atan2(b[1] - a[1], b[0] - a[0]) * 4 / math.pi) % 8 for a, b in legs(path)]
    if any((after - before) % 8 > 3 for before, after in legs(ways)):
        return None
    return set(ways)


def parallel_pairs(sides):
    return sum(way + 4 in sides for way in sides)


def keeping(shape, kept):
    """What a cut says in order to keep this part of a shape."""
    return sum(1 << index for index, one in enumerate(sorted(shape, key=number_of)) if one in kept)


def square(x, y=0, side=geometry.NORTH):
    """The number of one triangle of this square."""
    return number_of((x, y, side))


class Player:
    """A game in which a test can also put into the hand just the patch that it wants."""

    def __init__(self, design, seed=1, level=None, start=None):
        self.params = design.game.pack(design.values, level, start or {})
        self.session = Session(plain_engine(design.game), self.params, seed)
        self.shop = self.session.state

    def do(self, verb, where=0, detail=0, extra=0):
        """Whether the move changed anything at all."""
        self.session.press(Verb.NONE)  # brings the tally of idle time up to date
        before = snapshot(self.shop)
        self.session.press(a_move(verb, where, detail, extra))
        return snapshot(self.shop) != before

    def wait(self, ms):
        self.session.advance_to(self.shop.ms + ms)
        return self.shop

    def hold(self, *rows, colour=RED, second=(), second_colour=None, tool=NO_TOOL):
        held = self.held
        held.serial, held.colour, held.tool = 1_000_000, colour, tool
        held.second_colour = colour if second_colour is None else second_colour
        held.whole[:], held.second[:] = region_of(drawn(*rows)), region_of(drawn(*second))

    def place(self, x=0, y=0, window=0):
        return self.do(Verb.PLACE, window, STRIDE * y + x)

    def sew(self, marks, x=0, y=0, window=0, **patch):
        self.hold(marks, **patch)
        assert self.place(x, y, window)

    def fill(self, colours=(RED, GREEN, BLUE), window=0):
        """Complete a bar, by default with no colour bonus."""
        for x, colour in enumerate(colours):
            self.sew("#", x, window=window, colour=colour)

    def gap(self, window=0):
        return shape_of(self.shop.orders[window].free)

    def colours(self, shape, window=0):
        return {int(self.shop.orders[window].colours[number_of(one)]) for one in shape}

    @property
    def held(self):
        return self.shop.patches[HAND]

    @property
    def table(self):
        """The serial of the patch in each slot, or 0."""
        return as_record(self.shop).patches["serial"][: self.params.table_slots].tolist()

    @property
    def rack(self):
        return as_record(self.shop).rack["status"][: self.shop.hung].tolist()
