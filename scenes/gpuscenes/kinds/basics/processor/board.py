"""The tiny machine's parts and wires. It shows no values; the drawing moves those about."""

from collections.abc import Callable

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpumodel.simulators.tiny_processor import REGISTERS, ProcessorTrace
from gpuscenes.diagrams.adder import Adder
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.basics.processor.memory import Memory
from gpuscenes.parts.label import BODY, LARGE, SMALL, SMALLEST, Label, beside
from gpuscenes.parts.paint import paint
from gpuscenes.parts.shapes import Shape, line, panel, rect
from gpuscenes.theme import Theme

MEMORY, CHIP = Box(80, 160, 720, 610), Box(900, 160, 940, 610)
PROGRAM, DATA = Box(150, 226, 628, 256), Box(150, 508, 628, 240)
_CONTROL = Box(924, 226, 892, 214)
COUNTER = Box(950, 318, 130, 100)
FIELDS = Box(1130, 286, 660, 132).columns((3, 3, 4), 10)
REGISTER_BOXES = Box(1040, 508, 150, 240).rows(len(REGISTERS), 12)
ADDER = Box(1420, 490, 170, 192)
SUM = Box.around((1700, ADDER.center[1]), 150, 72)
PORT = Box.around((850, 628), 84, 64)
"""Where a number waits between memory and the chip."""


class Board:
    def __init__(
        self, trace: ProcessorTrace, values: ListSum, theme: Theme, word: Callable[[str], str]
    ) -> None:
        self._theme, self._word = theme, word
        self.memory = Memory((MEMORY, PROGRAM, DATA), trace, values, word("memory"), theme)
        self.lists, self.program_boxes = self.memory.lists, self.memory.program_boxes
        self.chip = VGroup(panel(CHIP, theme), self._name("processor", theme.text, CHIP.at(0, 0, 24, 34)))
        self._lay_datapath()
        self._lay_control()
        sockets = [rect(box, radius=12) for box in (_CONTROL, *REGISTER_BOXES)]
        self.sockets = paint([*sockets, self.adder.body.copy()], theme.background, theme.edge)

    def _lay_datapath(self) -> None:
        theme = self._theme
        self.slots = [rect(box, theme.background, theme.on_chip) for box in REGISTER_BOXES]
        names = [
            Label(name, theme.on_chip, SMALL, "bold").at(box.at(0, 0, 10, 19), "left")
            for name, box in zip(REGISTERS, REGISTER_BOXES, strict=True)
        ]
        title = beside(
            Label(self._word("registers"), theme.on_chip, BODY, "bold"), REGISTER_BOXES[0], "above"
        )
        self.registers = VGroup(*self.slots, *names, title)
        self.adder = Adder(ADDER, theme, sideways=True)
        self.adder_name = Label(self._word("adder"), theme.lanes, BODY, "bold").at((1620, 500), "left")
        last = REGISTER_BOXES[-1].at(1, 0.5)
        self.inputs = [
            self._wire([box.at(1, 0.5), (ADDER.left, box.center[1])]) for box in REGISTER_BOXES[:2]
        ]
        self.way_back = [SUM.center, (SUM.center[0], last[1]), last]
        self.output = self._wire([ADDER.at(1, 0.5), *self.way_back])
        y = PORT.center[1]
        self.data_wires = [
            self._wire([(MEMORY.right, y), (970, y), (970, box.center[1]), box.at(0, 0.5)])
            for box in REGISTER_BOXES
        ]

    def _lay_control(self) -> None:
        theme = self._theme
        self.code_wire = self._wire([(MEMORY.right, 354), (_CONTROL.left, 354)])
        self.fields = [rect(box, theme.background, theme.tint(theme.control, 0.6)) for box in FIELDS]
        self.counter_slot = rect(COUNTER, theme.background, theme.tint(theme.control, 0.6))
        self.control = VGroup(
            panel(_CONTROL, theme, theme.control),
            Label(self._word("control"), theme.control, BODY, "bold").at((COUNTER.left, 254), "left"),
            self.counter_slot,
            beside(Label(self._word("counter"), theme.secondary, SMALLEST), COUNTER, "above", 10),
            *self.fields,
        )

    def _name(self, key: str, color: str, point: Point) -> Label:
        return Label(self._word(key), color, LARGE, "bold").at(point, "left")

    def _wire(self, points: list[Point]) -> Shape:
        return line(points, self._theme.idle, 5)
