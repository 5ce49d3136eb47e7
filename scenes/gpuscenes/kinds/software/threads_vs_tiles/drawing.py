"""One thread, then one program, then every one of each."""

from manim import VGroup

from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kinds.software.threads_vs_tiles.inside import Block, Stencil
from gpuscenes.kinds.software.threads_vs_tiles.launch import Programs, Threads
from gpuscenes.kinds.software.threads_vs_tiles.walk import Walk
from gpuscenes.kit import (
    Appear,
    Become,
    Grow,
    InTurn,
    Morph,
    Motion,
    Schedule,
    Stage,
    Stagger,
    Things,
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
    def launch(self) -> list[Things]:
        return [self.cuda, self.triton]

    @view
    def stencil(self) -> Stencil:
        return Stencil(self)

    @view
    def opened(self) -> Block:
        return Block(self)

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
        sums, positions = self.walk.lists.c.items, self.walk.index.items
        self.switch_to(self.launch, keep=[sums, positions])
        mine = triton.owners[data.followed]
        self.play(Morph(sums, triton.sums(data.written(data.followed))), Become(positions, mine), seconds=1.3)
        self.play(
            Appear(triton.name, triton.places),
            Stagger(Grow(each) for each in triton.owners if each is not mine),
        )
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
        stencil, last = self.stencil, self.triton.owners[-1]
        self.play(self.pull_back(), self._last_block(), seconds=0.8)
        self.switch_to(stencil, keep=last)
        self.play(Become(last, stencil.frame), Schedule((0.7, 1, Appear(stencil.tile, stencil.memory))))
        self.play(stencil.cut(), seconds=3, fills=True)
        self.play(stencil.store(), seconds=2.5, fills=True)

    def underneath(self) -> None:
        triton, block = self.triton, self.opened
        self.switch_to(self.launch)
        self.play(
            triton.run(self.data.programs - 1),
            InTurn(Vanish(self.guarded[0]), self.cuda.verdict("by_you")),
            seconds=1.3,
        )
        mine = triton.owners[self.data.followed]
        self.switch_to(block, keep=mine)
        self.play(
            Become(mine, block.frame), Schedule((0.7, 1, Appear(block.name, block.tile, block.tile_name)))
        )
        self.play(Appear(block.new_name), Stagger(map(Grow, block.threads)), seconds=1.2, fills=True)
        self.play(block.deal(), Schedule((0, 0.2, Appear(block.verdict))), seconds=3, fills=True)

    def _last_block(self) -> Motion:
        return self.cuda.run(range(self.data.threads - self.data.parameters.block, self.data.threads))
