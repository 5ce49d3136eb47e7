"""Timed words as captions, in SRT and WebVTT."""

import html
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

import srt

from gpulecture.speech.narration import Narration, Word
from gpulecture.speech.spoken import sentence_ends, stay_together

LINE_LENGTH = 42
SHORTEST_MS = 834
LONGEST_MS = 7000
_LINGER_MS = 500
_LEANS_ON_NEXT = re.compile(
    r"an?|the|of|to|in|on|at|by|for|with|from|and|or|its|each|every|is|[\d.,]*\d", re.I
)
_MARKUP = re.compile(r"<(?=[^\s\d=]|[^>]*>)|\{(?=\\)|\\(?=[Nnh{}])|--(?=>)|&(?=#?\w+;)")
_OPENS_CLAUSE = re.compile(r"and|but|or|so|because|which|that|when|while|where|if|then|until|before|after")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    lines: tuple[str, ...]


def make_cues(beats: Iterable[tuple[float, Narration]], total_seconds: float) -> list[Cue]:
    """Captions for beats, each given with the second at which its narration starts."""
    runs: list[list[Word]] = []
    last_start = -math.inf
    for start, narration in beats:
        words = [part for word in narration.words for part in _fit(word, start)]
        if not words:
            continue
        # A beat too brief for a caption of its own is divided along with the next.
        if (words[0].start - last_start) * 1000 >= SHORTEST_MS:
            runs.append([])
        runs[-1] += words
        last_start = words[0].start
    ends = [*(run[0].start for run in runs), total_seconds][1:]
    drafts = [cue for run, end in zip(runs, ends, strict=True) for cue in _divide(run, end)]
    return _schedule(drafts, math.floor(total_seconds * 1000))


def to_srt(cues: Iterable[Cue]) -> str:
    # SRT has no escapes. An invisible word joiner stops players from seeing a tag or a time line.
    # libass hides whatever stands in braces, joiner or not, so those become their full-width twins.
    def literal(text: str) -> str:
        text = text.translate(str.maketrans("{}", "｛｝")) if re.search(r"\{[^}]*\}", text) else text
        return _MARKUP.sub("\\g<0>\u2060", text)

    subtitles = [
        srt.Subtitle(number, timedelta(seconds=cue.start), timedelta(seconds=cue.end), literal(_text(cue)))
        for number, cue in enumerate(cues, 1)
    ]
    return str(srt.compose(subtitles, reindex=False))


def to_vtt(cues: Iterable[Cue]) -> str:
    def clock(seconds: float) -> str:
        return str(srt.timedelta_to_srt_timestamp(timedelta(seconds=seconds))).replace(",", ".")

    blocks = [f"{clock(c.start)} --> {clock(c.end)}\n{html.escape(_text(c), quote=False)}\n" for c in cues]
    return "\n".join(["WEBVTT\n", *blocks])


def _text(cue: Cue) -> str:
    return "\n".join(cue.lines)


def _fit(word: Word, beat_start: float) -> list[Word]:
    """On the lecture's clock. A word that is longer than a line comes in pieces that share its time."""
    cuts = [*range(0, len(word.text), LINE_LENGTH), len(word.text)]
    pace = (word.end - word.start) / len(word.text)
    start = beat_start + word.start
    return [Word(word.text[a:b], start + a * pace, start + b * pace) for a, b in pairwise(cuts)]


def _break_cost(before: str, after: str, ends_sentence: bool) -> float:
    if stay_together(before, after):
        return 10_000
    if ends_sentence:
        return 0
    if before.rstrip("\"”’')")[-1:] in ",;:—–":
        return 2
    if _LEANS_ON_NEXT.fullmatch(before) or before.endswith("."):
        return 20
    return 6 if _OPENS_CLAUSE.fullmatch(after) else 9 if _LEANS_ON_NEXT.fullmatch(after) else 13


def _divide(words: Sequence[Word], next_start: float) -> list[Cue]:
    """The cheapest division of a run of words into cues, by dynamic programming over its breaks."""
    texts = [word.text for word in words]
    breaks = [0.0, *map(_break_cost, texts, texts[1:], sentence_ends(texts)), 0.0]
    starts = [*(word.start for word in words), next_start]
    offsets = [0]
    for text in texts:
        offsets.append(offsets[-1] + len(text) + 1)

    def layout(first: int, stop: int) -> tuple[float, int]:
        """The cost of the best line break, and its place; `stop` for a single line."""
        if offsets[stop] - offsets[first] - 1 <= LINE_LENGTH:
            return 0, stop
        best = (math.inf, stop)
        for cut in range(first + 1, stop):
            top, bottom = offsets[cut] - offsets[first] - 1, offsets[stop] - offsets[cut] - 1
            if top > LINE_LENGTH:
                break
            if bottom <= LINE_LENGTH:
                best = min(best, (breaks[cut] / 2 + abs(top - bottom) / 10, cut))
        return best

    plans = [(0.0, 0, 0)]
    for stop in range(1, len(words) + 1):
        options = []
        inner_ends = 0
        for first in reversed(range(stop)):
            cost, cut = layout(first, stop)
            if cost == math.inf:
                break
            ms = (words[stop - 1].end - words[first].start) * 1000
            cost += 4 + breaks[stop] + 40 * (ms < SHORTEST_MS) + 1000 * (ms > LONGEST_MS)
            cost += 500 * ((starts[stop] - starts[first]) * 1000 < SHORTEST_MS)  # It would delay the next.
            # A cue holds whole sentences, or part of one.
            cost += inner_ends * (4 if breaks[first] == breaks[stop] == 0 else 15)
            options.append((plans[first][0] + cost, first, cut))
            inner_ends += breaks[first] == 0
        plans.append(min(options))

    cues = []
    stop = len(words)
    while stop:
        _, first, cut = plans[stop]
        lines = tuple(" ".join(line) for line in (texts[first:cut], texts[cut:stop]) if line)
        cues.append(Cue(words[first].start, words[stop - 1].end, lines))
        stop = first
    return cues[::-1]


def _schedule(drafts: Sequence[Cue], total_ms: int) -> list[Cue]:
    """Whole milliseconds, moved from the speech only as far as it takes to give each cue its time."""
    shortest = min(SHORTEST_MS, total_ms // max(len(drafts), 1))
    starts: list[int] = []
    for draft in drafts:
        starts.append(max(round(draft.start * 1000), starts[-1] + shortest if starts else 0))
    cues = []
    limit = total_ms
    for draft, wanted in zip(reversed(drafts), reversed(starts), strict=True):
        start = min(wanted, limit - shortest)
        end = min(max(round(draft.end * 1000) + _LINGER_MS, start + shortest), start + LONGEST_MS, limit)
        cues.append(Cue(start / 1000, end / 1000, draft.lines))
        limit = start
    return cues[::-1]
