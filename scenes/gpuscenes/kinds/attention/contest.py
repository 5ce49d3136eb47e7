"""Standard attention against the tiled kernel: their race, the memory that they need, and their outputs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.attention.board import Board, Tiling, color_of, shaded, stretch, texture
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.sizes import Contest, TiledData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    box_of,
    dashed,
    left_of,
    rect,
)
from gpuscenes.parts.shapes import line_curves, rect_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in
from gpuscenes.widgets.matrix import written

_BUSIEST_LANES, _CLOSEST_PACKETS = 6, 30


class Runner(View[TiledData]):
    """One way of doing the job, on its own machine, beside a meter."""

    def __init__(self, stage: Stage[Any], box: Box, *, tiled: bool) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self.place = box
        self.color = theme.lanes if tiled else theme.waste
        head, body = box.rows((1, 5))
        works, meter = body.columns((1.85, 1), 50)
        self.name = self.text.heading("flash_name" if tiled else "standard_name", self.color).at(
            head.at(0, 0.4), "left"
        )
        self.machine = Machine(works, (3, 2.8, 5.4), theme)
        self.chip = Die(self.machine.chip_room, self.gpu, theme, memory=False)
        self.board = Board(
            stage, data.inputs, data.standard, self.machine.memory_room, both=not tiled, named=False
        )
        self.tiling = Tiling(self.board, data.tiled.steps, theme) if tiled else None
        figure, self._track, remark = meter.rows((1.7, 1, 0.9), 8)
        self.reading = Label("", self.color, 104, "bold", tabular=True).at(figure.at(0, 0.5), "left")
        self.remark = Label("", theme.text, 38).at(remark.at(0, 0.5), "left")
        self.bar = rect(self._track, self.color)
        self.patch = shaded(
            Box.around(box_of(self.chip).center, 110, 110), data.tiled.steps[0].scores, "S", theme
        )
        self.memory_name = above(self.text.caption("memory", theme.off_chip), self.machine.memory, 6, "right")
        self.show(0, 0, "", "")
        stored = [self.tiling] if self.tiling else [self.board.square, self.board.weights]
        self.cast = VGroup(
            self.name,
            self.memory_name,
            self.machine,
            self.chip,
            self.board.rim,
            *stored,
            self.reading,
            self.remark,
            self.bar,
        )
        self.around_chip = [thing for thing in self.cast if thing is not self.chip]

    def show(self, progress: float, share: float, reading: str, remark: str) -> None:
        self.bar.set_curves(
            rect_curves(
                Box(self._track.left, self._track.top, max(4, self._track.width * share), self._track.height)
            )
        )
        self.reading.set_text(reading)
        self.remark.set_text(remark)
        trace, rows = self.data.standard, np.arange(self.data.parameters.tokens)[:, None] + 1
        stages = (
            (("O", trace.output),)
            if self.tiling
            else (("S", trace.scores), ("P", trace.probabilities), ("O", trace.output))
        )
        for index, (letter, values) in enumerate(stages):
            done = (progress * len(stages) - index) * len(rows)
            self.board.matrix(letter).show(np.where(rows <= done + 1e-9, values, np.nan))

    def work(self, thinness: float) -> Motion:
        """The pipe carries `thinness` times fewer packets than a full one."""
        if not self.tiling:
            color = color_of("S", self.theme)
            return Together(self._open(1, color), self.machine.flow(color, _BUSIEST_LANES, _CLOSEST_PACKETS))
        spacing = _CLOSEST_PACKETS * max(1, thinness / _BUSIEST_LANES)
        steps = self.data.tiled.steps
        on_chip = InTurn(
            *(
                InTurn(
                    Appear(patch := self.board.square.part(step.rows, step.columns, box=self.patch.box())),
                    Motion(),
                    Together(Vanish(patch), Appear(mark)),
                    shares=(0, 1, 0),
                )
                for step, mark in zip(steps, self.tiling.crosses, strict=True)
            )
        )
        return Together(
            self._open(min(1, 1 / thinness), self.theme.link),
            self.machine.flow(self.theme.link, 1, spacing),
            on_chip,
        )

    def _open(self, share: float, color: str) -> Motion:
        self.stream = self.machine.stream(share, self.theme.tint(color, 0.8 - 0.45 * share))
        return Schedule((0, 0.1, Appear(self.stream)))


class Race(View[TiledData]):
    def __init__(self, stage: Stage[Any], contest: Contest) -> None:
        super().__init__(stage)
        self._contest = contest
        self.runners = [Runner(stage, box, tiled=bool(n)) for n, box in enumerate(CONTENT.rows(2, 24))]
        self.casts = [runner.cast for runner in self.runners]
        self._traffic = contest.standard_traffic, contest.flash_traffic

    def ready(self) -> Motion:
        return Do(
            lambda: [runner.show(0, 0, _milliseconds(Figure.of(0, "ms")), "") for runner in self.runners]
        )

    def count_bytes(self, index: int) -> Motion:
        """One of them does the job, while its meter counts main memory's traffic."""
        runner, traffic, words = self.runners[index], self._traffic[index], self.word("traffic_words")

        def show(progress: float) -> None:
            moved = traffic * progress
            runner.show(progress, float(moved / max(self._traffic)), _gigabytes(moved), words)

        return Together(Process(show), runner.work(float(self._contest.saving)))

    def run(self) -> Motion:
        """Both start together, on one clock."""
        times = self._contest.standard_time, self._contest.flash_time
        lengths = [float(time / max(times)) for time in times]

        def shower(index: int) -> Callable[[float], None]:
            return lambda progress: self.runners[index].show(
                progress,
                lengths[index] * progress,
                _milliseconds(times[index] * progress),
                self.word("moved", size=_gigabytes(self._traffic[index] * progress)),
            )

        thinness = float(self._contest.saving / self._contest.gain)
        return Schedule(
            *(
                (0, lengths[n], Together(Process(shower(n)), runner.work(thinness)))
                for n, runner in enumerate(self.runners)
            )
        )


def _milliseconds(time: Figure) -> str:
    amount = float(time / Figure.of(1, "ms"))
    return f"{amount:,.{2 if 0 < amount < 1 else 1}f} ms"


def _gigabytes(size: Figure) -> str:
    amount = float(size / Figure.of(1, "GB"))
    return f"{amount:,.{2 if amount < 1 else 1 if amount < 100 else 0}f} GB"


class Footprints(View[TiledData]):
    """Memory against length on linear axes, beside the matrices that take it up."""

    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        theme, capacity = self.theme, gibibytes(self.gpu.memory.capacity)
        self._longest = int(self.data.full.standard.overflow_n)
        plot, aside = CONTENT.columns((2.2, 1), 30)
        x, y = (
            Axis(0, 1.35 * self._longest, self.word("tokens")),
            Axis(0, 1.12 * capacity, self.word("memory_axis")),
        )
        self.chart = chart = Chart(plot_in(plot), x, y, theme)
        self.ceiling = dashed([chart.point(0, capacity), chart.point(x.high, capacity)], theme.off_chip, 3)
        self.ceiling_name = above(
            self.text.name("capacity", theme.off_chip),
            Box.spanning([chart.point(x.high / 50, capacity)]),
            4,
            "left",
        )
        self._lengths = np.linspace(1, self._longest, 41).round()
        costs = [self.data.cost(int(n)) for n in self._lengths]
        self._sizes = [
            [gibibytes(cost.standard.footprint) for cost in costs],
            [gibibytes(cost.tiled.footprint) for cost in costs],
        ]
        self.curves = [
            chart.curve(self._lengths, sizes, color, 8)
            for sizes, color in zip(self._sizes, (theme.waste, theme.lanes), strict=True)
        ]
        self._corner = Box.around(aside.center, aside.width - 90, aside.width - 90)
        self.square = texture(self._corner, theme).field
        self.strips = [rect(self._corner, color_of(letter, theme)) for letter in "QKVO"]
        self.names = [
            left_of(
                self.text.heading("quadratic", theme.waste),
                Box.spanning([chart.point(0.72 * self._longest, 0.62 * capacity)]),
            ),
            above(
                self.text.heading("linear", theme.lanes),
                Box.spanning([chart.point(x.high, self._sizes[1][-1])]),
                20,
                "right",
            ),
        ]
        self.aside_names = [
            above(self.text.name("square_part", theme.waste), self._corner, 36),
            below(self.text.name("thin_part", theme.lanes), self._corner, 20),
        ]

    def grow(self) -> Motion:
        def show(progress: float) -> None:
            lengths = self._lengths * progress
            for curve, sizes in zip(self.curves, self._sizes, strict=True):
                curve.set_curves(
                    line_curves(self.chart.pixels(lengths, np.interp(lengths, self._lengths, sizes)))
                )
            side = max(1, self._corner.width * progress)
            square = Box(self._corner.left, self._corner.top, side, side)
            stretch(self.square, square)
            upright = [
                Box(x, square.top, 7, side) for x in (square.left - 19, square.right + 12, square.right + 31)
            ]
            for strip, place in zip(
                self.strips,
                (upright[0], Box(square.left, square.top - 19, side, 7), *upright[1:]),
                strict=True,
            ):
                stretch(strip, place)

        return Schedule(
            (0, 0.1, Appear(self.curves, self.square, self.strips)),
            (0, 1, Process(show)),
            (0.85, 1, Appear(self.names, self.aside_names)),
        )


def gibibytes(size: Figure) -> float:
    return float(size / Figure.of(1, "GiB"))


class Outputs(View[TiledData]):
    """Both ways work the example, and their outputs are then set side by side."""

    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        heads, body, self._foot = CONTENT.rows((1, 8, 1))
        self._halves = body.columns(2, 120)
        self.boards = [Board(stage, data.inputs, data.standard, half, named=False) for half in self._halves]
        self.names = [
            self.text.heading(key, color).at((half.center[0], heads.center[1]))
            for key, color, half in zip(
                ("standard_name", "flash_name"), (theme.waste, theme.lanes), self._halves, strict=True
            )
        ]
        self.tiling = Tiling(self.boards[1], data.tiled.steps, theme)
        for board in self.boards:
            board.square.show(np.nan)
            board.o.show(np.nan)
        self.cast = VGroup(
            *self.names, *(board.rim for board in self.boards), self.boards[0].square, self.tiling
        )

    def work(self) -> Motion:
        return Together(self.boards[0].fill("SO"), self.tiling.sweep())

    def compare(self) -> Motion:
        """The outputs come to the middle, and the rest recedes."""
        middle = around(*self._halves)
        places = [
            Box.around((middle.center[0] + side * 260, middle.center[1]), 300, middle.height - 30)
            for side in (-1, 1)
        ]
        self.results = [board.o.part(box=place) for board, place in zip(self.boards, places, strict=True)]
        self.equals = Label("=", self.theme.text, 160, "bold").at(middle.center)
        self.difference = self.text.name("largest_gap", gap=written(self.data.difference, 6)).at(
            self._foot.center
        )
        rest = [[board.q, board.k, board.v, board.square] for board in self.boards]
        moving = Together(
            *(Morph(board.o, result) for board, result in zip(self.boards, self.results, strict=True)),
            *(
                Glide(name, (place.center[0], box_of(name).center[1]))
                for name, place in zip(self.names, places, strict=True)
            ),
        )
        return InTurn(
            Vanish(rest, self.tiling, self.tiling.crosses),
            moving,
            Appear(self.equals, self.difference),
            shares=(1, 2, 1),
        )
