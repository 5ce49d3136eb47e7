"""An SM's registers, cut into threads, over the few lanes that they share."""

import math

import numpy as np

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.thread_budget.data import BudgetData, Crowd
from gpuscenes.motion.base import InTurn, Motion, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, LARGE, beside
from gpuscenes.parts.paint import box_of, faint
from gpuscenes.parts.shapes import panel, rect, rects
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, Shading
from gpuscenes.widgets.readout import Arithmetic, Readout

_SUM = Box(1390, 380, 450, 400)
_SHARE, _OWN = Box(80, 230, 900, 690), Box(1040, 430, 270, 290)
_TURNS, _SENT = 6, 14


class Drawing(Stage[BudgetData]):
    def one_thread(self) -> None:
        theme, lean = self.theme, self.data.lean
        self.frame = panel(FULL_SIZE, theme, theme.on_chip)
        cells = [
            rect(box, theme.tint(theme.on_chip, 0.35))
            for box in FULL_SIZE.inset(24).packed(lean.registers, 14)
        ]
        self.own = [
            (cell, self.label("register", size=LARGE, face="mono", number=n).inside(cell))
            for n, cell in enumerate(cells)
        ]
        terms = [(printed(lean.registers), "registers"), (f"× {printed(self.gpu.sm.register_size)}", "each")]
        self.sum = self._sum(terms, lean.storage, "storage", theme.on_chip)
        self.play(Appear(self.frame), self.note("schematic"), seconds=0.4)
        self.play(Stagger(map(Appear, self.own), span=0.2), seconds=2, fills=True)
        self.play(Appear(self.sum), seconds=1)

    def all_threads(self) -> None:
        theme, lean = self.theme, self.data.lean
        places = FULL_SIZE.packed(int(self.gpu.sm.partitions), 20, FULL_SIZE.width / FULL_SIZE.height)
        self.files, self.lane_rows = zip(*(box.inset(12).rows((11, 1), 14) for box in places), strict=True)
        self.frames = [panel(box, theme) for box in places]
        self.threads = self._threads(lean)
        first = rect(self.threads[0].box(0, 0), theme.on_chip, radius=2)
        self.each = self.label("cell", theme.on_chip, LARGE, "bold", registers=lean.registers).at(
            (_SUM.left, 290), "left"
        )
        old, self.count = self.sum, Readout((_SUM.left, 520), printed(lean.threads), "", theme.on_chip)
        self.count.add(self.label("in_sm", theme.secondary).on_baseline((_SUM.left, 580)))
        self.play(Vanish(self.own, old), seconds=0.5)
        self.play(Morph(self.frame, first), self.note("true_counts"), seconds=1.5)
        arrivals = (Appear(pair) for pair in zip(self.frames, self.threads, strict=True))
        self.play(Stagger(arrivals), Appear(self.each, self.count), Vanish(first), seconds=2, fills=True)

    def lanes(self) -> None:
        count = int(self.gpu.sm.lanes_per_partition)
        self.lane_cells = [
            Field(subdivide(row, 1, count, 0.12 * row.width / count), self.theme.lanes)
            for row in self.lane_rows
        ]
        self.sum = self._per_lane(self.data.lean)
        self.play(Stagger(Appear(lanes, offset=(0, 24)) for lanes in self.lane_cells), seconds=2, fills=True)
        self.play(Swap(self.count, self.sum), seconds=1.5)

    def turns(self) -> None:
        self.play(self._taking_turns(), seconds=5, fills=True)

    def greedy(self) -> None:
        crowd = self.data.greedy
        old, self.threads = self.threads, self._threads(crowd)
        was, self.sum = self.sum, self._per_lane(crowd)
        self.each.set_text(self.word("cell", registers=crowd.registers))
        rows = range(len(self.threads[0].values))
        swelling = (Send(before.part(rows), after) for before, after in zip(old, self.threads, strict=True))
        self.play(*swelling, Vanish(old, was), seconds=1.6)
        self.play(Appear(self.sum), seconds=0.5)
        self.play(self._taking_turns(), seconds=3, fills=True)

    def stream(self) -> None:
        theme, refills = self.theme, int(self.data.refills)
        columns = math.ceil(math.sqrt(refills * _SHARE.width / _SHARE.height))
        cells = subdivide(_SHARE, math.ceil(refills / columns), columns, 0.14 * _SHARE.width / columns)[
            :refills
        ]
        self.share = Field(cells, theme.link)
        frame = panel(_OWN, theme, theme.on_chip)
        own = rects(
            _OWN.inset(14).packed(self.data.lean.registers, 6), theme.tint(theme.on_chip, 0.6), radius=3
        )
        words = [
            self.label("share", theme.link, LARGE, "bold").at(_SHARE.at(0, 0, dy=-40), "left"),
            beside(self.label("own", theme.on_chip, BODY, "bold"), _OWN, "above"),
        ]
        terms = [
            (printed(self.data.weights_each.rounded("round")), "weights"),
            (f"÷ {printed(self.data.weights_held)}", "at_once"),
        ]
        total = self._sum(terms, self.data.refills, "refills", theme.link)
        self.play(
            Swap(self.picture(), [self.share, frame, own, words, total]),
            self.note("stream_note"),
            seconds=1.2,
        )
        waiting = self.share.colors.copy()
        used = waiting * (1, 1, 1, 0.3)
        fading = Process(
            lambda done: self.share.paint(
                np.where(np.arange(refills)[:, None] < done * refills, used, waiting)
            )
        )
        picks = np.linspace(0, refills - 1, _SENT).astype(int)
        target = rect(_OWN.inset(14), theme.tint(theme.link, 0.6))
        sent = (Send(rect(Box(*cells[pick]), theme.link), target, absorb=True) for pick in picks)
        self.play(fading, Stagger(sent, span=0.12), seconds=5, fills=True)

    def _threads(self, crowd: Crowd) -> list[Matrix]:
        """A row for each warp, as tall as its share of the partition's registers."""
        sm, across = self.gpu.sm, int(self.gpu.warp_size)
        warps, used = (
            int(crowd.threads / across / sm.partitions),
            float(crowd.threads * crowd.registers / sm.registers),
        )
        shades, shading = np.full((warps, across), 0.5), Shading(self.theme.on_chip)
        return [
            Matrix(Box(box.left, box.top, box.width, box.height * used), shades, shading, self.theme)
            for box in self.files
        ]

    def _taking_turns(self) -> Motion:
        theme, warps = self.theme, len(self.threads[0].values)

        def turn(number: int) -> Motion:
            rows = [threads.box((3 * number + offset) % warps) for offset, threads in enumerate(self.threads)]
            marks = [rect(row, faint(theme.lanes, 0.55), theme.text, radius=3) for row in rows]
            ways = [
                [row.at(across, 1), box_of(lanes).at(across, 0.5)]
                for row, lanes in zip(rows, self.lane_cells, strict=True)
                for across in (0.1, 0.3, 0.5, 0.7, 0.9)
            ]
            operands = Flow(ways, theme.text, speed=420, spacing=34, radius=6)
            return Together(InTurn(Appear(marks), Motion(), Vanish(marks), shares=(1, 5, 1)), operands)

        return InTurn(*map(turn, range(_TURNS)))

    def _per_lane(self, crowd: Crowd) -> Arithmetic:
        terms = [(printed(crowd.threads), "threads"), (f"÷ {printed(self.gpu.sm.fp32_lanes)}", "lanes")]
        return self._sum(terms, crowd.threads_per_lane, "per_lane", self.theme.lanes)

    def _sum(self, terms: list[tuple[str, str]], result: Figure, caption: str, color: str) -> Arithmetic:
        worded = [(number, self.word(key)) for number, key in terms]
        return Arithmetic(_SUM, worded, number_and_unit(result), color, self.theme, self.word(caption))
