"""Project Pachinko's sounds, and its two tunes."""

from functools import cache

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

# Both are in the key of the tunes, so that any run of bounces and catches is in harmony.
PLINKS = ("E6", "G6", "A6", "B6", "D7")
CATCHES = ("G4", "A4", "B4", "D5", "E5", "G5", "A5", "B5")

_ROUND = """
    E5 . G5 E5 . B4 D5 . | E5 . G5 A5 . G5 E5 . | C5 . E5 G5 . E5 C5 . | D5 . F#5 A5 . F#5 D5 . |
    B5 . A5 G5 . E5 G5 . | A5 G5 E5 . D5 E5 . . | C5 E5 G5 . A5 G5 E5 . | F#5 . D5 . B4 D5 F#5 .
"""
_ROUND_BASS = ("E2 E3", "E2 E3", "C2 C3", "D2 D3", "G2 G3", "A2 A3", "C2 C3", "B1 B2")
_SHOP = """
    B4 . D5 . G5 . D5 B4 | C5 . E5 . G5 . . . | A4 . C5 E5 . D5 C5 . | D5 . . F#5 A5 . . . |
    G5 . F#5 G5 D5 . B4 . | E5 . C5 . A4 . . . | A4 B4 C5 . D5 . F#4 . | G4 . . . . . . .
"""
_SHOP_BASS = ("G2 B3+D4", "C3 E3+G3", "A2 C4+E4", "D3 F#3+A3") * 2


@cache
def sounds() -> dict[str, bytes]:
    made = {
        **{note: 0.035 * tone(pitch(note), 0.09, BELL) for note in PLINKS},
        **{note: 0.3 * tone(pitch(note), 0.14, glide_to=2 * pitch(note)) for note in CATCHES},
        "knock": 0.09 * tone(210, 0.05, glide_to=150),
        "gold": 0.4 * tune("G5 B5 D6 G6", 0.05, ring=0.4),
        "gift": 0.35 * tune("D5 A5 D6 A6", 0.06, REED, 0.2),
        "thud": together(0.25 * tone(110, 0.12, glide_to=55), 0.16 * noise(0.14, 6)),
        "rumble": together(0.45 * tone(82, 0.5, REED, 60), 0.3 * noise(0.5, 40)),
        "jump": 0.22 * tone(260, 0.16, REED, 620),
        "ouch": together(0.5 * tone(300, 0.35, REED, 90), 0.4 * noise(0.2, 3)),
        "block": together(0.35 * tone(1320, 0.3, BELL), 0.25 * noise(0.12)),
        "equip": 0.35 * tone(330, 0.35, REED, 1320),
        "refuse": 0.28 * tune("E3 E3", 0.09, REED, 0.08),
        "buy": together(0.4 * tune("B5 E6", 0.07, ring=0.35), 0.12 * noise(0.05)),
        "tick": 0.3 * tone(784, 0.09, BELL),
        "go": 0.45 * tune("G5+B5+D6", 0.1, ring=0.6),
        "survived": 0.45 * tune("D5 G5 B5 D6 . B5 G5+B5+D6+G6", 0.11, ring=0.7),
        "knocked_out": together(0.45 * tune("B4 G4 E4 B3", 0.2, REED, 0.5), 0.5 * noise(0.3, 8)),
        "round": _over_bass(_ROUND, _ROUND_BASS, 0.2, bass_notes=8),
        "shop": _over_bass(_SHOP, _SHOP_BASS, 0.24, bass_notes=4),
    }
    return wavs(made)


def _over_bass(melody: str, bars: tuple[str, ...], beat: float, bass_notes: int) -> Sound:
    """Eight beats to a bar, over a bass that rocks between each bar's two notes."""
    bass = " ".join(f"{pair} " * (bass_notes // 2) for pair in bars)
    voices = (
        0.11 * tune(melody, beat, SOFT, 0.35),
        0.13 * tune(bass, beat * 8 / bass_notes, REED, 0.22),
    )
    return music(8 * beat * len(bars), *voices)
