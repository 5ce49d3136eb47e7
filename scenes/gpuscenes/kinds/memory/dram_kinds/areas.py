"""Each memory as a rectangle, as wide as its wires are many and as high as they are fast."""

import math

from manim import VGroup

from gpuscenes.kinds.memory.dram_kinds.data import DramKindsData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    InTurn,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    View,
    above,
    below,
    ease,
    fit,
    rect,
)
from gpuscenes.parts.shapes import rect_curves

_ROOM = Box.spanning([CONTENT.at(0, 0, dy=200), CONTENT.at(1, 1, dy=-76)])
_NARROWEST_COLUMN = 290
_MOST_COPIES = 12


class Areas(View[DramKindsData]):
    def __init__(self, stage: Stage[DramKindsData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        self._systems = systems = self.data.ddr, self.data.gddr, self.data.hbm
        wires = [float(system.all_wires) for system in systems]
        across = (_ROOM.width - 2 * _NARROWEST_COLUMN - 2 * NEAR) / max(sum(wires) - min(wires), max(wires))
        up = _ROOM.height / max(system.pin_rate.to("Gbit/s") for system in systems)
        widths = [max(_NARROWEST_COLUMN, across * count) for count in wires]
        self._boxes = [
            Box(
                place.left,
                _ROOM.bottom - up * system.pin_rate.to("Gbit/s"),
                across * count,
                up * system.pin_rate.to("Gbit/s"),
            )
            for place, count, system in zip(_ROOM.columns(widths, NEAR), wires, systems, strict=True)
        ]
        pairs = list(zip(self._boxes, systems, strict=True))
        self.blocks = [
            rect(box, theme.tint(theme.off_chip, 0.6), theme.off_chip, radius=0) for box, _ in pairs
        ]
        self.wires = [
            below(text.name("all_wires", theme.link, count=each.all_wires), box, align="left")
            for box, each in pairs
        ]
        self.rates = [above(text.name("rate", rate=each.pin_rate), box, align="left") for box, each in pairs]
        self.names = [
            above(text.heading("name", theme.off_chip, name=each.name), rate, 0, "left")
            for rate, each in zip(self.rates, systems, strict=True)
        ]
        self.totals = [
            above(text.figure("total", total=each.bandwidth), name, 0, "left")
            for name, each in zip(self.names, systems, strict=True)
        ]
        self.rule = fit(text.figure("rule"), CONTENT.inset(NEAR, 2 * APART), "right", "top")

    def raise_block(self, index: int) -> Motion:
        """It spreads to its width, and then rises."""
        box, block = self._boxes[index], self.blocks[index]

        def show(progress: float) -> None:
            width, height = (
                box.width * ease(min(1, 2 * progress)),
                max(6 * (progress < 1), box.height * ease(max(0, 2 * progress - 1))),
            )
            block.set_curves(rect_curves(Box(box.left, box.bottom - height, width, height), 0))

        words = Appear(self.rates[index], self.names[index])
        return Schedule((0, 0.2, Appear(block, self.wires[index])), (0, 1, Process(show)), (0.8, 1, words))

    def pour(self) -> Motion:
        """Copies of GDDR's area lie down in HBM's, as many as fit whole."""
        theme, (_, tall, wide) = self.theme, self._boxes
        width = tall.width * tall.height / wide.height
        self.copies = VGroup(
            *(
                rect(
                    Box(wide.left + n * width, wide.top, width, wide.height),
                    theme.off_chip,
                    theme.background,
                    width=4,
                    radius=0,
                )
                for n in range(min(_MOST_COPIES, math.floor(wide.width / width)))
            )
        )
        return InTurn(*(Send(self.blocks[1], copy) for copy in self.copies))
