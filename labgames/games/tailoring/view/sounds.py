"""The workshop's sounds, and its music-box tune."""

from functools import cache

import numpy as np

from labgames.stage.synth import BELL, REED, SOFT, Sound, music, noise, together, tone, tune, wavs

_BEAT = 0.3  # eight to a bar
_MELODY = """
    F#5 . A5 . D5 . E5 F#5 | G5 . F#5 . E5 . . . | E5 . G5 . C#5 . D5 E5 | F#5 . D5 . A4 . . . |
    B4 . D5 . G5 . F#5 E5 | F#5 . A5 . B5 . A5 . | G5 F#5 E5 . A4 . C#5 . | D5 . . . . . . .
"""
_BASS = """
    D3 A3 F#4 A3 | E3 B3 G4 B3 | A2 A3 E4 A3 | D3 A3 F#4 A3 |
    G3 B3 D4 B3 | D3 A3 F#4 A3 | A2 G3 C#4 G3 | D3 A3 D4 .
"""


@cache
def sounds() -> dict[str, bytes]:
    made = {
        "arrive": 0.07 * noise(0.14, 30),
        "grab": together(0.2 * tone(392, 0.07, glide_to=587), 0.1 * noise(0.06, 10)),
        "turn": 0.16 * tone(880, 0.035, glide_to=1100),
        "put_back": 0.2 * tone(440, 0.08, glide_to=294),
        "sew": together(0.2 * _clatter(4, 0.04), 0.22 * tune(". . . A5", 0.04, ring=0.2)),
        "refuse": 0.25 * tune("D3 D3", 0.08, REED, 0.07),
        "trash": together(0.16 * noise(0.2, 5), 0.16 * tone(150, 0.16, glide_to=80)),
        "tool": 0.3 * tune("A5 D6 F#6", 0.06, ring=0.35),
        "snip": 0.4 * _clatter(2, 0.11),
        "bolt": together(0.25 * noise(0.4, 18), 0.25 * tone(294, 0.35, glide_to=587)),
        "dye": 0.35 * together(tone(300, 0.12, glide_to=700), tune(". D6", 0.09, SOFT, 0.15)),
        "flip": together(0.14 * noise(0.5, 2), 0.3 * tune("D5 A5", 0.12)),
        "stop": 0.4 * tone(196, 0.3, REED, 147),
        "tick": 0.25 * tone(1175, 0.06, BELL),
        "completed": 0.4 * tune("D5 F#5 A5 D6", 0.09, ring=0.55),
        "canceled": 0.35 * tune("A4 F4 D4", 0.16, REED, 0.35),
        "won": 0.45 * tune("A4 D5 F#5 A5 . F#5 D5+F#5+A5+D6", 0.13, ring=0.8),
        "lost": 0.35 * tune("D5 C#5 B4 A4", 0.22, SOFT, 0.55),
        "tune": _music_box(),
    }
    return wavs(made)


def _music_box() -> Sound:
    melody = 0.1 * tune(_MELODY, _BEAT, BELL, 0.9)
    return music(64 * _BEAT, melody, 0.08 * tune(_BASS, 2 * _BEAT, SOFT, 0.8))


def _clatter(clicks: int, seconds_each: float) -> Sound:
    return np.tile(noise(seconds_each) ** 3 * 6, clicks)
