"""A kernel's source as rows that fit the frame at a size to read."""

import re
from dataclasses import dataclass

from gpumodel.traces.listing import Listing

COLUMNS, MOST_ROWS = 70, 4
_DEEPEST_INDENT = 16
_STRING = r"""\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_PIECE = re.compile(rf"{_STRING}|#.*|\\\n|[\s\S]")


@dataclass(frozen=True)
class Row:
    """`lines` are the listing's statements that it is part of: none for a `def` or an `else`."""

    text: str
    lines: tuple[int, ...]


def _statements(text: str) -> list[tuple[int, int, str]]:
    """Each one's first and last row from 0, and its words on one row, without comments."""
    found, words, depth, first, row = [], "", 0, 0, 0
    for piece in _PIECE.findall(text + "\n"):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == "\n" and depth <= 0:
            if words.strip() and not re.fullmatch(rf"[rR]?(?:{_STRING})", words.strip()):
                found.append((first, row, words))
            words, first = "", row + 1
        elif not piece.startswith("#"):
            words += " " if piece == "\\\n" else piece
        row += piece.count("\n")
    return found


def _wrapped(indent: int, words: str) -> list[str]:
    """Broken late in the row and outside as many brackets as may be."""
    words = re.sub(r"(?<=[(\[]) |,? (?=[)\]])", "", " ".join(words.split()))
    rows, rest = list[str](), " " * indent + words
    while len(rest) > COLUMNS:
        if len(rows) == MOST_ROWS - 1:
            return [*rows, rest[: COLUMNS - 1] + "…"]

        def awkwardness(at: int, rest: str = rest) -> float:
            depth = sum(map(rest[:at].count, "([")) - sum(map(rest[:at].count, ")]"))
            natural = rest[at - 1] == "," or rest[at + 1] in "+-&|"
            return 32 * depth - 12 * natural - at + 60 * (len(rest) - at + indent + 3 > COLUMNS)

        spaces = [at for at in range(COLUMNS // 3, min(COLUMNS + 1, len(rest) - 1)) if rest[at] == " "]
        cut = min(spaces, key=awkwardness, default=COLUMNS)
        rows.append(rest[:cut])
        rest = " " * (indent + 4) + rest[cut:].lstrip()
    return [*rows, rest]


def rows_of(listing: Listing, function: int) -> tuple[Row, ...]:
    source, rows, levels = listing.functions[function], [], list[int]()
    for first, last, words in _statements(source.text):
        margin = len(words) - len(words.lstrip())
        levels = [*(level for level in levels if level < margin), margin]
        lines = tuple(
            index
            for index, line in enumerate(listing.lines)
            if line.function == function and first <= line.first - source.first <= last
        )
        rows += [Row(text, lines) for text in _wrapped(min(_DEEPEST_INDENT, 2 * len(levels) - 2), words)]
    return tuple(rows)
