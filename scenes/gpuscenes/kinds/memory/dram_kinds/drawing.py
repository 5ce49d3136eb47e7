"""Each kind of DRAM beside its processor, and then all three as areas."""

from gpumodel.figure import Figure
from gpumodel.hardware.memory_systems import MemorySystem
from gpuscenes.diagrams.dram import FULL_SIZE, DramBoard
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.bandwidth_sum import SUM_COLUMN, bandwidth_sum
from gpuscenes.kinds.memory.dram_kinds.data import DramKindsData
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Morph
from gpuscenes.parts.label import LARGE, SMALL, Label
from gpuscenes.parts.shapes import Shape, bracket, rect, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_COLUMNS = Box(80, 170, 1760, 750).columns((1, 1, 2.3), 40)
_MINIATURE_HEIGHT = 240
_GROUND, _TALLEST = 860, 310
_RATE_ROOM = 180


class Drawing(Stage[DramKindsData]):
    def ddr(self) -> None:
        self.play(self.note("lines"), locate(self, "memory"), seconds=0.3)
        self._lay(self.data.ddr, "cpu")

    def ddr_wires(self) -> None:
        self._one_device()

    def ddr_total(self) -> None:
        self._all_devices()

    def gddr(self) -> None:
        self.play(Vanish(self.picture()), seconds=0.5)
        self._lay(self.data.gddr, "graphics_card")

    def gddr_wires(self) -> None:
        self._one_device()

    def gddr_total(self) -> None:
        self._all_devices()

    def hbm(self) -> None:
        self.play(Vanish(self.picture()), seconds=0.5)
        self._lay(self.data.hbm, "data_center")
        self.heading = self.label("against", max_width=SUM_COLUMN.width).on_baseline((SUM_COLUMN.left, 440))

    def hbm_wires(self) -> None:
        self._one_device()

    def hbm_total(self) -> None:
        self._all_devices()

    def hbm_count(self) -> None:
        ratio = self.data.hbm.all_wires / self.data.gddr.all_wires
        self._against_gddr("wires", ratio, 580, Pulse(self.board.bundles, stroke=self.theme.text))

    def hbm_pace(self) -> None:
        self._against_gddr("speed", self.data.hbm.pin_rate / self.data.gddr.pin_rate, 810, Motion())

    def areas(self) -> None:
        theme, systems = self.theme, (self.data.ddr, self.data.gddr, self.data.hbm)
        pairs = list(zip(systems, _COLUMNS, strict=True))
        across = min((column.width - _RATE_ROOM) / float(system.all_wires) for system, column in pairs)
        up = _TALLEST / max(system.pin_rate.to("Gbit/s") for system in systems)
        self.blocks: list[Shape] = []
        self.totals: list[Label] = []
        self.miniatures, names, growing = [], [], []
        for system, column in pairs:
            room = Box(
                column.left, 226, _MINIATURE_HEIGHT * FULL_SIZE.width / FULL_SIZE.height, _MINIATURE_HEIGHT
            )
            self.miniatures.append(DramBoard(room, system, self.model, theme))
            name = self.label("name", theme.off_chip, LARGE, "bold", name=system.name)
            names.append(name.on_baseline((column.left, 206)))
            width, height = across * float(system.all_wires), up * system.pin_rate.to("Gbit/s")
            growing.append(self._block(Box(column.left, _GROUND - height, width, height), system))
        self.play(Vanish(self.picture(but=self.board)), self.note("areas_note"), seconds=0.4)
        self.play(Morph(self.board, self.miniatures[2]))
        self.play(Appear(self.miniatures[:2], names), seconds=0.5)
        self.play(InTurn(*growing), seconds=5, fills=True)

    def verdict(self) -> None:
        theme = self.theme
        rule = self.label("rule", theme.secondary, LARGE).at((1610, 340))
        self.play(Stagger(map(Appear, [rule, *self.totals])), seconds=1.2)
        for block, miniature in zip(self.blocks[1:], self.miniatures[1:], strict=True):
            self.play(Pulse(block, theme.link), miniature.traffic(), seconds=2, fills=True)
        self.play(*(miniature.traffic() for miniature in self.miniatures), seconds=2, fills=True)

    def _lay(self, system: MemorySystem, where: str) -> None:
        theme, x = self.theme, SUM_COLUMN.left
        self.board = board = DramBoard(FULL_SIZE, system, self.model, theme)
        self.total = bandwidth_sum(self, system)
        name = self.label("name", theme.off_chip, 72, "bold", max_width=SUM_COLUMN.width, name=system.name)
        place = self.label(where, theme.secondary).on_baseline((x, 286))
        self.play(Appear(board.base, board.processor, place), seconds=0.7)
        self.play(Stagger(Grow(device) for device in board.devices), seconds=1.8, fills=True)
        self.play(Draw(board.bundles), Appear(name.on_baseline((x, 232))), seconds=1.8, fills=True)

    def _against_gddr(self, key: str, ratio: Figure, baseline: float, pointing: Motion) -> None:
        theme, x = self.theme, SUM_COLUMN.left
        color = theme.link if ratio >= 1 else theme.waste
        hero = Readout(
            (x, baseline), self.word("times", ratio=ratio), self.word(f"more_{key}"), color, size=92
        )
        working = self.label(f"{key}_against", theme.secondary, max_width=SUM_COLUMN.width)
        self.play(Vanish(self.total), Appear(self.heading, working.on_baseline((x, baseline + 56))), pointing)
        told = InTurn(Appear(hero), Motion(), shares=(1, 4))
        self.play(self.board.traffic(), told, seconds=3, fills=True)

    def _one_device(self) -> None:
        board, terms = self.board, self.total.terms
        self.play(
            Dim(board.devices[1:], board.bundles[1:], level=0.16),
            Appear(terms[0], offset=(-30, 0)),
            seconds=0.8,
        )
        self.play(Recolor(board.bundles[0], stroke=self.theme.link), seconds=0.6, fills=True)
        rate = InTurn(Appear(terms[1], offset=(-30, 0)), Motion(), shares=(1, 4))
        self.play(board.traffic(1), rate, seconds=2.5, fills=True)

    def _all_devices(self) -> None:
        board, total = self.board, self.total
        lit = Recolor(board.bundles, stroke=self.theme.tint(self.theme.link, 0.75))
        self.play(Dim(board.devices, board.bundles, level=1), lit, Appear(total.terms[:3], offset=(-30, 0)))
        result = InTurn(Appear(total.terms[3]), Appear(total.total), Motion(), shares=(1, 1, 3))
        self.play(board.traffic(), result, seconds=3, fills=True)

    def _block(self, box: Box, system: MemorySystem) -> Motion:
        """A rectangle as wide as the wires are many and as high as they are fast."""
        theme = self.theme
        block = rect(box, theme.tint(theme.off_chip, 0.6), theme.off_chip, radius=0)
        span = bracket(box.at(1, 1, dy=20), box.at(0, 1, dy=20), theme.link, 10)
        wires = self.label("all_wires", theme.link, SMALL, count=system.all_wires).at(
            box.at(0, 1, dy=50), "left"
        )
        rate = self.label("rate", theme.text, SMALL, rate=system.pin_rate)
        rate.at((box.right + 16, min(box.center[1], box.bottom - 16)), "left")
        size = min(96 if box.width > _COLUMNS[0].width else 48, 0.9 * (box.top - 496))
        total = self.label("total", theme.off_chip, size, "bold", total=system.bandwidth)
        self.blocks.append(block)
        self.totals.append(total.on_baseline((box.left, box.top - 0.3 * size)))

        def rise(amount: float) -> None:
            height = max(2, box.height * amount)
            block.set_curves(rect_curves(Box(box.left, box.bottom - height, box.width, height), 0))

        rise(0)
        return InTurn(Appear(block, span, wires), Together(Process(rise, ease), Appear(rate)))
