"""Replays the tiny processor's trace on the board, a motion for each tick, and tallies the ticks."""

import numpy as np
from manim import VGroup

from gpumodel.simulators.tiny_processor import PHASES, Tick
from gpuscenes.diagrams.adder import Adder
from gpuscenes.kinds.basics.processor.board import Memory, Processor
from gpuscenes.kinds.basics.processor.data import ProcessorData
from gpuscenes.kit import (
    APART,
    CONTENT,
    TIGHT,
    Appear,
    Box,
    Do,
    Draw,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Pulse,
    Send,
    Stage,
    Swap,
    Things,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    box_of,
    center_on,
    left_of,
    line,
    rect,
)
from gpuscenes.parts.label import BODY, FIGURE, TERM
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape

_FIELD_KEYS = ("operation", "register", "operand")


class Run(View[ProcessorData]):
    """What changes as the machine runs. Ask for the ticks in order. `phase` names the one in progress."""

    def __init__(self, stage: Stage[ProcessorData], chip: Processor, memory: Memory) -> None:
        super().__init__(stage)
        self._chip, self._memory, self._trace = chip, memory, self.data.trace
        self.phase = self.word(PHASES[0])
        self.counter = self._count(0)
        self.pointer = rect(box_of(memory.program[0][0]).inset(-2), stroke=self.theme.control, width=5)
        corners = np.array([(0, 1), (0, 0), (0.5, 0), (0.5, 1), (1, 1)])
        self._pulses = [
            [box.at(*corner) for corner in corners] for box in chip.clock_room.columns(len(self._trace.ticks))
        ]
        self.clock = line(np.concatenate(self._pulses), self.theme.tint(self.theme.control, 0.7), 3)
        self.held: list[Things] = []
        self.tokens: dict[int, VGroup] = {}

    def tick(self, index: int) -> Motion:
        tick = self._trace.ticks[index]
        phase = self.word(tick.phase)
        moves = dict(zip(PHASES, (self._fetch, self._decode, self._execute, self._write_back), strict=True))
        pulse = InTurn(Draw(line(self._pulses[index], self.theme.text, 4)), Motion(), shares=(1, 4))
        return Together(Do(lambda: setattr(self, "phase", phase)), pulse, moves[tick.phase](tick))

    def _fetch(self, tick: Tick) -> Motion:
        bits = [
            Label(text, self.theme.control, TERM, "mono").at(box_of(field).at(0.5, 0.28))
            for text, field in zip(self._trace.bits(tick.instruction), self._chip.fields, strict=True)
        ]
        old, self.held = self.held, [bits]
        copy = Together(
            Send(self._memory.bits[tick.address], bits),
            Pulse(self._chip.code_wire, stroke=self.theme.control),
        )
        return InTurn(Vanish(old), copy, shares=(1, 4))

    def _decode(self, tick: Tick) -> Motion:
        theme, chip, reveals = self.theme, self._chip, []
        fields = zip(
            _FIELD_KEYS, self._trace.words(tick.instruction), chip.fields, chip.field_names, strict=True
        )
        for key, text, field, place in fields:
            meaning = Label(text, theme.text, TERM, "mono").at(box_of(field).at(0.5, 0.72))
            adds = tick.instruction.operation == "add" and key == "operand"
            name = above(
                Label(self.word("inputs" if adds else key), theme.secondary, BODY - 2, max_width=place.width),
                field,
                4,
            )
            self.held += [meaning, name]
            reveals.append(Together(Appear(meaning, name), Pulse(field, stroke=theme.text)))
        return InTurn(*reveals)

    def _execute(self, tick: Tick) -> Motion:
        theme, chip, instruction = self.theme, self._chip, tick.instruction
        if instruction.operation == "add":
            self._carried = self._token(
                tick, Box.around(box_of(chip.adder).at(0.5, 0.62), 100, 70), theme.lanes
            )
            feeds = [
                Send(
                    self.tokens[source],
                    center_on(self.tokens[source].copy(), chip.doors[source]),
                    absorb=True,
                )
                for source in instruction.sources
            ]
            return InTurn(
                Together(*feeds), Together(Pulse(chip.adder.body, theme.lanes), Grow(self._carried))
            )
        self._carried = self._token(tick, chip.port, theme.link)
        if instruction.operation == "load":
            return Send(self._item(tick), self._carried, bend=-0.3)
        center_on(self._carried, box_of(chip.slots[instruction.register]).at(1, 0.5, dx=APART))
        way = chip.ways[instruction.register][-2:0:-1]
        return InTurn(Appear(self._carried), Glide(self._carried, chip.port.center, via=way), shares=(1, 4))

    def _write_back(self, tick: Tick) -> Motion:
        register, rows = tick.instruction.register, self._memory.program
        if tick.instruction.operation == "store":
            target = self._item(tick)
        else:
            place = box_of(self._chip.slots[register]).inset(4)
            target = self.tokens[register] = self._token(tick, place, self.theme.on_chip)
        landing = InTurn(Vanish(self._carried), Send(self._carried, target, bend=-0.15), shares=(0, 1))
        if tick.instruction.operation == "load":
            *way, end = self._chip.ways[register][1:]
            landing = InTurn(Glide(self._carried, end, via=way), landing, shares=(3, 1))
        old, self.counter = self.counter, self._count(tick.counter)
        more = tick.counter < len(rows)
        step = Glide(self.pointer, box_of(rows[tick.counter][0]).center) if more else Vanish(self.pointer)
        return InTurn(landing, Together(Swap(old, self.counter), step), shares=(3, 2))

    def _count(self, value: int) -> Label:
        return Label(str(value), self.theme.text, FIGURE, "mono").inside(self._chip.counter_slot)

    def _item(self, tick: Tick) -> VGroup:
        which, position = self._trace.place(tick.instruction.operand)
        lists = self._memory.lists
        return (lists.a, lists.b, lists.c)[which].items[position]

    def _token(self, tick: Tick, box: Box, color: str) -> VGroup:
        cell = layer(rect(box, self.theme.tint(color, 0.3), color), IN_FLIGHT)
        return VGroup(cell, Label(str(tick.value), self.theme.text, FIGURE, "mono").inside(cell))


class Tally(View[ProcessorData]):
    """Every tick: a row for each instruction, and a column for each move."""

    def __init__(self, stage: Stage[ProcessorData]) -> None:
        super().__init__(stage)
        theme, trace = self.theme, self.data.trace
        boxes = CONTENT.inset(150, 65).moved(80, -5).grid(len(trace.program), len(PHASES), TIGHT)
        self.cells = [
            rect(box, theme.tint(theme.control if tick.phase in PHASES[:2] else theme.link, 0.4), radius=12)
            for box, tick in zip(boxes, trace.ticks, strict=True)
        ]
        self.headings = [
            above(self.text.name(phase), box) for phase, box in zip(PHASES, boxes, strict=False)
        ] + [
            left_of(Label(instruction.operation, theme.text, TERM, "mono"), box)
            for instruction, box in zip(trace.program, boxes[:: len(PHASES)], strict=True)
        ]
        self.useful = [
            VGroup(rect(box, theme.lanes, radius=12), Adder(Box.around(box.center, 160, 110), theme))
            for box, tick in zip(boxes, trace.ticks, strict=True)
            if tick.does_arithmetic
        ]
        last = boxes[-len(PHASES) :]
        self.kinds = [
            below(self.text.heading(key, color), around(*halves))
            for key, color, halves in (("reading", theme.control, last[:2]), ("moving", theme.link, last[2:]))
        ]
        self.deeds = [
            Label(self._deed(tick), theme.text, TERM, "mono").at(box.center)
            for box, tick in zip(boxes, trace.ticks, strict=True)
            if not tick.does_arithmetic
        ]

    def pulses(self, clock: Box) -> list[Shape]:
        """The cells, as small as their ticks on the clock."""
        theme = self.theme
        return [
            rect(box, theme.control if tick.phase in PHASES[:2] else theme.link)
            for box, tick in zip(clock.columns(len(self.cells), 4), self.data.trace.ticks, strict=True)
        ]

    def _deed(self, tick: Tick) -> str:
        trace = self.data.trace
        operation, register, operand = trace.words(tick.instruction)
        place = operand if operation == "store" else register
        deeds = (
            "".join(trace.bits(tick.instruction)),
            f"{register}, {operand}",
            str(tick.value),
            f"{place} = {tick.value}",
        )
        return deeds[PHASES.index(tick.phase)]
