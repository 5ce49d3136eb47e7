"""One lane, opened: a multiplier wired to an adder, between registers."""

from typing import Any, TypeVar

from gpumodel.printing import number_text
from gpumodel.simulators.floats import Stored
from gpuscenes.diagrams.adder import Adder
from gpuscenes.kinds.machine.journey.operands import MultiplyAdd
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Pulse,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    box_of,
    dot,
    fine,
    left_of,
    line,
    rect,
)
from gpuscenes.parts.paint import refit
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import Theme

T = TypeVar("T", bound=Things)

_ROOM = Box.around(CONTENT.center, 1640, 700)
_GATE, _DIGITS = 100, 68


def bit_cells(box: Box, number: Stored, color: str, theme: Theme) -> list[Shape]:
    """A cell for each bit, filled where it is a 1. Those of the sign and the exponent are grey."""
    tones = [theme.secondary] * (1 + len(number.exponent)) + [color] * len(number.fraction)
    return [
        rect(place, theme.tint(tone, 0.9 if bit == "1" else 0.15), tone, radius=4)
        for place, bit, tone in zip(box.columns(len(tones), 6), number.bits, tones, strict=True)
    ]


class Circuit(View[Any]):
    """It is laid out at the size at which it is seen, and then shrunk into `lane`."""

    def __init__(self, stage: Stage[Any], lane: Shape, work: MultiplyAdd) -> None:
        super().__init__(stage)
        theme, text, cell = self.theme, self.text, box_of(lane)
        self.place = Box.around(
            cell.center, 0.94 * cell.width, 0.94 * cell.width * _ROOM.height / _ROOM.width
        )
        self.backing = rect(cell, theme.tint(theme.lanes, 0.07), theme.lanes, width=4, radius=cell.width / 8)
        spots = (0.09, 0.24), (0.09, 0.47), (0.09, 0.74), (0.5, 0.355), (0.9, 0.55)
        boxes = [Box.around(_ROOM.at(*spot), 230, 130) for spot in spots]
        colors = [theme.on_chip] * 3 + [theme.lanes, theme.on_chip]
        self.holders = [rect(b, theme.tint(c, 0.2), c, radius=14) for b, c in zip(boxes, colors, strict=True)]
        times, plus = (
            Box.around(_ROOM.at(0.31, 0.355), 2 * _GATE, 2 * _GATE),
            Box.around(_ROOM.at(0.7, 0.55), 190, 370),
        )
        self.adder = Adder(plus, theme, sideways=True)
        self.multiplier = dot(times.center, _GATE, theme.tint(theme.lanes, 0.3), theme.lanes, width=3)
        cross = [line([times.at(0.35, a), times.at(0.65, 1 - a)], theme.text, 8) for a in (0.35, 0.65)]
        a, b, c, product, result = boxes
        ways = [
            [a.at(1, 0.5), (times.center[0], a.center[1])],
            [b.at(1, 0.5), (times.center[0], b.center[1])],
            [times.at(1, 0.5), product.at(0, 0.5)],
            [product.at(1, 0.5), (plus.left, product.center[1])],
            [c.at(1, 0.5), (plus.left, c.center[1])],
            [plus.at(1, 0.5), result.at(0, 0.5)],
        ]
        self.wires = [line(way, theme.idle, 4) for way in ways]
        self.gates = [self.multiplier, *cross, self.adder]
        values = work.a, work.b, work.c, work.product, work.result
        self.numbers = [
            Label(number_text(value, 5), theme.text, _DIGITS, "bold", max_width=200).inside(holder)
            for value, holder in zip(values, self.holders, strict=True)
        ]
        self.words = [
            text.heading("one_lane", theme.lanes).at(_ROOM.at(1, 0.05), "right"),
            above(text.name("operands", theme.on_chip), a, align="left"),
            above(text.name("answer", theme.on_chip), result),
            above(text.name("multiplier", theme.lanes), times),
            above(text.name("adder", theme.lanes), plus),
        ]
        self._shrink([self.holders, self.wires, self.gates, self.numbers, self.words])

    def assemble(self) -> Motion:
        """To be played while the camera dives."""
        parts = Appear(self.wires, self.gates, self.holders, self.words)
        return Schedule((0.1, 0.45, Appear(self.backing)), (0.45, 0.8, parts))

    def compute(self) -> Motion:
        a, b, c, product, result = self.numbers
        return InTurn(
            Stagger(map(Appear, (a, b, c))),
            self._through(self.multiplier, [a, b], self.wires[:3], product),
            self._through(self.adder.body, [product, c], self.wires[3:], result),
            shares=(1, 2, 2),
        )

    def count_operations(self) -> Motion:
        marks = [self._shrink(self.text.heading("one_flop")) for _ in range(2)]
        gates = self.multiplier, self.adder.body
        self.marks = [above(m, w, 0) for m, w in zip(marks, self.words[-2:], strict=True)]
        lit = (Pulse(gate, self.theme.lanes, self.theme.text) for gate in gates)
        return InTurn(*(Together(pulse, Appear(mark)) for pulse, mark in zip(lit, self.marks, strict=True)))

    def spell_out(self, number: Stored) -> Motion:
        """The answer opens into its bits."""
        strip = Box(_ROOM.at(0.2, 0)[0], _ROOM.bottom - 56, 0.8 * _ROOM.width, 56)
        cells = bit_cells(strip, number, self.theme.on_chip, self.theme)
        name = left_of(self.text.name("format", self.theme.on_chip, width=300), strip)
        self.bits = self._shrink([cells, name])
        return InTurn(Send(self.holders[-1], cells), Appear(name), shares=(3, 1))

    def _shrink(self, things: T) -> T:
        return fine(refit(things, _ROOM, self.place))

    def _through(self, gate: Shape, inputs: list[Label], wires: list[Shape], out: Label) -> Motion:
        def at_gate(number: Label) -> Label:
            return Label(number.text, self.theme.link, number.size, "bold").at(box_of(gate).center)

        arriving = Together(*(Send(number, at_gate(number), absorb=True) for number in inputs))
        lit = Pulse(gate, self.theme.lanes), Pulse(wires, stroke=self.theme.link)
        return Together(InTurn(arriving, Send(at_gate(out), out)), *lit)
