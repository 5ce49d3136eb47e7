"""Glyph outlines from the packaged fonts or a theme's. No system font or markup is involved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from string import ascii_letters, digits
from typing import Any
from unicodedata import bidirectional, mirrored

import fontpkg
import numpy as np
import uharfbuzz
from bidi import get_display
from bidi.mirror import MIRRORED

from gpuscenes.geometry import Array
from gpuscenes.theme import Face as Face
from gpuscenes.theme import FontFile

CAP_HEIGHT = 0.727
_FACES: dict[Face, tuple[str, int]] = {
    "regular": ("Inter", 480),
    "bold": ("Inter", 700),
    "mono": ("JetBrains Mono", 450),
}
# Code is shown as typed: `->` and `<=` must not turn into arrows and signs.
_NO_LIGATURES = {"calt": False, "liga": False}
_SAMPLE = "The 32 threads of a warp share one instruction"
_LEAST_SCALE = 0.85
_TAG = "\u034f"  # Invisible, and takes the direction of the character before it.

_in_use: dict[str, FontFile] = {}


@dataclass(frozen=True)
class Run:
    """One line of text at size 1, from the origin along the baseline, y up: four points to a cubic curve."""

    points: Array
    advance: float
    missing: str


def font_path(face: Face) -> Path:
    return Path(fontpkg.path(_FACES[face][0]))


def use_fonts(fonts: Mapping[str, FontFile]) -> None:
    """Set all text from now on in a theme's fonts. Like Manim's configuration, this is process-wide."""
    _in_use.clear()
    _in_use.update(fonts)


def is_usable(own: FontFile) -> bool:
    """HarfBuzz takes any bytes for a font, and finds no glyphs in those that are not one."""
    glyphs = map(_font("regular", own).get_nominal_glyph, map(ord, ascii_letters + digits))
    return all(glyph and len(_outline("regular", own, glyph)) for glyph in glyphs)


@lru_cache(maxsize=16)
def _font(face: Face, own: FontFile | None) -> Any:
    font = uharfbuzz.Font(uharfbuzz.Face(own.content if own else font_path(face).read_bytes()))
    font.set_variations({"wght": _FACES[face][1]})
    return font


class _CubicPen:
    """Collects an outline as cubic curves. The method names are the font pen protocol's."""

    def __init__(self) -> None:
        self.points: list[complex] = []
        self._start = self._here = 0j

    def moveTo(self, point: tuple[float, float]) -> None:
        self._start = self._here = complex(*point)

    def lineTo(self, point: tuple[float, float]) -> None:
        leg = complex(*point) - self._here
        self._curve(self._here + leg / 3, self._here + leg * 2 / 3, complex(*point))

    def qCurveTo(self, control: tuple[float, float], point: tuple[float, float]) -> None:
        pull, end = 2 * complex(*control), complex(*point)
        self._curve((self._here + pull) / 3, (end + pull) / 3, end)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._curve(*(complex(*point) for point in points))

    def closePath(self) -> None:
        if self._here != self._start:
            self.lineTo((self._start.real, self._start.imag))

    def _curve(self, first: complex, second: complex, end: complex) -> None:
        self.points += [self._here, first, second, end]
        self._here = end


@lru_cache(maxsize=4096)
def _outline(face: Face, own: FontFile | None, glyph: int) -> Array:
    pen = _CubicPen()
    _font(face, own).draw_glyph_with_pen(glyph, pen)
    return np.array([(point.real, point.imag) for point in pen.points]).reshape(-1, 2)


def shape_text(text: str, face: Face, tabular: bool = False) -> Run:
    """Lay one line out. `tabular` gives all digits one width, so that a counter does not jitter."""
    own = _in_use.get(face)
    return _shape(text, face, own, tabular, _fitting_scale(face, own) if own else 1)


@lru_cache(maxsize=16)
def _fitting_scale(face: Face, own: FontFile) -> float:
    """Pictures leave room for the packaged font, so another is set no taller and no wider than that."""
    capital = _shape("H", face, own, False, 1).points[:, 1].max()
    packaged, width = (_shape(_SAMPLE, face, font, False, 1).advance for font in (None, own))
    return max(_LEAST_SCALE, min(CAP_HEIGHT / max(float(capital), 0.1), packaged / max(width, 0.1)))


@lru_cache(maxsize=1024)
def _shape(text: str, face: Face, own: FontFile | None, tabular: bool, scale: float) -> Run:
    if not text:
        return Run(np.empty((0, 2)), 0, "")
    font = _font(face, own)
    outlines, pen, missing = [], 0, ""
    for piece, direction in _from_the_left(text):
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in piece])
        buffer.direction = direction
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer, _NO_LIGATURES | {"tnum": tabular})
        for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if glyph.codepoint == 0:
                missing += piece[glyph.cluster]
            offset = np.array([pen + position.x_offset, position.y_offset])
            outlines.append(_outline(face, own, glyph.codepoint) + offset)
            pen += position.x_advance
    em = font.face.upem / scale
    return Run(np.concatenate(outlines) / em, pen / em, missing)


def _from_the_left(text: str) -> list[tuple[str, str]]:
    """A line's pieces of one direction, each in reading order: HarfBuzz shapes one direction at a time."""
    if not any(bidirectional(character) in ("R", "AL") for character in text):
        return [(text, "ltr")]
    # The library reorders without mirroring. A bracket that it turns round ends up after its tag.
    brackets = re.escape("".join(filter(mirrored, text)) + "(")
    shown = str(get_display(re.sub(f"[{brackets}]", rf"\g<0>{_TAG}", text)))
    shown = re.sub(f"{_TAG}(.)|([{brackets}]){_TAG}", lambda m: m[2] or MIRRORED.get(m[1], m[1]), shown)
    pieces = groupby(shown, lambda character: bidirectional(character) in ("R", "AL", "NSM", "BN"))
    return [("".join(run)[::-1], "rtl") if turned else ("".join(run), "ltr") for turned, run in pieces]


def text_width(text: str, size: float, face: Face = "regular") -> float:
    """The width in pixels of the longest line."""
    return size * max(shape_text(line, face).advance for line in text.split("\n"))


def wrapped(text: str, size: float, width: float, face: Face = "regular") -> str:
    """`text` broken at spaces into lines of at most `width` pixels."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, face) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def folded(text: str, size: float, width: float, face: Face = "regular") -> str:
    """Like `wrapped`, but a word too long for a line is cut as well: after a `/` or `-` where it has one."""
    lines = []
    for rest in wrapped(text, size, width, face).split("\n"):
        while len(rest) > 1 and text_width(rest, size, face) > width:
            most = next(n for n in range(1, len(rest)) if text_width(rest[: n + 1], size, face) > width)
            cut = max(rest.rfind(mark, most // 3, most) for mark in "/-") + 1 or most
            lines.append(rest[:cut])
            rest = rest[cut:]
        lines.append(rest)
    return "\n".join(lines)


def evenly_wrapped(text: str, size: float, width: float, face: Face = "regular") -> list[str]:
    """The lines of `wrapped`: as few as will do, and as even as they can be."""
    return min(
        (wrapped(text, size, width * share / 20, face).split("\n") for share in range(10, 21)), key=len
    )
