"""The kernel, which does one position's sum, and the threads that run it at every position."""

from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpuscenes.kinds.basics.vector_add.data import VectorAddData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    Glide,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    above,
    below,
    box_of,
    line,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists

_POSITIONS_BESIDE_CODE = 4


class Runs:
    """The lists, with an outline and a sum for the run at each position."""

    def __init__(self, view: View[VectorAddData], box: Box, length: int) -> None:
        theme, values = view.theme, list_sum(length)
        self.lists = Lists(box, values, theme, box.height / 4)
        self.outlines, self.indices, self.terms = [], [], []
        for i in range(length):
            place = self.lists.column(i)
            self.outlines.append(rect(place.inset(-2, -TIGHT), stroke=theme.control, width=4, radius=14))
            self.indices.append(above(view.text.name("own_index", theme.control, i=i), place, NEAR))
            work = Box(place.left, self.lists.work.top, place.width, self.lists.work.height)
            size = FIGURE if place.width > 160 else TERM
            self.terms.append(
                [
                    Label(str(text), theme.lanes, size, "mono").at(work.at(across, 0.5))
                    for text, across in ((values.a[i], 0.22), ("+", 0.5), (values.b[i], 0.78))
                ]
            )

    def run(self, i: int) -> Things:
        rows = self.lists.a, self.lists.b, self.lists.c
        return [self.terms[i], [[row.caption, row.items[i]] for row in rows]]

    def add(self, i: int) -> Motion:
        lists, (first, plus, second) = self.lists, self.terms[i]
        reading = Together(
            Send(lists.a.numbers[i], first, bend=-0.1), Send(lists.b.numbers[i], second), Appear(plus)
        )
        return InTurn(reading, Appear(lists.c.items[i], offset=(0, -50)), shares=(3, 2))


class Kernel(View[VectorAddData]):
    def __init__(self, stage: Stage[VectorAddData]) -> None:
        super().__init__(stage)
        theme, lines = self.theme, VECTOR_ADD_CUDA.splitlines()
        left, right = CONTENT.columns((2.6, 1), APART + NEAR)
        title, body, foot = left.rows((1.3, 6, 1.2), TIGHT)
        self.name = self.text.figure("kernel", theme.control).at(title.at(0, 0.6), "left")
        self.code = Listing(body, lines, theme, size=42)
        self.sum_line = next(number for number, text in enumerate(lines) if "c[i]" in text)
        cross = Box.around(foot.at(0, 0.5, dx=NEAR), 2 * NEAR, 2 * NEAR)
        self.loop = right_of(Label(self.word("loop"), theme.waste, TERM, "mono"), cross)
        self.struck: Things = [
            [line([cross.at(0, down), cross.at(1, 1 - down)], theme.waste, 10) for down in (0, 1)],
            right_of(self.text.figure("no_loop", theme.waste), self.loop, APART),
        ]
        self.one = Runs(self, right.inset(TIGHT, 110), _POSITIONS_BESIDE_CODE)
        self._top, floor, _ = CONTENT.inset(35, 0).moved(30).rows((2.4, 5, 1))
        self.every = Runs(self, floor, self.data.parameters.length)
        name = self.text.figure("thread", theme.control).resize(72)
        self.thread_name = below(name, self.every.outlines[0], TIGHT, "left")
        source = self._top.at(0.5, 0.12, dy=1.8 * NEAR)
        self.fan = [
            line([source, box_of(index).at(0.5, 0, dy=-NEAR)], theme.control, 3)
            for index in self.every.indices
        ]

    def lift_sum(self) -> Motion:
        own = self.code.lines[self.sum_line]
        rest = [each for each in self.code.lines if each is not own]
        leaving = Vanish(
            rest,
            self.code.cursor,
            self.name,
            self.loop,
            self.struck,
            self.one.outlines,
            self.one.indices,
            self.one.terms,
            self.one.lists.c.items,
        )
        return InTurn(leaving, Glide(own, self._top.at(0.5, 0.12)))

    def hand_out(self) -> Motion:
        runs = zip(self.fan, self.every.indices, self.every.outlines, strict=True)
        return Stagger(
            (InTurn(Draw(wire), Together(Appear(index), Draw(outline))) for wire, index, outline in runs), 0.5
        )
