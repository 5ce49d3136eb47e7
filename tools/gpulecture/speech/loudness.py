"""The loudness and peaks of one sentence, by ITU-R BS.1770.

pyloudnorm measures the same, and the tests hold this to it. Importing it, with SciPy, would take a speaking
worker as long as loading its voice, and every reworded sentence would wait for that.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gpulecture.speech.engine import Samples

_BLOCK_SECONDS = 0.4
_OVERSAMPLING = 4
# The standard's two filters at 48 kHz, as numerator and denominator: a shelf for the head, and a high-pass.
_K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def loudness(samples: Samples, rate: int) -> float:
    """In LUFS, for mono sound of at least 0.4 s. Silence gives minus infinity."""
    size = _padded(len(samples))
    spectrum = np.fft.rfft(samples, size)
    turn = np.exp(2j * np.pi * np.fft.rfftfreq(size, 1 / rate) / 48_000)
    for above, below in _K_WEIGHTING:
        spectrum *= np.polyval(above, turn) / np.polyval(below, turn)
    power = np.square(np.fft.irfft(spectrum, size)[: len(samples)])
    block = round(_BLOCK_SECONDS * rate)
    blocks = sliding_window_view(power, block)[:: block // 4].mean(axis=1)
    audible = blocks[blocks > 10 ** ((-70 + 0.691) / 10)]
    if not audible.size:
        return -np.inf
    return float(10 * np.log10(audible[audible > audible.mean() / 10].mean()) - 0.691)


def true_peaks(samples: Samples) -> Samples:
    """For each sample, the most that the wave reaches between it and the next."""
    size = _padded(len(samples))
    finer = np.fft.irfft(np.fft.rfft(samples, size), size * _OVERSAMPLING) * _OVERSAMPLING
    return np.asarray(np.abs(finer).reshape(-1, _OVERSAMPLING).max(axis=1)[: len(samples)], np.float32)


def _padded(length: int) -> int:
    """A length that is quick to transform, with room for the filters to ring out."""
    step = 1 << max(length.bit_length() - 4, 12)
    return (length // step + 2) * step
