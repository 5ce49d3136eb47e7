"""A warp's addresses land on sectors, and the stride decides how much of the pipe is useful."""

from gpumodel.kernels.loads import WarpLoad
from gpuscenes.kinds.memory.coalescing.data import CoalescingData
from gpuscenes.kinds.memory.coalescing.haul import Haul
from gpuscenes.kinds.memory.coalescing.sectors import Sectors
from gpuscenes.kinds.memory.coalescing.twins import Twins
from gpuscenes.kit import Appear, Become, Draw, Grow, InTurn, Motion, Schedule, Stage, Stagger, view


class Drawing(Stage[CoalescingData]):
    @view
    def grid(self) -> Sectors:
        return Sectors(self)

    @view
    def haul(self) -> Haul:
        return Haul(self)

    @view
    def pair(self) -> Twins:
        return Twins(self)

    def addresses(self) -> None:
        grid = self.grid
        self.switch_to(grid)
        self.cut_to(grid.body, fill=1, most=0.95)
        self.play(
            Stagger(map(Grow, grid.warp.cells)), Appear(grid.names[0], grid.code), seconds=2, fills=True
        )
        self.play(Appear(grid.cells, grid.names[1]), self.note("one_load"), seconds=2, fills=True)

    def one_sector(self) -> None:
        grid = self.grid
        self.play(self.look_at(grid.corner, most=2.5), Appear(grid.frames), seconds=1.5)
        self.play(self.term("sector", grid.first_sector, self.theme.link, "above", stays=False))
        floats = self.hero.show(self.data.floats_per_sector, self.word("floats"), self.theme.waste)
        self.play(grid.ask_one(), seconds=1.5, fills=True)
        self.play(grid.carry_one(), Schedule((0.3, 0.6, floats)), seconds=3, fills=True)
        self.play(self.term("thrown", grid.heap, self.theme.waste, "above", stays=False), seconds=0.5)

    def adjacent(self) -> None:
        self.play(self.look_at(self.grid.body, fill=1, most=0.95))
        self._aim(1, self.data.adjacent)
        self.play(Stagger(map(Draw, self.grid.requests)))

    def merge(self) -> None:
        self.hero.keep()
        self.passing(self.grid.merged)
        self.play(self.grid.merge(), seconds=1.3)
        self.play(self.grid.deliver(), seconds=2.5, fills=True)
        self.play(self.term("coalesced", self.grid.gap, self.theme.lanes, "above", stays=False))

    def every_other(self) -> None:
        self.play(self.pull_back(), seconds=0.5)
        self._aim(2, self.data.every_other)
        self.play(
            Schedule((0, 0.2, Appear(self.grid.bin))),
            self.grid.carry(self.data.every_other),
            seconds=3.5,
            fills=True,
        )

    def spread(self) -> None:
        grid, (stride, load) = self.grid, self.data.spreading[-1]
        before, after = grid.stride_mark(2), self.passing(grid.stride_mark(stride))
        self.play(Draw(before))
        self._aim(stride, load, Schedule((0.1, 0.6, Become(before, after))), seconds=2)
        self.play(grid.carry(load), seconds=4, fills=True)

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
        haul, red = self.haul, self.theme.waste
        share = self.hero.show(self.data.shortfall_share, self.word("of_predicted"), red, unit="%", digits=2)
        self.play(haul.close_in(), haul.run(self.data.shortfalls[0].stride), seconds=1.8)
        self.play(InTurn(haul.land(short=True), Appear(haul.gaps)), haul.run(), share, seconds=2, fills=True)

    def twins(self) -> None:
        pair = self.pair
        self.switch_to(pair)
        self.play(Appear(pair.memory, pair.threads, pair.code, pair.wanted), self.note("one_load"))
        self.play(pair.pair_up(), seconds=1.5, fills=True)
        self.play(pair.both_wanted(), seconds=3, fills=True)

    def dragged(self) -> None:
        floats = self.hero.show(2 * self.data.floats_per_sector, self.word("floats"), self.theme.waste)
        self.play(self.pair.spread(), seconds=2, fills=True)
        self.play(self.pair.drag(), Schedule((0.7, 0.9, floats)), seconds=4.5, fills=True)

    def pairs(self) -> None:
        haul = self.haul
        self.switch_to(haul)
        self.play(haul.run(paired=True), haul.bend(), self.note("measured_note"), seconds=3, fills=True)

    def regroup(self) -> None:
        self.switch_to(self.grid)
        self.play(self.note("one_load"), seconds=0.3)
        self._aim(1, self.data.adjacent)
        self.play(self.grid.deliver(), seconds=2.5, fills=True)

    def _aim(self, stride: int, load: WarpLoad, *also: Motion, seconds: float = 3) -> None:
        color = self.theme.lanes if load.efficiency == 1 else self.theme.waste
        count = self.hero.show(load.sectors, self.word("sectors", share=load.efficiency), color)
        self.play(self.grid.aim(stride, load), Schedule((0.7, 1, count)), *also, seconds=seconds, fills=True)
