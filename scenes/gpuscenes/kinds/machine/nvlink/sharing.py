"""The first steps: a model outgrows one GPU, and two share it."""

import math
from collections.abc import Sequence
from functools import partial

from manim import VGroup

from gpumodel.figure import Operand
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.devices import Miniatures
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.machine.nvlink.data import NvlinkData
from gpuscenes.kinds.machine.nvlink.pair import WIDE_PLACES, Level, numbers
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Send, Zoom
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import LARGE, beside
from gpuscenes.parts.paint import IN_FLIGHT, box_of, center_on, layer
from gpuscenes.parts.shapes import bracket, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Arithmetic, Readout

_COLUMN = Box(1410, 370, 430, 400)
_PILE = Box(1020, 230, 330, 690)
_SLABS = 24
_LAYERS_SHOWN = 3


class Sharing(Stage[NvlinkData]):
    sum: VGroup

    def one_gpu(self) -> None:
        theme = self.theme
        self.die = die = Die(FULL_SIZE, self.gpu, theme)
        self.miniatures = Miniatures(die, theme)
        self.name = self.label("name", theme.text, 84, "bold", max_width=_COLUMN.width)
        self.name.at((_COLUMN.left, CONTENT.center[1]), "left")
        self.play(Appear(die.package, die.silicon, die.l2, self.name), self.note("schematic"), seconds=0.6)
        self.play(Stagger(map(Appear, [*die.gpcs, *die.sms, *die.disabled])), Appear(die.memory), seconds=1.4)
        feeding = [route[:3] for route in die.memory_routes()]
        work = InTurn(self._work(die), self._work(die))
        self.play(work, Flow(feeding, theme.link, spacing=44, radius=6), seconds=3, fills=True)

    def capacity(self) -> None:
        theme, die, memory = self.theme, self.die, self.gpu.memory
        self.play(Glide(self.name, by=(0, _COLUMN.top - 110 - CONTENT.center[1])))
        self.stack_words = die.stack_labels(self.word("memory_kind"), self.word("stack_capacity"))
        terms = [(printed(memory.stacks), "stacks"), (f"× {printed(memory.stack_capacity)}", "each")]
        self.sum = total = self._sum(terms, memory.capacity, theme.off_chip, "of_memory")
        lit = Stagger(Pulse(stack, stroke=theme.text) for stack in die.stacks)
        self.play(lit, Stagger(map(Appear, self.stack_words)), Appear(total.terms), seconds=2, fills=True)
        self.play(Appear(total.total))

    def big_model(self) -> None:
        theme, data = self.theme, self.data
        self.play(Vanish(self.stack_words, self.name, self.sum), seconds=0.5)
        self.play(Zoom(self.die, FULL_SIZE, WIDE_PLACES[0]))
        rows = _PILE.rows(_SLABS, 4)[::-1]
        self.slabs = [
            layer(numbers(row, 12, theme.off_chip, theme, n), IN_FLIGHT) for n, row in enumerate(rows)
        ]
        self.holds = beside(self.label("holds", theme.off_chip, LARGE, "bold"), WIDE_PLACES[0], "above")
        self.pile_name = beside(self.label("model", theme.text, LARGE, "bold"), _PILE, "above", 26)
        terms = [(printed(data.weights), "weights"), (f"× {data.weight_size.to('B'):g}", "bytes_each")]
        self.sum = total = self._sum(terms, data.model_bytes, theme.off_chip)
        self.gauge = Readout(
            WIDE_PLACES[0].at(0.28, 1, dy=120), printed(0.0, "%"), self.word("full"), theme.off_chip
        )
        piling = Stagger((Appear(slab, offset=(0, -20)) for slab in self.slabs), span=0.2)
        self.play(piling, Appear(self.holds, self.pile_name, total.terms[0]), seconds=2, fills=True)
        self.play(Appear(total.terms[1], total.total, self.gauge))

    def overflow(self) -> None:
        theme, needed = self.theme, float(self.data.memories_needed)
        self.fitting = math.floor(_SLABS / needed)
        self.level = Level(self.die, theme)
        self.put(self.level)
        filling = Process(self._fill, ease)
        self.play(self._pour(self.slabs[: self.fitting], self.die), filling, seconds=3, fills=True)
        rest = box_of(self.slabs[self.fitting :]).inset(-8)
        self.excess = [
            rect(rest, stroke=theme.waste, width=4),
            beside(self.label("left_over", theme.waste, LARGE, "bold"), rest, "below", 22),
        ]
        self.play(Appear(self.excess), seconds=0.7)

    def split(self) -> None:
        theme, needed = self.theme, float(self.data.memories_needed)
        self.other = Die(WIDE_PLACES[1], self.gpu, theme)
        self.other_level = Level(self.other, theme)
        self.halves = [
            beside(self.label("half", theme.off_chip, LARGE, "bold"), p, "above") for p in WIDE_PLACES
        ]

        def even_out(amount: float) -> None:
            self.level.fill_to(1 - amount + needed * amount / 2)
            self.other_level.fill_to(needed * amount / 2)

        self.play(Vanish(self.excess, self.sum, self.holds, self.pile_name, self.gauge), seconds=0.5)
        self.play(Appear(self.other, offset=(60, 0)))
        self.put(self.other_level)
        pouring = self._pour(self.slabs[self.fitting :], self.other)
        self.play(pouring, Process(even_out, ease), seconds=2, fills=True)
        count = printed(self.data.weights / 2), self.word("weights")
        self.shares = [
            center_on(Readout((0, 0), *count, theme.off_chip, size=84), place.at(0.5, 1, dy=90))
            for place in WIDE_PLACES
        ]
        self.play(Appear(self.halves, self.shares), seconds=0.7)

    def exchange(self) -> None:
        theme = self.theme
        rows = [Box(place.left, place.bottom + 28, place.width, 60) for place in WIDE_PLACES]
        slots = [row.inset(6).columns(2, 4) for row in rows]
        marks = [bracket(row.at(1, 1, dy=14), row.at(0, 1, dy=14), theme.idle) for row in rows]
        names = [beside(self.label("result", theme.secondary, layer=1), row, "below", 36) for row in rows]
        self.play(Swap(self.shares, [marks, names]), seconds=0.7)
        shown: list[Field] = []
        for number in range(1, _LAYERS_SHOWN + 1):
            own = [numbers(slots[i][i], 8, theme.lanes, theme, 2 * number + i) for i in (0, 1)]
            sent = [numbers(slots[1 - i][i], 8, theme.link, theme, 2 * number + i) for i in (0, 1)]
            copies = [numbers(slots[i][i], 8, theme.link, theme, 2 * number + i) for i in (0, 1)]
            text = self.word("result", layer=number)
            rename = [Do(partial(name.set_text, text)) for name in names]
            made = InTurn(Vanish(shown), Together(*map(Grow, own)), shares=(1, 2))
            self.play(*rename, made, self._work(self.die), self._work(self.other), seconds=0.9, fills=True)
            self.play(
                *(Send(*pair, bend=0.05) for pair in zip(copies, sent, strict=True)), seconds=1, fills=True
            )
            shown = [*own, *sent]

    def _fill(self, share: float) -> None:
        self.level.fill_to(share)
        self.gauge.show(printed(round(share, 2), "%"))

    def _work(self, die: Die) -> Motion:
        across = sorted(die.sms, key=lambda sm: round(float(sm.points[0, 0]), 3))
        columns = [across[start : start + 12] for start in range(0, len(across), 12)]
        return Stagger((Pulse(column, self.theme.lanes) for column in columns), span=0.5)

    def _pour(self, slabs: Sequence[Field], die: Die) -> Motion:
        return Stagger(
            (
                InTurn(Do(partial(self.take, slab)), Send(slab, die.stacks[n % len(die.stacks)], absorb=True))
                for n, slab in enumerate(slabs)
            ),
            span=0.25,
        )

    def _sum(
        self, terms: Sequence[tuple[str, str]], result: Operand, color: str, caption: str = ""
    ) -> Arithmetic:
        worded = [(number, self.word(key)) for number, key in terms]
        return Arithmetic(
            _COLUMN, worded, number_and_unit(result), color, self.theme, caption and self.word(caption)
        )

    def _new_sum(
        self, terms: Sequence[tuple[str, str]], result: Operand, color: str, caption: str = ""
    ) -> Motion:
        old, self.sum = self.sum, self._sum(terms, result, color, caption)
        return Swap(old, self.sum)
