"""From a loop to a kernel, and one thread's way through it."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.thread.data import ThreadData, Walk
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph, Send
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import box_of, center_on
from gpuscenes.parts.shapes import Shape, panel, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists
from gpuscenes.widgets.readout import Readout

_CODE = Box(80, 160, 880, 329)
_CARD = Box(1010, 160, 830, 329)
_THREADS = Box(160, 520, 1680, 62)
_LISTS = Box(160, 672, 1680, 258)
_REGISTERS = ("index_register", "a_register", "b_register", "sum_register")


class Drawing(Stage[ThreadData]):
    def loop(self) -> None:
        theme = self.theme
        self.lists = lists = Lists(_LISTS, self.data.lists, theme, gap=12)
        self.code = Listing(_CODE, self.data.loop_lines, theme)
        self.places = [Box(cell.left, _THREADS.top, cell.width, _THREADS.height) for cell in lists.a.boxes]
        self.headline = self._hero(0, "trips", theme.text)
        body = self._body(0)
        counter = Label("0", theme.text, LARGE, "bold").inside(body)
        self.worker = VGroup(body, counter, self._reach(0, 0))
        center_on(self.code.cursor, self.code.cursor_place(self.data.rows[-1]))
        self.play(Appear(self.code, self.code.cursor, lists, self.headline, self.worker), seconds=0.8)
        trips = (
            InTurn(
                Glide(self.worker, by=(place.left - self.places[max(0, i - 1)].left, 0)),
                Do(partial(counter.set_text, str(i))),
                Do(partial(self.headline.show, str(i + 1))),
                Appear(lists.c.items[i]),
            )
            for i, place in enumerate(self.places)
        )
        self.play(InTurn(*trips), seconds=5, fills=True)

    def kernel(self) -> None:
        self.play(Vanish(self.code.cursor, self.worker, self.lists.c.items), seconds=0.6)
        self.play(self._rewrite(self.data.blind_lines), seconds=1.4)
        self.bodies = [self._body(thread) for thread in range(len(self.places))]
        count = self._announce(len(self.bodies), "threads", self.theme.lanes)
        self.play(Stagger(map(Grow, self.bodies)), count, self.note("one_block"), seconds=2, fills=True)

    def collide(self) -> None:
        theme, walks = self.theme, self.data.blind_walks
        self.reaches = [self._reach(walk.thread, walk.index, theme.waste) for walk in walks]
        reached = {walk.index for walk in walks}
        self.missed = [slot for i, slot in enumerate(self.lists.c.slots) if i not in reached]
        center_on(self.code.cursor, self.code.cursor_place(self.data.rows[0]))
        self.play(Appear(self.code.cursor), seconds=0.6)
        self.play(Stagger(map(Draw, self.reaches), span=0.7), seconds=2.5, fills=True)
        self.play(
            Appear([self.lists.c.items[i] for i in reached]),
            Recolor(self.missed, theme.tint(theme.waste, 0.12), theme.waste),
            self._announce(len(reached), "of_sums", theme.waste),
        )

    def numbered(self) -> None:
        theme, walks = self.theme, self.data.walks
        self.play(
            self._rewrite(self.data.kernel_lines),
            Vanish(self.lists.c.items),
            Recolor(self.missed, theme.background, theme.edge),
        )
        numbers = [
            Label(str(t), theme.text, LARGE, "bold").inside(body) for t, body in enumerate(self.bodies)
        ]
        self.play(Stagger(map(Appear, numbers)), seconds=1.5, fills=True)
        old, self.reaches = self.reaches, [self._reach(walk.thread, walk.index) for walk in walks]
        self.play(
            *(Morph(before, after) for before, after in zip(old, self.reaches, strict=True)),
            self._announce(len({walk.index for walk in walks}), "covered", theme.lanes),
            seconds=2,
            fills=True,
        )

    def follow(self) -> None:
        theme, walk = self.theme, self.data.walk
        self.card = panel(_CARD, theme, theme.lanes)
        row = Box(_CARD.left + 30, _CARD.bottom - 140, _CARD.width - 60, 84).columns(len(_REGISTERS), 18)
        self.registers = [rect(box, theme.tint(theme.on_chip, 0.2), theme.on_chip) for box in row]
        names = [
            beside(self.label(key, theme.on_chip, SMALL, "mono"), box, "below")
            for key, box in zip(_REGISTERS, row, strict=True)
        ]
        self.name = self._name(walk)
        self.held: list[Label] = []
        self.work = VGroup(self.label("registers", theme.on_chip, LARGE).at(_CARD.at(0.5, 0, dy=130)))
        self.play(Vanish(self.headline), self._choose(walk), seconds=0.7)
        self.play(Send(self.bodies[walk.thread], self.card), seconds=1.3)
        self.play(Appear(self.name), seconds=0.5)
        filing = (Appear(*pair) for pair in zip(self.registers, names, strict=True))
        self.play(Appear(self.work), Stagger(filing), seconds=2, fills=True)

    def index(self) -> None:
        self._index(self.data.walk)

    def guard(self) -> None:
        walk = self.data.walk
        working = self._work("guard", index=walk.index, inside=walk.inside)
        self.play(self.code.point_at(self.data.rows[1]), working, seconds=1.2)
        inside = (Pulse(cell, stroke=self.theme.text) for cell in self.lists.a.cells)
        self.play(Stagger(inside), seconds=2, fills=True)

    def load(self) -> None:
        self._load(self.data.walk)

    def store(self) -> None:
        self._add(self.data.walk)

    def another(self) -> None:
        walk, old = self.data.other, self.name
        self.name = self._name(walk)
        self.play(Swap(old, self.name), Vanish(self.held, self.work), self._choose(walk), seconds=0.7)
        self.work = VGroup()
        for line_of_kernel in (self._index, self._load, self._add):
            line_of_kernel(walk, pace=0.5)

    def everyone(self) -> None:
        theme, walks = self.theme, self.data.walks
        done = {self.data.walk.index, self.data.other.index}
        self.headline = self._hero(len(walks), "of_sums", theme.lanes)
        in_card = [leaf for leaf in self.picture() if len(leaf.points) and _CARD.holds(box_of(leaf))]
        self.play(Vanish(in_card), self._choose(*walks), seconds=0.8)
        stores = (
            Send(self.bodies[w.thread], self.lists.c.cells[w.index]) for w in walks if w.index not in done
        )
        self.play(*stores, seconds=1.4)
        self.play(Appear(self.lists.c.items, self.headline))
        self.play(
            Pulse(self.bodies, stroke=theme.control),
            Pulse(self.reaches, stroke=theme.control),
            seconds=2,
            fills=True,
        )

    def _index(self, walk: Walk, pace: float = 1) -> None:
        working = self._work("index", number=walk.thread, index=walk.index)
        self.play(self.code.point_at(self.data.rows[0]), working, seconds=1.2 * pace)
        self.linger(pace, fills=True)
        answer = Label(str(walk.index), self.theme.text, FIGURE).at(box_of(self.work[0]).at(1, 0.5), "right")
        self.play(Send(answer, self._hold(0, walk.index)), seconds=1.2 * pace)

    def _load(self, walk: Walk, pace: float = 1) -> None:
        self.play(self.code.point_at(self.data.rows[2]), self._work("pair", index=walk.index), seconds=pace)
        for register, row, value in ((1, self.lists.a, walk.a), (2, self.lists.b, walk.b)):
            trip = Send(row.numbers[walk.index], self._hold(register, value), bend=-0.12)
            lit = Pulse(row.cells[walk.index], stroke=self.theme.text)
            self.play(trip, lit, seconds=1.5 * pace, fills=True)

    def _add(self, walk: Walk, pace: float = 1) -> None:
        self.play(self._work("sum", a=walk.a, b=walk.b, sum=walk.sum), seconds=pace)
        total, c = self._hold(3, walk.sum), self.lists.c
        self.play(Appear(total, offset=(0, -14)), seconds=0.8 * pace)
        self.play(
            Appear(c.cells[walk.index]), Send(total, c.numbers[walk.index], bend=0.12), seconds=1.6 * pace
        )

    def _hold(self, register: int, value: int) -> Label:
        self.held.append(Label(str(value), self.theme.text, FIGURE, "mono").inside(self.registers[register]))
        return self.held[-1]

    def _work(self, key: str, **values: object) -> Motion:
        """The thread's arithmetic for a line, with a few words on it."""
        old, room = self.work, _CARD.width - 60
        sum_text = Label(self.word(key, **values), self.theme.text, 72, "bold", max_width=room)
        terms = Label(self.word(f"{key}_terms", **values), self.theme.secondary, max_width=room - 260)
        self.work = VGroup(sum_text.at(_CARD.at(0.5, 0, dy=128)), terms.at(_CARD.at(1, 0, -30, 44), "right"))
        return Swap(old, self.work)

    def _name(self, walk: Walk) -> Label:
        name = self.label("thread", self.theme.lanes, LARGE, "bold", number=walk.thread)
        return name.at(_CARD.at(0, 0, 30, 44), "left")

    def _choose(self, *walks: Walk) -> Motion:
        """These threads stand out, and the rest recede."""
        theme, chosen = self.theme, {walk.thread for walk in walks}
        return Together(
            *(
                Recolor(body, theme.tint(theme.lanes, 0.42), theme.lanes)
                if t in chosen
                else Recolor(body, theme.panel, theme.edge)
                for t, body in enumerate(self.bodies)
            ),
            *(
                Recolor(reach, stroke=theme.lanes if t in chosen else theme.edge)
                for t, reach in enumerate(self.reaches)
            ),
        )

    def _body(self, thread: int) -> Shape:
        return rect(self.places[thread], self.theme.tint(self.theme.lanes, 0.42), self.theme.lanes)

    def _reach(self, thread: int, index: int, color: str | None = None) -> Shape:
        """A curve from a thread to the pair that it works on."""
        start, end = self.places[thread].at(0.5, 1), self.lists.a.boxes[index].at(0.5, 0)
        middle = (start[1] + end[1]) / 2
        curve = np.array([start, (start[0], middle + 20), (end[0], middle - 20), end])
        return Shape(curve, stroke=color or self.theme.lanes, width=3)

    def _rewrite(self, lines: Sequence[str]) -> Motion:
        """Only the lines that differ change."""
        old, new = self.code, Listing(_CODE, lines, self.theme)
        for row, (before, after) in enumerate(zip(old.lines, new.lines, strict=True)):
            if [part.text for part in before] == [part.text for part in after]:
                new.lines[row] = before
        changed = [row for row in range(len(lines)) if new.lines[row] is not old.lines[row]]
        swap = Swap([old.lines[row] for row in changed], [new.lines[row] for row in changed])
        old.lines = new.lines
        return swap

    def _hero(self, number: int, key: str, color: str) -> Readout:
        return Readout(
            _CARD.at(0, 0.5, 90, 50), str(number), self.word(key), color, self.theme.secondary, 150
        )

    def _announce(self, number: int, key: str, color: str) -> Motion:
        old, self.headline = self.headline, self._hero(number, key, color)
        return Swap(old, self.headline)
