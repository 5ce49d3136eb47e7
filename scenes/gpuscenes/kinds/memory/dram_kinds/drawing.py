"""Each kind of DRAM beside its processor, and then all three as areas."""

from gpuscenes.kinds.memory.board import Board, bandwidth_sum
from gpuscenes.kinds.memory.dram_kinds.areas import Areas
from gpuscenes.kinds.memory.dram_kinds.data import DramKindsData
from gpuscenes.kit import Appear, InTurn, Stage, Stagger, view


class Drawing(Stage[DramKindsData]):
    @view
    def sticks(self) -> Board:
        return Board(self, self.data.ddr, self.word("name", name=self.data.ddr.name), "cpu")

    @view
    def ring(self) -> Board:
        return Board(self, self.data.gddr, self.word("name", name=self.data.gddr.name), "graphics_card")

    @view
    def stacks(self) -> Board:
        return Board(self, self.data.hbm, self.word("name", name=self.data.hbm.name), "data_center")

    @view
    def rectangles(self) -> Areas:
        return Areas(self)

    def ddr(self) -> None:
        self._lay(self.sticks)

    def ddr_wires(self) -> None:
        self._one_device(self.sticks)

    def ddr_total(self) -> None:
        self._all_devices(self.sticks)

    def gddr(self) -> None:
        self._lay(self.ring)

    def gddr_wires(self) -> None:
        self._one_device(self.ring)

    def gddr_total(self) -> None:
        self._all_devices(self.ring)

    def hbm(self) -> None:
        self._lay(self.stacks)

    def hbm_wires(self) -> None:
        self._one_device(self.stacks)

    def hbm_total(self) -> None:
        self._all_devices(self.stacks)

    def hbm_count(self) -> None:
        stacks = self.stacks
        self.play(self.look_at(stacks.parts.bundles[0], fill=1, most=5), seconds=1.6)
        wires = self.hero.count(0, stacks.system.all_wires, self.word("wires_against"), self.theme.link)
        self.play(wires, stacks.parts.traffic(), seconds=3, fills=True)

    def hbm_pace(self) -> None:
        stacks = self.stacks
        self.play(self.pull_back())
        rate = self.hero.show(
            stacks.system.pin_rate,
            self.word("speed_against"),
            self.theme.link,
            unit="Gbit/s",
            at=stacks.hero_place,
        )
        self.play(rate, stacks.parts.traffic(), seconds=3, fills=True)

    def areas(self) -> None:
        self.switch_to(self.rectangles)
        self.play(self.note("areas_note"), seconds=0.3)
        self.play(InTurn(*map(self.rectangles.raise_block, range(3))), seconds=5, fills=True)

    def verdict(self) -> None:
        rectangles = self.rectangles
        self.play(Stagger(map(Appear, [rectangles.rule, *rectangles.totals])), seconds=1.5)
        self.play(rectangles.pour(), seconds=3, fills=True)
        self.play(self.hero.show(self.word("lead"), self.word("of_gddr"), self.theme.off_chip))
        self.linger(2, fills=True)

    def _lay(self, board: Board) -> None:
        self.switch_to(board)
        self.play(self.note("lines"), board.lay(), seconds=3)
        self.play(board.parts.traffic(), seconds=1.5, fills=True)

    def _one_device(self, board: Board) -> None:
        system, link = board.system, self.theme.link
        self.play(self.focus(board.parts.bundles[0], keep=board.first, fill=0.6, most=3.2), seconds=1.2)
        self.play(
            self.hero.show(system.wires, self.word("wires"), link),
            board.parts.traffic(1),
            seconds=2,
            fills=True,
        )
        rate = self.hero.show(system.pin_rate, self.word("each_wire"), link, unit="Gbit/s")
        self.play(rate, board.parts.traffic(1), seconds=2.5, fills=True)

    def _all_devices(self, board: Board) -> None:
        system = board.system
        self.play(self.pull_back())
        total = self.hero.show(
            system.bandwidth,
            self.word("in_all"),
            self.theme.off_chip,
            working=bandwidth_sum(system),
            at=board.hero_place,
        )
        self.play(board.parts.traffic(), total, seconds=3, fills=True)
