"""A logarithmic ruler of FLOP per byte, split at the chip's balance point."""

from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.label import SMALL, Label
from gpuscenes.parts.paint import center_on
from gpuscenes.parts.shapes import line, polygon, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis

_TRACK = Box(80, 816, 1760, 60)
_LEAST = 0.04


class Gauge(VGroup):
    """`names` are for the ground below the balance point, the ground above it, and the point itself."""

    def __init__(self, balance: float, most: float, names: tuple[str, str, str], theme: Theme) -> None:
        self.axis = Axis(_LEAST, max(2.2 * most, 12 * balance), log=True)
        x = self.place(balance)
        share = (x - _TRACK.left) / _TRACK.width
        parts: list[VGroup] = []
        for box, name, color in zip(
            _TRACK.columns((share, 1 - share)), names, (theme.off_chip, theme.lanes), strict=False
        ):
            ground = rect(box, theme.tint(color, 0.2), radius=0)
            parts.append(VGroup(ground, Label(name, color, SMALL, "bold").inside(ground)))
        self.mark = line([(x, _TRACK.top - 6), (x, _TRACK.bottom + 10)], theme.text, 4)
        parts.append(
            VGroup(self.mark, Label(names[2], theme.text, SMALL + 2, "bold").at((x, _TRACK.bottom + 36)))
        )
        for value in self.axis.tick_values():
            at = self.place(value)
            parts.append(VGroup(line([(at, _TRACK.bottom), (at, _TRACK.bottom + 10)], theme.idle, 2)))
            if abs(at - x) > 140 and at < _TRACK.right - 40:
                parts[-1].add(
                    Label(self.axis.text(value), theme.secondary, SMALL).at((at, _TRACK.bottom + 36))
                )
        super().__init__(*parts)

    def place(self, intensity: float) -> float:
        return _TRACK.left + _TRACK.width * float(self.axis.share(intensity))

    def pointer(self, name: Label, color: str, intensity: float) -> VGroup:
        pointer = VGroup(polygon([(-14, 26), (14, 26), (0, 50)], color), name.at((0, 0)))
        self.point(pointer, intensity)
        return pointer

    def point(self, pointer: VGroup, intensity: float) -> None:
        center_on(pointer, (self.place(intensity), _TRACK.top - 38))
