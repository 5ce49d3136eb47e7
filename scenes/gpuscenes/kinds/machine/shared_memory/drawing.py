"""The SM's own memory, and the trips to main memory that sharing a tile saves."""

from gpumodel.printing import printed
from gpuscenes.kinds.machine.journey.chip import Journey, open_on_sm
from gpuscenes.kinds.machine.shared_memory.bench import Bench, Savings, Shelf
from gpuscenes.kinds.machine.shared_memory.data import SharedMemoryData
from gpuscenes.kinds.machine.shared_memory.store import Errand, Sram
from gpuscenes.kit import (
    Appear,
    Do,
    Draw,
    Grow,
    InTurn,
    Motion,
    Schedule,
    Stage,
    Stagger,
    Things,
    Vanish,
    view,
)


class Drawing(Stage[SharedMemoryData]):
    @view
    def journey(self) -> Journey:
        return Journey(self)

    @view
    def errands(self) -> list[Errand]:
        return [Errand(self, far=True), Errand(self, far=False)]

    @view
    def sram(self) -> Sram:
        return Sram(self)

    @view
    def bench(self) -> Bench:
        return Bench(self)

    @view
    def shelf(self) -> Shelf:
        return Shelf(self, self.bench)

    @view
    def savings(self) -> Savings:
        return Savings(self)

    def waits(self) -> None:
        open_on_sm(self, self.journey)
        self.play(self.focus(self.journey.unit("shared"), most=100, fill=0.95), seconds=1.2)
        self.linger(0.6)
        self.switch_to(self.errands)
        self.play(Appear(self.errands), self.note("wait_note"), seconds=0.6)
        self.play(*(errand.run() for errand in self.errands), seconds=6, fills=True)

    def array(self) -> None:
        sram = self.sram
        self.switch_to(sram)
        size = self.hero.show(self.gpu.sm.l1_and_shared, self.word("sram"), self.theme.on_chip)
        self.play(
            Appear(sram.frame),
            Stagger(map(Grow, sram.cells)),
            size,
            self.note("schematic"),
            seconds=2,
            fills=True,
        )

    def cache(self) -> None:
        sram = self.sram
        marks, reading = sram.read_twice()
        self.passing(marks)
        self.play(Appear(sram.lanes, sram.memory, sram.memory_name, sram.cache_name), seconds=0.6)
        self.play(reading, seconds=4, fills=True)
        self.play(sram.fill(), seconds=2, fills=True)
        self.play(sram.churn(2), seconds=2, fills=True)

    def split(self) -> None:
        sram, sm = self.sram, self.gpu.sm
        share = float(sm.shared_memory / sm.l1_and_shared)
        most = self.hero.show(sm.shared_memory, self.word("at_most"), self.theme.on_chip)
        self.play(sram.split(share), most, self.note("opt_in"), seconds=3)
        self.play(sram.churn(4, beyond=share), seconds=3, fills=True)

    def product(self) -> None:
        bench = self.bench
        self.switch_to(bench)
        self.play(
            Appear(bench.panels[1], bench.a, bench.b, bench.names[1:4]), self.note("no_cache"), fills=True
        )
        self.play(Appear(bench.panels[0], bench.threads, bench.names[0]), fills=True)

    def one_cell(self) -> None:
        self.play(Draw(self.passing(self.bench.outlines(self.data.plain[0]))), seconds=0.7)
        self.play(Draw(self.passing(self.bench.ways(self.data.plain[0]))), seconds=0.6)
        self.play(self.bench.fetch(self.data.plain[0]), seconds=2.5, fills=True)

    def next_cell(self) -> None:
        self.play(Draw(self.passing(self.bench.outlines(self.data.plain[1]))), seconds=0.7)
        self.play(Draw(self.passing(self.bench.ways(self.data.plain[1]))), seconds=0.6)
        self.play(self.bench.fetch(self.data.plain[1]), seconds=2.5, fills=True)
        tally = self.passing(self.bench.tally(self.data.plain[1]))
        self.play(
            self.look_at(tally, self.bench.a, self.bench.names[1]),
            Appear(tally, self.bench.names[-1]),
            seconds=1.3,
        )
        self.linger(0.8)

    def all_cells(self) -> None:
        self.play(self.pull_back())
        self.play(self.bench.fetch_all(self.data.plain[2:]), self._count(), seconds=5, fills=True)
        total = self.hero.show(
            self.data.plain_fetches, self.word("trips"), self.theme.link, working=self.word("plain_sum")
        )
        self.play(
            total, self.spotlight(self.bench.panels[1], self.bench.a, self.bench.b, self.bench.names[1:])
        )
        self.linger(3, fills=True)

    def load_tiles(self) -> None:
        bench, shelf, first = self.bench, self.shelf, self.data.tiled[0]
        self.play(
            Do(lambda: bench.show(None)), Appear(shelf.frame, shelf.name), self.pull_back(), seconds=0.8
        )
        self.play(Draw(self.passing(bench.outlines(first))), seconds=0.8, fills=True)
        self.play(self.term("tile", bench.a.box(first.rows, first.inner), None, "left", stays=False))
        self.play(shelf.load(first), Do(lambda: bench.show(first, worked=False)), seconds=2, fills=True)

    def reuse(self) -> None:
        bench, shelf, first = self.bench, self.shelf, self.data.tiled[0]
        team = bench.threads.box(first.rows, first.columns)
        count = self.hero.show(len(first.columns), self.word("serves"), self.theme.on_chip)
        self.play(self.look_at(team, shelf.tiles, shelf.name, most=2), count, seconds=1.2)
        for marks, serving in (shelf.serve(1, first), shelf.serve_column(2 % len(first.columns), first)):
            self.passing(marks)
            self.play(serving, seconds=2, fills=True)
        self.play(Do(lambda: bench.show(first)), seconds=0.4)

    def all_tiles(self) -> None:
        self.play(self.pull_back(), self._count())
        for step in self.data.tiled[1:2]:
            outlines = self.bench.outlines(step)
            self.play(Draw(outlines), seconds=0.5)
            self.play(self.shelf.load_all([step]), seconds=1.5, fills=True)
            self.play(Vanish(outlines), seconds=0.3)
        self.play(self.shelf.load_all(self.data.tiled[2:]), seconds=3, fills=True)

    def saving(self) -> None:
        self.switch_to(self.savings)
        saving, working = f"{printed(self.data.saving)}×", self.word("saving_sum")
        self.play(
            self.hero.show(saving, self.word("fewer"), self.theme.on_chip, working=working), seconds=0.5
        )
        self.play(self.savings.grow(), seconds=5, fills=True)

    def whole_sm(self) -> None:
        journey, sm = self.journey, self.journey.sm
        self.switch_to(journey)
        neighbour, (marks, copies) = journey.neighbour, journey.share(sm.registers)
        self.passing(marks)
        self.play(self.look_at(sm), self.note("schematic"), seconds=0.8)
        self.play(copies, seconds=2.5, fills=True)
        self.play(self.look_at(sm, neighbour), seconds=1.2)
        self.play(
            Draw(self.passing(journey.wall())), self.term("other_sm", neighbour, None, "above", stays=False)
        )
        self.linger(1, fills=True)

    def whole_chip(self) -> None:
        journey, sm = self.journey, self.journey.sm
        self.switch_to(journey)
        self.play(self.look_at(sm), Appear(journey.buses), self.note("schematic"), seconds=1)
        marks, copies = journey.share(sm.registers)
        roles: tuple[tuple[Things, Motion], ...] = (
            (
                [sm.lane_units, sm.tensors, journey.name("lanes", "tensor_core")],
                journey.multiply(*sm.partitions),
            ),
            ([sm.schedulers, journey.buses, journey.name("scheduler")], journey.issue(2, everywhere=True)),
            (journey.unit("shared"), InTurn(copies, Vanish(marks), shares=(6, 1))),
        )
        for units, work in roles:
            self.play(Schedule((0, 0.2, self.spotlight(units))), work, seconds=2.4, fills=True)
        self.play(self.pull_back(), journey.show_every_lane(), seconds=2.4)
        self.play(Appear(journey.stack_names, journey.l2_name), seconds=0.5)

    def _count(self) -> Motion:
        return self.hero.follow(lambda: self.bench.fetches, self.word("trips"), self.theme.link)
