"""One thread, then one program, then every one of each."""

from manim import VGroup

from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kinds.software.threads_vs_tiles.launch import Programs, Threads
from gpuscenes.kinds.software.tiled_lists import Program, TiledLists, Walk
from gpuscenes.kit import (
    Appear,
    Draw,
    Grow,
    InTurn,
    Motion,
    Pulse,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    view,
)

_FOLLOWED = 1


class Thread(Walk):
    def __init__(self, stage: Stage[ThreadsVsTilesData], lists: TiledLists) -> None:
        lines = [text.removeprefix("  ") for text in VECTOR_ADD_CUDA.splitlines()[2:-1]]
        super().__init__(stage, lists, stage.text.heading("cuda", stage.theme.lanes), lines, "cuda")
        self._run = stage.data.runs[_FOLLOWED]
        self.mark = lists.outline([self._run.index])

    def walk(self) -> list[Motion]:
        theme, lists, at = self.theme, self._lists, [self._run.index]
        index = self.cells(0, at, theme.secondary)
        test = self.cells(2, [self._run.stores], theme.control, flags=True)
        total = self.cells(3, [self.data.lists.c[at[0]]], theme.lanes)
        fetching = Together(*(Send(item, total, absorb=True) for item in lists.inputs(at)))
        return [
            self.at(0, Grow(index), Draw(self.mark), lists.pick(at)),
            self.at(2, Grow(test)),
            InTurn(self.at(3, fetching), Appear(total), Send(total, lists.sums(at)), shares=(4, 1, 3)),
        ]


class Drawing(Stage[ThreadsVsTilesData]):
    @view
    def lists(self) -> TiledLists:
        return TiledLists(self)

    @view
    def thread(self) -> Thread:
        return Thread(self, self.lists)

    @view
    def program(self) -> Program:
        return Program(self, self.lists, self.text.heading("triton", self.theme.lanes), 0)

    @view
    def cuda(self) -> Threads:
        return Threads(self)

    @view
    def triton(self) -> Programs:
        return Programs(self)

    @view
    def guarded(self) -> VGroup:
        return self.cuda.ending(
            "guard", [run.stores for run in self.data.runs[-self.data.parameters.block :]]
        )

    @view
    def masked(self) -> VGroup:
        return self.triton.ending("mask", self.data.traces[-1]["mask"].values)

    def one_thread(self) -> None:
        thread = self.thread
        self.play(self.carry_on(lists=self.lists), self.note("small"))
        self.play(Appear(thread.owner, thread.code, thread.cursor), seconds=1, fills=True)
        for line in thread.walk():
            self.play(line, seconds=1.6, fills=True)

    def positions(self) -> None:
        program = self.program
        self.play(Vanish(self.picture(but=self.lists)), seconds=0.5)
        self.play(Appear(program.owner, program.code, program.cursor), seconds=0.7)
        self.play(program.start(), seconds=1.5, fills=True)
        self.play(program.index(), seconds=2, fills=True)
        subject = program.code.lines[1], program.tiles["i"], program.cursor, program.owner, program.mark
        self.play(self.spotlight(*subject, self.lists.inputs(program.written)), seconds=0.8)
        self.play(
            Stagger(Pulse(cell[0], stroke=self.theme.text) for cell in program.tiles["i"]),
            seconds=1.5,
            fills=True,
        )

    def one_tile(self) -> None:
        self.play(self.pull_back(), self.program.mask())
        self.play(self.program.load(), seconds=3.5, fills=True)
        self.play(self.program.store(), seconds=2.5, fills=True)

    def the_rest(self) -> None:
        cuda, triton, data = self.cuda, self.triton, self.data
        self.switch_to([cuda, triton])
        self.play(Appear(triton.name, triton.places), Stagger(map(Grow, triton.owners)), seconds=1.5)
        self.play(
            Stagger(map(triton.run, range(data.programs - 1)), 0.7),
            Appear(triton.count),
            seconds=2,
            fills=True,
        )
        self.play(Appear(cuda.name, cuda.places, cuda.blocks), Stagger(map(Grow, cuda.owners)))
        self.play(
            cuda.run(range(data.threads - data.parameters.block)), Appear(cuda.count), seconds=2, fills=True
        )

    def guard(self) -> None:
        self.play(
            self.focus(
                self.cuda.last_tile, self.guarded, self.cuda.owners[-self.data.parameters.block :], most=2
            ),
            seconds=1.3,
        )
        self.play(Appear(self.guarded[0]), seconds=1, fills=True)
        self.play(self._last_block(), Appear(self.guarded), seconds=2.5, fills=True)

    def the_end(self) -> None:
        triton = self.triton
        self.play(self._last_block(), Appear(self.guarded), seconds=1)
        self.play(self.focus(triton.last_tile, self.masked, most=2), seconds=1.3)
        self.play(Stagger(map(Appear, self.masked)), seconds=2, fills=True)
        self.play(triton.run(self.data.programs - 1), seconds=1.5, fills=True)

    def underneath(self) -> None:
        self.play(self.pull_back(), Vanish(self.guarded[0], self.masked[0]), seconds=1.2)
        self.play(self.triton.open_up(), seconds=2.5, fills=True)
        self.play(self.cuda.verdict("by_you"), self.triton.verdict("by_compiler"))

    def _last_block(self) -> Motion:
        return self.cuda.run(range(self.data.threads - self.data.parameters.block, self.data.threads))
