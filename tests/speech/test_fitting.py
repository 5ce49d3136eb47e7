"""Word times found from pauses alone, against the voice's own phoneme times for the same sound."""

import numpy as np

from gpulecture.speech.fitting import fit_words
from gpulecture.speech.own_voice import prepare
from gpulecture.speech.recording import read_timing
from gpulecture.speech.soundtrack import RATE, BeatSound, pcm
from support.sounds import write_sound


def test_words_of_real_speech_are_placed_closely(spoken_beats, tmp_path):
    errors = []
    for spoken, truth, files in spoken_beats:
        beat = BeatSound(round(truth.seconds * 10) + 2, tuple(zip(truth.sentence_starts, files, strict=True)))
        samples = np.frombuffer(b"".join(pcm([beat], 10)), "<f4")
        with write_sound(tmp_path / "take.wav", samples, RATE).open("rb") as file:
            fitted = fit_words(spoken, read_timing(prepare(file)))
        errors += [abs(a.start - b.start) for a, b in zip(fitted.words, truth.words, strict=True)]
    print(f"{len(errors)} words: mean {np.mean(errors):.2f} s, worst {max(errors):.2f} s")
    assert np.mean(errors) < 0.15
    assert max(errors) < 0.5
