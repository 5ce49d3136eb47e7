"""A floating-point number as a row of its bits."""

from manim import VGroup

from gpumodel.simulators.floats import Stored
from gpuscenes.geometry import Box, Point
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme


class Bits(VGroup):
    """Starts at `corner`, with `pitch` pixels to a bit. Sign and exponent are grey."""

    def __init__(self, corner: Point, pitch: float, number: Stored, color: str, theme: Theme) -> None:
        fills = [theme.edge] * (1 + len(number.exponent)) + [theme.tint(color, 0.4)] * len(number.fraction)
        self.cells = [
            rect(Box(corner[0] + bit * pitch, corner[1], pitch - 3, 20 + pitch), fill, radius=4)
            for bit, fill in enumerate(fills)
        ]
        self.digits = [
            Label(bit, theme.text, max(SMALLEST, 0.8 * pitch), "mono").inside(cell)
            for bit, cell in zip(number.bits, self.cells, strict=True)
        ]
        super().__init__(*map(VGroup, self.cells, self.digits))
