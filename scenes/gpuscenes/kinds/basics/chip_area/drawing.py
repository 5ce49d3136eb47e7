"""Two equal dies are paved with control, cache and arithmetic."""

from gpuscenes.kinds.basics.chip_area.data import ChipAreaData
from gpuscenes.kinds.basics.chip_area.views import Blanks, Dies, Parts, RealChips
from gpuscenes.kit import Appear, Become, Send, Stage, Stagger, Swap, Vanish, view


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
        self.play(Appear(blanks.holes), seconds=0.6)
        self.play(Send(blanks.holes, blanks.dies), seconds=1.5, fills=True)

    def parts(self) -> None:
        menu = self.menu
        self.switch_to(menu)
        self.play(menu.bring("arithmetic"), fills=True)
        for role in ("control", "cache"):
            self.play(menu.bring(role), seconds=0.6)
            self.play(menu.feed(role), seconds=1.5, fills=True)

    def cpu_control(self) -> None:
        floor = self.floor
        self.switch_to(floor)
        self.play(Appear(floor.cpu_die, floor.cpu_name, self.passing(floor.forks)[0]), seconds=0.6)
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
        self.play(floor.order(), seconds=3, fills=True)
        self.passing(floor.wires)

    def shares(self) -> None:
        floor = self.floor
        self.play(self.pull_back(), seconds=1.2)
        self.play(floor.pave_gpu("cache"), seconds=1.5, fills=True)
        self.play(Stagger(map(Appear, self.passing(floor.shares())), 0.6), seconds=1.5, fills=True)

    def lanes(self) -> None:
        floor, real = self.floor, self.real
        name = self.tag(self.text.figure("lane", self.theme.lanes), floor.first_lane, "below")
        self.play(Appear(name, floor.first_lane), seconds=1.5, fills=True)
        self.play(Vanish(name, floor.first_lane), self.note("real_counts"), seconds=0.4)
        for die, chip, count in zip((floor.cpu_die, floor.gpu_die), real.chips, real.counts, strict=True):
            self.play(Become(die, chip))
            self.play(Appear(count), seconds=1.2, fills=True)

    def closer(self) -> None:
        self.switch_to(self.menu)
        self.play(self.menu.feed("control"), self.menu.feed("cache"), seconds=2, fills=True)
