"""The Triton add read line by line, and then the chip that the lecture opened on."""

from gpuscenes.diagrams.lit_die import LitDie
from gpuscenes.kinds.software.next.cures import Cures
from gpuscenes.kinds.software.next.data import NextData
from gpuscenes.kinds.software.tiled_lists import Program, TiledLists
from gpuscenes.kit import (
    APART,
    Appear,
    Box,
    Flow,
    Label,
    Process,
    Pulse,
    Stage,
    Stagger,
    Things,
    Vanish,
    around,
    column,
    right_of,
    view,
)
from gpuscenes.parts.label import HERO


class Drawing(Stage[NextData]):
    @view
    def lists(self) -> TiledLists:
        return TiledLists(self)

    @view
    def program(self) -> Program:
        last = self.data.programs - 1
        return Program(
            self, self.lists, self.text.name("program", self.theme.lanes, width=200, number=last), last
        )

    @view
    def chip(self) -> LitDie:
        return LitDie(self.gpu, self.theme)

    def find_tile(self) -> None:
        program = self.program
        self.play(self.carry_on(lists=self.lists), self.lists.pick([]), self.note("sizes"))
        self.play(Stagger(map(Appear, program.code.lines)), seconds=2, fills=True)
        self.play(Appear(program.owner, program.cursor), seconds=0.6)
        self.play(program.start(), seconds=1.5, fills=True)

    def positions(self) -> None:
        self.play(self.program.index(), seconds=2, fills=True)
        self.play(self.program.mask(), seconds=2, fills=True)

    def load_and_store(self) -> None:
        self.play(self.program.load(), seconds=2.5, fills=True)
        self.play(self.program.store(), seconds=2, fills=True)

    def every_program(self) -> None:
        lists, data = self.lists, self.data
        everything = [item[0] for item in (*lists.a, *lists.b, *lists.sums(range(data.parameters.length)))]
        over = self._over(everything)
        self.play(
            Vanish(self.picture(but=[lists, lists.sums(range(data.parameters.length))])),
            self.look_at(lists, over, most=1.2),
        )
        tiles = (lists.add(data.written(number)) for number in range(data.programs - 1))
        self.play(Stagger(tiles, 0.7), seconds=2, fills=True)
        hero = self.hero.show(
            data.bytes,
            self.word("moved"),
            self.theme.link,
            working=self.word("bytes_sum"),
            at=over,
        )
        self.play(
            hero, Stagger(Pulse(cell, stroke=self.theme.link) for cell in everything), seconds=2.5, fills=True
        )

    def waiting(self) -> None:
        chip = self.chip
        self.switch_to(chip)
        self.play(Appear(chip), self.note(None))
        self.play(Flow(chip.die.memory_routes(), self.theme.link, spacing=48), seconds=4, fills=True)

    def reuse(self) -> None:
        chip, theme, routes = self.chip, self.theme, self.chip.die.memory_routes()
        room = Box(around(chip).right + APART, around(chip).top, 440, around(chip).height)
        cures = Cures(self, room)
        self.play(self.look_at(chip, room, fill=1), seconds=1)
        crowded = Stagger((Pulse(sm, theme.control) for sm in chip.die.sms), 0.6)
        self.play(cures.threads(), crowded, Flow(routes, theme.link, spacing=120), seconds=2, fills=True)
        self.play(cures.neighbours(), Flow(routes, theme.link, spacing=24), seconds=2, fills=True)
        self.play(cures.reuse(), chip.light_up(), seconds=5, fills=True)
        self.passing(cures.drawn)

    def sign_off(self) -> None:
        chip = self.chip
        words = (
            Label(word, self.theme.link, HERO, "bold", max_width=440) for word in self.word("motto").split()
        )
        self.play(
            Stagger(map(Appear, right_of(column(*words, gap=0, align="left"), chip, APART))), seconds=1.5
        )
        self.play(
            Process(lambda t: chip.light(1 + 0.6 * (chip.wave(t) - chip.wave(max(0, 1.4 * t - 0.4))))),
            seconds=3,
            fills=True,
        )

    def _over(self, cells: Things) -> Box:
        """Room for the count, centred on what is counted."""
        below = around(cells)
        return Box(below.left, below.top - 5 * APART, below.width, 4.5 * APART)
