"""One read after another of the same tile."""

from gpumodel.simulators.banks import BankTrace
from gpuscenes.kinds.memory.bank_conflicts.banks import Banks
from gpuscenes.kinds.memory.bank_conflicts.data import BankConflictsData
from gpuscenes.kit import Appear, Pulse, Stage, Stagger, view


class Drawing(Stage[BankConflictsData]):
    @view
    def memory(self) -> Banks:
        return Banks(self)

    def banks(self) -> None:
        memory = self.memory
        self.play(Appear(memory), self.note("one_sm"))
        self.play(Stagger(Pulse(port, self.theme.on_chip) for port in memory.ports), seconds=1.5)
        self.play(self.look_at(memory.corner), seconds=1.5)
        self.play(memory.store(), seconds=3, fills=True)
        self.play(
            Appear(self.passing(memory.numbers())),
            self.term("bank_name", memory.ports[2], self.theme.on_chip, "above", stays=False),
        )

    def row(self) -> None:
        self.play(self.look_at(self.memory.left_half))
        self._ask("row", self.data.row)
        self._serve(self.data.row)

    def strided(self) -> None:
        self.play(self.pull_back(), seconds=0.8)
        self._ask("strided", self.data.strided)
        self._serve(self.data.strided)
        self.play(self.look_at(self.memory.left_half))

    def broadcast(self) -> None:
        self._ask("broadcast", self.data.broadcast)
        self._serve(self.data.broadcast)

    def column(self) -> None:
        self.play(self.pull_back())
        self._ask("column", self.data.column)

    def one_by_one(self) -> None:
        self.play(
            self.spotlight(
                self.memory.warp,
                self.memory.wires,
                self.memory.wanted,
                self.memory.ports[0],
                self.memory.packets,
            ),
            seconds=0.5,
        )
        self._serve(self.data.column)

    def pad(self) -> None:
        declared = self.passing(self.memory.code("declared", width=self.data.side + 1))
        self.play(self.pull_back(), Appear(declared), self.memory.warp.turn("waiting"))
        self.play(self.memory.pad(), seconds=5, fills=True)

    def padded(self) -> None:
        self.play(self.look_at(self.memory.left_half), Appear(self.passing(self.memory.code("column"))))
        self._serve(self.data.padded)

    def _ask(self, key: str, trace: BankTrace) -> None:
        memory = self.memory
        self.play(Appear(self.passing(memory.code(key))), memory.warp.turn("waiting"), seconds=0.5)
        self.play(memory.ask(trace), seconds=1.2, fills=True)

    def _serve(self, trace: BankTrace) -> None:
        color = self.theme.waste if trace.passes > 1 else self.theme.lanes
        counting = self.hero.follow(
            lambda: self.memory.passes, self.word("passes", count=trace.passes), color
        )
        self.play(self.memory.serve(), counting, seconds=2.5, fills=True)
