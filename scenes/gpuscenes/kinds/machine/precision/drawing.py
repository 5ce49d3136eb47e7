"""One weight's bits above the whole row's stems; then the formats side by side."""

import numpy as np
from manim import VGroup

from gpumodel.printing import number_text, printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.precision.data import FOLLOWED, OUTLIER, PrecisionData, Rounding
from gpuscenes.kinds.machine.precision.stems import Stems, bit_cells
from gpuscenes.motion.base import Do, InTurn, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Glide
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import box_of, faint, leaves
from gpuscenes.parts.shapes import arrow, rect, rect_curves, rects
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import written
from gpuscenes.widgets.readout import Readout

_BITS_LEFT, _BITS_TOP, _PITCH = 250, 175, 40
_PLOT = Box(140, 350, 1340, 575)
_SIDE = 1530
_ROWS = Box(_BITS_LEFT, 270, 32 * _PITCH, 500)


class Drawing(Stage[PrecisionData]):
    def fp32(self) -> None:
        theme, self.shown = self.theme, self.data.fp32
        self.plot = plot = Stems(_PLOT, theme)
        self.cells, self.words = self._bits(self.shown)
        self.error = Label("", theme.waste, 96, "bold", tabular=True).at((_SIDE, 740), "left")
        self.width = Label("", theme.off_chip, 96, "bold", tabular=True).at((_SIDE, 470), "left")
        captions = [
            self.label(key, theme.secondary, max_width=310).at((_SIDE, y), "left")
            for key, y in (("bits", 550), ("error", 820))
        ]
        exact = self.shown.exact
        plot.rule(self.shown.levels)
        self._score(self.shown)
        rising = Process(lambda amount: plot.place(exact * amount, exact * amount), ease)
        self.play(
            Appear(plot, self.error, self.width, captions), rising, self.note("illustrative"), seconds=1.6
        )
        self.play(Stagger(Appear(field) for field in self.cells), Appear(self.words), seconds=2, fills=True)

    def bf16(self) -> None:
        kept = len(self.data.bf16.fields[2])
        dropped = self.cells[2][kept:]
        self.cells[2] = self.cells[2][:kept]
        self.play(Pulse([cell[0] for cell in self.cells[1]], stroke=self.theme.text), seconds=1.2, fills=True)
        self.play(Stagger(Vanish(cell) for cell in reversed(dropped)), seconds=1.5, fills=True)
        self._round(self.data.bf16)

    def fp8(self) -> None:
        self._round(self.data.fp8)

    def integers(self) -> None:
        self._round(self.data.integers)

    def outlier(self) -> None:
        plot, old, new = self.plot, self.shown, self.data.stretched
        x = float(plot.xs[OUTLIER])
        tip = arrow([(x, _PLOT.top + 10), (x, _PLOT.top - 40)], self.theme.off_chip, 6)
        name = self.label("outlier", self.theme.off_chip, face="bold").at((x + 24, _PLOT.top - 30), "left")

        def stretch(amount: float) -> None:
            exact = old.exact + (new.exact - old.exact) * amount
            plot.rule([old.levels[0] * np.abs(exact).max()])
            plot.place(exact, exact)

        self.play(Process(stretch, ease), seconds=2.5, fills=True)
        self.play(Appear(tip, name), seconds=0.4)
        self.shown = new
        self._round(new, release=False)

    def groups(self) -> None:
        self._round(self.data.grouped)
        words = self.label("scales", self.theme.secondary, max_width=310).at((_SIDE, 594), "left")
        self.play(Appear(words), seconds=0.4)

    def sizes(self) -> None:
        theme, data = self.theme, self.data
        self.formats = (data.fp32, data.bf16, data.fp8, data.grouped)
        self.bars = [
            Box(row.left, row.top, form.bits * _PITCH - 4, row.height)
            for row, form in zip(_ROWS.rows(len(self.formats), 40), self.formats, strict=True)
        ]
        self.heading = self.label("model", theme.text, LARGE).at((_BITS_LEFT, 200), "left")
        self.key = self.label("cell", theme.secondary).at(_ROWS.at(0, 1, dy=50), "left")
        self.amounts, rows = [], []
        for bar, form in zip(self.bars, self.formats, strict=True):
            cells = [
                Box(bar.left + n * _PITCH, bar.top, min(1, form.bits - n) * _PITCH - 4, bar.height)
                for n in range(int(np.ceil(form.bits)))
            ]
            name = beside(Label(form.name, theme.text, LARGE, "bold"), bar, "left", 30)
            self.amounts.append(
                beside(Label(printed(form.size), theme.off_chip, LARGE, "bold"), bar, "right", 24)
            )
            rows.append(
                [rects(cells, theme.tint(theme.off_chip, 0.28), theme.off_chip), name, self.amounts[-1]]
            )
        self.play(Vanish(self.picture()), self.note("peak"), seconds=0.6)
        self.play(
            Appear(self.heading, self.key),
            Stagger((Appear(row, offset=(-30, 0)) for row in rows), span=0.3),
            seconds=3,
            fills=True,
        )

    def speed(self) -> None:
        theme, formats = self.theme, self.formats
        fills = [rect(Box(bar.left, bar.top, 0, bar.height), faint(theme.link, 0.6)) for bar in self.bars]
        clocks = [
            Label("", theme.link, LARGE, "bold", tabular=True).at(
                (bar.right + 24, bar.center[1] + 26), "left"
            )
            for bar in self.bars
        ]
        rate = beside(self.label("bandwidth", theme.link, LARGE), box_of(self.heading), "right", 14)
        gain = printed(formats[1].read_time / formats[-1].read_time, digits=2)
        hero = Readout((_BITS_LEFT, 910), f"{gain}×", self.word("gain"), theme.lanes, theme.secondary)

        def show(progress: float) -> None:
            for bar, fill, clock, form in zip(self.bars, fills, clocks, formats, strict=True):
                share = min(1, progress * formats[0].bits / form.bits)
                fill.set_curves(rect_curves(Box(bar.left, bar.top, bar.width * share, bar.height)))
                clock.set_text(printed(form.read_time * share, "ms", 2))

        self.play(
            Vanish(self.key), Glide(self.amounts, by=(0, -24)), Appear(rate, fills, clocks), seconds=0.6
        )
        self.play(Process(show), seconds=4, fills=True)
        self.play(Appear(hero), seconds=0.6)
        self.linger(0.8)

    def _bits(self, form: Rounding) -> tuple[list[list[VGroup]], list[Label]]:
        theme = self.theme
        cells = bit_cells(_BITS_LEFT, _BITS_TOP, form.fields, _PITCH, theme)
        row = box_of(cells)
        words = [
            beside(Label(form.name, theme.text, FIGURE - 6, "bold"), row, "left", 30),
            beside(Label(f"= {written(form.followed, 4)}", theme.text, FIGURE - 6), row, "right", 24),
        ]
        y = row.bottom + 34
        if len(cells) == 1:
            scale = float(np.diff(form.levels[FOLLOWED * len(form.levels) // len(form.values)])[0])
            parts = self.label("code", theme.off_chip, code=round(form.followed / scale), scale=scale)
            return cells, [*words, parts.at((row.left, y), "left")]
        sign, exponent, fraction = map(box_of, cells)
        return cells, [
            *words,
            self.label("sign", theme.secondary, SMALL).at((sign.right - 8, y), "right"),
            self.label("exponent", theme.control, SMALL, max_width=exponent.width).at(
                (exponent.center[0], y)
            ),
            self.label("fraction", theme.off_chip, SMALL).at((fraction.left + 8, y), "left"),
        ]

    def _score(self, form: Rounding) -> None:
        self.error.set_text(printed(form.error, "%", 2))
        self.width.set_text(number_text(form.bits))

    def _round(self, form: Rounding, *, release: bool = True) -> None:
        """The weights go back to their exact values, the levels change, and each snaps to its nearest."""
        plot, exact, old = self.plot, form.exact, self.shown.values
        before = leaves(self.cells, self.words)
        (self.cells, self.words), self.shown = self._bits(form), form
        changes = [Swap(before, leaves(self.cells, self.words))]
        if release:
            self.play(
                *changes,
                Process(lambda amount: plot.place(exact, old + (exact - old) * amount), ease),
                InTurn(Vanish(plot.levels), Do(lambda: plot.rule(form.levels)), Appear(plot.levels)),
                seconds=1.2,
            )
        else:
            self.play(*changes, seconds=0.6)
        order = np.linspace(0, 2, len(exact))

        def snap(progress: float) -> None:
            plot.place(exact, exact + (form.values - exact) * np.clip(3 * progress - order, 0, 1))

        self.play(Process(snap), Do(lambda: self._score(form)), seconds=2, fills=True)
        self.linger(0.6)
