"""From flat chips on a board to stacks on an interposer, and the bandwidth that they give."""

from gpumodel.printing import as_sold, number_and_unit
from gpuscenes.kinds.memory.board import Board
from gpuscenes.kinds.memory.hbm.data import HbmData
from gpuscenes.kinds.memory.hbm.shortage import Crowd, Hunger
from gpuscenes.kinds.memory.hbm.tower import MARGIN, Stacks, Tower
from gpuscenes.kit import Appear, Draw, Grow, Morph, Pulse, Schedule, Stage, Stagger, Vanish, box_of, view


class Drawing(Stage[HbmData]):
    @view
    def ring(self) -> Board:
        return Board(self, self.data.gddr, self.word("gddr"))

    @view
    def wanted(self) -> Crowd:
        return Crowd(self, self.ring)

    @view
    def tower(self) -> Tower:
        return Tower(self)

    @view
    def package(self) -> Stacks:
        return Stacks(self)

    @view
    def own_ring(self) -> Board:
        return Board(self, self.data.gddr, self.word("card"))

    @view
    def hunger(self) -> Hunger:
        return Hunger(self)

    def board(self) -> None:
        self._total(self.ring)

    def crowd(self) -> None:
        ring = self.ring
        self.play(Appear(ring.parts, ring.chip_name, ring.name), self.note("lines"), seconds=0.4)
        chips = self.hero.follow(lambda: self.wanted.counted, f"{self.word('chips')} {self.word('goal')}")
        self.play(self.wanted.count_out(), chips, ring.parts.traffic(), seconds=4, fills=True)
        self.play(Pulse(ring.parts.bundles, stroke=self.theme.waste), seconds=2, fills=True)

    def flat(self) -> None:
        tower, spread = self.tower, self.tower.spread
        self.switch_to(tower)
        self.play(Appear(spread.floor, spread.chip, tower.flat_names[0]), self.note("not_to_scale"))
        self.play(
            Stagger(Appear(die, offset=(0, -50)) for die in spread.dies),
            Appear(tower.flat_names[1]),
            seconds=1.6,
        )
        self.play(Draw(spread.wires))
        self.play(tower.trickle(), seconds=3, fills=True)

    def pile(self) -> None:
        tower, (held, unit) = self.tower, number_and_unit(self.data.hbm.device_capacity)
        self.play(Vanish(tower.spread.wires, tower.flat_names), seconds=0.5)
        self.play(tower.pile(), seconds=4, fills=True)
        self.play(
            Appear(tower.names),
            self.hero.show(held, self.word("one_stack"), self.theme.off_chip, unit=as_sold(unit), at=MARGIN),
        )
        self.linger(1)

    def vias(self) -> None:
        tower, stack = self.tower, self.tower.near.stack
        self.play(self.focus(stack, tower.names[1], MARGIN, fill=1), Draw(stack.vias), seconds=1.4)
        self.play(
            Draw(self.passing(tower.lens)),
            Grow(self.passing(tower.section), origin=box_of(tower.lens[0]).center),
        )
        name = self.term("vias", tower.section, self.theme.link, "above", stays=False)
        self.play(
            tower.descend(), tower.descend_in_section(), Schedule((0.2, 0.4, name)), seconds=4, fills=True
        )

    def interposer(self) -> None:
        tower, near = self.tower, self.tower.near
        self.play(self.pull_back(), Morph(near.board, near.interposer))
        name = self.term("interposer", near.interposer, None, "below")
        self.play(
            Pulse(near.interposer[2], self.theme.tint(self.theme.secondary, 0.6)), name, seconds=2, fills=True
        )
        self.play(
            self.look_at(tower.crossing, fill=0.9, most=3.2),
            Appear(tower.engraving),
            Draw(near.wires),
            seconds=1.8,
        )
        self.play(tower.traffic(), seconds=3, fills=True)

    def wires(self) -> None:
        tower = self.tower
        self.passing([tower.ends, tower.end_names, tower.cut])
        self.play(
            self.pull_back(), Vanish(tower.names[0]), Appear(tower.ends[0], tower.end_names[0]), seconds=1.2
        )
        self.play(tower.traffic(), seconds=2, fills=True)
        count = self.hero.count(0, self.data.hbm.wires, self.word("wires"), self.theme.link, at=MARGIN)
        self.play(tower.count_ends(), count, Draw(tower.cut), tower.traffic(), seconds=3, fills=True)

    def rate(self) -> None:
        system, words = self.data.hbm, self.word("in_bytes")
        working = self.word("stack_sum")
        self.play(self.tower.traffic(), self.passing(self.tower.pin_rates).grow(), seconds=2, fills=True)
        each = self.hero.show(system.device_bandwidth, words, self.theme.off_chip, working=working, at=MARGIN)
        self.play(self.tower.traffic(), each, seconds=3, fills=True)

    def stacks(self) -> None:
        near = self.tower.near
        self.play(Vanish(self.picture(but=[near.interposer, near.chip, near.stack])), seconds=0.6)
        self.play(self.package.grow_from(near), seconds=4)
        wires = self.hero.show(self.data.hbm.all_wires, self.word("all_wires"), self.theme.link, at=MARGIN)
        self.play(self.package.traffic(), wires, seconds=2, fills=True)

    def bandwidth(self) -> None:
        package = self.package
        self.passing(package.sum)
        self.play(package.traffic(), package.add_up(), seconds=6, fills=True)

    def measured(self) -> None:
        package, words, working = self.package, self.word("measured"), self.word("measured_rate")
        share = self.hero.count(
            0, self.data.measured_share, words, working=working, unit="%", digits=2, at=MARGIN
        )
        self.passing(package.meter)
        self.play(package.idle_lanes(), package.traffic(), seconds=2, fills=True)
        self.play(package.traffic(), package.fill_meter(), share, seconds=4, fills=True)

    def read_all(self) -> None:
        package, words, working = self.package, self.word("capacity"), self.word("read_sum")
        self.play(self.look_at(package.solids.stacks[0], most=3), seconds=1.2)
        clock = self.hero.count(0, self.data.read_time, words, self.theme.link, working=working, unit="ms")
        self.play(package.read(), clock, package.traffic(), seconds=3.5, fills=True)
        self.play(package.traffic(), seconds=1.5, fills=True)

    def own_memory(self) -> None:
        self._total(self.own_ring)

    def per_lane(self) -> None:
        hunger = self.hunger
        self.switch_to(hunger)
        self.play(Appear(hunger), self.note("cycle_note"))
        self.play(self.look_at(hunger.one_sm, fill=0.4, most=12), Draw(hunger.outline()), seconds=2)
        self.play(self.term("one_sm", hunger.one_sm, self.theme.lanes, "above"), seconds=0.5)
        words, working = self.word("per_number"), self.word("lane_sum")
        wait = self.hero.show(self.data.cycles_per_number, words, self.theme.waste, working=working, digits=2)
        self.play(hunger.take_turns(), wait, seconds=6, fills=True)

    def _total(self, board: Board) -> None:
        self.switch_to(board)
        self.play(board.lay(), self.note("lines"), seconds=3)
        self.passing(board.sum)
        self.play(board.add_up(), seconds=4, fills=True)
