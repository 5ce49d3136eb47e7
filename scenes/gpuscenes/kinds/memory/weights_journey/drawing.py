"""One journey in three zooms: the server, the GPU, an SM, a thread."""

import numpy as np

from gpumodel.printing import number_and_unit
from gpuscenes.diagrams.devices import Package, drive, memory_module
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.sm import Sm, names
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.memory.weights_journey.data import JourneyData
from gpuscenes.kinds.memory.weights_journey.ledger import LEDGER, ROW_GAP, Row, track_of
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Dim, Draw, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send, Zoom
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, Things, box_of, layer, refit
from gpuscenes.parts.shapes import Window, line, panel, rect, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading
from gpuscenes.widgets.readout import Arithmetic

_SSD, _RAM, _CPU = Box(100, 770, 400, 130), Box(100, 230, 330, 400), Box(500, 355, 150, 150)
_CARD = Box.around((1050, 430), 540, 540 * FULL_SIZE.height / FULL_SIZE.width)
_FROM_SSD = [_SSD.at(1, 0.5), (_CPU.center[0], _SSD.center[1]), _CPU.at(0.5, 1)]
_TO_RAM, _PCIE = [_CPU.at(0, 0.5), _RAM.at(1, 0.5)], [_CPU.at(1, 0.5), _CARD.at(0, 0.5)]
_SHARED, _THREAD = Box(100, 180, 1210, 300), Box(100, 560, 1210, 350)


class Drawing(Stage[JourneyData]):
    def numbers(self) -> None:
        theme, values = self.theme, self.data.sample[:-1]
        self.shading = Shading(theme.link, -1, 1)
        self.sheet = PrintedMatrix(FULL_SIZE.inset(10), values, self.shading, theme, 1, LARGE)
        terms = [(self.word(key), self.word(f"{key}_words")) for key in ("count", "each")]
        self.total = Arithmetic(
            LEDGER.moved(0, 160), terms, number_and_unit(self.data.size), theme.link, theme
        )
        rows = (Appear(*row) for row in zip(self.sheet.cells, self.sheet.numbers, strict=True))
        self.play(Stagger(rows), self.note("values"), seconds=2, fills=True)
        self.play(InTurn(*map(Appear, [*self.total.terms, self.total.total])), seconds=2.4, fills=True)

    def file(self) -> None:
        theme = self.theme
        self.die = refit(Die(FULL_SIZE, self.gpu, theme), FULL_SIZE, _CARD)
        cpu = Package(_CPU, theme.control, theme)
        self.host = [
            *(line(way, theme.idle, 5) for way in (_FROM_SSD, _TO_RAM, _PCIE)),
            drive(_SSD, theme),
            *(memory_module(box, theme) for box in _RAM.rows(5, 12)),
            cpu,
        ]
        self.words = [
            beside(self.label("ssd", theme.text, LARGE, "bold"), _SSD, "above"),
            beside(self.label("ram", theme.off_chip, LARGE, "bold"), _RAM, "above"),
            beside(self.label("gpu", theme.lanes, LARGE, "bold"), _CARD, "above"),
            self.label("cpu", theme.control, BODY, "bold").inside(cpu.lid),
            beside(self.label("pcie", theme.link, BODY, "bold"), Box.spanning(_PCIE), "above", 24),
        ]
        cells = self._copy(FULL_SIZE.inset(10))
        self.on_drive = self._copy(Box.around(_SSD.at(0.42, 0.5), 130, 104))
        self.heading = self.label("heading", theme.text, LARGE, "bold").at((LEDGER.left, 182), "left")
        self.rows: list[Row] = []
        tracks = [rect(track_of(box), theme.panel) for box in LEDGER.rows(len(self.data.hops), ROW_GAP)]
        arrivals: list[Things] = [self.host, self.die, [self.words, tracks]]
        self.play(Vanish(self.sheet), Appear(cells), Swap(self.total, self.heading), seconds=0.7)
        self.play(Morph(cells, self.on_drive), self.note("rates"), seconds=1.5)
        self.play(Stagger(map(Appear, arrivals), span=0.6), seconds=2, fills=True)

    def to_ram(self) -> None:
        self.in_ram = self._copy(Box.around(_RAM.center, 190, 166))
        values, flow = (
            self.in_ram.values,
            Flow([_FROM_SSD, _TO_RAM], self.theme.link, speed=170),
        )
        self.in_ram.show(np.nan)
        order = np.arange(values.size).reshape(values.shape)
        filling = Process(lambda done: self.in_ram.show(np.where(order < done * values.size, values, np.nan)))
        self.play(Appear(self.in_ram), seconds=0.4)
        self.play(flow, filling, self._time("to_ram"), seconds=3.5, fills=True)

    def to_memory(self) -> None:
        share, stacks = min(1, float(self.data.share_of_memory)), [box_of(stack) for stack in self.die.stacks]
        self.held = [rect(Box(box.left, box.bottom, box.width, 0), self.theme.link) for box in stacks]

        def fill(done: float) -> None:
            for shape, box in zip(self.held, stacks, strict=True):
                height = box.height * share * done
                shape.set_curves(rect_curves(Box(box.left, box.bottom - height, box.width, height), 2))

        flow = Flow([[_TO_RAM[1], _TO_RAM[0]], _PCIE], self.theme.link, speed=340, spacing=36)
        self.words.append(
            self.label("memory", self.theme.off_chip, BODY, "bold").at(_CARD.at(0, 1, dy=34), "left")
        )
        self.play(Appear(self.held, self.words[-1]), seconds=0.4)
        self.play(flow, Process(fill), self._time("to_memory"), seconds=3.5, fills=True)

    def to_l2(self) -> None:
        host: Things = [self.host, self.on_drive, self.in_ram]
        self.window = Window(FULL_SIZE.inset(-6), self.theme)
        self.window.hold(host, self.die, self.held)
        self.play(Vanish(self.words), Appear(self.window), seconds=0.4)
        self.play(Zoom([host, self.die, self.held], _CARD, FULL_SIZE), Vanish(host), seconds=2)
        self.words = self._die_words()
        self.play(Appear(self.words), seconds=0.4)
        self.play(self._from_memory(), self._time("to_l2"), seconds=2.5, fills=True)

    def to_shared(self) -> None:
        lit = Stagger((Pulse(sms, self.theme.lanes) for sms in self.die.sms_by_gpc), span=0.7)
        self.play(self._from_memory(), self._to_sms(), lit, self._time("to_shared"), seconds=4, fills=True)

    def to_registers(self) -> None:
        theme, place = self.theme, self.die.sm_boxes[len(self.die.sms) // 4]
        self.sm = sm = refit(Sm(FULL_SIZE, self.gpu, theme), FULL_SIZE, place)
        small = box_of(sm)
        self.window.hold(sm)
        self.play(Vanish(self.words), Appear(sm), seconds=0.4)
        self.play(Zoom([self.die, self.held, sm], small, FULL_SIZE), seconds=2)
        self.words = [
            *names([sm.shared], self.word("shared")),
            *names(sm.registers, self.word("registers")),
            *names(sm.lane_units, self.word("lanes")),
            *names(sm.tensors, self.word("tensor")),
            *names(sm.schedulers, self.word("scheduler")),
        ]
        self.small = small
        self.play(Vanish(self.die, self.held), Appear(self.words), seconds=0.4)
        files, top = [box_of(unit) for unit in sm.registers], box_of(sm.shared).top
        ways = [[(x, top), (x, box.bottom)] for box in files for x in (box.left + 22, box.right - 22)]
        filled = Recolor([unit.frame for unit in sm.registers], stroke=theme.link)
        self.play(
            Flow(ways, theme.link, speed=520, spacing=50, radius=9),
            filled,
            self._time("to_registers"),
            seconds=2.5,
            fills=True,
        )

    def one_thread(self) -> None:
        theme, pairs = self.theme, self.data.sample[[0, -1]]
        frames = [panel(box, theme, theme.on_chip) for box in (_SHARED, _THREAD)]
        table = PrintedMatrix(Box(290, 262, 990, 190), pairs, self.shading, theme, 1, LARGE)
        places = [Box.around((x, 790), 270, 160) for x in (290, 705, 1120)]
        self.registers = [
            PrintedMatrix(box, [[np.nan]], self.shading, theme, 1, FIGURE) for box in places[:2]
        ]
        self.registers.append(PrintedMatrix(places[2], [[0]], theme.lanes, theme, 2, FIGURE))
        words = [
            self.label("shared", theme.on_chip, BODY, "bold").at(_SHARED.at(0, 0, 28, 42), "left"),
            self.label("thread", theme.on_chip, BODY, "bold").at(_THREAD.at(0, 0, 28, 42), "left"),
            *(
                beside(self.label(key), table.box(row), "left", 24)
                for row, key in enumerate(("weight", "input"))
            ),
            *(
                beside(self.label(key), box, "above")
                for key, box in zip(("weight", "input", "sum"), places, strict=True)
            ),
            self.label("times", theme.text, FIGURE).at((497, 790)),
            self.label("into", theme.text, FIGURE).at((912, 790)),
        ]
        self.thread: Things = [frames, table, self.registers, words]
        cell = rect(Box.around(box_of(self.sm.registers[0].cells).center, 14, 14), theme.on_chip)
        growing = Send(self.sm.shared.frame, frames[0]), Send(cell, frames[1])
        self.play(*growing, Vanish(self.sm, self.words), seconds=1.2)
        self.play(Appear(table, self.registers, words), seconds=0.4)
        sums = np.cumsum(pairs[0] * pairs[1])

        def use(column: int) -> Motion:
            sources = ((table.cells[row][column], table.numbers[row][column]) for row in (0, 1))
            arrived = (
                PrintedMatrix(places[row], [[pairs[row, column]]], self.shading, theme, 1, FIGURE)
                for row in (0, 1)
            )
            loads = (Send(*ends, absorb=True) for ends in zip(sources, arrived, strict=True))
            values = (*pairs[:, column], sums[column])
            return InTurn(
                Together(*loads), Do(lambda: list(map(Matrix.show, self.registers, values))), Motion()
            )

        self.play(InTurn(*map(use, range(len(sums)))), seconds=4.5, fills=True)

    def every_token(self) -> None:
        theme, sm = self.theme, self.sm
        self.play(Swap(self.thread, [self.die, self.held, sm]), seconds=0.6)
        self.play(Zoom([self.die, self.held, sm], box_of(sm), self.small), seconds=1.6)
        frame = rect(self.rows[2].box.union(self.rows[-1].box).inset(-16, -10), stroke=theme.link, radius=12)
        tags = [
            self.label(key, color, SMALL, "bold").at(row.box.at(1, 0, dy=14), "right")
            for key, color, row in (
                ("once", theme.secondary, self.rows[0]),
                ("once", theme.secondary, self.rows[1]),
                ("every_token", theme.link, self.rows[2]),
            )
        ]
        self.play(Vanish(sm), Appear(tags, self._die_words()), Dim(self.rows[:2]), Draw(frame))
        self.play(self._from_memory(), self._to_sms(), seconds=2.5, fills=True)

    def _die_words(self) -> list[Label]:
        """The stacks are named where there is room above the weights."""
        stacks = [
            self.label("memory", self.theme.text, SMALL, "bold").inside(stack) for stack in self.die.stacks
        ]
        box = box_of(self.die.stacks[0])
        clear = (
            stacks[0].advance + 8 < box.width and box.height * (0.5 - float(self.data.share_of_memory)) > 18
        )
        return [self.die.l2_label(self.word("l2")), *(stacks if clear else [])]

    def _copy(self, box: Box) -> Matrix:
        return layer(Matrix(box, self.data.sample[:-1], self.shading, self.theme), IN_FLIGHT)

    def _time(self, key: str) -> Motion:
        self.rows.append(Row(self.data.hops, len(self.rows), self.word(key), self.theme))
        return self.rows[-1].count_up()

    def _from_memory(self) -> Flow:
        return Flow(self.die.memory_routes(), self.theme.link, speed=420, spacing=40)

    def _to_sms(self) -> Flow:
        """One stream along each column of SMs, to the farthest."""
        longest: dict[Point, list[Point]] = {}
        for way in sorted(
            map(self.die.sm_route, range(len(self.die.sms))), key=lambda way: abs(way[1][1] - way[0][1])
        ):
            longest[round(way[0][0]), round(way[0][1])] = way
        return Flow(longest.values(), self.theme.link, speed=460, spacing=60)
