"""The first steps: the host, the device, and their links in proportion."""

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.devices import Package, drive, memory_module
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.links import Band
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.machine.host.computer import (
    CARD,
    CHIP,
    CPU,
    HOST,
    MEMORY,
    MEMORY_GIRTH,
    RAM,
    SSD,
    WAYS,
    card,
)
from gpuscenes.kinds.machine.host.data import HostData
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Grow, Pulse, Vanish
from gpuscenes.motion.travel import Flow, Zoom
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label, beside
from gpuscenes.parts.paint import Things, box_of, refit
from gpuscenes.parts.shapes import bracket, line, panel, rect
from gpuscenes.stage import Stage

_THICKEST_HOST_LINK = 110


class Wiring(Stage[HostData]):
    def host(self) -> None:
        theme = self.theme
        self.cpu = Package(CPU, theme.control, theme)
        self.sticks = self._sticks(RAM.inset(14), 1)
        self.wires = {kind: line(WAYS[kind], theme.idle) for kind in ("storage", "ram")}
        ssd, ram = drive(SSD, theme), panel(RAM, theme, theme.off_chip)
        parts: tuple[list[Things], ...] = (
            [self.cpu, self.label("cpu", theme.control, 44, "bold", max_width=130).inside(self.cpu.lid)],
            [ram, self.sticks, self._name("ram", RAM, theme.off_chip), self.wires["ram"]],
            [ssd, self._name("ssd", SSD, theme.secondary), self.wires["storage"]],
        )
        self.machine = refit(parts, HOST, CONTENT)
        self.enlarged = Box.around(CONTENT.center, HOST.width * CONTENT.height / HOST.height, CONTENT.height)
        ways = [
            [
                self.enlarged.at((x - HOST.left) / HOST.width, (y - HOST.top) / HOST.height)
                for x, y in WAYS[kind]
            ]
            for kind in self.wires
        ]
        self.play(Stagger(map(Appear, parts), span=0.5), self.note("schematic"), seconds=1.5)
        self.play(Flow(ways, theme.link), seconds=3, fills=True)

    def device(self) -> None:
        theme = self.theme
        self.chip = Die(CHIP, self.gpu, theme, memory=False)
        self.stacks = self._stacks(MEMORY.inset(14), 2.5)
        names = [
            self._name(key, Box(box.left, CARD.top, box.width, 0), color)
            for key, box, color in (("gpu", CHIP, theme.lanes), ("memory", MEMORY, theme.off_chip))
        ]
        self.sides = [
            [
                bracket((box.right, 740), (box.left, 740), theme.secondary, 16),
                self.label(key, theme.text, FIGURE + 10, "bold").at((box.center[0], 815)),
            ]
            for key, box in (("host", HOST), ("device", CARD))
        ]
        board = card(theme), self.chip, panel(MEMORY, theme, theme.off_chip), self.stacks, names
        self.play(Zoom(self.machine, self.enlarged, HOST), seconds=1.2)
        self.play(Appear(board, offset=(0, -40)))
        self.play(InTurn(*map(Appear, self.sides)), self._adding(), seconds=3, fills=True)

    def host_links(self) -> None:
        rates = self.data.rates
        others = max(rates["ram"], rates["pcie"], rates["storage"])
        self.girth_per_rate = min(MEMORY_GIRTH / rates["memory"].value, _THICKEST_HOST_LINK / others.value)
        self.bands: dict[str, Band] = {}
        self.rates: dict[str, Label] = {}
        self.play(Vanish(self.wires["storage"]), self._open("storage"), self.note("to_scale"))
        self.play(self.bands["storage"].flow(), seconds=2, fills=True)
        self.play(Vanish(self.wires["ram"]), self._open("ram"))
        self.play(self.bands["storage"].flow(), self.bands["ram"].flow(), seconds=2, fills=True)

    def memory_link(self) -> None:
        self.play(self._open("memory"), seconds=1.5)
        flows = self.bands["ram"].flow(), self.bands["memory"].flow(back=True)
        self.play(*flows, self._adding(), seconds=3, fills=True)

    def bridge(self) -> None:
        opening = self._open("pcie")
        below = box_of(self.bands["pcie"]).at(0.45, 1, dy=34)
        self.pcie_name = self.label("pcie", self.theme.link, LARGE, "bold").at(below)
        self.play(opening, Appear(self.pcie_name), seconds=1.2)
        self.play(
            *(band.flow(back=kind == "memory") for kind, band in self.bands.items()), seconds=3, fills=True
        )

    def _name(self, key: str, box: Box, color: str) -> Label:
        return beside(self.label(key, color, LARGE, "bold"), box, "above")

    def _sticks(self, room: Box, columns: int) -> list[VGroup]:
        count = int(self.model.cpu.memory.channels)
        return [
            memory_module(cell, self.theme) for cell in room.grid(-(-count // columns), columns, 6)[:count]
        ]

    def _stacks(self, room: Box, aspect: float) -> VGroup:
        cells = room.packed(int(self.gpu.memory.stacks), 8, aspect)
        return VGroup(*(rect(cell, self.theme.tint(self.theme.off_chip, 0.55)) for cell in cells))

    def _open(self, kind: str) -> Motion:
        rate, (start, turn, *_) = self.data.rates[kind], WAYS[kind]
        girth = self.girth_per_rate * rate.value
        self.bands[kind] = Band(WAYS[kind], girth, self.theme)
        x = (start[0] + min(turn[0], CARD.left) if kind == "pcie" else start[0] + turn[0]) / 2
        self.rates[kind] = Label(printed(rate), self.theme.link, BODY, "bold", max_width=168).at(
            (x, start[1] - girth / 2 - 30)
        )
        opening = Appear(self.bands[kind]) if kind == "storage" else Grow(self.bands[kind], origin=start)
        return Together(opening, Appear(self.rates[kind]))

    def _adding(self) -> Motion:
        return Stagger((Pulse(sms, self.theme.lanes) for sms in self.chip.sms_by_gpc), span=0.7)
