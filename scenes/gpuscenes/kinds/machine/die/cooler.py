"""The heat sink that covers the package."""

from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import dot, line, rect
from gpuscenes.theme import Theme, mix

_FINS = 56


def cooler(box: Box, theme: Theme) -> VGroup:
    """Seen from above: a plate with four screws, heat pipes, and fins across them."""
    metal = mix(theme.idle, theme.secondary, 0.4)
    block = box.inset(96, 40)
    pipes = [
        rect(Box.around(row.center, block.width + 70, 44), theme.secondary, radius=22)
        for row in block.inset(0, 90).rows(4)
    ]
    screws = []
    for x, y in (box.inset(48).at(across, down) for across in (0, 1) for down in (0, 1)):
        slots = (line([(x - 10, y - d), (x + 10, y + d)], theme.panel, 5) for d in (-10, 10))
        screws += [dot((x, y), 24, theme.secondary, theme.panel, width=4), *slots]
    fins = Field(subdivide(block, 1, _FINS, gap=10), metal)
    plate = rect(box, theme.edge, theme.idle, radius=22)
    return VGroup(plate, rect(block, theme.panel, radius=4), *pipes, fins, *screws)
