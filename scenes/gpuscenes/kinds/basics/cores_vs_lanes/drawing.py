"""The vehicles become chips, which are timed on one task and then on ever more."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, number_text, printed
from gpuscenes.diagrams.chips import Chip, cpu_chip, gpu_chip
from gpuscenes.diagrams.vehicles import Vehicle, bus, car
from gpuscenes.geometry import Box, Route, to_pixels
from gpuscenes.kinds.basics.cores_vs_lanes.data import CoresVsLanesData
from gpuscenes.motion.base import InTurn, Motion, Process, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send, Zoom
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALLEST, Label, beside
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import (
    Shape,
    arrow,
    dashed,
    dot,
    line,
    line_curves,
    panel,
    polygon,
    polygon_curves,
    rect,
)
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_LARGE = Box(80, 216, 850, 530), Box(990, 216, 850, 530)
_SMALL = Box(80, 206, 510, 318), Box(80, 606, 510, 318)
_CHART = Box(790, 230, 1000, 610)
_GROUND, _VEHICLE_SIZE = 720, 2.3
_BASELINE = 880


class Drawing(Stage[CoresVsLanesData]):
    def vehicles(self) -> None:
        theme = self.theme
        self.colors = theme.control, theme.lanes
        sizes = self.data.parameters.car_seats, self.data.parameters.bus_seats
        self.fleet = [car(sizes[0], theme), bus(sizes[1], theme)]
        self.road = line([(88, _GROUND + 9), (1832, _GROUND + 9)], theme.edge, 18)
        self.key = self.label("key", theme.link, FIGURE, "bold").at((960, 846))

        def board(progress: float) -> None:
            for vehicle, box, seats in zip(self.fleet, _LARGE, sizes, strict=True):
                vehicle.place((box.center[0], _GROUND), _VEHICLE_SIZE, round(progress * seats))

        board(0)
        self.play(Appear(self.road), Appear(self.fleet, offset=(-70, 0)))
        self.play(Process(board), InTurn(Motion(), Appear(self.key), Motion()), seconds=3, fills=True)

    def cores(self) -> None:
        self.chips = [cpu_chip(_LARGE[0], self.model.cpu, self.theme)]
        self.names: list[Label] = []
        self.figures: list[VGroup] = []
        self.play(Vanish(self.key, self.road), self.note("schematic"), seconds=0.5)
        self._become(0, "cpu", self.fleet[0], self.model.cpu.fp32_lanes)

    def lanes(self) -> None:
        self.chips.append(gpu_chip(_LARGE[1], self.gpu, self.theme))
        self._become(1, "gpu", self.fleet[1], self.gpu.fp32_lanes)

    def cpu_task(self) -> None:
        self.rings: list[Shape] = []
        self.play(Vanish(self.figures), *(self._empty(chip) for chip in self.chips), self.note("ideal"))
        self.figures = []
        self._one_task(0, Figure.of(0, "s"), self.data.cpu_single, "cpu_clock")

    def gpu_task(self) -> None:
        self._one_task(1, self.gpu.launch_overhead, self.data.gpu_single, "gpu_clock")

    def more_tasks(self) -> None:
        theme, sweep = self.theme, self.data.sweep
        times = np.concatenate([sweep.cpu, sweep.gpu])
        across = Axis(1, sweep.tasks[-1], self.word("tasks_axis"), True, (1, 1e3, 1e6), printed)
        up = Axis(times.min() / 5, times.max() * 2, self.word("time_axis"), True, text=_time_text)
        self.plot = Chart(_CHART, across, up, theme)
        self.curves = [Shape(np.empty((0, 2)), stroke=color, width=6) for color in self.colors]
        self.count = Readout((830, 330), "1", self.word("tasks"), theme.text, theme.secondary)
        self.trips = [
            Label("", theme.text, BODY, tabular=True).at(box.at(1, 0, dy=-28), "right") for box in _SMALL
        ]
        names = [
            self.label(key, color, LARGE, "bold").at(box.at(0, 0, dy=-28), "left")
            for key, color, box in zip(("cpu_short", "gpu_short"), self.colors, _SMALL, strict=True)
        ]
        self.play(Vanish(self.figures, self.names, self.rings), seconds=0.5)
        self.play(*map(Zoom, self.chips, _LARGE, _SMALL), seconds=1.2)
        self._show_job(0)
        self.play(
            Appear(self.plot, self.curves, self.count, self.trips, names), self.note("log"), seconds=0.7
        )
        self.reached = 0
        self.play(self._grow_to(2 * int(self.model.cpu.fp32_lanes)), seconds=4, fills=True)
        self.play(Appear(self._clock_labels()), seconds=0.5)

    def crossover(self) -> None:
        tasks, sweep = self.data.crossover, self.data.sweep
        self.play(self._grow_to(tasks), seconds=3.5, fills=True)
        x, y = self.plot.point(tasks, sweep.gpu[self.reached])
        self.crossing = dot((x, y), 13, self.theme.background, self.theme.text, width=4)
        mark = self.plot.x_mark(tasks, printed(tasks, digits=2), self.theme.text)
        drop = dashed([(x, y + 14), (x, _CHART.bottom)], self.theme.text)
        self.play(Grow(self.crossing), Draw(drop), Swap(self.plot.ticks_under(mark), mark))

    def full(self) -> None:
        theme, sweep = self.theme, self.data.sweep
        self.play(self._grow_to(sweep.tasks[-1]), seconds=3, fills=True)
        (x, high), (_, low) = (self.plot.point(sweep.tasks[-1], each[-1]) for each in (sweep.cpu, sweep.gpu))
        gap = arrow([(x + 24, high), (x + 24, low)], theme.text)
        lead = Readout(
            (830, 330), f"{number_text(float(self.data.lead), 2)}×", self.word("lead"), theme.lanes
        )
        self.play(Draw(gap), Swap(self.count, lead))
        self.play(Appear(self.label("lead_sum", theme.secondary).at((830, 406), "left")))

    def board_together(self) -> None:
        chip = self.chips[1]
        self.play(self._empty(chip), seconds=0.8)
        self.play(
            Process(lambda progress: chip.fill(progress * chip.lanes.count), ease), seconds=2, fills=True
        )

    def _become(self, index: int, key: str, vehicle: Vehicle, lanes: Figure) -> None:
        chip, box, theme = self.chips[index], _LARGE[index], self.theme
        name = self.label(key, self.colors[index], LARGE, "bold", max_width=box.width)
        total = Readout((box.left, _BASELINE - 20), printed(lanes), self.word("lanes"), theme.lanes)
        how = self.label(f"{key}_sum", theme.secondary, LARGE).on_baseline((box.left, _BASELINE + 42))
        self.names.append(beside(name, box, "above", 20))
        self.figures.append(VGroup(total, how))
        chip.fill(0)
        body = vehicle.body
        self.play(Vanish(vehicle.submobjects[1:]), seconds=0.4)
        # Each point of the bodywork moves straight out to the chip's edge.
        rim, around = Route(to_pixels(body.points)), box_of(body)
        points = rim.at(np.linspace(0, rim.length, 300, endpoint=False))
        rays = (points - around.center) / (around.width, around.height)
        edge = box.center + rays / np.abs(rays).max(axis=1, keepdims=True) * (box.width / 2, box.height / 2)
        body.set_curves(polygon_curves(points))
        silicon = polygon(edge, theme.background, self.colors[index], width=3)
        self.play(Morph(body, silicon), seconds=1)
        self.take(silicon)
        self.put(chip.outline)
        self.play(Appear(chip, name), seconds=0.8)

        def count(progress: float) -> None:
            chip.fill(progress * chip.lanes.count)
            total.show(printed(round(progress * chip.lanes.count)))

        count(0)
        self.play(Appear(total, how), seconds=0.4)
        self.play(Process(count, ease), seconds=1.6, fills=True)
        self._magnify(index)

    def _magnify(self, index: int) -> None:
        """One core, or one group of lanes, is drawn large over its chip."""
        theme, chip = self.theme, self.chips[index]
        unit, lens = chip.units[0], Box.around(_LARGE[index].at(0.66, 0.6), 500, 340)
        top, bed = lens.inset(18).rows((1, 5) if index else (3, 1), 12)
        roles = [("control", theme.control), ("cache", theme.on_chip)]
        blocks = [
            panel(box, theme, color)
            for box, (_, color) in zip(top.columns(len(roles), 12), roles, strict=True)
        ]
        names = [
            self.label(key, color, BODY, "bold").inside(block)
            for (key, color), block in zip(roles, blocks, strict=True)
        ]
        lanes = Field(bed.packed(chip.lanes.count // len(chip.units), 5), theme.lanes)
        source = rect(unit.inset(-3), stroke=theme.text, width=4)
        glass = rect(lens, theme.background, theme.text, width=4, radius=14)
        tether = line([unit.at(1, 1), lens.at(0, 0, 4, 4)], theme.text, 3)
        self.figures.append(VGroup(source, glass, tether, *blocks, *names, lanes))
        self.play(Appear(source), Send(source, glass), Draw(tether), seconds=1)
        self.play(Appear(lanes), seconds=0.8, fills=True)
        self.play(Appear(blocks, names), seconds=0.8, fills=True)

    def _empty(self, chip: Chip) -> Motion:
        return Process(lambda progress: chip.fill((1 - progress) * chip.lanes.count))

    def _one_task(self, index: int, wait: Figure, time: Figure, key: str) -> None:
        """One lane lights, and a bar grows on a scale that both chips share."""
        theme, chip, box = self.theme, self.chips[index], _LARGE[index]
        chip.fill(1)
        self.rings.append(dot(Box(*chip.lanes.cells[0]).center, 24, stroke=theme.text, width=4))
        scale = box.width / max(self.data.cpu_single, self.data.gpu_single).to("s")
        waiting = Box(box.left, 770, wait.to("s") * scale, 48)
        working = Box(waiting.right, 770, (time - wait).to("s") * scale, 48)
        bars = [
            rect(waiting, theme.tint(theme.waste, 0.3), theme.waste),
            rect(working, theme.lanes, radius=3),
        ]
        took = Readout((box.left, 920), *number_and_unit(time, "µs"), self.colors[index])
        clock = self.label(key, theme.secondary, LARGE).on_baseline((box.right, 920), "right")
        launch = Label(self.word("launch") if waiting.width > 320 else "", theme.text).at(waiting.center)
        self.figures.append(VGroup(*bars, took, clock, launch))
        self.play(Grow(self.rings[-1]), Appear(clock), seconds=1.2, fills=True)
        self.linger(0.8, fills=True)
        if wait:
            self.play(Grow(bars[0], origin=waiting.at(0, 0.5)), seconds=1.5, fills=True)
            self.play(Appear(launch), seconds=0.5)
        self.play(Grow(bars[1], origin=working.at(0, 0.5)), Appear(took))

    def _clock_labels(self) -> list[Label]:
        """The CPU's line steps up early, where a second core starts and the boost ends."""
        sweep, labels = self.data.sweep, []
        for key, tasks in (("boost", 1), ("base", int(self.model.cpu.lanes_per_core) + 1)):
            x, y = self.plot.point(tasks, sweep.cpu[np.searchsorted(sweep.tasks, tasks)])
            labels.append(self.label(key, self.theme.control, SMALLEST).at((x + 20, y + 26), "left"))
        return labels

    def _grow_to(self, tasks: float) -> Motion:
        sweep, start = self.data.sweep, self.reached
        self.reached = stop = max(start, min(len(sweep.tasks) - 1, int(np.searchsorted(sweep.tasks, tasks))))
        return Process(lambda progress: self._show_job(start + round((stop - start) * progress)))

    def _show_job(self, index: int) -> None:
        sweep = self.data.sweep
        tasks = int(sweep.tasks[index])
        self.count.show(printed(tasks, digits=2), self.word("tasks" if tasks > 1 else "task"))
        parts = zip(self.chips, self.curves, self.trips, (sweep.cpu, sweep.gpu), strict=True)
        for chip, curve, trips, times in parts:
            chip.fill(tasks)
            curve.set_curves(line_curves(self.plot.pixels(sweep.tasks[: index + 1], times[: index + 1])))
            trips.set_text(self.word("trips", trips=-(-tasks // chip.lanes.count)))


def _time_text(seconds: float) -> str:
    return printed(Figure.of(seconds, "s"))
