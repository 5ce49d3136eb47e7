"""The queue, the die and the chart of SMs' time, all as they stand at one moment of a deal."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.threads.waves.data import Deal
from gpuscenes.motion.base import ease
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.paint import IN_FLIGHT, layer, paint
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import Theme
from gpuscenes.widgets.spans import bars_curves

QUEUE = Box(80, 204, 1020, 100)
DIE = Box(80, 322, 1020, 608)
CHART = Box(1190, 370, 640, 460)
BEFORE = -1.0
"""A time at which no block has left the queue."""


class Dealing(VGroup):
    """`span` is the time across the chart."""

    def __init__(self, deal: Deal, die: Die, span: float, theme: Theme) -> None:
        self._deal, self._die, self._span, self._theme = deal, die, span, theme
        count, self._sm = len(deal.sm), deal.sm.astype(int)
        rows = max(1, round(math.sqrt(count * QUEUE.height / QUEUE.width)))
        columns = math.ceil(count / rows)
        cells = subdivide(QUEUE, rows, columns, 0.2 * QUEUE.height / rows)
        self._places = cells.reshape(rows, columns, 4).transpose(1, 0, 2).reshape(-1, 4)[:count]
        self._seats = subdivide([box.inset(0.12 * box.height) for box in die.sm_boxes], 1, 1)[self._sm]
        self._colors = [""] * len(die.sms)
        self.queue, self.flying, self.seated, self.progress, self.worked, self.idled = (
            Shape(np.empty((0, 2)), color, width=0)
            for color in (
                theme.text,
                theme.text,
                theme.text,
                theme.lanes,
                theme.lanes,
                theme.tint(theme.waste, 0.55),
            )
        )
        layer([self.flying, self.seated, self.progress], IN_FLIGHT)
        self.waiting = self.busy = 0
        super().__init__(self.queue, self.seated, self.flying, self.progress, self.worked, self.idled)
        self.show(BEFORE)

    def show(self, time: float) -> None:  # type: ignore[override]
        deal, theme = self._deal, self._theme
        length = deal.end - deal.start
        # A block lands as its turn starts. The first wave has all the time before zero to fly in.
        lead = np.where(deal.start == 0, -BEFORE, 0.35 * length)
        flight = np.clip((1 + (time - deal.start) / lead) * 1.6 - 0.6 * self._sm / len(self._colors), 0, 1)
        moving = (flight > 0) & (time < deal.start)
        amount = np.array([ease(share) for share in flight[moving]])[:, None]
        self.queue.set_curves(bars_curves(self._places[flight == 0]))
        self.flying.set_curves(
            bars_curves(self._places[moving] * (1 - amount) + self._seats[moving] * amount)
        )

        done = np.clip((time - deal.start) / length, 0, 1)
        running = (deal.start <= time) & ((time < deal.end) | (deal.end == deal.duration))
        bars = self._seats[running]
        self.seated.set_curves(bars_curves(bars))
        bars[:, 2] *= done[running]
        self.progress.set_curves(bars_curves(bars))
        busy = set(self._sm[running].tolist())
        self.waiting, self.busy = int((deal.start > time).sum()), len(busy)
        for number, sm in enumerate(self._die.sms):
            tone = (theme.lanes, 0.55) if time < 0 or number in busy else (theme.waste, 0.4)
            if (color := theme.tint(*tone)) != self._colors[number]:
                self._colors[number] = color
                paint(sm, color)

        self.worked.set_curves(self._rows(deal.sm, deal.start, done * length))
        last = np.zeros(len(self._colors))
        np.maximum.at(last, self._sm, deal.end)
        self.idled.set_curves(self._rows(np.arange(len(last), dtype=float), last, time - last))

    def _rows(self, sm: Array, start: Array, length: Array) -> Array:
        pitch, scale = CHART.height / len(self._colors), CHART.width / self._span
        left, top = CHART.left + start * scale + 3, CHART.top + sm * pitch
        return bars_curves(np.column_stack([left, top, length * scale - 4, np.full(len(sm), pitch - 0.6)]))
