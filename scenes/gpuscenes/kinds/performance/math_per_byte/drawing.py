"""Operations are heaped against a block of bytes, while a chart follows the kernel's time."""

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.performance.math_per_byte.data import REACH, MathPerByteData
from gpuscenes.kinds.performance.math_per_byte.plot import Plot
from gpuscenes.kinds.performance.math_per_byte.weighing import RESULT, Weighing
from gpuscenes.kit import (
    Appear,
    Do,
    Draw,
    Grow,
    Motion,
    Process,
    Pulse,
    Recolor,
    Stage,
    Stagger,
    Vanish,
    ease,
    view,
)


class Drawing(Stage[MathPerByteData]):
    @view
    def weighing(self) -> Weighing:
        return Weighing(self)

    @view
    def plot(self) -> Plot:
        return Plot(self)

    def bytes(self) -> None:
        weighing = self.weighing
        self.cut_to(weighing.room)
        self.play(self.carry_on(scales=weighing.scales.frame), self.note("weight"))
        self.linger(1.5, fills=True)
        self.play(weighing.drop_bytes(), Appear(weighing.move), seconds=2.3)
        rate = self.passing(
            self.tag(self.text.name("rate", self.theme.off_chip), weighing.scales.blocks, "above")
        )
        self.play(Appear(weighing.move_time, rate), seconds=1.5, fills=True)

    def one_operation(self) -> None:
        weighing, heap = self.weighing, self.weighing.scales.heap
        weighing.show(1)
        self.play(Appear(heap, offset=(0, -160)), Appear(weighing.compute), seconds=1.5)
        self.linger(1, fills=True)
        self.play(Appear(weighing.math_time))
        self.play(Pulse([heap, weighing.math_time], self.theme.text), seconds=1.5, fills=True)

    def slower(self) -> None:
        weighing = self.weighing
        self.play(Pulse([weighing.move_time, weighing.math_time], self.theme.text), seconds=2, fills=True)
        self.play(weighing.hide_inside(), seconds=2.5, fills=True)
        self.passing(weighing.hidden)

    def free(self) -> None:
        plot = self.plot
        self.play(self.pull_back(), Appear(plot.chart), seconds=1.3)
        self.play(Draw(plot.moving), Appear(plot.computing, plot.kernel, plot.tips, plot.kernel_name))
        self.play(self._heap_to(max(1, round(0.6 * self.weighing.level))), seconds=3.5, fills=True)

    def balance(self) -> None:
        weighing = self.weighing
        self.play(self._heap_to(weighing.level), seconds=2.5, fills=True)
        hero = self.hero.show(self.data.balance, self.word("per_byte"), self.theme.lanes, digits=2)
        self.play(
            self.plot.mark_balance(),
            hero,
            Pulse(weighing.scales.beam, stroke=self.theme.text),
            seconds=1.5,
            fills=True,
        )
        self.play(self.term("balance_name", weighing.scales.heap, None, "above", stays=False))

    def past(self) -> None:
        self.play(self._heap_to(int(REACH * self.weighing.level)), seconds=4.5, fills=True)
        self.play(self.plot.name_slope(), seconds=0.6)

    def measured(self) -> None:
        plot = self.plot
        self.play(self.focus(plot.bend, keep=[plot, plot.chart], fill=1), self.note("measured_note"))
        self.play(Stagger(map(Grow, plot.measured), span=0.3), seconds=2.5, fills=True)

    def ratio(self) -> None:
        weighing = self.weighing
        self.play(
            self.look_at(weighing.room, RESULT, most=1),
            Vanish(self.picture(but=weighing)),
            self.note("weight"),
        )
        self.play(self._heap_to(weighing.level), seconds=1.5)
        self._divide(self.gpu.peak.fp32, "lane_rate", self.data.balance, self.theme.lanes)

    def per_number(self) -> None:
        weighing, size, level = self.weighing, self.data.number_bytes, self.weighing.level
        relabel = Do(lambda: weighing.scales.caption.set_text(self.word("byte")))
        self.play(relabel, Vanish(weighing.move_time, weighing.math_time), seconds=0.6)
        self.play(Process(lambda p: weighing.show(level, 1 + (size - 1) * p), ease), seconds=1.5)
        working = f"{printed(level)} {self.word('number_bytes')} {self.word('bytes')}"
        hero = self.hero.show(
            size * self.data.balance,
            self.word("per_number"),
            self.theme.lanes,
            working=working,
            digits=2,
            at=RESULT,
        )
        self.play(
            Process(lambda p: weighing.show(level * (1 + (size - 1) * p), size), ease),
            hero,
            seconds=3,
            fills=True,
        )

    def tensor(self) -> None:
        weighing, level, color = self.weighing, self.data.tensor_balance, self.theme.tensor
        weighing.scales.caption.set_text(self.word("size"))
        weighing.show(weighing.level)
        self.play(
            Appear(weighing.move_time, weighing.math_time),
            Recolor([weighing.scales.heap, weighing.compute, weighing.math_time], color),
        )
        self.play(weighing.lighten(float(level)), seconds=2, fills=True)
        start = weighing.count
        self.play(
            Process(lambda p: weighing.show(start + (float(level) - start) * p), ease), seconds=3, fills=True
        )
        self._divide(self.data.tensor_peak, "tensor_rate", level, color)

    def _divide(self, peak: Figure, key: str, level: Figure, color: str) -> None:
        self.play(
            Stagger(map(Appear, self.passing(self.weighing.division(key, color, peak=peak)))),
            seconds=1.5,
            fills=True,
        )
        self.play(self.hero.show(level, self.word("per_byte"), color, at=RESULT))

    def _heap_to(self, count: float) -> Motion:
        """One control drives the scales and the chart."""
        weighing, plot, start = self.weighing, self.plot, self.weighing.count

        def show(progress: float) -> None:
            weighing.show(start + (count - start) * progress)
            plot.show(weighing.count)

        return Process(show, ease)
