"""Lines and dots on a chart whose axes suit them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from manim import VGroup

from gpumodel.printing import number_text
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Array, Route
from gpuscenes.motion.base import Motion, Process, Schedule, Stagger, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Vanish
from gpuscenes.parts.label import SMALL
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, center_on, faint, layer
from gpuscenes.parts.shapes import Shape, dot, dot_curves, line, line_curves, polygon_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis, Chart, round_up

_MOST_SINGLE_DOTS = 40
_SHADE = 0.07


def short_number(value: float) -> str:
    """For a tick: `250`, `4,096`, `20K`, `1M`."""
    for size, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "K")):
        if 1e4 <= abs(value) < 1e15 and abs(value) >= size and float(f"{value:.3g}") == value:
            return number_text(value / size) + letter
    return number_text(value, 7) if 1e-4 <= abs(value) < 1e7 else f"{value:.3g}"


def axis_for(
    values: Sequence[float],
    title: str,
    *,
    log: bool,
    upright: bool,
    text: Callable[[float], str] = short_number,
) -> Axis:
    """One that holds the values. An upright one reaches zero, and leaves a little room at the top."""
    low, high = min(values), max(values)
    if log and not upright and low < high and all(math.log2(end).is_integer() for end in (low, high)):
        powers = range(round(math.log2(low)), round(math.log2(high)) + 1)
        return Axis(low, high, title, True, [2.0**power for power in powers], text)
    if log:
        low, high = low / 1.25, high * 1.25
        if high / low < 10:
            low, high = 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high))
        factors = (1,) if high / low > 300 else (1, 2, 5)
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        rounds = [float(f"{factor}e{power}") for power in powers for factor in factors]
        return Axis(low, high, title, True, [tick for tick in rounds if low <= tick <= high], text)
    if upright or 0 < low < high / 4 or high - low <= 1e-4 * abs(high):
        low, high = min(0, low), max(0, high)
    span = high - low or 1
    high = low + span * (1.08 if upright else 1.02)
    step = round_up(span / 7)
    ticks = [float(f"{step * n:.12g}") for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    # `5,000` beside `10K` reads as two scales.
    in_full = text is short_number and 1 <= step < 1e4
    return Axis(low, high, title, False, ticks, partial(number_text, digits=9) if in_full else text)


def thinned(axis: Axis, length: float, *, upright: bool) -> Axis:
    """With no more ticks than can be read along this many pixels."""
    ticks = axis.tick_values()
    room = 56 if upright else 40 + max(text_width(axis.text(tick), SMALL) for tick in ticks)
    every = 1
    while len(ticks[::every]) > 1 and np.diff(axis.share(ticks[::every])).min() * length < room:
        every += 1
    return replace(axis, ticks=ticks[::every])


def grid_of(chart: Chart, theme: Theme) -> Shape:
    """A faint line at each upright tick."""
    ends = [[chart.point(x, y) for x in (chart.x.low, chart.x.high)] for y in chart.y.tick_values()]
    return Shape(np.concatenate([line_curves(each) for each in ends]), stroke=theme.panel, width=2)


class Curve(VGroup):
    """A line through `pixels`, dotted where they are few. Its `shade` reaches down to `ground`."""

    def __init__(self, pixels: Array, color: str, theme: Theme, ground: float | None = None) -> None:
        self._ground = ground
        self.pixels, self._color, self._theme = pixels, color, theme
        self.line = line(pixels, color, 7)
        self.dots = [dot(at, 10, color, theme.background, width=3) for at in pixels] * (len(pixels) <= 12)
        self.shade = layer(Shape(np.empty((0, 2)), faint(color, _SHADE), width=0), BEHIND)
        self._shade_to(pixels[-1])
        super().__init__(self.line, *self.dots)

    def _shade_to(self, end: Array) -> None:
        if self._ground is not None:
            feet = [(end[0], self._ground), (self.pixels[0, 0], self._ground)]
            self.shade.set_curves(
                polygon_curves(np.vstack([self.pixels[self.pixels[:, 0] < end[0]], end, feet]))
            )

    def draw(self) -> Motion:
        """A pen runs along it."""
        route = Route(self.pixels)
        pen = layer(dot(self.pixels[0], 12, self._theme.text, self._color, width=4), IN_FLIGHT)

        def run(share: float) -> None:
            center_on(pen, tuple(at := route.at(share * route.length)))
            self._shade_to(at)

        times = np.linspace(0, 1, 50)
        along = np.cumsum(np.linalg.norm(np.diff(self.pixels, axis=0, prepend=self.pixels[:1]), axis=1))
        due = 0.9 * np.interp(along / (route.length or 1), [ease(time) for time in times], times)
        return Schedule(
            (0, 0.05, Appear(pen, self.shade)),
            (0, 0.9, Draw(self.line)),
            (0, 0.9, Process(run, ease)),
            *((start, start + 0.08, Grow(each)) for start, each in zip(due, self.dots, strict=False)),
            (0.9, 1, Vanish(pen)),
        )


class Dots(VGroup):
    """A dot at each of `pixels`. Many share a few outlines, which are quicker to draw."""

    def __init__(self, pixels: Array, color: str, theme: Theme) -> None:
        self.pixels = pixels
        self._few = len(pixels) <= _MOST_SINGLE_DOTS
        runs = np.array_split(pixels, min(len(pixels), _MOST_SINGLE_DOTS))
        radius = 13 if self._few else 7
        super().__init__(*(Shape(dot_curves(run, radius), color, theme.background, 2.5) for run in runs))

    def draw(self) -> Motion:
        """They land from left to right."""
        return Stagger((Grow(each) if self._few else Appear(each) for each in self), 0.25)
