"""The add instruction as the chip reads it, with each of its words tied to the bits that spell it."""

from gpuscenes.kinds.software.software_stack.data import SoftwareStackData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Dim,
    InTurn,
    Label,
    Motion,
    Recolor,
    Send,
    Stage,
    Together,
    View,
    around,
    fit,
    rect,
    row,
)
from gpuscenes.parts.label import HERO
from gpuscenes.parts.paint import BEHIND, layer

_BYTES_IN_A_LINE = 4
_FIELDS = (0, 2, 3, 4)
"""For the operation and each register in turn, the byte that spells it, counted from the end."""


class Bits(View[SoftwareStackData]):
    def __init__(self, stage: Stage[SoftwareStackData]) -> None:
        super().__init__(stage)
        theme = self.theme
        add = next(each for each in self.data.compiled.machine_code if "FADD" in each.text)
        head, room = CONTENT.rows((1, 3.6), NEAR)
        self.instruction = fit(
            row(*(Label(word, theme.text, HERO * 0.8, "mono") for word in add.text.split()), gap=APART), head
        )
        values = bytes.fromhex(add.bits)
        places = room.grid(len(values) // _BYTES_IN_A_LINE, _BYTES_IN_A_LINE, NEAR)
        self.cards = [layer(rect(place, theme.panel, radius=12), BEHIND) for place in places]
        self.digits = [
            Label(f"{byte:08b}", theme.text, HERO * 0.7, "mono").inside(card)
            for byte, card in zip(values, self.cards, strict=True)
        ]
        self.fields = [-1 - byte for byte in _FIELDS]

    def decode(self) -> Motion:
        """Each word takes a colour, and sends it to its byte."""
        theme, moves = self.theme, []
        colors = theme.lanes, theme.link, theme.on_chip, theme.control
        for word, field, color in zip(self.instruction, self.fields, colors, strict=True):
            ring = rect(around(word, margin=TIGHT), stroke=color, width=4, radius=12)
            landed = rect(around(self.cards[field]), stroke=color, width=4, radius=12)
            lit = Together(Recolor(word, color), Appear(ring))
            moves.append(
                InTurn(lit, Send(ring, landed), Recolor(self.digits[field], color), shares=(1, 3, 1))
            )
        rest = [digits for n, digits in enumerate(self.digits) if n - len(self.digits) not in self.fields]
        return InTurn(Dim(rest), *moves, shares=(1, 2, 2, 2, 2))
