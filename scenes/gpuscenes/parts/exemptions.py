"""The only cases in which a frame rule is waived. Motions grant them, and they end with the motion."""

from enum import Enum

from manim import VMobject

from gpuscenes.parts.paint import Things, leaves


class Exemption(Enum):
    """Each value lists the rules that it waives."""

    MOVING = frozenset({"crossed", "outside-box", "contrast"})
    """On the way to a new place, text may pass over lines and lines under text, but not text over text."""

    ZOOMING = frozenset({"size", "safe-area", "hidden", "crossed", "outside-box"})
    """A zoom takes labels through every size, and out of the frame."""

    RECEDING = frozenset({"size", "safe-area", "hidden", "crossed", "outside-box", "contrast"})
    """What is out of focus, or passes by while the camera moves, is not there to be read."""

    IN_FLIGHT = frozenset({"overlap", "hidden", "crossed", "outside-box", "contrast", "size"})
    """A copy of data flies over whatever lies between its source and its target."""


def exempt(things: Things, exemption: Exemption | None) -> None:
    for leaf in leaves(things):
        leaf.__dict__["exemption"] = exemption


def exemption_of(leaf: VMobject) -> Exemption | None:
    exemption: Exemption | None = leaf.__dict__.get("exemption")
    return exemption
