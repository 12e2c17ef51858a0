"""Colours, layout and sounds."""

from labgames.stage import synth
from labgames.stage.app import Theme
from labgames.stage.box import Box

PICTURE = 800  # across and down, for a game's own `draw`
PANEL = Box(PICTURE, 0, 380, PICTURE)

THEME = Theme(paper="#fffaf0", ink="#263042", accent="#1769aa", highlight="#f2b134")
TILE, EDGE, FAINT, CHANGED = "#ffffff", "#e2d9c6", "#66707f", "#fff0c7"
GAIN, LOSS = "#1b7a46", "#b3362b"
DARK, DARK_BUTTON, PALE, DIM = "#263042", "#3a4860", "#f6f3ea", "#a9b4c6"
CONFETTI = (THEME.accent, THEME.highlight, "#d64550")


def sounds() -> dict[str, bytes]:
    """One for each of `class_game.SOUNDS`."""
    return synth.wavs(
        {
            "click": 0.3 * synth.tone(520, 0.06),
            "coin": 0.35 * synth.tune("B5 E6", 0.06, ring=0.25),
            "jump": 0.35 * synth.tone(260, 0.18, glide_to=720),
            "hit": synth.together(
                0.5 * synth.noise(0.16, 5), 0.4 * synth.tone(150, 0.2, glide_to=60)
            ),
            "miss": 0.35 * synth.tone(300, 0.25, synth.REED, glide_to=190),
            "win": 0.4 * synth.tune("C5 E5 G5 C6+E6", 0.11, ring=0.6),
            "lose": 0.4 * synth.tune("E4 D4 B3", 0.2, synth.REED, ring=0.5),
        }
    )
