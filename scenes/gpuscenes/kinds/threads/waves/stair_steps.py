"""The steps that draw the staircase, and the times measured on it."""

import math

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.threads.waves.data import WavesData
from gpuscenes.kinds.threads.waves.stairs import Stairs
from gpuscenes.motion.base import Do, InTurn, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Swap, Vanish
from gpuscenes.parts.label import BODY, LARGE, Label
from gpuscenes.parts.paint import IN_FLIGHT, center_on, layer
from gpuscenes.parts.shapes import Shape, dot, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_INSET = (230, 380)
_MANY_WAVES = 40


class StairSteps(Stage[WavesData]):
    def staircase(self) -> None:
        self.sms = int(self.gpu.sms)
        self.stairs = stairs = self._stairs(self.data.stairs)
        self.play(Swap(self.picture(), stairs), seconds=1.4)
        self.play(Draw(stairs.steps), seconds=4, fills=True)
        theme = self.theme
        self.rule = Readout(_INSET, str(self.sms), self.word("step"), theme.lanes, theme.secondary)
        swatch = rect(Box(0, 0, 30, 30), theme.tint(theme.waste, 0.25), radius=3)
        self.play(Appear(stairs.waste, self.rule, self._key("lost", 0, swatch)))

    def probe(self) -> None:
        theme, (x, y) = self.theme, _INSET
        point = layer(self.stairs.marker(0, 0, theme.link, 16), IN_FLIGHT)
        words = Label("", theme.secondary, LARGE, tabular=True).on_baseline((x, y - 110))
        share = Readout(_INSET, "", self.word("busy"), theme.lanes, theme.secondary)

        def show(blocks: int) -> None:
            count = math.ceil(blocks / self.sms)
            center_on(point, self.stairs.point(blocks, count))
            words.set_text(self.word("probe", blocks=blocks, count=count))
            share.show(printed(blocks / count / self.sms, "%", 2))

        show(1)
        self.play(Swap(self.rule, [point, words, share]), seconds=0.6)
        self.play(Process(lambda p: show(round(1 + (self.sms - 1) * p)), ease), seconds=3, fills=True)
        self.linger(0.8)
        self.play(Do(lambda: show(self.sms + 1)), Pulse(point, theme.waste), seconds=2.5, fills=True)
        self.play(Vanish(point), seconds=0.4)

    def measured(self) -> None:
        stairs, theme = self.stairs, self.theme
        self.dots = [layer(stairs.marker(t.blocks, t.alone), IN_FLIGHT) for t in self.data.measured]
        notes = []
        for timing, dy in ((self.data.one_wave, 62), (self.data.one_more, -52)):
            x, y = stairs.point(timing.blocks, timing.alone)
            notes.append(
                self.label("timing", theme.text, BODY, "bold", timing=timing).at(
                    (x + (20 if dy > 0 else -100), y + dy), "left"
                )
            )
        key = self._key("alone", 1, dot((0, 0), 12, theme.text))
        self.play(
            Stagger(map(Grow, self.dots)), Appear(key), self.note("measured_note"), seconds=2, fills=True
        )
        self.play(InTurn(*map(Appear, notes)), seconds=3, fills=True)

    def sharing(self) -> None:
        color = self.theme.text
        self.rings = [
            dot(self.stairs.point(t.blocks, t.together), 20, stroke=color, width=3)
            for t in self.data.measured
        ]
        self.play(
            Appear(self._key("together", 2, dot((0, 0), 20, stroke=color, width=3))),
            self.note("measured_note"),
        )
        self.play(Stagger(map(Draw, self.rings)), seconds=4, fills=True)

    def plenty(self) -> None:
        theme, stairs, first, (x, y) = self.theme, self.stairs, self.data.stairs, _INSET
        words = Label("", theme.secondary, LARGE, tabular=True).on_baseline((x, y - 110))
        share = Readout(_INSET, "", self.word("busy"), theme.lanes, theme.secondary)
        far = self._stairs(_MANY_WAVES, every=10)

        def show(progress: float) -> None:
            stairs.fit(first * (_MANY_WAVES / first) ** progress)
            count = int(first * (_MANY_WAVES / first) ** progress + 1e-6)
            worst = (count - 1) * self.sms + 1
            words.set_text(self.word("probe", blocks=worst, count=count))
            share.show(printed(worst / count / self.sms, "%", 2))

        show(0)
        kept = stairs.shapes, stairs.spines, stairs.x_title
        self.play(Swap(self.picture(but=kept), [words, share, far.y_title]), self.note("model"), seconds=0.8)
        self.play(Process(show, ease), seconds=4, fills=True)
        self.play(Appear(far.x_ticks, far.y_ticks))

    def _stairs(self, count: int, every: int = 1) -> Stairs:
        return Stairs(self.sms, count, (self.word("blocks_axis"), self.word("time_axis")), self.theme, every)

    def _key(self, key: str, row: int, mark: Shape) -> VGroup:
        x, y = CONTENT.right - 520, 640 + 64 * row
        return VGroup(center_on(mark, (x, y)), self.label(key).at((x + 40, y), "left"))
