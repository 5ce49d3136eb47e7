"""The reading list, a page at a time."""

from manim import VGroup

from gpuscenes.kinds.credits import Reading
from gpuscenes.kinds.framing.further_reading.data import FurtherReadingData
from gpuscenes.kinds.framing.further_reading.sheets import MARGIN, sheet_places, typeset
from gpuscenes.kit import NEAR, Box, Label, Stage, View, panel
from gpuscenes.parts.label import HERO


class Shelf(View[FurtherReadingData]):
    def __init__(self, stage: Stage[FurtherReadingData]) -> None:
        super().__init__(stage)
        entries = self.data.parameters.reading
        places = sheet_places(len(entries))
        sheets = [self._sheet(n, entry, places[n % len(places)]) for n, entry in enumerate(entries)]
        self.pages = [sheets[first : first + len(places)] for first in range(0, len(sheets), len(places))]

    def _sheet(self, index: int, entry: Reading, box: Box) -> VGroup:
        """The first entry is the place to start, and is lit."""
        theme, paragraphs = self.theme, typeset(entry, box)
        assert paragraphs is not None
        paper = panel(box, theme, None if index else theme.link)
        number = Label(str(index + 1), theme.secondary if index else theme.link, HERO * 0.8, "bold")
        sheet = VGroup(paper, number.at(box.at(0, 0.5, dx=(MARGIN - NEAR / 2) / 2)))
        y = box.center[1] - sum(paragraph.height for paragraph in paragraphs) / 2
        for paragraph, color in zip(paragraphs, (theme.text, theme.secondary, theme.link), strict=True):
            if paragraph.text:
                label = Label(paragraph.text, color, paragraph.size, paragraph.face).inside(paper)
                sheet.add(label.at((box.left + MARGIN, y + paragraph.height / 2), "left"))
            y += paragraph.height
        return sheet
