"""From the two memories of the package down to one bit of each, and back."""

from gpuscenes.kinds.memory.sram_dram.circuits import DRAM_PANEL, SRAM_PANEL
from gpuscenes.kinds.memory.sram_dram.data import SramDramData
from gpuscenes.kinds.memory.sram_dram.dynamic_cell import DynamicCell
from gpuscenes.kinds.memory.sram_dram.package import Dive, Package
from gpuscenes.kinds.memory.sram_dram.patches import MIDDLE, Density, Foundry
from gpuscenes.kinds.memory.sram_dram.static_cell import StaticCell
from gpuscenes.kit import NEAR, Appear, Dim, Draw, Grow, Motion, Pulse, Schedule, Stage, Things, Vanish, view


class Drawing(Stage[SramDramData]):
    @view
    def package(self) -> Package:
        return Package(self)

    @view
    def into_cache(self) -> Dive:
        return Dive(self, SRAM_PANEL, on_chip=True)

    @view
    def static(self) -> StaticCell:
        return StaticCell(self)

    @view
    def into_memory(self) -> Dive:
        return Dive(self, DRAM_PANEL, on_chip=False)

    @view
    def dynamic(self) -> DynamicCell:
        return DynamicCell(self)

    @view
    def density(self) -> Density:
        return Density(self)

    @view
    def foundry(self) -> Foundry:
        return Foundry(self)

    @view
    def package_again(self) -> Package:
        return Package(self)

    def two_memories(self) -> None:
        self.play(self.carry_on(chip=self.package.chip), self.note("schematic"))
        self._name(self.package, "cache", "memory")

    def loop(self) -> None:
        static = self.static
        self.play(Vanish(self.picture(but=self.package.chip)), seconds=0.4)
        self._stand_in(self.package.chip, self.into_cache)
        self.play(self.pull_back(), self.into_cache.open(), seconds=2.4)
        self.play(Appear(static.gates, static.bits), Draw(static.ring))
        self.play(static.signal(0), seconds=2, fills=True)
        self.play(static.signal(0), static.signal(1), seconds=3, fills=True)

    def transistors(self) -> None:
        static, latch = self.static, self.static.latch
        self.play(static.open_gates(), seconds=2)
        self.passing(static.outlines)
        self.play(Draw(latch.rails, latch.held), Appear(static.rail_names))
        self.play(
            self.look_at(static.outlines, static.rail_names, latch.rails, fill=1),
            static.count(latch.ups + latch.downs),
            seconds=1.5,
        )
        self.play(static.supply(0), seconds=3, fills=True)

    def access(self) -> None:
        static, latch = self.static, self.static.latch
        self.play(self.pull_back(), Appear(latch.doors), Draw(latch.taps, latch.bit_lines, latch.select))
        total = self.hero.follow(lambda: static.counted, self.word("transistors"), self.theme.on_chip)
        self.play(static.count(latch.doors), total, Appear(static.wire_names), seconds=1.5, fills=True)
        self.play(static.write_zero(), seconds=3.5, fills=True)

    def sram(self) -> None:
        static = self.static
        self.play(static.supply(1), Pulse(static.latch.power, stroke=self.theme.text), seconds=3, fills=True)
        name = Appear(static.name, offset=(-NEAR, 0))
        self.play(static.supply(1), Schedule((0, 0.3, name)), seconds=2.5, fills=True)

    def capacitor(self) -> None:
        dynamic, out = self.dynamic, self.into_cache
        self.play(Vanish(self.picture(but=out.panel)), seconds=0.3)
        self.play(self.look_at(out.start, fill=1), out.close(), seconds=1.3)
        self._stand_in(out.giant, self.into_memory)
        self.play(self._centre_on_cell(), self.into_memory.open(), seconds=2)
        self.play(Appear(dynamic.cell, dynamic.bit, dynamic.wire_names, self.passing(dynamic.part_names)))
        self.play(dynamic.door(closes=True), seconds=0.5)
        self.play(dynamic.recharge(0), seconds=2.5, fills=True)
        self.play(dynamic.door(closes=False), seconds=0.5)

    def leak(self) -> None:
        dynamic, retention = self.dynamic, self.model.cell.dram.retention
        self.play(
            self.pull_back(),
            Appear(dynamic.chart, dynamic.limit, dynamic.cell.drain),
            self.note("illustrative"),
        )
        self.play(dynamic.replay(self.data.leaking, dynamic.decay), seconds=5, fills=True)
        lost = self.hero.show(retention, self.word("until_lost"), self.theme.waste)
        self.play(Grow(self.passing(dynamic.loss(retention.to("ms")))), lost, seconds=0.6)
        self.linger(1)

    def refresh(self) -> None:
        dynamic = self.dynamic
        self.play(Dim(dynamic.decay), dynamic.rewind(self.data.leaking), seconds=1.8)
        self.play(Appear(dynamic.schedule), seconds=0.4)
        self.play(dynamic.replay(self.data.refreshed, dynamic.sawtooth), seconds=5, fills=True)
        self.play(Appear(dynamic.name, offset=(0, NEAR)))

    def read(self) -> None:
        dynamic = self.dynamic
        chart = self.picture(but=[self.into_memory.panel, dynamic.cell, dynamic.wire_names, dynamic.bit])
        self.play(self._centre_on_cell(), Vanish(chart), Appear(dynamic.amplifier), dynamic.door(closes=True))
        self.play(dynamic.spill(), seconds=2, fills=True)
        self.play(self.term("amplifier", dynamic.amplifier, self.theme.link, "left"), seconds=0.5)
        self.play(dynamic.restore(), seconds=3, fills=True)

    def area(self) -> None:
        density = self.density
        self.switch_to(density)
        self.play(Appear(density), self.note("illustrative"))
        self.play(density.lay(0), seconds=1.5, fills=True)
        self.play(density.lay(1), seconds=2.5, fills=True)
        words, working = self.word("as_many"), self.word("ratio_sum")
        self.play(self.hero.show(self.word("ratio"), words, self.theme.off_chip, working=working, at=MIDDLE))
        self.linger(1, fills=True)

    def all_sram(self) -> None:
        foundry = self.foundry
        self.switch_to(foundry)
        self.cut_to(foundry.gpu_die, foundry.name, fill=0.8, most=3)
        self.play(Appear(foundry.gpu_die, foundry.name), seconds=0.7)
        self.play(self.pull_back(), Appear(foundry.title), seconds=1.4)
        self.play(
            foundry.stamp(),
            self.hero.count(0, self.data.dies_of_sram, self.word("dies"), self.theme.on_chip),
            seconds=3,
            fills=True,
        )

    def places(self) -> None:
        self.switch_to(self.package_again)
        self.play(Appear(self.package_again.chip), self.note("schematic"))
        self._name(self.package_again, "sram_cache", "dram_memory")

    def _name(self, package: Package, cache: str, memory: str) -> None:
        self.play(package.name(cache, on_chip=True))
        self.linger(1, fills=True)
        self.play(package.name(memory, on_chip=False))
        self.play(package.traffic(), seconds=3, fills=True)

    def _stand_in(self, shown: Things, dive: Dive) -> None:
        """Unseen, the package on screen gives way to the giant one."""
        self.take(shown)
        self.cut_to(dive.start, fill=1)
        self.put(dive.giant)

    def _centre_on_cell(self) -> Motion:
        return self.look_at(DRAM_PANEL, most=0.97)
