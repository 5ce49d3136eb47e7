"""One row of the square, as bars: its proportions all at once, and then a tile at a time."""

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.board import Board, shaded, stretch
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Box,
    Dim,
    Do,
    Draw,
    Glide,
    InTurn,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    dashed,
    ease,
    paint,
    polygon,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading, written

_STRIP, _ROOMY = 70, 130
"""The height of the printed scores, and the width of a column that any word fits in."""


class _Row(View[TiledData]):
    """A column for each word: its bar stands on `floor`, over its score and the word itself."""

    def __init__(self, stage: Stage[TiledData], row: int, floor: float) -> None:
        super().__init__(stage)
        theme, self._floor = self.theme, floor
        self._scores = scores = self.data.standard.scores[row]
        place = Box(CONTENT.left, floor + 12, CONTENT.width, _STRIP)
        self._columns = place.columns(len(scores), 4)
        roomy = self._columns[0].width > _ROOMY
        size = 40 if roomy else 26
        self.strip = PrintedMatrix(place, scores, Shading.of(scores, theme.on_chip), theme, 1, size)
        self.words = [
            Label(word, theme.control if n == row else theme.text, 32 if roomy else 26).at(
                column.at(0.5, 1, dy=30 + (0 if roomy else 32 * (n % 2)))
            )
            for n, (word, column) in enumerate(zip(self.data.words, self._columns, strict=True))
        ]
        self.bars = [rect(column, theme.on_chip, theme.on_chip, radius=0) for column in self._columns]
        self.readings = [Label("", theme.text, size, "bold") for _ in scores]

    def _stand(self, heights: Array, floor: float) -> list[Box]:
        boxes = [
            Box(column.left + 0.06 * column.width, floor - height, 0.88 * column.width, height)
            for column, height in zip(self._columns, np.maximum(heights, 1).tolist(), strict=True)
        ]
        for bar, box in zip(self.bars, boxes, strict=True):
            stretch(bar, box)
        return boxes

    def _show_shares(self, shares: Array, tallest: float, floor: float) -> None:
        boxes = self._stand(shares / shares.max() * tallest, floor)
        for reading, box, share in zip(self.readings, boxes, shares, strict=True):
            paint(reading.set_text(f"{share:.0%}").at(box.at(0.5, 0, dy=-28)), self.theme.text)


class Proportions(_Row):
    """The asker's scores become proportions, which say how much of each value goes into its output."""

    _TALL, _SHORT, _RISE = 490, 210, 310

    def __init__(self, stage: Stage[TiledData]) -> None:
        super().__init__(stage, stage.data.asker, CONTENT.bottom - 175)
        data, theme = self.data, self.theme
        self._shares = data.standard.probabilities[data.asker]
        self._show_shares(self._shares, self._TALL, self._floor)
        self.name = self.text.figure("proportions", theme.on_chip).at(CONTENT.at(0.62, 0.14))
        top, shading = self._floor - self._RISE + 90, Shading.of(data.inputs.v, theme.off_chip)
        band, _, result = Box(CONTENT.left, CONTENT.bottom - 150, CONTENT.width, 140).columns((12, 1.2, 1.8))
        places = [Box(column.center[0] - 22, top, 44, 110) for column in self._columns]
        parts = band.columns(self._shares.tolist(), 3)
        self.values, self.parts = (
            [Matrix(box, v[:, None], shading, theme) for box, v in zip(boxes, data.inputs.v, strict=True)]
            for boxes in (places, parts)
        )
        self.ribbons = [
            layer(
                polygon([a.at(0, 1), a.at(1, 1), b.at(1, 0), b.at(0, 0)], theme.tint(theme.off_chip, 0.2)),
                BEHIND,
            )
            for a, b in zip(places, parts, strict=True)
        ]
        self.output = shaded(result, data.standard.output[data.asker][:, None], "O", theme)
        self.output_name = above(self.text.heading("output", theme.lanes), result, 4)
        self.equals = Label("→", theme.text, 72).at(((band.right + result.left) / 2, band.center[1]))

    def lift(self, board: Board) -> Motion:
        return Become(board.square.part(self.data.asker), self.strip)

    def rise(self) -> Motion:
        heights = self._shares / self._shares.max() * self._TALL
        rising = Process(lambda amount: self._stand(heights * amount, self._floor), ease)
        return InTurn(
            Together(Appear(self.bars), rising),
            Stagger(map(Appear, self.readings)),
            Appear(self.name),
            shares=(3, 2, 1),
        )

    def make_room(self) -> Motion:
        def show(amount: float) -> None:
            tallest = self._TALL + (self._SHORT - self._TALL) * amount
            self._show_shares(self._shares, tallest, self._floor - self._RISE * amount)

        moving = Together(Process(show, ease), Glide(self.words, by=(0, -self._RISE - _STRIP - 10)))
        return InTurn(
            Vanish(self.strip, self.name), moving, Stagger(map(Appear, self.values)), shares=(1, 3, 2)
        )

    def pour(self) -> Motion:
        """Each value takes the width of its proportion."""
        return Stagger(
            Together(Send(value, part), Appear(ribbon))
            for value, part, ribbon in zip(self.values, self.parts, self.ribbons, strict=True)
        )

    def add_up(self) -> Motion:
        flights = Together(*(Send(part, self.output, absorb=True) for part in self.parts))
        return InTurn(flights, Appear(self.output, self.output_name, self.equals), shares=(3, 1))


class Running(_Row):
    """The row that the second tile corrects most. A bar is exp(score − the highest score so far)."""

    _TALL = 400

    def __init__(self, stage: Stage[TiledData]) -> None:
        self._row = row = int(stage.data.tiled.steps[1].rescale.argmin())
        super().__init__(stage, row, CONTENT.top + 440)
        data, theme = self.data, self.theme
        self._steps = steps = data.tiled.steps[: data.tiled.key_tiles]
        self._maxima = [float(step.running_max[row]) for step in steps]
        self._unit = self._TALL * min(float(step.rescale[row]) for step in steps[1:])
        level = self._floor - self._unit
        self.ceiling = layer(dashed([(CONTENT.left, level), (CONTENT.right, level)], theme.text, 3), BEHIND)
        self.highest = Label("", theme.text, 42, "bold").at((CONTENT.left, level - 36), "left")
        depth = data.parameters.head_size
        bottom = Box(CONTENT.left, CONTENT.bottom - 86, CONTENT.width, 76)
        self._track, place = bottom.columns((16 - depth, depth), 50)
        self._most = max(float(step.running_sum[row]) for step in steps)
        self.pieces = [rect(self._track, theme.on_chip, theme.background, radius=0) for _ in self.bars]
        self.total = Label("", theme.on_chip, 46, "bold").at(self._track.at(0, 0, dy=-34), "left")
        self.output = PrintedMatrix(place, np.zeros(depth), Shading(theme.lanes, -2, 2), theme, 2, 32)
        self.output_name = self.text.heading("running", theme.lanes).at(place.at(1, 0, dy=-34), "right")
        self.strip.show(np.nan)
        self._show(0, 0, self._maxima[0])

    def _show(self, seen: int, counted: int, highest: float) -> None:
        """The first `seen` scores have bars, and the first `counted` are in the sum and the output."""
        theme, order = self.theme, np.arange(len(self._scores))
        weights = np.exp(self._scores - highest) * (order < seen)
        boxes = self._stand(weights * self._unit, self._floor)
        for reading, box, weight in zip(self.readings, boxes, weights, strict=True):
            reading.set_text(written(weight, 2) if box.height > 44 and box.width > 80 else "").at(
                box.at(0.5, 1, dy=-24)
            )
        widths = weights / self._most * self._track.width
        for piece, width, stop in zip(self.pieces, widths, np.cumsum(widths), strict=True):
            stretch(
                piece,
                Box(self._track.left + stop - width, self._track.top, max(1, width), self._track.height),
            )
        self.highest.set_text(self.word("highest", score=written(highest, 1)))
        self.total.set_text(self.word("running_sum", total=written(weights[:counted].sum(), 2)))
        self.output.show(weights[:counted] @ self.data.inputs.v[:counted])
        for n, (bar, reading) in enumerate(zip(self.bars, self.readings, strict=True)):
            paint(bar, theme.panel if n < counted else theme.on_chip)
            paint(reading, theme.on_chip if n < counted else theme.background)

    def lift(self, patch: Matrix) -> Motion:
        return Together(Become(patch.part(self._row), self.strip), Appear(self.words))

    def arrive(self, tile: int) -> Motion:
        """A tile's scores, measured against the highest of those before."""
        columns, highest = self._steps[tile].columns, self._maxima[max(0, tile - 1)]

        def show() -> None:
            self.strip.show(self._scores[columns], None, columns)
            self._show(columns.stop, columns.start, highest)

        bars = Stagger(Appear(self.bars[n], self.readings[n]) for n in columns)
        return InTurn(
            Do(show), bars, Together(Draw(self.ceiling), Appear(self.highest)) if not tile else Do(show)
        )

    def shrink(self, tile: int) -> Motion:
        columns, (old, new) = self._steps[tile].columns, self._maxima[tile - 1 : tile + 1]
        return Process(
            lambda amount: self._show(columns.stop, columns.start, old + (new - old) * amount), ease
        )

    def count(self, tile: int) -> Motion:
        """The tile's bars lie down in the sum, and only their outlines stay."""
        columns = self._steps[tile].columns
        return InTurn(
            Stagger((Send(self.bars[n], self.pieces[n]) for n in columns), span=0.6),
            Do(lambda: self._show(columns.stop, columns.stop, self._maxima[tile])),
            Appear(self.total, self.output, self.output_name),
            shares=(4, 0, 1),
        )

    def finish(self) -> Motion:
        later = (
            InTurn(self.arrive(n), self.shrink(n), self.count(n), shares=(2, 1, 3))
            for n in range(2, len(self._steps))
        )
        return InTurn(self.count(1), *later)

    def divide(self) -> Motion:
        last, row = self._steps[-1], self._row
        shares = np.exp(self._scores - self._maxima[-1]) / last.running_sum[row]

        def show(amount: float) -> None:
            self._show_shares(shares, self._unit + (self._TALL - 50 - self._unit) * amount, self._floor)
            self.output.show(last.accumulator[row] + (last.output[row] - last.accumulator[row]) * amount)
            paint(self.bars, self.theme.on_chip)

        gone = VGroup(self.ceiling, self.highest, *self.readings)
        return InTurn(
            Together(Vanish(gone), Dim(self.strip)),
            Process(show, ease),
            Appear(self.readings),
            shares=(1, 3, 1),
        )
