"""Trims, levels and limits one sentence, so that any run of sentences is level too."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gpulecture.speech.engine import Samples, Utterance
from gpulecture.speech.loudness import loudness, true_peaks

# Pauses between sentences pull a whole track a little below its sentences, to -16 LUFS.
SENTENCE_LUFS = -15.7
# AAC overshoots; this leaves it room under the -1 dB true peak that the track must keep to.
CEILING_DB = -3.0
_LIMITER_SECONDS = 0.012
_SILENCE = 10 ** (-45 / 20)
_MARGIN_SECONDS = 0.02


def trim(utterance: Utterance) -> Utterance:
    """Cuts the silence from both ends, so that pauses are the narration's to choose."""
    rate, size = utterance.rate, np.abs(utterance.samples)
    loud = np.flatnonzero(size >= size.max() * _SILENCE)
    margin = round(_MARGIN_SECONDS * rate)
    first, last = max(int(loud[0]) - margin, 0), min(int(loud[-1]) + margin, len(size))
    position = np.arange(last - first)
    fade = np.minimum(np.minimum(position, position[::-1]) / (margin / 4), 1).astype(np.float32)

    def shifted(seconds: float) -> float:
        return min(max(round(seconds - first / rate, 4), 0.0), (last - first) / rate)

    spans = tuple((shifted(start), shifted(end)) for start, end in utterance.spans)
    return Utterance(utterance.samples[first:last] * fade, rate, spans)


def level(samples: Samples, rate: int) -> Samples:
    peaks = true_peaks(samples)
    result, gain = samples, 1.0
    for _ in range(4):  # Limiting takes loudness away, which the next round restores.
        # The meter needs 0.4 s, so a short word is measured repeated.
        measured = loudness(np.resize(result, max(len(result), rate)), rate)
        if not np.isfinite(measured):
            break
        gain *= 10 ** ((SENTENCE_LUFS - measured) / 20)
        result = (samples * gain * _limiter(peaks * gain, rate)).astype(np.float32)
    return result


def _limiter(peaks: Samples, rate: int) -> Samples:
    """A smooth gain that is never more than the ceiling allows: its average spans only held minima."""
    allowed = 1 / np.maximum(peaks / 10 ** (CEILING_DB / 20), 1)
    window = round(_LIMITER_SECONDS * rate) | 1
    gain = sliding_window_view(np.pad(allowed, window, "edge"), 2 * window + 1).min(axis=1)
    for _ in range(2):
        gain = np.convolve(
            np.pad(gain, window // 2, "edge"), np.full(window, 1 / window, np.float32), "valid"
        )
    return np.asarray(gain, np.float32)
