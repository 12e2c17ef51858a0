"""The sounds of Let's Farm, and its barn dance."""

from functools import cache

from labgames.games.farm.records import MAX_FRUITS
from labgames.stage.synth import (
    BELL,
    REED,
    SOFT,
    Sound,
    music,
    noise,
    pitch,
    together,
    tone,
    tune,
    wavs,
)

MUSIC = "barn dance"
# Clicks walk along the music's own scale, so that fast clicking plays along with it.
CLICK_NOTES = ("G4", "A4", "B4", "D5", "E5", "G5", "A5", "B5")
NOTES_A_FRUIT = len(CLICK_NOTES) - MAX_FRUITS + 1

_BEAT = 0.2  # eight to a bar
_MELODY = """
    G4 . B4 D5 E5 D5 B4 . | D5 . G5 . E5 D5 B4 . | C5 . E5 G5 A5 G5 E5 . | D5 . B4 G4 A4 . . . |
    G4 . B4 D5 E5 D5 B4 . | E5 . G5 . B5 A5 G5 E5 | D5 . F#5 A5 F#5 E5 D5 . | G5 . D5 B4 G4 . . . |
    E5 E5 . G5 E5 . C5 . | D5 D5 . G5 D5 . B4 . | E5 . F#5 G5 B5 . G5 E5 | A5 . F#5 . D5 . . . |
    C5 E5 G5 . C6 . G5 . | B5 . G5 D5 B4 . D5 . | A4 D5 F#5 . A5 . F#5 . | G5 . . . . . . .
"""
_BARS = "G G C D G Em D G C G Em D C G D G"
_STRUMS = {
    "G": "G3 B3+D4 D3 B3+D4",
    "C": "C3 G3+E4 G3 C4+E4",
    "D": "D3 A3+F#4 A3 D4+F#4",
    "Em": "E3 G3+B3 B2 G3+E4",
}


@cache
def sounds() -> dict[str, bytes]:
    made = {
        f"click {note}": together(
            0.34 * tone(pitch(note) * 0.8, 0.11, SOFT, pitch(note) * 1.15), 0.1 * noise(0.02)
        )
        for note in CLICK_NOTES
    }
    made |= {
        "buy": together(0.4 * tune("D5 G5 D6", 0.05, ring=0.3), 0.12 * noise(0.06)),
        "cannot": 0.28 * tone(150, 0.12, REED, 120),
        "unlock": together(
            0.45 * tune(". G4 B4 D5 G5 B5+D6", 0.09, ring=0.7), 0.4 * noise(0.08, 5)
        ),
        "trophy": 0.42 * tune("D5 D5 G5 . G5+B5+D6", 0.09, ring=0.6),
        "pattern": 0.45 * tune("B5 G5 B5 G5 D6", 0.11, BELL),
        "bonus": 0.45 * tune("G5 A5 B5 D6 E6 G6 D6+G6", 0.07, ring=0.6),
        "missed": 0.4 * tune("D4 C#4 C4", 0.17, REED),
        "win": 0.5 * tune("G4 B4 D5 G5 . E5 G5 . G5+B5+D6 . . G5+B5+G6", 0.13, ring=0.9),
        MUSIC: _barn_dance(),
    }
    return wavs(made)


def _barn_dance() -> Sound:
    bars = _BARS.split()
    backing = tune(" ".join(_STRUMS[chord] for chord in bars), 2 * _BEAT, SOFT, 0.3)
    return music(8 * _BEAT * len(bars), 0.13 * tune(_MELODY, _BEAT, REED, 0.36), 0.13 * backing)
