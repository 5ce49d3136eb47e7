"""Two equal dies are paved with control, cache and arithmetic."""

from gpuscenes.kinds.basics.chip_area.data import ROLES, ChipAreaData
from gpuscenes.kinds.basics.chip_area.views import Blanks, Dies, Parts, RealChips
from gpuscenes.kit import Appear, Become, Stage, Stagger, Swap, Vanish, view


class Drawing(Stage[ChipAreaData]):
    @view
    def blanks(self) -> Blanks:
        return Blanks(self)

    @view
    def menu(self) -> Parts:
        return Parts(self)

    @view
    def floor(self) -> Dies:
        return Dies(self)

    @view
    def real(self) -> RealChips:
        return RealChips(self)

    def dies(self) -> None:
        blanks, wafer = self.blanks, self.blanks.wafer
        self.play(
            Appear(wafer.disc),
            Stagger(map(Appear, wafer.bands)),
            self.note("schematic"),
            seconds=2,
            fills=True,
        )
        self.play(Appear(blanks.chosen), seconds=0.8)
        self.play(Appear(blanks.holes), *map(Become, blanks.chosen, blanks.dies), seconds=1.8)

    def parts(self) -> None:
        menu = self.menu
        self.switch_to(menu)
        self.play(menu.bring("arithmetic"), fills=True)
        for role in ("control", "cache"):
            self.play(menu.bring(role), seconds=0.6)
            self.play(menu.feed(role), seconds=1.5, fills=True)
        self.play(menu.answer(), seconds=0.6)

    def cpu_control(self) -> None:
        floor = self.floor
        large = [self.menu.tiles[role][0] for role in ROLES]
        self.switch_to(floor, keep=large)
        self.play(
            Appear(floor.cpu_die, floor.cpu_name),
            *map(Become, large, small := floor.first_tiles()),
            seconds=1.2,
        )
        self.play(Appear(self.passing(floor.forks)[0]), Vanish(small), seconds=0.5)
        name = self.passing(floor.name("control", floor.cpu_die))
        self.play(floor.pave_cpu("control"), Appear(name), seconds=2, fills=True)
        self.play(floor.guess(), seconds=2.4, fills=True)

    def cpu_rest(self) -> None:
        floor = self.floor
        cache, arithmetic = (floor.name(role, floor.cpu_die) for role in ("cache", "arithmetic"))
        self.play(Appear(self.passing(floor.far_memory), cache), seconds=0.5)
        self.play(floor.pave_cpu("cache"), floor.crawl(), seconds=3, fills=True)
        self.play(
            floor.pave_cpu("arithmetic"), Swap(cache, self.passing(arithmetic)), seconds=1.5, fills=True
        )

    def gpu_lanes(self) -> None:
        floor = self.floor
        self.play(Appear(floor.gpu_die, floor.gpu_name), self.focus(floor.gpu_die, floor.gpu_name, fill=0.97))
        self.play(floor.pave_gpu("arithmetic"), seconds=2.5, fills=True)

    def gpu_control(self) -> None:
        floor = self.floor
        self.play(self.look_at(floor.corner, fill=0.85), floor.pave_gpu("control"), seconds=1.4)
        orders, obeying = floor.order()
        self.passing(orders)
        self.play(obeying, seconds=3.5, fills=True)

    def shares(self) -> None:
        floor = self.floor
        self.play(self.pull_back(), floor.stand_down(), seconds=1.2)
        self.play(floor.pave_gpu("cache"), seconds=1.5, fills=True)
        self.play(Stagger(map(Appear, self.passing(floor.shares())), 0.6), seconds=1.5, fills=True)

    def one_lane(self) -> None:
        floor, real = self.floor, self.real
        self.play(self.focus(floor.first_lane, keep=floor.gpu_die, most=2.2), Appear(floor.first_lane))
        name = self.tag(self.text.figure("lane", self.theme.lanes), floor.first_lane, "below")
        self.play(Appear(name), fills=True)
        self.play(Vanish(name, floor.first_lane), self.pull_back())
        self.play(Become(floor.gpu_die, real.chips[1]))
        self.play(Appear(real.counts[1]), seconds=1.2, fills=True)

    def lanes(self) -> None:
        floor, real = self.floor, self.real
        self.play(Become(floor.cpu_die, real.chips[0]), self.note("real_counts"))
        self.play(self.focus(real.one_core, keep=real.chips[0], most=6), seconds=1.5)
        self.play(
            self.hero.show(self.model.cpu.lanes_per_core, self.word("in_a_core"), self.theme.lanes),
            fills=True,
        )
        self.play(self.hero.retire(), self.pull_back(), seconds=1.5)
        self.play(Appear(real.counts[0]), seconds=1.2, fills=True)

    def closer(self) -> None:
        self.switch_to(self.menu)
        self.play(self.menu.run(), seconds=2, fills=True)
