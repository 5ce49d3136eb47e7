"""One lane, opened: a multiplier wired to an adder, between registers."""

from collections.abc import Callable

from manim import VGroup

from gpumodel.printing import number_text
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.machine.journey.operands import MultiplyAdd
from gpuscenes.motion.base import InTurn, Motion, Together
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label, beside
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, arrow, dot, rect
from gpuscenes.theme import Theme

_GATE = 76
_MULTIPLIER: Point = (540, 450)
_ADDER: Point = (900, 620)
_INPUTS = [Box.around((240, y), 190, 110) for y in (370, 530, 720)]
_PRODUCT = Box.around((755, 450), 160, 90)
_OUTPUT = Box.around((1170, 620), 210, 120)


class Lane(VGroup):
    """Fills `die.FULL_SIZE`, and leaves a strip free along the bottom."""

    def __init__(self, work: MultiplyAdd, word: Callable[[str], str], theme: Theme) -> None:
        self._theme = theme
        self.frame = rect(FULL_SIZE, theme.tint(theme.lanes, 0.08), theme.lanes, width=3, radius=40)
        (mx, my), (ax, ay) = _MULTIPLIER, _ADDER
        a, b, c = (box.at(1, 0.5) for box in _INPUTS)
        routes = [
            [a, (400, a[1]), (400, my - 30), (mx - _GATE + 4, my - 30)],
            [b, (400, b[1]), (400, my + 30), (mx - _GATE + 4, my + 30)],
            [(mx + _GATE, my), _PRODUCT.at(0, 0.5)],
            [_PRODUCT.at(1, 0.5), (ax, my), (ax, ay - _GATE)],
            [c, (700, c[1]), (700, ay), (ax - _GATE, ay)],
            [(ax + _GATE, ay), _OUTPUT.at(0, 0.5)],
        ]
        self.wires = [arrow(route, theme.idle, 5) for route in routes]
        self.gates = [dot(at, _GATE, theme.panel, theme.lanes, width=5) for at in (_MULTIPLIER, _ADDER)]
        signs = [
            Label(sign, theme.lanes, 96, "bold").inside(g) for sign, g in zip("×+", self.gates, strict=True)
        ]
        boxes = [*_INPUTS, _PRODUCT, _OUTPUT]
        colors = [theme.on_chip] * 3 + [theme.lanes, theme.on_chip]
        self.holders = [self._holder(*pair) for pair in zip(boxes, colors, strict=True)]
        values = work.a, work.b, work.c, work.product, work.result
        self.numbers = [
            Label(number_text(value, 5), theme.text, FIGURE, "bold", max_width=box.width - 24).inside(holder)
            for value, box, holder in zip(values, boxes, self.holders, strict=True)
        ]
        names = [
            Label(word("one_lane"), theme.lanes, LARGE, "bold").at(FULL_SIZE.at(0.5, 0, dy=52)),
            beside(Label(word("operands"), theme.on_chip, BODY), _INPUTS[0], "above", 22),
            beside(Label(word("answer"), theme.on_chip, BODY), _OUTPUT, "above", 22),
            beside(Label(word("multiplier"), theme.lanes, BODY), box_of(self.gates[0]), "above", 22),
            beside(Label(word("adder"), theme.lanes, BODY), box_of(self.gates[1]), "below", 18),
        ]
        self.words = VGroup(*signs, *names)
        super().__init__(self.frame, *self.wires, *self.gates, *self.holders, self.words, *self.numbers)

    def assemble(self) -> Motion:
        return InTurn(Appear(self.gates, self.holders, self.words), Draw(self.wires))

    def compute(self) -> Motion:
        a, b, c, product, result = self.numbers
        return InTurn(
            Appear(a, b, c),
            self._through(0, [a, b], self.wires[:2], product, self.wires[2]),
            self._through(1, [product, c], self.wires[3:5], result, self.wires[5]),
            shares=(1, 2, 2),
        )

    def _through(
        self, gate: int, inputs: list[Label], wires: list[VGroup], out: Label, exit: VGroup
    ) -> Motion:
        theme = self._theme

        def at(number: Label, point: Point) -> Label:
            return Label(number.text, theme.link, LARGE, "bold").at(point)

        def live(wire: VGroup) -> Motion:
            return Together(Recolor(wire, stroke=theme.link), Recolor(wire[1], theme.link))

        tips = (box_of(wire[1]).center for wire in wires)
        arriving = [Send(n, at(n, tip), absorb=True) for n, tip in zip(inputs, tips, strict=True)]
        leaving = Send(at(out, box_of(self.gates[gate]).at(1, 0.5)), out)
        return Together(
            InTurn(Together(*arriving, *map(live, wires)), Together(leaving, live(exit))),
            Pulse(self.gates[gate], theme.tint(theme.lanes, 0.25)),
        )

    def _holder(self, box: Box, color: str) -> Shape:
        return rect(box, self._theme.tint(color, 0.2), color, radius=12)
