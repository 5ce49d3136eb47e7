"""One control, wired to a row of adders that all obey it at once."""

from gpuscenes.diagrams.adder import Adder
from gpuscenes.kinds.basics.processor.data import ProcessorData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Flow,
    Glide,
    InTurn,
    Label,
    Motion,
    Pulse,
    Schedule,
    Send,
    Stage,
    Things,
    Together,
    View,
    box_of,
    line,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.lists import Lists

_WORK_HEIGHT = 470


class Crew(View[ProcessorData]):
    def __init__(self, stage: Stage[ProcessorData]) -> None:
        super().__init__(stage)
        theme, values, program = self.theme, self.data.shared_values, self.data.trace.program
        side, floor = CONTENT.inset(0, TIGHT).columns((1, 5), APART)
        self.lists = Lists(floor, values, theme, _WORK_HEIGHT, TIGHT)
        _, inputs, middle, output, _ = self.lists.work.rows((0.25, 1, 1.6, 1, 0.25), TIGHT)
        columns = [self.lists.column(index) for index in range(self.data.sharers)]
        self.adders = [
            Adder(Box(each.left + 6, middle.top, each.width - 12, middle.height), theme) for each in columns
        ]
        self.slots = [
            [
                rect(
                    Box.around((each.at(across, 0)[0], band.center[1]), 72, band.height),
                    theme.background,
                    theme.on_chip,
                )
                for each in columns
            ]
            for across, band in ((0.25, inputs), (0.75, inputs), (0.5, output))
        ]
        self.held = [
            [
                Label(str(value), theme.on_chip, TERM, "mono").inside(slot)
                for value, slot in zip(each, slots, strict=True)
            ]
            for each, slots in zip((values.a, values.b, values.c), self.slots, strict=True)
        ]
        box = Box.around((side.center[0], middle.center[1]), side.width, _WORK_HEIGHT)
        title, *self._orders = box.inset(NEAR).rows(1 + len(program))
        self.control: list[Things] = [
            panel(box, theme, theme.control),
            self.text.heading("control", theme.control, width=title.width).at(title.center),
            [
                Label(each.operation, theme.text, FIGURE, "mono").at(place.center)
                for each, place in zip(program, self._orders, strict=True)
            ],
        ]
        self.pointer = rect(self._orders[0], stroke=theme.control, width=5)
        self._way = [box.at(1, 0.5), box_of(self.adders[-1]).center]
        self.wire = layer(line(self._way, theme.control, 8), BEHIND)

    def obey(self) -> Motion:
        """Each order runs down the wire once, and every adder's numbers move."""
        lists, (x, y, z) = self.lists, self.held
        feeds = [
            Send(value, value.copy().at(box_of(adder).at(across, 0.3)), absorb=True)
            for values, across in ((x, 0.25), (y, 0.75))
            for value, adder in zip(values, self.adders, strict=True)
        ]
        adding = Together(
            Pulse([adder.body for adder in self.adders], self.theme.lanes), Appear(z, offset=(0, -50))
        )
        deeds = (
            Together(*map(Send, lists.a.numbers, x)),
            InTurn(Appear(lists.b), Together(*map(Send, lists.b.numbers, y)), shares=(1, 3)),
            InTurn(Together(*feeds), adding),
            Together(*map(Send, z, lists.c.numbers), Appear(lists.c.cells)),
        )
        return InTurn(
            *(
                Schedule(
                    (0, 0.2, Glide(self.pointer, order.center)),
                    (0, 0.45, Flow([self._way], self.theme.control, speed=900, spacing=180, radius=13)),
                    (0.3, 1, deed),
                )
                for order, deed in zip(self._orders, deeds, strict=True)
            )
        )
