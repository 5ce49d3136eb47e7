"""What sharing an instruction saves, what a part-filled warp wastes, and where a block's warps run."""

from gpuscenes.diagrams.warp import by_mask
from gpuscenes.kinds.threads.warp.cards import Cards
from gpuscenes.kinds.threads.warp.data import BURST, WarpData
from gpuscenes.kinds.threads.warp.rivals import Rival
from gpuscenes.kinds.threads.warp.sawtooth import VERDICT, Sawtooth
from gpuscenes.kinds.threads.warp.seating import Fork, Seating
from gpuscenes.kit import (
    NEAR,
    Appear,
    Draw,
    Grow,
    InTurn,
    Process,
    Pulse,
    Recolor,
    Stage,
    Stagger,
    view,
)


class Drawing(Stage[WarpData]):
    @view
    def cards(self) -> Cards:
        return Cards(self)

    @view
    def rivals(self) -> list[Rival]:
        return [Rival(self, shared=False), Rival(self, shared=True)]

    @view
    def sawtooth(self) -> Sawtooth:
        return Sawtooth(self)

    @view
    def seating(self) -> Seating:
        return Seating(self)

    @view
    def fork(self) -> Fork:
        return Fork(self)

    def job(self) -> None:
        cards = self.cards
        self.switch_to(cards)
        self.play(
            Appear(cards.caption, cards.slots),
            Stagger(map(Appear, cards.few.row.cells, cards.few.numbers)),
            seconds=1.5,
        )
        self.play(
            Stagger(Appear(each, offset=(-NEAR, 0)) for each in cards.instructions), seconds=3, fills=True
        )

    def alone(self) -> None:
        cards = self.cards
        count = self.hero.follow(lambda: cards.issued, self.word("issued"), self.theme.waste)
        first = by_mask((t == 0 for t in cards.few.threads), "done", "waiting")
        self.play(cards.few.row.turn(first), count, self.note("alone_note"), seconds=0.6)
        self.play(InTurn(*map(cards.serve_first, range(len(cards.firsts)))), seconds=4, fills=True)

    def one_by_one(self) -> None:
        self.hero.keep()
        self.play(self.cards.widen(), seconds=1.3)
        self.play(self.cards.serve_rest(), seconds=5, fills=True)

    def repeats(self) -> None:
        cards = self.cards
        self.hero.keep()
        for pile, count in zip(
            cards.pile, self.passing(cards.repeats(len(cards.threads.cells))), strict=True
        ):
            self.play(Pulse(pile, self.theme.control), Appear(count), fills=True)

    def bundle(self) -> None:
        cards = self.cards
        count = self.hero.count(
            self.data.issued_alone, self.data.instructions, self.word("issued"), self.theme.lanes
        )
        self.play(
            cards.collapse(), cards.threads.turn("done"), count, self.note("one_warp"), seconds=3, fills=True
        )
        bands = self.passing([cards.band(n) for n in range(len(cards.pile))])
        self.play(Draw(bands), Appear(self.passing(cards.repeats(1))), seconds=1.2)

    def race(self) -> None:
        rivals = self.rivals
        self.switch_to(rivals)
        self.play(Appear(rivals), self.note("schematic"), seconds=0.6)
        self.play(*(rival.run() for rival in rivals), seconds=3, fills=True)
        self.linger(1.5, fills=True)

    def first_load(self) -> None:
        self.switch_to(self.cards)
        self.play(self.cards.narrow(), self.note("part_of_warp"), seconds=1.4)
        self._broadcast(0)
        self.play(Appear(self.passing(self.cards.register_name())))

    def second_load(self) -> None:
        self._broadcast(1)

    def one_add(self) -> None:
        self._broadcast(2)

    def one_store(self) -> None:
        self._broadcast(3)
        self.play(self.hero.show(self.data.instructions, self.word("instead"), self.theme.lanes))

    def own_data(self) -> None:
        cards = self.cards
        self.play(self.spotlight(cards.own_column(), cards.instructions))
        self.play(
            Stagger(Pulse(each[0], stroke=self.theme.text) for each in cards.instructions),
            seconds=2,
            fills=True,
        )

    def crowd(self) -> None:
        members = self.sawtooth.members
        self.switch_to(self.sawtooth)
        count = self.hero.count(0, len(members), self.word("threads"), self.theme.lanes)
        self.play(Stagger(map(Grow, members), span=0.3), count, self.note("one_block"), seconds=3, fills=True)

    def cut(self) -> None:
        self.play(self.sawtooth.line_up(), seconds=3.5, fills=True)

    def ragged(self) -> None:
        last = self.sawtooth.last
        self.play(self.sawtooth.mask_spare(), seconds=2, fills=True)
        self.play(
            self.spotlight(last, self.sawtooth.names[self.data.ragged_warps - 1]),
            self.hero.show(last.states.count("masked"), self.word("masked"), self.theme.waste),
        )

    def price(self) -> None:
        data = self.data
        self.play(self.pull_back(), seconds=0.5)
        self.play(self.sawtooth.take_turns(), seconds=3.5, fills=True)
        working = self.word("fill", size=data.parameters.ragged_size, places=data.ragged_places)
        self.play(
            self.hero.show(
                data.ragged_fill, self.word("useful"), self.theme.lanes, working=working, unit="%", digits=2
            )
        )

    def sizes(self) -> None:
        saw = self.sawtooth
        self.play(saw.make_room())
        saw.resize(1)
        share = self.hero.follow(
            lambda: saw.share, self.word("useful"), self.theme.lanes, unit="%", digits=2, at=VERDICT
        )
        self.play(Appear(saw.rows, saw.names, saw.chart, saw.curve, saw.probe), share, seconds=0.6)
        width = int(self.gpu.warp_size)
        for start, stop, seconds in ((0, width, 3), (width, width + 1, 0.2)):
            self.play(saw.sweep(start, stop), seconds=seconds, fills=True)
            self.linger(1)
        self.play(saw.sweep(width + 1, len(self.data.fills)), seconds=2.5, fills=True)

    def worst(self) -> None:
        self.hero.keep()
        self.play(self.sawtooth.slide_to(self.data.worst_size), seconds=3, fills=True)
        self.play(Appear(self.passing(self.sawtooth.working())), seconds=0.5)
        self.play(
            Pulse(self.sawtooth.rows[1].cells[1:], self.theme.tint(self.theme.waste, 0.5)),
            seconds=2,
            fills=True,
        )

    def whole(self) -> None:
        self.hero.keep()
        for size, peak in self.sawtooth.peaks().items():
            self.play(InTurn(self.sawtooth.slide_to(size), Grow(peak)), seconds=1.2, fills=True)

    def one_warp(self) -> None:
        seating = self.seating
        self.switch_to(seating)
        self.play(Appear(seating), self.note("schematic"))
        self.play(seating.seat(0), seconds=2, fills=True)
        self.play(self.hero.show(1, self.word("busy"), self.theme.waste))

    def deal(self) -> None:
        self.play(
            Stagger(map(self.seating.seat, range(1, len(self.data.homes))), span=0.35),
            seconds=3.5,
            fills=True,
        )
        self.play(self.hero.show(self.data.busy_partitions, self.word("busy"), self.theme.lanes))

    def own_registers(self) -> None:
        self.play(self.seating.claim_registers(), seconds=4, fills=True)

    def issue(self) -> None:
        self.play(Appear(self.seating.progress), self.note("illustrative"), seconds=0.6)
        self.play(self.seating.run(range(2 * BURST)), seconds=4, fills=True)

    def drift(self) -> None:
        self.play(self.seating.run(range(2 * BURST, len(self.data.cycles))), seconds=7, fills=True)

    def resident(self) -> None:
        self.play(Process(self.seating.fill), seconds=3, fills=True)
        most = self.hero.show(
            self.gpu.sm.max_threads,
            self.word("resident"),
            self.theme.lanes,
            working=self.word("resident_sum"),
        )
        self.play(Recolor(self.seating.sm.lanes, self.theme.lanes), most)

    def disagree(self) -> None:
        self.switch_to(self.fork)
        self.play(Appear(self.fork), self.note("one_warp"))
        self.linger(2, fills=True)
        self.play(self.fork.split(), seconds=2)

    def _broadcast(self, number: int) -> None:
        cards = self.cards
        band = self.passing(cards.band(number))
        lit = self.spotlight(cards.instructions[number], cards.caption, cards.operands(number))
        self.play(lit, Appear(band), seconds=0.6)
        if number < len(cards.inputs):
            self.play(Appear(self.passing([cards.inputs[number], cards.input_name(number)])), seconds=0.5)
        self.play(cards.effect(number), seconds=1.6, fills=True)
