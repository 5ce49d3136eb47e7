"""Places things by their measured size, relative to each other or to a box."""

from typing import Literal, TypeAlias, TypeVar

from manim import VGroup

from gpuscenes.geometry import Box, Point
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import Things, box_of, leaves, refit, shift

Side: TypeAlias = Literal["left", "right", "above", "below"]
Edge: TypeAlias = Literal["left", "top", "center", "right", "bottom"]
Place: TypeAlias = "Box | Things"
T = TypeVar("T", bound=Things)

TIGHT, NEAR, APART = 12, 24, 64
"""The gaps between a label and its object, between neighbours, and between two groups."""

_SHARES: dict[Edge, float] = {"left": 0, "top": 0, "center": 0.5, "right": 1, "bottom": 1}


def around(*places: Place, margin: float = 0) -> Box:
    """The box that holds them all. Text counts with its full line height, so that rows of it stand level."""
    boxes = [place for place in places if isinstance(place, Box)]
    drawn = leaves([place for place in places if not isinstance(place, Box)])
    boxes += [leaf.line_box for leaf in drawn if isinstance(leaf, Label) and len(leaf.points)]
    if shapes := [leaf for leaf in drawn if len(leaf.points) and not isinstance(leaf, Label)]:
        boxes.append(box_of(shapes))
    boxes = boxes or [leaf.line_box for leaf in drawn if isinstance(leaf, Label)]
    if not boxes:
        raise ValueError("there is nothing here to measure")
    return Box.spanning([box.at(share, share) for box in boxes for share in (0, 1)]).inset(-margin)


def anchored(things: T, point: Point, across: float, down: float) -> T:
    """Move so that the point at these fractions of their box comes to `point`."""
    if isinstance(things, Label) and across in (0, 0.5, 1):
        # Text that changes later then grows away from its neighbour.
        things.at(point, "left" if across == 0 else "right" if across == 1 else "center")
    x, y = around(things).at(across, down)
    return shift(things, point[0] - x, point[1] - y)


def next_to(things: T, other: Place, side: Side, gap: float = NEAR, align: Edge = "center") -> T:
    box, share = around(other, margin=0), _SHARES[align]
    if side == "left":
        return anchored(things, box.at(0, share, dx=-gap), 1, share)
    if side == "right":
        return anchored(things, box.at(1, share, dx=gap), 0, share)
    if side == "above":
        return anchored(things, box.at(share, 0, dy=-gap), share, 1)
    return anchored(things, box.at(share, 1, dy=gap), share, 0)


def left_of(things: T, other: Place, gap: float = NEAR, align: Edge = "center") -> T:
    """Place `things` to the left of `other`, level with its top, centre or bottom."""
    return next_to(things, other, "left", gap, align)


def right_of(things: T, other: Place, gap: float = NEAR, align: Edge = "center") -> T:
    """Place `things` to the right of `other`, level with its top, centre or bottom."""
    return next_to(things, other, "right", gap, align)


def above(things: T, other: Place, gap: float = TIGHT, align: Edge = "center") -> T:
    """Place `things` over `other`, in line with its left edge, centre or right edge."""
    return next_to(things, other, "above", gap, align)


def below(things: T, other: Place, gap: float = TIGHT, align: Edge = "center") -> T:
    """Place `things` under `other`, in line with its left edge, centre or right edge."""
    return next_to(things, other, "below", gap, align)


def row(*things: Things, gap: float = NEAR, align: Edge = "center") -> VGroup:
    """Line things up from left to right. The first stays where it is."""
    for index in range(1, len(things)):
        right_of(things[index], things[index - 1], gap, align)
    return VGroup(*leaves(things))


def column(*things: Things, gap: float = NEAR, align: Edge = "center") -> VGroup:
    """Stack things from the top down. The first stays where it is."""
    for index in range(1, len(things)):
        below(things[index], things[index - 1], gap, align)
    return VGroup(*leaves(things))


def fit(things: T, room: Box, across: Edge = "center", down: Edge = "center", *, grow: bool = False) -> T:
    """Put things in `room`, against these edges. They shrink if they must, and with `grow` they fill it."""
    box = around(things)
    scale = min(room.width / max(box.width, 1e-6), room.height / max(box.height, 1e-6))
    if grow or scale < 1:
        refit(things, Box.around(box.center, 1, 1), Box.around(box.center, scale, scale))
    return anchored(things, room.at(_SHARES[across], _SHARES[down]), _SHARES[across], _SHARES[down])
