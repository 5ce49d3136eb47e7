"""What FlashAttention saves, what it does not, and the race."""

import numpy as np
from manim import VGroup, VMobject

from gpumodel.figure import Figure
from gpumodel.kernels.attention import AttentionCost
from gpumodel.printing import printed
from gpuscenes.kinds.attention.board import color_of, cross, stretch, texture
from gpuscenes.kinds.attention.contest import Footprints, Outputs, Race, gibibytes
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.sizes import DTYPE
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    View,
    above,
    below,
    box_of,
    center_on,
    ease,
    rect,
    right_of,
    view,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import faint
from gpuscenes.theme import rgb
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.chart import Axis, Chart, plot_in


class Rereads(View[ResultData]):
    """Bytes as areas: standard attention's four squares, over the strips that the tiled kernel asks for."""

    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        standard = data.full.standard
        widest = max(standard.traffic, data.half_tile.tiled.traffic)
        self._side = min(300, (CONTENT.width - 330) * float(standard.scores / widest))
        self._per_byte = self._side / float(standard.scores)
        self._rows = [Box(row.left, row.bottom - 305, 0, self._side) for row in CONTENT.rows(2, 20)]
        thin = float(data.full.tiled.least_traffic) * self._per_byte
        self.needed = [
            rect(Box(row.left, row.top, thin, self._side), theme.off_chip, radius=0) for row in self._rows
        ]
        squares = Box(CONTENT.left + thin, self._rows[0].top, 4 * self._side, self._side)
        self.squares = [texture(place, theme) for place in squares.columns(4)]
        self.frames = [
            rect(square.box(), stroke=theme.background, width=4, radius=0) for square in self.squares
        ]
        self.standard_name = above(self.text.heading("four_squares", theme.on_chip), self._rows[0], 8, "left")
        self.standard_total = right_of(self._total(standard.traffic, theme.on_chip), squares)
        self.strips, self.tiled_name, self.tiled_total = self.strips_of(data.full)

    def _total(self, size: Figure, color: str) -> Label:
        return Label(printed(size.written("decimal"), "GB", 2), color, 54, "bold")

    def strips_of(self, cost: AttentionCost) -> tuple[Field, Label, Label]:
        """K and V, once for each tile of queries after the first."""
        count, color = 2 * (int(cost.tiled.query_tiles) - 1), color_of("K", self.theme)
        place = Box(
            box_of(self.needed[1]).right,
            self._rows[1].top,
            float(cost.tiled.rereads) * self._per_byte,
            self._side,
        )
        strips = Field(subdivide(place, 1, count, 0.25 * place.width / count), color)
        name = above(
            self.text.heading("rereads", color, times=cost.tiled.query_tiles), self._rows[1], 8, "left"
        )
        return strips, name, right_of(self._total(cost.tiled.traffic, color), place)

    def halve(self) -> tuple[Field, Label, Label]:
        self.halved = self.strips_of(self.data.half_tile)
        return self.halved

    def lay(self, strips: Field) -> Motion:
        colors = np.resize([rgb(color_of(letter, self.theme)) for letter in "KV"], (strips.count, 3))
        laid = Process(
            lambda done: strips.paint(
                np.column_stack([colors, np.arange(strips.count) < done * strips.count])
            )
        )
        return Schedule((0, 0.01, Appear(strips)), (0, 1, laid))

    def serve(self) -> Motion:
        """The cache takes the strips over, and the first read alone is left to main memory."""
        theme, place = self.theme, box_of(self.strips)
        self.cache = rect(place, faint(theme.background, 0.8), theme.text, width=3, radius=0)
        self.cache_name = self.text.heading("cached", width=max(400, place.width - 40))
        self.cache_name.at((place.left + max(place.width, 440) / 2, place.center[1]))
        self.rest = above(self.text.heading("least", theme.off_chip), self._rows[1], 8, "left")
        covering = Process(
            lambda done: stretch(self.cache, Box(place.left, place.top, place.width * done, place.height)),
            ease,
        )
        return InTurn(
            Vanish(self.tiled_total),
            Schedule((0, 0.1, Appear(self.cache)), (0, 1, covering)),
            Together(Swap(self.tiled_name, self.rest), Appear(self.cache_name)),
            shares=(1, 5, 2),
        )


class Roof(View[ResultData]):
    """The job on the tensor cores' roofline."""

    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        full, theme = self.data.full, self.theme
        self._peak = float(self.gpu.peak.of(DTYPE) / Figure.of(1, "TFLOP/s"))
        self._ridge = float(self.gpu.ridge.of(DTYPE))
        self._ends = float(full.standard.intensity), float(full.flops / full.tiled.least_traffic)
        low, high = min(self._ends[0], self._ridge) / 3, max(self._ends[1], self._ridge) * 4
        x = Axis(low, high, self.word("intensity_axis"), log=True)
        self.chart = Chart(
            plot_in(CONTENT),
            x,
            Axis(self._speed(low), self._peak * 2.5, self.word("rate_axis"), log=True),
            theme,
        )
        self.roofs = [
            self.chart.curve([low, self._ridge], [self._speed(low), self._peak], theme.off_chip, 8),
            self.chart.curve([self._ridge, high], [self._peak] * 2, theme.tensor, 8),
        ]
        self.start, self.job = (
            self.chart.marker(self._ends[0], self._speed(self._ends[0]), color, 22)
            for color in (theme.waste, theme.lanes)
        )
        end = Box.around(self.chart.point(self._ends[1], self._speed(self._ends[1])), 44, 44)
        self.start_name = below(self.text.heading("standard_limit", theme.waste), self.start, 8, "left")
        self.end_name = above(self.text.heading("tiled_limit", theme.lanes), end, 8, "right")

    def _speed(self, intensity: float) -> float:
        return self._peak * min(1, intensity / self._ridge)

    def slide(self) -> Motion:
        def show(amount: float) -> None:
            intensity = self._ends[0] * (self._ends[1] / self._ends[0]) ** amount
            center_on(self.job, self.chart.point(intensity, self._speed(intensity)))

        return Schedule(
            (0, 0.1, Appear(self.job)), (0, 1, Process(show, ease)), (0.8, 1, Appear(self.end_name))
        )


class Growth(Footprints):
    def runs(self, data: ResultData) -> list[VGroup]:
        """The real card's runs: a dot for each way, or a cross where it ran out of memory."""
        chart, marks = self.chart, []
        self.dots: list[VMobject] = []
        for run in (run for run in data.measured if run.tokens <= chart.x.high):
            sizes = [gibibytes(size) for size in (run.standard, run.tiled) if size is not None]
            marks.append(VGroup(*(chart.marker(run.tokens, size) for size in sizes)))
            self.dots += marks[-1].submobjects
            if run.standard is None:
                place = Box.around(chart.point(run.tokens, gibibytes(self.gpu.memory.capacity)), 110, 110)
                marks[-1].add(
                    cross(place, self.theme.text), above(self.text.name("failed"), place, -30, "right")
                )
        return marks


class Drawing(Stage[ResultData]):
    @view
    def growth(self) -> Growth:
        return Growth(self)

    @view
    def meters(self) -> Race:
        return Race(self, self.data.contest)

    @view
    def rereads(self) -> Rereads:
        return Rereads(self)

    @view
    def roof(self) -> Roof:
        return Roof(self)

    @view
    def gains(self) -> Bars:
        amounts = [
            Amount(
                self.word("length", n=each.tokens),
                each.fastest,
                self.theme.lanes,
                lambda gain: f"{float(gain):.1f}×",
            )
            for each in self.data.gains
        ]
        return Bars(CONTENT, amounts, self.theme)

    @view
    def outputs(self) -> Outputs:
        return Outputs(self)

    @view
    def race(self) -> Race:
        return Race(self, self.data.fair)

    def footprint(self) -> None:
        growth = self.growth
        self.switch_to(growth)
        self.play(Appear(growth.chart, growth.ceiling, growth.ceiling_name), self.note(None), seconds=0.8)
        self.play(growth.grow(), seconds=5, fills=True)

    def measured_footprint(self) -> None:
        self.play(
            Stagger(map(Appear, self.growth.runs(self.data))),
            self.note("measured_note"),
            seconds=3,
            fills=True,
        )

    def capacity(self) -> None:
        growth = self.growth
        self.play(
            self.spotlight(growth.curves, growth.names, growth.ceiling, growth.ceiling_name, growth.chart)
        )
        self.play(self.hero.show(self.data.full.standard.overflow_n, self.word("fill_it"), self.theme.waste))

    def standard_bytes(self) -> None:
        standard = self.meters.runners[0]
        self.switch_to(self.meters)
        self.cut_to(standard.machine, standard.name)
        self.play(
            self.carry_on(chip=standard.chip, cast=standard.around_chip), self.note("bytes_note"), seconds=1.2
        )
        widening = self.look_at(standard.place, fill=1, most=1)
        self.play(Schedule((0, 1, self.meters.count_bytes(0)), (0.4, 0.6, widening)), seconds=5, fills=True)

    def flash_bytes(self) -> None:
        self.play(Appear(self.meters.casts[1]), self.pull_back(), seconds=0.8)
        self.play(self.meters.count_bytes(1), seconds=4, fills=True)

    def traffic(self) -> None:
        areas = self.rereads
        self.switch_to(areas)
        self.play(
            Appear(areas.needed, areas.squares, areas.frames, areas.standard_name, areas.standard_total),
            self.note("job"),
        )
        self.play(areas.lay(areas.strips), Appear(areas.tiled_name), seconds=4, fills=True)
        self.play(Appear(areas.tiled_total))

    def smaller_tiles(self) -> None:
        areas = self.rereads
        self.play(Vanish(areas.strips, areas.tiled_name, areas.tiled_total), seconds=0.4)
        strips, name, total = self.passing(areas.halve())
        self.play(areas.lay(strips), Appear(name), seconds=3, fills=True)
        self.play(Appear(total))

    def cache(self) -> None:
        areas = self.rereads
        self.play(Appear(areas.strips, areas.tiled_name), seconds=0.4)
        self.play(areas.serve(), seconds=4, fills=True)

    def least_time(self) -> None:
        roof = self.roof
        self.switch_to(roof)
        self.play(Appear(roof.chart), InTurn(*map(Draw, roof.roofs)), self.note("roofline"), seconds=1.2)
        self.play(Grow(roof.start), Appear(roof.start_name))
        self.play(roof.slide(), seconds=3.5, fills=True)

    def measured_time(self) -> None:
        self.switch_to(self.gains)
        self.play(self.gains.grow(), self.note("fastest"), seconds=3, fills=True)
        self.play(self.hero.show(self.word("gains"), self.word("faster"), self.theme.lanes))

    def exact(self) -> None:
        self.switch_to(self.outputs)
        self.play(Appear(self.outputs.cast), self.note("example"), seconds=0.5)
        self.play(self.outputs.work(), seconds=4, fills=True)
        self.play(self.outputs.compare(), seconds=2)

    def start_line(self) -> None:
        self.switch_to(self.race)
        self.play(
            self.race.ready(),
            Stagger(map(Appear, self.race.casts)),
            self.note("time_note"),
            seconds=2,
            fills=True,
        )
        self.play(self.hero.show(self.data.fair.tokens, self.word("tokens")))

    def race_time(self) -> None:
        self.play(self.race.run(), seconds=6, fills=True)

    def verdict(self) -> None:
        winner = self.race.runners[1]
        self.play(
            self.spotlight(
                winner.cast,
                winner.stream,
                winner.tiling.crosses if winner.tiling else (),
                self.race.runners[0].reading,
                self.race.runners[0].bar,
            )
        )
        self.play(
            self.hero.show(
                self.word("fair_gain"), self.word("faster"), self.theme.lanes, working=self.word("fair_sum")
            ),
            winner.machine.flow(self.theme.link, 1, 160),
            seconds=3,
            fills=True,
        )
