"""Times a beat's words by a recording of them, without recognising speech.

Each pause is matched to a gap between words, the longest first, and punctuation attracts it.
Between pauses, words share the time as the estimate does.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from gpulecture.speech.narration import Narration, estimate, timed_words
from gpulecture.speech.recording import Span, Timing
from gpulecture.speech.spoken import Spoken

# How far a mark draws a full pause from where the estimate puts it, in seconds per root second of speech.
_PULL = dict.fromkeys(".!?", 0.5) | dict.fromkeys(",;:", 0.25)
_FULL_PAUSE = 0.3


def fit_words(spoken: Spoken, recorded: Timing) -> Narration:
    """`recorded.spans` are the stretches of speech between pauses."""
    guesses = zip(estimate(replace(spoken, captioned=None)).words, spoken.said, strict=True)
    said = [(word.end - word.start, _PULL.get(item[-1], 0.0)) for word, item in guesses if item]
    return Narration(recorded.seconds, timed_words(spoken, _place(said, recorded.spans)), (0.0,))


def _place(words: Sequence[tuple[float, float]], stretches: Sequence[Span]) -> Iterator[Span]:
    """Each word is its estimated length, and the pull of the mark after it."""
    ends = list(accumulate((length for length, _ in words), initial=0.0))
    if len(stretches) == 1 or len(words) < 2:
        start, seconds = stretches[0][0], stretches[-1][1] - stretches[0][0]
        for index in range(len(words)):
            yield start + seconds * ends[index] / ends[-1], start + seconds * ends[index + 1] / ends[-1]
        return
    pause, after = max((stretches[n][0] - stretches[n - 1][1], n) for n in range(1, len(stretches)))
    voiced = list(accumulate((end - start for start, end in stretches), initial=0.0))
    reach = math.sqrt(voiced[-1]) * min(1, pause / _FULL_PAUSE)

    def misfit(cut: int) -> float:
        return abs(ends[cut] / ends[-1] * voiced[-1] - voiced[after]) - reach * words[cut - 1][1]

    cut = min(range(1, len(words)), key=misfit)
    yield from _place(words[:cut], stretches[:after])
    yield from _place(words[cut:], stretches[after:])
