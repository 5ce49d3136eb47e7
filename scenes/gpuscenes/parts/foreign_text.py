"""Manim's own texts and formulas, which are groups of glyphs, read as labels."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from manim import MarkupText, Mobject, SingleStringMathTex, Text, Typst, VMobject

from gpuscenes.geometry import PIXELS_PER_UNIT
from gpuscenes.parts.label import Glyphs
from gpuscenes.parts.paint import Things, leaves, origin_of

_TALL_GLYPH = 0.62
"""About the height of a text's taller glyphs, as a share of its font size."""


def texts_in(things: Things) -> Iterator[Mobject]:
    if isinstance(things, Text | MarkupText | Typst | SingleStringMathTex):
        yield things
    else:
        for thing in things.submobjects if isinstance(things, Mobject) else things:
            yield from texts_in(thing)


def with_texts_as_labels(drawn: Sequence[VMobject], texts: Iterable[Mobject]) -> list[VMobject]:
    """`drawn`, with one label in place of the glyphs of each of `texts`."""
    owners = {leaf: text for text in texts for leaf in leaves(text)}
    glyphs: dict[Mobject, list[VMobject]] = {}
    for leaf in drawn:
        glyphs.setdefault(owners.get(origin_of(leaf), leaf), []).append(leaf)
    return [each[0] if owner is each[0] else _label(owner, each) for owner, each in glyphs.items()]


def _label(text: Mobject, glyphs: Sequence[VMobject]) -> Glyphs:
    words = next(
        (vars(text)[name] for name in ("original_text", "typst_code", "tex_string") if name in vars(text)), ""
    )
    tall = np.percentile([np.ptp(glyph.points[:, 1]) for glyph in glyphs], 80) * PIXELS_PER_UNIT
    points = np.concatenate([glyph.points for glyph in glyphs])
    label = Glyphs(words.strip("$ "), points, "#000000", max(float(tall), 0.01) / _TALL_GLYPH)
    strongest = max(glyphs, key=lambda glyph: glyph.fill_rgbas[0, 3])
    label.fill_rgbas = strongest.fill_rgbas[:1]
    carried: dict[str, object] = {
        name: vars(strongest)[name] for name in ("exemption", "shade") if name in vars(strongest)
    }
    vars(label).update(carried, origin=text, z_index=strongest.z_index)
    return label
