"""One warp's loads on the road and on one clock: each after the last has come back, or all at the start."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Store
from gpuscenes.geometry import Route
from gpuscenes.kinds.memory.latency_hiding.data import LatencyHidingData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Glide,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Swap,
    Things,
    Together,
    Vanish,
    View,
    above,
    center_on,
    dot,
    line,
    panel,
)
from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, rects
from gpuscenes.widgets.timeline import Span, Timeline

_MACHINE, _CLOCK = CONTENT.inset(0, 25).moved(0, 25).rows((1, 1.15), 2 * NEAR)
_WARP, _BETWEEN, _MEMORY = _MACHINE.columns((1, 4.6, 1))
_ROAD = _BETWEEN.inset(0, 50)
_ISSUE_SHARE = 1 / 36
"""Of a wait: how long the cycle that issues a load is drawn, so that loads do not cover each other."""
_RADIUS = 30


class Orders(View[LatencyHidingData]):
    def __init__(self, stage: Stage[LatencyHidingData]) -> None:
        super().__init__(stage)
        theme, text, loads = self.theme, self.text, self.data.early_loads
        corners = [_ROAD.at(0, 0), _ROAD.at(1, 0, -_RADIUS), _ROAD.at(1, 1, -_RADIUS), _ROAD.at(0, 1)]
        self._route = Route(corners)
        self.road = layer(line(corners, theme.tint(theme.link, 0.16), 2 * _RADIUS + 10), BEHIND - 1)
        self.warp = VGroup(panel(_WARP, theme, theme.lanes), above(text.name("one_warp", theme.lanes), _WARP))
        self.memory = VGroup(
            Store(_MEMORY, "memory", theme),
            above(text.name("level_memory", theme.off_chip), _MEMORY, align="right"),
        )
        self._homes = _WARP.inset(NEAR).packed(loads, NEAR)
        self.homes = Shape(
            dot_curves([home.center for home in self._homes], _RADIUS + 6), theme.background, theme.lanes
        )
        self.names = [
            text.figure(key, width=_ROAD.width - 2 * APART).at(_ROAD.center)
            for key in ("one_by_one", "early")
        ]
        self._starts = {
            "serial": [n * (1 + _ISSUE_SHARE) for n in range(loads)],
            "early": [n * _ISSUE_SHARE for n in range(loads)],
        }
        self.serial, self.early = map(self._timeline, self._starts.values())
        self.loads = [self._load(n) for n in range(loads)]
        places = (
            self.serial.place(n, start, start + 1 + _ISSUE_SHARE)
            for n, start in enumerate(self._starts["serial"])
        )
        self.before = rects(places, stroke=theme.waste)

    @property
    def machine(self) -> list[Things]:
        return [self.road, self.warp, self.memory, self.homes, self.serial.frame]

    @property
    def waits_paid(self) -> int:
        return math.ceil(self.data.early_loads * self.serial.now / self.serial.length)

    def one_by_one(self) -> Motion:
        return self._run(self.serial, self._starts["serial"], self.serial.length)

    def slide_together(self) -> Motion:
        """Every wait slides back to the start, and leaves its outline."""
        serial, early = self.serial, self.early
        slides = (
            Glide(
                serial.track(n)[2:],
                by=(early.place(n, start, start).left - serial.place(n, was, was).left, 0),
            )
            for n, (was, start) in enumerate(zip(*self._starts.values(), strict=True))
        )
        return Together(*slides, Appear(self.before), Swap(*self.names), Vanish(self.loads))

    def all_at_once(self) -> Motion:
        starts = self._starts["early"]
        clearing = Vanish(self.serial.bars, self.serial.captions)
        return InTurn(clearing, self._run(self.early, starts, starts[-1] + 1 + _ISSUE_SHARE), shares=(1, 8))

    def _run(self, timeline: Timeline, starts: list[float], stop: float) -> Motion:
        """Each load leaves its place in the warp, goes round, and is back when its span ends."""

        def show(progress: float) -> None:
            for load, home, start in zip(self.loads, self._homes, starts, strict=True):
                way = Route([home.center, *self._route.points, home.center])
                share = np.clip((progress * stop - start) / (1 + _ISSUE_SHARE), 0, 1)
                # Every load has the same time on the road itself, so they keep their order and spacing.
                out = math.dist(home.center, self._route.points[0])
                marks = 0, out, out + self._route.length, way.length
                center_on(load, tuple(way.at(np.interp(share, (0, 0.08, 0.92, 1), marks))))
                exempt(load, Exemption.IN_FLIGHT if 0 < share < 1 else None)

        return Schedule((0, 0.05, Appear(self.loads)), (0, 1, Process(show)), (0, 1, timeline.run_to(stop)))

    def _load(self, number: int) -> VGroup:
        ball = layer(dot(self._homes[number].center, _RADIUS, self.theme.link), IN_FLIGHT)
        return VGroup(ball, Label(str(number + 1), self.theme.background, LARGE, "bold").inside(ball))

    def _timeline(self, starts: list[float]) -> Timeline:
        theme = self.theme
        spans = [
            span
            for n, start in enumerate(starts)
            for span in (
                Span(n, start, start + _ISSUE_SHARE, theme.lanes),
                Span(n, start + _ISSUE_SHARE, start + _ISSUE_SHARE + 1, theme.link, self.word("on_its_way")),
            )
        ]
        names = [self.word("load", number=n + 1) for n in range(len(starts))]
        return Timeline(_CLOCK, names, spans, theme, len(starts) * (1 + _ISSUE_SHARE))
