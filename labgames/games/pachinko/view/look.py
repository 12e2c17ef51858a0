"""The palette, and where the board stands on the canvas."""

from labgames.games.pachinko.records import WIDTH
from labgames.stage.app import Theme

NIGHT, CREAM, WHITE = "#1d1440", "#fff6e3", "#ffffff"
CORAL, GOLD, LIME, SKY, VIOLET = "#f0456b", "#ffc83d", "#7fdc5a", "#55d0f5", "#a77bff"
DUSK, MIST, DANGER, STONE = "#33256b", "#b9aee6", "#ff3b30", "#9a93a5"
THEME = Theme(paper=CREAM, ink=NIGHT, accent=CORAL, highlight=GOLD)
CONFETTI = (CORAL, GOLD, LIME, SKY, WHITE)

MARGIN = 30  # the cabinet, on either side of the board
CANVAS_WIDTH, CANVAS_HEIGHT = WIDTH + 2 * MARGIN, 730
MIDDLE = CANVAS_WIDTH / 2
HUD_HEIGHT, TRAY_TOP = 58, 668
CAMERA_TRAVEL = 22  # the most that easing and shaking together may move the picture

# The top of the sky, its foot, and the hills. Later levels repeat them.
SKIES = (
    ("#13255c", "#1f7f8c", "#15505e"),
    ("#231552", "#8a3a8f", "#47206b"),
    ("#260f33", "#93502e", "#4d1a33"),
)
