"""Pastry Shop's sounds, and its waltz."""

from functools import cache

from labgames.stage.synth import BELL, REED, SOFT, Sound, music, noise, together, tone, tune, wavs

_BEAT = 0.18  # six to a bar
_MELODY = """
    A4 . C5 . F5 . | E5 F5 A5 . F5 . | G5 . E5 . C5 . | D5 E5 C5 . . . |
    Bb4 . D5 . G5 . | F5 G5 Bb5 . G5 . | A5 . G5 F5 E5 D5 | C5 . . . G4 . |
    A4 . C5 . F5 . | E5 F5 A5 . C6 . | D6 . Bb5 . F5 . | G5 A5 Bb5 . D5 . |
    C5 . F5 . A5 . | G5 F5 E5 . C5 . | F5 . A5 G5 F5 C5 | F5 . . . . .
"""
_BARS = "F F C C Gm Gm F C F F Bb Gm F C F F"
_CHORDS = {
    "F": ("F3", "A3+C4"),
    "C": ("C3", "G3+E4"),
    "Gm": ("G3", "Bb3+D4"),
    "Bb": ("Bb2", "F3+D4"),
}


@cache
def sounds() -> dict[str, bytes]:
    made = {
        "step": 0.22 * tone(330, 0.05, glide_to=260),
        "bump": 0.3 * tone(140, 0.09, glide_to=90),
        "ready": 0.22 * tone(1568, 0.35, BELL),
        "burn": together(0.22 * noise(0.55), 0.2 * tone(190, 0.3, REED, 110)),
        "toss": 0.2 * noise(0.25, 14),
        "pick": 0.4 * tone(420, 0.11, glide_to=840),
        "sell": together(0.4 * tune("C6 F6", 0.07, ring=0.3), 0.12 * noise(0.05)),
        "spare": 0.3 * tune("F5 A5", 0.06, SOFT, 0.16),
        "goal": 0.4 * tune("F5 A5 C6 F6", 0.08, ring=0.45),
        "ouch": 0.5 * tone(233, 0.5, REED, 98),
        "tick": 0.3 * tone(988, 0.07, BELL),
        "go": 0.45 * tune("F5+A5+C6", 0.1, ring=0.6),
        "cleared": 0.45 * tune("C5 F5 A5 C6 . A5 F5+A5+C6+F6", 0.12, ring=0.7),
        "failed": 0.4 * tune("C5 B4 Bb4 A4", 0.24, REED, 0.5),
        "waltz": _waltz(),
    }
    return wavs(made)


def _waltz() -> Sound:
    bars = [_CHORDS[name] for name in _BARS.split()]
    backing = " ".join(f"{bass} {chord} {chord}" for bass, chord in bars)
    melody = 0.14 * tune(_MELODY, _BEAT, BELL, 0.7)
    return music(6 * _BEAT * len(bars), melody, 0.13 * tune(backing, 2 * _BEAT, SOFT))
