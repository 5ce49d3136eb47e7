"""The same graph run eagerly and compiled, with its bytes counted and its kernels timed."""

from itertools import accumulate

from manim import VGroup

from gpumodel.printing import number_and_unit
from gpumodel.simulators.operator_graph import FEED_FORWARD_PYTORCH
from gpuscenes.kinds.performance.graph_fusion.data import GraphFusionData, Run
from gpuscenes.kinds.performance.graph_fusion.floor import CODE, Floor
from gpuscenes.kinds.performance.graph_fusion.kernels import Kernels
from gpuscenes.kit import (
    APART,
    CONTENT,
    Appear,
    Draw,
    Grow,
    InTurn,
    Recolor,
    Stage,
    Stagger,
    Vanish,
    right_of,
    view,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.timeline import Span, Timeline


class Drawing(Stage[GraphFusionData]):
    @view
    def floor(self) -> Floor:
        return Floor(self)

    @view
    def kernels(self) -> Kernels:
        return Kernels(self, self.floor)

    @view
    def cut(self) -> VGroup:
        return self.floor.cut(self.data.break_at)

    @view
    def timeline(self) -> Timeline:
        spans = []
        for track, run in enumerate((self.data.eager, self.data.compiled)):
            times = [cost.time_floor.to("s") for cost in run.costs]
            for kernel, time, stop in zip(run.kernels, times, accumulate(times), strict=True):
                words = self.word("matmul") if kernel.multiply_adds else ""
                spans.append(Span(track, stop - time, stop, self.floor.color(kernel.operations[0]), words))
        room = CONTENT.inset(APART * 1.8, APART * 2.8).moved(-APART * 1.8)
        return Timeline(room, [self.word("eager"), self.word("compiled")], spans, self.theme)

    def graph(self) -> None:
        floor = self.floor
        code = Listing(CODE, FEED_FORWARD_PYTORCH.splitlines(), self.theme, "python", FIGURE)
        self.switch_to(floor)
        self.cut_to(CODE, floor.chip, fill=1, most=1)
        self.play(Appear(self.passing(code), self.passing(code.cursor), floor.chip))
        for line in range(len(code.lines)):
            arriving = Stagger(Appear(node, offset=(0, -24)) for node in floor.nodes_of(line))
            self.play(InTurn(code.point_at(line), arriving, shares=(1, 3)), seconds=1.1, fills=True)

    def eager(self) -> None:
        self.play(
            self.pull_back(), Appear(self.floor.memory, self.floor.inputs), self.note("model"), seconds=1.3
        )
        self._count(self.data.eager)

    def capture(self) -> None:
        floor = self.floor
        self.play(self.spotlight(floor.chip, floor.nodes), seconds=0.7)
        self.play(InTurn(*map(Draw, floor.edges)), seconds=3, fills=True)

    def fuse(self) -> None:
        theme, kernels, run = self.theme, self.kernels, self.data.compiled
        needless = self.floor.unused_by(run)
        self.play(self.look_at(self.floor.near(2)), seconds=1.2)
        self.play(
            Recolor([tensor[0] for tensor in needless], theme.tint(theme.waste, 0.4), theme.waste),
            seconds=1.2,
            fills=True,
        )
        self.play(kernels.regroup(run), Vanish(needless), seconds=2, fills=True)
        self.play(self.pull_back(), Stagger(map(Appear, kernels.name_makers())), seconds=1.5)

    def compiled(self) -> None:
        self._count(self.data.compiled)

    def timing(self) -> None:
        timeline = self.timeline
        self.switch_to(timeline)
        self.play(Appear(timeline.frame), self.note("on_paper"), seconds=0.6)
        self.play(timeline.run_to(), seconds=4, fills=True)
        runs = zip((self.data.eager, self.data.compiled), timeline.tracks, strict=True)
        unit = number_and_unit(self.data.eager.time)[1]
        times = [right_of(self.text.number(run.time, unit=unit, digits=3), track) for run, track in runs]
        self.play(
            Appear(times), self.hero.show(self.data.gain, self.word("gain"), self.theme.lanes, digits=2)
        )

    def graph_break(self) -> None:
        floor, kernels, run, at = self.floor, self.kernels, self.data.broken, self.data.break_at
        self.switch_to(floor)
        parted = [kernel for kernel in run.kernels if kernel not in kernels.makers]
        gone = [maker for kernel, maker in kernels.makers.items() if kernel not in run.kernels]
        self.play(
            self.look_at(floor.near(at)), self.note("model"), Vanish(gone, floor.edges[at - 1]), seconds=1.2
        )
        self.play(Draw(self.cut))
        self.play(kernels.regroup(run), Grow(floor.result_of(at - 1)), seconds=1.5)
        self.play(InTurn(*map(kernels.work, parted)), seconds=3, fills=True)

    def mended(self) -> None:
        floor, kernels, run = self.floor, self.kernels, self.data.compiled
        self.play(Vanish(self.cut, floor.result_of(self.data.break_at - 1)), kernels.regroup(run))
        self.play(self.pull_back(), Appear(kernels.makers.values(), floor.edges), seconds=1.2)
        self.play(kernels.run(run), seconds=5, fills=True)

    def _count(self, run: Run) -> None:
        kernels, running = self.kernels, self.kernels.run(run)
        words = self.word("moved_by", count=run.launches, kernels=self.word("kernels", count=run.launches))
        self.play(
            self.hero.follow(lambda: kernels.moved, words, self.theme.link), running, seconds=6, fills=True
        )
        self.linger(0.6)
