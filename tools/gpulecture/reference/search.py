"""Finds scene kinds by the words that describe them."""

import re
from collections.abc import Iterable

from gpulecture.reference.kinds import Summary


def search(kinds: Iterable[Summary], query: str) -> list[Summary]:
    """Those that have each of the query's words, singular or plural. The likeliest come first."""
    scored = [(kind, [_score(kind, word) for word in _words(query)]) for kind in kinds]
    return [kind for kind, scores in sorted(scored, key=lambda each: -sum(each[1])) if scores and all(scores)]


def _score(kind: Summary, word: str) -> int:
    details = [
        *(f"{step.name} {step.description}" for step in kind.steps),
        *(f"{each.name} {each.description} {each.allowed}" for each in kind.parameters),
        *(re.sub(r"\$\{[^}]*\}", " ", label) for label in kind.labels.values()),
    ]
    weighted = [(100, kind.name), (20, kind.description), *((1, text) for text in details)]
    return sum(weight for weight, text in weighted if word in _words(text))


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold())]
