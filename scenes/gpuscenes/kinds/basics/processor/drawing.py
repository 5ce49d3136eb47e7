"""Replays the tiny processor's trace, one move for each tick."""

from dataclasses import replace

from manim import VGroup

from gpumodel.simulators.tiny_processor import PHASES, Tick
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.basics.processor.board import (
    ADDER,
    COUNTER,
    DATA,
    FIELDS,
    PORT,
    PROGRAM,
    REGISTER_BOXES,
    SUM,
    Board,
)
from gpuscenes.kinds.basics.processor.data import ProcessorData
from gpuscenes.kinds.basics.processor.memory import Memory
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALLEST, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, Things, center_on, layer, shift
from gpuscenes.parts.shapes import polygon, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_WIDE = CONTENT, Box(110, 256, 830, 644), Box(1030, 256, 780, 644)
_PHASE_BOXES = Box(900, 796, 500, 130).grid(2, 2, 12)
_TIMELINE = Box(80, 856, 720, 70)
_FIELD_KEYS = ("operation", "register", "operand")


class Drawing(Stage[ProcessorData]):
    def memory(self) -> None:
        self.trace = self.data.trace
        self.wide = wide = Memory(_WIDE, self.trace, self.data.values, self.word("memory"), self.theme, 1.3)
        lists = wide.lists
        self.play(Appear(wide.frame, lists.a.slots, lists.b.slots, lists.c.slots), self.note("toy"))
        self.play(Stagger(map(Appear, wide.addresses)), seconds=1.5, fills=True)
        self.play(Stagger(map(Appear, (lists.a, lists.b)), span=0.6), seconds=1.5, fills=True)
        self.play(Appear(lists.c.caption), Recolor(lists.c.slots, stroke=self.theme.lanes))

    def program(self) -> None:
        self.play(Stagger(map(Appear, self.wide.instructions), span=0.3), seconds=3.5, fills=True)
        self.play(Stagger(Appear(bits, offset=(-20, 0)) for bits in self.wide.bits), seconds=1.5, fills=True)

    def registers(self) -> None:
        self.board = board = Board(self.trace, self.data.values, self.theme, self.word)
        self.take(self.wide.lists.a.slots, self.wide.lists.b.slots)
        # The lists go round the program, so that no words cross.
        places = CONTENT, PROGRAM, replace(DATA, left=_WIDE[2].left)
        between = Memory(places, self.trace, self.data.values, self.word("memory"), self.theme)
        self.play(Morph(self.wide, between), seconds=0.6)
        self.play(Morph(between, board.memory), seconds=0.6)
        self.play(Appear(board.chip, board.sockets), seconds=0.5)
        self.play(Appear(board.adder, board.adder_name))
        self.play(Draw(board.inputs, board.output), seconds=1.2, fills=True)
        self.play(Appear(board.registers))
        self.play(Draw(board.data_wires), Pulse(board.slots, self.theme.tint(self.theme.on_chip, 0.25)))

    def control(self) -> None:
        board, theme = self.board, self.theme
        self.counter = Label("0", theme.text, FIGURE, "mono").inside(board.counter_slot)
        x, y = board.program_boxes[0].at(0, 0.5, -44)
        self.pointer = polygon([(x, y - 16), (x + 28, y), (x, y + 16)], theme.control)
        self.pills = [rect(box, theme.panel, theme.edge, radius=29) for box in _PHASE_BOXES]
        names = [self.label(phase).inside(pill) for phase, pill in zip(PHASES, self.pills, strict=True)]
        groups = _TIMELINE.columns(len(self.trace.program), 16)
        operations = [
            Label(instruction.operation, theme.secondary, BODY, "mono").at(group.at(0.5, 0, dy=-30))
            for instruction, group in zip(self.trace.program, groups, strict=True)
        ]
        self.phases = VGroup(*self.pills, *names, *operations)
        self.beats = [
            rect(box, stroke=theme.edge) for group in groups for box in group.columns(len(PHASES), 6)
        ]
        self.clock = Readout((1470, 904), "0", self.word("ticks"), theme.text, theme.secondary)
        self.held: list[Things] = []
        self.tokens: dict[int, VGroup] = {}
        self.play(Appear(board.control), Draw(board.code_wire))
        self.take(board.sockets)
        self.play(Appear(self.counter), seconds=0.6, fills=True)
        self.play(
            Send(center_on(self.pointer.copy(), COUNTER.center), self.pointer, bend=-0.1),
            seconds=1.4,
            fills=True,
        )
        self.play(Appear(self.phases, self.clock), Stagger(map(Appear, self.beats)), seconds=1.5, fills=True)

    def fetch(self) -> None:
        self._run(0, seconds=3)

    def decode(self) -> None:
        self._run(1, seconds=4)

    def execute(self) -> None:
        self._run(2, seconds=3)

    def write_back(self) -> None:
        self._run(3, seconds=3)

    def second_load(self) -> None:
        self._run(*range(4, 8))

    def addition(self) -> None:
        self._run(8, 9, seconds=1)
        self._run(10, seconds=2.4)
        self._run(11)

    def store(self) -> None:
        self._run(*range(12, 16))

    def tally(self) -> None:
        theme, ticks = self.theme, self.trace.ticks
        useful = next(index for index, tick in enumerate(ticks) if tick.does_arithmetic)
        tall = Box(_TIMELINE.left, 846, 1320, 80).columns(len(self.trace.program), 16)
        boxes = [box for group in tall for box in group.columns(len(PHASES), 6)]
        cells = [rect(box, self._color(tick), theme.edge) for box, tick in zip(boxes, ticks, strict=True)]
        name = beside(self.label("useful", theme.lanes, LARGE, "bold"), boxes[useful], "above", 18)
        self.play(Vanish(self.phases), seconds=0.5)
        self.play(Morph(self.beats, cells))
        self.beats = cells
        self.play(Dim(cells[:useful], cells[useful + 1 :]), Appear(name), seconds=1.2)
        self.play(Pulse(self.board.adder.body, theme.lanes), seconds=1.5, fills=True)
        self.play(Dim(cells[:useful], cells[useful + 1 :], level=0.6), seconds=2, fills=True)

    def unfinished(self) -> None:
        row = self.board.lists.c
        empty = [slot for position, slot in enumerate(row.slots) if position != self.data.parameters.position]
        asks = [Label("?", self.theme.lanes, 44, "bold").inside(slot) for slot in empty]
        self.play(Pulse(row.cells[self.data.parameters.position], stroke=self.theme.text), seconds=1.2)
        self.play(Recolor(empty, stroke=self.theme.lanes), Stagger(map(Appear, asks)), seconds=1.5)

    def _run(self, *indices: int, seconds: float = 1.3) -> None:
        for index in indices:
            self._tick(index, seconds)

    def _tick(self, index: int, seconds: float) -> None:
        theme, tick = self.theme, self.trace.ticks[index]
        pill = self.pills[PHASES.index(tick.phase)]
        marks = Together(
            Do(lambda: self.clock.show(str(index + 1), self.word("ticks" if index else "tick"))),
            Recolor([other for other in self.pills if other is not pill], theme.panel, theme.edge),
            Recolor(pill, theme.tint(self._color(tick), 0.3), self._color(tick)),
            Recolor(self.beats[index], theme.tint(self._color(tick), 1 if tick.does_arithmetic else 0.6)),
        )
        move = getattr(self, f"_{tick.phase}")(tick)
        self.play(InTurn(marks, Motion(), shares=(1, 4)), move, seconds=seconds, fills=True)

    def _color(self, tick: Tick) -> str:
        if tick.does_arithmetic:
            return self.theme.lanes
        return self.theme.control if tick.phase in PHASES[:2] else self.theme.link

    def _fetch(self, tick: Tick) -> Motion:
        theme, old = self.theme, self.held
        self.bits = [
            Label(bits, theme.control, 44, "mono").at(box.at(0.5, 0.28))
            for bits, box in zip(self.trace.bits(tick.instruction), FIELDS, strict=True)
        ]
        self.held = [self.bits]
        return InTurn(
            Together(Vanish(old), Pulse(self.pointer, theme.text)),
            Together(
                Send(self.board.memory.bits[tick.address], self.bits),
                Pulse(self.board.code_wire, stroke=theme.control),
            ),
            shares=(1, 3),
        )

    def _decode(self, tick: Tick) -> Motion:
        theme, board, instruction = self.theme, self.board, tick.instruction
        adds = instruction.operation == "add"
        # Each field lights the part of the machine that it selects.
        selected: list[Things] = [
            board.adder.body if adds else board.data_wires[instruction.register],
            board.slots[instruction.register],
            [board.slots[source] for source in instruction.sources] if adds else self._cell(tick),
        ]
        reveals = []
        fields = zip(_FIELD_KEYS, self.trace.words(instruction), FIELDS, board.fields, selected, strict=True)
        for key, text, box, slot, part in fields:
            meaning = Label(text, theme.text, 44, "mono").at(box.at(0.5, 0.72))
            name = self.label("inputs" if adds and key == "operand" else key, theme.secondary, SMALLEST)
            self.held += [meaning, beside(name, box, "above", 16)]
            reveals.append(Together(Appear(meaning, name), Pulse([slot, part], stroke=theme.text)))
        return InTurn(*reveals)

    def _execute(self, tick: Tick) -> Motion:
        theme, board, instruction = self.theme, self.board, tick.instruction
        if instruction.operation == "add":
            self.carried = self._token(tick, SUM, theme.lanes)
            feeds = [
                Send(self.tokens[source], self._token_at(source), absorb=True)
                for source in instruction.sources
            ]
            return InTurn(
                Together(*feeds, Pulse(board.inputs, stroke=theme.link)),
                Together(Pulse(board.adder.body, theme.lanes), Grow(self.carried, origin=SUM.at(-0.2, 0.5))),
            )
        self.carried = self._token(tick, PORT, theme.link)
        source = self._item(tick) if instruction.operation == "load" else self.tokens[instruction.register]
        return Together(
            Send(source, self.carried), Pulse(board.data_wires[instruction.register], stroke=theme.link)
        )

    def _write_back(self, tick: Tick) -> Motion:
        board, instruction = self.board, tick.instruction
        target = self._item(tick) if instruction.operation == "store" else None
        if target is None:
            box = REGISTER_BOXES[instruction.register].inset(4)
            box = Box(box.left + 36, box.top, box.width - 36, box.height)
            target = self.tokens[instruction.register] = self._token(tick, box, self.theme.on_chip)
        carried = self.carried
        landing: Motion = InTurn(Do(lambda: self.take(carried)), Send(carried, target))
        if instruction.operation == "add":
            end = board.way_back[-1]
            along = Glide(self.carried, (end[0] + 90, end[1]), via=board.way_back[1:2])
            landing = InTurn(along, landing, shares=(2, 1))
        counted = Label(str(tick.counter), self.theme.text, FIGURE, "mono").inside(board.counter_slot)
        old, self.counter = self.counter, counted
        rows = board.program_boxes
        more = tick.counter < len(rows)
        step = Glide(self.pointer, by=(0, rows[1].top - rows[0].top)) if more else Vanish(self.pointer)
        return InTurn(landing, Together(Swap(old, counted), step), shares=(3, 2))

    def _item(self, tick: Tick) -> VGroup:
        which, position = self.trace.place(tick.instruction.operand)
        lists = self.board.lists
        return (lists.a, lists.b, lists.c)[which].items[position]

    def _cell(self, tick: Tick) -> Things:
        _, position = self.trace.place(tick.instruction.operand)
        return (
            self.board.lists.c.slots[position]
            if tick.instruction.operation == "store"
            else self._item(tick)[0]
        )

    def _token(self, tick: Tick, box: Box, color: str) -> VGroup:
        cell = layer(rect(box, self.theme.tint(color, 0.3), color), IN_FLIGHT)
        return VGroup(cell, Label(str(tick.value), self.theme.text, 44, "mono").inside(cell))

    def _token_at(self, register: int) -> VGroup:
        """A register's number, at the adder's door."""
        return shift(self.tokens[register].copy(), ADDER.left - REGISTER_BOXES[register].right + 30)
