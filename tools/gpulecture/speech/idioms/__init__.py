"""Rewrites what only a reader understands, such as `$40k` or `Fig. 3`, as plainer text."""

import re
from collections.abc import Sequence

from gpulecture.speech.idioms import abbreviations, amounts, characters, notation
from gpulecture.speech.idioms.rules import JOIN

_RULES = (*notation.ADDRESSES, *amounts.RULES, *abbreviations.RULES, *notation.RULES, *characters.RULES)
_BULLET = re.compile(r"[-*+•·–▪◦]")
_WRAPPED_LENGTH = 50


def plain_items(items: Sequence[str]) -> list[str]:
    """For each item, any number of plainer ones."""
    text = " ".join(map(characters.ordinary, items))
    for rule in _RULES:
        text = rule(text)
    return [item.replace(JOIN, " ") for item in text.split(" ")] if items else []


def listed_items(text: str) -> list[str]:
    """`text.split()`, where each line of a list ends a sentence and has lost its bullet.

    A long line with no bullet after it is prose, wrapped by its writer.
    """
    lines = [line.split() for line in text.splitlines() if line.strip()]
    if len(lines) < 2:
        return text.split()
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        is_long = len(" ".join(line)) >= _WRAPPED_LENGTH
        runs_on = following is None or (is_long and not re.fullmatch(r"\d+[.)]|\W", following[0]))
        if not runs_on and line[-1].rstrip("\"”’')")[-1:] not in ".,;:!?":
            line[-1] += "."
    return [item for first, *rest in lines for item in ("" if _BULLET.fullmatch(first) else first, *rest)]
