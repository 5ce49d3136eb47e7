"""Two chips, each with its row of tasks and its tracks on one timeline, as a profiler shows them."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.model import Model
from gpumodel.printing import number_and_unit, printed
from gpumodel.simulators.launches import Spans
from gpuscenes.diagrams.chips import Chip, cpu_chip, gpu_chip
from gpuscenes.geometry import Box
from gpuscenes.kinds.basics.launch_overhead.data import Race
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.shapes import Shape, line, line_curves, rect
from gpuscenes.theme import Theme, rgb
from gpuscenes.widgets.chart import round_up
from gpuscenes.widgets.readout import Readout
from gpuscenes.widgets.spans import bars_curves

_LEFT, _WIDTH = 620, 1220
_AXIS = 880
_TICKS = 6
_TILE = 3
_THINNEST = 2


class Track(VGroup):
    def __init__(self, top: float, height: float, name: str, color: str, theme: Theme) -> None:
        self.box = Box(_LEFT, top, _WIDTH, height)
        self.bars = Shape(np.empty((0, 2)), color, width=0)
        self.caption = beside(Label(name, color, max_width=160), self.box, "left", 20)
        super().__init__(rect(self.box, theme.panel), self.bars, self.caption)

    def fill(self, spans: Spans, now: float, reach: float, bars: Shape | None = None) -> None:
        """Draw what has happened by `now`, on a track that is `reach` seconds long."""
        starts, ends = np.array(spans).reshape(-1, 2).clip(0, min(now, reach)).T * _WIDTH / reach
        lengths = ends - starts
        # A seam parts neighbours, and the briefest span still shows.
        widths = np.where(lengths > 0, np.maximum(_THINNEST, lengths - np.minimum(2, lengths / 4)), 0)
        top, height = np.full_like(starts, self.box.top + 6), np.full_like(starts, self.box.height - 12)
        (self.bars if bars is None else bars).set_curves(
            bars_curves(np.column_stack([_LEFT + starts, top, widths, height]))
        )


class Runner(VGroup):
    """A chip with its stopwatch, and a small matrix for each task."""

    def __init__(self, top: float, chip: Chip, names: tuple[str, str], tasks: int, theme: Theme) -> None:
        self.chip, self._theme = chip, theme
        row = Box(_LEFT, top, _WIDTH, min(40, _WIDTH / tasks - 6))
        self.tiles = Field(subdivide(row.columns(tasks, 6), _TILE, _TILE, 1), theme.edge)
        self.watch = Readout((190, top + 38), "", "", theme.text, theme.secondary, FIGURE)
        name = Label(names[0], theme.text, LARGE, "bold", max_width=100).on_baseline((80, top + 38))
        caption = beside(Label(names[1], theme.secondary, max_width=160), row, "left", 20)
        super().__init__(chip, name, self.watch, self.tiles, caption)

    def reach(self, spans: Spans, total: Figure, now: float) -> None:
        theme, (starts, ends) = self._theme, np.array(spans).T
        worked = float(np.clip(now - starts, 0, ends - starts).sum())
        done = round(self.tiles.count * worked / float((ends - starts).sum()))
        self.tiles.paint(
            np.where(np.arange(self.tiles.count)[:, None] < done, rgb(theme.lanes), rgb(theme.edge))
        )
        # Brightness follows the busy share so far, since lanes that lit for each kernel would flash.
        share = worked / now if 0 < now < total.to("s") else 0
        self.chip.lanes.paint(theme.tint(theme.lanes, 0.24 + 0.76 * round(share, 2)))
        self.watch.show(*number_and_unit(Figure.of(min(now, total.to("s")), "s")))


class Board(VGroup):
    def __init__(self, model: Model, tasks: int, word: Callable[[str], str], theme: Theme) -> None:
        self._tasks = tasks
        cpu = cpu_chip(Box(80, 358, 340, 170), model.cpu, theme)
        gpu = gpu_chip(Box(80, 632, 340, 240), model.gpu, theme)
        self.cpu = Runner(300, cpu, (word("cpu"), word("tasks")), tasks, theme)
        self.gpu = Runner(574, gpu, (word("gpu"), word("tasks")), tasks, theme)
        self.cores = Track(358, 120, word("cores"), theme.lanes, theme)
        self.launches = Track(632, 100, word("launches"), theme.control, theme)
        self.kernels = Track(746, 120, word("kernels"), theme.lanes, theme)
        self.copies = Shape(np.empty((0, 2)), theme.link, width=0)
        self.marks = Shape(np.empty((0, 2)), stroke=theme.idle)
        self.ticks = [Label("", theme.secondary, SMALL) for _ in range(_TICKS)]
        axis = line([(_LEFT, _AXIS), (_LEFT + _WIDTH, _AXIS)], theme.idle, 2)
        self.timeline = VGroup(
            self.cores, self.launches, self.kernels, self.copies, axis, self.marks, *self.ticks
        )
        super().__init__(self.cpu, self.gpu, self.timeline)

    def play_to(self, race: Race, now: float, reach: float) -> None:
        each = race.cpu.to("s") / self._tasks
        on_cpu = tuple((task * each, (task + 1) * each) for task in range(self._tasks))
        self.cpu.reach(on_cpu, race.cpu, now)
        self.gpu.reach(race.gpu.kernels, race.gpu.total, now)
        self.cores.fill(on_cpu, now, reach)
        self.launches.fill(race.gpu.launches, now, reach)
        self.kernels.fill(race.gpu.kernels, now, reach)
        self.kernels.fill(race.gpu.copies, now, reach, self.copies)
        self._scale(reach)

    def _scale(self, reach: float) -> None:
        step, marks = round_up(reach / _TICKS), []
        for n, tick in enumerate(self.ticks):
            x = _LEFT + _WIDTH * n * step / reach
            fits = x < _LEFT + _WIDTH - 45
            tick.set_text((printed(Figure.of(n * step, "s")) if n else "0") if fits else "").at(
                (x, _AXIS + 36)
            )
            if fits:
                marks.append(line_curves([(x, _AXIS), (x, _AXIS + 12)]))
        self.marks.set_curves(np.concatenate(marks))
