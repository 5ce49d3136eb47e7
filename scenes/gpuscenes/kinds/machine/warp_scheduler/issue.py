"""A warp, and the timelines of a scheduler that has one warp, or several, to choose from."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

import numpy as np

from gpumodel.simulators.warp_issue import IssueTrace
from gpuscenes.diagrams.warp import Warp
from gpuscenes.kinds.machine.warp_scheduler.data import WarpSchedulerData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Box,
    Draw,
    Label,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    Things,
    Together,
    Vanish,
    View,
    arrow,
    below,
    box_of,
    bracket,
    ease,
    fine,
    left_of,
    line,
    panel,
    rect,
)
from gpuscenes.parts.shapes import Shape, bars_curves
from gpuscenes.widgets.timeline import Span, Timeline

_ROOM = Box(CONTENT.left, CONTENT.top + 20, CONTENT.width, CONTENT.height - 70)
_TALLEST_ROW, _NAMES = 190, 190


class Bundle(View[WarpSchedulerData]):
    """One warp's threads in a row, under the instruction that they all follow."""

    def __init__(self, stage: Stage[WarpSchedulerData]) -> None:
        super().__init__(stage)
        theme, place = self.theme, Box.around(CONTENT.at(0.5, 0.66), CONTENT.width, 110)
        self.warp = Warp(place, int(self.gpu.warp_size), theme, "done")
        order = panel(Box.around(CONTENT.at(0.5, 0.13), 340, 120), theme, theme.control)
        self.order = [order, self.text.figure("add", theme.control).inside(order)]
        self.wires = [
            line([box_of(order).at(0.5, 1), box.at(0.5, 0)], theme.control, 2) for box in self.warp.boxes
        ]
        span = bracket(place.at(1, 1, dy=30), place.at(0, 1, dy=30), theme.text, 16)
        self.name = [span, below(self.text.figure("one_warp"), span, 20)]


class Issue(View[WarpSchedulerData]):
    """The top track is the lanes, and each warp has one below it. `timeline` is the one on stage."""

    def __init__(self, stage: Stage[WarpSchedulerData]) -> None:
        super().__init__(stage)
        self._lay(self.data.alone)

    @property
    def busy(self) -> str:
        """The share of the cycles in which the lanes had work."""
        return f"{self._trace.utilisation:.0%}"

    @property
    def first_burst(self) -> Box:
        """The lone warp's first burst and wait."""
        return self.up_to(self.data.period + 1)

    def up_to(self, cycle: int) -> Box:
        """The first cycles of every track, with the tracks' names."""
        last = self.timeline.place(len(self.names) - 1, 0, cycle)
        return self.timeline.place(0, 0, 1).union(last).union(box_of(self.names))

    @cached_property
    def instructions(self) -> list[Label]:
        """The names of the lone warp's first instructions, and last the one that needs the load's number."""
        burst, load = self.data.parameters.burst, self._load
        keys = {
            cycle: "add" if cycle < load else "load" if cycle == load else "other" for cycle in range(burst)
        }
        labels = []
        for cycle, key in (keys | {self.data.period: "add"}).items():
            cell = self.timeline.place(1, cycle, cycle + 1)
            words = Label(self.word(key), self.theme.background, 32, "bold")
            size = min(0.34 * cell.width, 0.3 * cell.height, 32 * 0.86 * cell.width / max(words.advance, 1))
            labels.append(fine(words.resize(size).at(cell.center)))
        return labels

    def trip(self) -> tuple[Things, Motion]:
        """The load's way to memory and back, and the request that travels it."""
        out, back = (self.timeline.place(1, c, c + 1).at(0.5, 1) for c in (self._load, self.data.period))
        depth = out[1] + 44
        way = [out, (out[0], depth), (back[0], depth), back]
        self.route = arrow(way, self.theme.link, 3)
        name = below(self.text.caption("trip", self.theme.link), self.route, 6)
        return [self.route, name], Schedule((0, 1, Draw(self.route)), (0.1, 0.3, Appear(name)))

    def take_on(self, trace: IssueTrace) -> Motion:
        """The tracks move up to make room for more warps."""
        old, names, axis = self.timeline, self.names, self.axis
        self._lay(trace)
        kept = len(old.tracks)
        moving = Morph([old.tracks, names], [self.timeline.tracks[:kept], self.names[:kept]])
        clearing = Vanish(old.bars, old.captions, old.cursor, axis)
        return Schedule((0, 0.4, clearing), (0.2, 1, moving), (0.7, 1, Appear(self.frame)))

    def registers(self) -> tuple[list[Things], Motion]:
        """Under each warp's track, a strip that lasts as long as the warp does."""
        tracks = [box_of(track) for track in self.timeline.tracks[1:]]
        strips = [
            rect(Box(box.left, box.bottom + 4, box.width, 0.14 * box.height), self.theme.on_chip)
            for box in tracks
        ]
        name = below(self.text.name("own_registers", self.theme.on_chip), strips[-1], align="left")
        growing = [Become(rect(Box(*box_of(s).at(0, 0), 4, box_of(s).height)), s) for s in strips]
        return [strips, name], Together(*growing, Appear(name))

    @property
    def frame(self) -> Things:
        return [self.timeline.tracks, self.names, self.axis]

    @property
    def _load(self) -> int:
        burst = self.data.parameters.burst
        return burst - 1 - (burst > 2)

    def _lay(self, trace: IssueTrace) -> None:
        theme, warps = self.theme, len(trace.states[0])
        place = Box.around(
            _ROOM.at(0.5, 0.5, dx=_NAMES / 2),
            _ROOM.width - _NAMES,
            min(_ROOM.height, _TALLEST_ROW * (warps + 1)),
        )
        self._trace = trace
        self.timeline = Timeline(
            place,
            [""] * (warps + 1),
            list(self._spans(trace)),
            theme,
            len(trace.issued),
            tallest=_TALLEST_ROW,
        )
        names = [self.text.heading("lanes_track", theme.lanes, width=_NAMES - 24)]
        names += [self.text.name("warp_name", width=_NAMES - 24, warp=number + 1) for number in range(warps)]
        self.names = [left_of(name, track) for name, track in zip(names, self.timeline.tracks, strict=True)]
        self.axis = below(self.text.caption("time"), self.timeline.tracks[-1], 24, "right")

    def _spans(self, trace: IssueTrace) -> Iterator[Span]:
        theme = self.theme
        tracks = [
            ["lost" if warp is None else "used" for warp in trace.issued],
            *zip(*trace.states, strict=True),
        ]
        for track, states in enumerate(tracks):
            start = 0
            for state, run in groupby(states):
                stop = start + len(list(run))
                if state in ("used", "issued"):
                    color = theme.lanes if state == "used" else theme.control
                    yield from (Span(track, cycle, cycle + 1, color) for cycle in range(start, stop))
                else:
                    color = theme.waste if state == "stalled" else theme.idle
                    yield Span(track, start, stop, color, self.word(state), hollow=True)
                start = stop


class RealWait(View[WarpSchedulerData]):
    """Every warp that a scheduler holds, while the wait stretches to its true length."""

    def __init__(self, stage: Stage[WarpSchedulerData]) -> None:
        super().__init__(stage)
        theme, room = self.theme, Box(_ROOM.left + _NAMES, _ROOM.top, _ROOM.width - _NAMES, _ROOM.height)
        self._lanes, self._warps = room.rows((1, 5.5), 24)
        self.track = rect(self._lanes, theme.panel)
        self.stalls = Shape(np.empty((0, 2)), theme.tint(theme.waste, 0.4), width=0)
        self.bursts = Shape(np.empty((0, 2)), theme.control, width=0)
        self.work = Shape(np.empty((0, 2)), theme.lanes, width=0)
        self.names = [
            left_of(self.text.heading("lanes_track", theme.lanes, width=_NAMES - 24), self._lanes),
            left_of(self.text.name("all_warps", width=_NAMES - 24), self._warps),
        ]
        self.clock = below(self.text.name("wait", theme.waste, cycles=0), self._warps)
        self._show(self.data.parameters.wait, self.data.parameters.burst)

    def stretch(self) -> Motion:
        toy, real = self.data.parameters.wait, float(self.gpu.latency.memory)
        return Process(lambda amount: self._show(toy * (real / toy) ** amount, self.burst), ease)

    def lengthen(self) -> Motion:
        """The wait stays, and the bursts between waits grow."""
        wait, first, last = float(self.gpu.latency.memory), self.burst, float(self.data.enough_work)
        return Process(lambda amount: self._show(wait, first + (last - first) * amount), ease)

    def _show(self, wait: float, burst: float) -> None:
        self.burst, slots = burst, self.data.slots
        period = max(burst + wait, slots * burst)
        rows, cycle = self._warps.rows(slots, 6), self._warps.width / (2 * period)
        starts = [(row, turn * period + warp * burst) for warp, row in enumerate(rows) for turn in (0, 1)]

        def bar(row: Box, start: float, length: float) -> tuple[float, float, float, float]:
            left = row.left + start * cycle
            return left, row.top, min(length * cycle, row.right - left), row.height

        self.bursts.set_curves(bars_curves([bar(row, start, burst) for row, start in starts]))
        self.stalls.set_curves(bars_curves([bar(row, start + burst, wait) for row, start in starts]))
        self.work.set_curves(bars_curves([bar(self._lanes, turn * period, slots * burst) for turn in (0, 1)]))
        self.clock.set_text(self.word("wait", cycles=round(wait)))
