"""The warps walk through their code from left to right, and the barrier stands across their way."""

from functools import partial

from manim import VGroup

from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kinds.threads.block.team import HEAD, ROWS, Shared, statement
from gpuscenes.kit import (
    NEAR,
    Box,
    Do,
    Glide,
    InTurn,
    Label,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    box_of,
    center_on,
    fit,
    rect,
)
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import rects

_WIDE, _BAR = 216, 22
_START, _WRITE, _GATE, _SUM = ROWS.left + _WIDE / 2, *(ROWS.at(x, 0)[0] for x in (0.29, 0.6, 0.915))
_WAIT = _GATE - _WIDE / 2 - _BAR


class Gate(View[BlockData]):
    """`arrived` counts the threads that stand at the barrier."""

    def __init__(self, stage: Stage[BlockData], shared: Shared) -> None:
        super().__init__(stage)
        theme, self._shared, self._width = self.theme, shared, int(self.gpu.warp_size)
        self._rows = ROWS.rows(int(self.data.warps))
        self.code = [statement(self, number) for number in range(3)]
        for each, x in zip(self.code, (_WRITE, _GATE, _SUM), strict=True):
            center_on(each, (x, HEAD.center[1]))
        self.stations = [
            layer(
                rect(Box.around((x, ROWS.center[1]), _WIDE + NEAR, ROWS.height), theme.tint(color, 0.1)),
                BEHIND,
            )
            for x, color in ((_WRITE, theme.on_chip), (_SUM, theme.lanes))
        ]
        self.bars = [
            rect(self._bar(row), theme.tint(theme.control, 0.35), theme.control) for row in self._rows
        ]
        self.walkers = [self._walker(warp, row) for warp, row in enumerate(self._rows)]
        self._at = [_START] * len(self._rows)
        self.arrived = 0

    def _bar(self, row: Box) -> Box:
        return Box.around((_GATE, row.center[1]), _BAR, row.height - 4)

    def _walker(self, warp: int, row: Box) -> VGroup:
        """Its name, its threads, and the numbers that they hold."""
        head, body = Box.around((_START, row.center[1]), _WIDE, min(150, row.height - 4)).rows((1, 2.7), 2)
        cells = body.packed(self._width, 3, 1)
        return VGroup(
            fit(self.text.caption("warp", self.theme.text, warp=warp), head),
            rects(cells, self.theme.tint(self.theme.lanes, 0.7)),
            rects([cell.inset(cell.width * 0.28) for cell in cells], self.theme.on_chip),
        )

    def walk(self, warp: int, x: float) -> Motion:
        step, self._at[warp] = x - self._at[warp], x
        return Glide(self.walkers[warp], by=(step, 0))

    def arrive(self, warp: int) -> Motion:
        """The warp writes its cells, and goes on until the barrier stops it."""
        cells = self._shared.patches[warp]
        held = box_of(self.walkers[warp][1]).moved(_WRITE - self._at[warp]).packed(self._width, 3, 1)
        copies = ([rect(box, self.theme.on_chip) for box in boxes] for boxes in (held, map(box_of, cells)))
        return InTurn(
            self.walk(warp, _WRITE),
            Send(*copies, absorb=True),
            Together(Recolor(cells, *self._shared.written), self.walk(warp, _WAIT)),
            Together(Recolor(self.bars[warp], self.theme.control), Do(partial(self._count, 1))),
            shares=(3, 4, 2, 1),
        )

    def _count(self, warps: int) -> None:
        self.arrived += warps * self._width

    def go_on(self) -> Motion:
        """Warp 0 goes on to the sum, and the others have nothing left to do."""
        beyond = 2 * _GATE - _WAIT
        return Together(*(self.walk(warp, beyond if warp else _SUM) for warp in range(len(self.walkers))))

    def start_again(self) -> Motion:
        self.arrived = 0
        dark = Recolor(self.bars, self.theme.tint(self.theme.control, 0.35))
        return Together(dark, *(self.walk(warp, _START) for warp in range(len(self.walkers))))

    def condition(self) -> Label:
        """The test that keeps the last warp from the barrier."""
        words = self.word("condition", most=(len(self.walkers) - 1) * self._width)
        return Label(words, self.theme.waste, TERM - 4, "mono").at(box_of(self.code[1]).at(0.5, 0, dy=-NEAR))

    def verdict(self) -> Label:
        place = self._bar(self._rows[0]).at(1, 0.6, dx=NEAR)
        return self.text.figure("stuck", self.theme.waste, width=ROWS.right - place[0]).at(place, "left")

    def skip(self) -> Motion:
        """All but the last warp stop at the barrier, and that one goes by."""
        *others, last = range(len(self.walkers))
        stops = (
            InTurn(
                self.walk(warp, _WAIT),
                Together(Recolor(self.bars[warp], self.theme.control), Do(partial(self._count, 1))),
                shares=(5, 1),
            )
            for warp in others
        )
        return Stagger([*stops, self.walk(last, 2 * _GATE - _WAIT)], span=0.5)
