"""Plain softmax, then the same row a tile at a time."""

from functools import partial

import numpy as np
from manim import VGroup

from gpumodel.simulators.attention import TileStep
from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.online_softmax.data import SoftmaxData
from gpuscenes.kinds.attention.online_softmax.row import PLOT, Row, Tally
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph, Send
from gpuscenes.parts.label import FIGURE, HERO, LARGE, Label
from gpuscenes.parts.paint import Things, box_of, shift
from gpuscenes.parts.shapes import Shape, dashed, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import written

_SIDE = 1460
_CENTERING = 190, 100


class Drawing(Stage[SoftmaxData]):
    def row(self) -> None:
        self.line = row = Row(self.data.inputs, self.data.tallest, self.theme, self.word)
        self.scores, self.values = self.data.inputs.k[:, 0], self.data.inputs.v[:, 0]
        self.heights = self.scores / self.scores.max() * PLOT.height / row.unit
        row.raise_bars(self.heights)
        self._lay_tallies()
        self.opening: Things = [row.scores, row.values, row.bars, row.names["score"], row.names["value"]]
        shift(self.opening, *_CENTERING)
        rising = (Grow(bar, origin=box_of(bar).at(0.5, 1)) for bar in row.bars)
        self.play(Appear(row.scores, row.names["score"]), self.note("illustrative"))
        self.play(Stagger(rising), seconds=2, fills=True)
        self.play(Appear(row.values, row.names["value"]), seconds=1.5, fills=True)

    def weights(self) -> None:
        row, theme, whole = self.line, self.theme, self.data.whole
        self.play(Glide(self.opening, by=(-_CENTERING[0], -_CENTERING[1])))
        self.formula = self.label("formula", theme.on_chip, FIGURE).at((PLOT.center[0], 830))
        self.max_name = self.label("max", theme.secondary).at((_SIDE, 190), "left")
        self.max = Label(written(whole.running_max[0], 1), theme.text, HERO, "bold", tabular=True)
        height = PLOT.bottom - row.unit
        ceiling = dashed([(PLOT.left, height), (PLOT.right, height)], theme.secondary)
        one = self.label("ceiling", theme.secondary).at((PLOT.left - 20, height), "right")
        highest = row.scores.numbers[0][int(self.scores.argmax())]
        self.play(
            Send(highest, self.max.at((_SIDE, 270), "left")), Appear(self.max_name), seconds=2, fills=True
        )
        self.play(
            self._reshape(whole.weights[0]),
            Appear(row.names["weight"], self.formula),
            seconds=2.5,
            fills=True,
        )
        self.play(Draw(ceiling), Appear(one))

    def plain(self) -> None:
        whole = self.data.whole
        self.play(Swap(self.formula, [self.sum, self.blend]), seconds=0.8)
        self.play(self._add(whole, self.heights), seconds=4, fills=True)
        self.expected = self._answer(690, "plain", whole, self.data.answer, self.theme.text)
        self.play(Appear(self.expected))

    def hide(self) -> None:
        row, first = self.line, self.data.steps[0]
        later = range(first.columns.stop, len(self.scores))
        name, self.max_name = (
            self.max_name,
            self.label("running_max", self.theme.secondary).at((_SIDE, 190), "left"),
        )
        for tally in (self.sum, self.blend):
            tally.write(None)
        self.play(
            Vanish(row.bars, self.sum.segments, self.blend.segments, self.max), Swap(name, self.max_name)
        )
        self.frame = rect(row.span(first.columns), stroke=self.theme.on_chip, width=3, radius=10)
        self.play(Draw(self.frame), seconds=1.5, fills=True)
        leaving = (
            Together(Vanish(row.numbers(range(i, i + 1))), Dim(row.cells(range(i, i + 1)))) for i in later
        )
        self.play(Stagger(leaving), seconds=2, fills=True)

    def first_tile(self) -> None:
        first = self.data.steps[0]
        self.max.set_text(written(first.running_max[0], 1))
        self.heights = np.zeros(len(self.scores))
        self.line.raise_bars(self.heights)
        self.play(Send(self._highest(first), self.max), seconds=2, fills=True)
        self.play(self._weigh(first, first), seconds=2, fills=True)

    def fold(self) -> None:
        first = self.data.steps[0]
        self.play(self._add(first, self.heights), seconds=3, fills=True)
        self.play(self._drop(first), seconds=2, fills=True)

    def jump(self) -> None:
        steps, jump = self.data.steps, self.data.jump
        for index in range(1, jump):
            self.play(self._whole_step(index), seconds=2)
        step, theme = steps[jump], self.theme
        self.play(self._arrive(step), seconds=1.5)
        self.play(self._weigh(step, steps[jump - 1]), seconds=2, fills=True)
        self.play(Recolor(self._too_tall(step), theme.waste), seconds=1.5, fills=True)

    def factor(self) -> None:
        theme, step = self.theme, self.data.steps[self.data.jump]
        self.play(self._new_max(step), seconds=1.5, fills=True)
        formula = self.label(
            "factor",
            theme.secondary,
            LARGE,
            old=written(self.data.old_max, 1),
            new=written(self.data.new_max, 1),
        )
        self.multiplier = Label(f"×{written(self.data.factor, 3)}", theme.control, HERO, "bold")
        self.correction = VGroup(formula.at((_SIDE, 410), "left"), self.multiplier.at((_SIDE, 500), "left"))
        earlier = self.line.bars[: step.columns.start]
        self.play(Pulse(earlier, stroke=theme.control), Appear(formula), seconds=2, fills=True)
        self.play(Appear(self.multiplier))

    def rescale(self) -> None:
        targets = [
            Label(self.multiplier.text, self.theme.control, LARGE, "bold").at((PLOT.center[0], y))
            for y in (788, 878)
        ]
        self.play(*(Send(self.multiplier, target, absorb=True) for target in targets), seconds=1.3)
        self.play(self._shrink(self.data.jump), seconds=3.5, fills=True)

    def join(self) -> None:
        step = self.data.steps[self.data.jump]
        self.play(self._add(step, self.heights), Vanish(self.correction), seconds=2.5, fills=True)
        self.play(self._drop(step))

    def rest(self) -> None:
        for index in range(self.data.jump + 1, len(self.data.steps)):
            self.play(self._whole_step(index), seconds=4, fills=True)
        self.play(Vanish(self.frame), seconds=0.4)

    def divide(self) -> None:
        last = self.data.steps[-1]
        self.found = self._answer(410, "tiled", last, self.data.tiled_answer, self.theme.lanes)
        flights = (Send(tally.figure, self.found[1], absorb=True) for tally in (self.blend, self.sum))
        self.play(InTurn(*flights), seconds=2, fills=True)
        self.play(Appear(self.found))
        self.play(Recolor(self.expected[2], self.theme.lanes), seconds=1.5, fills=True)

    def compare(self) -> None:
        row, theme, everything = self.line, self.theme, range(len(self.scores))
        weights = self.data.whole.weights[0].tolist()
        self.outlines = [
            rect(row.bar_box(i, w), stroke=theme.text, width=3, radius=4) for i, w in enumerate(weights)
        ]
        landing = (Appear(outline, offset=(0, -60)) for outline in self.outlines)
        self.play(
            Appear(row.numbers(everything)),
            Dim(row.cells(everything), level=1),
            Recolor(row.bars, theme.tint(theme.on_chip, 0.55)),
        )
        self.play(Stagger(landing), seconds=3, fills=True)
        self.play(Appear(self.label("name", theme.text, FIGURE, "bold").at((PLOT.center[0], 320))))

    def _lay_tallies(self) -> None:
        theme, steps, count = self.theme, self.data.steps, len(self.scores)
        most = max(step.running_sum[0] for step in steps), max(step.accumulator[0, 0] for step in steps)
        self.sum = Tally(760, self.word("sum"), count, most[0], theme.on_chip, theme)
        self.blend = Tally(850, self.word("blend"), count, most[1], theme.off_chip, theme)

    def _answer(self, top: float, key: str, step: TileStep, answer: float, color: str) -> VGroup:
        totals = {"blend": written(step.accumulator[0, 0], 3), "sum": written(step.running_sum[0], 3)}
        division = Label(self.word("division", **totals), self.theme.text, LARGE)
        return VGroup(
            self.label(key, self.theme.secondary).at((_SIDE, top), "left"),
            division.at((_SIDE, top + 56), "left"),
            Label(written(answer, 2), color, HERO, "bold").at((_SIDE, top + 146), "left"),
        )

    def _highest(self, step: TileStep) -> Label:
        return self.line.scores.numbers[0][step.columns[int(step.scores.argmax())]]

    def _too_tall(self, step: TileStep) -> list[Shape]:
        return [self.line.bars[i] for i in step.columns if self.heights[i] > 1]

    def _reshape(self, heights: Array) -> Motion:
        start, self.heights = self.heights, heights
        return Process(lambda amount: self.line.raise_bars(start * (1 - amount) + heights * amount), ease)

    def _arrive(self, step: TileStep) -> Motion:
        old, self.frame = (
            self.frame,
            rect(self.line.span(step.columns), stroke=self.theme.on_chip, width=3, radius=10),
        )
        shown = Together(Appear(self.line.numbers(step.columns)), Dim(self.line.cells(step.columns), level=1))
        return InTurn(Morph(old, self.frame), shown)

    def _weigh(self, step: TileStep, against: TileStep) -> Motion:
        """This tile's bars rise, measured against the maximum as it stood at `against`."""
        heights = self.heights.copy()
        heights[step.columns] = np.exp(step.scores[0] - against.running_max[0])
        bars = [self.line.bars[i] for i in step.columns]
        return Together(Do(partial(self.put, bars)), self._reshape(heights))

    def _new_max(self, step: TileStep) -> Motion:
        old, self.max = (
            self.max,
            Label(written(step.running_max[0], 1), self.theme.text, HERO, "bold", tabular=True),
        )
        return Together(Vanish(old), Send(self._highest(step), self.max.at((_SIDE, 270), "left")))

    def _shrink(self, index: int) -> Motion:
        before, step = self.data.steps[index - 1 : index + 1]
        factor, folded = step.rescale[0], self.heights[: step.columns.start]

        def show(amount: float) -> None:
            scale = 1 + (factor - 1) * amount
            self.sum.lay(folded * scale)
            self.blend.lay(folded * scale * self.values[: len(folded)])
            self.sum.write(before.running_sum[0] * scale)
            self.blend.write(before.accumulator[0, 0] * scale)

        calmed = Recolor(self._too_tall(step), self.theme.on_chip)
        return Together(Process(show, ease), calmed, self._reshape(self.heights * factor))

    def _add(self, step: TileStep, weights: Array) -> Motion:
        """A tile's weights fly to the sum, and its weighted values to the blend."""
        row, stop = self.line, step.columns.stop
        return InTurn(
            Do(partial(self.sum.lay, weights[:stop])),
            Do(partial(self.blend.lay, (weights * self.values)[:stop])),
            Stagger((Send(row.bars[i], self.sum.segments[i]) for i in step.columns), span=0.6),
            Do(partial(self.sum.write, step.running_sum[0])),
            Stagger((Send(row.values.cells[0][i], self.blend.segments[i]) for i in step.columns), span=0.6),
            Do(partial(self.blend.write, step.accumulator[0, 0])),
        )

    def _drop(self, step: TileStep) -> Motion:
        """The tile is forgotten. Hollow bars stay, to show what the sums stand for."""
        row, theme = self.line, self.theme
        hollow = Recolor(
            [row.bars[i] for i in step.columns],
            theme.tint(theme.on_chip, 0.1),
            theme.tint(theme.on_chip, 0.6),
        )
        return Together(Vanish(row.numbers(step.columns)), Dim(row.cells(step.columns)), hollow)

    def _whole_step(self, index: int) -> Motion:
        before, step = self.data.steps[index - 1 : index + 1]
        moves = [self._arrive(step), self._weigh(step, before)]
        if step.rescale[0] < 1:
            factor = Label(f"×{written(step.rescale[0], 3)}", self.theme.control, HERO, "bold").at(
                (_SIDE, 500), "left"
            )
            moves += [Together(self._new_max(step), Appear(factor)), self._shrink(index)]
            return InTurn(*moves, self._add(step, self.heights), Together(self._drop(step), Vanish(factor)))
        return InTurn(*moves, self._add(step, self.heights), self._drop(step))
