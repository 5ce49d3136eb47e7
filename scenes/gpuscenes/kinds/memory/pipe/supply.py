"""The pipe between main memory and the lanes, with its length and width marked."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.geometry import between, to_pixels
from gpuscenes.kinds.memory.pipe.asking import Asking
from gpuscenes.kinds.memory.pipe.data import PipeData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    Glide,
    Motion,
    Process,
    Schedule,
    Stage,
    Swap,
    Together,
    View,
    above,
    around,
    arrow,
    below,
    bracket,
    center_on,
    dashed,
    dot,
    ease,
    rect,
    row,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, rect_curves
from gpuscenes.widgets.timeline import Span, Timeline

_LANES, _BETWEEN, _MEMORY = CONTENT.inset(0, 70).moved(0, 10).columns((1.05, 5, 1.05))
_BORE = _BETWEEN.inset(0, 95)
_NARROW, _MOST_NUMBERS, _SLOWER = 170, 4000, 260
_COUNTED = 0.85
"""A hero counts for this share of a move, and what it counts keeps in step."""
_POINTS_IN_A_DOT = 16


class Supply(View[PipeData]):
    def __init__(self, stage: Stage[PipeData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        self.lanes, self.memory = Lanes(_LANES, theme), Store(_MEMORY, "memory", theme)
        self.names = [
            above(text.name("lanes", theme.lanes), self.lanes),
            above(text.name("level_memory", theme.off_chip), self.memory, align="right"),
        ]
        self.pipe = Pipe(_BORE, self.data.packets, theme)
        self.pipe.open_to(_NARROW)
        self.lanes.light(0)
        self.load = layer(dot(_BORE.at(1, 0.5), 17, theme.text, theme.background, width=3), IN_FLIGHT + 0.1)
        drop = _NARROW / 2 + 28
        span = bracket(_BORE.at(1, 0.5, dy=drop), _BORE.at(0, 0.5, dy=drop), theme.text)
        name = row(text.heading("latency"), text.heading("wait", theme.link))
        self.length = VGroup(span, below(name, span))
        self._share = 1.0

    def cross(self, times: int = 1) -> Motion:
        """One load travels the whole pipe, this many times over."""

        def show(progress: float) -> None:
            along = progress * times % 1 if progress < 1 else 1
            center_on(self.load, between(_BORE.at(1, 0.5, -NEAR), _BORE.at(0, 0.5, NEAR), along))

        return Schedule((0, 0.05, Appear(self.load)), (0, 1, Process(show)))

    def asking(self, stage: Stage[PipeData], threads: int, most: int = 1) -> Asking:
        bore = _BORE if threads > 1 else Box.around(_BORE.center, _BORE.width, _NARROW)
        return Asking(stage, _LANES, bore, threads, most)

    def tape(self, trips: int) -> Timeline:
        """A lone thread's time: a long wait for each number, and a moment of work."""
        theme, wait = self.theme, self.word("wait")
        spans = [Span(0, n, n + 0.97, theme.waste, wait, hollow=True) for n in range(trips)]
        spans += [Span(0, n + 0.97, n + 1, theme.lanes) for n in range(trips)]
        room = Box(_BORE.left + NEAR, _LANES.top + NEAR, _BORE.width - 2 * APART, 150)
        return Timeline(room, [""], spans, theme, tallest=130)

    @property
    def lengthened(self) -> Box:
        return around(self.lanes, self.names, _MEMORY.moved(_SLOWER))

    def lengthen(self, asking: Asking) -> Motion:
        """The pipe of a busy memory. Its wait is no longer the one that was timed."""

        def stretched(share: float) -> Box:
            return Box(_BORE.left, _BORE.top, _BORE.width + _SLOWER * share, _BORE.height)

        def show(share: float) -> None:
            self.pipe.box = asking.bore = stretched(share)
            self.pipe.open_to(_BORE.height)

        span = bracket(stretched(1).at(1, 1, dy=28), stretched(1).at(0, 1, dy=28), self.theme.waste)
        self.longer = VGroup(span, below(self.text.heading("slower", self.theme.waste), span))
        moving = Glide([self.memory, self.names[1]], by=(_SLOWER, 0))
        return Together(Process(show, ease), moving, Swap(self.length, self.longer))

    @cached_property
    def promise(self) -> VGroup:
        """The outline of the pipe that the data sheet describes."""
        corners = [_BORE.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
        words = self.text.figure("data_sheet", self.theme.off_chip).at(_BORE.at(0.5, 0.1))
        return VGroup(dashed(corners, self.theme.off_chip, 4, 14, 12), words)

    def widen(self) -> Motion:
        opening = Process(lambda share: self.pipe.open_to(_NARROW + (_BORE.height - _NARROW) * share), ease)
        return Together(opening, Glide(self.length, by=(0, (_BORE.height - _NARROW) / 2)))

    @cached_property
    def width(self) -> VGroup:
        name = row(self.text.heading("bandwidth"), self.text.heading("rate", self.theme.link))
        x = _BORE.left + APART
        ends = [arrow([(x, _BORE.center[1]), (x, y)], self.theme.text, 4) for y in (_BORE.top, _BORE.bottom)]
        return VGroup(*layer(ends, IN_FLIGHT + 0.2), above(name, _BORE.moved(APART - NEAR), NEAR, "left"))

    def fill(self) -> Motion:
        """The first loads cross, and the lanes wake when they arrive."""

        def show(progress: float) -> None:
            self.pipe.run(2 * progress)
            self.lanes.light(float(np.clip(8 * (progress - 0.5), 0, 1)))

        return Together(Process(show), self.cross(2))

    def run(self, share: float | None = None) -> Motion:
        """One crossing, early in which the pipe comes to be this full."""
        start = self._share
        self._share = stop = start if share is None else share

        def show(progress: float) -> None:
            now = start + (stop - start) * ease(min(1, progress / _COUNTED))
            self.pipe.run(2 + progress, now)
            self.lanes.light(now)

        return Process(show)

    def empty(self) -> Motion:
        self._share = 0
        return Do(lambda: self.pipe.run(0))

    @cached_property
    def holes(self) -> Shape:
        return layer(Shape(np.empty((0, 2)), stroke=self.theme.waste, width=4), IN_FLIGHT)

    def run_with_holes(self, share: float | None = None) -> Motion:
        """As `run`, with a ring in each place that nobody has ordered."""
        start, stop = self._share, self._share if share is None else share

        def show(progress: float) -> None:
            now = start + (stop - start) * ease(min(1, progress / _COUNTED))
            self.holes.set_curves(self.pipe.packet_curves(2 + progress, low=now))

        return Together(self.run(share), Schedule((0, 0.1, Appear(self.holes))), Process(show))

    @cached_property
    def area(self) -> VGroup:
        return VGroup(layer(rect(_BORE, self.theme.tint(self.theme.link, 0.32), radius=0), BEHIND + 0.1))

    @property
    def corner(self) -> Box:
        return Box.around(_BORE.at(0.85, 0), NEAR, NEAR)

    def sweep_area(self) -> Motion:
        def show(share: float) -> None:
            self.area[0].set_curves(
                rect_curves(Box(_BORE.left, _BORE.top, _BORE.width * share, _BORE.height), 0)
            )

        return Schedule((0, 0.1, Appear(self.area)), (0, _COUNTED, Process(show, ease)))

    @cached_property
    def numbers(self) -> Field:
        """The numbers that the dot nearest the middle stands for, as cells within it."""
        dots = to_pixels(self.pipe.packets.points).reshape(-1, _POINTS_IN_A_DOT, 2).mean(axis=1)
        x, y = min(dots.tolist(), key=lambda at: math.dist(at, _BORE.center))
        count = max(1, min(_MOST_NUMBERS, round(float(self.data.packet / self.data.number))))
        pitch, reach = 0.9 * self.pipe.radius * math.sqrt(math.pi / count), math.ceil(math.sqrt(count))
        grid = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        corners = grid[np.argsort(np.hypot(*grid.T), kind="stable")[:count]] * pitch + (x, y) - 0.35 * pitch
        cells = np.column_stack([corners, np.full((count, 2), 0.7 * pitch)])
        return layer(Field(cells, self.theme.background), IN_FLIGHT + 0.3)
