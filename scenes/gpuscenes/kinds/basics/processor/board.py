"""The tiny machine's parts and wires: the processor on the left, and its memory on the right."""

from manim import VGroup

from gpumodel.simulators.tiny_processor import REGISTERS
from gpuscenes.diagrams.adder import Adder
from gpuscenes.kinds.basics.processor.data import ProcessorData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Point,
    Stage,
    View,
    above,
    box_of,
    fit,
    left_of,
    line,
    panel,
    rect,
    row,
)
from gpuscenes.parts.label import BODY, LARGE, SMALLEST
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape
from gpuscenes.widgets.lists import Lists

_CHIP, _MEMORY = CONTENT.columns((1.1, 1), 2 * APART)
_BANDS = (0.55, 2.7, 4)
_, _CONTROL, _DATAPATH = _CHIP.inset(NEAR, TIGHT).rows(_BANDS, TIGHT)
_, _PROGRAM, _DATA = _MEMORY.inset(NEAR, TIGHT).rows(_BANDS, TIGHT)


class Memory(View[ProcessorData]):
    def __init__(self, stage: Stage[ProcessorData]) -> None:
        super().__init__(stage)
        theme, trace = self.theme, self.data.trace
        name = fit(self.text.name("memory", theme.off_chip), _MEMORY.inset(NEAR, TIGHT), "left", "top")
        self.frame = VGroup(
            layer(rect(_MEMORY, theme.tint(theme.off_chip, 0.06), theme.off_chip, radius=14), BEHIND), name
        )
        self.lists = Lists(_DATA.inset(NEAR, NEAR).moved(NEAR, TIGHT), self.data.values, theme, gap=42)
        cells = [box for each in (self.lists.a, self.lists.b, self.lists.c) for box in each.boxes]
        self.addresses = [
            above(Label(str(address), theme.secondary, SMALLEST), box, 2, "left")
            for address, box in enumerate(cells, len(trace.program))
        ]
        self.program: list[VGroup] = []
        self.bits: list[list[Label]] = []
        for address, box in enumerate(_PROGRAM.inset(NEAR, 0).moved(NEAR).rows(len(trace.program), 8)):
            operation, register, operand = trace.words(trace.program[address])
            text = Label(f"{operation:<5} {register}, {operand}", theme.text, LARGE, "mono")
            cell = rect(box, theme.tint(theme.control, 0.13), theme.tint(theme.control, 0.5))
            number = left_of(Label(str(address), theme.secondary, SMALLEST), box, 14)
            self.program.append(VGroup(cell, fit(text, box.inset(NEAR, 0), "left"), number))
            self.bits.append(
                [Label(bits, theme.control, LARGE, "mono") for bits in trace.bits(trace.program[address])]
            )
            fit(row(*self.bits[-1], gap=16), box.inset(NEAR, 0), "right")

    def questions(self) -> list[Label]:
        """A question mark for each sum that is still missing."""
        slots = enumerate(self.lists.c.slots)
        return [
            Label("?", self.theme.lanes, LARGE, "bold").inside(slot)
            for at, slot in slots
            if at != self.data.parameters.position
        ]


class Processor(View[ProcessorData]):
    def __init__(self, stage: Stage[ProcessorData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        self.frame = VGroup(
            layer(panel(_CHIP, theme), BEHIND),
            fit(text.name("processor"), _CHIP.inset(NEAR, TIGHT), "left", "top"),
        )

        inputs, middle, output = _DATAPATH.inset(0, TIGHT).moved(0, 4).rows((1, 1.7, 1), 26)
        body = Box.around(middle.at(0.58, 0.5), 340, middle.height)
        self.adder = Adder(body, theme)
        self.doors = [body.at(0.2, 0), body.at(0.8, 0), body.at(0.5, 1)]
        self.slots = [
            rect(Box.around((x, band.center[1]), 130, band.height), theme.background, theme.on_chip)
            for (x, _), band in zip(self.doors, (inputs, inputs, output), strict=True)
        ]
        names = [
            left_of(Label(name, theme.on_chip, LARGE, "bold"), slot, TIGHT)
            for name, slot in zip(REGISTERS, self.slots, strict=True)
        ]
        self.registers = VGroup(
            *self.slots, *names, left_of(text.heading("registers", theme.on_chip), names[0])
        )
        self.adder_name = left_of(text.heading("adder", theme.lanes), body)
        self.wires = [
            self._wire([door, (door[0], box_of(slot).center[1])])
            for door, slot in zip(self.doors, self.slots, strict=True)
        ]
        self.port = Box.around(((_CHIP.right + _MEMORY.left) / 2, middle.center[1]), 100, inputs.height)
        bus = _CHIP.right - APART
        x, y, z = map(box_of, self.slots)
        trunk = [(_MEMORY.left, middle.center[1]), (bus, middle.center[1])]
        self.ways = [
            [*trunk, (bus, x.top - 14), x.at(0.5, 0, dy=-14), x.at(0.5, 0)],
            *([*trunk, (bus, slot.center[1]), slot.at(1, 0.5)] for slot in (y, z)),
        ]
        self.bus = [self._wire(way) for way in self.ways]

        head, names_band, floor = _CONTROL.inset(NEAR, TIGHT).rows((1, 0.7, 2.4), 4)
        counter, *fields = floor.columns((2.4, 3.2, 2.6, 3.6), TIGHT)
        self.counter_slot, *self.fields = (
            rect(box, theme.background, theme.tint(theme.control, 0.6)) for box in (counter, *fields)
        )
        self.field_names = [Box(box.left, names_band.top, box.width, names_band.height) for box in fields]
        title = fit(text.heading("control", theme.control), head, "left")
        self.clock_room = head.columns((1, 2.4))[1].inset(0, 10)
        self.control = VGroup(
            panel(_CONTROL, theme, theme.control),
            title,
            self.counter_slot,
            *self.fields,
            above(Label(self.word("counter"), theme.secondary, BODY - 2), counter, 4),
        )
        self.code_wire = self._wire([(_MEMORY.left, floor.center[1]), (_CONTROL.right, floor.center[1])])

    def _wire(self, points: list[Point]) -> Shape:
        return layer(line(points, self.theme.idle, 6), BEHIND / 2)
