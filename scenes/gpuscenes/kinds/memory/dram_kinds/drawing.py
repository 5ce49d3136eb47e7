"""Each kind of DRAM beside its processor, and then all three as areas."""

from gpuscenes.kinds.memory.board import Board
from gpuscenes.kinds.memory.dram_kinds.areas import Areas
from gpuscenes.kinds.memory.dram_kinds.data import DramKindsData
from gpuscenes.kit import Appear, Stage, Stagger, Vanish, view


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
        self.play(
            self.look_at(stacks.shore, fill=1),
            Vanish(stacks.chip_name),
            Appear(self.passing(stacks.strands)),
            seconds=2.5,
        )
        wires = self.hero.count(0, stacks.system.all_wires, self.word("wires_against"), self.theme.link)
        self.play(wires, stacks.close_traffic(), seconds=3, fills=True)

    def hbm_pace(self) -> None:
        stacks = self.stacks
        self.play(self.pull_back(), Appear(stacks.chip_name), Vanish(stacks.sum))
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
        self.play(self.note("areas_note"), self.rectangles.lay_wires(), seconds=1.6)
        self.play(self.rectangles.race(), seconds=4, fills=True)

    def verdict(self) -> None:
        rectangles = self.rectangles
        self.play(Vanish(rectangles.clock), seconds=0.4)
        self.play(Stagger(map(Appear, [rectangles.rule, *rectangles.totals])), seconds=1.5)
        self.play(rectangles.pour(), seconds=3, fills=True)
        self.play(
            self.hero.show(self.word("lead"), self.word("of_gddr"), self.theme.off_chip, at=rectangles.sky)
        )
        self.linger(2, fills=True)

    def _lay(self, board: Board) -> None:
        self.switch_to(board)
        self.play(self.note("lines"), board.lay(), seconds=3)
        self.play(board.parts.traffic(), seconds=1.5, fills=True)

    def _one_device(self, board: Board) -> None:
        """Close up, each line parts into the wires that it stood for."""
        system, link, lines, wires = board.system, self.theme.link, board.parts.bundles[0], board.strands
        closer = self.focus(lines, keep=board.parts.devices[0], fill=0.9, most=8)
        self.play(
            closer,
            Vanish(board.chip_name),
            self.note("lines" if system.family == "hbm" else "every_wire"),
            seconds=1.2,
        )
        self.play(Vanish(lines), Appear(wires), self.hero.show(system.wires, self.word("wires"), link))
        self.play(board.close_traffic(), seconds=1.5, fills=True)
        rate = self.hero.show(system.pin_rate, self.word("each_wire"), link, unit="Gbit/s")
        self.play(rate, board.close_traffic(), seconds=2.5, fills=True)

    def _all_devices(self, board: Board) -> None:
        self.play(
            self.pull_back(), Vanish(board.strands), Appear(board.parts, board.chip_name), self.note("lines")
        )
        self.play(board.add_up(), seconds=4, fills=True)
