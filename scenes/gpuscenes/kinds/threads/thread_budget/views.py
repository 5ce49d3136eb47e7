"""An SM's threads over the few lanes that they share, and one thread's share of a model."""

import math
from dataclasses import astuple
from functools import cached_property

import numpy as np

from gpuscenes.kinds.threads.thread_budget.data import BudgetData, Crowd
from gpuscenes.kinds.weight_store import overflow
from gpuscenes.kit import (
    APART,
    CONTENT,
    Appear,
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    above,
    below,
    ease,
    fine,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, faint, layer, refit
from gpuscenes.parts.shapes import Shape, bars_curves, rects, rects_curves
from gpuscenes.widgets.matrix import Matrix, Shading

_TURNS, _WAIT, _SENT, _NUMBERED = 14, 7, 14, 4
_CLOSE_UP = Box(0, 0, 1150, 720)


class Residents(View[BudgetData]):
    """A box for each partition, with a row of threads for each warp and the lanes beneath."""

    def __init__(self, stage: Stage[BudgetData]) -> None:
        super().__init__(stage)
        theme, sm = self.theme, self.gpu.sm
        places = CONTENT.packed(int(sm.partitions), 20, CONTENT.width / CONTENT.height)
        self._files, self._lane_rows = zip(*(box.inset(12).rows((10, 1), 16) for box in places), strict=True)
        self.frames = [panel(box, theme) for box in places]
        self.lean = self._threads(self.data.lean)

    @cached_property
    def greedy(self) -> list[Matrix]:
        return self._threads(self.data.greedy)

    @cached_property
    def lanes(self) -> list[list[Shape]]:
        count = int(self.gpu.sm.lanes_per_partition)
        return [
            [rect(box, self.theme.lanes, radius=3) for box in row.columns(count, 3)]
            for row in self._lane_rows
        ]

    def one_warp(self) -> Things:
        """The first partition's last row, with its name."""
        threads, color = self.lean[0], self.theme.text
        outline = threads.outline(color, len(threads.values) - 1, width=4)
        return [outline, below(self.text.caption("warp", color), outline, 1)]

    def swell(self) -> Motion:
        """The warps that stay grow into the room of those that leave."""
        rows = range(len(self.greedy[0].values))
        growing = (Send(old.part(rows), new) for old, new in zip(self.lean, self.greedy, strict=True))
        return Together(*growing, Vanish(self.lean))

    def take_turns(self, threads: list[Matrix], partitions: int) -> tuple[Things, Motion]:
        """After its turn a warp waits for memory, and the lanes stand idle if no other is ready."""
        theme, warps = self.theme, len(threads[0].values)
        rows = [each.box().rows(warps) for each in threads[:partitions]]
        waiting = layer(rects([], faint(theme.background, 0.7), theme.off_chip), 1)
        running = layer(rects([], faint(theme.lanes, 0.8)), 1)
        places = self._lane_rows[:partitions]
        idle = layer(rects([], theme.background, theme.waste), 1)
        cycle = max(warps, _WAIT + 1)

        def show(progress: float) -> None:
            turn, part = divmod(_TURNS * progress, 1)
            now = int(turn) % cycle
            past = [n % cycle for n in range(max(0, int(turn) - _WAIT), int(turn)) if n % cycle < warps]
            waiting.set_curves(rects_curves((own[n].inset(1) for own in rows for n in past), 2))
            if now < warps:
                share = ease(min(1, 1.6 * part))
                moves = (
                    (np.array(astuple(own[now])), astuple(to)) for own, to in zip(rows, places, strict=True)
                )
                running.set_curves(bars_curves([start + (end - start) * share for start, end in moves]))
            else:
                running.set_curves(bars_curves([]))
            lanes = (box for row in places for box in row.columns(len(self.lanes[0]), 3))
            idle.set_curves(rects_curves(lanes if now >= warps else (), 3))

        marks = [waiting, running, idle]
        return marks, Schedule((0, 0.02, Appear(marks)), (0, 1, Process(show)))

    def _threads(self, crowd: Crowd) -> list[Matrix]:
        """Each row is as tall as its warp's share of the partition's registers."""
        sm, across = self.gpu.sm, int(self.gpu.warp_size)
        used = float(crowd.threads * crowd.registers / sm.registers)
        shades = np.full((int(crowd.threads / across / sm.partitions), across), 0.5)
        boxes = (Box(box.left, box.top, box.width, box.height * used) for box in self._files)
        return [Matrix(box, shades, Shading(self.theme.on_chip), self.theme) for box in boxes]


class Registers(View[BudgetData]):
    """One thread's, in its own cell among the residents."""

    def __init__(self, stage: Stage[BudgetData], residents: Residents) -> None:
        super().__init__(stage)
        theme, count, threads = self.theme, self.data.lean.registers, residents.lean[0]
        self.frame = panel(_CLOSE_UP, theme, theme.on_chip)
        self.cells = [
            rect(box, theme.tint(theme.on_chip, 0.35), radius=10)
            for box in _CLOSE_UP.inset(24).packed(count, 14)
        ]
        self.numbers = {
            n: Label(self.word("register", number=n), theme.text, FIGURE * 0.8, "mono").inside(self.cells[n])
            for n in (*range(_NUMBERED), count - 1)
        }
        rows, columns = threads.values.shape
        fine(refit(self, _CLOSE_UP, threads.box(rows // 2, columns // 2)))
        layer([self.frame, self.cells], IN_FLIGHT)

    def fill(self) -> Motion:
        return Stagger((Appear(cell, self.numbers.get(n, ())) for n, cell in enumerate(self.cells)), span=0.2)


class Share(View[BudgetData]):
    """A cell for each time that the thread's registers must be filled."""

    def __init__(self, stage: Stage[BudgetData]) -> None:
        super().__init__(stage)
        theme, refills = self.theme, int(self.data.refills)
        left, right = CONTENT.rows((1, 11))[1].columns((1, 3), 2 * APART)
        self._own = Box.around(left.at(0.5, 0.4), left.width, 0.7 * left.width)
        self.frame = panel(self._own, theme, theme.on_chip)
        self.own = rects(
            self._own.inset(14).packed(self.data.lean.registers, 6), theme.tint(theme.on_chip, 0.6), radius=3
        )
        room = right if self.data.fits else right.rows((5, 1))[0]
        columns = math.ceil(math.sqrt(refills * room.width / room.height))
        self._cells = subdivide(room, math.ceil(refills / columns), columns, 0.14 * room.width / columns)[
            :refills
        ]
        self.loads = Field(self._cells, theme.off_chip)
        self.names = [
            above(self.text.name("share", theme.off_chip), right),
            above(self.text.name("own", theme.on_chip), self._own),
        ]
        self.spilt = overflow(stage, Box(right.left, room.bottom + 20, right.width - 4, 36))

    def stream(self) -> Motion:
        theme, order = self.theme, np.arange(self.loads.count)[:, None]
        waiting = self.loads.colors.copy()
        used = waiting * (1, 1, 1, 0.35)
        fading = Process(lambda done: self.loads.paint(np.where(order < done * len(order), used, waiting)))
        target = rect(Box.around(self._own.center, 60, 60), theme.link)
        picks = np.linspace(0, len(order) - 1, _SENT).astype(int)
        sent = (Send(rect(Box(*self._cells[pick]), theme.link), target, absorb=True) for pick in picks)
        return Together(fading, Stagger(sent, span=0.12))
