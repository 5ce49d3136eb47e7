"""One scheduler, the road to memory and back, and the lanes' time under them."""

from manim import VGroup

from gpuscenes.diagrams.hierarchy import Store
from gpuscenes.kinds.memory.latency_hiding.circuit import (
    INFIELD,
    MEMORY,
    ROAD,
    SCHEDULER,
    TAPE,
    Circuit,
    state_inks,
)
from gpuscenes.kinds.memory.latency_hiding.data import LatencyHidingData
from gpuscenes.kinds.memory.latency_hiding.data import Schedule as Trace
from gpuscenes.kit import (
    APART,
    TIGHT,
    Box,
    Label,
    Motion,
    Process,
    Stage,
    Swap,
    Together,
    View,
    above,
    below,
    line,
    panel,
    rect,
    right_of,
    row,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, rect_curves

_ROAD_WIDTH = 66


class Loop(View[LatencyHidingData]):
    """`circuit` holds the warps that are running, and `waited` the cycles of the load that is followed."""

    def __init__(self, stage: Stage[LatencyHidingData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        self._places = SCHEDULER.inset(16).packed(self.data.many.warps, 10)
        slots = (rect(place, theme.background, radius=8) for place in self._places)
        self.scheduler = layer(VGroup(panel(SCHEDULER, theme, theme.control), *slots), BEHIND)
        self.memory = layer(Store(MEMORY, "memory", theme), BEHIND)
        self.road = layer(line(ROAD.points, theme.tint(theme.link, 0.16), _ROAD_WIDTH), BEHIND - 1)
        self.names = [
            above(text.name("scheduler", theme.control), SCHEDULER),
            above(text.name("level_memory", theme.off_chip), MEMORY, align="right"),
            text.name("request", theme.link).at(INFIELD.at(0.45, 0, dy=-66)),
            text.name("answer", theme.link).at(INFIELD.at(0.45, 1, dy=66)),
        ]
        swatches = [
            rect(Box(0, 0, 30, 30), fill, stroke, width=3) for fill, stroke, _ in state_inks(theme).values()
        ]
        keys = (
            row(swatch, text.caption(key), gap=8)
            for swatch, key in zip(swatches, ("working", "stalled", "ready"), strict=True)
        )
        self.key = below(row(*keys), SCHEDULER, TIGHT, "left")
        legend = row(text.heading("lanes"), text.name("working", theme.lanes), text.name("idle", theme.waste))
        self.tape = VGroup(layer(rect(TAPE, theme.panel), BEHIND), above(legend, TAPE, 4, "left"))
        self.circuit = Circuit(self.data.alone, self._places, theme)
        self.waited = 0

    @property
    def infield(self) -> Box:
        return INFIELD.inset(2 * APART, APART)

    def caption(self, key: str, color: str | None = None) -> Label:
        return self.text.figure(key, color).at(self.infield.center)

    def burst(self) -> Label:
        return right_of(self.text.name("burst", self.theme.lanes), SCHEDULER, APART)

    def run(self, start: float, stop: float) -> Motion:
        """Replay the trace between these counts of rounds."""
        circuit = self.circuit
        return Process(
            lambda share: circuit.show(circuit.schedule.cycles * (start * (1 - share) + stop * share))
        )

    @property
    def turn(self) -> float:
        """A warp's burst, in rounds."""
        return self.data.parameters.burst / self.circuit.schedule.cycles

    def load(self, schedule: Trace) -> Motion:
        old, self.circuit = self.circuit, Circuit(schedule, self._places, self.theme)
        return Swap(old, self.circuit)

    def follow_one(self) -> tuple[VGroup, Motion]:
        """Marks for the next warp to stall, its load and its wait, and the run until that load is home."""
        circuit, ink, latency = self.circuit, self.theme.text, self.gpu.latency.memory.value
        stalls = (run for run in circuit.schedule.runs if run.state == "stalled" and run.start >= circuit.now)
        stall, cycles = min(stalls, key=lambda run: run.start), circuit.schedule.cycles
        tile = rect(self._places[stall.warp].inset(-3), stroke=ink, width=6, radius=10)
        ring, cover = (Shape(rect_curves(TAPE), stroke=ink, width=6) for _ in range(2))

        def show(_: float) -> None:
            along = circuit.distance(stall)
            radius = min(circuit.radius + 9, along, ROAD.length - along)
            ring.set_curves(dot_curves([ROAD.at(along)] * (radius > 1), radius))
            cover.set_curves(rect_curves(circuit.span(min(stall.start, circuit.now), stall.end)))
            self.waited = round(latency * along / ROAD.length)

        show(0)
        running = Together(self.run(circuit.now / cycles, stall.end / cycles), Process(show))
        return layer(VGroup(tile, ring, cover), IN_FLIGHT + 0.5), running
