"""What CUDA is, what its rivals offer, and what it takes to port a program to one of them."""

from gpuscenes.kinds.software.ecosystems.data import EcosystemsData
from gpuscenes.kinds.software.ecosystems.port import Groups, Port
from gpuscenes.kinds.software.ecosystems.shelves import Shelves
from gpuscenes.kit import Appear, Stage, Stagger, Vanish, view


class Drawing(Stage[EcosystemsData]):
    @view
    def shelves(self) -> Shelves:
        return Shelves(self)

    @view
    def port(self) -> Port:
        return Port(self)

    @view
    def lanes(self) -> Groups:
        return Groups(self)

    def language(self) -> None:
        shelves = self.shelves
        self.play(
            self.carry_on(chip=shelves.chip),
            Stagger(map(Appear, shelves.work)),
            self.note("schematic"),
            seconds=1.5,
        )
        self.play(
            self.spotlight(shelves.work[0], shelves.chip), Appear(shelves.names[0], shelves.parts[0][0])
        )
        self.play(shelves.run(0), seconds=3, fills=True)

    def libraries(self) -> None:
        shelves = self.shelves
        self.play(self.focus(shelves.work[1:], shelves.parts[0][1:], fill=0.98), seconds=1.2)
        for number, part in enumerate(shelves.parts[0][1:], 1):
            self.play(Appear(part, offset=(0, -14)), seconds=0.5)
            self.play(shelves.run(number), seconds=2.2, fills=True)

    def rivals(self) -> None:
        shelves = self.shelves
        self.play(self.pull_back(), Vanish(shelves.chip))
        for name, parts in zip(shelves.names[1:], shelves.parts[1:], strict=True):
            arriving = Stagger(Appear(part, offset=(0, 14)) for part in parts)
            self.play(Appear(name), arriving, shelves.run_all(), seconds=2, fills=True)

    def ports(self) -> None:
        port = self.port
        self.switch_to(port)
        self.play(Appear(port), self.note("excerpts"))
        self.play(port.copy(), seconds=2.5, fills=True)
        self.play(port.rename(), seconds=2.5, fills=True)

    def assembly(self) -> None:
        self.play(self.spotlight(self.port.pages, self.port.source.lines[-1]), seconds=0.6)
        self.play(self.port.turn_back(), seconds=4, fills=True)

    def retune(self) -> None:
        lanes = self.lanes
        self.switch_to(lanes)
        self.play(Appear(lanes.groups, lanes.captions), self.note("schematic"))
        self.play(lanes.groups[0].turn("working"), Appear(lanes.shares[0]), seconds=1.5, fills=True)
        self.play(lanes.cross(), seconds=3.5, fills=True)
        self.play(Appear(lanes.shares[1]))
