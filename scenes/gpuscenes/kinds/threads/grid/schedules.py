"""Toy GPUs that take the blocks in: alone, in a race, stuck, and followed by a second kernel."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.sm import Sm
from gpuscenes.kinds.threads.grid.data import GridData, Launch
from gpuscenes.kinds.threads.grid.strip import WIDE, Strip
from gpuscenes.kinds.threads.wires import wire
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    Draw,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Pulse,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    arrow,
    below,
    box_of,
    fine,
    left_of,
    panel,
    polygon,
    rect,
)
from gpuscenes.parts.paint import BEHIND, faint, layer

STRIP, LOWER = CONTENT.inset(0, TIGHT).rows((1, 1.7), gap=APART * 0.7)
_SM = Box(WIDE.left, LOWER.top + NEAR, 620, LOWER.height - NEAR)
_BESIDE = Box.spanning([_SM.at(1, 0, dx=APART), LOWER.at(1, 1)])
_ARRIVAL = 0.4
"""The share of its turn in which a block travels."""


def _card(view: View[GridData], place: Box, number: int) -> VGroup:
    frame = rect(place, view.theme.tint(view.theme.lanes, 0.3), view.theme.lanes, width=4, radius=12)
    size = min(place.height * 0.55, place.width * 0.5)
    return VGroup(frame, Label(str(number), view.theme.text, size, "bold").inside(frame))


def _seat(sm: Box) -> Box:
    return Box.around(sm.center, sm.height * 0.6, sm.height * 0.6)


class Toy(View[GridData]):
    """A GPU with room for one block on each SM. `turn` counts the turns that have begun."""

    def __init__(self, stage: Stage[GridData], strip: Strip, places: list[Box]) -> None:
        super().__init__(stage)
        self._strip, self._places, self.turn = strip, places, 0
        self.sms = [Sm(place, self.gpu, self.theme, named=False) for place in places]

    def run(self, launch: Launch, turns: int, finished: list[VGroup] | None = None) -> Motion:
        """Each block enters its SM and fills its stretch. With `finished`, it then lines up there."""
        strip = self._strip
        moves: list[tuple[float, float, Motion]] = []
        for block, (sm, start) in enumerate(zip(launch.places, launch.starts, strict=True)):
            if start >= turns:
                continue
            seat, last = _seat(self._places[sm]), start + 1 == turns
            seated, beam = _card(self, seat, block), [self._beam(block, sm)] if finished else []
            landing, end = start + _ARRIVAL, start + 1
            moves.append((start, landing, Send(_card(self, box_of(strip.cards[block]), block), seated)))
            moves += [(start, landing, Dim(strip.cards[block])), (landing, landing + 0.1, Appear(beam))]
            if not last:
                leaving = Morph(seated, finished[start]) if finished else Vanish(seated)
                moves += [(end - 0.1, end, Vanish(beam)), (end, end + _ARRIVAL * 0.8, leaving)]

        def show(progress: float) -> None:
            whole, part = divmod(progress * turns, 1)
            self.turn = int(np.ceil(progress * turns))
            strip.show(launch, whole + max(0, part - _ARRIVAL) / (1 - _ARRIVAL))

        timed = Schedule(*((start / turns, stop / turns, move) for start, stop, move in moves))
        return Together(timed, Process(show))

    def _beam(self, block: int, sm: int) -> VGroup:
        stretch, place = self._strip.stretch(block), box_of(self.sms[sm])
        corners = [stretch.at(0, 1), stretch.at(1, 1), place.at(0.8, 0), place.at(0.2, 0)]
        return VGroup(layer(polygon(corners, faint(self.theme.lanes, 0.35)), BEHIND))


class Lone(Toy):
    """One SM, large, beside the blocks that it has finished."""

    def __init__(self, stage: Stage[GridData], strip: Strip) -> None:
        super().__init__(stage, strip, [_SM])
        self.name = left_of(self.text.name("sm", sm=0, width=WIDE.left - CONTENT.left), self.sms[0], TIGHT)

    def line(self, launch: Launch) -> list[VGroup]:
        """A card for each block, in the order in which they run."""
        count = len(launch.starts)
        places = _BESIDE.inset(0, APART).packed(count, TIGHT, 1)
        return [_card(self, places[turn], launch.starts.index(turn)) for turn in range(count)]


class Rival(Toy):
    """Half of a race: the grid and its list on the left, and the SMs on the right."""

    def __init__(self, stage: Stage[GridData], launch: Launch, half: int) -> None:
        work, chip = WIDE.rows(2, APART * 0.7)[half].columns((2.1, 1), APART * 0.7)
        head, cards, sums = work.rows((1, 1.2, 1.7), TIGHT)
        strip = Strip(stage, cards, sums)
        seats = chip.inset(TIGHT).grid(2, 2, TIGHT)
        places = (
            seats[: launch.sms]
            if launch.sms > 1
            else [Box.around(chip.center, seats[0].width, seats[0].height)]
        )
        super().__init__(stage, strip, places)
        self.launch, self.grid = launch, [strip.cards, strip.sums, strip.caption]
        self.board = layer(panel(chip, self.theme), BEHIND - 1)
        self.name = self.text.figure("sms", count=launch.sms).at(head.at(0, 0.5), "left")


class Deadlock(View[GridData]):
    """The first block holds the only SM and needs the last, which needs that SM."""

    def __init__(self, stage: Stage[GridData]) -> None:
        super().__init__(stage)
        theme, seat = self.theme, _seat(_SM)
        outside = seat.moved(LOWER.right - seat.right)
        gap = Box.spanning([_SM.at(1, 0, dx=TIGHT), (outside.left - TIGHT, _SM.bottom)])
        self.first, self.last = _card(self, seat, 0), _card(self, outside, int(self.data.blocks) - 1)
        self._run_up = gap.width
        there = arrow([gap.at(0, 0.38), gap.at(1, 0.38)], theme.waste, 8)
        back = arrow([gap.at(1, 0.62), gap.at(0, 0.62)], theme.waste, 8)
        self.waits = [
            [there, above(self.text.heading("stuck", theme.waste, width=gap.width - APART), there)],
            [back, below(self.text.heading("no_room", theme.waste, width=gap.width - APART), back)],
        ]

    def turn_away(self) -> Motion:
        return InTurn(
            Glide(self.last, by=(-self._run_up, 0)),
            Pulse([self.first[0], self.last[0]], stroke=self.theme.waste),
            Glide(self.last, by=(self._run_up, 0)),
        )


class Gathering(View[GridData]):
    """A second kernel, which adds up what each block of the first has left."""

    def __init__(self, stage: Stage[GridData], strip: Strip) -> None:
        super().__init__(stage)
        theme, size, sums = self.theme, self.data.parameters.threads, self.data.side_by_side.sums
        columns = [box_of(card) for card in strip.cards]
        place = Box.around((WIDE.center[0], LOWER.bottom - 105), 620, 210)
        self.kernel = panel(place, theme, theme.control)
        self.name = self.text.heading("second", theme.control).at(place.at(0.5, 0.2))
        self.total = Label(f"{self.data.total:,}", theme.text, 96, "bold").at(place.at(0.5, 0.65))
        self.results, self.wires = [], []
        for block, column in enumerate(columns):
            own, x = sum(sums[block * size : (block + 1) * size]), column.center[0]
            label = Label(f"{own:,.0f}", theme.lanes, min(42, column.width / 3.8), "bold")
            self.results.append(fine(label.at((x, LOWER.top))))
            end = place.at((block + 1) / (len(columns) + 1), 0)
            self.wires.append(wire((x, LOWER.top + 34), end, theme.link))

    def gather(self) -> Motion:
        return InTurn(Stagger(map(Draw, self.wires), span=0.8), Appear(self.total), shares=(3, 1))
