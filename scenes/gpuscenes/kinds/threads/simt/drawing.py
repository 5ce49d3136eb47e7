"""A warp at a branch: its masks, what they cost, and the ways round that cost."""

from gpuscenes.diagrams.warp import by_mask
from gpuscenes.kinds.threads.simt.costs import Race, Warps
from gpuscenes.kinds.threads.simt.data import SimtData
from gpuscenes.kinds.threads.simt.table import FEW, FIRST_PATH, LOAD, SECOND_PATH, STORE, TEST, Table
from gpuscenes.kit import Appear, Draw, Morph, Motion, Send, Stage, Stagger, Swap, Vanish, view


class Drawing(Stage[SimtData]):
    @view
    def table(self) -> Table:
        return Table(self, self.data.mixed)

    @view
    def single(self) -> Warps:
        return Warps(self, [self.data.mixed])

    @view
    def unsorted(self) -> Warps:
        return Warps(self, self.data.unsorted)

    @view
    def grouped(self) -> Warps:
        return Warps(self, self.data.grouped)

    @view
    def race(self) -> Race:
        return Race(self)

    @view
    def stalled_table(self) -> Table:
        return Table(self, self.data.mixed)

    @view
    def tiny_table(self) -> Table:
        return Table(self, self.data.tiny)

    @view
    def select_table(self) -> Table:
        return Table(self, self.data.select)

    @view
    def free_table(self) -> Table:
        return Table(self, self.data.mixed)

    def threads(self) -> None:
        table = self.table
        table.spread(1)
        table.write_values()
        self.play(
            Appear(table.caption),
            Stagger(map(Appear, table.values.bars, table.digits)),
            Appear(table.values.bars[FEW:]),
            seconds=1.5,
        )
        self.play(Stagger(map(Appear, table.code.lines)), seconds=1.5, fills=True)
        self.play(Appear(table.rows), seconds=0.5)
        self.play(Stagger(map(Draw, self.passing(table.thread_columns()))), seconds=2.5, fills=True)

    def warp(self) -> None:
        table = self.table
        self.play(table.stand_back(), seconds=2)
        self.play(
            Draw(self.passing(table.tie())),
            table.rows[LOAD].turn("done"),
            self.hero.show(self.gpu.warp_size, self.word("in_a_warp"), self.theme.lanes),
        )
        self.play(Draw(table.code.cursor), seconds=2, fills=True)

    def load(self) -> None:
        table = self.table
        self.play(Send(table.values, table.rows[LOAD].cells, absorb=True), seconds=2, fills=True)
        self.play(table.issue(LOAD), table.rename("held", self.theme.on_chip))

    def test(self) -> None:
        table = self.table
        self.play(table.issue(TEST), seconds=1.5)
        yes = table.run.issues[FIRST_PATH].active
        self.play(
            table.answer(),
            table.keep_bright(FIRST_PATH),
            self.hero.count(0, yes, self.word("yes"), self.theme.lanes),
            seconds=2,
            fills=True,
        )

    def dilemma(self) -> None:
        table = self.table
        self.play(Stagger(map(Draw, self.passing(table.wishes())), span=0.5), seconds=2)
        for number in (FIRST_PATH, SECOND_PATH, FIRST_PATH):
            self.play(table.code.point_at(number), fills=True)

    def mask(self) -> None:
        table = self.table
        self.play(
            table.close_in(),
            table.rows[TEST].turn(by_mask(table.run.issues[TEST].values, "done", "waiting")),
            seconds=1.8,
        )
        self.play(table.banner(LOAD, "mask", self.theme.control), seconds=0.7)
        self.play(Stagger(map(Appear, table.bits)), seconds=1.2, fills=True)
        self.play(
            table.code.point_at(FIRST_PATH),
            *(
                Send(bit, cell, absorb=True)
                for bit, cell in zip(table.bits, table.rows[FIRST_PATH].cells, strict=False)
            ),
            seconds=1.2,
        )
        self.play(table.rows[FIRST_PATH].turn(by_mask(table.run.issues[FIRST_PATH].mask)))

    def first_path(self) -> None:
        self.play(self.table.work(FIRST_PATH), seconds=3, fills=True)

    def second_path(self) -> None:
        table = self.table
        self.play(
            table.issue(SECOND_PATH),
            table.keep_bright(SECOND_PATH),
            Swap([table.bits, table.words], table.rows[LOAD]),
            seconds=1.4,
        )
        self.play(table.work(SECOND_PATH), seconds=2, fills=True)
        working = self.hero.show(table.run.issues[SECOND_PATH].active, self.word("working"), self.theme.lanes)
        self.play(table.stand_back(), working, seconds=1.6)

    def rejoin(self) -> None:
        table = self.table
        self.play(table.issue(STORE), table.keep_bright(STORE), seconds=1.6)
        self.play(Send(table.rows[STORE].cells, table.values, absorb=True), seconds=1.5, fills=True)
        self.play(table.rename("outputs", self.theme.lanes))

    def one_thread(self) -> None:
        table = self.table
        for number in (FIRST_PATH, SECOND_PATH):
            self.play(self.spotlight(table.story(number)), seconds=0.6)
            self.play(Draw(self.passing(table.trail(number))), seconds=1.5, fills=True)
        self.play(self.hero.show(self.word("name"), self.word("name_in_full"), self.theme.control))

    def cost(self) -> None:
        table, single = self.table, self.single
        paths = table.rows[FIRST_PATH:STORE]
        self.play(Vanish(self.picture(but=[paths, table.values])), self.note("to_scale"), seconds=0.7)
        stretching = map(Morph, [*paths, table.values], [*single.paths[0].slabs, single.values])
        self.play(*stretching, Draw(single.clock), seconds=2.5, fills=True)
        self.play(Appear(single.path_names), self._slowdown(self.data.slowdown))

    def waste(self) -> None:
        idle = self.hero.show(
            1 - self.data.mixed.utilisation, self.word("idle"), self.theme.waste, unit="%", digits=2
        )
        self.play(self.single.shade_waste(), idle, seconds=3, fills=True)
        self.play(self.term("divergence", self.single.paths[0].box, self.theme.waste, "above", stays=False))

    def lone(self) -> None:
        self.play(self.single.rerun(self.data.lone), seconds=3)
        self.play(
            self.single.shade_waste(),
            self._slowdown(self.data.lone.cost / self.data.grouped[0].cost),
            seconds=2,
            fills=True,
        )

    def two_warps(self) -> None:
        single, pair = self.single, self.unsorted
        first = len(single.values.bars)
        squeezing = map(Morph, single.paths[0].slabs, pair.paths[0].slabs)
        self.play(*squeezing, Morph(single.values, pair.values.bars[:first]), seconds=1.4)
        self.play(Appear(pair.values, pair.names, pair.path_names[2:]), seconds=0.7)
        self.play(pair.paths[1].run(), seconds=2, fills=True)
        self.play(pair.shade_waste(), self._slowdown(self.data.slowdown))

    def sort(self) -> None:
        old, new = self.unsorted, self.grouped
        self.passing([old.paths, old.path_names, self.single.path_names])
        self.play(*(slab.turn("waiting") for each in old.paths for slab in each.slabs), seconds=0.6)
        moves = (
            Morph(old.values.bars[i], bar) for i, bar in zip(self.data.order, new.values.bars, strict=True)
        )
        self.play(Stagger(moves, span=0.7), seconds=3, fills=True)

    def agree(self) -> None:
        grouped = self.grouped
        self.play(Appear(grouped.path_names), seconds=0.5)
        self.play(*(each.run() for each in grouped.paths), seconds=2.5, fills=True)
        self.play(Appear(grouped.saving()))

    def paths(self) -> None:
        race, widest = self.race, self.data.widest
        self.switch_to(race)
        self.play(Appear(race.heads, race.clock), seconds=0.6)
        self.play(race.run(), seconds=4, fills=True)
        words = self.word("share", active=sum(widest.masks[0]))
        self.play(
            self.hero.show(
                self.word("slowdown", factor=widest.slowdown), words, self.theme.waste, at=race.corner
            )
        )

    def measured(self) -> None:
        self.play(self.note("measured_note"), seconds=0.4)
        self.play(Stagger(map(Draw, self.race.marks)), seconds=3, fills=True)
        slowest = round(float(self.data.measured[-1].inside_warps), 1)
        self.play(
            self.hero.show(
                self.word("slowdown", factor=slowest), self.word("on_the_card"), at=self.race.corner
            )
        )

    def apart(self) -> None:
        self.play(self.race.agree(), seconds=4, fills=True)

    def waiting(self) -> None:
        table = self._fresh(self.stalled_table, "one_warp")
        self.play(Appear(table.code.cursor), table.rows[LOAD].turn("done"), seconds=0.6)
        stalled = table.banner(FIRST_PATH, "stalled", self.theme.waste)
        self.play(table.code.point_at(TEST), table.rows[TEST].turn("stalled"), stalled)
        self.play(table.arrive(), seconds=3, fills=True)

    def tiny(self) -> None:
        self._run_through(self._fresh(self.tiny_table, "one_warp"))

    def select(self) -> None:
        table = self._fresh(self.select_table, "one_warp")
        self._run_through(table)
        self.play(
            table.values.change(table.run.issues[SECOND_PATH].values),
            table.rename("held", self.theme.on_chip),
        )

    def counters(self) -> None:
        table = self._fresh(self.free_table, "one_order")
        done = (table.rows[number].turn("done") for number in (LOAD, TEST))
        self.play(*done, Appear(table.pointers), table.rename("held", self.theme.on_chip))
        self.play(
            table.part_ways(),
            table.banner(LOAD, "counters", self.theme.control),
        )
        for share in (0.5, 1):
            for number in (SECOND_PATH, FIRST_PATH):
                self.play(table.take_turn(number, share), fills=True)

    def sync(self) -> None:
        table = self.free_table
        self.play(table.raise_gate())
        for number in (FIRST_PATH, SECOND_PATH):
            self.play(table.gather(number), seconds=1.2, fills=True)
        self.play(table.rows[STORE].turn("working"))

    def _fresh(self, table: Table, note: str) -> Table:
        self.switch_to(table)
        self.play(Appear(table), self.note(note), seconds=0.6)
        return table

    def _run_through(self, table: Table) -> None:
        self.play(Appear(table.code.cursor), seconds=0.3)
        for number in range(STORE):
            self.play(table.issue(number), seconds=0.9, fills=True)

    def _slowdown(self, factor: float) -> Motion:
        return self.hero.show(
            self.word("slowdown", factor=round(factor, 1)), self.word("the_time"), self.theme.waste
        )
