"""The same graph run twice, with a ledger of its bytes and kernels."""

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.simulators.operator_graph import FEED_FORWARD_PYTORCH, Kernel
from gpuscenes.geometry import Box
from gpuscenes.kinds.performance.graph_fusion.data import GraphFusionData, Run
from gpuscenes.kinds.performance.graph_fusion.floor import CHIP, MEMORY, Floor
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph
from gpuscenes.parts.label import SMALL, Label, beside
from gpuscenes.parts.paint import BEHIND, Things, box_of, layer
from gpuscenes.parts.shapes import dashed, panel, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout

_CODE = Box(40, 160, 860, 200)
_LEDGER = Box(1110, 170, 560, 180)


class Drawing(Stage[GraphFusionData]):
    def graph(self) -> None:
        theme, graph = self.theme, self.data.graph
        self.floor = floor = Floor(graph, self.data.element, theme)
        code = Listing(_CODE, FEED_FORWARD_PYTORCH.splitlines(), theme, "python", 34)
        bands = layer(
            [panel(CHIP, theme), rect(MEMORY, theme.tint(theme.off_chip, 0.08), theme.off_chip, radius=12)],
            BEHIND,
        )
        names = (
            self.label("chip", theme.lanes, SMALL).at(CHIP.at(0, 0, 20, 32), "left"),
            self.label("memory", theme.off_chip, SMALL).at(MEMORY.at(0, 1, 20, -30), "left"),
        )
        given = [floor.tensors[name] for name in floor.given]
        self.play(Appear(bands, names, code, given, floor.names), self.note("model"), seconds=0.8)
        self.play(Appear(code.cursor), seconds=0.3)
        for line in range(len(code.lines)):
            nodes = [
                node for node, step in zip(floor.nodes, graph.operations, strict=True) if step.line == line
            ]
            arriving = Stagger(Appear(node, offset=(0, -24)) for node in nodes)
            self.play(InTurn(code.point_at(line), arriving, shares=(1, 3)), seconds=1.1, fills=True)
        self.play(Vanish(code.cursor), seconds=0.3)

    def eager(self) -> None:
        run = self.data.eager
        self.frames = {kernel: self.floor.frame(kernel) for kernel in run.kernels}
        self.roads = {kernel: self.floor.roads(kernel) for kernel in run.kernels}
        self.tallies: list[Things] = []
        self._count(run, 0, self._heading("eager", 0))

    def capture(self) -> None:
        self.edges = self.floor.edges()
        self.play(InTurn(*map(Draw, self.edges)), seconds=3, fills=True)

    def fuse(self) -> None:
        theme, floor, run = self.theme, self.floor, self.data.compiled
        kept = {name for kernel in run.kernels for name in kernel.reads + kernel.writes}
        needless = [tensor for name, tensor in floor.tensors.items() if name not in kept]
        self.play(
            Recolor([t[0] for t in needless], theme.tint(theme.waste, 0.4), theme.waste),
            seconds=1.2,
            fills=True,
        )
        self.play(self._regroup(run), Vanish(needless), seconds=2, fills=True)
        self.makers = {kernel: self._maker(kernel) for kernel in run.kernels}
        self.play(Stagger(map(Appear, self.makers.values())), seconds=1, fills=True)

    def compiled(self) -> None:
        self._count(self.data.compiled, 1, self._heading("compiled", 1))

    def timing(self) -> None:
        theme, runs = self.theme, (self.data.eager, self.data.compiled)
        self.bars: list[VGroup] = []
        self.play(Vanish(self.tallies), self.note("on_paper"), seconds=0.5)
        self.tallies = []
        for run, row in zip(runs, _LEDGER.rows(2, 30), strict=True):
            bars, left = [], row.left
            for kernel, cost in zip(run.kernels, run.costs, strict=True):
                width = row.width * float(cost.time_floor / runs[0].time)
                color = self.floor.color(kernel.operations[0])
                bars.append(rect(Box(left, row.top, width, row.height), color, theme.background, radius=3))
                left += width
            time = beside(Label(printed(run.time, "ms", 3), theme.text, 36, "bold"), box_of(bars), "right")
            self.play(
                InTurn(*(Grow(bar, origin=box_of(bar).at(0, 0.5)) for bar in bars)), seconds=1.8, fills=True
            )
            self.play(Appear(time), seconds=0.4)
            self.bars.append(VGroup(*bars))
            self.tallies.append(VGroup(*bars, time))

    def graph_break(self) -> None:
        theme, floor, run, cut = self.theme, self.floor, self.data.broken, self.data.break_at
        x = floor.slots[cut].left
        mark = dashed([(x, CHIP.top + 52), (x, CHIP.bottom)], theme.waste, 5)
        words = self.label("graph_break", theme.waste, face="mono").at((x, CHIP.top + 28))
        back = floor.tensors[self.data.graph.operations[cut - 1].output]
        gone = [maker for kernel, maker in self.makers.items() if kernel not in run.kernels]
        old, self.tallies = self.tallies, [self._tally(self.data.eager, 0), self._tally(run, 1)]
        self.damage = [mark, words, back]
        self.play(InTurn(Vanish(gone, self.edges[cut - 1]), Draw(mark, words)))
        self.play(self._regroup(run), Grow(back), Swap(old, self.tallies), self.note("model"), seconds=1.5)
        parted = [kernel for kernel in run.kernels if kernel not in self.makers]
        self.play(InTurn(*map(self._work, parted)), seconds=3, fills=True)

    def mended(self) -> None:
        if self.performed[-2:-1] != ["graph_break"]:
            self.graph_break()
        run = self.data.compiled
        self.play(Vanish(self.damage, self.tallies.pop()), self._regroup(run))
        self.play(Appear(list(self.makers.values()), self.edges), seconds=0.5)
        self._count(run, 1)

    def _maker(self, kernel: Kernel) -> Label:
        key, color = (
            "library" if kernel.multiply_adds else "generated",
            self.floor.color(kernel.operations[0]),
        )
        return beside(
            self.label(key, color, SMALL, "bold", max_width=140), box_of(self.frames[kernel]), "above", 18
        )

    def _regroup(self, run: Run) -> Motion:
        """The frames of the kernels on stage merge or part into those of `run`."""
        frames, roads, floor = self.frames, self.roads, self.floor
        self.frames = {kernel: frames.get(kernel, floor.frame(kernel)) for kernel in run.kernels}
        self.roads = {kernel: roads.get(kernel, floor.roads(kernel)) for kernel in run.kernels}
        leaving = [kernel for kernel in frames if kernel not in self.frames]
        arriving = [kernel for kernel in self.frames if kernel not in frames]
        merges = [
            Morph(
                [frames[old] for old in leaving if set(old.operations) & set(new.operations)],
                self.frames[new],
            )
            for new in arriving
        ]
        return Together(*merges, Swap([roads[k] for k in leaving], [self.roads[k] for k in arriving]))

    def _work(self, kernel: Kernel) -> Motion:
        floor, theme = self.floor, self.theme
        pills = [floor.nodes[n][0] for n in kernel.operations]
        return Together(
            Appear(self.frames[kernel], self.roads[kernel], [floor.tensors[name] for name in kernel.writes]),
            Flow(floor.reads(kernel) + floor.writes(kernel), theme.link, speed=420, spacing=44, radius=8),
            Pulse(pills, stroke=theme.text),
        )

    def _tally(self, run: Run, row: int) -> tuple[Readout, Readout]:
        theme, y = self.theme, _LEDGER.rows(2, 30)[row].bottom - 8
        moved = Readout((_LEDGER.left, y), "", "", theme.link, size=80).show_figure(run.bytes)
        kernels = Readout(
            (_LEDGER.left + 410, y),
            str(run.launches),
            self.word("kernels", count=run.launches),
            theme.text,
            theme.secondary,
            80,
        )
        return moved, kernels

    def _heading(self, key: str, row: int) -> Label:
        return beside(self.label(key, max_width=170), _LEDGER.rows(2, 30)[row], "left", 24)

    def _count(self, run: Run, row: int, *heading: Label) -> None:
        moved, kernels = tally = self._tally(run, row)
        self.tallies.append(tally)
        words = [self.word("kernels", count=done) for done in range(run.launches + 1)]

        def show(done: int) -> None:
            moved.show_figure(
                sum((cost.bytes for cost in run.costs[:done]), Figure.of(0, "B")).written("decimal")
            )
            kernels.show(str(done), words[done])

        def counted(done: int, kernel: Kernel) -> Motion:
            return InTurn(self._work(kernel), Do(lambda: show(done)))

        show(0)
        self.play(Appear(heading, tally), seconds=0.4)
        turns = (counted(n + 1, kernel) for n, kernel in enumerate(run.kernels))
        self.play(InTurn(*turns), seconds=6, fills=True)
        self.linger(0.6)
