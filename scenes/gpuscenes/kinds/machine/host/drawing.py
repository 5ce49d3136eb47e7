"""A job's round trip from the host to the GPU and back. The earlier steps are in `wiring`."""

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.lists import list_sum
from gpumodel.printing import number_and_unit, printed
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.machine.host.computer import (
    CHIP,
    CPU,
    MEMORY,
    RAM,
    Contents,
    filling,
)
from gpuscenes.kinds.machine.host.timeline import Timeline
from gpuscenes.kinds.machine.host.wiring import Wiring
from gpuscenes.motion.base import InTurn, Motion, Process, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send
from gpuscenes.parts.label import BODY, LARGE, SMALL, Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import rect
from gpuscenes.widgets.readout import Readout

_TRACKS = Box(180, 812, 1470, 116).rows(2, 12)
_SUM_BASELINE = 782
_SHOWN = 4


class Drawing(Wiring):
    def load(self) -> None:
        theme, load = self.theme, self.data.load
        self.here, self.there = (Contents(box, list_sum(_SHOWN), theme) for box in (RAM, MEMORY))
        self.sum: list[VGroup | Label] = [VGroup(*side) for side in self.sides]
        self.play(
            Morph(self.sticks, self._sticks(self.here.shelf, 2)),
            Morph(self.stacks, self._stacks(self.there.shelf, 1.2)),
            self._new_sum("load", theme.link, top=load.size, bottom=load.bandwidth),
        )
        self.play(Appear(self.here, self.there), seconds=0.5)
        flows = self.bands["storage"].flow(), self._ram_flow(load.bandwidth, back=True)
        self.play(*flows, filling([self.here.a, self.here.b]), seconds=4, fills=True)

    def copy_in(self) -> None:
        theme, data, copy = self.theme, self.data, self.data.copy_in
        self.whole = max(data.total, data.measured_total, data.cpu_time)
        self.times: list[Figure] = []
        self.tags: list[Label] = []
        copying = theme.tint(theme.link, 0.38)
        colors = copying, theme.control, theme.lanes, copying
        self.gpu_line = Timeline(_TRACKS[0], self.word("gpu"), colors, theme)
        self.play(
            Appear(self.gpu_line), self._new_sum("copy_in", theme.link, top=copy.size, bottom=copy.bandwidth)
        )
        arriving = filling([self.there.a, self.there.b])
        self.play(self._phase(copy.time), self._crossing(copy.bandwidth), arriving, seconds=4, fills=True)
        self._tag("copy_in")

    def launch(self) -> None:
        theme = self.theme

        def kernel(x: float) -> VGroup:
            pill = layer(rect(Box.around((x, CPU.center[1]), 170, 64), theme.control, radius=32), IN_FLIGHT)
            return VGroup(
                pill, self.label("kernel", theme.background, BODY, "bold", max_width=140).inside(pill)
            )

        self.kernel = kernel(CHIP.center[0])
        self.play(
            self._new_sum("launch", theme.control, "about", self.gpu.launch_overhead),
            Pulse(self.cpu.lid, stroke=theme.text),
        )
        sending = Send(kernel(CPU.center[0]), self.kernel)
        self.play(sending, self._phase(self.gpu.launch_overhead), seconds=3, fills=True)

    def compute(self) -> None:
        theme, data, memory = self.theme, self.data, self.bands["memory"]
        total = self._new_sum("compute", theme.lanes, top=3 * data.list_size, bottom=data.rates["memory"])
        self.play(Vanish(self.kernel), total)
        flows = memory.flow(back=True, share=2 / 3), memory.flow(share=1 / 3, color=theme.lanes)
        self.play(
            self._phase(data.add_time), *flows, self._adding(), filling([self.there.c]), seconds=4, fills=True
        )

    def copy_out(self) -> None:
        copy = self.data.copy_out
        self.play(self._new_sum("copy_out", self.theme.link, top=copy.size, bottom=copy.bandwidth))
        crossing = self._crossing(copy.bandwidth, back=True)
        self.play(self._phase(copy.time), crossing, filling([self.here.c]), seconds=3, fills=True)
        self._tag("copy_out")

    def share(self) -> None:
        theme, data, phases = self.theme, self.data, self.gpu_line.phases
        total = self._new_sum("share", theme.lanes, top=data.add_time, bottom=data.total)
        self.headline.show(printed(data.add_time / data.total, "%", 2), "")
        ring = rect(box_of(phases[2]).inset(-7), stroke=theme.text, width=3)
        self.play(total, Draw(ring), seconds=1.2)
        self.sum.append(VGroup(ring))
        self.play(Pulse(phases[2], theme.text), self._adding(), seconds=2, fills=True)
        self.play(Pulse([phases[0], phases[3]], theme.tint(theme.waste, 0.55)), seconds=2, fills=True)

    def measured(self) -> None:
        theme, data, track = self.theme, self.data, _TRACKS[0]
        start, end = (track.at(float(time / self.whole), 0.5) for time in (data.total, data.measured_total))
        self.mark = rect(Box.around(start, 8, track.height + 16), theme.text, radius=3)
        total = self._new_sum("measured", theme.text, "measured_sum", data.measured_total)
        self.play(total, Grow(self.mark), self.note("measured_note"))
        self.sum.append(VGroup(self.mark))
        extra = data.measured_total - data.total
        clock = Process(
            lambda amount: self.gpu_line.total.set_text(printed(data.total + extra * amount)), ease
        )
        self.play(
            clock, Glide(self.mark, end), self.bands["pcie"].flow(color=theme.text), seconds=3, fills=True
        )

    def cpu_alone(self) -> None:
        theme, data = self.theme, self.data
        time, traffic = data.cpu_time, 3 * data.list_size
        self.gpu_line.lay(self.times, self.whole)
        self.cpu_line = Timeline(_TRACKS[1], self.word("cpu"), [theme.lanes], theme)

        def run(progress: float) -> None:
            self.cpu_line.lay([time * progress], self.whole)

        total = self._new_sum("cpu_alone", theme.lanes, top=traffic, bottom=traffic / time)
        self.play(total, Appear(self.cpu_line), self.note("to_scale"))
        busy = Pulse(self.cpu.lid, stroke=theme.lanes)
        self.play(Process(run), self.bands["ram"].flow(), busy, filling([self.here.c]), seconds=4, fills=True)

    def stay(self) -> None:
        theme, most, cpu_time = self.theme, self.data.parameters.passes, self.data.cpu_time
        there, launch, add, back = self.times
        count = Label("", theme.text, LARGE + 6, "bold", tabular=True).on_baseline(
            (CONTENT.left, _SUM_BASELINE)
        )
        self.headline = Readout((440, _SUM_BASELINE), "", self.word("gain"), theme.lanes, theme.secondary, 80)

        def repeat(progress: float) -> None:
            passes = round(most**progress)
            on_gpu, on_cpu = there + (launch + add) * passes + back, cpu_time * passes
            whole = max(on_gpu, on_cpu, self.whole)
            self.gpu_line.lay([there, launch * passes, add * passes, back], whole)
            self.cpu_line.lay([on_cpu], whole)
            count.set_text(self.word("passes", passes=passes))
            self.headline.show(printed(on_cpu / on_gpu, digits=2))

        repeat(0)
        self.play(Vanish(self.tags), Swap(self.sum, [count, self.headline]), seconds=0.8)
        work = InTurn(*(self._adding() for _ in range(3)))
        self.play(Process(repeat), self.bands["memory"].flow(back=True), work, seconds=5, fills=True)

    def narrows(self) -> None:
        copies = self.gpu_line.phases[0], self.gpu_line.phases[3]
        pcie = self.bands["pcie"]
        self.play(Dim(self.picture(but=[pcie, self.pcie_name, self.rates["pcie"], copies]), level=0.35))
        self.play(pcie.flow(color=self.theme.text), Pulse(copies, self.theme.link), seconds=3, fills=True)

    def _ram_flow(self, rate: Figure, *, back: bool) -> Flow:
        return self.bands["ram"].flow(back=back, share=float(rate / self.data.rates["ram"]))

    def _crossing(self, rate: Figure, *, back: bool = False) -> Motion:
        color = self.theme.lanes if back else self.theme.text
        shares = {kind: float(rate / self.data.rates[kind]) for kind in ("ram", "pcie", "memory")}
        return Together(
            *(self.bands[k].flow(back=back, share=share, color=color) for k, share in shares.items())
        )

    def _new_sum(
        self, key: str, color: str, working: str = "quotient", result: Figure | None = None, **local: Figure
    ) -> Motion:
        name = self.label(key, color, LARGE + 6, "bold").on_baseline((CONTENT.left, _SUM_BASELINE))
        left = CONTENT.left + name.advance + 40
        words = Label(self.word(working, **local), self.theme.secondary, LARGE + 6).on_baseline(
            (left, _SUM_BASELINE)
        )
        shown = number_and_unit(local["top"] / local["bottom"] if result is None else result)
        self.headline = Readout((left + words.advance + 24, _SUM_BASELINE), *shown, color, size=80)
        old, self.sum = self.sum, [name, words, self.headline]
        return Swap(old, self.sum)

    def _phase(self, time: Figure) -> Motion:
        before, self.times = self.times, [*self.times, time]

        def run(progress: float) -> None:
            self.gpu_line.lay([*before, time * progress], self.whole)

        return Process(run)

    def _tag(self, key: str) -> None:
        phase = self.gpu_line.phases[len(self.times) - 1]
        tag = self.label(key, self.theme.text, SMALL, "bold").inside(phase)
        if tag.advance + 30 < box_of(phase).width:
            self.tags.append(tag)
            self.play(Appear(tag), seconds=0.4)
