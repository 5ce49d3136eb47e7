"""Warps fill a scheduler's gaps, and then the memory's pipe."""

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.latency_hiding.circuit import (
    INFIELD,
    LANES,
    MEMORY,
    ROAD,
    SCHEDULER,
    TAPE,
    Circuit,
)
from gpuscenes.kinds.memory.latency_hiding.data import LatencyHidingData, Schedule
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import InTurn, Motion, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Grow, Swap, Vanish
from gpuscenes.motion.travel import Morph
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALL, Label, beside, in_a_row
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, box_of, center_on, layer
from gpuscenes.parts.shapes import (
    Shape,
    dashed,
    dot_curves,
    line,
    line_curves,
    panel,
    polygon,
    rect,
    rect_curves,
)
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Arithmetic, Readout

_HERO = (INFIELD.left + 170, 452)
_ROAD_WIDTH = 66
_PACKETS = 200
_WIDE_PIPE, _SMALL_PIPE = Box(260, 270, 1240, 340), Box(1350, 215, 380, 190)
_PLOT = Box(190, 225, 1000, 600)
_SUM = Box(1300, 515, 540, 400)


class Drawing(Stage[LatencyHidingData]):
    def one_warp(self) -> None:
        theme = self.theme
        self.places = SCHEDULER.inset(16).packed(self.data.many.warps, 10)
        self.circuit = Circuit(self.data.alone, self.places, theme)
        self.frames = [panel(SCHEDULER, theme, theme.control), panel(LANES, theme, theme.lanes)]
        self.lanes = Warp(LANES.inset(14), int(self.gpu.warp_size), theme, "working", rows=2)
        self.memory = Store(MEMORY, "memory", theme)
        road = line(ROAD.points, theme.tint(theme.link, 0.16), _ROAD_WIDTH)
        slots = [rect(place, theme.background, radius=8) for place in self.places]
        legend = in_a_row(
            TAPE.at(0, 0, dy=-18),
            self.label("lanes", theme.text, BODY, "bold"),
            self.label("working", theme.lanes),
            self.label("idle", theme.waste),
            gap=30,
        )
        names = [
            beside(self.label("scheduler", theme.control, BODY, "bold", max_width=380), SCHEDULER, "above"),
            beside(self.label("level_memory", theme.off_chip, BODY, "bold"), MEMORY, "above"),
            self.label("request", theme.link).at(INFIELD.at(0.45, 0, dy=-62)),
            self.label("answer", theme.link).at(INFIELD.at(0.45, 1, dy=62)),
            self.label("time", theme.secondary, SMALL).on_baseline(TAPE.at(1, 0, dy=-18), "right"),
        ]
        self.burst = beside(self.label("burst", theme.lanes, LARGE, "bold"), LANES, "right", 30)
        self.trip = self.label("wait", theme.text, FIGURE, "bold").at(INFIELD.at(0.45, 0.5))
        ground = layer([self.memory, road, self.frames, slots, rect(TAPE, theme.panel)], BEHIND)
        start = ground, names, legend, self.circuit, self.lanes
        self.play(Appear(start), locate(self, "memory"), self.note("simulated"), seconds=0.6)
        self.play(Appear(self.burst), seconds=0.6)
        told = InTurn(Motion(), Appear(self.trip), Motion(), shares=(4, 1, 4))
        self.play(self._run(0, 1), told, seconds=6, fills=True)

    def gaps(self) -> None:
        theme = self.theme
        self.busy = Readout(_HERO, "", self.word("busy"), theme.lanes, theme.secondary, 128)
        self.busy.show(printed(self.data.alone.utilisation, "%", 2))
        self.share = self._share(self.data.alone)
        told = InTurn(Swap(self.trip, [self.busy, self.share]), Motion(), shares=(1, 4))
        self.play(self._run(1, 1.7), told, seconds=5, fills=True)

    def few_warps(self) -> None:
        self._add_warps(self.data.few)

    def many_warps(self) -> None:
        self._add_warps(self.data.many)

    def same_wait(self) -> None:
        theme, circuit, latency = self.theme, self.circuit, self.gpu.latency.memory.value
        stalls = (run for run in circuit.schedule.runs if run.state == "stalled" and run.start >= circuit.now)
        stall, cycles = min(stalls, key=lambda run: run.start), circuit.schedule.cycles
        tile = rect(self.places[stall.warp].inset(-3), stroke=theme.text, width=5, radius=10)
        ring, cover = (Shape(rect_curves(TAPE), stroke=theme.text, width=5) for _ in range(2))
        clock = beside(Label("", theme.text, LARGE, "bold", tabular=True), LANES, "right", 30)

        def follow(_: float) -> None:
            along = circuit.distance(stall)
            radius = min(circuit.radius + 7, along, ROAD.length - along)
            ring.set_curves(dot_curves([ROAD.at(along)] * (radius > 1), radius))
            cover.set_curves(rect_curves(circuit.span(min(stall.start, circuit.now), stall.end)))
            waited = printed(round(latency * along / ROAD.length))
            clock.set_text(self.word("same_wait", warp=stall.warp, cycles=waited))

        follow(0)
        self.play(Appear(layer([tile, ring, cover], IN_FLIGHT + 0.5)), Swap(self.burst, clock), seconds=0.5)
        self.play(
            self._run(circuit.now / cycles, stall.end / cycles), Process(follow), seconds=4.5, fills=True
        )
        self.linger(1, fills=True)

    def in_flight(self) -> None:
        theme = self.theme
        self.pipe, self.ends = self._pipe(_WIDE_PIPE, 180, 340)
        lanes, memory = self.ends
        self.names = [
            beside(self.label("all_sms", theme.lanes, BODY, "bold"), box_of(lanes), "above"),
            beside(self.label("level_memory", theme.off_chip, BODY, "bold"), box_of(memory), "above"),
        ]
        self.load = Readout((_WIDE_PIPE.left, 880), "", "", theme.link, theme.secondary)
        self.working = Label("", theme.secondary, LARGE, tabular=True).on_baseline((_WIDE_PIPE.left, 760))
        curve = self.data.curve[: max(1, self.data.knee // 2)]

        def show(progress: float) -> None:
            point = curve[min(len(curve) - 1, int(progress * len(curve)))]
            self.pipe.run(1 + 2 * progress, point.share)
            self.working.set_text(self.word("asked", count=point.warps))
            self.load.show(printed(point.in_flight), self.word("in_flight"))

        show(0)
        old = [self.frames[1], self.memory.frame]
        self.play(Vanish(self.picture(but=old)), self.note("pipe_note"), seconds=0.5)
        self.play(Morph(old, [lanes[0], memory[0]]), seconds=0.7)
        self.play(Appear(self.pipe, self.ends, self.names, self.load, self.working), seconds=0.6)
        self.play(Process(show), seconds=5, fills=True)

    def prediction(self) -> None:
        theme, data, peak = self.theme, self.data, self.gpu.memory.bandwidth.to("TB/s")
        most = data.curve[-1].warps
        ticks = [most * quarter // 4 for quarter in range(5)]
        x, y = (
            Axis(0, most, self.word("warp_axis"), ticks=ticks),
            Axis(0, peak * 1.15, self.word("rate_axis")),
        )
        self.chart = chart = Chart(_PLOT, x, y, theme)
        corners = [(0, 0), *((point.warps, point.bandwidth.to("TB/s")) for point in data.curve)]
        places = [chart.point(*corner) for corner in corners]
        self.predicted = line(places[:2], theme.link, 7)
        roof = dashed([chart.point(0, peak), chart.point(most, peak)], theme.idle)
        top = self.label("peak", theme.link, BODY, "bold").at(
            (_PLOT.right, chart.point(0, peak)[1] - 42), "right"
        )
        probe = layer(chart.marker(0, 0, theme.link), IN_FLIGHT)
        small, ends = self._pipe(_SMALL_PIPE, 50, 110)
        terms = [(self.word(f"{key}_term"), self.word(key)) for key in ("full_pipe", "sms", "per_warp")]
        result = printed(data.warps_needed), self.word("needed")
        self.sum = Arithmetic(_SUM, terms, result, theme.link, theme, self.word("rounded"))

        def climb(progress: float) -> None:
            reached = 1 + round((most - 1) * progress**2)
            self.predicted.set_curves(line_curves(places[: reached + 1]))
            center_on(probe, places[reached])
            small.run(1 + 3 * progress, data.curve[reached - 1].share)

        old, new = ([pipe.wall, *pipe.collars] for pipe in (self.pipe, small))
        cells, frames = ([[end[part] for end in pair] for pair in (self.ends, ends)] for part in (1, 0))
        self.play(Vanish(self.names, self.load, self.working, self.pipe.packets, cells[0]), seconds=0.4)
        self.play(Morph([old, frames[0]], [new, frames[1]]), self.note("chart_note"), seconds=0.9)
        self.pipe = small
        climb(0)
        self.play(Appear(chart, cells[1], roof, top, small.packets, self.predicted, probe), seconds=0.5)
        told = Stagger(map(Appear, [*self.sum.terms, self.sum.total]))
        self.play(Process(climb), told, seconds=4.5, fills=True)
        self.play(Vanish(probe), seconds=0.3)

    def measured(self) -> None:
        theme, chart, runs = self.theme, self.chart, self.data.measured
        self.dots = [layer(chart.marker(run.warps, run.bandwidth.to("TB/s")), IN_FLIGHT) for run in runs]
        x, y = box_of(self.dots[-1]).at(1, 1, dy=36)
        best = self.label("best", theme.text, BODY, "bold").at((x - 24, y), "right")
        landing = InTurn(Stagger(map(Grow, self.dots), 0.2), Appear(best), shares=(6, 1))
        self.play(self.note("measured_note"), seconds=0.4)
        self.play(landing, self._stream(4), seconds=6, fills=True)

    def enough(self) -> None:
        theme, chart, data = self.theme, self.chart, self.data
        left, top = chart.point(data.knee, self.gpu.memory.bandwidth.to("TB/s"))
        flat = Box(left, top, _PLOT.right - left, _PLOT.bottom - top)
        corners = [flat.at(0, 0), flat.at(1, 0), flat.at(1, 1), flat.at(0, 1)]
        ground = layer(polygon(corners, theme.tint(theme.link, 0.1)), BEHIND)
        words = [self.label("full", theme.link, LARGE).at(flat.at(0.5, 0.6))] if flat.width > 260 else []
        share = data.curve[-1].share
        doubtful = layer(Shape(self.pipe.packet_curves(0), theme.waste, width=0), IN_FLIGHT)
        question = Label("?", theme.waste, FIGURE, "bold").at(_SMALL_PIPE.at(0.5, 1, dy=46))

        def doubt(progress: float) -> None:
            kept = share * (1 - ease(min(1, 3 * progress)) / 2)
            self.pipe.run(6 + progress, kept)
            doubtful.set_curves(self.pipe.packet_curves(6 + progress, kept, share))

        self.play(InTurn(Appear(ground, words), Motion()), self._stream(5), seconds=3, fills=True)
        self.put(doubtful)
        self.play(Process(doubt), Appear(question), seconds=3, fills=True)

    def _stream(self, start: int) -> Motion:
        share = self.data.curve[-1].share
        return Process(lambda progress: self.pipe.run(start + progress, share))

    def _pipe(self, box: Box, lanes_width: float, memory_width: float) -> tuple[Pipe, list[VGroup]]:
        tall = box.inset(0, -0.14 * box.height)
        pitch = box.height / 12 + 6
        lanes = Lanes(Box(box.left - lanes_width, tall.top, lanes_width, tall.height), self.theme, pitch)
        memory = Store(Box(box.right, tall.top, memory_width, tall.height), "memory", self.theme, pitch)
        return Pipe(box, _PACKETS, self.theme), [lanes, memory]

    def _run(self, start: float, stop: float) -> Motion:
        """Replay the trace between these counts of rounds."""
        circuit = self.circuit

        def show(progress: float) -> None:
            circuit.show(circuit.schedule.cycles * (start * (1 - progress) + stop * progress))
            self.lanes.show("working" if circuit.issuing else "waiting")

        return Process(show)

    def _share(self, schedule: Schedule) -> Label:
        key = "covered" if schedule.utilisation == 1 else "share"
        words = self.label(key, self.theme.secondary, count=schedule.warps)
        return words.on_baseline((_HERO[0] + 4, _HERO[1] + 56))

    def _add_warps(self, schedule: Schedule) -> None:
        old, share = self.circuit, self.share
        self.circuit, self.share = Circuit(schedule, self.places, self.theme), self._share(schedule)
        start = old.schedule.utilisation

        def tally(progress: float) -> None:
            self.busy.show(printed(start + (schedule.utilisation - start) * progress, "%", 2))

        self.play(Swap([old, share], self.circuit), seconds=0.8)
        told = InTurn(Process(tally), Appear(self.share), Motion(), shares=(3, 1, 3))
        self.play(self._run(0, 1), told, seconds=5, fills=True)
