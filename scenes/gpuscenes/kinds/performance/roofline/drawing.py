"""From one add's bytes and FLOP to the roofline."""

from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kinds.performance.roofline.kernels import Kernels
from gpuscenes.kinds.performance.roofline.machine import Machine
from gpuscenes.kinds.performance.roofline.probe import Probe
from gpuscenes.kinds.performance.roofline.requests import Requests
from gpuscenes.kinds.performance.roofline.roofs import INDOORS, Roofs
from gpuscenes.kinds.performance.roofline.supply import Supply
from gpuscenes.kit import APART, Appear, Draw, Grow, InTurn, Motion, Stage, Stagger, Together, Vanish, view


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

    @view
    def probe(self) -> Probe:
        return Probe(self, self.roofs, self.machine)

    @view
    def requests(self) -> Requests:
        return Requests(self, self.roofs.color)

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
        self.play(supply.name_ratio(ratio), Vanish(self.picture(but=supply.fraction)))
        self.play(self.look_at(supply.fraction, supply.ratio, most=2.8))
        self.play(self.term("intensity_name", supply.ratio, self.theme.link, "below", stays=False))

    def axes(self) -> None:
        roofs = self.roofs
        self.switch_to(roofs)
        self.play(self.carry_on(ruler=roofs.ruler), self.note("log_scales"), seconds=1.5)
        marker, (down, across), (work, speed) = self.passing(roofs.sample())
        self.play(Grow(marker), seconds=0.6)
        self.play(Draw(down), Appear(work), seconds=1.2, fills=True)
        self.play(Stagger(map(Draw, roofs.side)), Draw(across), Appear(speed), seconds=1.5, fills=True)
        self.play(Stagger(map(Draw, self.passing(roofs.hops()))), seconds=2, fills=True)

    def one_per_byte(self) -> None:
        guides, rising = self.probe.rise()
        self.passing(guides)
        self.play(Appear(self.machine), seconds=0.6)
        self.play(rising, seconds=3, fills=True)
        limit = self.hero.show(
            self.data.fed_rate, color=self.theme.link, working=self.word("fed_sum"), at=INDOORS
        )
        self.play(limit, self.machine.feed.flow())
        self.play(self.machine.feed.flow(), seconds=1.5, fills=True)

    def doublings(self) -> None:
        stairs, climbing = self.probe.stairs()
        self.play(self.look_at(self.passing(stairs), self.machine, fill=0.92), self.machine.feed.flow())
        self.play(climbing, seconds=5, fills=True)

    def memory_roof(self) -> None:
        self.play(Appear(self.machine), self.pull_back())
        self.play(self.roofs.draw_slope(), self.probe.to_last_landing(), seconds=2.5, fills=True)
        self.play(self.machine.feed.flow(), self.roofs.name_slope(), Vanish(self.probe.trail))

    def climb(self) -> None:
        self.doublings()
        self.passing(self.probe.trail)

    def lane_roof(self) -> None:
        roofs = self.roofs
        self.play(self.probe.to_ridge(), self.pull_back(), seconds=1.2, fills=True)
        self.play(roofs.cap(), self.probe.past_ridge(), seconds=3, fills=True)
        self.play(
            Appear(roofs.lane_name),
            self.machine.feed.flow(),
            self.term("shape_name", roofs.lane_roof, None, "above", stays=False),
        )

    def lane_ridge(self) -> None:
        roofs, ridge, corner = self.roofs, self.roofs.lane_ridge, self.roofs.corner_of(self.roofs.lane_ridge)
        self.play(self.probe.to_ridge(), seconds=1.5)
        self.play(roofs.drop(ridge), self.machine.feed.flow(), seconds=1.2)
        self.play(self.look_at(self.machine, corner.inset(-160), fill=0.95), self.machine.feed.flow())
        self.play(
            self.term("ridge_name", corner, self.theme.lanes, "above", stays=False),
            self.hero.show(self.gpu.ridge.fp32, color=self.theme.lanes, working=self.word("lane_ridge_sum")),
            self.machine.feed.flow(),
        )
        self.play(self.machine.feed.flow(), fills=True)

    def tensor_roof(self) -> None:
        self.play(self.pull_back(), self.machine.feed.flow())
        self.play(self.roofs.lift(), self.probe.change_ceiling(), seconds=2.5, fills=True)
        self.play(Appear(self.roofs.tensor_name), self.machine.feed.flow())

    def ridge(self) -> None:
        roofs, corner = self.roofs, self.roofs.corner_of(self.roofs.ridge)
        self.play(self.probe.to_ridge(), self.pull_back(), seconds=2.5, fills=True)
        self.play(roofs.drop(roofs.ridge), self.machine.feed.flow(), seconds=1.2)
        self.play(self.focus(roofs.upper_right, keep=[roofs, self.probe], fill=1), self.machine.feed.flow())
        self.play(
            self.hero.show(self.data.ridge, color=roofs.color, working=self.word("ridge_sum")),
            self.term("ridge_name", corner.moved(0, APART), roofs.color, "right", "left", stays=False),
            self.machine.feed.flow(),
        )

    def regions(self) -> None:
        self.play(self.pull_back(), self.machine.feed.flow())
        self.play(self.probe.short_of_ridge(), self.roofs.name_memory_side(), seconds=2, fills=True)
        self.play(self.machine.feed.flow(), seconds=0.6, fills=True)
        self.play(self.probe.past_ridge(), self.roofs.name_compute_side(), seconds=2.5, fills=True)

    def guess(self) -> None:
        choices = self.passing(self.kernels.choices())
        self.play(Vanish(self.probe, self.machine, self.roofs.slope_name), seconds=0.6)
        self.play(Stagger(map(Grow, choices)), seconds=2, fills=True)
        self.play(self.hero.show(self.word("add_ratio"), self.word("intensity"), self.theme.lanes))

    def vector_add(self) -> None:
        roofs, share = self.roofs, self.data.vector_add.share_of_peak
        self.play(Vanish(self.probe, roofs.slope_name, roofs.remarks), Appear(self.machine), seconds=0.6)
        self.play(self.kernels.raise_add(), self.machine.feed.flow(), seconds=2.5, fills=True)
        starved = self.hero.show(share, self.word("of_peak"), self.theme.lanes, unit="%", digits=2)
        self.play(starved, self.machine.feed.flow())
        self.play(self.machine.feed.flow(), fills=True)
        self.play(self.look_at(self.kernels.vector_add, most=2.2), seconds=2, fills=True)

    def matmul(self) -> None:
        requests = self.requests
        self.play(self.pull_back(), Vanish(self.roofs.lanes_alone))
        self.play(Appear(requests.cast), self._stream(), seconds=0.8)
        self.play(self.kernels.raise_product(), self._stream(), seconds=2.5)
        self.play(self._stream(), seconds=2, fills=True)

    def batch(self) -> None:
        kernels = self.kernels
        counting = self.hero.follow(lambda: kernels.batch_size, self.word("requests"), self.roofs.color)
        self.play(self._stream(), kernels.grow_batch(self.requests), counting, seconds=4, fills=True)
        self.play(self._stream(), kernels.run_along_the_roof())

    def kv_cache(self) -> None:
        kernels, requests = self.kernels, self.requests
        self.play(requests.read_caches(), self._stream())
        self.play(kernels.raise_cache(), self._stream(), seconds=2.5)
        self.play(
            self.focus(
                kernels.cache, requests.cast, requests.cache_name, keep=[requests, self.roofs.outline]
            ),
            self._stream(),
        )
        self.play(kernels.grow_caches(requests), self._stream(), seconds=3, fills=True)

    def measured(self) -> None:
        self._clear_the_chart()
        self.play(self.kernels.land_measured(), self.note("measured_note"), seconds=3, fills=True)
        self.play(Appear(self.passing(self.kernels.measured_names())))

    def small_kernels(self) -> None:
        self._clear_the_chart()
        sinking, worst = self.kernels.sink_small(), self.data.smallest_share_of_roof
        self.play(
            self.look_at(self.passing(self.kernels.small), self.roofs.top_name, fill=0.85, most=1.7),
            self.note("measured_note"),
        )
        self.play(sinking, seconds=3, fills=True)
        self.play(self.hero.show(worst, self.word("of_roof"), self.theme.waste, unit="%", digits=2))

    def points(self) -> None:
        self._clear_the_chart()
        self.play(self.kernels.sink_own(), seconds=3, fills=True)

    def causes(self) -> None:
        self._clear_the_chart()
        stalled, coming = self.kernels.stall()
        self.passing(stalled)
        self.play(coming, seconds=5, fills=True)

    def verdict(self) -> None:
        self._clear_the_chart()
        self.play(Appear(self.machine), seconds=0.5)
        self.play(self.kernels.point_the_way(), self.probe.up_the_slope(), seconds=3, fills=True)
        self.play(self.machine.feed.flow(), fills=True)

    def _stream(self) -> Motion:
        return Together(self.machine.feed.flow(), self.requests.packets.flow())

    def _clear_the_chart(self) -> None:
        self.play(Vanish(self.kernels.predicted, self.requests, self.machine), self.pull_back(), seconds=0.8)
