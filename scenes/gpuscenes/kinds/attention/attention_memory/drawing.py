"""The square doubles its side until the card cannot hold it."""

from functools import partial

from manim import VGroup

from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Box
from gpuscenes.kinds.attention.attention_memory.data import MemoryData
from gpuscenes.kinds.attention.attention_memory.tank import Tank
from gpuscenes.kinds.attention.board import shading_of
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send, Zoom
from gpuscenes.parts.label import BODY, LARGE, Label, beside
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, Things, layer
from gpuscenes.parts.shapes import Shape, line, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix
from gpuscenes.widgets.readout import Arithmetic

_SQUARE = Box(200, 180, 700, 700)
_SUM = Box(1130, 300, 620, 600)
_SHEET, _FAN = 330, 150


class Drawing(Stage[MemoryData]):
    def square(self) -> None:
        self.n = n = self.data.parameters.tokens
        self.frames: list[Shape] = []
        self.shading = shading_of(self.data.scores, self.theme.off_chip)
        self.grid = self._scores(_SQUARE, n)
        self.length = beside(self.label("length", size=LARGE, face="bold", n=n), _SQUARE, "below", 22)
        self.sum = self._arithmetic(self._pairs(n), (printed(n * n), self.word("scores")))
        rows = [self.grid.part(row) for row in range(n)]
        self.play(
            Stagger(map(Appear, rows)),
            Appear(self.length, self.sum.terms),
            self.note("illustrative"),
            seconds=2,
        )
        self.take(rows)
        self.put(self.grid)
        self.play(Appear(self.sum.total))

    def double(self) -> None:
        self._double(2)

    def again(self) -> None:
        self._double(1.2)
        self._double(1.2)

    def full_size(self) -> None:
        full, theme = self.data.parameters.full_tokens, self.theme
        lengths = [self.n]
        while lengths[-1] < full:
            lengths.append(min(full, 2 * lengths[-1]))
        self.marks = [rect(_SQUARE, stroke=theme.text, width=5, radius=0) for _ in lengths[1:]]
        shrinking = (
            InTurn(
                Do(partial(self._count, n)),
                Together(Appear(mark), Zoom(self.marks[: i + 1], _SQUARE, self._corner())),
            )
            for i, (mark, n) in enumerate(zip(self.marks, lengths[1:], strict=True))
        )
        self.play(Vanish(self.frames), seconds=0.3)
        self.play(InTurn(*shrinking), self.note("not_to_scale"), seconds=3.5, fills=True)
        terms = [*self._pairs(full), (f"× {printed(self.data.element)}", self.word("each"))]
        self._restate(terms, number_and_unit(self.data.one_head), self.word("one_head"))

    def heads(self) -> None:
        theme, heads = self.theme, self.data.parameters.heads
        fronts = [Box(left, 480, _SHEET, _SHEET) for left in (80, 570)]
        fans = [
            [
                layer(
                    rect(
                        front.moved(_FAN * 0.8 * i / heads, -2 * _FAN * i / heads),
                        theme.tint(theme.off_chip, 0.25),
                        theme.off_chip,
                        width=1.5,
                        radius=0,
                    ),
                    BEHIND - i / heads,
                )
                for i in range(heads)
            ]
            for front in fronts
        ]
        self.sheets: Things = [self.grid, fans, twin := self.grid.part(box=fronts[1])]
        self.play(Vanish(self.marks), Zoom(self.grid, _SQUARE, fronts[0]))
        self.kinds = [
            beside(self.label(key, theme.secondary), box, "below")
            for key, box in zip(("scores", "shares"), fronts, strict=True)
        ]
        self.play(Stagger(map(Appear, fans[0])), Appear(self.kinds[0]), seconds=2, fills=True)
        self.play(Send([*fans[0][::-1], self.grid], [*fans[1][::-1], twin]), seconds=1.5, fills=True)
        self.play(Appear(self.kinds[1]), seconds=0.4)
        standard = self.data.full.standard
        self._restate(self._terms(self.data.parameters.full_tokens)[:-1], number_and_unit(standard.scratch))

    def memory(self) -> None:
        full, theme = self.data.parameters.full_tokens, self.theme
        self.tank = tank = Tank(_SQUARE, self.gpu.memory, self.data.wanted, theme)
        footprint = self.data.full.standard.footprint
        tank.hold(footprint)
        self.capacity = self.label("capacity", theme.off_chip, LARGE, "bold").at((_SUM.left, 210), "left")
        self.leader = line(
            [(_SUM.left - 20, 210), (tank.box.right + 60, 210), tank.box.at(1, 0)], theme.off_chip, 2
        )
        self.play(Morph(self.sheets, tank.held), Vanish(self.kinds), seconds=1.5)
        layer([tank.held, tank.spilled], IN_FLIGHT / 2)
        self.put(tank.spilled)
        self.play(
            Stagger(map(Appear, tank.stacks)),
            Appear(self.capacity),
            Draw(self.leader),
            self.note("areas"),
            seconds=2,
            fills=True,
        )
        self._restate(self._terms(full), number_and_unit(footprint), self._share(full))
        self.n = full

    def fill(self) -> None:
        self.play(self._grow(int(self.data.overflow) - 1), seconds=5, fills=True)

    def overflow(self) -> None:
        self.play(self._grow(self.data.beyond), seconds=4, fills=True)

    def measured(self) -> None:
        theme, trials = self.theme, self.data.trials
        places = (1250, 1500, 1840)

        def row(y: float, texts: list[str], colors: list[str], size: float) -> list[Label]:
            cells = zip(texts, colors, places, strict=True)
            return [Label(text, color, size, tabular=True).at((x, y), "right") for text, color, x in cells]

        names = [self.word(key) for key in ("tokens", "predicted", "measured")]
        heading = self.label("squares", size=LARGE, face="bold").at((_SUM.left, 350), "left")
        self.table = VGroup(heading, *row(440, names, [theme.secondary] * 3, BODY))
        self.play(Swap(self.sum, self.table), self.note("measured_note"))
        for index, trial in enumerate(trials):
            result = printed(trial.measured) if trial.measured else self.word("failed")
            colors = [theme.text, theme.off_chip, theme.text if trial.measured else theme.waste]
            cells = row(
                530 + 90 * index, [printed(trial.tokens), printed(trial.predicted), result], colors, 42
            )
            self.table.add(*cells)
            self.play(
                self._grow(trial.tokens), InTurn(Appear(cells[:2]), Appear(cells[2])), seconds=1.3, fills=True
            )

    def traffic(self) -> None:
        theme, tank = self.theme, self.tank
        die = Die(Box(1180, 440, 620, 440), self.gpu, theme, memory=False)
        name = beside(self.label("chip", theme.lanes, LARGE, "bold"), Box(1180, 440, 620, 440), "above", 20)
        kept = [tank, tank.held, tank.spilled, self.length, self.capacity, self.leader]
        fitting = min(self.data.parameters.full_tokens, int(self.data.overflow) - 1)
        self.play(
            Swap(self.picture(but=kept), [die, name]),
            self._grow(fitting),
            self.note("schematic"),
            seconds=1.6,
        )
        held = tank.area(self.data.standard_at(fitting).footprint)
        lanes = [
            [(held.right, y), (1180, y)]
            for y in (held.bottom - min(held.height, 400) * i / 5 for i in range(1, 5))
        ]
        self.play(Draw([line(lane, theme.tint(theme.link, 0.4), 2) for lane in lanes]), seconds=0.6)
        self.play(Flow([*lanes[:2], *(lane[::-1] for lane in lanes[2:])], theme.link), seconds=3, fills=True)

    def _scores(self, box: Box, n: int) -> Matrix:
        return Matrix(box, self.data.scores[:n, :n], self.shading, self.theme)

    def _corner(self) -> Box:
        return _SQUARE.grid(2, 2)[0]

    def _double(self, seconds: float) -> None:
        old, half = self.grid, self.n
        self.n, self.grid = 2 * half, self._scores(_SQUARE, 2 * half)
        spans = range(half), range(half, 2 * half)
        quarters = [self.grid.part(rows, columns) for rows in spans for columns in spans]
        self.play(
            Zoom([old, self.frames], _SQUARE, quarters[0].box()), Vanish(self.frames), seconds=seconds * 0.7
        )
        self.frames = frames = [
            rect(quarter.box(), stroke=self.theme.text, width=4, radius=0) for quarter in quarters
        ]
        layer(frames, IN_FLIGHT)
        arrivals = InTurn(Appear(frames[0]), *map(Appear, zip(quarters[1:], frames[1:], strict=True)))
        self._count(self.n)
        self.play(arrivals, seconds=seconds, fills=True)
        self.take(old, quarters)
        self.put(self.grid)

    def _pairs(self, n: int) -> list[tuple[str, str]]:
        return [(printed(n), self.word("queries")), (f"× {printed(n)}", self.word("keys"))]

    def _terms(self, n: int) -> list[tuple[str, str]]:
        cost = self.data.standard_at(n)
        return [
            *self._pairs(n),
            (f"× {self.data.parameters.heads}", self.word("heads")),
            (f"× 2 × {printed(self.data.element)}", self.word("both")),
            (f"+ {printed(cost.footprint - cost.scratch)}", self.word("inputs")),
        ]

    def _share(self, n: int) -> str:
        return self.word("of_memory", share=self.data.standard_at(n).footprint / self.gpu.memory.capacity)

    def _arithmetic(
        self, terms: list[tuple[str, str]], result: tuple[str, str], caption: str = ""
    ) -> Arithmetic:
        box = _SUM.moved(dy=35 * (5 - len(terms)))
        return Arithmetic(box, terms, result, self.theme.off_chip, self.theme, caption)

    def _restate(self, terms: list[tuple[str, str]], result: tuple[str, str], caption: str = "") -> None:
        old, self.sum = self.sum, self._arithmetic(terms, result, caption)
        self.play(Swap(old, self.sum))

    def _write(self, n: int, terms: list[tuple[str, str]]) -> None:
        self.length.set_text(self.word("length", n=n))
        for term, (number, _) in zip(self.sum.terms, terms, strict=True):
            term[0].set_text(number)

    def _count(self, n: int) -> None:
        self._write(n, self._pairs(n))
        self.sum.result.show(printed(n * n))

    def _grow(self, stop: int) -> Motion:
        start, self.n = self.n, stop

        def show(progress: float) -> None:
            n = round(start + (stop - start) * progress)
            footprint = self.data.standard_at(n).footprint
            self.tank.hold(footprint)
            self._write(n, self._terms(n))
            self.sum.result.show_figure(footprint)
            self.sum.caption.set_text(self._share(n))

        return Process(show, ease)
