"""A cursor sweeps the weights, and each sweep lays one pass, with its word, on a timeline."""

from collections.abc import Callable
from dataclasses import astuple

import numpy as np
from manim import VMobject

from gpumodel.kernels.decoding import Decoding
from gpumodel.printing import printed
from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Box
from gpuscenes.kinds.performance.token_ceiling.data import CeilingData
from gpuscenes.kinds.performance.token_ceiling.passes import Passes
from gpuscenes.motion.base import Process, Together
from gpuscenes.motion.presence import Appear, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph
from gpuscenes.parts.label import HERO, LARGE, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import line, panel, rect, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, Shading
from gpuscenes.widgets.readout import Arithmetic

_WEIGHTS, _PIPE, _CHIP = Box(80, 215, 460, 280), Box(540, 295, 280, 120), Box(820, 215, 440, 280)
_SUM, _TIMELINE = Box(1340, 190, 500, 300), Box(290, 540, 1350, 340)
_LAYERS, _ROWS = 32, 20
_PASSES = 4


class Drawing(Stage[CeilingData]):
    def one_token(self) -> None:
        theme = self.theme
        self.values = np.random.default_rng(1).random((_ROWS, _LAYERS))
        self.weights = Matrix(_WEIGHTS, self.values, Shading(theme.off_chip), theme)
        self.cursor = layer(rect(self.weights.box(None, 0), theme.link), IN_FLIGHT)
        self.size = beside(
            self.label("weights", theme.off_chip, LARGE, "bold", stored=self.data.size), _WEIGHTS, "above"
        )
        rows = zip(_TIMELINE.rows(2, 24), ("reading", "arithmetic"), (theme.link, theme.tensor), strict=True)
        self.meters = [Meter(box, self.word(key), color, theme) for box, key, color in rows]
        self.rows: list[Passes] = []
        word = Label(self.word("reply_1").partition(" ")[0], theme.lanes, HERO, "bold", max_width=_SUM.width)
        self.result: list[VMobject] = [
            word.at(_SUM.center),
            self.label("reply", theme.secondary).at(_SUM.at(0.5, 0.9)),
        ]
        self.play(
            Appear(self.weights, self.size, panel(_PIPE, theme, theme.link, radius=0), self.meters),
            Appear(Die(_CHIP, self.gpu, theme, memory=False)),
            Appear(beside(self.label("bandwidth", theme.link, LARGE, "bold"), _PIPE, "above")),
            Appear(beside(self.label("chip", theme.lanes, LARGE, "bold"), _CHIP, "above")),
            self.note("note"),
        )
        self._sweep(1, _LAYERS, self._timer(with_figures=False))
        self.play(Appear(self.result, offset=(-60, 0)), seconds=0.6)

    def times(self) -> None:
        self._sweep(1, _LAYERS, self._timer(with_figures=True))

    def ceiling(self) -> None:
        theme, single = self.theme, self.data.single
        self.window = _PASSES * single.work.time_floor
        row = self._row(_TIMELINE, single, "one_reply")
        self.rows = [row]
        bar, first = self.meters[0].bar, rect(row.slot(0), theme.tint(theme.link, 0.32))
        rest = [self.meters[0].track, self.meters[0].caption, self.meters[0].value, self.meters[1]]
        self.play(Vanish(rest), Morph(bar, first))
        row.run(1)
        y, axis = _TIMELINE.bottom + 10, []
        for number in range(_PASSES + 1):
            x = _TIMELINE.at(number / _PASSES, 0)[0]
            time = printed(number * single.work.time_floor, digits=3) if number else "0"
            axis += [line([(x, y), (x, y + 8)], theme.idle), Label(time, theme.secondary, 26).at((x, y + 30))]
        self.play(Vanish(first), Appear(row, axis), seconds=0.5)
        self._show_sum(single)
        self._sweep(row.count - 1, _LAYERS, lambda done: row.run(1 + done))

    def quantise(self) -> None:
        self._add_row(self.data.quantised, "one_byte")

    def batch(self) -> None:
        self._add_row(self.data.batched, "together")

    def _row(self, box: Box, case: Decoding, name: str) -> Passes:
        replies = [self.word(f"reply_{number + 1}") for number in range(int(case.batch))]
        return Passes(box, case, self.window, self.word(name, count=case.batch), replies, self.theme)

    def _add_row(self, case: Decoding, name: str) -> None:
        """The earlier rows make room, and stay to be compared with."""
        *places, last = _TIMELINE.rows((*(1 for _ in self.rows), (1 + int(case.batch)) / 2), 14)
        moves = [
            (row, np.array(astuple(row.box)), np.array(astuple(place)))
            for row, place in zip(self.rows, places, strict=True)
        ]

        def make_room(progress: float) -> None:
            for row, start, end in moves:
                row.place(Box(*(start + (end - start) * progress).tolist()))

        self.play(Process(make_room), seconds=0.6)
        layers = round(_LAYERS * float(case.work.bytes / self.data.size))
        self.size.set_text(self.word("weights", stored=case.work.bytes))
        self.weights.show(np.where(np.arange(_LAYERS) < layers, self.values, np.nan))
        added = self._row(last, case, name)
        self.rows = [*self.rows, added]
        self.play(Appear(added), seconds=0.4)
        self._show_sum(case)
        self._sweep(added.count, layers, added.run)

    def _sweep(self, passes: int, layers: int, follow: Callable[[float], None]) -> None:
        def show(progress: float) -> None:
            done = progress * passes
            self.cursor.set_curves(rect_curves(self.weights.box(None, int(done % 1 * layers)), 2))
            follow(done)

        ways = [[row.at(0, 0.5), row.at(1, 0.5)] for row in _PIPE.inset(10).rows(4)]
        flow = Flow(ways, self.theme.link, speed=420, spacing=46)
        self.play(Appear(self.cursor), seconds=0.2)
        self.play(Together(Process(show), flow), seconds=3.5, fills=True)
        self.play(Vanish(self.cursor), seconds=0.2)
        self.linger()

    def _timer(self, *, with_figures: bool) -> Callable[[float], None]:
        work = self.data.single.work
        times, span = (work.memory_time, work.compute_time), work.time_floor

        def show(done: float) -> None:
            for meter, time in zip(self.meters, times, strict=True):
                shown = min(time, span * done)
                meter.show(float(shown / span), printed(shown, digits=2) if with_figures else "")

        return show

    def _show_sum(self, case: Decoding) -> None:
        terms = [
            (self.word("tokens", count=case.batch), ""),
            (f"÷ {printed(case.work.time_floor)}", self.word("a_pass")),
        ]
        rate = printed(case.tokens_per_second.rounded("floor"))
        self.sum = Arithmetic(_SUM, terms, (rate, ""), self.theme.lanes, self.theme, self.word("per_second"))
        old, self.result = self.result, [self.sum]
        self.play(Swap(old, self.sum), seconds=0.6)
