"""The frame rules, each applied to one label and whatever is drawn near it."""

from collections.abc import Iterator, Sequence

from gpuscenes.geometry import SAFE_AREA, Array, Box
from gpuscenes.parts.exemptions import Exemption
from gpuscenes.parts.header import HEADER_LAYER
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.outline import Outline
from gpuscenes.parts.paint import box_of, origin_of, veil_of
from gpuscenes.theme import contrast

LEAST_CONTRAST = 4.5
CLEARANCE = 2.0
"""Pixels that text keeps from lines and from other text."""
_VISIBLE_OPACITY = 0.15
_VISIBLE_CONTRAST = 1.15

Fault = tuple[str, str]
"""A rule's name, and what is wrong with the label."""


def _over(ink: Array, backdrop: Array) -> Array:
    blended: Array = ink[:3] * ink[3] + backdrop * (1 - ink[3])
    return blended


def _shows(ink: Array, backdrop: Array) -> bool:
    return bool(ink[3]) and contrast(_over(ink, backdrop), backdrop) >= _VISIBLE_CONTRAST


def _own_faults(label: Label, box: Box) -> Iterator[Fault]:
    if label.missing:
        yield "glyph", f"needs characters that the font lacks: {label.missing}"
    if label.size < SMALLEST - 0.05:
        yield "size", f"is {label.size:.0f} px high; the least is {SMALLEST}"
    if not SAFE_AREA.holds(box):
        yield "safe-area", "reaches outside the safe area"
    own = origin_of(label)
    holder = own.holder if isinstance(own, Label) else None
    if holder is not None and len(holder.points) and not box_of(holder).holds(box_of(own)):
        yield "outside-box", "does not fit in its box"


def _faults_below(
    label: Outline, below: Sequence[Outline], background: Array, settled: bool
) -> Iterator[Fault]:
    room = label.box.inset(-CLEARANCE)
    backdrop, crossing = background, []
    for shape in below:
        if shape.passes_through(room):
            crossing.append(shape)
        elif shape.fill[3] and shape.surrounds(room.center):
            backdrop = _over(shape.fill, backdrop)
            # A backing that fades along with its text still shields it.
            if shape.fill[3] > 0.95 * (1 if settled else label.fill[3]):
                crossing.clear()
    for shape in crossing:
        if shape.exemption != Exemption.MOVING and (
            _shows(shape.stroke, backdrop) or _shows(shape.fill, backdrop)
        ):
            yield "crossed", f"is crossed by a line or an edge of the shape at {_where(shape.box)}"
    # Text that is fading in or out is faint on purpose.
    if settled or veil_of(label.leaf) == 1:
        ratio = contrast(_over(label.fill, backdrop), backdrop)
        if ratio < LEAST_CONTRAST and (settled or label.fill[3] == 1):
            yield "contrast", f"has a contrast of {ratio:.1f}:1; the least is {LEAST_CONTRAST}:1"


def _faults_above(label: Outline, above: Sequence[Outline]) -> Iterator[Fault]:
    room = label.box.inset(-CLEARANCE)
    for shape in above:
        filled = shape.fill[3] > _VISIBLE_OPACITY
        if filled and (shape.surrounds(room.center) or shape.passes_through(room)):
            yield "hidden", f"is hidden behind the shape at {_where(shape.box)}"
        elif shape.stroke[3] > _VISIBLE_OPACITY and shape.passes_through(room):
            yield "crossed", f"is crossed by the line at {_where(shape.box)}"


def _where(box: Box) -> str:
    return f"x {box.left:.0f}–{box.right:.0f}, y {box.top:.0f}–{box.bottom:.0f}"


def faults(
    label: Outline, below: Sequence[Outline], above: Sequence[Outline], background: Array, *, settled: bool
) -> list[Fault]:
    """`below` and `above` are what comes within the clearance of the label's box, from the bottom up."""
    assert isinstance(label.leaf, Label)
    if label.fill[3] <= (0 if settled else _VISIBLE_OPACITY):
        return []

    def shapes(outlines: Sequence[Outline]) -> list[Outline]:
        return [o for o in outlines if not isinstance(o.leaf, Label) and o.exemption != Exemption.IN_FLIGHT]

    waived = label.exemption.value if label.exemption else frozenset()
    found = list(_own_faults(label.leaf, label.box))
    if not waived >= {"crossed", "contrast", "hidden"}:
        found += [
            *_faults_below(label, shapes(below), background, settled),
            *_faults_above(label, shapes(above)),
        ]
    for other in above:
        apart = other.fill[3] <= _VISIBLE_OPACITY or other.exemption == Exemption.IN_FLIGHT
        apart |= (
            label.exemption == Exemption.RECEDING
            and other.leaf.z_index - label.leaf.z_index > HEADER_LAYER / 2
        )
        if isinstance(other.leaf, Label) and other.leaf.phrase is not label.leaf.phrase and not apart:
            found.append(("overlap", f"touches the text “{other.leaf.text}”"))
    return [(rule, f"at {_where(label.box)} {what}") for rule, what in found if rule not in waived]
