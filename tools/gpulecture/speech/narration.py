"""A beat's text as sentences to speak, and as words in time."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from gpulecture.speech.jobs import SpeechJob
from gpulecture.speech.recording import Span, Timing
from gpulecture.speech.spoken import Spoken
from gpulecture.speech.voices import Voice

SENTENCE_GAP = 0.35
BEAT_GAP = 0.45
"""The pause for a timeline to leave between beats; the default pace allows for it."""
_CLAUSE_GAP = 0.15
# The voice's memory grows with a sentence's length, so longer ones are spoken in parts.
_MOST_CHARACTERS = 200
# A least-squares fit to the default voice.
_SECONDS_PER_ITEM = 0.05
_SECONDS_PER_LETTER = 0.069
_SECONDS_PER_INITIAL = 0.096


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Narration:
    """Times count from the beat's first sound. `seconds` includes no pause after the last."""

    seconds: float
    words: tuple[Word, ...]
    """One for each item of the written text's `split()`; an unspoken one takes no time."""
    sentence_starts: tuple[float, ...] = ()
    """When the recording of each of `sentence_jobs` starts."""


def sentence_jobs(spoken: Spoken, voice: Voice, pace: float = 1.0) -> tuple[SpeechJob, ...]:
    return tuple(SpeechJob(tuple(items), voice, pace) for items in _sentences(spoken))


def narrate(spoken: Spoken, timings: Sequence[Timing]) -> Narration:
    """Lays out the `read_timing` of each of `sentence_jobs`' results."""
    spans: list[tuple[float, float]] = []
    starts = []
    end = gap = 0.0
    for items, timing in zip(_sentences(spoken), timings, strict=True):
        start = end + gap
        starts.append(start)
        spans += [(start + first, start + last) for first, last in timing.spans]
        end = start + timing.seconds
        gap = SENTENCE_GAP if items[-1][-1] in ".!?" else _CLAUSE_GAP
    return Narration(end, timed_words(spoken, iter(spans)), tuple(starts))


def timed_words(spoken: Spoken, spans: Iterator[Span]) -> tuple[Word, ...]:
    """The captions' words, given a span for each item that is said."""
    words: list[Word] = []
    for written, said in zip(spoken.written, spoken.said, strict=True):
        now = words[-1].end if words else 0.0
        words.append(Word(written, *(next(spans) if said else (now, now))))
    if spoken.captioned is None:
        return tuple(words)

    def time(position: float, item: int) -> float:
        if not 0 <= item < len(words):
            return words[-1].end if item > 0 and words else 0.0
        return words[item].start + (position - item) * (words[item].end - words[item].start)

    captions = []
    for each in spoken.captioned:
        start = time(each.start, math.floor(each.start))
        captions.append(Word(each.text, start, max(start, time(each.end, math.ceil(each.end) - 1))))
    return tuple(captions)


def estimate(spoken: Spoken, pace: float = 1.0) -> Narration:
    """The timing that the default voice would roughly give, without a voice."""
    return narrate(spoken, [_estimate_sentence(items, pace) for items in _sentences(spoken)])


def _estimate_sentence(items: Sequence[str], pace: float) -> Timing:
    ends = list(accumulate(_estimate_item(item) / pace for item in items))
    return Timing(ends[-1], tuple(pairwise([0.0, *ends])))


def _estimate_item(item: str) -> float:
    letters = sum(character.isalnum() for character in item)
    initials = len(re.findall(r"[A-Z](?![a-z])", item))
    return _SECONDS_PER_ITEM + letters * _SECONDS_PER_LETTER + initials * _SECONDS_PER_INITIAL


def _sentences(spoken: Spoken) -> list[list[str]]:
    sentences: list[list[str]] = [[]]
    for item in filter(None, spoken.said):
        sentences[-1].append(item)
        if item[-1] in ".!?":
            sentences.append([])
    return [part for sentence in sentences if sentence for part in _parts(sentence)]


def _parts(items: list[str]) -> list[list[str]]:
    """Halves a long sentence, at a comma if one is near the middle."""
    length = len(" ".join(items))
    if length <= _MOST_CHARACTERS or len(items) == 1:
        return [items]

    def awkwardness(cut: int) -> float:
        return abs(len(" ".join(items[:cut])) / length - 0.5) + 0.35 * (items[cut - 1][-1] not in ",;:")

    cut = min(range(1, len(items)), key=awkwardness)
    return _parts(items[:cut]) + _parts(items[cut:])
