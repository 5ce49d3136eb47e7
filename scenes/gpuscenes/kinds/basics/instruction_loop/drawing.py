"""The loop unrolls into a tape, and the clock that drives it is turned up until it can go no higher."""

from dataclasses import replace
from operator import itemgetter

from gpumodel.printing import number_text, printed
from gpumodel.simulators.tiny_processor import PHASES
from gpuscenes.diagrams.adder import Adder
from gpuscenes.geometry import Box
from gpuscenes.kinds.basics.instruction_loop.data import (
    HEAT_EXPONENT,
    LENGTH,
    InstructionLoopData,
    time_in_words,
)
from gpuscenes.kinds.basics.instruction_loop.dial import Dial
from gpuscenes.kinds.basics.instruction_loop.pulses import Pulses
from gpuscenes.kinds.basics.instruction_loop.tape import SmallTapes, Tape, color_of
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Schedule, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph, Send
from gpuscenes.parts.label import BODY, HERO, LARGE, SMALLEST, Label, beside
from gpuscenes.parts.paint import Things, box_of, shift
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists
from gpuscenes.widgets.readout import Arithmetic, Readout

_CODE, _LISTS = Box(50, 280, 830, 190), Box(990, 200, 850, 370)
_TAPE = Box(80, 680, 1760, 160)
_LARGE_CODE, _LARGE_LISTS = Box(98, 170, 1000, 200), Box(150, 460, 1684, 456)
_STAIRS = Box(230, 650, 1610, 276)
_PASSES_RUN = 4
_SLOW_INSTRUCTIONS = 2
_TAPES = Box(80, 160, 1300, 770)
_COLUMN = 1440


class Drawing(Stage[InstructionLoopData]):
    def loop(self) -> None:
        theme = self.theme
        code, rows, cursor, indices = self.opening = self._loop(_LARGE_CODE, _LARGE_LISTS, 64)
        self.sums = rows.c.items
        self.position = self.label("position", theme.control, HERO, "mono", i=0).at(
            _LARGE_CODE.at(1, 0.5, dx=190), "left"
        )

        texts = [self.word("position", i=i) for i in range(LENGTH)]

        def visit(i: int) -> Motion:
            step = Together(
                Glide(cursor, rows.column(i).center), Do(lambda: self.position.set_text(texts[i]))
            )
            pair = [row.numbers[i] for row in (rows.a, rows.b)]
            adding = [Send(number, rows.c.numbers[i], absorb=True) for number in pair]
            return InTurn(step, Together(*adding), Appear(self.sums[i]))

        self.play(Appear(code, rows, cursor, indices, self.position), seconds=0.6)
        self.play(InTurn(*map(visit, range(LENGTH))), seconds=4, fills=True)

    def unroll(self) -> None:
        self.tape = tape = Tape(_TAPE, self.data.trace, self.theme)
        self.top = self.code, self.rows, self.cursor, _ = self._loop(_CODE, _LISTS, 54)
        self.pitch = self.rows.column(1).left - self.rows.column(0).left
        self.play(Vanish(self.sums, self.position), seconds=0.4)
        # The lists go round the code, so that no words cross.
        lists, drop = self.top[1:], _LARGE_LISTS.bottom - _LISTS.bottom
        shift(lists, dy=drop)
        self.play(Morph(self.opening, self.top), self.note("toy"), seconds=0.7)
        self.play(Glide(lists, by=(0, -drop)), seconds=0.5)
        body = rect(box_of(self.code.lines[-1]).inset(-16), stroke=self.theme.control, radius=10)
        size = self.data.pass_length
        for first in (0, size):
            cards = tape.cards[first : first + size]
            self.play(
                InTurn(Send(body, [card[0] for card in cards]), Appear(cards), shares=(3, 1)),
                seconds=1.6,
                fills=True,
            )
            self.linger(0.4, fills=True)
        self.put(tape.cards)
        self.play(Appear(tape.head), Draw(tape.wave))

    def run(self) -> None:
        size, end = self.data.pass_length, self.data.pass_length * _PASSES_RUN
        slots: list[tuple[float, float, Motion]] = []
        for position in range(_PASSES_RUN):
            store = (position + 1) * size - 1
            landing = Send(
                rect(box_of(self.tape.head[0]).inset(8), self.theme.tint(self.theme.lanes, 0.3)),
                self.rows.c.cells[position],
            )
            slots += [
                ((store - 0.3) / end, (store + 0.7) / end, landing),
                ((store + 0.7) / end, (store + 1) / end, Appear(self.rows.c.numbers[position])),
                (store / end, (store + 1) / end, Glide(self.cursor, by=(self.pitch, 0))),
            ]
        self.play(
            Process(lambda progress: self.tape.show(progress * end)), Schedule(*slots), seconds=6, fills=True
        )

    def slow_clock(self) -> None:
        theme, data = self.theme, self.data
        self.real = self.model.cpu.boost_clock.to("Hz")
        self.dial = Dial((540, 560), 330, self.real, theme)
        terms = [
            (printed(data.parameters.pairs), self.word("pairs")),
            (f"× {data.ticks_per_pair}", self.word("ticks_each")),
            ("÷ 000 million", self.word("ticks_per_second")),
        ]
        self.sum = Arithmetic(Box(1130, 210, 710, 380), terms, ("000", ""), theme.text, theme)
        self._show_time(1, data.ticks_per_pair)
        start = data.pass_length * _PASSES_RUN
        reveal = InTurn(
            Swap([self.top, self.rows.c.items[:_PASSES_RUN]], self.dial),
            Stagger(map(Appear, self.sum.terms)),
            Appear(self.sum.total),
            Motion(),
        )
        crawl = Process(lambda progress: self.tape.show(start + progress * _SLOW_INSTRUCTIONS))
        self.play(reveal, crawl, self.note("log_dial"), seconds=6, fills=True)

    def speed_up(self) -> None:
        start, ticks = self.data.pass_length * _PASSES_RUN + _SLOW_INSTRUCTIONS, self.data.ticks_per_pair
        rush = Process(
            lambda progress: self.tape.show(start + 12 * progress**2, min(1, 2.5 * (1 - progress)))
        )
        turn = Process(lambda progress: self._show_time(self.real ** min(1, progress / 0.85), ticks))
        smear = Process(lambda progress: self.tape.smear(9000 * progress))
        blurring = Schedule((0, 0.25, rush), (0.25, 1, smear), (0.25, 0.3, Appear(self.tape.blur)))
        self.play(turn, blurring, seconds=6, fills=True)
        self.take(self.tape.cards, self.tape.wave)

    def overlap(self) -> None:
        theme, trace, size = self.theme, self.data.trace, self.data.pass_length
        self.stairs: list[Things] = []
        slides, later = [], []
        for index, row in enumerate(_STAIRS.rows(size, 8)):
            operation, boxes = trace.program[index].operation, row.columns(size * len(PHASES))
            cells = self._moves(operation, boxes[index * len(PHASES) :])
            name = beside(Label(operation, color_of(operation, theme), BODY, "mono"), row, "left", 24)
            self.stairs.append([name, cells])
            slides.append(Glide(cells, by=(-index * (len(PHASES) - 1) * boxes[0].width, 0)))
            later += [
                (tick, self._moves(operation, boxes[tick:])) for tick in (index + size, index + 2 * size)
            ]
        ticks = self.data.ticks_per_pair
        saving = Process(lambda p: self._show_time(self.real, round(ticks + (size - ticks) * p)), ease)
        self.play(Vanish(self.tape.blur, self.tape.head), seconds=0.5)
        self.play(Stagger(map(Appear, self.stairs)), seconds=1.2)
        self.play(*slides, saving, seconds=2.5, fills=True)
        self.play(
            Stagger(Appear(cells) for _, cells in sorted(later, key=itemgetter(0))), seconds=2, fills=True
        )

    def heat(self) -> None:
        theme, push = self.theme, self.data.parameters.push
        self.pulses = [Pulses(baseline, push, theme) for baseline in (730, 926)]
        names = [
            self.label(key, theme.text, LARGE).on_baseline((290, baseline), "right")
            for key, baseline in (("as_built", 730), ("pushed", 926))
        ]
        terms = [("0.0", self.word("more_ticks")), ("× 0.0", self.word("tick_heat"))]
        total = Arithmetic(Box(1130, 250, 710, 340), terms, ("00×", self.word("heat")), theme.waste, theme)

        def show(progress: float) -> None:
            factor = 1 + (push - 1) * progress
            self.dial.show(self.real * factor)
            self.pulses[1].show(factor)
            total.terms[0][0].set_text(number_text(factor, 2))
            total.terms[1][0].set_text(f"× {number_text(factor ** (HEAT_EXPONENT - 1), 2)}")
            total.result.show(f"{number_text(factor**HEAT_EXPONENT, 2)}×")

        show(0)
        arrivals: Things = [self.pulses, names, total]
        self.play(Swap(self.picture(but=self.dial), arrivals), Draw(self.dial.red_zone), self.note("squares"))
        self.linger(0.6, fills=True)
        self.play(Process(show, ease), seconds=4, fills=True)
        self.linger(1, fills=True)

    def many_tapes(self) -> None:
        theme, data = self.theme, self.data
        rows = _TAPES.rows(data.tapes, 18)
        self.adders = [Adder(Box(row.left, row.top, 70, row.height), theme, sideways=True) for row in rows]
        tapes = SmallTapes(
            [replace(row, left=row.left + 86, width=row.width - 86) for row in rows], data.trace, theme
        )
        options = (data.parameters.push, "one_fast", theme.control), (data.tapes, "many_slow", theme.lanes)
        figures = [
            [
                Readout((_COLUMN, y), f"{number_text(gain, 2)}×", self.word("work"), color),
                self.label(key, theme.text, max_width=400).on_baseline((_COLUMN, y + 60)),
            ]
            for (gain, key, color), y in zip(options, (480, 740), strict=True)
        ]
        heading = self.label("same_heat", theme.waste, LARGE, "bold").on_baseline((_COLUMN, 310))
        self.play(Vanish(self.picture()), self.note("rough"), seconds=0.5)
        lanes = [Appear(adder, strip) for adder, strip in zip(self.adders, tapes.strips, strict=True)]
        arrivals = Schedule(
            (0, 0.08, Appear(heading, figures[0])),
            (0, 0.35, Stagger(lanes)),
            (0.25, 0.35, Appear(figures[1])),
        )
        self.play(arrivals, Process(lambda progress: tapes.show(14 * progress)), seconds=5, fills=True)

    def _loop(self, code: Box, lists: Box, size: float) -> tuple[Listing, Lists, Shape, list[Label]]:
        """The code, the lists, a cursor on their first position, and the positions' numbers."""
        rows = Lists(lists, self.data.values, self.theme)
        return (
            Listing(code, self.word("code").split("\n"), self.theme, "python", size),
            rows,
            rect(rows.column(0).inset(-5, -10), stroke=self.theme.control, width=4, radius=12),
            [shift(rows.index_label(i), dy=-8) for i in range(LENGTH)],
        )

    def _moves(self, operation: str, ticks: list[Box]) -> list[Things]:
        """One instruction's moves, in the first of these ticks."""
        theme = self.theme
        cells: list[Things] = []
        for phase, box in zip(PHASES, ticks, strict=False):
            color = theme.control if phase in PHASES[:2] else color_of(operation, theme)
            cell = rect(box.inset(2, 0), theme.tint(color, 0.25), color)
            cells += [cell, self.label(f"short_{phase}", size=SMALLEST).inside(cell)]
        return cells

    def _show_time(self, hertz: float, ticks: int) -> None:
        self.dial.show(hertz)
        self.sum.terms[1][0].set_text(f"× {ticks}")
        self.sum.terms[2][0].set_text(f"÷ {printed(hertz, digits=2)}")
        number, unit = time_in_words(self.data.parameters.pairs * ticks / hertz)
        self.sum.result.show(number, self.word(unit))
