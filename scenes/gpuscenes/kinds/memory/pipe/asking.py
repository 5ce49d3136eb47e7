"""A few threads, drawn large on the pipe: requests go out along it, and numbers come back."""

import numpy as np

from gpumodel.kernels.lists import list_sum
from gpuscenes.diagrams.warp import Warp
from gpuscenes.kinds.memory.pipe.data import PipeData
from gpuscenes.kit import APART, NEAR, Box, Label, Motion, Process, Stage, View, above, ease, panel, row
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, rects_curves

_CARD, _RING, _VALUES = 84, 19, 16
_HOME = 0.999
"""The share of a round trip at which its number is left in view, about to arrive."""


class Asking(View[PipeData]):
    """`each` is how many loads a thread has on order. `bore` is the pipe, which may be lengthened."""

    def __init__(self, stage: Stage[PipeData], lanes: Box, bore: Box, threads: int, most: int) -> None:
        super().__init__(stage)
        theme, self.bore, self.each, self._trips = self.theme, bore, 1, 0.0
        self._values = list_sum(_VALUES).a
        room = Box(lanes.left + NEAR, bore.top, lanes.width - 2 * NEAR, bore.height)
        self.cover = layer(panel(lanes, theme, theme.lanes), IN_FLIGHT)
        self.threads = layer(Warp(room, threads, theme, "stalled", rows=threads), IN_FLIGHT + 0.1)
        self.states = [self.text.heading("waits").at(cell.at(0.5, 0.66)) for cell in self.threads.boxes]
        self.names = [
            self.text.caption("thread", theme.text).at(cell.at(0.5, 0.27)) for cell in self.threads.boxes
        ]
        self._words = self.word("waits"), self.word("works")
        self.tracks = layer(
            Shape(np.empty((0, 2)), stroke=theme.tint(theme.link, 0.35), width=4), BEHIND + 0.5
        )
        self.key = above(
            row(self.text.name("request"), self.text.name("answer", theme.link), gap=APART),
            bore.inset(2 * NEAR, 0),
            6,
            "left",
        )
        self.requests = layer(Shape(np.empty((0, 2)), theme.background, theme.text, 5), IN_FLIGHT)
        self.cards = layer(Shape(np.empty((0, 2)), theme.link, width=0), IN_FLIGHT)
        self.digits = [
            [Label("", theme.background, 0.7 * _CARD, "bold") for _ in range(most)] for _ in range(threads)
        ]

    def first_trip(self) -> Motion:
        return Process(lambda share: self._show(_HOME * share), ease)

    def run(self, trips: float, each: int | None = None) -> Motion:
        """So many round trips, early in which every thread comes to have `each` loads on order."""
        start, first = self._trips, self.each if each is None else 1
        self._trips += trips

        def show(progress: float) -> None:
            if each is not None:
                self.each = round(first + (each - first) * min(1, 2 * progress))
            self._show(start + trips * progress)

        return Process(show)

    def _show(self, trips: float) -> None:
        way, rings, cards, fed = self.bore.inset(0.75 * _CARD, 0), [], [], []
        for thread, (level, digits) in enumerate(zip(way.rows(len(self.digits)), self.digits, strict=True)):
            fed.append(False)
            for load, digit in enumerate(digits):
                lap, phase = divmod(trips + load / len(digits) + thread / 7, 1)
                ordered, back = load < self.each, phase >= 0.5
                digit.set_text(
                    str(self._values[int(lap + 3 * load + 5 * thread) % _VALUES]) if ordered and back else ""
                )
                if ordered and back:
                    cards.append(Box.around(level.at(2 - 2 * phase, 0.5, dy=_RING + 4), _CARD, _CARD))
                    digit.at(cards[-1].center)
                elif ordered:
                    rings.append(level.at(2 * phase, 0.5, dy=-_CARD / 2 - 4))
                    fed[-1] |= lap > 0 and phase < 0.1
        bends = ((0, -_CARD / 2 - 4), (1, -_CARD / 2 - 4), (1, _RING + 4), (0, _RING + 4))
        loops = ([level.at(x, 0.5, dy=dy) for x, dy in bends] for level in way.rows(len(self.digits)))
        self.tracks.set_curves(np.concatenate([line_curves(loop) for loop in loops]))
        self.requests.set_curves(dot_curves(np.reshape(rings, (-1, 2)), _RING - 3))
        self.cards.set_curves(rects_curves(cards, 10) if cards else np.empty((0, 2)))
        self.threads.show(["done" if busy else "stalled" for busy in fed])
        for state, busy in zip(self.states, fed, strict=True):
            state.set_text(self._words[busy])
