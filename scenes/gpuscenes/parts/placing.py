"""Finds a free place for words near the thing that they name."""

from collections.abc import Iterator, Sequence

import numpy as np
from manim import VGroup, VMobject

from gpuscenes.engine.raster import Raster
from gpuscenes.geometry import Box, Point, to_pixels
from gpuscenes.parts.label import Label, fine
from gpuscenes.parts.layout import TIGHT, Side, around
from gpuscenes.parts.outline import Outline
from gpuscenes.parts.paint import TEXT, Things, layer, leaves, shift
from gpuscenes.parts.shapes import line, rect
from gpuscenes.theme import Theme, contrast, rgb

SIDES: tuple[Side, ...] = ("above", "right", "below", "left")

_GAPS = (TIGHT, 30, 56, 90, 140, 200, 280, 380, 500)
_LONGEST_GAP_WITHOUT_LEADER = 56
_SLIDES = (0, -0.5, 0.5, -1, 1)
_CLEARANCE = 7
_QUIET_BACKDROP = 1.3
"""Against the background, a fill of more contrast than this is no place for words."""
# What a place costs, in pixels of distance.
_LATER_SIDE, _SLIDE, _OVER_A_SHAPE, _OVER_TEXT = 45, 24, 700, 10_000


class Tag(VGroup):
    """Words in the nearest free place, with a leader if that is far, and on a plate if no place is free.

    `scale` is that of the camera which sees them, and `room` what it sees.
    """

    def __init__(
        self,
        words: Things,
        target: Box,
        obstacles: Sequence[VMobject],
        room: Box,
        theme: Theme,
        sides: Sequence[Side] = SIDES,
        scale: float = 1,
    ) -> None:
        self.words = VGroup(*leaves(words))
        self.gap, self.covers = 0.0, False
        super().__init__(self.words)
        if not any(len(leaf.points) for leaf in self.words):
            return
        size = around(words)
        outlines = [Outline(leaf) for leaf in obstacles if len(leaf.points)]
        ranked = sorted(_places(size, target, room, sides, scale), key=lambda place: place[0])
        best = np.inf, size, False
        for cost, box in ranked:
            if cost >= best[0]:
                break
            clashes = _clashes(box, target, outlines, theme, scale)
            if cost + clashes < best[0]:
                best = cost + clashes, box, clashes >= _OVER_A_SHAPE
        _, box, self.covers = best
        shift(words, box.left - size.left, box.top - size.top)
        start, end = _nearest(box, target.center), _nearest(target, box.center)
        self.gap = float(np.hypot(start[0] - end[0], start[1] - end[1])) * scale
        leader = _leader(box, target, scale, theme.secondary)
        if leader is not None and not _crosses_text(leader, outlines):
            self.add(leader)
        if self.covers:
            plate = rect(box.inset(-8 / scale, -4 / scale), theme.background, radius=8 / scale)
            self.add(layer(plate, TEXT - 0.1))
        if small := [leaf for leaf in self.words if isinstance(leaf, Label) and "fine" in vars(leaf)]:
            fine(self, small[0])


def _places(
    size: Box, target: Box, room: Box, sides: Sequence[Side], scale: float
) -> Iterator[tuple[float, Box]]:
    """Each place that might do, with what it costs before anything is in its way."""
    for side in SIDES:
        rank = sides.index(side) if side in sides else len(SIDES) + 2
        for gap in _GAPS:
            for slide in _SLIDES:
                across = (target.width + size.width) / 2 + gap / scale
                down = (target.height + size.height) / 2 + gap / scale
                dx = {"left": -across, "right": across}.get(side, slide * max(size.width, target.width) / 2)
                dy = {"above": -down, "below": down}.get(
                    side, slide * max(2 * size.height, target.height) / 2
                )
                wanted = Box.around(target.at(0.5, 0.5, dx, dy), size.width, size.height)
                box = _within(wanted, room)
                pushed = abs(box.left - wanted.left) + abs(box.top - wanted.top)
                yield gap + rank * _LATER_SIDE + abs(slide) * _SLIDE + pushed * scale / 3, box


def _within(box: Box, room: Box) -> Box:
    left = max(room.left, min(box.left, room.right - box.width))
    return Box(left, max(room.top, min(box.top, room.bottom - box.height)), box.width, box.height)


def _clashes(box: Box, target: Box, outlines: Sequence[Outline], theme: Theme, scale: float) -> float:
    room = box.inset(-_CLEARANCE / scale)
    on_shape = box.overlaps(target)
    for outline in outlines:
        if not room.overlaps(outline.box):
            continue
        if isinstance(outline.leaf, Label):
            return _OVER_TEXT
        if not on_shape and (outline.fill[3] or outline.stroke[3]):
            on_shape = (
                isinstance(outline.leaf, Raster)
                or outline.passes_through(room)
                or (
                    outline.fill[3] > 0
                    and outline.surrounds(room.center)
                    and contrast(outline.fill[:3], rgb(theme.background)) > _QUIET_BACKDROP
                )
            )
    return _OVER_A_SHAPE * on_shape


def _nearest(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.top), box.bottom)


def _leader(box: Box, target: Box, scale: float, color: str) -> VMobject | None:
    start = _nearest(box.inset(-_CLEARANCE / scale), target.center)
    end = _nearest(target.inset(-4 / scale), start)
    far = (
        np.hypot(start[0] - end[0], start[1] - end[1]) * scale > _LONGEST_GAP_WITHOUT_LEADER - 2 * _CLEARANCE
    )
    return line([start, end], color, 2) if far else None


def _crosses_text(leader: VMobject, outlines: Sequence[Outline]) -> bool:
    path, span = Outline(leader), Box.spanning(to_pixels(leader.points)).inset(-4)
    texts = (outline.box.inset(-4) for outline in outlines if isinstance(outline.leaf, Label))
    return any(span.overlaps(text) and path.passes_through(text) for text in texts)
