"""The things in a server, drawn without words and at any size."""

from dataclasses import astuple

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die, resting
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, dot, line_curves, rect, rects
from gpuscenes.theme import Theme


class Package(VGroup):
    """A chip with pins all round, such as a CPU or a switch. A name goes `inside` its `lid`."""

    def __init__(self, box: Box, color: str, theme: Theme) -> None:
        reach = min(box.width, box.height) * 0.07
        body = box.inset(reach)
        xs = np.linspace(body.left, body.right, round(body.width / reach / 1.3))[1:-1]
        ys = np.linspace(body.top, body.bottom, round(body.height / reach / 1.3))[1:-1]
        pins = [[(x, y), (x, y + reach)] for x in xs for y in (box.top, body.bottom)]
        pins += [[(x, y), (x + reach, y)] for y in ys for x in (box.left, body.right)]
        self.pins = Shape(
            np.concatenate([line_curves(pin) for pin in pins]), stroke=theme.idle, width=reach / 3
        )
        self.body = rect(body, theme.panel, theme.idle, width=min(2, reach / 3), radius=reach)
        self.lid = rect(
            body.inset(reach), theme.tint(color, 0.16), color, width=min(2, reach / 3), radius=reach
        )
        super().__init__(self.pins, self.body, self.lid)


def memory_module(box: Box, theme: Theme) -> VGroup:
    """A stick of RAM: chips above a row of contacts."""
    chips, contacts = box.inset(8, box.height * 0.1).rows((4, 1), box.height * 0.1)
    return VGroup(
        rect(box, theme.tint(theme.off_chip, 0.12), theme.off_chip, width=1.5, radius=3),
        rects(chips.columns(8, 9), theme.tint(theme.off_chip, 0.55), radius=2),
        rects(contacts.columns(36, 3), theme.idle, radius=0),
    )


def drive(box: Box, theme: Theme) -> VGroup:
    """An SSD: a screw hole, flash chips, a controller, and contacts on the right."""
    hole, *flash, controller, contacts = box.inset(6, box.height * 0.16).columns((1, 3, 3, 1.7, 0.7), 12)
    return VGroup(
        rect(box, theme.panel, theme.secondary),
        dot(hole.center, hole.width * 0.36, theme.background, theme.secondary),
        rects(flash, theme.idle, radius=3),
        rect(controller.inset(0, box.height * 0.08), theme.tint(theme.control, 0.45), radius=3),
        rects(contacts.rows(7, 3), theme.secondary, radius=0),
    )


def rack_server(box: Box, theme: Theme) -> VGroup:
    """A server from the front: drive bays over fans."""
    bays, fans = box.inset(box.height * 0.1).rows((1, 2.4), box.height * 0.08)
    wheels = [dot(fan.center, fan.height * 0.46, stroke=theme.secondary) for fan in fans.columns(3)]
    hubs = [dot(fan.center, fan.height * 0.14, theme.secondary) for fan in fans.columns(3)]
    return VGroup(
        rect(box, theme.panel, theme.secondary), rects(bays.columns(6, 5), theme.idle), *wheels, *hubs
    )


class Miniatures:
    """Makes copies of a die that are cheap enough to draw by the dozen. Each keeps the true count of SMs."""

    def __init__(self, die: Die, theme: Theme) -> None:
        self._theme = theme
        self._whole = box_of(die.package)
        self._sms, self._l2 = np.array([astuple(box) for box in die.sm_boxes]), box_of(die.l2)
        self._stacks = [box_of(stack) for stack in die.stacks]

    def at(self, box: Box) -> VGroup:
        theme, whole = self._theme, self._whole
        across, down = box.width / whole.width, box.height / whole.height

        def placed(part: Box) -> Box:
            left, top = box.left + (part.left - whole.left) * across, box.top + (part.top - whole.top) * down
            return Box(left, top, part.width * across, part.height * down)

        sms = (self._sms - (whole.left, whole.top, 0, 0)) * np.tile((across, down), 2) + (
            box.left,
            box.top,
            0,
            0,
        )
        return VGroup(
            rect(box, theme.panel, theme.idle, width=1.5, radius=box.width / 36),
            rects(map(placed, self._stacks), theme.tint(theme.off_chip, 0.6), radius=box.width / 120),
            rect(placed(self._l2), theme.tint(theme.on_chip, 0.55), radius=box.width / 120),
            Field(sms, resting(theme)),
        )
