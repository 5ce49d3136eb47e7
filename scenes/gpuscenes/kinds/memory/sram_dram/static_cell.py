"""One bit of SRAM: a loop of two gates, which open into transistors."""

from manim import VGroup

from gpuscenes.kinds.memory.sram_dram.circuits import (
    GROUND_Y,
    POWER_Y,
    SELECT_Y,
    SRAM_PANEL,
    Bit,
    Latch,
    Transistor,
    not_gate,
)
from gpuscenes.kinds.memory.sram_dram.data import SramDramData
from gpuscenes.kit import (
    NEAR,
    TIGHT,
    Appear,
    Become,
    Flow,
    Glide,
    InTurn,
    Motion,
    Point,
    Process,
    Pulse,
    Recolor,
    Replay,
    Stage,
    Together,
    Vanish,
    View,
    around,
    ease,
    left_of,
    line,
    rect,
    right_of,
)
from gpuscenes.parts.label import HERO


class StaticCell(View[SramDramData]):
    """`counted` is the number of transistors pointed out so far."""

    def __init__(self, stage: Stage[SramDramData]) -> None:
        super().__init__(stage)
        theme, text, (x, y) = self.theme, self.text, SRAM_PANEL.center
        top, bottom, left, right = y - 200, y + 200, x - 340, x + 340
        self.gates = [not_gate((x, bottom), -1, theme), not_gate((x, top), 1, theme)]
        for gate, at in zip(self.gates, [(x + 26, bottom), (x - 26, top)], strict=True):
            gate.add(text.name("not").at(at))
        high: list[Point] = [(x - 130, bottom), (left, bottom), (left, top), (x - 90, top)]
        low: list[Point] = [(x + 130, top), (right, top), (right, bottom), (x + 90, bottom)]
        self._ways = (high, theme.on_chip), (low, theme.secondary)
        self.ring = [line(high, theme.on_chip, 7), line(low, theme.idle, 7)]
        self.bits = [Bit((at, y), theme.on_chip, theme, 44) for at in (left, right)]
        self.bits[1].show(0)
        self.latch = latch = Latch(theme)
        self.halves = [VGroup(latch.ups[side], latch.downs[side]) for side in (0, 1)]
        self.rail_names = [
            text.name("power", theme.on_chip).at((x, POWER_Y - 34)),
            text.name("ground", theme.secondary).at((x + 50, GROUND_Y + 44), "left"),
        ]
        self.wire_names = [
            text.name("select", theme.control).at((x, SELECT_Y - 34)),
            *(text.name("data", theme.secondary).at((route[-1][0], 882)) for route in latch.reads),
        ]
        self.outlines = [self._outline(side) for side in (0, 1)]
        self.name = right_of(text.figure("sram", theme.on_chip).resize(HERO), SRAM_PANEL)
        self.counted = 0

    def signal(self, side: int) -> Motion:
        way, color = self._ways[side]
        return Flow([way], color, radius=11)

    def open_gates(self) -> Motion:
        moves = (Glide(bit, node) for bit, node in zip(self.bits, self.latch.nodes, strict=True))
        swelling = (Become(gate, outline) for gate, outline in zip(self.gates, self.outlines, strict=True))
        return InTurn(Vanish(self.ring), Together(*moves, *swelling), Appear(self.halves), shares=(1, 3, 2))

    def count(self, transistors: list[Transistor]) -> Motion:
        before, light = self.counted, self.theme.tint(self.theme.on_chip, 0.5)
        tally = Replay(len(transistors), lambda n: setattr(self, "counted", before + n + 1))
        return Together(tally, InTurn(*(Pulse(each.halo, light) for each in transistors)))

    def supply(self, side: int) -> Motion:
        return Flow(self.latch.supplies(side), self.theme.text, speed=180, spacing=56)

    def write_zero(self) -> Motion:
        """The doors open, the data wire pushes the loop over, and they close."""
        latch, theme = self.latch, self.theme

        def flip(amount: float) -> None:
            latch.hold(1 - amount)
            self.bits[0].show(round(1 - amount))
            self.bits[1].show(1 - round(1 - amount))

        return InTurn(
            Together(Process(latch.connect, ease), Recolor(latch.bit_lines[1], stroke=theme.on_chip)),
            Together(Flow([latch.reads[1][::-1]], theme.text), InTurn(Motion(), Process(flip, ease))),
            Together(
                Process(lambda amount: latch.connect(1 - amount), ease),
                Recolor(latch.bit_lines[1], stroke=theme.idle),
            ),
            shares=(1, 4, 1),
        )

    def _outline(self, side: int) -> VGroup:
        """What is left of a gate once it is opened: a frame round its two transistors."""
        box = around(self.halves[side], margin=NEAR)
        name = (right_of if side else left_of)(self.text.name("gate"), box, TIGHT)
        return VGroup(rect(box, stroke=self.theme.text, width=3, radius=20), name)
