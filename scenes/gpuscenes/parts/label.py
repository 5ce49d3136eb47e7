"""On-screen text: one mobject of glyph outlines, cheap enough to change in every frame."""

from typing import Literal, Self, TypeAlias, TypeVar

import numpy as np
from manim import VGroup, VMobject

from gpuscenes.fonts import CAP_HEIGHT, Face, shape_text, text_width
from gpuscenes.geometry import PIXELS_PER_UNIT, Array, Box, Point, to_pixels, to_scene
from gpuscenes.parts.paint import CLEAR, TEXT, Things, Unpainted, leaves, paint

Align: TypeAlias = Literal["left", "center", "right"]
T = TypeVar("T", bound=Things)

# Font sizes in pixels.
SMALLEST, SMALL, BODY, LARGE, TERM, FIGURE, HERO = 26, 28, 32, 38, 46, 54, 104

_LINE_SPACING = 1.28
_DESCENT = 0.24
_SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}


class _Phrase:
    """Labels that share one may touch."""


class Label(Unpainted):
    """Text anchored at a point: its left end, centre or right end, half-way up the capitals.

    Text wider than `max_width` shrinks, though never below the smallest legible size.
    `tabular` gives digits one width, for counters.
    """

    def __init__(
        self,
        text: str,
        color: str,
        size: float = BODY,
        face: Face = "regular",
        *,
        max_width: float | None = None,
        tabular: bool = False,
    ) -> None:
        super().__init__(z_index=TEXT)
        self.face: Face = face
        self.holder: VMobject | None = None
        self.phrase = _Phrase()
        self._align: Align = "center"
        self._tabular = tabular
        if max_width is not None and (width := text_width(text, size, face)) > max_width:
            size = max(min(size, SMALLEST), size * max_width / width)
        self._typeset(text, np.zeros(3), size)
        paint(self, color, CLEAR, 0)

    def at(self, point: Point, align: Align = "center") -> Self:
        self._align = align
        self._typeset(self.text, to_scene(point), self.size)
        return self

    def on_baseline(self, point: Point, align: Align = "left") -> Self:
        """Place by the baseline, so that texts of different sizes stand on one line."""
        return self.at((point[0], point[1] - self.size * CAP_HEIGHT / 2), align)

    def inside(self, holder: VMobject) -> Self:
        """Centre on a shape. The layout check then holds the text to that shape."""
        self.holder = holder
        self._align = "center"
        self._typeset(self.text, (holder.points.min(axis=0) + holder.points.max(axis=0)) / 2, self.size)
        return self

    def set_text(self, text: str) -> Self:
        """Change the words, keeping the anchor and the size."""
        if text != self.text:
            self._typeset(text, self._anchor(), self.size)
        return self

    def resize(self, size: float) -> Self:
        self._typeset(self.text, self._anchor(), size)
        return self

    @property
    def anchor(self) -> Point:
        x, y = to_pixels(self._anchor()).tolist()
        return x, y

    @property
    def line_box(self) -> Box:
        """The room that it takes as a line of type, whichever letters it has."""
        (x, y), size, width = self.anchor, self.size, self.advance
        height = size * (CAP_HEIGHT + 2 * _DESCENT + self.text.count("\n") * _LINE_SPACING)
        return Box(x - width * _SHARE_LEFT_OF_ANCHOR[self._align], y - height / 2, width, height)

    @property
    def size(self) -> float:
        """The font size in pixels, after any zoom."""
        if not len(self.points):
            return self._size
        stretch = np.ptp(self.points[:, 0]) * PIXELS_PER_UNIT / self._unit_width
        # Rounding keeps a counter's place independent of how many frames it has counted through.
        return round(float(stretch), 4)

    @property
    def advance(self) -> float:
        """The width in pixels, as set."""
        return self.size * max(
            shape_text(line, self.face, self._tabular).advance for line in self.text.split("\n")
        )

    def _anchor(self) -> Array:
        if not len(self.points):
            return self._origin
        anchor: Array = np.round(self.points[0] - self._unit[0] * self.size / PIXELS_PER_UNIT, 6)
        return anchor

    def _typeset(self, text: str, origin: Array, size: float) -> None:
        runs = [shape_text(line, self.face, self._tabular) for line in text.split("\n")]
        first_baseline = ((len(runs) - 1) * _LINE_SPACING - CAP_HEIGHT) / 2
        share = _SHARE_LEFT_OF_ANCHOR[self._align]
        lines = [
            run.points + np.array([-share * run.advance, first_baseline - row * _LINE_SPACING])
            for row, run in enumerate(runs)
        ]
        flat = np.concatenate(lines)
        self.text = text
        self.missing = "".join(run.missing for run in runs)
        self._unit: Array = np.column_stack([flat, np.zeros(len(flat))])
        self._unit_width = float(np.ptp(flat[:, 0])) if len(flat) else 0.0
        self._origin: Array = np.round(origin, 6)
        self._size = round(size, 4)
        self.points = self._unit * self._size / PIXELS_PER_UNIT + self._origin


class Glyphs(Label):
    """Text that something else has set, such as part of a formula. It can be placed, but not reworded."""

    def __init__(self, text: str, points: Array, color: str, size: float) -> None:
        super().__init__("", color, size)
        self.text, self.points = text, points
        self._origin = (points.min(axis=0) + points.max(axis=0)) / 2
        self._unit = (points - self._origin) * PIXELS_PER_UNIT / size
        self._unit_width = float(np.ptp(self._unit[:, 0]))

    @property
    def line_box(self) -> Box:
        return Box.spanning(to_pixels(self.points)).inset(0, -self.size * _DESCENT / 2)

    def _typeset(self, text: str, origin: Array, size: float) -> None:
        if not len(self.points):
            super()._typeset(text, origin, size)
        else:
            self.points = self._unit * size / PIXELS_PER_UNIT + origin


def fine(things: T, judged_by: Label | None = None) -> T:
    """Mark as fine print, which shows only while the camera is near enough to read it, or `judged_by`."""
    for leaf in leaves(things):
        if judged_by is not None or isinstance(leaf, Label):
            vars(leaf)["fine"] = True if isinstance(leaf, Label) else judged_by
    return things


def phrase(*labels: Label) -> VGroup:
    """Labels that read as one text, such as a line of code in several colours, and so may touch."""
    for label in labels:
        label.phrase = labels[0].phrase
    return VGroup(*labels)


def in_a_row(point: Point, *labels: Label, gap: float = 14) -> VGroup:
    """Stand labels side by side on the baseline that starts at `point`."""
    x, y = point
    for label in labels:
        label.on_baseline((x, y))
        x += label.advance + gap
    return phrase(*labels)


def beside(
    label: Label, box: Box, side: Literal["left", "right", "above", "below"], gap: float = 16
) -> Label:
    """Place a label next to a box, centred on that side."""
    if side == "left":
        return label.at(box.at(0, 0.5, dx=-gap), "right")
    if side == "right":
        return label.at(box.at(1, 0.5, dx=gap), "left")
    reach = gap + label.size * (CAP_HEIGHT + label.text.count("\n") * _LINE_SPACING) / 2
    return label.at(box.at(0.5, 0, dy=-reach) if side == "above" else box.at(0.5, 1, dy=reach))
