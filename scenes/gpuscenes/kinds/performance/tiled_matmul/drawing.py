"""Why tiles rescue a matrix product, what they cost, and how their loads are hidden."""

from gpumodel.kernels.tiling import Tiling
from gpumodel.printing import printed
from gpuscenes.kinds.performance.tiled_matmul.budget import Budget
from gpuscenes.kinds.performance.tiled_matmul.buffers import Buffers
from gpuscenes.kinds.performance.tiled_matmul.data import TiledMatmulData
from gpuscenes.kinds.performance.tiled_matmul.example import CHIP, Example
from gpuscenes.kinds.performance.tiled_matmul.real import Gain, Neighbours, Tile
from gpuscenes.kit import Appear, Draw, Grow, InTurn, Motion, Send, Stage, Stagger, Vanish, box_of, view
from gpuscenes.widgets.bars import Amount, Bars


class Drawing(Stage[TiledMatmulData]):
    @view
    def example(self) -> Example:
        return Example(self)

    @view
    def fetches(self) -> Bars:
        naive = Amount(
            self.word("naive"), self.data.naive_loads, self.theme.waste, lambda n: printed(round(float(n)))
        )
        tiled = Amount(self.word("tiled"), self.data.tiled_loads, self.theme.lanes, naive.text)
        return Bars(CHIP.inset(0, CHIP.height / 4), [naive, tiled], self.theme)

    @view
    def tile(self) -> Tile:
        return Tile(self)

    @view
    def gain(self) -> Gain:
        return Gain(self)

    @view
    def neighbours(self) -> Neighbours:
        return Neighbours(self)

    @view
    def budget(self) -> Budget:
        return Budget(self)

    @view
    def single(self) -> Buffers:
        return Buffers(self, self.data.alternating, "one_buffer", 0)

    @view
    def double(self) -> Buffers:
        return Buffers(self, self.data.overlapped, "two_buffers", 1)

    def one_cell(self) -> None:
        example = self.example
        self.play(self.carry_on(example=example), self.note("small_note"))
        self.play(example.first_cell(), seconds=4, fills=True)
        self.play(example.write(0, 0), seconds=0.7)

    def naive(self) -> None:
        example, side = self.example, self.data.side
        counter = self.hero.follow(lambda: example.loads, self.word("fetched"), self.theme.link)
        self.play(example.cells(range(side)), counter, seconds=2.5, fills=True)
        self.play(example.cells(range(side, side * side)), seconds=2.5, fills=True)

    def load(self) -> None:
        example = self.example
        self.play(Vanish(example.held, example.places, example.marks, example.c), seconds=0.5)
        example.start_tiles()
        self.play(Appear(example.c, example.held, example.places), Draw(example.marks))
        self.play(example.tile(0, summed=False), seconds=2.5, fills=True)

    def reuse(self) -> None:
        example = self.example
        self.play(self.focus(example.held, example.places, fill=0.92), seconds=1.2)
        self.play(
            example.serve(0),
            self.hero.show(self.data.parameters.small_tile, self.word("uses_each"), self.theme.on_chip),
            seconds=2.5,
            fills=True,
        )
        self.play(
            InTurn(*map(example.serve, range(1, self.data.parameters.small_tile))), seconds=3, fills=True
        )

    def accumulate(self) -> None:
        example, first = self.example, self.data.trace.steps[0]
        self.play(self.pull_back())
        self.play(
            InTurn(*(example.tile(n, summed=True) for n in range(1, self._tiles_across))),
            seconds=3,
            fills=True,
        )
        self.play(example.write(first.rows, first.columns))

    def sweep(self) -> None:
        example = self.example
        self.play(example.tiles_from(self._tiles_across), seconds=3, fills=True)
        self.play(Vanish(example.chip, example.held, example.places, example.marks), seconds=0.5)
        self.play(self.fetches.race(), seconds=1.8, fills=True)

    def intensity(self) -> None:
        gain = self.gain
        self.switch_to(self.tile)
        self.play(Appear(self.tile, gain.chart), self.note("real_note"))
        self.play(Draw(gain.slope), Grow(gain.dot), seconds=2, fills=True)
        self.play(Draw(gain.ridge), seconds=1.5, fills=True)
        self.play(gain.mark_crossing())

    def grow(self) -> None:
        for block in self.data.growth[1:]:
            self.play(self.tile.resize(block), self.gain.climb(block), seconds=1.4, fills=True)
        self.linger()

    def cached(self) -> None:
        neighbours = self.neighbours
        self.switch_to(neighbours)
        self.play(Stagger(map(Grow, neighbours.blocks)), self.note("cache_note"), seconds=1.2)
        self.play(Appear(neighbours.name), neighbours.share(), seconds=5, fills=True)

    def cost(self) -> None:
        budget, block, held = self.budget, self.data.block, self.tile.held
        self.switch_to(self.tile)
        self.play(Vanish(self.gain), self.note("real_note"), seconds=0.5)
        self.play(Appear(budget.stores))
        for source, slot, words in zip(
            (held[:2], held[2:]), budget.admit(block, 0), budget.state(block), strict=True
        ):
            self.play(Send(source, slot), Appear(words), seconds=1.5, fills=True)

    def residents(self) -> None:
        block = self.data.block
        others = [self.budget.admit(block, n) for n in range(1, int(block.occupancy.blocks_per_sm))]
        self.play(self.spotlight(self.budget), seconds=0.5)
        self.play(Stagger(Appear(pair, offset=(40, 0)) for pair in others), seconds=2, fills=True)
        self.play(self._fitting(block))

    def too_big(self) -> None:
        budget, largest = self.budget, self.data.largest
        self.play(
            self.pull_back(), self.tile.resize(largest), Vanish(budget.slots, budget.needs), seconds=1.2
        )
        growing = (Grow(slot, origin=box_of(slot).at(0, 0.5)) for slot in budget.admit(largest, 0))
        self.play(*growing, Appear(budget.state(largest)), seconds=2, fills=True)

    def one_buffer(self) -> None:
        single = self.single
        self.switch_to(single)
        self.cut_to(single, fill=1, most=1)
        self._run(single)

    def two_buffers(self) -> None:
        self.play(self.pull_back())
        self._run(self.double)

    def _run(self, buffers: Buffers) -> None:
        self.play(Appear(buffers.name, buffers.timeline.frame), self.note("time_note"), seconds=0.6)
        self.play(buffers.timeline.run_to(buffers.end), seconds=4.5, fills=True)
        self.play(Appear(buffers.clock), Vanish(buffers.timeline.cursor), seconds=0.5)

    def _fitting(self, block: Tiling) -> Motion:
        blocks = block.occupancy.blocks_per_sm
        return self.hero.show(blocks, self.word("blocks", blocks=blocks))

    @property
    def _tiles_across(self) -> int:
        return self.data.side // self.data.parameters.small_tile
