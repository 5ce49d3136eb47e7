"""The one chart: two axes, linear or logarithmic, and the way from values to pixels and back."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from manim import VGroup, VMobject
from numpy.typing import ArrayLike

from gpumodel.printing import number_text
from gpuscenes.geometry import Array, Box, Point
from gpuscenes.parts.label import BODY, SMALL, Label
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, dot, line
from gpuscenes.theme import Theme

_TICK = 12


@dataclass(frozen=True)
class Axis:
    """Ticks fall on round values unless they are given. `text` prints one."""

    low: float
    high: float
    title: str = ""
    log: bool = False
    ticks: Sequence[float] | None = None
    text: Callable[[float], str] = number_text

    def share(self, values: ArrayLike) -> Array:
        scale = np.log if self.log else np.asarray
        low, high = scale(self.low), scale(self.high)
        return np.asarray((scale(np.asarray(values, dtype=float)) - low) / (high - low))

    def value(self, share: float) -> float:
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + (self.high - self.low) * share

    def tick_values(self) -> list[float]:
        if self.ticks is not None:
            return list(self.ticks)
        if self.log:
            first, last = math.ceil(math.log10(self.low) - 1e-9), math.floor(math.log10(self.high) + 1e-9)
            return [10.0**power for power in range(first, last + 1, 1 + (last - first) // 8)]
        rough = (self.high - self.low) / 6
        step = round_up(rough)
        return [step * n for n in range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)]


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, 50 and so on."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= value * (1 - 1e-9))


def plot_in(room: Box) -> Box:
    """The plotting area that leaves space within `room` for a chart's ticks and titles."""
    return Box(room.left + 130, room.top + 62, room.width - 160, room.height - 162)


class Chart(VGroup):
    """`box` is the plotting area, such as `plot_in(CONTENT)`. `x_axis` and `y_axis` hold each one's parts."""

    def __init__(self, box: Box, x: Axis, y: Axis, theme: Theme) -> None:
        self.box, self.x, self.y, self._theme = box, x, y, theme
        self.spines = VGroup(
            *(line([box.at(0, 1), end], theme.idle, 2) for end in (box.at(1, 1), box.at(0, 0)))
        )
        self.x_ticks = [self.x_mark(value, x.text(value)) for value in x.tick_values()]
        self.y_ticks = [self.y_mark(value, y.text(value)) for value in y.tick_values()]
        self.x_title = Label(x.title, theme.secondary).at(box.at(1, 1, dy=84), "right")
        left = min([box.left, *(box_of(tick).left for tick in self.y_ticks)])
        self.y_title = Label(y.title, theme.secondary).at((left, box.top - 38), "left")
        self.x_axis = VGroup(self.spines[0], *self.x_ticks, self.x_title)
        self.y_axis = VGroup(self.spines[1], *self.y_ticks, self.y_title)
        super().__init__(self.spines, *self.x_ticks, *self.y_ticks, self.x_title, self.y_title)

    def point(self, x: float, y: float) -> Point:
        return self.box.at(float(self.x.share(x)), 1 - float(self.y.share(y)))

    def pixels(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        across, up = self.x.share(xs), self.y.share(ys)
        return np.column_stack(
            [self.box.left + across * self.box.width, self.box.bottom - up * self.box.height]
        )

    def values_at(self, point: Point) -> tuple[float, float]:
        across, up = (
            (point[0] - self.box.left) / self.box.width,
            (self.box.bottom - point[1]) / self.box.height,
        )
        return self.x.value(across), self.y.value(up)

    def curve(self, xs: ArrayLike, ys: ArrayLike, color: str, width: float = 6) -> Shape:
        return line(self.pixels(xs, ys), color, width)

    def marker(self, x: float, y: float, color: str | None = None, radius: float = 13) -> Shape:
        """A dot on the chart. Without a colour it is a measured point, which is always white."""
        return dot(self.point(x, y), radius, color or self._theme.text, self._theme.background, width=3)

    def x_mark(self, value: float, text: str, color: str | None = None) -> VGroup:
        """A tick with its number. One with a colour is bold, to name a value that matters."""
        x, y = self.point(value, self.y.low)
        return self._mark((x, y), (x, y + _TICK), self._number(text, color).at((x, y + 38)))

    def y_mark(self, value: float, text: str, color: str | None = None) -> VGroup:
        x, y = self.point(self.x.low, value)
        return self._mark((x, y), (x - _TICK, y), self._number(text, color).at((x - 24, y), "right"))

    def ticks_under(self, mark: VMobject) -> list[VGroup]:
        """The ordinary ticks that must make way for a mark."""
        room = box_of(mark[1]).inset(-14, -6)
        return [tick for tick in (*self.x_ticks, *self.y_ticks) if room.overlaps(box_of(tick[1]))]

    def _number(self, text: str, color: str | None) -> Label:
        return Label(text, color, BODY + 2, "bold") if color else Label(text, self._theme.secondary, SMALL)

    def _mark(self, start: Point, end: Point, label: Label) -> VGroup:
        return VGroup(line([start, end], self._theme.idle, 2), label)
