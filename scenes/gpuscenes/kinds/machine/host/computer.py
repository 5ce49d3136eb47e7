"""The host and the device, joined by links as wide as their bandwidths, and the lists that cross them."""

from functools import cached_property

from gpumodel.figure import Figure
from gpuscenes.diagrams.devices import Package, drive, memory_module
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.links import Band
from gpuscenes.kinds.machine.host.data import HostData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Grow,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Things,
    Together,
    View,
    above,
    below,
    box_of,
    left_of,
    line,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import rect_curves, rects

MACHINE, CLOCKS = CONTENT.rows((3, 1), 30)
_WIDEST, _WIDEST_ON_HOST = 330, 110


class Lists:
    """The three lists' places in a memory. Each fills from the left."""

    def __init__(self, view: View[HostData], box: Box) -> None:
        theme = view.theme
        self._rows = Box(box.left + 44, box.top, box.width - 44, box.height).rows(3, 12)
        self.bars = [
            rect(Box(row.left, row.top, 0, row.height), color)
            for row, color in zip(self._rows, (theme.off_chip, theme.off_chip, theme.lanes), strict=True)
        ]
        names = [
            left_of(Label(name, theme.text, 36, "mono"), row, 14)
            for name, row in zip("abc", self._rows, strict=True)
        ]
        self.things: list[Things] = [
            [rect(row, theme.background, theme.edge) for row in self._rows],
            self.bars,
            names,
        ]

    def fill(self, *lists: int) -> Motion:
        def show(progress: float) -> None:
            for index in lists:
                row = self._rows[index]
                self.bars[index].set_curves(
                    rect_curves(Box(row.left, row.top, row.width * progress, row.height))
                )

        return Process(show)


class Computer(View[HostData]):
    def __init__(self, stage: Stage[HostData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        room = Box(MACHINE.left, MACHINE.top + 100, MACHINE.width, MACHINE.height - 110)
        ram, _, middle, _, chip, _, memory = room.columns((250, 190, 200, 230, 330, 230, 270))
        y = room.at(0, 0.36)[1]
        cpu, ssd = Box.around((middle.center[0], y), 200, 200), Box.around(middle.at(0.5, 0.92), 230, 70)
        self._cpu, self.die = cpu, Die(chip, self.gpu, theme, memory=False)
        self._ways = {
            "storage": [ssd.at(0.5, 0), cpu.at(0.5, 1)],
            "ram": [(ram.right, y), cpu.at(0, 0.5)],
            "pcie": [cpu.at(1, 0.5), (chip.left, y)],
            "memory": [chip.at(1, 0.56), memory.at(0, 0.56)],
        }
        (sticks, near), (stacks, far) = (box.inset(16).rows((1, 1.1), 20) for box in (ram, memory))
        self.cpu = Package(cpu, theme.control, theme)
        self.wires = {kind: line(self._ways[kind], theme.idle) for kind in ("storage", "ram")}
        self.drive: list[Things] = [drive(ssd, theme), left_of(text.name("ssd", theme.secondary), ssd, 14)]
        self.host: list[list[Things]] = [
            [self.cpu, text.heading("cpu", theme.control, width=130).inside(self.cpu.lid)],
            [
                panel(ram, theme, theme.off_chip),
                above(text.name("ram", theme.off_chip), ram),
                [memory_module(row, theme) for row in sticks.rows(4, 8)],
            ],
            self.drive,
        ]
        board = chip.union(memory)
        self.device: list[Things] = [
            layer(
                panel(Box(board.left - 16, board.top - 64, board.width + 26, board.height + 76), theme),
                BEHIND - 1,
            ),
            self.die,
            panel(memory, theme, theme.off_chip),
            rects(stacks.packed(int(self.gpu.memory.stacks), 8, 1.4), theme.tint(theme.off_chip, 0.55)),
            above(text.name("gpu", theme.lanes), chip, 6),
            above(text.name("memory", theme.off_chip, width=memory.width), memory, 6),
        ]
        self.sides = [
            text.figure(key).at((box.center[0], MACHINE.bottom + 60))
            for key, box in (("host", ram.union(middle)), ("device", board))
        ]
        self.lists = Lists(self, near), Lists(self, far)
        self.host[1].append(self.lists[0].things)
        self.device.append(self.lists[1].things)
        self.main_memory = [*self.device[2:4], *self.device[5:]]
        self.bands: dict[str, Band] = {}
        self.rates: dict[str, Label] = {}

    @cached_property
    def pcie_name(self) -> Label:
        return below(self.text.heading("pcie", self.theme.link), self.bands["pcie"])

    def open(self, kind: str) -> Motion:
        """A link takes its width, and says its bandwidth."""
        rates = self.data.rates
        others = max(rates["ram"], rates["pcie"], rates["storage"])
        scale = min(_WIDEST / rates["memory"].value, _WIDEST_ON_HOST / others.value)
        self.bands[kind] = band = Band(self._ways[kind], scale * rates[kind].value, self.theme)
        rate = self.text.number(rates[kind], self.theme.link).resize(34)
        self.rates[kind] = right_of(rate, band, 14) if kind == "storage" else above(rate, band, 6)
        return Together(Grow(band), Appear(rate))

    def traffic(self, *kinds: str) -> Motion:
        """These links, each at its full rate."""
        return Together(*(self.bands[kind].flow(back=kind == "memory") for kind in kinds))

    def crossing(self, rate: Figure, *, back: bool = False) -> Motion:
        """A copy between the two memories, which leaves the wide links nearly empty."""
        color = self.theme.lanes if back else self.theme.text
        shares = {kind: float(rate / self.data.rates[kind]) for kind in ("ram", "pcie", "memory")}
        return Together(
            *(self.bands[k].flow(back=back, share=share, color=color) for k, share in shares.items())
        )

    def adding(self) -> Motion:
        memory = self.bands["memory"]
        return Together(memory.flow(back=True, share=2 / 3), memory.flow(share=1 / 3, color=self.theme.lanes))

    def launch(self) -> tuple[Things, Motion]:
        def kernel(x: float) -> Things:
            pill = layer(
                rect(Box.around((x, self._cpu.center[1]), 190, 70), self.theme.control, radius=35), IN_FLIGHT
            )
            return [pill, self.text.name("kernel", self.theme.background, width=160).inside(pill)]

        arrived = kernel(box_of(self.die).center[0])
        return arrived, Send(kernel(self._cpu.center[0]), arrived)
