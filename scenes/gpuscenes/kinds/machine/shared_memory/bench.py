"""A product's threads on the left, its matrices in main memory on the right, and the traffic between."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gpumodel.figure import Operand
from gpumodel.printing import printed
from gpuscenes.kinds.machine.shared_memory.data import Progress, SharedMemoryData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Draw,
    Flow,
    InTurn,
    Label,
    Motion,
    Replay,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    above,
    arrow,
    box_of,
    fine,
    left_of,
    line,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, layer, rgba
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.matrix import Matrix, Shading

_AT_REST = 0.18
"""How bright a thread is before it has done anything."""


class Bench(View[SharedMemoryData]):
    """`fetches` counts the trips drawn so far."""

    def __init__(self, stage: Stage[SharedMemoryData]) -> None:
        super().__init__(stage)
        theme, size = self.theme, self.data.parameters.size
        near, self._road, far = CONTENT.columns((5.8, 1.6, 2.6))
        self._near, self.fetches, empty = near, 0, np.full((size, size), np.nan)
        self.panels = layer([panel(near, theme), panel(far, theme, theme.off_chip)], BEHIND)
        self.threads = Matrix(
            Box(near.left + 40, near.top + 110, 620, 620), np.zeros((size, size)), Shading(theme.lanes), theme
        )
        places = [Box.around(far.at(0.56, down), 290, 290) for down in (0.3, 0.71)]
        self.a, self.b = (Matrix(place, empty, Shading(theme.off_chip), theme) for place in places)
        self.names = [
            above(self.text.name("product", theme.lanes), self.threads, 20, "left"),
            self.text.heading("main_memory", theme.off_chip, width=far.width - 30).at(far.at(0.5, 0.055)),
            left_of(self.text.figure("first", theme.off_chip), self.a),
            left_of(self.text.figure("second", theme.off_chip), self.b),
            self.text.caption("digits", theme.waste, width=far.width - 30).at(far.at(0.5, 0.95)),
        ]
        self.show(None)

    def show(self, progress: Progress | None, *, worked: bool = True) -> None:
        """Redden each number by its trips, and light the cells that have been worked on."""
        size = self.data.parameters.size
        cool, hot = np.array([rgba(self.theme.tint(self.theme.off_chip, 0.45)), rgba(self.theme.waste)])
        trips = (progress.a_trips, progress.b_trips) if progress else np.zeros((2, size, size))
        for matrix, made in zip((self.a, self.b), trips, strict=True):
            matrix.field.paint(cool + (hot - cool) * np.sqrt(made.reshape(-1, 1) / size))
        whole = np.matmul(*self.data.inputs)
        self.threads.show(
            _AT_REST + (1 - _AT_REST) * (np.nan_to_num(progress.answer) / whole if progress and worked else 0)
        )
        self.fetches = progress.fetches if progress else 0

    def tally(self, step: Progress) -> list[Label]:
        """On each number of A's row, how often it has been fetched."""
        row = step.rows[0]
        counts = [
            fine(
                Label(f"{step.a_trips[row, k]:.0f}", self.theme.text, 22, "bold").at(
                    self.a.box(row, k).center
                )
            )
            for k in step.inner
        ]
        name = fine(Label(self.word("again"), self.theme.text, 22, "bold"))
        return [*counts, name.at((self._road.right - 16, self.a.box(row).bottom + 24), "right")]

    def outlines(self, step: Progress) -> Things:
        white = self.theme.text
        return [
            self.threads.outline(white, step.rows, step.columns, 5),
            self.a.outline(white, step.rows, step.inner, 5),
            self.b.outline(white, step.inner, step.columns, 5),
        ]

    def ways(self, step: Progress) -> Things:
        """From a row and a column to their thread."""
        home = self.threads.box(step.rows, step.columns)
        row, column = self.a.box(step.rows).at(0, 0.5), self.b.box(None, step.columns).at(0, 0.1)
        ends = (row, home.at(1, 0.3, dx=6)), (column, home.at(1, 0.8, dx=6))
        return [arrow([start, (self._road.left, start[1]), end], self.theme.link, 5) for start, end in ends]

    def fetch(self, step: Progress) -> Motion:
        """Each number of a row and a column travels to one thread."""
        home = self.threads.box(step.rows, step.columns).inset(14)
        sources = [self.a.box(step.rows, k) for k in step.inner] + [
            self.b.box(k, step.columns) for k in step.inner
        ]
        trips = (
            Send(rect(box, self.theme.link), rect(home, self.theme.link), absorb=True) for box in sources
        )
        return InTurn(Stagger(trips), Do(partial(self.show, step)))

    def fetch_all(self, steps: Sequence[Progress]) -> Motion:
        lanes = [[row.at(1, 0.5), row.at(0, 0.5)] for row in self._road.inset(0, 90).rows(12)]
        traffic = Flow(lanes, self.theme.link, speed=520, spacing=36, radius=9)
        return Together(traffic, Replay(len(steps), lambda number: self.show(steps[number])))


class Shelf(View[SharedMemoryData]):
    """The shared memory beside the threads, with room for one tile of each matrix."""

    def __init__(self, stage: Stage[SharedMemoryData], bench: Bench) -> None:
        super().__init__(stage)
        theme, tile, grid = self.theme, self.data.parameters.tile, box_of(bench.threads)
        room = Box(grid.right + 40, grid.top, 290, grid.height)
        self._bench = bench
        self.frame = panel(room, theme, theme.on_chip)
        self.name = above(self.text.name("shared_name", theme.on_chip, width=room.width + 30), room, 20)
        self.tiles = [
            Matrix(Box.around(half.center, 240, 240), np.ones((tile, tile)), Shading(theme.on_chip), theme)
            for half in room.rows(2)
        ]

    def load(self, step: Progress) -> Motion:
        bench, blue = self._bench, self.theme.off_chip
        places = bench.a.box(step.rows, step.inner), bench.b.box(step.inner, step.columns)
        side = len(step.inner)
        copies = (Field(subdivide(place, side, side, 4), blue) for place in places)
        return Together(*(Send(copy, tile) for copy, tile in zip(copies, self.tiles, strict=True)))

    def serve(self, row: int, step: Progress) -> tuple[Things, Motion]:
        """One number of A's tile reaches every thread in its row."""
        source, white = self.tiles[0].box(row, 0), self.theme.text
        cells = [self._bench.threads.box(step.rows[row], column) for column in step.columns]
        marks = [rect(source, white), *(rect(cell.inset(0.3 * cell.width), white) for cell in cells)]
        way = line(
            [source.center, (box_of(self.frame).left - 20, cells[0].center[1]), cells[0].center], white, 4
        )
        copies = Stagger(Send(marks[0], mark) for mark in marks[1:])
        return [marks, way], InTurn(Appear(marks[0]), Together(Draw(way), copies), shares=(1, 4))

    def serve_column(self, column: int, step: Progress) -> tuple[Things, Motion]:
        """One number of B's tile reaches every thread in its column."""
        source, color = self.tiles[1].box(0, column), self.theme.link
        cells = [self._bench.threads.box(row, step.columns[column]) for row in step.rows]
        marks = [rect(source, color), *(rect(cell.inset(0.36 * cell.width), color) for cell in cells)]
        way = line([source.center, (cells[0].center[0], source.center[1]), cells[0].center], color, 4)
        copies = Stagger(Send(marks[0], mark) for mark in marks[:0:-1])
        return [marks, way], InTurn(Appear(marks[0]), Together(Draw(way), copies), shares=(1, 4))

    def load_all(self, steps: Sequence[Progress]) -> Motion:
        def one(step: Progress) -> Motion:
            return InTurn(
                Vanish(self.tiles), self.load(step), Do(partial(self._bench.show, step)), shares=(1, 4, 0)
            )

        return InTurn(*map(one, steps)) if steps else Motion()


class Savings(View[SharedMemoryData]):
    """The fetches for each size of tile, beside a picture of that tile."""

    def __init__(self, stage: Stage[SharedMemoryData]) -> None:
        super().__init__(stage)
        theme, size, counts = self.theme, self.data.parameters.size, self.data.fetches_by_tile
        pictures, room = CONTENT.columns((1, 7), 40)
        amounts = [
            Amount(self.word("tiles_of", side=side), count, theme.on_chip, _whole)
            if side > 1
            else Amount(self.word("plain"), count, theme.waste, _whole)
            for side, count in counts.items()
        ]
        self.bars = Bars(room, amounts, theme)
        self.pictures = []
        for side, row in zip(counts, pictures.rows(len(counts)), strict=True):
            edge, lit = min(row.width, row.height - 24), np.zeros((size, size))
            lit[:side, :side] = 1
            self.pictures.append(
                Matrix(Box.around(row.center, edge, edge), lit, Shading(theme.on_chip), theme)
            )

    def grow(self) -> Motion:
        return InTurn(
            *(Together(Appear(picture), self.bars.grow(n)) for n, picture in enumerate(self.pictures))
        )


def _whole(count: Operand) -> str:
    return printed(round(float(count)))
