"""The loop and its tape, the clock, overlapped moves, and what a faster clock costs."""

from manim import VGroup

from gpumodel.printing import number_text, printed
from gpumodel.simulators.tiny_processor import PHASES
from gpuscenes.diagrams.adder import Adder
from gpuscenes.kinds.basics.instruction_loop.data import LENGTH, InstructionLoopData, time_in_words
from gpuscenes.kinds.basics.instruction_loop.dial import Dial
from gpuscenes.kinds.basics.instruction_loop.pulses import Pulses
from gpuscenes.kinds.basics.instruction_loop.tape import SmallTapes, Tape, color_of
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Glide,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Things,
    Together,
    View,
    above,
    around,
    below,
    box_of,
    column,
    ease,
    fine,
    fit,
    left_of,
    rect,
    right_of,
)
from gpuscenes.parts.label import BODY
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists

_UPPER, _, _TAPE, _ = CONTENT.rows((4, 1.25, 1.6, 0.85))
_PASSES_RUN, _SLOW_INSTRUCTIONS = 4, 2


class Loop(View[InstructionLoopData]):
    def __init__(self, stage: Stage[InstructionLoopData]) -> None:
        super().__init__(stage)
        code, lists = _UPPER.inset(0, TIGHT).columns((1, 1), APART)
        self.code = Listing(
            code.inset(0, 90).moved(-40), self.word("code").split("\n"), self.theme, "python", 60
        )
        self.lists = Lists(lists.inset(6, 0), self.data.values, self.theme)
        self.cursor = rect(self.lists.column(0).inset(-5, -10), stroke=self.theme.control, width=4, radius=12)
        self.tape = Tape(_TAPE, self.data.trace, self.theme)
        self.head_name = right_of(self.text.name("processor"), self.tape.head[1])

    def visit(self) -> Motion:
        return InTurn(*(Glide(self.cursor, self.lists.column(i).center) for i in (*range(1, LENGTH), 0)))

    def unroll(self) -> Motion:
        body = rect(box_of(self.code.lines[-1]).inset(-16), stroke=self.theme.control, radius=10)
        size, cards = self.data.pass_length, self.tape.cards
        passes = [cards[first : first + size] for first in (0, size)]
        return InTurn(
            *(InTurn(Send(body, [card[0] for card in each]), Appear(each), shares=(3, 1)) for each in passes),
            Appear(cards),
            shares=(1, 1, 0),
        )

    def run(self) -> Motion:
        size, end = self.data.pass_length, self.data.pass_length * _PASSES_RUN
        slots: list[tuple[float, float, Motion]] = [
            (0, 1, Process(lambda progress: self.tape.show(progress * end)))
        ]
        for position in range(_PASSES_RUN):
            store, sums = (position + 1) * size - 1, self.lists.c
            source = rect(box_of(self.tape.head[1]), self.theme.tint(self.theme.lanes, 0.3))
            slots += [
                ((store - 0.3) / end, (store + 0.7) / end, Send(source, sums.cells[position])),
                ((store + 0.7) / end, (store + 1) / end, Appear(sums.numbers[position])),
                (store / end, (store + 1) / end, Glide(self.cursor, self.lists.column(position + 1).center)),
            ]
        return Schedule(*slots)

    @property
    def upper(self) -> Things:
        return [self.code, self.lists, self.lists.c.items, self.cursor, self.head_name, self.tape.head[1]]

    def crawl(self) -> Motion:
        start = self.data.pass_length * _PASSES_RUN
        return Process(lambda progress: self.tape.show(start + progress * _SLOW_INSTRUCTIONS))

    def rush(self) -> Motion:
        start, tape = self.data.pass_length * _PASSES_RUN + _SLOW_INSTRUCTIONS, self.tape
        leaving = Process(lambda progress: tape.show(start + 12 * progress**2, min(1, 2.5 * (1 - progress))))
        smear = Process(lambda progress: tape.smear(9000 * progress))
        return Schedule((0, 0.25, leaving), (0.25, 1, smear), (0.25, 0.3, Appear(tape.blur)))


class Clock(View[InstructionLoopData]):
    """`slot` is kept clear for the time that the job takes at `hertz`."""

    def __init__(self, stage: Stage[InstructionLoopData]) -> None:
        super().__init__(stage)
        self._real, self.hertz = stage.model.cpu.boost_clock.to("Hz"), 1.0
        dial, slot = _UPPER.columns((1.25, 1), APART)
        self.dial = Dial(dial.at(0.5, 1, dy=NEAR), 330, self._real, self.theme)
        self.slot = slot.moved(-80, NEAR)

    def turn_up(self) -> Motion:
        def show(progress: float) -> None:
            self.hertz = self._real**progress
            self.dial.show(self.hertz)

        return Process(show)

    def time(self) -> str:
        number, unit = time_in_words(self.data.parameters.pairs * self.data.ticks_per_pair / self.hertz)
        return f"{number} {self.word(unit)}"


class Overlap(View[InstructionLoopData]):
    """A row for each instruction and a column for each tick."""

    def __init__(self, stage: Stage[InstructionLoopData]) -> None:
        super().__init__(stage)
        theme, size = self.theme, self.data.pass_length
        self.names, self.moves = [], []
        self._slides: list[Motion] = []
        rows = CONTENT.inset(80, 0).moved(80).rows((1.85, 1))[1].rows(size, 6)
        for index, (band, instruction) in enumerate(zip(rows, self.data.trace.program, strict=False)):
            ticks, color = band.columns(size * len(PHASES)), color_of(instruction.operation, theme)
            cells = []
            for phase, box in zip(PHASES, ticks[index * len(PHASES) :], strict=False):
                adds = instruction.operation == "add" and phase == PHASES[2]
                role = theme.lanes if adds else theme.control if phase in PHASES[:2] else theme.link
                cell = rect(box.inset(2, 0), theme.tint(role, 0.4 if adds else 0.2), role)
                name = fit(Label(self.word(f"short_{phase}"), theme.text, 20), box.inset(10)).inside(cell)
                cells.append(VGroup(cell, fine(name)))
            self.names.append(left_of(Label(instruction.operation, color, BODY, "mono"), band, TIGHT))
            self.moves.append(cells)
            self._slides.append(Glide(cells, by=(-index * (len(PHASES) - 1) * ticks[0].width, 0)))
        self._apart, self._saved = (
            self.data.ticks_per_pair,
            self.data.ticks_per_pair - self.data.overlapped_ticks,
        )
        self.ticks = self._apart

    def slide(self) -> Motion:
        """`ticks` counts the columns that the moves span."""
        counting = Process(
            lambda amount: setattr(self, "ticks", round(self._apart - amount * self._saved)), ease
        )
        return Together(*self._slides, counting)


class Heat(View[InstructionLoopData]):
    """The dial, and one stretch of time at two clocks. Each square is a tick, whose side is the voltage."""

    def __init__(self, stage: Stage[InstructionLoopData]) -> None:
        super().__init__(stage)
        theme, self._push, self._real = self.theme, self.data.parameters.push, stage.model.cpu.boost_clock
        self.dial = Dial(CONTENT.at(0.21, 0.6), 230, self._real.to("Hz"), theme)
        self.dial.show(self._real.to("Hz"))
        self.reading = Label(printed(self._real, digits=2), theme.control, 90, "bold").at(
            CONTENT.at(0.21, 0.74)
        )
        self.pulses = [Pulses(CONTENT.at(0, down)[1], self._push, theme) for down in (0.32, 0.9)]
        self.names = [
            left_of(self.text.heading(key), pulses[0], NEAR, "bottom")
            for key, pulses in zip(("as_built", "pushed"), self.pulses, strict=True)
        ]
        self.key = right_of(
            self.text.name("one_tick", theme.waste), self.pulses[0].ticks(1, 1)[0].moved(0, -NEAR)
        )
        self.result = below(self.text.name("pushed_ticks", theme.waste), self.pulses[1], align="left")
        ticks = self.pulses[1].ticks(self._push, self._push)
        self.voltage = [place(self.text.heading("voltage"), ticks[0], TIGHT) for place in (above, right_of)]
        self.rules = [self.pulses[1].ruled(tick) for tick in ticks]
        units = [unit for tick in ticks for unit in self.pulses[1].units(tick)]
        self.units = [
            rect(units[index % len(units)].inset(2), theme.tint(theme.waste, 0.6), radius=0)
            for index in range(self.data.tapes)
        ]

    def raise_voltage(self) -> Motion:
        """The dial turns on, and one tick swells."""

        def show(amount: float) -> None:
            factor = 1 + (self._push - 1) * amount
            self.dial.show(self._real.to("Hz") * factor)
            self.reading.set_text(printed(self._real * factor, digits=2))
            self.pulses[1].show(factor, 1)

        return Process(show, ease)

    def add_ticks(self) -> Motion:
        return Process(lambda amount: self.pulses[1].show(self._push, 1 + (self._push - 1) * amount), ease)


class Tapes(View[InstructionLoopData]):
    """One pushed tape, over as many ordinary ones as make the same heat."""

    def __init__(self, stage: Stage[InstructionLoopData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        names, heat, adders, strips = CONTENT.inset(0, NEAR).moved(0, NEAR).columns((4.6, 2, 0.7, 10), TIGHT)
        hot, cool = strips.rows((1, 7), APART + NEAR)
        groups = [hot], cool.rows(data.tapes, 14)
        self._tapes = [SmallTapes(rows, data.trace, theme) for rows in groups]
        self.adders = [
            [
                Adder(Box(adders.left, band.top, adders.width, band.height), theme, sideways=True)
                for band in rows
            ]
            for rows in groups
        ]
        self.strips = [tapes.strips for tapes in self._tapes]
        pile = Box(heat.left, hot.top, heat.width, hot.height).packed(data.tapes, 4)
        side = min(pile[0].width, pile[0].height, groups[1][0].height)
        places = [box.center for box in pile], [(heat.right - side, band.center[1]) for band in groups[1]]
        self.heat = [
            [rect(Box.around(at, side, side), theme.tint(theme.waste, 0.6), radius=0) for at in each]
            for each in places
        ]
        self.glow = rect(around(self.heat[0], hot, margin=TIGHT), stroke=theme.waste, width=6, radius=14)
        options = (
            (data.parameters.push, "one_fast", theme.waste, hot),
            (data.tapes, "many_slow", theme.lanes, cool),
        )
        self.gains = [
            left_of(
                column(
                    self.text.name(key, width=names.width),
                    Label(
                        f"{number_text(gain, 2)}× {self.word('work')}",
                        color,
                        60,
                        "bold",
                        max_width=names.width - NEAR,
                    ),
                    gap=0,
                    align="right",
                ),
                Box(heat.left, band.top + TIGHT, 1, band.height),
                1.5 * NEAR,
            )
            for gain, key, color, band in options
        ]

    def run(self) -> Motion:
        def show(progress: float) -> None:
            for tapes, speed in zip(self._tapes, (self.data.parameters.push, 1), strict=True):
                tapes.show(10 * speed * progress)

        return Process(show)
