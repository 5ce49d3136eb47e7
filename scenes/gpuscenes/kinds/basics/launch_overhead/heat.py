"""One race between the CPU and the GPU, under the line of PyTorch that causes it."""

from itertools import pairwise

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.basics.launch_overhead.data import LaunchOverheadData, Race
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Label,
    Motion,
    Process,
    Stage,
    Stagger,
    Things,
    View,
    arrow,
    below,
    ease,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.matrix import Matrix
from gpuscenes.widgets.timeline import Span, Timeline

_CODE, _TRACKS = CONTENT.rows((1, 3), NEAR)
_CPU, _LAUNCHES, _GPU = range(3)
_CLOSE_UP = 7
"""The tasks that a close-up shows."""


class Heat(View[LaunchOverheadData]):
    """Its clock runs to the slower chip's finish in `clock_of`, so that two heats can share one scale."""

    def __init__(self, stage: Stage[LaunchOverheadData], key: str, race: Race, clock_of: Race) -> None:
        super().__init__(stage)
        theme, self._race, tasks = self.theme, race, self.data.parameters.tasks
        self._end = max(clock_of.cpu, clock_of.gpu.total).to("s")
        self.code = Listing(
            _CODE.rows(2)[0].moved(-2 * NEAR, NEAR), [self.word(key)], theme, "python", FIGURE
        )
        self.size = below(self.text.name("size", theme.secondary, side=race.side), self.code, align="left")
        each = race.cpu.to("s") / tasks
        spans = [Span(_CPU, task * each, (task + 1) * each, theme.lanes) for task in range(tasks)]
        kinds = (
            (_LAUNCHES, race.gpu.launches, theme.control),
            (_GPU, race.gpu.kernels, theme.lanes),
            (_GPU, race.gpu.copies, theme.link),
        )
        spans += [Span(track, *span, color) for track, listed, color in kinds for span in listed]
        names = [self.word(name) for name in ("cpu", "launches", "gpu")]
        self.timeline = Timeline(_TRACKS.columns((6, 1), NEAR)[0], names, spans, theme, self._end)
        self.clocks = [
            right_of(Label("", theme.text, FIGURE, "bold", tabular=True), self.timeline.tracks[track])
            for track in (_CPU, _GPU)
        ]

    def products(self) -> list[Matrix]:
        """The loop's little matrices, where the tracks will be."""
        places = _TRACKS.inset(0, NEAR).packed(self.data.parameters.tasks, NEAR)
        return [
            Matrix(place, np.random.RandomState(number).rand(6, 6), self.theme.off_chip, self.theme)
            for number, place in enumerate(places)
        ]

    def run(self) -> Motion:
        return Process(lambda share: self._show(share * self._end, self._end))

    def close_in(self) -> Motion:
        """The clock's scale stretches until the first few tasks fill the tracks."""
        start, stop = self.timeline.length, self._race.gpu.kernels[_CLOSE_UP - 1][1]
        return Process(lambda amount: self._show(self._end, start * (stop / start) ** amount), ease)

    def replay(self) -> Motion:
        reach = self.timeline.length
        return Process(lambda share: self.timeline.show(share * reach))

    def orders(self) -> list[VGroup]:
        """An arrow from each of the first launches to its kernel."""
        place, trace = self.timeline.place, self._race.gpu
        return [
            arrow([place(_LAUNCHES, *launch).at(1, 1), place(_GPU, *kernel).at(0, 0)], self.theme.control, 3)
            for launch, kernel in zip(trace.launches[:_CLOSE_UP], trace.kernels, strict=False)
        ]

    @property
    def first_copy(self) -> Box:
        return self.timeline.place(_GPU, *self._race.gpu.copies[0])

    def first_task(self) -> Motion:
        """The first launch and its kernel take most of the tracks' width."""
        first = self._race.gpu.kernels[0][1]
        return Process(lambda share: self._show(share * first, first * 1.15))

    def widen_and_finish(self) -> Motion:
        first = self._race.gpu.kernels[0][1]

        def show(share: float) -> None:
            now = first + (self._end - first) * share**1.6
            self._show(now, min(self._end, now * 1.15))

        return Process(show)

    def _show(self, now: float, reach: float) -> None:
        self.timeline.length = reach
        self.timeline.show(min(now, reach))
        for clock, finish in zip(self.clocks, (self._race.cpu, self._race.gpu.total), strict=True):
            clock.set_text(printed(min(finish, Figure.of(now, "s"))))

    @property
    def gpu_side(self) -> Things:
        return [self.timeline.track(_LAUNCHES), self.timeline.track(_GPU)]

    def mark_gaps(self) -> tuple[VGroup, Motion]:
        edges = [(0.0, 0.0), *self._race.gpu.kernels[:_CLOSE_UP]]
        places = (self.timeline.place(_GPU, last[1], coming[0]) for last, coming in pairwise(edges))
        gaps = [
            layer(rect(place, self.theme.tint(self.theme.waste, 0.4), radius=0), BEHIND + 0.5)
            for place in places
        ]
        return VGroup(*gaps), Stagger(map(Appear, gaps), span=0.15)
