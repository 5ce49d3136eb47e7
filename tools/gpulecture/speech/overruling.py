"""Finds a caption's words among the other words that `spoken:` gives the voice."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from gpulecture.speech.spoken import Captioned, Spoken


def overruled(caption: Spoken, voiced: Spoken) -> Spoken:
    """Words that both have are heard together. Those between share the stretch between."""
    if caption.written == voiced.written:
        return voiced
    ours, theirs = _words(caption), _words(voiced)
    edges = [position for _, position in theirs] + [float(len(voiced.said))]

    def edge(index: float) -> float:
        whole = min(int(index), len(theirs) - 1)
        return edges[whole] + (index - whole) * (edges[whole + 1] - edges[whole]) if theirs else 0.0

    stretches: dict[int, tuple[float, float]] = {}
    matcher = SequenceMatcher(None, [word for word, _ in ours], [word for word, _ in theirs], autojunk=False)
    for _, first, stop, other_first, other_stop in matcher.get_opcodes():
        for step, (_, position) in enumerate(ours[first:stop]):
            share = (other_stop - other_first) / (stop - first)
            start, end = edge(other_first + step * share), edge(other_first + (step + 1) * share)
            stretches[int(position)] = (stretches.get(int(position), (start, end))[0], end)
    captioned: list[Captioned] = []
    for index, text in enumerate(caption.written):
        now = captioned[-1].end if captioned else 0.0
        captioned.append(Captioned(text, *stretches.get(index, (now, now))))
    return replace(voiced, captioned=tuple(captioned))


def _words(spoken: Spoken) -> list[tuple[str, float]]:
    """Each word as it is said, and where it starts, counted in items."""
    items = [re.findall(r"[^\W_]+", item.casefold()) for item in spoken.said]
    return [
        (word, index + n / len(words)) for index, words in enumerate(items) for n, word in enumerate(words)
    ]
