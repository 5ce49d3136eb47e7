"""Finds the word of a sentence that `at:` names."""

import re

from gpumodel.printing import as_sold

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+)?")


def _tokens(word: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"(?<=\d),(?=\d)", "", as_sold(word).casefold()))


def find_cue(phrase: str, text: str) -> int | None:
    """The index in `text.split()` where the phrase first starts, ignoring case and punctuation.

    Part of a word, as `bound` is of `memory-bound`, counts only where no whole word matches.
    """
    wanted = _tokens(phrase)
    located = [(index, token) for index, word in enumerate(text.split()) for token in _tokens(word)]
    owners, tokens = [index for index, _ in located], [token for _, token in located]
    starts = [
        start for start in range(len(tokens)) if wanted and tokens[start : start + len(wanted)] == wanted
    ]

    def cuts_a_word(start: int) -> bool:
        edges = (start, start + len(wanted))
        return any(0 < edge < len(owners) and owners[edge - 1] == owners[edge] for edge in edges)

    return owners[min(starts, key=cuts_a_word)] if starts else None
