"""Operations are heaped against a block of bytes, while a chart follows the kernel's time."""

import numpy as np

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.performance.math_per_byte.data import REACH, MathPerByteData
from gpuscenes.kinds.performance.math_per_byte.scales import ARM, PIVOT, Scales, lean
from gpuscenes.motion.base import Do, Motion, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, center_on, layer, paint
from gpuscenes.parts.shapes import dashed, line, line_curves, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Arithmetic, Readout

_PLOT = Box(1190, 230, 640, 590)
_SUMS = Box(1190, 380, 640, 0)
_DROP = 160


class Drawing(Stage[MathPerByteData]):
    sums: Arithmetic

    def bytes(self) -> None:
        theme, self.level, self.moving = self.theme, float(self.data.balance), self.data.move_time
        self.scales = scales = Scales(self.label("size", size=LARGE, face="bold", max_width=126), theme)
        self.unit = number_and_unit(self.moving)[1]
        self.floor = floor = self.moving.to(self.unit)
        x = Axis(0, REACH * self.level, self.word("per_byte"))
        self.chart = chart = Chart(
            _PLOT, x, Axis(0, 1.1 * REACH * floor, self.word("time_axis", unit=self.unit)), theme
        )
        self.names: list[Label] = []
        self.left, left_name = self._pan_words(-1, "move", theme.off_chip)
        flat = chart.curve([0, x.high], [floor, floor], theme.off_chip, 5)
        name = self.label("move", theme.off_chip, face="bold").at(
            (_PLOT.right, chart.point(0, floor)[1] + 34), "right"
        )
        scales.tilt(0, 1, 0, self.level, _DROP)
        self.rate = self.label("rate", theme.off_chip, FIGURE, "bold").on_baseline((80, 240))
        self.play(Appear(scales.frame, chart), self.note("weight"))
        self.linger(1.5, fills=True)
        self.play(Appear(scales.blocks, scales.caption, left_name), seconds=0.6)
        self.play(Process(lambda p: scales.tilt(0, 1, 0, self.level, _DROP * (1 - p * p))), seconds=0.7)
        self.play(Process(lambda p: scales.tilt(lean(1, 0) * p, 1, 0, self.level), ease))
        self.play(
            Draw(flat),
            Appear(name, self.rate, self.left.set_text(printed(self.moving))),
            seconds=2,
            fills=True,
        )

    def one_operation(self) -> None:
        theme, chart = self.theme, self.chart
        self.right, name = self._pan_words(1, "compute", theme.lanes)
        self.headline = Readout((80, 250), "1", self.word("per_byte"), theme.lanes, theme.secondary)
        self.slope = line([chart.point(0, 0)] * 2, theme.lanes, 5)
        self.total = layer(line([chart.point(0, self.floor)] * 2, theme.link, 9), IN_FLIGHT)
        self.tip, self.point = (
            layer(chart.marker(0, 0, color, 11), IN_FLIGHT) for color in (theme.lanes, theme.link)
        )
        self.count = 1.0
        self._show(1)
        self.play(Appear(self.scales.heap, offset=(0, -_DROP)), Swap(self.rate, self.headline), seconds=1.5)
        self.linger(1, fills=True)
        self.play(Appear(name, self.right, self.slope), Grow(self.tip))
        self.play(Pulse([self.scales.heap, self.right], theme.text), seconds=1.5, fills=True)

    def slower(self) -> None:
        theme = self.theme
        self.kernel = Readout(
            (_PLOT.left + 30, _PLOT.top + 60),
            printed(self.moving),
            self.word("kernel"),
            theme.link,
            size=FIGURE,
        )
        self.play(Pulse([self.left, self.right], theme.text), seconds=2, fills=True)
        self.play(Grow(self.point), Appear(self.kernel, self.total), seconds=1.2)
        block, token = box_of(self.scales.blocks), box_of(self.scales.heap)
        side = min(token.height, 0.3 * block.height)
        self.hidden = rect(Box(block.right - side - 8, block.top + 8, side, side), theme.lanes, radius=0)
        self.play(Send(self.scales.heap, self.hidden, bend=-0.25), seconds=2, fills=True)

    def free(self) -> None:
        self.play(Vanish(self.hidden), seconds=0.3)
        self.play(self._heap_to(max(1, round(0.6 * self.level))), seconds=4, fills=True)

    def balance(self) -> None:
        theme, chart = self.theme, self.chart
        mark = chart.x_mark(self.level, self.word("balance"), theme.text)
        drop = dashed([chart.point(self.level, self.floor), chart.point(self.level, 0)], theme.text)
        self.play(self._heap_to(self.level), seconds=3, fills=True)
        self.play(
            Draw(drop),
            Swap(chart.ticks_under(mark), mark),
            Pulse(self.scales.beam, stroke=theme.text),
            seconds=2,
            fills=True,
        )

    def past(self) -> None:
        x, y = self.chart.point(2.3 * self.level, 2.3 * self.floor)
        name = self.label("compute", self.theme.lanes, face="bold").at((x + 14, y + 50), "left")
        self.play(self._heap_to(int(REACH * self.level)), seconds=5, fills=True)
        self.play(Appear(name), seconds=0.6)

    def measured(self) -> None:
        self.dots = [
            layer(self.chart.marker(p.intensity, p.time.to(self.unit), radius=11), IN_FLIGHT)
            for p in self.data.measured
        ]
        self.play(
            Stagger(map(Grow, self.dots), span=0.3), self.note("measured_note"), seconds=3.5, fills=True
        )

    def ratio(self) -> None:
        kept = self.scales, self.left, self.right, self.headline, self.names
        self.play(self._heap_to(self.level), seconds=2)
        self.play(Vanish(self.picture(but=kept)), self.note("weight"), seconds=0.6)
        self._divide(self.gpu.peak.fp32, "lane_rate", self.level, self.theme.lanes)

    def per_number(self) -> None:
        theme, scales, size, old = self.theme, self.scales, self.data.number_bytes, self.sums
        terms = [
            (printed(self.level), self.word("per_byte")),
            (self.word("number_bytes"), self.word("bytes")),
        ]
        self.sums = Arithmetic(
            _SUMS, terms, (printed(size * self.level, digits=2), self.word("per_number")), theme.lanes, theme
        )

        def heap(progress: float) -> None:
            count = self.level * (1 + (size - 1) * progress)
            scales.show(size, count, self.level)
            self.headline.show(printed(count, digits=2), self.word("per_number"))

        self.play(self._single_bytes(), Swap(old, self.sums.terms), seconds=0.8)
        self.play(
            Process(lambda p: scales.show(1 + (size - 1) * p, self.level, self.level), ease), seconds=1.5
        )
        self.play(Process(heap, ease), seconds=3, fills=True)
        self.play(Appear(self.sums.total))

    def tensor(self) -> None:
        theme, scales, level = self.theme, self.scales, float(self.data.tensor_balance)
        start = min(self.level, level)

        def heap(progress: float) -> None:
            count = start + (level - start) * progress
            scales.show(1, count, level)
            self.headline.show(printed(round(count)), self.word("per_byte"))

        self.play(
            self._single_bytes(),
            Vanish(self.sums, self.headline),
            Do(lambda: scales.show(1, self.level, self.level)),
            seconds=0.6,
        )
        lighter = Process(lambda p: scales.show(1, start, self.level * (level / self.level) ** p), ease)
        self.play(lighter, Recolor([scales.heap, self.names[1]], theme.tensor), seconds=1.8)
        paint(self.headline.number, theme.tensor)
        heap(0)
        self.play(Appear(self.headline), seconds=0.3)
        self.play(Process(heap, ease), seconds=3, fills=True)
        self._divide(self.data.tensor_peak, "tensor_rate", level, theme.tensor, 0.5)

    def _single_bytes(self) -> Motion:
        """The block now stands for one byte, so the times of the whole batch go."""
        self.scales.caption.set_text(self.word("byte"))
        return Vanish(self.left, self.right)

    def _pan_words(self, side: int, key: str, color: str) -> tuple[Label, Label]:
        x = PIVOT[0] + side * ARM
        name = self.label(key, color, BODY).at((x, 840))
        self.names.append(name)
        return Label("", color, FIGURE, "bold", tabular=True).at((x, 897)), name

    def _divide(self, peak: Figure, key: str, level: float, color: str, pace: float = 1) -> None:
        terms = [
            (self.word("peak", peak=peak), self.word(key)),
            (self.word("bandwidth"), self.word("bandwidth_unit")),
        ]
        self.sums = Arithmetic(_SUMS, terms, (printed(level), self.word("per_byte")), color, self.theme)
        self.play(Stagger(map(Appear, [*self.sums.terms, self.sums.total])), seconds=3 * pace, fills=True)

    def _show(self, count: float) -> None:
        chart, share = self.chart, count / self.level
        self.scales.show(1, count, self.level)
        self.headline.show(printed(count, digits=2))
        self.right.set_text(printed(self.moving * share, self.unit))
        self.slope.set_curves(line_curves(chart.pixels([0, count], [0, self.floor * share])))
        counts = np.array([0, min(count, self.level), count])
        self.total.set_curves(
            line_curves(chart.pixels(counts, self.floor * np.maximum(1, counts / self.level)))
        )
        center_on(self.tip, chart.point(count, self.floor * share))
        center_on(self.point, chart.point(count, self.floor * max(1, share)))

    def _heap_to(self, count: float) -> Motion:
        start, self.count = self.count, count

        def show(progress: float) -> None:
            now = start + (count - start) * progress
            self._show(now)
            self.kernel.show(printed(self.moving * max(1, now / self.level), self.unit))

        return Process(show, ease)
