"""Lays out the pages of a contact sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from gpuscenes.fonts import font_path, use_fonts, wrapped

COLUMNS = 3
PER_PAGE = 9
THUMBNAIL = _WIDTH, _HEIGHT = 640, 360
_GAP = 16
_FONT_SIZE = 20
_LINE = 26
_PAPER, _BORDER, _INK, _HEADING_INK = "#F4F5F7", "#B8BFCC", "#1B1F27", "#1450A3"


@dataclass(frozen=True)
class Cell:
    picture: Image.Image
    heading: str
    words: str


def thumbnail(frame: Image.Image) -> Image.Image:
    return frame.resize(THUMBNAIL, Image.Resampling.LANCZOS)


def pages(title: str, cells: Sequence[Cell]) -> Iterator[Image.Image]:
    starts = range(0, len(cells), PER_PAGE)
    for number, start in enumerate(starts, 1):
        suffix = f"   (page {number} of {len(starts)})" if len(starts) > 1 else ""
        yield _page(" ".join(title.split()) + suffix, cells[start : start + PER_PAGE])


def _page(title: str, cells: Sequence[Cell]) -> Image.Image:
    use_fonts({})  # The words under a frame are set in the packaged font, whatever the theme's.
    font, bold = _font("Regular"), _font("Bold")
    texts = [wrapped(cell.words, _FONT_SIZE, _WIDTH).splitlines() for cell in cells]
    tops = [2 * _GAP + _LINE]
    for first in range(0, len(cells), COLUMNS):
        lines = 1 + max(map(len, texts[first : first + COLUMNS]))
        tops.append(tops[-1] + _HEIGHT + lines * _LINE + 2 * _GAP)
    page = Image.new("RGB", (_GAP + COLUMNS * (_WIDTH + _GAP), tops[-1]), _PAPER)
    pen = ImageDraw.Draw(page)
    pen.text((_GAP, _GAP), title, _INK, bold)
    for index, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        left, top = _GAP + index % COLUMNS * (_WIDTH + _GAP), tops[index // COLUMNS]
        page.paste(cell.picture, (left, top))
        pen.rectangle((left - 1, top - 1, left + _WIDTH, top + _HEIGHT), outline=_BORDER)
        top += _HEIGHT + _GAP // 2
        pen.text((left, top), cell.heading, _HEADING_INK, bold)
        for row, line in enumerate(text, 1):
            pen.text((left, top + row * _LINE), line, _INK, font)
    return page


def _font(weight: str) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(font_path("regular"), _FONT_SIZE)
    font.set_variation_by_name(weight)
    return font
