"""One third in each number format: its bits, and the digits that survive."""

from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.journey.bits import Bits
from gpuscenes.kinds.machine.tensor_core.data import TensorCoreData
from gpuscenes.parts.label import BODY, LARGE, Label, beside, in_a_row
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme

_NAMES = 190
_HEADING = 60
_DECIMALS = 9


class FormatTable(VGroup):
    """A band of `box` for each format. The bits keep within `width`, and wrong digits are marked."""

    def __init__(
        self, box: Box, data: TensorCoreData, heading: str, theme: Theme, width: float | None = None
    ) -> None:
        formats, left = data.formats, box.left + _NAMES
        pitch = ((width or box.width - 30) - _NAMES) / len(formats[0].third.bits)
        size = max(BODY, pitch)
        self.heading = Label(heading, theme.secondary).at((left, box.top + 24), "left")
        self.bands = Box(box.left, box.top + _HEADING, box.width, box.height - _HEADING).rows(len(formats))
        self.colors = [theme.lanes] + [theme.tensor] * (len(formats) - 1)
        self.strips, self.rows = [], []
        for form, band, color in zip(formats, self.bands, self.colors, strict=True):
            bits = Bits((left, band.center[1] - pitch - 20), pitch, form.third, color, theme)
            name = beside(Label(form.name, color, LARGE + 6, "bold"), box_of(bits), "left", 30)
            text = f"{form.third.value:.{_DECIMALS}f}"
            right = text[: len(text) - len(text.removeprefix("0.").lstrip("3"))]
            pieces = (
                Label(right, theme.text, size, "mono"),
                Label(text[len(right) :], theme.waste, size, "mono"),
            )
            self.strips.append(bits)
            self.rows.append(
                VGroup(name, bits, in_a_row((left, band.center[1] + 18 + size * 0.8), *pieces, gap=0))
            )
        band = self.bands[[form.name for form in formats].index(data.precision_name)]
        self.chosen = rect(band.inset(0, 2), stroke=theme.tensor, radius=12)
        super().__init__(self.heading, *self.rows, self.chosen)
