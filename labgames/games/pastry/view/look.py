"""The palette, and where things stand on the board of 30 × 30 cells."""

from dataclasses import dataclass

from labgames.stage.app import Theme
from labgames.stage.colours import mix

CREAM, COCOA, BERRY, GOLD = "#fff7e8", "#3f2418", "#c93a5b", "#eeb24a"
MINT, TEAL, WHITE, SMOKE = "#cfe8dc", "#2f8f7c", "#ffffff", "#5d5754"
THEME = Theme(paper=CREAM, ink=COCOA, accent=BERRY, highlight=GOLD)
CONFETTI = (BERRY, GOLD, TEAL, WHITE, "#7cb7e8")

CELL = 30
BOARD = 30 * CELL
STATION = 6 * CELL
STATION_TOP = 4 * CELL
PIECE_WIDTH, PIECE_HEIGHT = 2 * CELL, 4 * CELL
ROW_TOPS = (11 * CELL, 16 * CELL)  # the spots that face the stations, and the counter
COUNTER_TOP, COUNTER_ROWS = 21 * CELL, 6
FOOTER_TOP = BOARD - 34

_LIGHTEST, _DARKEST = "#f7dca8", "#6e3d27"
_BAND_ROWS: dict[int, list[float]] = {3: [1, 2, 3], 4: [1, 1, 2, 2], 5: [1, 1, 1, 1, 2]}


@dataclass(frozen=True)
class Layout:
    foods: tuple[str, ...]

    @property
    def station_scale(self) -> float:
        """Five stations fill the board, so more than five must shrink."""
        return min(1, BOARD / STATION / len(self.foods))

    @property
    def width(self) -> float:
        """Of the row of stations, and of the counter."""
        return STATION * self.station_scale * len(self.foods)

    @property
    def left(self) -> float:
        return (BOARD - self.width) / 2

    def x(self, column: int) -> float:
        return self.left + (column + 0.5) * self.width / len(self.foods)

    def station(self, column: int) -> tuple[float, float]:
        """A station's centre."""
        return self.x(column), STATION_TOP + STATION * (1 - self.station_scale / 2)

    def spot(self, column: int, at_counter: bool) -> tuple[float, float]:
        """A spot's centre."""
        return self.x(column), ROW_TOPS[int(at_counter)] + PIECE_HEIGHT / 2

    def shade(self, food: int) -> str:
        return mix(_LIGHTEST, _DARKEST, food / max(len(self.foods) - 1, 1))

    def band(self, food: int) -> tuple[float, float]:
        """The top and height of a food's band. Darker bands are taller: 1, 2, 3 for three foods."""
        count = len(self.foods)
        heights = [CELL * row for row in _BAND_ROWS.get(count, [COUNTER_ROWS / count] * count)]
        return COUNTER_TOP + sum(heights[:food]), heights[food]

    def bar(self, food: int) -> tuple[float, float, float, float]:
        """A progress bar's left, top, width and height."""
        top, band_height = self.band(food)
        height = min(band_height - 10, 30)
        label, count = min(172, self.width * 0.32), min(104, self.width * 0.3)
        return (
            self.left + label,
            top + (band_height - height) / 2,
            self.width - label - count,
            height,
        )
