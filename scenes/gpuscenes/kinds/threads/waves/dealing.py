"""The queue, the die and the chart of SMs' time, all as they stand at one moment of a deal."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Array
from gpuscenes.kinds.threads.waves.data import Deal, WavesData
from gpuscenes.kit import (
    APART,
    CONTENT,
    TIGHT,
    Box,
    Motion,
    Process,
    Stage,
    View,
    above,
    around,
    paint,
    rect,
)
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, rects_curves
from gpuscenes.widgets.chart import Axis, Chart

_LEFT, BESIDE = CONTENT.columns((1.5, 1), gap=APART * 1.3)
_, QUEUE, DIE = _LEFT.rows((0.5, 1, 6), gap=TIGHT)
CHART = BESIDE.inset(TIGHT, APART + TIGHT).moved(0, -TIGHT)
_THINNEST_TAIL = 8
_FLIGHT, _SPREAD = 0.3, 2
"""The share of a turn in which a wave is dealt, and by how many flights its last block trails its first."""
BEFORE = -1.0
"""A time at which no block has left the queue."""


def _bars(boxes: Array) -> Array:
    return rects_curves(boxes[boxes[:, 2] > 0], radius=0)


def time_chart(view: View[WavesData]) -> Chart:
    span = view.data.deal.duration
    x = Axis(0, span, view.word("time"), ticks=range(int(span) + 1))
    return Chart(CHART, x, Axis(0, 1, view.word("rows"), ticks=[]), view.theme)


class Dealing(View[WavesData]):
    """The counts, `waiting` and `busy`, follow the blocks as they leave the queue and land."""

    def __init__(self, stage: Stage[WavesData], deal: Deal, die: Die) -> None:
        super().__init__(stage)
        theme = self.theme
        self._deal, self._die, self._span = deal, die, self.data.deal.duration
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
        self.caption = above(self.text.name("waiting", count=count), QUEUE, 6, "left")
        self.show(BEFORE)

    def show(self, time: float) -> None:
        deal, theme = self._deal, self.theme
        self.now, length = time, deal.end - deal.start
        # The first wave flies in before zero. A later block leaves the queue only when its SM is free.
        first = deal.start == 0
        way = np.where(first, 1 - time / BEFORE, (time - deal.start) / (_FLIGHT * length))
        flight = np.clip(way * (1 + _SPREAD) - _SPREAD * self._sm / len(self._colors), 0, 1)
        landed = flight == 1
        moving = (flight > 0) & ~landed
        amount = flight[moving][:, None]
        self.queue.set_curves(_bars(self._places[flight == 0]))
        self.flying.set_curves(_bars(self._places[moving] * (1 - amount) + self._seats[moving] * amount))

        done = np.clip((time - deal.start) / length, 0, 1)
        running = landed & ((time < deal.end) | (deal.end == deal.duration))
        bars = self._seats[running]
        self.seated.set_curves(_bars(bars))
        bars[:, 2] *= done[running]
        self.progress.set_curves(_bars(bars))
        busy = set(self._sm[running | ~first & (deal.start <= time) & ~landed].tolist())
        self.waiting, self.busy = int((flight == 0).sum()), len(busy)
        self.caption.set_text(self.word("waiting", count=self.waiting))
        for number, sm in enumerate(self._die.sms):
            tone = (theme.lanes, 0.55) if time < 0 or number in busy else (theme.waste, 0.4)
            if (color := theme.tint(*tone)) != self._colors[number]:
                self._colors[number] = color
                paint(sm, color)

        self.worked.set_curves(self._rows(deal.sm, deal.start, done * length))
        last = np.zeros(len(self._colors))
        np.maximum.at(last, self._sm, deal.end)
        self.idled.set_curves(self._rows(np.arange(len(last), dtype=float), last, time - last))

    def run_to(self, time: float) -> Motion:
        since = self.now
        return Process(
            lambda progress: self.show(since + (time - since) * progress if progress < 1 else time)
        )

    @property
    def first_column(self) -> Box:
        return CHART.columns(int(self._span))[0]

    @property
    def stragglers(self) -> Box:
        """The SMs that run the last wave."""
        last = self._sm[self._deal.end == self._deal.duration]
        return around([self._die.sms[sm] for sm in last])

    def last_wave(self) -> VGroup:
        """An outline round the last wave's rows, which may be too few to see."""
        last = self._deal.end == self._deal.duration
        rows = Box.spanning(self._rows(self._deal.sm[last], self._deal.start[last], np.ones(last.sum())))
        edge = rect(rows.inset(0, -_THINNEST_TAIL / 2), stroke=self.theme.text, width=3, radius=2)
        name = self.text.heading("tail", self.theme.waste)
        return VGroup(layer(edge, IN_FLIGHT), above(name, CHART, TIGHT, "right"))

    def _rows(self, sm: Array, start: Array, length: Array) -> Array:
        pitch, scale = CHART.height / len(self._colors), CHART.width / self._span
        left, top = CHART.left + start * scale + 3, CHART.top + sm * pitch
        return _bars(np.column_stack([left, top, length * scale - 4, np.full(len(sm), pitch - 0.6)]))
