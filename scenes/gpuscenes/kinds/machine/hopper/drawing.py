"""What Hopper adds: each feature follows the chore that it takes away."""

from gpuscenes.kinds.machine.hopper.data import HopperData
from gpuscenes.kinds.machine.hopper.machine import Neighbours, OneSm
from gpuscenes.kinds.machine.hopper.schedule import Turns
from gpuscenes.kit import Appear, Stage, view


class Drawing(Stage[HopperData]):
    @view
    def machine(self) -> OneSm:
        return OneSm(self)

    @view
    def together(self) -> Turns:
        return Turns(self, apart=False)

    @view
    def apart(self) -> Turns:
        return Turns(self, apart=True)

    @view
    def pair(self) -> Neighbours:
        return Neighbours(self)

    def warp_products(self) -> None:
        self.play(self.machine.enter(), self.note("schematic"))
        self.play(self.machine.each_warp_feeds(), seconds=5, fills=True)

    def group_product(self) -> None:
        self.play(self.machine.form_group())
        self.play(self.machine.group_reads(), seconds=4, fills=True)

    def copying(self) -> None:
        self.play(self.machine.clear())
        self.play(self.machine.lanes_fetch(), seconds=5, fills=True)

    def copy_engine(self) -> None:
        self.play(self.machine.add_engine())
        self.play(self.machine.engine_fetches(), seconds=4, fills=True)

    def in_step(self) -> None:
        self.switch_to(self.together)
        self.play(Appear(self.together), self.note("schematic"))
        self.play(self.together.run(), seconds=6, fills=True)
        self.play(
            self.hero.show(self.data.busy_in_step, self.word("busy"), self.theme.tensor, unit="%", digits=2)
        )

    def roles(self) -> None:
        self.switch_to(self.apart)
        self.play(Appear(self.apart))
        self.play(self.apart.run(), seconds=6, fills=True)
        self.play(self.term("roles", self.apart.tracks, self.theme.control, "below"), seconds=0.5)
        self.play(
            self.hero.show(self.data.busy_staggered, self.word("busy"), self.theme.tensor, unit="%", digits=2)
        )

    def neighbours(self) -> None:
        self.switch_to(self.pair)
        self.play(Appear(self.pair))
        self.play(self.pair.fetch_apart(), seconds=4, fills=True)

    def cluster(self) -> None:
        self.play(self.pair.join())
        self.play(self.pair.fetch_once(), seconds=4, fills=True)
