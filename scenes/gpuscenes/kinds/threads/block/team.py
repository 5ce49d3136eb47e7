"""A block's warps on the left, the memory that they use on the right, and their code above."""

from functools import cached_property

from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.threads.block.data import BlockData, Run
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Recolor,
    Send,
    Stage,
    Stagger,
    View,
    above,
    around,
    arrow,
    box_of,
    center_on,
    column,
    dashed,
    fine,
    fit,
    paint,
    rect,
    row,
)
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import BEHIND, CLEAR, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape

HEAD, _BODY = CONTENT.rows((1, 5), gap=TIGHT)
ROWS, _TRAY = _BODY.inset(NEAR, TIGHT).columns((3.1, 1), gap=APART)
READABLE = 8
"""The cells that carry a digit, for a camera that comes near."""


def patches(view: View[BlockData], tray: Box, fill: str, stroke: str, across: int = 8) -> list[list[Shape]]:
    """A patch of cells for each warp, level with its track."""
    places = (each.inset(0, each.height / 10) for each in tray.rows(int(view.data.warps)))
    width = int(view.gpu.warp_size)
    down = -(-width // across)
    return [
        [rect(cell, fill, stroke, radius=4) for cell in each.grid(down, across, 5)[:width]] for each in places
    ]


def statement(view: View[BlockData], number: int) -> VGroup:
    """The write, the barrier or the sum, over the threads that run it."""
    part, key, color = (
        ("s[t] =", "writers", view.theme.on_chip),
        ("__sync", "barrier", view.theme.control),
        ("sum +=", "adder", view.theme.lanes),
    )[number]
    text = next(line[line.index(part) :] for line in view.data.code if part in line)
    return column(Label(text, color, TERM - 4, "mono"), view.text.caption(key), gap=0)


class Numbers(View[BlockData]):
    """List a, as large as it goes. Brighter cells hold bigger numbers."""

    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        values, theme = self.data.values, self.theme
        places = CONTENT.inset(APART, NEAR).grid(len(values) // 16, 16, TIGHT)
        self.cells = [
            rect(place, theme.tint(theme.off_chip, 0.12 + 0.04 * value), theme.off_chip)
            for place, value in zip(places, values, strict=True)
        ]
        self.digits = [
            fine(Label(str(value), theme.text, 24, "mono").inside(cell))
            for value, cell in zip(values, self.cells, strict=True)
        ]
        self.corner = around(places[0], places[2 * 16 + 5])


class Team(View[BlockData]):
    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        self._width, self._count = int(self.gpu.warp_size), int(self.data.warps)
        self.names, self.warps = [], []
        for number, place in enumerate(ROWS.rows(self._count)):
            label, cells = Box.around(place.center, place.width, 84).columns((1, 7.5))
            self.names.append(fit(self.text.name("warp", warp=number), label, "left"))
            self.warps.append(Warp(cells, self._width, self.theme, "done"))
        self.registers = [
            [
                rect(Box.around(cell.center, cell.width - 8, 30), self.theme.on_chip, radius=3)
                for cell in warp.boxes
            ]
            for warp in self.warps
        ]
        self.list_a = patches(self, _TRAY, self.theme.tint(self.theme.off_chip, 0.3), self.theme.off_chip)
        self.list_name = above(self.text.heading("list", self.theme.off_chip), _TRAY, NEAR + TIGHT)
        self.frame = layer(rect(_BODY, stroke=self.theme.secondary, width=3, radius=16), BEHIND)

    def fetch(self) -> Motion:
        return Stagger(map(Send, self.list_a, self.registers), span=0.55)

    def held(self) -> list[Label]:
        """The number in each register of the first warp."""
        return [
            fine(Label(str(value), self.theme.background, 21, "mono").inside(register))
            for value, register in zip(self.data.values, self.registers[0], strict=False)
        ]

    def walls(self) -> VGroup:
        """Lines between the warps, and a reach that one of them stops."""
        rows, color = ROWS.rows(self._count), self.theme.waste
        walls = [dashed([row.at(0, 1), row.at(1, 1)], color, 4, 12) for row in rows[:-1]]
        reaches = [
            arrow([(x, y), (x, rows[0].bottom - 4)], color, 4)
            for x, y in (cell.at(0.5, 1) for cell in self.warps[0].boxes[::4])
        ]
        return VGroup(*walls, *reaches)

    @cached_property
    def shared(self) -> "Shared":
        return Shared(self, patches(self, _TRAY, CLEAR, self.theme.idle), _TRAY)

    def write(self) -> Motion:
        shared = self.shared
        trips = (
            InTurn(
                Send(held, [rect(box_of(cell), self.theme.on_chip) for cell in cells], absorb=True),
                Recolor(cells, *shared.written),
                shares=(4, 1),
            )
            for held, cells in zip(self.registers, shared.patches, strict=True)
        )
        return InTurn(Stagger(trips, span=0.55), Appear(shared.digits), shares=(9, 1))

    def single_out(self) -> Motion:
        return self.warps[0].turn(by_mask((t == 0 for t in range(self._width)), off="done"))

    @cached_property
    def code(self) -> list[VGroup]:
        statements = [statement(self, number) for number in range(3)]
        fit(row(*statements, gap=APART), Box(ROWS.left, HEAD.top, ROWS.width, HEAD.height))
        return statements


class Shared(VGroup):
    """The shared array, with a patch of cells for each warp."""

    def __init__(self, team: View[BlockData], patches: list[list[Shape]], tray: Box) -> None:
        theme = self._theme = team.theme
        self.patches, self.cells = patches, [cell for patch in patches for cell in patch]
        self.written = theme.tint(theme.on_chip, 0.35), theme.on_chip
        self.tray = layer(
            rect(tray.inset(-TIGHT, 0), theme.tint(theme.on_chip, 0.07), theme.on_chip, radius=12), BEHIND
        )
        self.caption = above(
            team.text.heading("shared", theme.on_chip, width=tray.width + NEAR), tray, NEAR + TIGHT
        )
        self.digits = [
            fine(Label(str(value), theme.text, 20, "mono").inside(cell))
            for value, cell in zip(team.data.values[:READABLE], self.cells, strict=False)
        ]
        self.head = layer(rect(box_of(self.cells[0]).inset(-3), width=5), IN_FLIGHT)
        self.total = "?"
        super().__init__(self.tray, self.caption, *self.cells, self.head)

    def border(self, run: Run) -> tuple[list[Shape], list[Label]]:
        """The cells on each side of the first warp's last, and what this run reads in them."""
        edge, theme = len(self.patches[0]), self._theme
        indexes = range(max(1, edge - READABLE), min(edge + READABLE, len(self.cells)))
        digits = []
        for index in indexes:
            ink = theme.text if index in run.stale_cells else theme.background
            value = run.totals[index] - run.totals[index - 1]
            digits.append(fine(Label(str(value), ink, 20, "mono").inside(self.cells[index])))
        return [self.cells[index] for index in indexes], digits

    def beside(self, words: str) -> Label:
        """A remark on the second warp's cells, for a camera that is near."""
        place = box_of(self.patches[1]).at(1, 0.5, dx=NEAR)
        return fine(Label(words, self._theme.waste, 22, "bold").at(place, "left"))

    def stand_at(self, run: Run, written: list[float], read: int) -> None:
        """Each warp has written this share of its cells, and thread 0 has read so many."""
        theme, width, stale = self._theme, len(self.patches[0]), set(run.stale_cells)
        for index, cell in enumerate(self.cells):
            filled = index % width < written[index // width] * width
            if index < read and index in stale:
                paint(cell, self.written[0] if filled else theme.tint(theme.waste, 0.4), theme.waste)
            elif index < read:
                paint(cell, theme.on_chip, theme.on_chip)
            else:
                paint(cell, *(self.written if filled else (CLEAR, theme.idle)))
        for index, digit in enumerate(self.digits):
            paint(digit, theme.background if index < read else theme.text)
        center_on(self.head, box_of(self.cells[max(0, read - 1)]).center)
        paint(self.head, stroke=theme.lanes if 0 < read < len(self.cells) else CLEAR)
        self.total = f"{run.totals[read - 1]:,}" if read else "?"

    def scan(self, run: Run, start: int, stop: int) -> Motion:
        return Process(
            lambda p: self.stand_at(run, [1] * len(self.patches), round(start + (stop - start) * p))
        )
