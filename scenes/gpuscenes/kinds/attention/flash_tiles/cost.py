"""What standard attention's squares cost at full size: their room, and their trips."""

import math

from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.attention.board import shaded, texture
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Box,
    Draw,
    InTurn,
    Motion,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    above,
    arrow,
    below,
    box_of,
    rect,
)

TRIPS = 4


class Copies(View[TiledData]):
    """The example's square grows to full size, and is copied twice for each head."""

    def __init__(self, stage: Stage[TiledData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        left, right = (Box.around(half.center, 640, 640).moved(dy=10) for half in CONTENT.columns(2))
        self.small = shaded(Box(left.left, left.top, 200, 200), data.standard.scores, "S", theme)
        self.large = texture(left, theme, 96)
        self.side = above(self.text.heading("full_side"), left, 6)
        self.size = below(self.text.heading("one_square", theme.on_chip), left, 6)
        count = 2 * data.parameters.heads
        across = math.ceil(math.sqrt(count))
        cells, scores = right.grid(across, across, 10)[:count], texture(left, theme, 8)
        self.copies = [scores.part(box=cell) for cell in cells]
        self.count = below(self.text.heading("copies", theme.on_chip), right, 6)
        self._source = scores

    def grow(self) -> Motion:
        return InTurn(Become(self.small, self.large), Appear(self.side, self.size), shares=(4, 1))

    def copy(self) -> Motion:
        first, *others = self.copies
        rest = Stagger((Send(first, each) for each in others), span=0.25)
        return InTurn(Send(self._source, first), rest, Appear(self.count), shares=(2, 5, 1))


class Trips(View[TiledData]):
    """The scores and the proportions each go out to memory and come back, and leave a copy on the way."""

    def __init__(self, stage: Stage[TiledData]) -> None:
        super().__init__(stage)
        theme, trace = self.theme, self.data.standard
        machine = Machine(
            CONTENT.inset(0, 10), (5, 7, 4.4), theme, (self.word("on_chip"), self.word("memory"))
        )
        room = machine.chip_room
        self.die = Die(Box.around(room.center, room.width, room.width), self.gpu, theme, memory=False)
        self.ends = VGroup(machine.chip, machine.memory, self.die)
        self.squares, self.names = [], []
        kept = ("scores", trace.scores), ("proportions", trace.probabilities)
        for half, (key, values) in zip(machine.memory_room.rows(2), kept, strict=True):
            self.squares.append(shaded(Box.around(half.center, 260, 260).moved(dy=-26), values, "S", theme))
            self.names.append(below(self.text.name(key, theme.on_chip), self.squares[-1], 4))
        pipe = box_of(machine.pipe)
        self._lanes = Box(pipe.left + 20, room.top - 10, pipe.width - 40, room.height).rows(TRIPS)

    def trip(self, number: int) -> Motion:
        lane, square, back = self._lanes[number], self.squares[number // 2], number % 2
        on_chip = square.part(box=Box.around(box_of(self.die).center, 260, 260))
        midway = square.part(box=Box.around(lane.at(0.62 if back else 0.38, 0.5), 150, 150))
        way = arrow([lane.at(0, 0.5), lane.at(1, 0.5)][:: -1 if back else 1], self.theme.waste, 12)
        plate = rect(midway.box(), self.theme.background, radius=0)
        first = Together(Appear(plate), Send(square if back else on_chip, midway))
        second = (
            Send(midway, on_chip, absorb=True)
            if back
            else Together(Send(midway, square), Appear(self.names[number // 2]))
        )
        return Together(Draw(way), InTurn(first, second))
