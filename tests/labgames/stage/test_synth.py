import io
import wave

import numpy as np
import pytest

from labgames.stage import synth


@pytest.mark.parametrize(
    ("note", "hz"), [("A4", 440), ("C4", 261.63), ("Bb3", 233.08), ("F#5", 739.99)]
)
def test_a_note_comes_out_of_the_wav_at_its_pitch(note, hz):
    with wave.open(io.BytesIO(synth.wav(synth.tune(note, 1, ring=1)))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
    assert np.abs(np.fft.rfft(samples)).argmax() == pytest.approx(hz, abs=1)
    assert samples[0] == samples[-1] == 0


def test_a_loop_has_its_exact_length_and_keeps_the_tail():
    sound = synth.tone(440, 1.5)
    loop = synth.music(1, sound)
    assert len(loop) == synth.RATE
    assert loop.sum() == pytest.approx(sound.sum())
