"""One third in each number format, and the peak that each format buys."""

import numpy as np

from gpumodel.printing import printed
from gpuscenes.kinds.machine.journey.lane import bit_cells
from gpuscenes.kinds.machine.tensor_core.data import TensorCoreData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Pulse,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    box_of,
    left_of,
    rect,
)
from gpuscenes.parts.label import FIGURE, in_a_row
from gpuscenes.parts.shapes import Shape
from gpuscenes.widgets.bars import Amount, Bars

_DECIMALS = 8


class Formats(View[TensorCoreData]):
    """A row for each format: its bits, and its digits, with the wrong ones marked."""

    def __init__(self, stage: Stage[TensorCoreData]) -> None:
        super().__init__(stage)
        theme, formats = self.theme, self.data.formats
        _, table = CONTENT.rows((1, 9))
        _, strips, digits = table.columns((0.11, 0.67, 0.22), 24)
        self.rows: dict[str, Things] = {}
        cells: list[list[Shape]] = []
        self._cells, self._splits = cells, [1 + len(form.third.exponent) for form in formats]
        for form, band in zip(formats, strips.rows(len(formats)), strict=True):
            color = theme.tensor if cells else theme.lanes
            width = band.width * len(form.third.bits) / len(formats[0].third.bits)
            strip = Box(band.left, band.center[1] - band.height / 4, width, band.height / 2)
            cells.append(bit_cells(strip, form.third, color, theme))
            text = f"{form.third.value:.{_DECIMALS}f}"
            right = len(text) - len(text.removeprefix("0.").lstrip("3"))
            value = in_a_row(
                (digits.left + 16, band.center[1] + 20),
                Label(text[:right], theme.text, FIGURE, "mono"),
                Label(text[right:], theme.waste, FIGURE, "mono"),
                gap=0,
            )
            self.rows[form.name] = [left_of(Label(form.name, color, FIGURE, "bold"), strip), cells[-1], value]
            if saved := len(formats[0].third.bits) - len(form.third.bits):
                gap = Box.spanning([strip.at(1, 0, dx=12), (band.right, strip.bottom)])
                edge = rect(gap, stroke=theme.idle)
                self.rows[form.name] = [
                    self.rows[form.name],
                    edge,
                    self.text.name("saved", theme.secondary, bits=saved).inside(edge),
                ]
        split = self._splits[0]
        self.key = [
            above(self.text.name("range_bits", theme.secondary), cells[0][:split]),
            above(self.text.name("digit_bits", theme.lanes), cells[0][split:]),
        ]
        self.compared = [self.rows[formats[0].name], self.rows[self.data.precision_name], self.key]

    def shorten(self) -> Motion:
        """Each shorter format takes the bits that it has room for, and the rest of FP32's turn red."""
        (whole, *shorter), (split, *splits) = self._cells, self._splits
        turns = []
        for cells, own, row in zip(shorter, splits, list(self.rows.values())[1:], strict=True):
            end = split + len(cells) - own
            taking = Together(
                Send(whole[:own] + whole[split:end], cells), Pulse(whole[end:], self.theme.waste)
            )
            turns.append(InTurn(taking, Appear(row), shares=(3, 1)))
        return InTurn(*turns)


class Peaks(View[TensorCoreData]):
    def __init__(self, stage: Stage[TensorCoreData]) -> None:
        super().__init__(stage)
        theme, (plain, *others) = self.theme, self.data.formats
        rows = [(plain, "lanes_bar", theme.lanes), *((form, "tensor_bar", theme.tensor) for form in others)]
        amounts = [
            Amount(self.word(key, name=form.name), form.peak, color, lambda peak: printed(peak, "TFLOP/s"))
            for form, key, color in rows
        ]
        self.bars = Bars(CONTENT, amounts, theme, scale=1 if len(amounts) > 2 else 1.6)
        chosen = [form.name for form in self.data.formats].index(self.data.precision_name)
        self.compared = [self.bars.bars[0], self.bars.bars[chosen]]

    def measure_out(self) -> tuple[Things, Motion]:
        """Copies of the lanes' bar, laid end to end along the tensor cores'."""
        source = self.compared[0].fill
        unit, whole = box_of(source), box_of(self.compared[1].fill).inset(0, 24)
        copies = [
            rect(
                Box(x, whole.top, min(unit.width, whole.right - x), whole.height),
                self.theme.lanes,
                self.theme.background,
            )
            for x in np.arange(whole.left, whole.right - 0.5, unit.width)
        ]
        return copies, Together(
            Pulse(source, self.theme.text),
            Stagger((Appear(copy, offset=(0, -20)) for copy in copies), span=0.2),
        )
