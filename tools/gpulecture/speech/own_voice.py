"""Prepares a creator's recording as the voice's sentences are prepared: trimmed, levelled and timed."""

import math
from itertools import pairwise
from typing import BinaryIO

import numpy as np
from scipy.signal import butter, sosfilt

from gpulecture.speech.engine import Samples
from gpulecture.speech.levelling import level
from gpulecture.speech.recording import Span, Timing, pack
from gpulecture.speech.sound_files import RATE, UnusableSound, decode

_STEP = 0.01
_RUMBLE_HZ = 50
_SILENT_DB = -70
_SHORTEST_PAUSE = 0.12
_SHORTEST_SPEECH = 0.08
_SHORTEST_WORD = 0.2
_LONGEST_TAP = 0.7
# Room for a soft first or last consonant.
_BEFORE, _AFTER = 0.08, 0.15
_FADE_SECONDS = 0.02


def prepare(file: BinaryIO) -> bytes:
    """In the form that `gpulecture.speech.recording` reads. The spans are the stretches between pauses."""
    samples = decode(file)
    samples = sosfilt(butter(2, _RUMBLE_HZ, "highpass", fs=RATE, output="sos"), samples - samples.mean())
    samples = _without_taps(samples)
    stretches = _speech(samples)
    if not stretches:
        raise UnusableSound("is silent. Record it again")
    start = max(stretches[0][0] - _BEFORE, 0)
    samples = samples[round(start * RATE) : round((stretches[-1][1] + _AFTER) * RATE)]
    position = np.arange(len(samples))
    fade = np.minimum(np.minimum(position, position[::-1]) / (_FADE_SECONDS * RATE), 1)
    # The loudness meter ignores very quiet sound, so it starts from full scale.
    levelled = level((samples * fade / np.abs(samples).max()).astype(np.float32), RATE)
    spans = tuple((round(first - start, 3), round(last - start, 3)) for first, last in stretches)
    return pack(Timing(len(samples) / RATE, spans), RATE, (levelled * 32767).round().astype("<i2").tobytes())


def _without_taps(samples: Samples) -> Samples:
    """Cuts off the knocks of starting and stopping the recorder, which may be louder than the words."""
    stretches = _speech(samples)
    # The silence between each stretch and the next, which a tap needs more of the more it is like a word.
    gaps = [after[0] - before[1] for before, after in pairwise(stretches)]
    needs = [_silence_that_marks_a_tap(samples[round(a * RATE) : round(b * RATE)]) for a, b in stretches]
    start, end = 0.0, len(samples) / RATE
    first = 0
    for index, gap in enumerate(gaps):
        if gap >= max(needs[first : index + 1]):
            first, start = index + 1, stretches[index][1] + gap / 2
    stop = len(stretches)
    for index in reversed(range(first, len(gaps))):
        if gaps[index] >= max(needs[index + 1 : stop]):
            stop, end = index + 1, stretches[index][1] + gaps[index] / 2
    return samples[round(start * RATE) : round(end * RATE)]


def _silence_that_marks_a_tap(sound: Samples) -> float:
    """A knock is loudest at once and dies away, where a word swells. No word alone is very brief."""
    seconds, power = len(sound) / RATE, np.square(sound)
    dies_away = power.argmax() < 0.025 * RATE and power[: len(power) // 3].sum() > 0.8 * power.sum()
    if seconds < _LONGEST_TAP and dies_away:
        return 0.3
    return 1.5 if seconds < _SHORTEST_WORD else math.inf


def _speech(samples: Samples) -> list[Span]:
    """Where the sound stands clear of the room's noise, for longer than a click."""
    size = round(_STEP * RATE)
    if len(samples) < _SHORTEST_SPEECH * RATE:
        return []
    power = np.square(samples[: len(samples) // size * size]).reshape(-1, size).mean(axis=1)
    decibels = 10 * np.log10(power + 1e-12)
    # A click may be the loudest thing, and a short word a small share of a long file.
    loud, noise = np.sort(decibels)[-round(_SHORTEST_SPEECH / _STEP)], np.percentile(decibels, 5)
    if loud < _SILENT_DB:
        return []
    threshold = np.clip(noise + 8, loud - 35, loud - 15)
    edges = np.flatnonzero(np.diff(decibels > threshold, prepend=False, append=False)) * _STEP
    stretches: list[Span] = []
    for start, end in edges.reshape(-1, 2).tolist():
        joins = stretches and start - stretches[-1][1] < _SHORTEST_PAUSE
        stretches.append((stretches.pop()[0] if joins else start, end))
    return [(start, end) for start, end in stretches if end - start >= _SHORTEST_SPEECH]
