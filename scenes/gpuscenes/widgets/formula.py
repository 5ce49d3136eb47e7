"""A formula, whose terms can light up as they are named."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.geometry import CONTENT, to_scene
from gpuscenes.maths import typeset
from gpuscenes.motion.base import Motion, StageLike
from gpuscenes.motion.presence import Recolor
from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.label import Glyphs, phrase
from gpuscenes.parts.paint import center_on, leaves
from gpuscenes.theme import Theme


class Formula(VGroup):
    """Typst mathematics, such as `"time" = B / w`, in the middle of the picture until it is placed.

    Each of `terms` is a piece of `source` that `light` and a beat's `focus:` can name.
    The frame check covers it.
    """

    def __init__(self, source: str, theme: Theme, terms: Sequence[str] = (), size: float = 72) -> None:
        self._theme = theme
        outlines = typeset(source, tuple(terms))
        pieces = {
            name: Glyphs(name or source, to_scene(np.asarray(outline) * size), theme.text, size)
            for name, outline in zip(("", *terms), outlines, strict=True)
            if len(outline)
        }
        self._terms = {name: piece for name, piece in pieces.items() if name}
        super().__init__(*center_on(phrase(*pieces.values()), CONTENT.center))

    def part(self, term: str) -> Glyphs | None:
        """The glyphs of one of `terms`."""
        return self._terms.get(term)

    def write(self) -> Motion:
        """Bring it on from left to right."""
        return _Write(self)

    def light(self, term: str, color: str | None = None) -> Motion:
        """Give one of `terms` a colour, or take it away."""
        return Recolor(self._terms[term], color or self._theme.text)


class _Write(Motion):
    def __init__(self, formula: Formula) -> None:
        self._formula = formula

    def begin(self, floor: StageLike, seconds: float) -> None:
        floor.put(self._formula)
        self._whole = [(leaf, leaf.points) for leaf in leaves(self._formula)]
        across = np.concatenate([points[:, 0] for _, points in self._whole])
        self._ends = across.min(), across.max()
        exempt(self._formula, Exemption.ZOOMING)

    def update(self, progress: float) -> None:
        # Outlines that are pressed flat against the pen cover nothing.
        pen = np.interp(progress, (0, 1), self._ends)
        for leaf, points in self._whole:
            leaf.points = np.minimum(points, (max(pen, points[:, 0].min() + 1e-3), np.inf, np.inf))

    def end(self, floor: StageLike) -> None:
        exempt(self._formula, None)
