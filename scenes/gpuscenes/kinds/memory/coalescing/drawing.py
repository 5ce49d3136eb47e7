"""A warp's addresses land on sectors, and the stride decides how much of the pipe is useful."""

from gpumodel.kernels.loads import WarpLoad
from gpuscenes.kinds.memory.coalescing.data import CoalescingData
from gpuscenes.kinds.memory.coalescing.haul import Haul
from gpuscenes.kinds.memory.coalescing.sectors import Sectors
from gpuscenes.kit import Appear, Draw, Grow, InTurn, Schedule, Stage, Stagger, view


class Drawing(Stage[CoalescingData]):
    @view
    def grid(self) -> Sectors:
        return Sectors(self)

    @view
    def haul(self) -> Haul:
        return Haul(self)

    def addresses(self) -> None:
        grid = self.grid
        self.switch_to(grid)
        self.play(
            Stagger(map(Grow, grid.warp.cells)), Appear(grid.names[0], grid.code), seconds=2, fills=True
        )
        self.play(Appear(grid.cells, grid.names[1]), self.note("one_load"), seconds=2, fills=True)

    def one_sector(self) -> None:
        grid = self.grid
        self.play(self.look_at(grid.corner, most=2.5), Appear(grid.frames), seconds=1.5)
        self.play(self.term("sector", grid.first_sector, self.theme.link, "above", stays=False))
        floats = self.hero.show(self.data.floats_per_sector, self.word("floats"), self.theme.waste)
        self.play(grid.ask_one(), Schedule((0.6, 1, floats)), seconds=2.5, fills=True)

    def adjacent(self) -> None:
        self.play(self.pull_back())
        self._aim(1, self.data.adjacent)
        self.play(Stagger(map(Draw, self.grid.requests)))

    def merge(self) -> None:
        self.hero.keep()
        self.passing(self.grid.merged)
        self.play(self.grid.merge(), seconds=1.3)
        self.play(self.grid.deliver(), seconds=2.5, fills=True)
        self.play(self.term("coalesced", self.grid.gap, self.theme.lanes, "above", stays=False))

    def every_other(self) -> None:
        self._aim(2, self.data.every_other)

    def spread(self) -> None:
        for stride, load in self.data.spreading:
            self._aim(stride, load)
        self.play(Draw(self.passing(self.grid.stride_mark(self.data.parameters.stride))))

    def prediction(self) -> None:
        haul = self.haul
        self.switch_to(haul)
        self.play(Appear(haul), haul.run(), self.note("log_scales"), seconds=1.5)
        self.play(haul.sweep(), seconds=6, fills=True)

    def cost(self) -> None:
        haul, data = self.haul, self.data
        rate = self.hero.show(
            data.scattered_bandwidth, self.word("useful"), self.theme.waste, working=self.word("cost_sum")
        )
        self.play(haul.run(data.parameters.stride), Draw(self.passing(haul.mark)), seconds=2, fills=True)
        self.play(haul.run(), rate, seconds=2.5, fills=True)

    def measured(self) -> None:
        haul = self.haul
        self.play(
            haul.land(short=False),
            haul.run(self.data.agrees_until),
            self.note("measured_note"),
            seconds=3,
            fills=True,
        )

    def shortfall(self) -> None:
        haul = self.haul
        self.play(self.look_at(haul.tail, most=2.6), seconds=1.3)
        self.play(InTurn(haul.land(short=True), Draw(self.passing(haul.gaps))), seconds=2, fills=True)

    def pairs(self) -> None:
        haul, stride = self.haul, self.data.shortfalls[0].stride
        self.play(self.pull_back(), haul.run(stride), seconds=1.3)
        name = self.term("paired", haul.tail_top, self.theme.waste, "above")
        self.play(haul.run(paired=True), Draw(haul.paired), seconds=2, fills=True)
        self.play(haul.run(paired=True), name, seconds=2, fills=True)

    def regroup(self) -> None:
        self.switch_to(self.grid)
        self.play(self.note("one_load"), seconds=0.3)
        self._aim(1, self.data.adjacent)

    def _aim(self, stride: int, load: WarpLoad) -> None:
        color = self.theme.lanes if load.efficiency == 1 else self.theme.waste
        count = self.hero.show(load.sectors, self.word("sectors", share=load.efficiency), color)
        self.play(self.grid.aim(stride, load), Schedule((0.7, 1, count)), seconds=3, fills=True)
