"""Into the SM's memory, and a product done without it and with it."""

import math
from collections.abc import Sequence

import numpy as np

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.journey.moves import Lens, Ripple, issuing
from gpuscenes.kinds.machine.journey.stage import SUMS, Journey
from gpuscenes.kinds.machine.shared_memory.array import FRAME, SplitArray
from gpuscenes.kinds.machine.shared_memory.bench import Bench
from gpuscenes.kinds.machine.shared_memory.data import Progress, SharedMemoryData
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import BEHIND, CLEAR, SHAPES, box_of, layer, paint, set_veil
from gpuscenes.parts.shapes import rect
from gpuscenes.widgets.matrix import Matrix, Shading
from gpuscenes.widgets.readout import Readout


class Drawing(Journey[SharedMemoryData]):
    def waits(self) -> None:
        theme, latency = self.theme, self.gpu.latency
        self.open_on_sm()
        self.play(self.light_only(self.sm.shared), self.note("wait_note"), seconds=0.6)
        longest = max(latency.memory, latency.shared)
        rows = (latency.memory, "far", theme.off_chip), (latency.shared, "near", theme.on_chip)
        for (wait, name, color), place in zip(rows, SUMS.rows(2), strict=True):
            bar = rect(
                Box(place.left, place.top + 110, SUMS.width * float(wait / longest), 32), color, radius=4
            )
            words = self.label(name, color).on_baseline(place.at(0, 0, dy=16))
            count = Readout(place.at(0, 0, dy=92), printed(wait), self.word("cycles"), color, size=72)
            self.play(Appear(words, count), Grow(bar, origin=place.at(0, 0, dy=126)), seconds=1.2)
            self.linger(1, fills=True)
        self.play(Ripple(self.sm.shared_cells, theme.text, 1), seconds=1)

    def array(self) -> None:
        theme, unit = self.theme, self.sm.shared
        names = self.word("shared_name"), self.word("cache_name")
        self.sram = sram = SplitArray(self.gpu.sm.l1_and_shared, names, theme)
        self.play(Vanish(self.picture(but=unit)), seconds=0.6)
        growing = Lens(unit.cells, box_of(unit.cells), box_of(sram.field))
        layer(sram.frame, BEHIND)
        layer(unit.cells, SHAPES)
        self.play(Morph(unit.frame, sram.frame), growing, self.note("schematic"), seconds=1.2)
        self.play(Vanish(unit.cells), Appear(sram.field), seconds=0.5)
        heading = self.label("sram", theme.on_chip, LARGE, "bold").at(FRAME.at(0.5, 0, dy=-50))
        self.size = Readout((720, 840), "", "", theme.on_chip).show_figure(self.gpu.sm.l1_and_shared)
        self.play(Appear(heading, self.size), seconds=0.6)
        self.play(Ripple(sram.field, theme.on_chip, 1), seconds=1.5, fills=True)

    def cache(self) -> None:
        sram, nothing = self.sram, self.gpu.sm.shared_memory * 0
        resting = sram.field.colors

        def churn(progress: float) -> None:
            sram.show(nothing, progress)
            sram.field.paint(resting + (sram.field.colors - resting) * min(1, 8 * progress))

        churn(0)
        self.play(Swap(self.size, [sram.names[1], sram.sizes[1]]), seconds=0.6)
        self.play(Process(churn), seconds=4, fills=True)

    def split(self) -> None:
        sram, most = self.sram, self.gpu.sm.shared_memory
        kilobyte = Figure.of(1, "KiB")

        def slide(progress: float) -> None:
            whole = kilobyte * math.floor(float(most / kilobyte) * ease(progress))
            sram.show(most if progress == 1 else whole, 1 + progress)

        self.play(Appear(sram.boundary, sram.names[0], sram.sizes[0]), seconds=0.6)
        self.play(Process(slide), seconds=5, fills=True)

    def product(self) -> None:
        theme, data = self.theme, self.data
        self.bench = bench = Bench(
            data.parameters.size, data.parameters.tile, float(data.plain[-1].answer.max()), self.word, theme
        )
        self._most = data.plain_fetches
        self.meters = [
            Meter(Box(330, y, 680, 54), self.word(key), color, theme, LARGE)
            for y, key, color in ((770, "plain", theme.waste), (856, "tiled", theme.on_chip))
        ]
        self.play(Vanish(self.picture(but=self.sram.frame)), self.note("no_cache"), seconds=0.4)
        self.play(Morph(self.sram.frame, bench.shared), seconds=1.2)
        self.take(bench.shared)
        set_veil(bench, 0)
        set_veil(bench.shared, 1)
        self.put(bench)
        self.play(Dim(bench, level=1), Appear(self.meters[0]))

    def one_cell(self) -> None:
        self._fetch_for_cell(0)
        self.play(Appear(self.bench.caption), seconds=0.4)

    def next_cell(self) -> None:
        self._fetch_for_cell(1)

    def all_cells(self) -> None:
        steps = self.data.plain[2:]
        run = Process(lambda progress: self._show(_reached(steps, progress), 0))
        self.play(run, Flow(self.bench.routes, self.theme.link, speed=420, spacing=44), seconds=4, fills=True)

    def load_tiles(self) -> None:
        bench, first = self.bench, self.data.tiled[0]
        blank = np.zeros_like(first.a_trips)
        bench.show(Progress(first.rows, first.columns, first.inner, blank, blank, blank * np.nan))
        self.tiles: list[Matrix] = []
        self.play(Appear(self.meters[1]), Pulse(bench.shared, stroke=self.theme.text), seconds=1.2)
        self.play(self._load(first), InTurn(Motion(), Appear(bench.tile_names)), seconds=2.5, fills=True)
        waiting = Progress(
            first.rows, first.columns, first.inner, first.a_trips, first.b_trips, blank * np.nan
        )
        self.play(Do(lambda: self._show(waiting, 1)), Pulse(self.meters[1].bar, self.theme.text), seconds=0.6)

    def reuse(self) -> None:
        theme, first, (a, b), c = self.theme, self.data.tiled[0], self.tiles, self.bench.c
        side = len(first.rows)

        def spread(tile: Matrix, source: tuple[int, int], targets: list[tuple[int, int]]) -> Motion:
            cells = [rect(c.box(*target), theme.lanes, radius=3) for target in targets]
            return Send(rect(tile.box(*source), theme.text, radius=3), cells, absorb=True)

        self.play(spread(a, (0, 0), [(0, j) for j in range(side)]), seconds=1.2, fills=True)
        self.play(spread(b, (0, 0), [(i, 0) for i in range(side)]), seconds=1.2, fills=True)
        cells = [(i, j) for i in range(side) for j in range(side)][1:]
        rest = (
            Together(
                spread(a, (i, j), [(i, k) for k in range(side)]),
                spread(b, (i, j), [(k, j) for k in range(side)]),
            )
            for i, j in cells
        )
        filling = Process(lambda progress: c.show(first.answer * progress))
        self.play(Stagger(rest, span=0.3), filling, seconds=2.4, fills=True)

    def all_tiles(self) -> None:
        def turn(step: Progress) -> Motion:
            point = Do(lambda: self.bench.point_at(step.rows, step.columns, step.inner, self.theme.text))
            return InTurn(point, self._load(step), Do(lambda: self._show(step, 1)))

        self.play(InTurn(*map(turn, self.data.tiled[1:])), seconds=5, fills=True)

    def saving(self) -> None:
        theme = self.theme
        paint(self.bench.marks, stroke=CLEAR)
        sums = self.label("saving_sum", theme.secondary).on_baseline((1400, 790))
        hero = Readout((1400, 900), f"{printed(self.data.saving)}×", self.word("fewer"), theme.on_chip)
        self.play(Appear(sums, hero, offset=(-16, 0)))
        self.play(InTurn(*(Pulse(meter.bar, theme.text) for meter in self.meters)), seconds=2)

    def whole_sm(self) -> None:
        theme = self.theme
        self.lay_sm()
        sm = self.sm
        layer(sm.shared, SHAPES)
        self.play(Vanish(self.picture(but=self.bench.shared)), seconds=0.4)
        self.play(Morph(self.bench.shared, sm.shared.frame), self.note("schematic"))
        self.play(Appear(sm, self.sm_names, self.map), seconds=0.6)
        self.play(
            issuing(sm.partitions, 2, theme), Ripple(sm.shared_cells, theme.on_chip), seconds=3, fills=True
        )

    def _fetch_for_cell(self, cell: int) -> None:
        bench, theme, step = self.bench, self.theme, self.data.plain[cell]
        target = rect(bench.c.box(step.rows, step.columns), theme.lanes, radius=3)
        bench.point_at(step.rows, step.columns, step.inner, theme.text)
        row = [bench.a.box(step.rows, k) for k in step.inner]
        column = [bench.b.box(k, step.columns) for k in step.inner]
        trips = (Send(rect(box, theme.link, radius=3), target, absorb=True) for box in (*row, *column))
        self.play(Stagger(trips, span=0.4), seconds=2.6, fills=True)
        self.play(Do(lambda: self._show(step, 0)), Pulse(self.meters[0].bar, theme.text), seconds=0.6)

    def _load(self, step: Progress) -> Motion:
        """Copies of the step's two tiles replace the ones in shared memory."""
        theme, bench, (a, b) = self.theme, self.bench, self.data.inputs
        spans = (step.rows, step.inner), (step.inner, step.columns)
        old, self.tiles, trips = self.tiles, [], []
        for values, matrix, span, place in zip(
            (a, b), (bench.a, bench.b), spans, bench.tile_places, strict=True
        ):
            tile = Matrix(place, values[np.ix_(*span)], Shading(theme.on_chip, 0, float(values.max())), theme)
            self.tiles.append(tile)
            trips.append(Send(tile.part(box=matrix.box(*span)), tile))
        return Together(Vanish(old), *trips)

    def _show(self, step: Progress, meter: int) -> None:
        self.bench.show(step)
        self.meters[meter].show(step.fetches / self._most, self.word("fetches", count=step.fetches))


def _reached(steps: Sequence[Progress], progress: float) -> Progress:
    return steps[min(len(steps) - 1, int(progress * len(steps)))]
