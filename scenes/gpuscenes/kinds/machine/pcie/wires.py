"""PCIe from close up, as a whole, and beside the link to the GPU's own memory."""

import math
from functools import partial

from gpuscenes.diagrams.devices import Package
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.links import Band, Packets
from gpuscenes.kinds.machine.pcie.data import PcieData
from gpuscenes.kinds.machine.pcie.signal import Signal
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Grow,
    InTurn,
    Motion,
    Replay,
    Send,
    Stage,
    Things,
    View,
    above,
    around,
    box_of,
    bracket,
    panel,
    rect,
    row,
)
from gpuscenes.parts.shapes import rects, rects_curves

_BIT, _WIDEST_MEMORY, _WIDEST_PCIE = 130, 640, 70
_FLOWN = 3


class Pairs(View[PcieData]):
    """The four wires of one PCIe lane."""

    def __init__(self, stage: Stage[PcieData]) -> None:
        super().__init__(stage)
        theme = self.theme
        wires, side = CONTENT.columns((6, 1), 40)
        upper, self._lower = wires.rows(2, 30)
        self.out, self.out_words = self._pair(upper, "out", theme.link, back=False)
        self.back, self.back_words = self._pair(self._lower, "back", theme.secondary, back=True)
        span = bracket(side.at(0, 0.15), side.at(0, 1), theme.text, 16)
        self.name = [span, self.text.heading("lane_name", width=side.width - 30).at(side.at(0.56, 0.57))]

    def group(self) -> tuple[Things, Motion]:
        """One coded group of bits, which fills up with its markers first."""
        theme, markers = self.theme, int(self.data.marker_bits)
        heading, room = self._lower.rows((1, 4))
        places = room.packed(int(self.gpu.pcie.coded_bits), 6)
        names = row(
            self.text.heading("markers", theme.waste).at(heading.at(0, 0.4), "left"),
            self.text.heading("data_bits", theme.link),
            gap=50,
        )
        payload = rects([], theme.tint(theme.link, 0.7))
        things = [names, rects(places[:markers], theme.waste), payload]
        filling = Replay(len(places), lambda n: payload.set_curves(rects_curves(places[markers : n + 1])))
        return things, InTurn(Appear(things), filling, shares=(1, 4))

    def _pair(self, box: Box, key: str, color: str, *, back: bool) -> tuple[list[Signal], Things]:
        heading, _, upper, lower = box.rows((0.7, 0.6, 1, 1), 16)
        wires = [
            Signal(upper, _BIT, color, 3 + back, back=back),
            Signal(lower, _BIT, self.theme.tint(color, 0.5), 3 + back, back=back, mirrored=True),
        ]
        return wires, [
            self.text.heading(key, color).at(heading.center),
            wires[0].with_digits(self.theme.text),
        ]


class Link(View[PcieData]):
    """Every PCIe lane, between the CPU and the GPU."""

    def __init__(self, stage: Stage[PcieData]) -> None:
        super().__init__(stage)
        theme = self.theme
        cpu, wires, gpu = CONTENT.columns((1, 6.5, 1))
        self.ends = []
        for box, key, color in ((cpu, "cpu", theme.control), (gpu, "gpu", theme.lanes)):
            end = panel(box, theme, color)
            self.ends.append([end, self.text.figure(key, color, width=box.width - 30).inside(end)])
        self._rows = wires.inset(0, 14).rows(int(self.gpu.pcie.lanes), 14)
        self.lanes = [rect(each, theme.tint(theme.link, 0.3), radius=0) for each in self._rows]

    def deal(self) -> Motion:
        ways = [[each.at(0, 0.5), each.at(1, 0.5)] for each in self._rows]
        return Packets(ways, self.theme.link, 160, min(12, self._rows[0].height / 2)).run(420)


class Widths(View[PcieData]):
    """The GPU between PCIe and its own memory, with both links to one scale."""

    def __init__(self, stage: Stage[PcieData]) -> None:
        super().__init__(stage)
        theme, self._ratio = self.theme, float(self.data.links_to_match)
        _, room = CONTENT.rows((1, 9))
        cpu, near, chip, far, memory = room.columns((1.5, 3.3, 3, 3.2, 1.9))
        self._girth = min(_WIDEST_MEMORY / self._ratio, _WIDEST_PCIE)
        self.narrow = Band([near.at(0, 0.5), near.at(1, 0.5)], self._girth, theme)
        self.wide = Band([far.at(1, 0.5), far.at(0, 0.5)], self._girth * self._ratio, theme)
        host = Package(Box.around(cpu.center, cpu.width, cpu.width), theme.control, theme)
        self.chip = Die(chip, self.gpu, theme, memory=False)
        self.host = [
            host,
            self.text.heading("cpu", theme.control, width=130).inside(host.lid),
            above(self.text.heading("pcie_width", theme.link, width=near.width - 30), self.narrow),
        ]
        places = memory.inset(14).packed(int(self.gpu.memory.stacks), 22, 1.8)
        layers = [layer for place in places for layer in place.rows(6 if self.gpu.has_hbm else 1, 4)]
        self.memory = [
            panel(memory, theme, theme.off_chip),
            rects(layers, theme.tint(theme.off_chip, 0.4), radius=2),
            above(self.text.heading("memory", theme.off_chip), memory),
            above(self.text.heading("memory_width", theme.link), self.wide),
        ]
        self._layers = layers
        self.pile = rects([], theme.link)
        self.piled = 1.0

    def pile_up(self) -> Motion:
        whole, girth, ratio = box_of(self.wide), self._girth, self._ratio
        slices = [
            Box(whole.left, whole.top + n * girth, whole.width, girth * min(0.6, ratio - n))
            for n in range(math.ceil(ratio))
        ]

        def add(count: int) -> None:
            self.pile.set_curves(rects_curves(slices[: count + 1], 0))
            self.piled = min(ratio, count + 1)

        first = [
            Send(self.narrow, rect(each, self.theme.link, radius=0), bend=0.25, absorb=True)
            for each in slices[:_FLOWN]
        ]
        flying = (InTurn(copy, Do(partial(add, count))) for count, copy in enumerate(first))
        rest = Replay(len(slices), lambda count: add(max(count, len(first) - 1)))
        return InTurn(*flying, rest, shares=[*[1] * len(first), 3])

    def settle(self) -> Motion:
        """Our data fills part of each of the memory's stacks."""
        held = [Box(box.left, box.top, 0.6 * box.width, box.height) for box in self._layers]
        return Grow(rects(held, self.theme.off_chip, radius=2), origin=around(*held).at(0, 0.5))
