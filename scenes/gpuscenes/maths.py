"""Typst's mathematics as glyph outlines. A formula can run no code and read no file."""

import io
import re
import tempfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from gpumodel.errors import ModelError
from gpuscenes.geometry import Array

MAX_FORMULA = 400
MAX_TERMS = 30

_QUOTED = r'\\.|"(?:\\.|[^"\\])*"'
# Code starts at `#`, `$` leaves the formula, and `std` is the one name in it that reaches Typst's library.
_NOT_MATHEMATICS = re.compile(r'[#$`"]|//|/\*|(?<![^\W_])std(?![^\W_])')
_POINTS = 10
_PAGE = f"#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#set text(size: {_POINTS}pt)\n"


@lru_cache(maxsize=128)
def typeset(source: str, terms: tuple[str, ...] = ()) -> tuple[Array, ...]:
    """The outlines at size 1 with y down: first all that is in no term, then each term wherever it stands.

    Raises `ModelError` for a formula that cannot be set.
    """
    import typst

    if len(source) > MAX_FORMULA or len(terms) > MAX_TERMS:
        raise ModelError(f"A formula has at most {MAX_FORMULA} characters and {MAX_TERMS} terms.")
    if found := _NOT_MATHEMATICS.search(re.sub(_QUOTED, " ", source)):
        mend = "Close the quotes." if found[0] == '"' else f'To show it, put it in quotes: "{found[0]}".'
        raise ModelError(f"A formula holds only mathematics, so it cannot have `{found[0]}`. {mend}")
    try:
        with tempfile.TemporaryDirectory() as empty:
            page = Path(empty, "formula.typ")
            page.write_text(f"{_PAGE}$ {_coloured(source, terms)} $", "utf-8")
            svg = typst.compile(page, root=page.parent, format="svg", ignore_system_fonts=True)
    except typst.TypstError as error:
        hint = ' Put words in quotes, as in "bytes".' if "unknown variable" in str(error) else ""
        raise ModelError(f"This formula cannot be set: {str(error).strip()}.{hint}") from None
    assert isinstance(svg, bytes)
    outlines = _outlines(svg, len(terms) + 1)
    if not any(map(len, outlines)):
        raise ModelError("This formula shows nothing.")
    return outlines


def _coloured(source: str, terms: Sequence[str]) -> str:
    """Each term gets its number as its red, by which its glyphs are told apart."""
    patterns = [rf"(?<![^\W_]){re.escape(term)}(?![^\W_])" for term in sorted(terms, key=len, reverse=True)]

    def colour(match: re.Match[str]) -> str:
        if match[0] not in terms:
            return match[0]
        return f"text(fill: #rgb({terms.index(match[0]) + 1}, 0, 0), {match[0]})"

    coloured = re.sub("|".join([*patterns, _QUOTED]), colour, source)
    for number, term in enumerate(terms, 1):
        if f"#rgb({number}, 0, 0)" not in coloured:
            raise ModelError(f"The term `{term}` is not in the formula `{source}`.")
    return coloured


def _outlines(svg: bytes, count: int) -> tuple[Array, ...]:
    import svgelements

    drawing = svgelements.SVG.parse(io.BytesIO(svg), ppi=72)
    curves: list[list[complex]] = [[] for _ in range(count)]
    for element in drawing.elements():
        if isinstance(element, svgelements.Shape):
            path = abs(svgelements.Path(element))
            filled = element.fill is not None and element.fill.value is not None
            if not filled:  # A fraction's bar, or a root's.
                (left, top, right, bottom), half = path.bbox(), element.implicit_stroke_width / 2
                path = svgelements.Path(
                    svgelements.Rect(left, top - half, right - left, bottom - top + 2 * half)
                )
            term = (element.fill if filled else element.stroke).red
            curves[term if term < count else 0] += [point for segment in path for point in _cubic(segment)]
    em = _POINTS * drawing.width / drawing.viewbox.width
    return tuple(
        np.array([(point.real, point.imag) for point in each]).reshape(-1, 2) / em for each in curves
    )


def _cubic(segment: Iterable[Any]) -> list[complex]:
    if type(segment).__name__ == "Move":
        return []
    start, *controls, end = (complex(point.x, point.y) for point in segment)
    if len(controls) == 2:
        return [start, *controls, end]
    pull = 2 * controls[0] if controls else start + end
    return [start, (start + pull) / 3, (end + pull) / 3, end]
