"""The tiny machine's memory: numbered boxes that hold the program and the lists."""

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpumodel.simulators.tiny_processor import ProcessorTrace
from gpuscenes.geometry import Box
from gpuscenes.parts.label import BODY, LARGE, SMALLEST, Label
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme, mix
from gpuscenes.widgets.lists import Lists


class Memory(VGroup):
    """`places` are the whole, the program and the lists. `scale` enlarges the writing."""

    def __init__(
        self,
        places: tuple[Box, Box, Box],
        trace: ProcessorTrace,
        values: ListSum,
        name: str,
        theme: Theme,
        scale: float = 1,
    ) -> None:
        whole, program, data = places
        self.lists = Lists(data, values, theme, gap=12)
        self.program_boxes = program.rows(len(trace.program), 8)
        rows = (self.lists.a, self.lists.b, self.lists.c)
        boxes = [*self.program_boxes, *(box for row in rows for box in row.boxes)]
        ink = mix(theme.secondary, theme.text, 0.4)
        self.addresses = [
            Label(str(address), ink, SMALLEST * scale).at(box.at(0, 0, 8 * scale, 19 * scale), "left")
            for address, box in enumerate(boxes)
        ]
        self.frame = VGroup(
            rect(whole, theme.tint(theme.off_chip, 0.06), theme.off_chip, radius=14),
            Label(name, theme.off_chip, LARGE * scale, "bold").at(whole.at(0, 0, 24, 34 * scale), "left"),
            *(rect(box, stroke=theme.edge) for box in self.program_boxes),
        )
        self.instructions: list[VGroup] = []
        self.bits: list[list[Label]] = []
        for instruction, box in zip(trace.program, self.program_boxes, strict=True):
            operation, register, operand = trace.words(instruction)
            text = Label(f"{operation:<5} {register}, {operand}", theme.text, BODY * scale, "mono")
            cell = rect(box, theme.tint(theme.control, 0.13), theme.tint(theme.control, 0.5))
            self.instructions.append(VGroup(cell, text.at(box.at(0, 0.5, 52 * scale), "left")))
            self.bits.append(
                [
                    Label(bits, theme.control, BODY * scale, "mono").at(box.at(1, 0.5, dx * scale), "left")
                    for bits, dx in zip(trace.bits(instruction), (-214, -156, -98), strict=True)
                ]
            )
        stored = (VGroup(*bits) for bits in self.bits)
        super().__init__(self.frame, self.lists, *self.instructions, *stored, *self.addresses)
