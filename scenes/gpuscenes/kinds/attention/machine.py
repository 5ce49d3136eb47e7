"""The machine that attention runs on, with room in the chip and in memory for what they hold."""

from collections.abc import Callable, Sequence

from manim import VGroup

from gpuscenes.diagrams.packets import Packets
from gpuscenes.kit import Box, Label, Point, rect
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import Theme

_HEADING, _LANE = 64, 28


class Machine(VGroup):
    """`shares` are the widths of the chip, the pipe and memory. `names` head the chip and memory."""

    def __init__(
        self, box: Box, shares: Sequence[float], theme: Theme, names: tuple[str, str] = ("", "")
    ) -> None:
        chip, middle, memory = box.columns(shares)
        self._bore = Box.around(middle.center, middle.width, min(box.height * 0.55, 260))
        self.pipe = layer(rect(self._bore, theme.panel, theme.tint(theme.link, 0.6), radius=0), BEHIND)
        self.chip, self.chip_room = _holder(chip, names[0], theme.lanes, theme)
        self.memory, self.memory_room = _holder(memory, names[1], theme.off_chip, theme)
        super().__init__(self.pipe, self.chip, self.memory)

    def stream(self, share: float, color: str) -> Shape:
        """Fills this share of the pipe."""
        return layer(
            rect(
                Box.around(self._bore.center, self._bore.width - 4, max(3, (self._bore.height - 4) * share)),
                color,
                radius=0,
            ),
            BEHIND,
        )

    def packets(self, color: str, lanes: int, spacing: float, stream: Callable[[], Box]) -> Packets:
        """The first lane runs to the chip, the next away from it, and so on. `spacing` is in radii."""

        def routes() -> list[list[Point]]:
            box = stream()
            rows = enumerate(box.rows(max(1, min(lanes, int(box.height / _LANE)))))
            return [[row.at(1 - lane % 2, 0.5), row.at(lane % 2, 0.5)] for lane, row in rows]

        return Packets(routes, color, 9, spacing)


def _holder(box: Box, name: str, color: str, theme: Theme) -> tuple[VGroup, Box]:
    wall = layer(rect(box, theme.tint(color, 0.06), color, radius=14), BEHIND)
    if not name:
        return VGroup(wall), box.inset(18)
    heading = Label(name, color, 38, "bold", max_width=box.width - 56).at(box.at(0, 0, 28, 40), "left")
    return VGroup(wall, heading), Box(box.left, box.top + _HEADING, box.width, box.height - _HEADING).inset(
        34, 8
    )
