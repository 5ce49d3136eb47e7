"""A tiny processor is built, and runs four instructions tick by tick."""

from gpuscenes.kinds.basics.processor.board import Memory, Processor
from gpuscenes.kinds.basics.processor.crew import Crew
from gpuscenes.kinds.basics.processor.data import ProcessorData
from gpuscenes.kinds.basics.processor.ticks import Run, Tally
from gpuscenes.kit import Appear, Become, Dim, Draw, Grow, Morph, Recolor, Stage, Stagger, Things, view


class Drawing(Stage[ProcessorData]):
    @view
    def store_room(self) -> Memory:
        return Memory(self)

    @view
    def chip(self) -> Processor:
        return Processor(self)

    @view
    def run(self) -> Run:
        return Run(self, self.chip, self.store_room)

    @view
    def ticks(self) -> Tally:
        return Tally(self)

    @view
    def crew(self) -> Crew:
        return Crew(self)

    def memory(self) -> None:
        memory, lists = self.store_room, self.store_room.lists
        self.switch_to(memory)
        self.cut_to(lists, memory.addresses, fill=0.92)
        self.play(
            Appear(memory.frame),
            Stagger(map(Appear, [*lists.a.items, *lists.b.items])),
            self.note("toy"),
            seconds=2,
            fills=True,
        )
        self.play(Appear(lists), Stagger(map(Appear, memory.addresses)), seconds=1.5, fills=True)
        self.play(Recolor(lists.c.slots, stroke=self.theme.lanes), fills=True)

    def program(self) -> None:
        memory = self.store_room
        self.play(self.focus(memory.program, keep=memory.frame))
        self.play(Stagger(map(Appear, memory.program), span=0.3), seconds=2.5, fills=True)
        self.play(Stagger(Appear(bits, offset=(-12, 0)) for bits in memory.bits), seconds=1.5, fills=True)

    def registers(self) -> None:
        chip = self.chip
        self.play(
            self.focus(chip.registers, chip.adder, chip.adder_name),
            Appear(chip.frame, chip.adder, chip.adder_name),
            seconds=1.4,
        )
        self.play(Appear(chip.registers), Draw(chip.wires, chip.bus), seconds=2, fills=True)

    def control(self) -> None:
        chip, run, memory = self.chip, self.run, self.store_room
        self.play(
            self.focus(chip.control, memory.program, memory.bits, fill=1),
            Appear(chip.control),
            Draw(chip.code_wire),
            seconds=1.3,
        )
        self.play(Appear(run.counter), Draw(run.pointer), seconds=1.4, fills=True)
        self.play(Draw(run.clock), seconds=1.5, fills=True)

    def fetch(self) -> None:
        self._run(0, seconds=2.5)

    def decode(self) -> None:
        self.hero.keep()
        self.play(
            self.focus(self.chip.control, keep=self.picture(but=[self.store_room, self._datapath]), fill=0.95)
        )
        self._run(1, seconds=3)

    def execute(self) -> None:
        self.hero.keep()
        self.play(self.focus(self._datapath, self.store_room.lists, keep=self.store_room.addresses, fill=1))
        self._run(2, seconds=2.5)

    def write_back(self) -> None:
        self.hero.keep()
        self._run(3, seconds=2.5)

    def second_load(self) -> None:
        self.hero.keep()
        self.play(
            self.spotlight(self._datapath, self.chip.control, self.run.counter, self.store_room.lists.b),
            seconds=0.4,
        )
        self._run(*range(4, 8), seconds=0.9)

    def addition(self) -> None:
        self.hero.keep()
        self._run(8, 9, seconds=0.6)
        self.play(self.focus(self._datapath), seconds=0.9)
        self._run(10, seconds=1.8)
        self._run(11, seconds=0.9)
        self.play(self.hero.show(self.data.answer, self.word("sum"), self.theme.lanes), seconds=0.6)

    def store(self) -> None:
        self.play(
            self.focus(
                self._datapath, self.store_room.lists, keep=[self.chip.control, self.run.counter], fill=1
            ),
            seconds=0.8,
        )
        self._run(*range(12, 16), seconds=0.9)

    def tally(self) -> None:
        ticks = self.ticks
        pulses = ticks.pulses(self.chip.clock_room)
        self.play(self.pull_back(), Stagger(map(Appear, pulses)), seconds=0.8)
        self.switch_to(ticks, keep=pulses)
        count = self.hero.count(0, self.data.ticks, self.word("ticks"))
        self.play(Stagger(map(Morph, pulses, ticks.cells), 0.5), count, seconds=1.6)
        self.play(Appear(ticks.headings, ticks.deeds), seconds=0.5)
        useful = self.hero.show(
            f"{self.data.arithmetic_ticks} of {self.data.ticks}", self.word("useful"), self.theme.lanes
        )
        self.play(Grow(ticks.useful), Dim(ticks.cells, level=0.55), useful, seconds=1.5, fills=True)
        self.play(Stagger(map(Appear, ticks.kinds), 0.5), seconds=1.5, fills=True)

    def shared(self) -> None:
        crew, useful = self.crew, self.ticks.useful
        self.switch_to(crew, keep=useful)
        self.play(Become(useful, crew.adders[0]), Appear(crew.control, crew.pointer), seconds=0.7)
        places = crew.slots, crew.lists.a, crew.lists.c.caption, crew.lists.c.slots
        self.play(Stagger(map(Grow, crew.adders[1:])), Draw(crew.wire), Appear(places), seconds=1)
        self.play(crew.obey(), seconds=5, fills=True)
        told = self.hero.show(len(crew.adders), self.word("sharers"), self.theme.lanes)
        lit = crew.control, crew.pointer, crew.wire, crew.adders, crew.slots[2], crew.held[2], crew.lists.c
        self.play(self.spotlight(lit), told, seconds=0.6)

    def unfinished(self) -> None:
        memory = self.store_room
        self.switch_to(memory)
        self.play(self.focus(memory.lists), seconds=0.8)
        self.play(Stagger(map(Appear, self.passing(memory.questions()))), seconds=1.5)

    @property
    def _datapath(self) -> Things:
        chip = self.chip
        return [chip.registers, chip.adder, chip.adder_name, chip.wires, chip.bus, self.run.tokens.values()]

    def _run(self, *ticks: int, seconds: float) -> None:
        run = self.run
        for index in ticks:
            phase = (
                [self.hero.follow(lambda: run.phase, color=self.theme.control)] if index in (0, 12) else []
            )
            self.play(run.tick(index), *phase, seconds=seconds, fills=True)
