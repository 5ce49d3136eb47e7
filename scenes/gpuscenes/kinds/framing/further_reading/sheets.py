"""Sets each entry of the reading list on a sheet of paper. It needs no Manim, so a misfit is found early."""

import re
from dataclasses import dataclass

from gpuscenes.fonts import Face, folded
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.credits import Reading

SHEETS_A_PAGE = 3
MARGIN, LINE_SPACING, PARAGRAPH_GAP = 150, 1.28, 10

_SIZES = ((54, 38, 38), (42, 36, 36), (36, 28, 26), (30, 26, 26), (26, 26, 26))


@dataclass(frozen=True)
class Paragraph:
    text: str
    size: float
    face: Face

    @property
    def height(self) -> float:
        return (self.text.count("\n") + 1) * self.size * LINE_SPACING + PARAGRAPH_GAP if self.text else 0


def sheet_places(entries: int) -> list[Box]:
    return CONTENT.rows(min(entries, SHEETS_A_PAGE), 20)


def typeset(entry: Reading, sheet: Box) -> tuple[Paragraph, ...] | None:
    """Title, author and link at the largest sizes that fit, or None if none do."""
    texts = entry.title, entry.author, re.sub(r"^https://", "", entry.link)
    faces: tuple[Face, ...] = ("bold", "regular", "regular")
    for sizes in _SIZES:
        paragraphs = tuple(
            Paragraph(folded(text, size, sheet.width - 1.2 * MARGIN, face), size, face)
            for text, size, face in zip(texts, sizes, faces, strict=True)
        )
        if sum(paragraph.height for paragraph in paragraphs) <= sheet.height - PARAGRAPH_GAP:
            return paragraphs
    return None
