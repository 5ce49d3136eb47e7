"""Two listings, each above its own copy of the lists."""

from collections.abc import Iterable
from typing import Literal

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA, VECTOR_ADD_TRITON
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kinds.software.tiled_lists import TiledLists, written
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, Label
from gpuscenes.parts.paint import Things, box_of, center_on
from gpuscenes.parts.shapes import rect
from gpuscenes.stage import Stage
from gpuscenes.theme import Theme
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout

_LINE_PITCH = 42
_OWNERS_TOP, _OWNER_HEIGHT = 574, 46
_VERDICT_BASELINE = 918


class _Side:
    def __init__(
        self,
        box: Box,
        source: str,
        language: Literal["cuda", "python"],
        values: ListSum,
        block: int,
        theme: Theme,
    ) -> None:
        lines = source.splitlines()
        self.box, self._theme = box, theme
        self.code = Listing(Box(box.left, 216, box.width, len(lines) * _LINE_PITCH), lines, theme, language)
        self.lists = TiledLists(Box(box.left + 56, 640, box.width - 60, 200), values, block, theme)
        self.owners: list[VGroup] = []
        self.verdict: Things = []

    def add_owner(self, over: Box, text: str, short: str) -> None:
        theme = self._theme
        pill = rect(
            Box(over.left, _OWNERS_TOP, over.width, _OWNER_HEIGHT), theme.panel, theme.idle, radius=23
        )
        name = Label(text, theme.text, SMALL)
        self.owners.append(
            VGroup(pill, name.set_text(text if name.advance < over.width - 20 else short).inside(pill))
        )

    def waking(self, number: int) -> Motion:
        return Recolor(self.owners[number][0], self._theme.tint(self._theme.lanes, 0.35), self._theme.lanes)

    def adding(self, positions: list[int]) -> Motion:
        lit = Pulse(self.lists.inputs(positions), stroke=self._theme.text)
        return Together(lit, *map(Grow, self.lists.sums(positions)))

    def saying(self, words: Things) -> Motion:
        old, self.verdict = self.verdict, words
        return Swap(old, words)


class Drawing(Stage[ThreadsVsTilesData]):
    def one_thread(self) -> None:
        theme, data = self.theme, self.data
        left, right = CONTENT.columns(2, 50)
        self.cuda = cuda = _Side(left, VECTOR_ADD_CUDA, "cuda", data.lists, data.parameters.block, theme)
        self.triton = triton = _Side(
            right, VECTOR_ADD_TRITON, "python", data.lists, data.parameters.block, theme
        )
        for run in data.runs:
            cuda.add_owner(cuda.lists.column(run.index), str(run.index), str(run.index))
        for number in range(data.programs):
            triton.add_owner(triton.lists.tile(number), self.word("program", number=number), str(number))
        names = [
            self.label(key, theme.lanes, LARGE + 4, "bold").at((side.box.left + 52, 180), "left")
            for key, side in (("cuda", cuda), ("triton", triton))
        ]
        self.first = run = data.runs[1]
        self.mark = cuda.lists.outline(cuda.lists.column(run.index), theme.text)
        center_on(cuda.code.cursor, cuda.code.cursor_place(0))
        self.play(
            Appear(names, [[s.code, s.lists, s.owners] for s in (cuda, triton)]),
            self.note("small"),
            seconds=0.7,
        )
        self.play(Appear(cuda.code.cursor), cuda.waking(run.index), seconds=0.5)
        effects = (
            Together(Draw(self.mark), cuda.saying(self._numbers(cuda, "index", [run.index]))),
            Motion(),
            cuda.adding([run.index]),
        )
        for line, effect in zip(run.lines, effects, strict=True):
            self.play(InTurn(cuda.code.point_at(line - 1), effect), seconds=1.4, fills=True)

    def one_tile(self) -> None:
        triton, trace = self.triton, self.data.traces[0]
        self.tile_mark = triton.lists.outline(triton.lists.tile(0), self.theme.text)
        positions = written(trace["stored"].values, 0)
        loading = {
            name: Pulse([row.cells[position] for position in positions], stroke=self.theme.text)
            for name, row in (("x", triton.lists.a), ("y", triton.lists.b))
        }
        effects: dict[str, Motion] = {
            "start": triton.waking(0),
            "i": Together(
                Draw(self.tile_mark), triton.saying(self._numbers(triton, "index", trace["i"].values))
            ),
            **loading,
            "stored": triton.adding(positions),
        }
        self.play(Appear(triton.code.cursor), seconds=0.3)
        for name, line in trace.items():
            moves = InTurn(triton.code.point_at(line.line - 1), effects.get(name, Motion()), shares=(1, 2))
            self.play(moves, seconds=0.9, fills=True)

    def the_rest(self) -> None:
        data, cuda, triton, theme = self.data, self.cuda, self.triton, self.theme
        counts = [
            side.saying(
                Readout(
                    (side.box.left + 56, _VERDICT_BASELINE),
                    str(count),
                    self.word(key),
                    theme.lanes,
                    theme.secondary,
                    70,
                )
            )
            for side, count, key in ((cuda, data.threads, "threads"), (triton, data.programs, "programs"))
        ]
        block, work = data.parameters.block, []
        for run in data.runs[:-block]:
            if run.index and not run.index % block:
                work.append(self._program(run.index // block))
            if run != self.first:
                work.append(Together(cuda.waking(run.index), cuda.adding([run.index])))
        self.play(Vanish(self.mark, self.tile_mark), *counts, seconds=0.8)
        self.play(Stagger(work), seconds=3, fills=True)

    def the_end(self) -> None:
        data, cuda, triton = self.data, self.cuda, self.triton
        runs, trace = data.runs[-data.parameters.block :], data.traces[-1]
        last = data.programs - 1
        self.marks = [side.lists.outline(side.lists.tile(last), self.theme.text) for side in (cuda, triton)]
        self.play(
            cuda.code.point_at(runs[0].lines[1] - 1),
            triton.code.point_at(trace["mask"].line - 1),
            Draw(self.marks),
            cuda.saying(self._numbers(cuda, "guard", [run.stores for run in runs])),
            triton.saying(self._numbers(triton, "mask", trace["mask"].values)),
        )
        idle = [Recolor(cuda.owners[run.index][0], stroke=self.theme.waste) for run in runs if not run.stores]
        self.play(Appear(cuda.lists.beyond), *idle, seconds=1.5, fills=True)
        self.play(Appear(triton.lists.beyond), seconds=1.5, fills=True)
        self.play(
            cuda.code.point_at(runs[0].lines[-1] - 1),
            triton.code.point_at(trace["stored"].line - 1),
            seconds=0.5,
        )
        working = [Together(cuda.waking(run.index), cuda.adding([run.index])) for run in runs if run.stores]
        self.play(*working, self._program(last), seconds=1.2)

    def underneath(self) -> None:
        theme, cuda, triton = self.theme, self.cuda, self.triton
        dots = []
        for owner in triton.owners:
            cells = box_of(owner[0]).inset(16, 12).columns(self.data.parameters.block, 8)
            dots.append([rect(cell, theme.lanes, radius=4) for cell in cells])
        words = [
            side.saying(
                self.label(key, theme.text, LARGE + 6, "bold").on_baseline(
                    (side.box.left + 56, _VERDICT_BASELINE)
                )
            )
            for side, key in ((cuda, "by_you"), (triton, "by_compiler"))
        ]
        self.play(
            Vanish(self.marks, cuda.code.cursor, triton.code.cursor, [o[1] for o in triton.owners]), *words
        )
        size = self.data.parameters.block
        blocks = [[owner[0] for owner in cuda.owners[n * size : (n + 1) * size]] for n in range(len(dots))]
        self.play(
            Stagger((Send(*pair, bend=0.06) for pair in zip(blocks, dots, strict=True)), span=0.6),
            seconds=3,
            fills=True,
        )

    def _program(self, number: int) -> Motion:
        positions = written(self.data.traces[number]["stored"].values, number * self.data.parameters.block)
        return Together(self.triton.waking(number), self.triton.adding(positions))

    def _numbers(self, side: _Side, key: str, values: Iterable[float | None]) -> Label:
        text = " ".join(f"{value:g}" for value in values)
        shown = f"[{text}]" if side is self.triton else text
        label = self.label(key, self.theme.text, FIGURE, "mono", max_width=side.box.width - 60, values=shown)
        return label.on_baseline((side.box.left + 56, _VERDICT_BASELINE))
