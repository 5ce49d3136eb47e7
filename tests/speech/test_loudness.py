"""Our meter against pyloudnorm and SciPy."""

import numpy as np
import pyloudnorm
import pytest
from scipy.signal import resample_poly

from gpulecture.speech.loudness import loudness, true_peaks
from gpulecture.speech.recording import read_samples
from support.sounds import bursts


@pytest.mark.parametrize("rate", [16_000, 22_050, 24_000, 48_000])
def test_quiet_stretches_are_gated_out_as_pyloudnorm_does(rate):
    samples = bursts([(0.5, 2), (4, 4.5)], 6, rate, noise=0.01)
    assert loudness(samples, rate) == pytest.approx(
        pyloudnorm.Meter(rate).integrated_loudness(samples), abs=0.1
    )
    assert loudness(samples * 0, rate) == -np.inf


def test_speech_measures_the_same(spoken_beats):
    rate, data = read_samples(spoken_beats[1][2][0])
    samples = np.frombuffer(data, "<i2") / 32768
    assert loudness(samples, rate) == pytest.approx(
        pyloudnorm.Meter(rate).integrated_loudness(samples), abs=0.2
    )
    assert true_peaks(samples).max() == pytest.approx(np.abs(resample_poly(samples, 4, 1)).max(), rel=0.02)


def test_a_peak_between_samples_is_seen():
    samples = np.sin(np.pi / 2 * np.arange(4000) + np.pi / 4) * np.hanning(4000)
    assert np.abs(samples).max() < 0.71
    assert true_peaks(samples).max() == pytest.approx(1, abs=0.01)
