"""The first steps: the add with an instruction stream for each thread, and then with one for all."""

from functools import partial

from gpuscenes.diagrams.warp import State, Warp, by_mask
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.threads.warp.data import WarpData
from gpuscenes.motion.base import Do, InTurn, Motion, Replay, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import HERO, SMALL, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, layer, paint
from gpuscenes.parts.shapes import dot, line, line_curves, panel, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.lists import Lists, NumberRow

_LISTS = Box(230, 170, 1610, 178)
_REGISTERS = Box(230, 384, 1610, 178)
_THREADS = Box(230, 598, 1610, 62)
_BUS = 704
_SCHEDULER = Box(230, 748, 1060, 182)
_COUNTER = (1360, 830)
_INSTRUCTIONS = ("first_load", "second_load", "one_add", "one_store")


class Sharing(Stage[WarpData]):
    def job(self) -> None:
        theme, values = self.theme, self.data.lists
        self.lists = Lists(_LISTS, values, theme, gap=8)
        keys = ("first_register", "second_register", "third_register")
        self.registers = [
            NumberRow(box, held, self.word(key), theme.on_chip, theme)
            for box, held, key in zip(
                _REGISTERS.rows(3, 8), (values.a, values.b, values.c), keys, strict=True
            )
        ]
        self.threads = Warp(_THREADS, len(values.a), theme, "done")
        name = beside(self.label("threads", theme.lanes, SMALL), _THREADS, "left", 20)
        room = Box(_SCHEDULER.left + 20, _SCHEDULER.top + 58, _SCHEDULER.width - 40, 64)
        places = room.columns(len(_INSTRUCTIONS), 14)
        self.chips = [rect(place, theme.background, theme.control) for place in places]
        words = [
            self.label(key, face="mono", max_width=places[0].width - 16).inside(chip)
            for key, chip in zip(_INSTRUCTIONS, self.chips, strict=True)
        ]
        self.tallies = [
            beside(Label("", theme.control, SMALL, "bold"), place, "below", 20) for place in places
        ]
        heading = self.label("scheduler", theme.control, face="bold").at(_SCHEDULER.at(0, 0, 20, 30), "left")
        self.count = Label("0", theme.text, HERO, "bold", tabular=True).on_baseline(_COUNTER)
        self.caption = self.label("issued", theme.secondary).on_baseline((_COUNTER[0], _COUNTER[1] + 52))
        empty = [(row.caption, row.slots) for row in self.registers]
        self.play(
            Appear(self.lists, self.threads, name, empty, panel(_SCHEDULER, theme, theme.control), heading)
        )
        self.play(Stagger(Pulse(cell, theme.lanes) for cell in self.threads.cells), seconds=1.5, fills=True)
        self.play(
            Stagger(Appear(*pair) for pair in zip(self.chips, words, strict=True)), seconds=2, fills=True
        )

    def alone(self) -> None:
        self.wire = line(self._route(0), self.theme.control, 4)
        self.play(
            Draw(self.wire),
            self.threads.turn(self._only(0)),
            Appear(self.count, self.caption, self.tallies),
            self.note("alone_note"),
        )
        for number in range(len(_INSTRUCTIONS)):
            counted = Do(partial(self._count, number + 1, shared=False))
            self.play(self._light(number), counted, self._effect(number, range(1)), fills=True)

    def one_by_one(self) -> None:
        each, total = self.data.instructions, int(self.data.issued_alone)
        rows = [*self.registers, self.lists.c]

        def issue(step: int) -> None:
            thread, number = divmod(step + each, each)
            self.wire.set_curves(line_curves(self._route(thread)))
            self.threads.show(self._only(thread))
            self.put(rows[number].items[thread])
            self._count(step + each + 1, shared=False)

        self.play(self._light(None), seconds=0.3)
        self.play(Replay(total - each, issue), seconds=6, fills=True)

    def repeats(self) -> None:
        theme = self.theme
        for chip, row in zip(self.chips, [*self.registers, self.lists.c], strict=True):
            self.play(Pulse([chip, row.cells], theme.tint(theme.control, 0.45), theme.control), fills=True)

    def bundle(self) -> None:
        self.routes = [self._route(thread) for thread in range(len(self.threads.cells))]
        self.bus = [line(route, self.theme.control, 3) for route in self.routes]
        results = [row.items for row in (*self.registers, self.lists.c)]
        self.play(Vanish(results, self.wire, self.count, self.tallies), self.note("one_warp"))
        self._count(0, shared=True)
        self.play(Draw(self.bus), seconds=2.5, fills=True)
        self.play(self.threads.turn("working"), Appear(self.count, self.tallies))

    def first_load(self) -> None:
        self._broadcast(0)

    def second_load(self) -> None:
        self._broadcast(1)

    def one_add(self) -> None:
        self._broadcast(2)

    def one_store(self) -> None:
        self._broadcast(3)
        instead = self.label("instead", self.theme.waste).on_baseline((_COUNTER[0] + 90, _COUNTER[1]))
        self.play(Appear(instead))

    def own_data(self) -> None:
        theme, own = self.theme, self.data.parameters.thread
        column = self.lists.a.boxes[own].union(self.threads.boxes[own]).inset(-3, -8)
        self.play(Pulse(self.bus, stroke=theme.text), self._light(None), seconds=2, fills=True)
        self.play(
            Draw(layer(rect(column, stroke=theme.text, width=4), IN_FLIGHT)),
            self.threads.turn(by_mask((t == own for t in range(len(self.bus))), off="done")),
        )
        held = (Pulse(row.cells[own], theme.tint(theme.on_chip, 0.42), theme.text) for row in self.registers)
        self.play(InTurn(*held), seconds=2.5, fills=True)

    def _broadcast(self, number: int) -> None:
        sparks = (
            Send(dot(route[-2], 7, self.theme.control), dot(route[-1], 7, self.theme.control), absorb=True)
            for route in self.routes
        )
        self.play(self._light(number), Do(lambda: self._count(number + 1, shared=True)), seconds=0.6)
        self.play(Pulse(self.bus, stroke=self.theme.text), *sparks)
        self.play(self._effect(number, range(len(self.routes))), seconds=2, fills=True)

    def _effect(self, number: int, threads: range) -> Motion:
        """What an instruction does for these threads."""
        first, second, third = self.registers
        sources = ([self.lists.a], [self.lists.b], [first, second], [third])[number]
        target = (first, second, third, self.lists.c)[number]
        trips = (Send(row.items[t], target.items[t]) for t in threads for row in sources)
        return Together(*trips)

    def _light(self, number: int | None) -> Motion:
        lit, dark = self.theme.tint(self.theme.control, 0.45), self.theme.background
        return Together(*(Recolor(chip, lit if n == number else dark) for n, chip in enumerate(self.chips)))

    def _count(self, issued: int, *, shared: bool) -> None:
        self.count.set_text(str(issued))
        paint(self.count, self.theme.lanes if shared else self.theme.waste)
        for number, tally in enumerate(self.tallies):
            tally.set_text(self.word("times", count=len(range(number, issued, len(self.tallies)))))

    def _only(self, thread: int) -> list[State]:
        return by_mask((t == thread for t in range(len(self.threads.cells))), off="waiting")

    def _route(self, thread: int) -> list[Point]:
        start, end = _SCHEDULER.at(0.76, 0), self.threads.boxes[thread].at(0.5, 1)
        return [start, (start[0], _BUS), (end[0], _BUS), end]
