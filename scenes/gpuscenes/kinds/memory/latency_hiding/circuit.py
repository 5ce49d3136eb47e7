"""A scheduler's trace as a round trip: each stalled warp has a load on the road to memory and back."""

import math

import numpy as np
from manim import VGroup

from gpumodel.simulators.warp_issue import WarpState
from gpuscenes.geometry import Box, Route
from gpuscenes.kinds.memory.latency_hiding.data import Run, Schedule
from gpuscenes.parts.label import LARGE, SMALLEST, Label
from gpuscenes.parts.paint import CLEAR, IN_FLIGHT, layer, paint
from gpuscenes.parts.shapes import Shape, dot_curves, rect, rects_curves
from gpuscenes.theme import Theme

SCHEDULER = Box(80, 225, 440, 440)
MEMORY = Box(1590, 225, 250, 440)
TAPE = Box(80, 836, 1760, 90)
INFIELD = Box(SCHEDULER.right, 285, MEMORY.left - SCHEDULER.right, 320)
_BEND = 110
_RADIUS = 27
_NUMBERED = 8


def _road() -> Route:
    turns = np.linspace(0, math.pi / 2, 9)
    bend = _BEND * np.column_stack([np.sin(turns), -np.cos(turns)])
    upper = bend + INFIELD.at(1, 0, -_BEND, _BEND)
    lower = bend[::-1] * (1, -1) + INFIELD.at(1, 1, -_BEND, -_BEND)
    return Route([INFIELD.at(0, 0), *upper, *lower, INFIELD.at(0, 1)])


ROAD = _road()


def state_inks(theme: Theme) -> dict[WarpState, tuple[str, str, str]]:
    """A warp's fill, stroke and number in each state."""
    return {
        "issued": (theme.lanes, theme.lanes, theme.background),
        "stalled": (theme.tint(theme.waste, 0.3), theme.tint(theme.waste, 0.7), theme.text),
        "ready": (CLEAR, theme.lanes, theme.text),
    }


class Circuit(VGroup):
    """`tiles` are the warps, `loads` what they wait for, and `work` the lanes' last round of cycles."""

    def __init__(self, schedule: Schedule, places: list[Box], theme: Theme) -> None:
        self.schedule, self._theme = schedule, theme
        self.tiles = [rect(place, width=3, radius=8) for place in places[: schedule.warps]]
        size = max(SMALLEST, min(LARGE, 0.4 * places[0].width))
        self.numbers = [
            Label(str(n + 1), theme.text, size, "bold").inside(t) for n, t in enumerate(self.tiles)
        ]
        nothing = np.empty((0, 2))
        self.loads = layer(Shape(nothing, theme.link, theme.background, 3), IN_FLIGHT)
        turn = ROAD.length * (schedule.runs[0].end - schedule.runs[0].start) / schedule.cycles
        self.radius = min(_RADIUS, 0.42 * turn)
        # Only loads that are few and far apart carry their warp's number.
        self._tags = [Label("", theme.background, SMALLEST, "bold") for _ in self.tiles]
        self.work = Shape(nothing, theme.lanes, theme.background, 3)
        self.lost = Shape(nothing, theme.tint(theme.waste, 0.3), width=0)
        self.traffic = VGroup(self.lost, self.work, self.loads, *self._tags)
        super().__init__(*self.tiles, *self.numbers, self.traffic)
        self.show(0)

    def show(self, now: float) -> None:  # type: ignore[override]
        theme, self.now = self._theme, now
        inks = state_inks(theme)
        current = [run for run in self.schedule.runs if run.start <= now < run.end]
        centers, radii = [], []
        for run in current:
            fill, stroke, words = inks[run.state]
            paint(self.tiles[run.warp], fill, stroke)
            paint(self.numbers[run.warp], words)
            tag, radius = self._tags[run.warp], 0.0
            if run.state == "stalled":
                along = self.distance(run)
                radius = min(self.radius, along, ROAD.length - along)
                centers.append(ROAD.at(along))
                radii.append(radius)
                tag.at(tuple(centers[-1]))
            tag.set_text(str(run.warp + 1) if radius == _RADIUS and len(self.tiles) <= _NUMBERED else "")
        self.loads.set_curves(dot_curves(centers, radii))
        issued = (self.span(run.start, run.end) for run in self.schedule.runs if run.state == "issued")
        self.work.set_curves(rects_curves((box for box in issued if box.width > 0), 4))
        self.lost.set_curves(rects_curves([self.span(0, now)] if now else []))

    def distance(self, stall: Run) -> float:
        """How far along the road this stall's load is."""
        return ROAD.length * min(1, max(0, (self.now - stall.start) / (stall.end - stall.start)))

    def span(self, start: float, end: float) -> Box:
        """The part of these cycles that is on the tape, which scrolls once it is full."""
        first, scale = max(0, self.now - self.schedule.cycles), TAPE.width / self.schedule.cycles
        start, end = max(start, first), min(end, self.now)
        return Box(TAPE.left + (start - first) * scale, TAPE.top, (end - start) * scale, TAPE.height)
