"""Several launches of one job, as the card timed them."""

import math
from dataclasses import dataclass

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.general.kernel.costs import Chip
from gpuscenes.kinds.general.kernel.data import KernelData
from gpuscenes.kinds.general.kernel.memory import elided
from gpuscenes.kinds.general.kernel.scenery import Piece, Scenery
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Recolor,
    Stage,
    Together,
    View,
    above,
    below,
    box_of,
    line,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, FIGURE, LARGE
from gpuscenes.theme import rgb
from gpuscenes.widgets.bars import Amount, Bars

_CHIP_ROOM, _BARS_ROOM = CONTENT.columns((1, 2.1), APART)
_MOST_SQUARES, _LONGEST_NAME = 16384, 26


@dataclass(frozen=True)
class Entrant:
    """A launch, or with `is_baseline` PyTorch doing that launch's job."""

    name: str
    data: KernelData
    is_baseline: bool = False

    @property
    def time(self) -> Figure:
        return self.data.baseline_time if self.is_baseline else self.data.time


def _entrants(stage: Stage[KernelData], baseline: bool) -> list[Entrant]:
    launches = {number: stage.data.rival(number) for number in range(1, stage.data.rival_count + 1)}
    rivals = [
        Entrant(stage.word(f"rival_{number}", name=elided(each.launch_name, _LONGEST_NAME)), each)
        for number, each in launches.items()
    ]
    return rivals + [Entrant(stage.word("library"), stage.data, is_baseline=True)] * baseline


def _work_color(stage: Stage[KernelData]) -> str:
    return stage.theme.tensor if stage.data.dot_flops else stage.theme.lanes


class Ladder(View[KernelData]):
    """Speeds on the scale of the roof that limits the chapter's launch. The chip glows as each one grows."""

    def __init__(self, stage: Stage[KernelData], scenery: Scenery, *, baseline: bool) -> None:
        super().__init__(stage)
        theme, data, entrants = self.theme, self.data, _entrants(stage, self.data.has_baseline)
        self._by_bytes, self._color = data.work.memory_bound, _work_color(stage)
        peak, unit = (self.gpu.memory.bandwidth, "TB/s") if self._by_bytes else (data.peak, "TFLOP/s")
        ink = theme.off_chip if self._by_bytes else self._color
        amounts = [
            Amount(each.name, self._speed(each).to(unit), theme.secondary if each.is_baseline else ink)
            for each in entrants
        ]
        room = Box.around(_BARS_ROOM.center, _BARS_ROOM.width, min(680, 210 * len(amounts))).moved(0, 30)
        top = peak.to(unit)
        most = max(top, *(float(amount.value) for amount in amounts))
        self._bars = Bars(room, amounts, theme, most=most, scale=1.25)
        self._shares = [min(1.0, float(amount.value) / top) for amount in amounts]
        last = box_of(self._bars.bars[-1].fill)
        x = last.left + last.width * top / float(amounts[-1].value)
        # Readings may stand where a whole rule would run, so the peak is marked above them.
        span = line(
            [(last.left, room.top), (last.left, room.top - TIGHT), (x, room.top - TIGHT), (x, room.top)], ink
        )
        name = above(self.text.heading("peak", ink, peak=printed(peak, unit)), span, TIGHT, "right")
        self._chip = Chip(
            stage, scenery, Box.around(_CHIP_ROOM.center, _CHIP_ROOM.width, _CHIP_ROOM.width / 1.5)
        )
        shown = range(len(amounts) - (data.has_baseline and not baseline))
        self._new = [n for n in shown if scenery.standing(f":rung {n}", room) is None]
        for number in self._new:
            self._bars.bars[number].show(0)
        self.pieces = self._chip.pieces | {":peak": Piece([span, name], room)}
        self.pieces |= {f":rung {n}": Piece(self._bars.bars[n], room, group="bars") for n in shown}

    def _speed(self, entrant: Entrant) -> Figure:
        data = entrant.data
        return (data.memory_bytes if self._by_bytes else data.dot_flops or data.flops) / entrant.time

    def climb(self) -> Motion:
        def glow(share: float) -> Motion:
            busy, moving = (0, share) if self._by_bytes else (share, 0)
            return self._chip.work(self._color, int(self.gpu.sms), busy, moving)

        return InTurn(*(Together(self._bars.grow(n), glow(self._shares[n])) for n in self._new))


def _rows_for(count: int) -> int:
    """Whole rows, if that leaves the squares nearly square."""
    side = math.isqrt(count)
    return next((rows for rows in range(side, side * 2 // 3, -1) if count % rows == 0), side)


class Contest(View[KernelData]):
    """The same area for each, cut into its programs. Those on the chip are white, and leave work done."""

    def __init__(self, stage: Stage[KernelData], *, baseline: bool) -> None:
        super().__init__(stage)
        self._entrants, self._color = _entrants(stage, baseline), _work_color(stage)
        theme, count = self.theme, len(self._entrants)
        side = min(520, (CONTENT.width - 1.5 * NEAR * (count - 1)) / count)
        gap = min(2 * APART, (CONTENT.width - side * count) / max(1, count - 1))
        places = Box.around(CONTENT.center, side * count + gap * (count - 1), side).columns(count, gap)
        self._fields = [self._field(each, box) for each, box in zip(self._entrants, places, strict=True)]
        self._frames = [rect(box.inset(-5), stroke=theme.edge, width=3) for box in places]
        self._clocks = [
            Label("", theme.text, FIGURE, "bold", tabular=True).at(box.at(0.5, 0, dy=-50)) for box in places
        ]
        self.lanes = [
            VGroup(field, frame, clock, *self._names(each, box))
            for each, box, field, frame, clock in zip(
                self._entrants, places, self._fields, self._frames, self._clocks, strict=True
            )
        ]
        self._times = [each.time for each in self._entrants]
        self._running = [
            float(each.data.resident_programs / each.data.programs)
            if each.data.is_compiled and not each.is_baseline
            else 0
            for each in self._entrants
        ]
        self._show(0)

    def _field(self, entrant: Entrant, box: Box) -> Field:
        if entrant.is_baseline:  # A library's programs are unknown.
            return Field(subdivide(box, 128, 1), self.theme.panel)
        count = min(_MOST_SQUARES, int(entrant.data.programs))
        rows = _rows_for(count)
        columns = math.ceil(count / rows)
        return Field(subdivide(box, rows, columns, box.width / columns / 5)[:count], self.theme.panel)

    def _names(self, entrant: Entrant, box: Box) -> list[Label]:
        """A name breaks at its commas."""
        labels, last = [], box.inset(-TIGHT)
        for index, words in enumerate(entrant.name.split(", ")):
            color, size = (self.theme.secondary, BODY) if index else (self.theme.text, LARGE)
            labels.append(below(Label(words, color, size, max_width=box.width), last, 4))
            last = labels[-1].line_box
        return labels

    def _show(self, progress: float) -> None:
        theme, now = self.theme, max(self._times) * progress
        for entrant, field, clock, time, running in zip(
            self._entrants, self._fields, self._clocks, self._times, self._running, strict=True
        ):
            color = theme.secondary if entrant.is_baseline else self._color
            done, order = float(now / time), (np.arange(field.count)[:, None] + 0.5) / field.count
            waiting = np.where(
                order < done + running * (done > 0), rgb(theme.text), rgb(theme.tint(color, 0.16))
            )
            field.paint(np.where(order < done, rgb(theme.tint(color, 0.8)), waiting))
            clock.set_text(printed(min(now, time)) if progress else "")

    def run(self) -> Motion:
        return Process(self._show)

    def crown(self) -> Motion:
        winner, color = self._times.index(min(self._times)), self.theme.lanes
        return Together(Recolor(self._frames[winner], stroke=color), Recolor(self._clocks[winner], color))
