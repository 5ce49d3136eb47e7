"""What one SM holds during the sweep, and the moves of one step."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpumodel.simulators.attention import TiledTrace, TileStep
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.attention.board import ASIDE, Board, shading_of
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Together, ease
from gpuscenes.motion.presence import Appear, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import BODY, LARGE, SMALL, SMALLEST, Label, beside
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import Matrix, Shading, written
from gpuscenes.widgets.readout import Readout

PANEL = Box(ASIDE.left, ASIDE.top, ASIDE.width, 590)
_SLOT, _PATCH = 128, Box(PANEL.left + 34, 484, 236, 236)
_NAMES = ("queries", "keys", "values", "output")
_COLUMNS = {"max": 1500, "rescale": 1630, "sum": 1760}


class Chip:
    """Its moves must be made in the order in which they will play, since each replaces what is held."""

    def __init__(self, board: Board, trace: TiledTrace, theme: Theme, word: Callable[[str], str]) -> None:
        self._board, self._theme = board, theme
        self._side = len(trace.steps[0].rows)
        self._across = trace.key_tiles
        self._shading = shading_of(np.concatenate([step.accumulator for step in trace.steps]), theme.on_chip)
        self.tiles = board.tiles(trace)
        self.held: dict[str, Matrix] = {}
        self._frames: dict[str, Shape] = {}

        row = Box(PANEL.left + 34, 284, PANEL.width - 68, _SLOT)
        self.slots = dict(zip(_NAMES, row.columns(4, (row.width - 4 * _SLOT) / 3), strict=True))
        places = {**self.slots, "scores": _PATCH}
        heading = Label(word("on_chip"), theme.on_chip, LARGE, "bold").at((row.left, PANEL.top + 42), "left")
        self.panel = VGroup(
            layer(rect(PANEL, theme.tint(theme.on_chip, 0.07), theme.on_chip, radius=16), BEHIND),
            *(layer(rect(box.inset(-3), theme.background, theme.edge), BEHIND) for box in places.values()),
            *(beside(Label(word(key), theme.secondary, SMALL), box, "above") for key, box in places.items()),
            heading,
        )
        size = BODY if self._side <= 6 else SMALLEST
        heights = [line.center[1] for line in _PATCH.rows(self._side)]
        self.columns = {
            key: [
                Label("", theme.control if key == "rescale" else theme.text, size, "mono").at((x, y))
                for y in heights
            ]
            for key, x in _COLUMNS.items()
        }
        self.headings = {
            key: Label(word(key), theme.secondary, SMALL).at((x, _PATCH.top - 26))
            for key, x in _COLUMNS.items()
        }
        self.records: list[Shape] = []
        self.computed = Readout((PANEL.left, 890), "0", word("computed"), theme.on_chip, theme.secondary)
        self.stored = Readout((PANEL.left + 480, 890), "0", word("stored"), theme.lanes, theme.secondary)

    def fetch_queries(self, step: TileStep) -> Motion:
        stale = [self.held.pop("output")] if "output" in self.held else []
        blank = Do(lambda: self._print(max=[], rescale=[], sum=[]))
        return Together(self._fetch("queries", self._board.q, step.rows, None), Vanish(stale), blank)

    def fetch_keys(self, step: TileStep) -> Motion:
        board = self._board
        return Together(
            self._fetch("keys", board.k, None, step.columns),
            self._fetch("values", board.v, step.columns, None),
        )

    def score(self, step: TileStep) -> Motion:
        patch = self._board.patch(step, self._cut(_PATCH, step.rows, step.columns))
        self.held["scores"], self.held["place"] = patch, self._board.patch(step)
        count = Do(lambda: self.computed.show(f"{step.scores_so_far:,}"))
        return Together(Appear(patch, self.held["place"]), count)

    def multiply(self, step: TileStep) -> Motion:
        """`score`, with the queries and keys seen to meet."""
        place = self._cut(_PATCH, step.rows, step.columns)
        copies = (self.held[key] for key in ("queries", "keys"))
        meeting = Together(*(Send(copy, copy.part(box=place), absorb=True) for copy in copies))
        return InTurn(meeting, self.score(step), shares=(2, 1))

    def rescale(self, before: TileStep, step: TileStep) -> Motion:
        """Where a row's maximum jumps, its sum and its output so far shrink."""
        output, jumped = self.held["output"], np.flatnonzero(step.rescale < 1).tolist()

        def shrink(progress: float) -> None:
            factors = 1 + (step.rescale - 1) * progress
            self._print(sum=_written(before.running_sum * factors))
            output.show(before.accumulator * factors[:, None])

        factors = [f"×{written(factor, 2)}" if factor < 1 else "" for factor in step.rescale]
        rows = [[self.columns[key][row] for row in jumped] for key in ("max", "sum")]
        color = self._theme.control
        highest = [(row, int(step.scores[row].argmax())) for row in jumped]
        self.records = layer([self.held["scores"].outline(color, *at, width=5) for at in highest], IN_FLIGHT)
        places = (Box.around((_COLUMNS["max"], box_of(each).center[1]), 96, 40) for each in self.records)
        flights = (
            Send(record, rect(place, stroke=color), absorb=True)
            for record, place in zip(self.records, places, strict=True)
        )
        return InTurn(
            Appear(self.records),
            Together(*flights),
            Do(lambda: self._print(max=_written(step.running_max))),
            Pulse(rows[0], color),
            Do(lambda: self._print(rescale=factors)),
            Together(Process(shrink, ease), Pulse(rows[1], color)),
            shares=(0.7, 1, 0, 0.7, 0, 2),
        )

    def blend(self, step: TileStep) -> Motion:
        """The patch weighs the values, and they join the output so far."""
        place = self._cut(self.slots["output"], step.rows, None)
        output = Matrix(place, step.accumulator, self._shading, self._theme)
        sources = [self.held["scores"], self.held["values"]]
        flights = Together(*(Send(each, each.part(box=place), absorb=True) for each in sources))
        tally = Do(lambda: self._print(max=_written(step.running_max), sum=_written(step.running_sum)))
        return InTurn(flights, Together(self._replace("output", output), tally), shares=(2, 1))

    def discard(self, step: TileStep) -> Motion:
        frame = self.tiles[step.query_tile * self._across + step.key_tile]
        return Together(
            Vanish(self.held.pop("scores"), self.held.pop("place")),
            Recolor(frame, self._theme.tint(self._theme.on_chip, 0.13)),
            Do(lambda: self._print(rescale=[])),
        )

    def store(self, step: TileStep) -> Motion:
        """The output is divided by the sum, and goes to memory."""
        board, output = self._board, self.held["output"]
        scale = Shading(self._theme.on_chip, board.o.shading.low, board.o.shading.high)
        final = Matrix(output.box(), step.output, scale, self._theme)
        return InTurn(
            Together(self._replace("output", final), Pulse(self.columns["sum"], self._theme.on_chip)),
            Send(final, board.o.part(step.rows), bend=0.12, absorb=True),
            Do(lambda: board.o.show(step.output, step.rows)),
            shares=(1, 2, 0),
        )

    def advance(self, before: TileStep | None, step: TileStep) -> Motion:
        """A whole step at speed. Its patch stays until the next step's keys arrive."""
        leaving = [self.discard(before)] if before and "scores" in self.held else []
        queries = [self.fetch_queries(step)] if step.key_tile == 0 else []
        arriving = Together(*leaving, *queries, self.fetch_keys(step))
        place = self._cut(self.slots["output"], step.rows, None)
        working = Together(
            self.score(step),
            self._replace("output", Matrix(place, step.accumulator, self._shading, self._theme)),
            Do(lambda: self._print(max=_written(step.running_max), sum=_written(step.running_sum))),
        )
        return InTurn(arriving, working)

    def count_stored(self, trace: TiledTrace, element: float) -> None:
        transfers = (each for step in trace.steps for each in step.transfers)
        scores = sum(each.bytes.value for each in transfers if each.written and each.matrix != "O")
        self.stored.show(f"{scores / element:,.0f}")

    def _fetch(self, key: str, matrix: Matrix, rows: range | None, columns: range | None) -> Motion:
        place = self._cut(self.slots[key], rows, columns)
        copy = matrix.part(rows, columns, box=place, color=self._theme.on_chip)
        old = self._hold(key, copy)
        last, self._frames[key] = self._frames.get(key), matrix.outline(self._theme.on_chip, rows, columns)
        layer(self._frames[key], IN_FLIGHT)
        framing = Morph(last, self._frames[key]) if last else Appear(self._frames[key])
        source = matrix.part(rows, columns, color=self._theme.link)
        return Together(framing, Vanish(old), Send(source, copy))

    def _replace(self, key: str, matrix: Matrix) -> Motion:
        return InTurn(Appear(matrix), Vanish(self._hold(key, matrix)), shares=(1, 0))

    def _hold(self, key: str, matrix: Matrix) -> list[Matrix]:
        """Returns what it displaces, if anything."""
        old = [self.held[key]] if key in self.held else []
        self.held[key] = matrix
        return old

    def _cut(self, slot: Box, rows: range | None, columns: range | None) -> Box:
        """The part of a slot that a tile fills: less than all of it, if the tile is ragged."""
        down, across = (len(run) / self._side if run else 1 for run in (rows, columns))
        return Box(slot.left, slot.top, slot.width * across, slot.height * down)

    def _print(self, **columns: list[str]) -> None:
        for key, texts in columns.items():
            for row, label in enumerate(self.columns[key]):
                label.set_text(texts[row] if row < len(texts) else "")


def _written(values: Array) -> list[str]:
    return [written(value, 2) for value in values]
