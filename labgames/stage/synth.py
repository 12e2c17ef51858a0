"""A small synthesiser, from which each game makes its own sounds and music."""

import io
import wave
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]

RATE = 22_050
# An instrument is the strength of each harmonic.
BELL = (1, 0.1, 0.35, 0, 0.12)
SOFT = (1, 0.25, 0.05)
REED = (1, 0.1, 0.45, 0.05, 0.25, 0, 0.12)

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(note: str) -> float:
    """The frequency of a note such as "A4", "F#5" or "Bb3"."""
    semitone = _SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * int(note[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def tone(
    hz: float, seconds: float, voice: Sequence[float] = SOFT, glide_to: float | None = None
) -> Sound:
    """A struck note that dies away."""
    count = round(seconds * RATE)
    phase = np.cumsum(np.geomspace(hz, glide_to or hz, count)) * 2 * np.pi / RATE
    # Harmonics above half the sample rate would fold back as noise.
    harmonics = [(n, strength) for n, strength in enumerate(voice, 1) if n * hz < RATE / 2]
    shape: Sound = np.sum([strength * np.sin(n * phase) for n, strength in harmonics], axis=0)
    return shape / sum(voice) * _envelope(count)


def noise(seconds: float, dullness: int = 1) -> Sound:
    """A hiss that dies away. More `dullness` makes it a puff."""
    count = round(seconds * RATE)
    hiss = np.random.default_rng(0).uniform(-1, 1, count)
    return np.convolve(hiss, np.ones(dullness) / np.sqrt(dullness), "same") * _envelope(count) / 2


def tune(notes: str, beat: float, voice: Sequence[float] = BELL, ring: float = 0.4) -> Sound:
    """One note a beat, as in "C5 E5 . G4+C5": a dot rests, and a plus joins a chord."""
    beats = notes.replace("|", " ").split()
    chords = {
        round(index * beat * RATE): chord.split("+")
        for index, chord in enumerate(beats)
        if chord != "."
    }
    tones = {note: tone(pitch(note), ring, voice) for note in set().union(*chords.values())}
    mixed = np.zeros(max(chords) + round(ring * RATE))
    for start, chord in chords.items():
        for note in chord:
            mixed[start : start + len(tones[note])] += tones[note] / len(chord)
    return mixed


def together(*sounds: Sound) -> Sound:
    mixed = np.zeros(max(map(len, sounds)))
    for sound in sounds:
        mixed[: len(sound)] += sound
    return mixed


def music(seconds: float, *voices: Sound) -> Sound:
    """Mix and cut to `seconds`, with the tail laid over the start, so that it loops seamlessly."""
    mixed, count = together(*voices), round(seconds * RATE)
    return together(np.zeros(count), mixed[:count], mixed[count:])


def wavs(sounds: Mapping[str, Sound]) -> dict[str, bytes]:
    return {name: wav(sound) for name, sound in sounds.items()}


def wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((np.tanh(sound) * 32_767).astype("<i2").tobytes())
    return file.getvalue()


def _envelope(count: int) -> Sound:
    # The short rise and the fall to exactly zero keep the speaker from clicking.
    fall = np.linspace(1, 0, count) ** 2.5
    return np.minimum(np.arange(count) / (0.004 * RATE), 1) * fall
