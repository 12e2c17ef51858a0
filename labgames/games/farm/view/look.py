"""The palette, and where things stand on the farm."""

from dataclasses import dataclass

from labgames.stage.app import Theme
from labgames.stage.box import Box

PAPER, BARK, LEAF, STRAW = "#fffaea", "#38281a", "#2e7d3a", "#f4c245"
WOOD, WHITE, RED, DULL = "#8a5a33", "#ffffff", "#d6362f", "#8b7d6b"
THEME = Theme(paper=PAPER, ink=BARK, accent=LEAF, highlight=STRAW)
CONFETTI = (RED, STRAW, "#f58a1f", WHITE, "#6cc24a")

WIDTH, HEIGHT = 1020, 720
FIELD_TOP, FIELD_BOTTOM = 104, 668
SHED_TOP = 492  # where the scenery ends and the upgrades begin
FRUIT_Y = 305


# Each buying amount, and its button. 0 is as many as the wallet allows.
AMOUNTS = {count: Box(76 + 82 * index, 675, 76, 38) for index, count in enumerate((1, 10, 0))}
PAUSE = Box(WIDTH - 142, 675, 130, 38)


@dataclass(frozen=True)
class Layout:
    fruits: tuple[str, ...]

    @property
    def scale(self) -> float:
        """Of what stands in a section. More than three sections are narrower."""
        return min(1, 3 / len(self.fruits))

    def section(self, index: int) -> Box:
        width = WIDTH / len(self.fruits)
        return Box(index * width, FIELD_TOP, width, FIELD_BOTTOM - FIELD_TOP)

    def x(self, index: int) -> float:
        return self.section(index).centre[0]

    def fruit(self, index: int) -> Box:
        side = 230 * self.scale
        return Box(self.x(index) - side / 2, FRUIT_Y - side / 2, side, side)

    def upgrade(self, index: int, arrow: bool) -> Box:
        width = min(self.section(index).width - 20, 320)
        return Box(self.x(index) - width / 2, SHED_TOP + (10 if arrow else 92), width, 74)
