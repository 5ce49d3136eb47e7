"""Who does what when: tracks of spans on one clock, which fill in behind a line that marks the present."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manim import VGroup

from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box
from gpuscenes.motion.base import Do, Motion, Process, Schedule
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.label import BODY, LARGE, SMALLEST, Label
from gpuscenes.parts.layout import NEAR, left_of
from gpuscenes.parts.paint import BEHIND, CLEAR, IN_FLIGHT, box_of, layer, paint
from gpuscenes.parts.shapes import Shape, line, line_curves, rect, rect_curves
from gpuscenes.theme import Theme

_TALLEST = 110


@dataclass(frozen=True)
class Span:
    """A stretch of one track, counted from 0. A `hollow` one is a wait. `text` shows if it fits."""

    track: int
    start: float
    stop: float
    color: str
    text: str = ""
    hollow: bool = False


class Timeline(VGroup):
    """`box` holds the tracks and their names, and `length` is the time across it, by default the last stop.

    Bring on `frame`, then `run_to` a time. `now` is the time reached, for a hero to follow.
    """

    def __init__(
        self,
        box: Box,
        names: Sequence[str],
        spans: Sequence[Span],
        theme: Theme,
        length: float | None = None,
        *,
        tallest: float = _TALLEST,
    ) -> None:
        self._theme, self._spans = theme, spans
        self.length = length or max(span.stop for span in spans)
        self.now = 0.0
        rows = box.rows(len(names))
        size = min(LARGE, rows[0].height * 0.7)
        self.names = [Label(name, theme.text, size, max_width=box.width / 4) for name in names]
        indent = max(name.advance for name in self.names) + NEAR * any(names)
        height = min(tallest, rows[0].height * 0.78)
        places = [
            Box(box.left + indent, row.center[1] - height / 2, box.width - indent, height) for row in rows
        ]
        self.tracks = [layer(rect(place, theme.panel, radius=8), BEHIND) for place in places]
        for name, place in zip(self.names, places, strict=True):
            left_of(name, place)
        self.frame = VGroup(*self.tracks, *self.names)
        self.bars = [
            Shape(
                np.empty((0, 2)),
                theme.tint(span.color, 0.14 if span.hollow else 1),
                span.color,
                2 * span.hollow,
            )
            for span in spans
        ]
        self.captions = [self._caption(span) for span in spans]
        self.cursor = layer(line([(0, 0), (0, 1)], theme.text, 3), IN_FLIGHT)
        exempt(self.cursor, Exemption.IN_FLIGHT)
        super().__init__(self.frame, *self.bars, *self.captions, self.cursor)
        self.show(0)

    def place(self, track: int, start: float, stop: float) -> Box:
        """Where a stretch of a track lies."""
        box = box_of(self.tracks[track])
        return Box(
            box.at(start / self.length, 0)[0], box.top, box.width * (stop - start) / self.length, box.height
        )

    def part(self, name: str) -> list[Shape | Label] | None:
        """A track with its name and spans, by its name or its number from 1."""
        found = (n for n, label in enumerate(self.names) if name in (label.text, str(n + 1)))
        return None if (index := next(found, None)) is None else self.track(index)

    def track(self, index: int) -> list[Shape | Label]:
        """One track with its name and spans."""
        own = [n for n, span in enumerate(self._spans) if span.track == index]
        return [
            self.tracks[index],
            self.names[index],
            *(self.bars[n] for n in own),
            *(self.captions[n] for n in own),
        ]

    def show(self, time: float) -> None:  # type: ignore[override]
        """Draw all that has happened by this time."""
        self.now = time
        for span, bar, caption in zip(self._spans, self.bars, self.captions, strict=True):
            place = self.place(span.track, span.start, min(span.stop, time, self.length))
            seam = min(1.5, place.width / 6)
            bar.set_curves(rect_curves(place.inset(seam, 0), 5) if place.width > 0 else np.empty((0, 2)))
            whole = self.place(span.track, span.start, min(span.stop, self.length))
            reached = (
                whole.center[0] + text_width(span.text, caption.size, "bold") / 2 + 8 if span.text else 0
            )
            caption.set_text(span.text if place.right >= reached and reached <= whole.right else "").at(
                whole.center
            )
        x, whole = self.place(0, time, time).left, box_of(self.tracks)
        self.cursor.set_curves(line_curves([(x, whole.top - 10), (x, whole.bottom + 10)]))
        paint(self.cursor, stroke=self._theme.text if 0 < time < self.length else CLEAR)

    def run_to(self, time: float | None = None) -> Motion:
        """Let time pass evenly, to this time or to the end."""
        start, stop = [0.0], self.length if time is None else time
        return Schedule(
            (0, 0, Do(lambda: start.append(self.now))),
            (0, 0, Appear(self.bars, self.captions, self.cursor)),
            (0, 1, Process(lambda progress: self.show(start[-1] + (stop - start[-1]) * progress))),
        )

    def _caption(self, span: Span) -> Label:
        height = box_of(self.tracks[span.track]).height
        ink = self._theme.text if span.hollow else self._theme.background
        return Label("", ink, max(SMALLEST, min(BODY, height * 0.55)), "bold")
