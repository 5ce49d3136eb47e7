"""Squares cross between memory and three kernels, while the ledger counts."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.attention.board import shading_of
from gpuscenes.kinds.attention.standard_attention.data import CODE, SQUARES, StandardData
from gpuscenes.kinds.attention.standard_attention.ledger import LedgerTable
from gpuscenes.kinds.attention.standard_attention.timeline import MEASURED, MEMORY, TENSOR, Timeline
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, HERO, LARGE, SMALL, Label, beside, in_a_row
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import BEHIND, Things, box_of, center_on, layer, shift
from gpuscenes.parts.shapes import Shape, arrow, line, line_curves, panel, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.matrix import Matrix

_MEMORY = Box(80, 160, 1180, 410)
_KERNELS = Box(80, 700, 1180, 228).columns((1.25, 1, 1), 20)
_TOP, _SIDE, _DEPTH = 272, 272, 68
_FINE_CELLS = 68
_ORDER = "QKSPVO"
_CENTERING = CONTENT.center[0] - _MEMORY.center[0]


class Drawing(Stage[StandardData]):
    def kernels(self) -> None:
        theme = self.theme
        name = self.label("memory", theme.off_chip, BODY, "bold").at(_MEMORY.at(0, 0, 24, 36), "left")
        memory = layer(rect(_MEMORY, theme.tint(theme.off_chip, 0.07), theme.off_chip, radius=14), BEHIND)
        self._lay_matrices()
        self.units: list[list[Shape]] = []
        self.machine: list[Things] = []
        self.trips: list[VGroup] = []
        for number, (box, code) in enumerate(zip(_KERNELS, CODE, strict=True)):
            color = theme.lanes if code.startswith("P") else theme.tensor
            cells = Box(box.left + 20, box.top + 60, box.width - 40, 90).grid(3, 10, 5)
            self.units.append([rect(cell, theme.tint(color, 0.35), radius=4) for cell in cells])
            listing = Listing(Box(0, 0, 520, 50), [code], theme, "python", SMALL)
            title = self.label("kernel", color, SMALL, "bold", number=number + 1).at(box.at(0.5, 0, dy=30))
            self.machine.append(
                [panel(box, theme, color), self.units[-1], title, center_on(listing, box.at(0.5, 1, dy=-40))]
            )
        self.slots = [self.matrices[key].outline(theme.idle, width=1.5) for key in "SPO"]
        self.stored: list[Things] = [
            memory,
            name,
            self.slots,
            list(self.matrices.values()),
            list(self.letters.values()),
        ]
        shift([self.stored, self.machine], _CENTERING)
        self.play(Appear(self.stored), self.note("schematic"))
        self.play(InTurn(*(Appear(kernel, offset=(0, 20)) for kernel in self.machine)), seconds=3, fills=True)

    def ledger(self) -> None:
        self.table = LedgerTable(self.data.ledger, self.theme, self.word)
        self.entered = 0
        self.play(Glide([self.stored, self.machine], by=(-_CENTERING, 0)))
        pointing = (Pulse(self.letters[key], self.theme.text) for key in "QKV")
        rows = [self.table.heading, *self.table.meters, self.table.total]
        self.play(InTurn(*pointing), seconds=1.5)
        self.play(Stagger(map(Appear, rows)), seconds=2, fills=True)

    def read_inputs(self) -> None:
        self._cross(2)

    def write_scores(self) -> None:
        self._cross(1)

    def read_scores(self) -> None:
        self._cross(1)

    def write_shares(self) -> None:
        self._cross(1)

    def read_shares(self) -> None:
        self._cross(2)

    def write_output(self) -> None:
        self._cross(1)

    def waste(self) -> None:
        theme, ledger = self.theme, self.data.ledger
        squares = [i for i, entry in enumerate(ledger.entries) if entry.matrix in SQUARES]
        marks = (
            Together(
                Recolor([self.table.meters[i].bar, self.table.meters[i].value], theme.waste),
                Recolor(self.trips[i][0], stroke=theme.waste),
                Recolor(self.trips[i][1], theme.waste),
            )
            for i in squares
        )
        self.share = self.label("share", theme.waste, BODY, "bold", share=ledger.share_of_squares)
        frames = [self.matrices[key].outline(theme.waste) for key in SQUARES]
        self.play(Draw(frames), InTurn(*marks), seconds=3, fills=True)
        self.play(Appear(self.share.at((box_of(self.table.heading).left, 912), "left")))

    def full_size(self) -> None:
        def show(progress: float) -> None:
            ledger = self.data.grown(progress)
            self.table.show(ledger, len(ledger.entries))
            self.table.heading.set_text(self.word("heading", n=ledger.tokens))
            self.share.set_text(self.word("share", share=ledger.share_of_squares))

        given = self.data.parameters
        changes: list[Motion] = []
        for key, matrix in self.matrices.items():
            if key in SQUARES:
                finer = np.random.default_rng(0).choice(matrix.values.ravel(), (_FINE_CELLS, _FINE_CELLS))
                changes += [Vanish(matrix), Appear(Matrix(matrix.box(), finer, matrix.shading, self.theme))]
            else:
                sliver = Box.around(
                    matrix.box().center, _SIDE * given.full_head_size / given.full_tokens, _SIDE
                )
                changes.append(Morph(matrix, matrix.part(box=sliver)))
        self.play(
            Process(show, ease),
            *changes,
            Vanish(self.slots),
            self._streams(),
            self.note("units"),
            seconds=5,
            fills=True,
        )
        self.table.heading.set_text(self.word("full_heading"))

    def limits(self) -> None:
        theme, data = self.theme, self.data
        self.least = sum(data.kernel_times[1:], data.kernel_times[0])
        self.timeline = timeline = Timeline(data, self.least, theme, self.word)
        moving = self._heading(MEMORY, "moving", data.memory_time, theme.waste, self.word("moving_sum"))
        working = self._heading(TENSOR, "math", data.math_time, theme.tensor, self.word("math_sum"))
        laying = (
            Send(meter.bar, trip) for meter, trip in zip(self.table.meters, timeline.trips, strict=True)
        )
        self.play(Swap(self.picture(but=[self.table, self.share]), timeline.kernels), seconds=0.8)
        self.play(Stagger(laying), seconds=2, fills=True)
        self.play(Appear(moving, timeline.trip_names), seconds=0.6)
        bursts = (Grow(burst, origin=box_of(burst).at(0, 0.5)) for burst in timeline.work)
        self.play(Appear(working, timeline.waits), InTurn(*bursts), seconds=1.5, fills=True)
        self.play(Appear(timeline.work_names), seconds=1, fills=True)

    def measured(self) -> None:
        theme, time, before = self.theme, self.data.standard_time, self.timeline
        span = max(time, self.least)
        self.timeline = after = Timeline(self.data, span, theme, self.word)
        heading = self._heading(MEASURED, "measured", time, theme.text)
        self.real = Meter(MEASURED, "", theme.text, theme)
        shapes: list[Things] = [[each.kernels, each.trips, each.work, each.waits] for each in (before, after)]
        self.play(Vanish(before.trip_names, before.work_names), seconds=0.3)
        self.play(Morph(shapes[0], shapes[1]), Appear(self.real), seconds=1)
        self.play(Appear(after.trip_names, after.work_names, heading), seconds=0.4)
        self.play(Process(lambda share: self.real.show(share * float(time / span))), seconds=3, fills=True)

    def too_big(self) -> None:
        theme = self.theme
        place = Box(200, 170, 750, 750)
        side = place.width * math.sqrt(float(self.gpu.sm.shared_memory / self.data.one_square))
        cuts = [
            line_curves(ends)
            for offset in np.arange(side, place.width, side)
            for ends in (
                [place.at(1, 0, dx=-offset), place.at(1, 1, dx=-offset)],
                [place.at(0, 1, dy=-offset), place.at(1, 1, dy=-offset)],
            )
        ]
        square = rect(place, theme.tint(theme.waste, 0.45), theme.waste, radius=0)
        spot = Box(place.right - side, place.bottom - side, side, side)
        self.shared = rect(spot, theme.on_chip, radius=0)
        big = [
            self.label("one_square", theme.waste, HERO, "bold").at((1100, 330), "left"),
            self.label("one_head", theme.secondary, LARGE).at((1100, 420), "left"),
        ]
        small = [
            self.label("shared", theme.on_chip, HERO, "bold").at((1100, 720), "left"),
            self.label("shared_memory", theme.secondary, LARGE).at((1100, 810), "left"),
        ]
        self.play(Swap(self.picture(), [square, big]), self.note("areas"), seconds=1.4)
        self.linger(1, fills=True)
        self.play(
            Grow(self.shared),
            Appear(small),
            Draw(line([(1076, 720), spot.at(1, 0.5)], theme.on_chip, 2)),
            seconds=1.5,
            fills=True,
        )

        self.play(Appear(Shape(np.concatenate(cuts), stroke=theme.background, width=min(2, side / 8))))

    def _lay_matrices(self) -> None:
        inputs, trace, theme = self.data.inputs, self.data.standard, self.theme
        values = inputs.q, inputs.k, trace.scores, trace.probabilities, inputs.v, trace.output
        self.values = dict(zip(_ORDER, values, strict=True))
        row = Box(_MEMORY.left + 50, _TOP, _MEMORY.width - 100, _SIDE)
        widths = [_SIDE if key in SQUARES else _DEPTH for key in _ORDER]
        places = row.columns(widths, (row.width - sum(widths)) / (len(widths) - 1))
        self.matrices, self.letters = {}, {}
        for key, place in zip(_ORDER, places, strict=True):
            matrix = Matrix(place, self.values[key], shading_of(self.values[key], theme.off_chip), theme)
            self.matrices[key] = matrix if key in "QKV" else matrix.show(np.nan)
            self.letters[key] = beside(Label(key, theme.off_chip, LARGE, "bold"), place, "above", 14)

    def _route(self, index: int) -> list[tuple[float, float]]:
        entry = self.data.ledger.entries[index]
        matrix, kernel = self.matrices[entry.matrix].box(), _KERNELS[entry.kernel]
        x = matrix.at((0.2 if entry.written else 0.8) if entry.matrix in SQUARES else 0.5, 0)[0]
        ends = [(x, _MEMORY.bottom + 8), (min(max(x, kernel.left + 50), kernel.right - 50), kernel.top - 8)]
        return ends[::-1] if entry.written else ends

    def _streams(self) -> Motion:
        squares = (i for i, entry in enumerate(self.data.ledger.entries) if entry.matrix in SQUARES)
        return Flow(map(self._route, squares), self.theme.waste, speed=140, spacing=36)

    def _cross(self, transfers: int) -> None:
        """The next transfers of the trace, row by row."""
        ledger, theme = self.data.ledger, self.theme
        for index in range(self.entered, self.entered + transfers):
            entry = ledger.entries[index]
            matrix, values, units = (
                self.matrices[entry.matrix],
                self.values[entry.matrix],
                self.units[entry.kernel],
            )
            flights = []
            for row in range(len(values)):
                stored = matrix.box(row)
                places = stored, Box.around(box_of(units).center, stored.width, stored.height)
                strips = [
                    Matrix(place, values[row], replace(matrix.shading, color=theme.link), theme)
                    for place in places
                ]
                flight = Send(*(strips[::-1] if entry.written else strips), absorb=True)
                count = Do(partial(self.table.show, ledger, index + (row + 1) / len(values)))
                flights.append(InTurn(flight, Do(partial(matrix.show, values[row], row)), count))
            self.trips.append(arrow(self._route(index), theme.link, 5))
            working = Pulse(units, theme.lanes if CODE[entry.kernel].startswith("P") else theme.tensor)
            self.play(Stagger(flights, span=0.3), Appear(self.trips[-1]), working, seconds=2.5, fills=True)
        self.entered += transfers

    def _heading(self, track: Box, key: str, time: Figure, color: str, division: str = "") -> VGroup:
        words = self.label(key, color, BODY, "bold"), Label(printed(time), color, FIGURE, "bold")
        how = Label(division, self.theme.secondary, SMALL).on_baseline(track.at(1, 0, dy=-16), "right")
        return VGroup(in_a_row(track.at(0, 0, dy=-16), *words), how)
