"""One thread, then one program, then every one of each."""

from manim import VGroup

from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kinds.software.threads_vs_tiles.launch import Programs, Threads
from gpuscenes.kinds.software.threads_vs_tiles.walk import Walk
from gpuscenes.kit import (
    Appear,
    Grow,
    InTurn,
    Motion,
    Stage,
    Stagger,
    Vanish,
    view,
)


class Drawing(Stage[ThreadsVsTilesData]):
    @view
    def walk(self) -> Walk:
        return Walk(self)

    @view
    def cuda(self) -> Threads:
        return Threads(self)

    @view
    def triton(self) -> Programs:
        return Programs(self)

    @view
    def guarded(self) -> VGroup:
        return self.cuda.ending(
            "guard_rule", [run.stores for run in self.data.runs[-self.data.parameters.block :]]
        )

    @view
    def masked(self) -> VGroup:
        return self.triton.ending("mask_rule", self.data.traces[-1]["mask"].values)

    def one_thread(self) -> None:
        walk = self.walk
        self.play(self.carry_on(lists=walk.lists), self.note("small"))
        self.play(Appear(walk.owners[0], walk.code, walk.code.cursor), seconds=1, fills=True)
        self.play(walk.find_one(), seconds=2, fills=True)
        self.play(walk.add_one(), seconds=3, fills=True)

    def positions(self) -> None:
        walk = self.walk
        self.play(walk.change_language(), seconds=1.5)
        self.play(walk.find_start(), seconds=2.5, fills=True)
        self.play(walk.count_on(), seconds=3, fills=True)
        self.linger(2, fills=True)

    def one_tile(self) -> None:
        self.play(self.walk.turn_page(), self.walk.make_room(), seconds=1.6)
        self.play(self.walk.load(), seconds=3, fills=True)
        self.play(self.walk.store(), seconds=2.5, fills=True)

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
        self.play(Vanish(self.cuda.count), Appear(self.guarded[0]), seconds=1, fills=True)
        self.play(self._last_block(), Appear(self.guarded), seconds=2.5, fills=True)

    def the_end(self) -> None:
        triton = self.triton
        self.play(
            self._last_block(), InTurn(Vanish(self.cuda.count, triton.count), Appear(self.guarded)), seconds=1
        )
        self.play(
            self.focus(
                triton.last_tile,
                self.masked,
                self.cuda.last_tile,
                self.guarded,
                keep=[self.cuda.name, triton.name],
                fill=1,
            ),
            seconds=1.3,
        )
        self.play(Appear(self.masked[0]), triton.wear_mask(), seconds=2, fills=True)
        self.play(Appear(self.masked), seconds=0.6)
        self.play(triton.run(self.data.programs - 1), seconds=1.5, fills=True)

    def underneath(self) -> None:
        self.play(self.pull_back(), Vanish(self.guarded[0], self.masked[0]), seconds=1.2)
        self.play(self.triton.open_up(), seconds=2.5, fills=True)
        self.play(self.cuda.verdict("by_you"), self.triton.verdict("by_compiler"))

    def _last_block(self) -> Motion:
        return self.cuda.run(range(self.data.threads - self.data.parameters.block, self.data.threads))
