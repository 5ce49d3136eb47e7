"""One row as columns of score, exponential and value, over the three numbers that are kept of it."""

from functools import partial

import numpy as np
from manim import VGroup

from gpumodel.simulators.attention import TileStep
from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.board import color_of
from gpuscenes.kinds.attention.online_softmax.data import SoftmaxData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Dim,
    Do,
    Grow,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Recolor,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    around,
    box_of,
    dashed,
    ease,
    left_of,
    rect,
)
from gpuscenes.parts.shapes import Shape, rect_curves
from gpuscenes.widgets.matrix import PrintedMatrix, written

_LEAST_HEADROOM = 1.5
_NAMES, _BODY = CONTENT.columns((1, 7.5))
_SCORES, _PLOT, _VALUES, _KEPT = _BODY.rows((0.75, 3.6, 0.75, 2.2), 20)


class Kept(View[SoftmaxData]):
    """The maximum, the sum and the accumulator. The two bars share a scale, so their ratio is the answer."""

    def __init__(self, stage: Stage[SoftmaxData]) -> None:
        super().__init__(stage)
        theme, tokens = self.theme, self.data.parameters.scores
        numbers, tracks = _KEPT.columns((1.3, 7), 24)
        self.slot, *self._tracks = tracks.inset(0, 6).rows(3, 14)
        self._unit = tracks.width / max(float(step.accumulator[0, 0]) for step in self.data.steps)
        colors = theme.text, color_of("S", theme), color_of("O", theme)
        rows = [Box(numbers.left - 200, row.top, 0, row.height) for row in (self.slot, *self._tracks)]
        self.names = [
            Label(self.word(key), color, 38, "bold", max_width=250).at(
                (CONTENT.left + 20, row.center[1]), "left"
            )
            for key, color, row in zip(("max", "sum", "blend"), colors, rows, strict=True)
        ]
        self.figures = [
            Label("", color, 46, "bold", tabular=True).at((numbers.right - 8, row.center[1]), "right")
            for color, row in zip(colors, rows, strict=True)
        ]
        self.frame = rect(
            Box(CONTENT.left, _KEPT.top - 4, numbers.right + 10 - CONTENT.left, _KEPT.height + 8),
            stroke=theme.text,
            width=3,
            radius=12,
        )
        self.segments = [
            [rect(track, color, theme.background, radius=0) for _ in tokens]
            for track, color in zip(self._tracks, colors[1:], strict=True)
        ]

    def lay(self, weights: Array) -> None:
        """A segment of each bar for each of the first tokens."""
        both = weights, weights * self.data.inputs.v[: len(weights), 0]
        for segments, track, amounts in zip(self.segments, self._tracks, both, strict=True):
            for segment, end, amount in zip(segments, np.cumsum(amounts), amounts, strict=False):
                segment.set_curves(
                    rect_curves(
                        Box(
                            track.left + (end - amount) * self._unit,
                            track.top,
                            amount * self._unit,
                            track.height,
                        ),
                        0,
                    )
                )

    def write(self, step: TileStep, scale: float = 1) -> None:
        self.figures[1].set_text(written(step.running_sum[0] * scale, 2))
        self.figures[2].set_text(written(step.accumulator[0, 0] * scale, 2))

    def measure(self) -> tuple[VGroup, Motion]:
        """Copies of the sum are laid along the accumulator, the last in part."""
        total, whole = box_of(self.segments[0]), box_of(self.segments[1])
        starts = np.arange(whole.left, whole.right - 1, total.width).tolist()
        color = color_of("S", self.theme)
        copies = [
            rect(
                Box(x, whole.top, min(total.width, whole.right - x), whole.height).inset(0, 12),
                color,
                self.theme.background,
                width=5,
            )
            for x in starts
        ]
        return VGroup(*copies), InTurn(*(Send(rect(total, color), copy) for copy in copies))

    def remark(self, key: str, color: str | None = None, **local: object) -> Label:
        """A formula, in the room beside the maximum."""
        return Label(self.word(key, **local), color or self.theme.text, 44, max_width=self.slot.width).at(
            self.slot.center
        )


class Row(View[SoftmaxData]):
    """`unit` is the height of a bar of one, which leaves room for the tallest."""

    def __init__(self, stage: Stage[SoftmaxData], kept: Kept) -> None:
        super().__init__(stage)
        theme, inputs, self._kept = self.theme, self.data.inputs, kept
        self._scores, self._color = inputs.k[:, 0], color_of("S", theme)
        self.unit = _PLOT.height / max(_LEAST_HEADROOM, self.data.tallest)
        self.scores = PrintedMatrix(_SCORES, inputs.k.T, self._color, theme, 1, 44)
        self.values = PrintedMatrix(_VALUES, inputs.v.T, color_of("V", theme), theme, 0, 44)
        self.row = VGroup(*self.scores.cells[0])
        self.bars = [rect(_PLOT, self._color) for _ in self._scores]
        self._stand(self._scores / self._scores.max() * _PLOT.height / self.unit)
        self.names = [
            left_of(self.text.name("score", self._color), _SCORES),
            left_of(self.text.name("value", color_of("V", theme)), _VALUES),
        ]
        one = Box(_PLOT.left, _PLOT.bottom - self.unit, _PLOT.width, 0)
        self.ceiling = VGroup(
            dashed([one.at(0, 0), one.at(1, 0)], theme.text), left_of(self.text.name("ceiling"), one)
        )
        self.frame = self._frame(self.data.steps[0])

    def bar_box(self, index: int, height: float) -> Box:
        column, tall = self.scores.box(0, index), max(1, height * self.unit)
        return Box(column.left + column.width * 0.14, _PLOT.bottom - tall, column.width * 0.72, tall)

    def _stand(self, heights: Array) -> None:
        for index, (bar, height) in enumerate(zip(self.bars, heights.tolist(), strict=False)):
            bar.set_curves(rect_curves(self.bar_box(index, height), 4))

    def _reshape(self, start: Array, stop: Array) -> Motion:
        return Process(lambda amount: self._stand(start * (1 - amount) + stop * amount), ease)

    def _heights(self, step: TileStep, against: TileStep) -> Array:
        """Those of all tokens up to this step's last, under the maximum as it stood at `against`."""
        heights: Array = np.exp(self._scores[: step.columns.stop] - against.running_max[0])
        return heights

    def _frame(self, step: TileStep) -> Shape:
        box = around(self.scores.box(0, step.columns), self.values.box(0, step.columns), margin=5)
        return rect(box, stroke=self.theme.text, width=3, radius=10)

    def _digits(self, columns: range) -> list[Label]:
        return [matrix.numbers[0][index] for matrix in (self.scores, self.values) for index in columns]

    def _cells(self, columns: range) -> list[Shape]:
        return [matrix.cells[0][index] for matrix in (self.scores, self.values) for index in columns]

    def tile(self, step: TileStep) -> list[Things]:
        return [
            self._digits(step.columns),
            self._cells(step.columns),
            [self.bars[index] for index in step.columns],
        ]

    def rise(self) -> Motion:
        return Stagger(Grow(bar, origin=box_of(bar).at(0.5, 1)) for bar in self.bars)

    def exponentiate(self) -> Motion:
        return self._reshape(
            self._scores / self._scores.max() * _PLOT.height / self.unit, self.data.whole.weights[0]
        )

    def note_max(self, step: TileStep) -> Motion:
        highest, figure = (
            self.scores.numbers[0][step.columns[int(step.scores.argmax())]],
            self._kept.figures[0],
        )
        noted = Together(Do(partial(figure.set_text, highest.text)), Appear(figure))
        return InTurn(
            Send(
                highest,
                Label(highest.text, self.theme.text, 46, "bold").at(figure.anchor, "right"),
                absorb=True,
            ),
            noted,
            shares=(1, 0),
        )

    def conceal(self, columns: range) -> Motion:
        return Together(Vanish(self._digits(columns)), Dim(self._cells(columns)))

    def reveal(self, columns: range) -> Motion:
        return Together(Appear(self._digits(columns)), Dim(self._cells(columns), level=1))

    def arrive(self, step: TileStep) -> Motion:
        old, self.frame = self.frame, self._frame(step)
        return InTurn(Morph(old, self.frame), self.reveal(step.columns))

    def weigh(self, step: TileStep, against: TileStep) -> Motion:
        heights = self._heights(step, against)
        flat = np.where(np.arange(len(heights)) < step.columns.start, heights, 0)
        rising = Together(Appear([self.bars[index] for index in step.columns]), self._reshape(flat, heights))
        return InTurn(Do(partial(self._stand, flat)), rising)

    def too_tall(self, step: TileStep, against: TileStep) -> list[Shape]:
        return [
            bar for bar, height in zip(self.bars, self._heights(step, against), strict=False) if height > 1
        ]

    def shrink(self, step: TileStep, before: TileStep) -> Motion:
        """Every bar, the sum and the accumulator shrink by one factor."""
        kept, folded = self._kept, self._heights(before, before)

        def show(amount: float) -> None:
            scale = 1 + (step.rescale[0] - 1) * amount
            kept.lay(folded * scale)
            kept.write(before, scale)

        bars = self._reshape(self._heights(step, before), self._heights(step, step))
        return Together(Process(show, ease), Recolor(self.too_tall(step, before), self._color), bars)

    def add(self, step: TileStep) -> Motion:
        """A tile's bars fly to the sum, and its values, so scaled, to the accumulator."""
        kept, (sums, blends) = self._kept, self._kept.segments
        return InTurn(
            Do(partial(kept.lay, self._heights(step, step))),
            Stagger((Send(self.bars[index], sums[index]) for index in step.columns), span=0.6),
            Stagger((Send(self.values.cells[0][index], blends[index]) for index in step.columns), span=0.6),
            Together(Do(partial(kept.write, step)), Appear(kept.figures[1:])),
            shares=(0, 1, 1, 0),
        )

    def drop(self, step: TileStep) -> Motion:
        """The tile is forgotten. Hollow bars stay, to show what the sums stand for."""
        bars, tint = [self.bars[index] for index in step.columns], partial(self.theme.tint, self._color)
        return Together(self.conceal(step.columns), Recolor(bars, tint(0.1), tint(0.6)))

    def whole_step(self, index: int) -> Motion:
        before, step = self.data.steps[index - 1 : index + 1]
        moves = [self.arrive(step), self.weigh(step, before)]
        if step.rescale[0] < 1:
            factor = self._kept.remark("times", self.theme.control, factor=written(step.rescale[0], 3))
            moves += [
                Together(self.note_max(step), Appear(factor)),
                self.shrink(step, before),
                Vanish(factor),
            ]
        return InTurn(*moves, self.add(step), self.drop(step))

    def title(self) -> Label:
        return Label(self.word("name"), self.theme.text, 72, "bold").at(_PLOT.at(0.5, 0, dy=56))

    def plain_outlines(self) -> list[Shape]:
        heights = self.data.whole.weights[0].tolist()
        return [
            rect(self.bar_box(index, height), stroke=self.theme.text, width=4, radius=4)
            for index, height in enumerate(heights)
        ]
