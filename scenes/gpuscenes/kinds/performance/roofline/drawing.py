"""From one add's bytes and FLOP to the roofline."""

from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kinds.performance.roofline.kernels import Kernels
from gpuscenes.kinds.performance.roofline.machine import Machine
from gpuscenes.kinds.performance.roofline.roofs import Roofs
from gpuscenes.kinds.performance.roofline.supply import Supply
from gpuscenes.kit import Appear, Draw, InTurn, Stage, Stagger, Vanish, view


class Drawing(Stage[RooflineData]):
    @view
    def supply(self) -> Supply:
        return Supply(self)

    @view
    def roofs(self) -> Roofs:
        return Roofs(self)

    @view
    def machine(self) -> Machine:
        return Machine(self)

    @view
    def kernels(self) -> Kernels:
        return Kernels(self, self.roofs, self.machine)

    def two_limits(self) -> None:
        supply = self.supply
        self.switch_to(supply)
        self.play(
            self.carry_on(lanes=supply.lanes, memory=supply.memory, pipe=supply.pipe), self.note("schematic")
        )
        self.play(supply.deliver(), seconds=2, fills=True)
        self.play(supply.deliver(), supply.work(), Appear(self.passing(supply.peak)), seconds=2, fills=True)

    def one_add(self) -> None:
        supply = self.supply
        self.play(supply.set_out(), seconds=0.6)
        self.play(InTurn(supply.fetch(0), supply.fetch(1)), seconds=2.4, fills=True)
        self.play(supply.add(), seconds=0.7)
        self.play(supply.store(), seconds=1.2, fills=True)

    def intensity(self) -> None:
        supply, ratio = self.supply, self.data.vector_add.intensity
        self.play(self.spotlight(supply.done, supply.moved), seconds=0.5)
        self.play(supply.divide(), seconds=2.4, fills=True)
        self.play(supply.name_ratio(ratio), self.focus(supply.fraction, supply.ratio, most=2.2))
        self.play(self.term("intensity_name", supply.ratio, self.theme.link, "below", stays=False))

    def axes(self) -> None:
        roofs = self.roofs
        self.switch_to(roofs)
        self.play(self.carry_on(ruler=roofs.ruler), self.note("log_scales"), seconds=1.5)
        self.play(Stagger(map(Draw, roofs.side)), seconds=1.5, fills=True)
        self.play(Stagger(map(Draw, self.passing(roofs.hops()))), seconds=2, fills=True)

    def memory_roof(self) -> None:
        self.play(Appear(self.machine), seconds=0.6)
        self.play(self.machine.feed.flow(), Draw(self.roofs.slope), seconds=2.5, fills=True)
        self.play(self.machine.feed.flow(), self.roofs.name_slope())

    def climb(self) -> None:
        stairs, climbing = self.kernels.stairs()
        self.play(self.focus(self.passing(stairs), self.machine, keep=self.roofs.slope, fill=0.95))
        self.play(self.machine.feed.flow(), climbing, seconds=5, fills=True)

    def lane_roof(self) -> None:
        self.play(self.machine.feed.flow(), self.machine.fill_lanes(), seconds=1.5, fills=True)
        self.play(self.roofs.cap(), seconds=2)
        self.play(
            Appear(self.roofs.lane_name),
            self.term("shape_name", self.roofs.lane_roof, None, "above", stays=False),
        )

    def lane_ridge(self) -> None:
        roofs, ridge = self.roofs, self.roofs.lane_ridge
        self.play(self.focus(ridge, keep=[roofs.slope, roofs.lane_roof, roofs.lane_name]))
        self.play(
            roofs.drop(ridge),
            self.hero.show(self.gpu.ridge.fp32, color=self.theme.lanes, working=self.word("lane_ridge_sum")),
            seconds=1.5,
        )
        self.play(self.term("ridge_name", roofs.corner_of(ridge), self.theme.lanes, "above", stays=False))

    def tensor_roof(self) -> None:
        self.play(self.roofs.lift(), self.machine.feed.flow(), seconds=2.5, fills=True)
        self.play(Appear(self.roofs.tensor_name))

    def ridge(self) -> None:
        roofs, corner = self.roofs, self.roofs.corner_of(self.roofs.ridge)
        self.play(
            self.spotlight(roofs.outline, roofs.top_name), roofs.drop(roofs.ridge), seconds=1.5, fills=True
        )
        self.play(self.focus(corner, roofs.top_name, keep=[roofs.outline, roofs.ridge], most=1.9))
        self.play(
            self.hero.show(self.data.ridge, color=roofs.color, working=self.word("ridge_sum")),
            self.term("ridge_name", corner, roofs.color, "left", stays=False),
        )

    def regions(self) -> None:
        self.play(self.pull_back(), self.roofs.shade(memory_bound=True), self.machine.starve(), seconds=1.5)
        self.play(self.machine.feed.flow(), seconds=1, fills=True)
        self.play(self.roofs.shade(memory_bound=False), self.machine.feast(), seconds=1.5)
        self.linger(0.5, fills=True)

    def vector_add(self) -> None:
        share = self.data.vector_add.share_of_peak
        self.play(self.focus(self.roofs.outline, self.machine), seconds=0.6)
        self.play(self.kernels.raise_add(), self.machine.feed.flow(), seconds=2.5, fills=True)
        self.play(
            self.focus(self.kernels.vector_add, self.roofs.slope_name, keep=self.roofs.outline, most=2),
            self.hero.show(share, self.word("of_peak"), self.theme.lanes, unit="%", digits=2),
            seconds=1.5,
            fills=True,
        )

    def matmul(self) -> None:
        roofs, kernels = self.roofs, self.kernels
        self.play(self.focus(roofs.way_up(self.data.single), self.machine, keep=roofs.outline, fill=1))
        self.play(kernels.raise_product(), self.machine.feed.flow(), seconds=2.5)
        self.play(
            self.focus(kernels.matmul, self.machine, keep=roofs.outline),
            self.machine.feed.flow(),
            seconds=1.5,
        )
        self.play(self.machine.feed.flow(), fills=True)

    def batch(self) -> None:
        roofs, kernels = self.roofs, self.kernels
        self.play(self.focus(kernels.matmul, self.machine, roofs.top_roof, keep=[roofs.outline, roofs.ridge]))
        counting = self.hero.follow(lambda: kernels.batch_size, self.word("requests"), roofs.color)
        self.play(self.machine.feed.flow(), kernels.grow_batch(), counting, seconds=4, fills=True)
        self.play(kernels.run_along_the_roof())

    def kv_cache(self) -> None:
        kernels = self.kernels
        self.play(self.focus(self.machine, kernels.matmul, kernels.batched, keep=self.roofs.slope, fill=0.9))
        self.play(kernels.raise_cache(), seconds=2.5)
        self.play(kernels.grow_batch(drives_machine=False), self.machine.feed.flow(), seconds=3, fills=True)

    def measured(self) -> None:
        roofs = self.roofs
        self.play(Vanish(self.kernels.predicted), self.focus(roofs.outline), self.note("measured_note"))
        self.play(self.kernels.land_measured(), seconds=3, fills=True)

    def small_kernels(self) -> None:
        self.play(Vanish(self.kernels.predicted), self.pull_back(), seconds=0.4)
        sinking, worst = self.kernels.sink_small(), self.data.smallest_share_of_roof
        self.passing(self.kernels.small)
        self.play(
            self.focus(self.kernels.small, keep=[self.roofs.slope, self.roofs.top_roof], most=1.7),
            self.note("measured_note"),
        )
        self.play(sinking, seconds=3, fills=True)
        self.play(self.hero.show(worst, self.word("of_roof"), self.theme.waste, unit="%", digits=2))

    def points(self) -> None:
        roofs = self.roofs
        self.play(Vanish(self.kernels.predicted), self.focus(roofs.outline))
        self.play(self.kernels.sink_own(), seconds=3, fills=True)

    def verdict(self) -> None:
        roofs, pointing = self.roofs, self.kernels.point_the_way()
        self.play(self.focus(self.kernels.verdict, self.machine, keep=roofs.outline, fill=0.9))
        self.play(
            pointing, self.machine.fill_lanes(roofs.color), self.machine.feed.flow(), seconds=3, fills=True
        )
