"""The tile at a real size: what it gains, what it costs, and how its loads are hidden."""

from itertools import pairwise

import numpy as np

from gpumodel.kernels.tiling import Tiling
from gpumodel.printing import number_and_unit, printed
from gpumodel.simulators.buffering import BufferTrace
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.performance.tiled_matmul.budget import Store
from gpuscenes.kinds.performance.tiled_matmul.data import LARGEST_TILE
from gpuscenes.kinds.performance.tiled_matmul.example import CHIP, Example
from gpuscenes.kinds.performance.tiled_matmul.timeline import Timeline, buffer_fills
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Swap, Vanish
from gpuscenes.motion.travel import Glide, Send, Zoom
from gpuscenes.parts.label import BODY, LARGE, Label, beside
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dashed, rect
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.matrix import Matrix, Shading
from gpuscenes.widgets.readout import Readout

_SUMS = Box(1290, 402, 352, 352)
_SLICE, _PITCH = _SUMS.width / 4, _SUMS.width / 4 + 16
_MOST_CELLS = 64
_HERO = (CHIP.left, 900)


def _slices(block: Tiling) -> tuple[Array, Array]:
    """Illustrative values, with a cell for each number until they would be too fine to see."""
    side = min(int(block.tile), _MOST_CELLS)
    a, b = np.random.default_rng(int(block.tile)).random((2, side, int(side * block.depth / block.tile)))
    return a, b.T


class Drawing(Example):
    def intensity(self) -> None:
        theme, first, top = self.theme, self.data.growth[0], self.data.largest.intensity.to("FLOP/B")
        ridge = self.gpu.ridge.fp32.to("FLOP/B")
        across = Axis(0, LARGEST_TILE, self.word("tile_axis"), ticks=range(0, LARGEST_TILE + 1, 64))
        up = Axis(0, max(top, 1.15 * ridge), self.word("intensity"))
        self.chart = chart = Chart(Box(160, 230, 760, 590), across, up, theme)
        level = [chart.point(0, ridge), chart.point(LARGEST_TILE, ridge)]
        starved = layer(
            rect(Box.spanning([level[0], chart.box.at(1, 1)]), theme.tint(theme.off_chip, 0.12)), BEHIND
        )
        # The name keeps to the end of the ridge that the slope is far from.
        name = self.label("ridge", theme.text, BODY, "bold")
        if ridge > top / 2:
            name.at((level[0][0] + 20, level[0][1] - 30), "left")
        else:
            name.at((level[1][0] - 16, level[1][1] - 30), "right")
        bound = self.label("memory_bound", theme.off_chip).at(chart.box.at(1, 1, -16, -26), "right")
        names = [name, bound] if chart.box.bottom - level[0][1] > 50 else [name]
        self.dot = layer(chart.marker(*self._place(first), theme.on_chip, 15), IN_FLIGHT)
        self.held = self._real(first)
        self.size = self.label("tile", theme.text, BODY, "bold", tile=first.tile)
        self.size.at((_SUMS.right + 20, _SUMS.top + 24), "left")
        places = [
            self.label("shared", theme.on_chip).at((_SUMS.left - _PITCH, _SUMS.top - 72)),
            beside(self.label("sums", theme.lanes), _SUMS, "right", 20),
        ]
        self.sum = Label("", theme.secondary).on_baseline((_HERO[0] + 300, _HERO[1]), "right")
        self.headline = Readout((_HERO[0] + 320, _HERO[1]), "", self.word("intensity"), theme.on_chip)
        self._show_intensity(first)
        self.play(Vanish(self.picture(but=self.chip)), self.note("real_note"), seconds=0.6)
        self.play(Appear(chart, self.held, self.size, places))
        self.play(Draw(chart.curve([0, LARGEST_TILE], [0, top], theme.on_chip)), seconds=1.5, fills=True)
        self.play(Grow(self.dot), Appear(self.sum, self.headline))
        self.play(Draw(dashed(level, theme.text)), Appear(starved, names), seconds=1.5, fills=True)
        self.sm = [*self.chip, *places, self.size]

    def grow(self) -> None:
        for before, after in pairwise(self.data.growth):
            climb = Glide(self.dot, self.chart.point(*self._place(after)))
            self.play(self._resize(before, after), climb, seconds=1.4, fills=True)
            self._show_intensity(after)
        self.linger()

    def cost(self) -> None:
        theme, block = self.theme, self.data.block
        self.stores = [
            Store(Box(90, top, 780, 220), self.label(key, color, LARGE, "bold"), color, theme)
            for top, key, color in (
                (230, "shared_total", theme.on_chip),
                (630, "registers_total", theme.lanes),
            )
        ]
        self.slots = self._slots(block, 0)
        self._show_needs(block)
        self.play(Swap(self.picture(but=[self.sm, self.held, self.sum, self.headline]), self.stores))
        self.play(Send(self.held[:2], self.slots[0]), seconds=1.5, fills=True)
        self.play(Send(self.held[2], self.slots[1]), seconds=1.5, fills=True)

    def residents(self) -> None:
        block = self.data.block
        blocks = int(block.occupancy.blocks_per_sm)
        others = [self._slots(block, number) for number in range(1, blocks)]
        self.slots += [slot for pair in others for slot in pair]
        old, self.headline = self.headline, Readout(_HERO, "", "", self.theme.text)
        self._show_blocks(block)
        self.play(
            Stagger(Appear(pair, offset=(40, 0)) for pair in others),
            Vanish(self.sum, old),
            seconds=2,
            fills=True,
        )
        self.play(Appear(self.headline))

    def too_big(self) -> None:
        block, largest = self.data.block, self.data.largest
        slots = self._slots(largest, 0)
        self.play(self._resize(block, largest), Vanish(self.slots, self.headline), seconds=1.2)
        self._show_needs(largest)
        self._show_blocks(largest)
        growing = (store.fill(slot) for store, slot in zip(self.stores, slots, strict=True))
        self.play(*growing, Appear(self.headline), seconds=2, fills=True)

    def one_buffer(self) -> None:
        block = self.data.block
        self.play(Vanish(self.picture(but=self.sm)), self.note("time_note"), seconds=0.6)
        self.size.set_text(self.word("tile", tile=block.tile))
        self.held = self._real(block)
        self.buffers = [self.held[:2]]
        self.headline = Readout(_HERO, "", self.word("busy"), self.theme.lanes)
        self._run(self.data.alternating, "one_buffer", 250, self.held)

    def two_buffers(self) -> None:
        self.buffers.append(self._real(self.data.block, buffer=1)[:2])
        self._run(self.data.overlapped, "two_buffers", 660, self.buffers[1])

    def _run(self, trace: BufferTrace, key: str, top: float, arrivals: list[Matrix]) -> None:
        words = self.word(key), self.word("load"), self.word("compute")
        span = self.data.alternating.time.to("s")
        self.timeline = timeline = Timeline(Box(220, top, 740, 230), trace, span, words, self.theme)
        full = _slices(self.data.block)
        depth = np.arange(len(full[1])) + 0.5

        def show(progress: float) -> None:
            timeline.run_to(progress)
            fills = buffer_fills(trace, progress)
            for number, (a, b) in enumerate(self.buffers):
                present = np.where(depth < fills.get(number, 0) * len(depth), 1, np.nan)
                a.show(full[0] * present)
                b.show(full[1] * present[:, None])

        show(0)
        self.play(Appear(timeline, arrivals), Vanish(self.headline), seconds=0.6)
        self.play(Process(show), seconds=4.5, fills=True)
        self.headline.show(printed(trace.busy, "%", 2))
        self.play(Appear(self.headline), seconds=0.5)

    def _real(self, block: Tiling, buffer: int = 0) -> list[Matrix]:
        """A slice of A, a slice of B and their product."""
        theme, (a, b) = self.theme, _slices(block)
        away = _PITCH * (buffer + 1)
        return [
            Matrix(Box(_SUMS.left - away, _SUMS.top, _SLICE, _SUMS.height), a, Shading(theme.on_chip), theme),
            Matrix(Box(_SUMS.left, _SUMS.top - away, _SUMS.width, _SLICE), b, Shading(theme.on_chip), theme),
            Matrix(_SUMS, a @ b, theme.lanes, theme),
        ]

    def _resize(self, before: Tiling, after: Tiling) -> Motion:
        """Pull back until the old tile is a corner of the new."""
        old, self.held = self.held, self._real(after)
        share, text = float(before.tile / after.tile), self.word("tile", tile=after.tile)
        shrinking = (
            Zoom(was, box, Box(box.left, box.top, box.width * share, box.height * share))
            for was, box in zip(old, map(Matrix.box, old), strict=True)
        )
        return InTurn(
            Together(*shrinking),
            Do(lambda: self.size.set_text(text)),
            Together(Appear(self.held), Vanish(old)),
        )

    def _place(self, block: Tiling) -> tuple[float, float]:
        return float(block.tile), block.intensity.to("FLOP/B")

    def _slots(self, block: Tiling, number: int) -> list[Shape]:
        sm, resident = self.gpu.sm, block.occupancy
        shares = resident.shared_per_block / sm.shared_memory, resident.registers_per_block / sm.registers
        allowed = resident.limits.shared, resident.limits.registers
        return [
            store.slot(float(share), number, refused=not limit)
            for store, share, limit in zip(self.stores, shares, allowed, strict=True)
        ]

    def _show_intensity(self, block: Tiling) -> None:
        self.sum.set_text(self.word("intensity_sum", tile=block.tile))
        self.headline.show(number_and_unit(block.intensity, "FLOP/B")[0])

    def _show_needs(self, block: Tiling) -> None:
        self.stores[0].each.set_text(self.word("shared_each", size=block.shared))
        self.stores[1].each.set_text(self.word("registers_each", registers=block.registers))

    def _show_blocks(self, block: Tiling) -> None:
        blocks = block.occupancy.blocks_per_sm
        self.headline.show(printed(blocks), self.word("blocks", blocks=blocks))
