"""Plain softmax, then the same row a tile at a time."""

from gpumodel.simulators.attention import TileStep
from gpuscenes.kinds.attention.online_softmax.data import SoftmaxData
from gpuscenes.kinds.attention.online_softmax.row import Kept, Row
from gpuscenes.kit import Appear, Draw, Motion, Pulse, Recolor, Stage, Stagger, Vanish, view
from gpuscenes.widgets.matrix import written


class Drawing(Stage[SoftmaxData]):
    @view
    def kept(self) -> Kept:
        return Kept(self)

    @view
    def line(self) -> Row:
        return Row(self, self.kept)

    def row(self) -> None:
        line = self.line
        self.cut_to(line.scores, line.values, line.names, most=1)
        self.play(self.carry_on(row=line.row), self.note("illustrative"), seconds=1.2)
        self.play(Appear(line.scores, line.names[0]), line.rise(), seconds=2, fills=True)
        self.play(Appear(line.values, line.names[1]), seconds=1.5, fills=True)

    def weights(self) -> None:
        line, kept = self.line, self.kept
        self.play(self.pull_back())
        self.play(line.note_max(self.data.whole), Appear(kept.names[0]), seconds=1.5, fills=True)
        self.play(
            line.exponentiate(),
            Appear(self.passing(kept.remark("formula", self.theme.on_chip))),
            seconds=2.5,
            fills=True,
        )
        self.play(Draw(line.ceiling))

    def plain(self) -> None:
        self.play(Appear(self.kept.names), seconds=0.5)
        self.play(self.line.add(self.data.whole), seconds=5, fills=True)
        self.play(self._answer(self.data.whole, self.data.answer, "plain"))

    def hide(self) -> None:
        line, kept, steps = self.line, self.kept, self.data.steps
        self.play(Vanish(line.bars, kept.segments, kept.figures), Draw(line.frame))
        self.play(Stagger(line.conceal(step.columns) for step in steps[1:]), seconds=3, fills=True)

    def first_tile(self) -> None:
        line, first = self.line, self.data.steps[0]
        self.play(line.note_max(first), seconds=1.5, fills=True)
        self.play(
            self.focus(line.frame, line.names, keep=[line.tile(first), line.ceiling]),
            self.hero.show(written(self.data.old_max, 1), self.word("running_max")),
        )
        self.play(line.weigh(first, first), seconds=2, fills=True)

    def fold(self) -> None:
        line, first = self.line, self.data.steps[0]
        self.play(self.pull_back())
        self.play(line.add(first), seconds=2.5, fills=True)
        self.play(line.drop(first), Draw(self.kept.frame), seconds=1.5, fills=True)

    def jump(self) -> None:
        line, jump = self.line, self.data.jump
        before, step = self.data.steps[jump - 1 : jump + 1]
        for index in range(1, jump):
            self.play(line.whole_step(index), seconds=2)
        self.play(line.arrive(step), seconds=1.2)
        self.play(self.focus(line.frame, keep=[line.tile(step), line.bars, line.ceiling]))
        self.play(line.weigh(step, before), seconds=2, fills=True)
        self.play(
            Recolor(line.too_tall(step, before), self.theme.waste),
            self.hero.show(written(self.data.new_max, 1), self.word("record"), self.theme.waste),
        )

    def factor(self) -> None:
        line, data, color = self.line, self.data, self.theme.control
        step = data.steps[data.jump]
        self.play(self.pull_back())
        self.play(line.note_max(step))
        self.play(
            Appear(self.passing(self.kept.remark("identity"))),
            Pulse(line.bars[: step.columns.start], stroke=color),
            seconds=3,
            fills=True,
        )
        working = self.word("factor", old=written(data.old_max, 1), new=written(data.new_max, 1))
        self.play(self.hero.show(self.word("times", factor=written(data.factor, 3)), working, color))

    def rescale(self) -> None:
        before, step = self.data.steps[self.data.jump - 1 : self.data.jump + 1]
        self.hero.keep()
        line, kept = self.line, self.kept
        self.play(self.focus(line.bars[: step.columns.start], kept.frame, keep=[line, kept], most=1.3))
        self.play(line.shrink(step, before), seconds=4, fills=True)

    def join(self) -> None:
        step = self.data.steps[self.data.jump]
        self.play(self.pull_back(), seconds=0.8)
        self.play(self.line.add(step), seconds=2.5, fills=True)
        self.play(self.line.drop(step), seconds=0.8)

    def rest(self) -> None:
        for index in range(self.data.jump + 1, len(self.data.steps)):
            self.play(self.line.whole_step(index), seconds=5, fills=True)
        self.play(Vanish(self.line.frame), seconds=0.4)

    def divide(self) -> None:
        kept = self.kept
        copies, measuring = kept.measure()
        self.passing(copies)
        self.play(self.spotlight(kept))
        self.play(measuring, seconds=2.5, fills=True)
        self.play(self._answer(self.data.steps[-1], self.data.tiled_answer, "tiled"))
        self.play(
            Appear(self.passing(kept.remark("before", self.theme.lanes, answer=written(self.data.answer, 2))))
        )

    def compare(self) -> None:
        line, theme = self.line, self.theme
        self.play(
            self.pull_back(),
            line.reveal(range(len(line.bars))),
            Recolor(line.bars, theme.tint(theme.on_chip, 0.7)),
        )
        self.play(
            Stagger(Appear(outline, offset=(0, -60)) for outline in line.plain_outlines()),
            seconds=3,
            fills=True,
        )
        self.play(Appear(line.title()))

    def _answer(self, step: TileStep, answer: float, key: str) -> Motion:
        working = self.word(
            "division", blend=written(step.accumulator[0, 0], 2), sum=written(step.running_sum[0], 2)
        )
        return self.hero.show(written(answer, 2), self.word(key), self.theme.lanes, working=working)
