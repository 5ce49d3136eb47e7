"""A rewriting that keeps the number of items, so that every caption word keeps its own time."""

import re
from collections.abc import Callable

JOIN = "\x1f"
"""A space inside an item. Patterns take it for white space."""
START = r"(?<![\w.])"

Rule = Callable[[str], str]


def rule(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Rule:
    """A match that spans items leaves its last words to the later ones."""

    def replaced(match: re.Match[str]) -> str:
        words = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
        if words == match[0]:
            return words
        spaces = match[0].count(" ")
        items = words.rsplit(" ", spaces)
        return " ".join(item.replace(" ", JOIN) for item in items) + " " * (spaces + 1 - len(items))

    return lambda text: re.sub(pattern, replaced, text)


def words_before(match: re.Match[str]) -> str:
    """The few before a match, which is all that any rule needs."""
    return match.string[max(match.start() - 30, 0) : match.start()]


def words_after(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + 40]
