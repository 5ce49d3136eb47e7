"""The circuits of one SRAM cell and one DRAM cell. A wire at a high voltage takes its memory's colour."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box, Point
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import IN_FLIGHT, faint, layer, paint
from gpuscenes.parts.shapes import Shape, dashed, dot, line, line_curves, polygon, rect, rect_curves
from gpuscenes.theme import Theme, mix

SRAM_PANEL = Box(440, 170, 1040, 750)
DRAM_PANEL = Box(80, 170, 860, 750)
SELECT_Y, POWER_Y, NODE_Y, GROUND_Y = 250, 345, 585, 825
PLATES = Box(440, 450, 330, 370)
"""The gap of the capacitor, which is as high as the chart beside it."""

_WIRE = 5
_REACH = 56
_CHARGES = 10


class Transistor(VGroup):
    """The usual symbol, with a channel that swings open like a switch. `gate` points at its gate."""

    def __init__(self, center: Point, gate: Point, theme: Theme, *, inverted: bool = False) -> None:
        self._theme, self._center = theme, np.array(center, dtype=float)
        self._axes = np.array([(abs(gate[1]), abs(gate[0])), gate], dtype=float)
        self.halo = rect(Box.spanning(self._at((-_REACH, -22), (_REACH, 72))), theme.edge, radius=14)
        self.leads = [
            line(self._at((side * _REACH, 0), (side * 32, 0), (side * 32, 30)), theme.secondary, _WIRE)
            for side in (-1, 1)
        ]
        self.plate = line(self._at((-30, 48), (30, 48)), theme.secondary, _WIRE)
        stem = line(self._at((0, 48), (0, 72)), theme.secondary, _WIRE)
        bubble = [dot(self._at((0, 59))[0], 8, theme.edge, theme.secondary, width=4)] if inverted else []
        self.channel = line(self._at((-32, 30), (32, 30)), theme.text, 8)
        super().__init__(self.halo, *self.leads, self.plate, stem, *bubble, self.channel)
        self.close(0)

    def close(self, amount: float) -> None:
        angle = 0.75 * (1 - amount)
        tip = (-32 + 64 * math.cos(angle), 30 - 64 * math.sin(angle))
        self.channel.set_curves(line_curves(self._at((-32, 30), tip)))
        paint(self.channel, stroke=mix(self._theme.secondary, self._theme.text, amount))

    def _at(self, *offsets: Point) -> list[Point]:
        return [(x, y) for x, y in (self._center + np.array(offsets) @ self._axes).tolist()]


class Bit(VGroup):
    """A disc that shows a 1 or a 0."""

    def __init__(self, center: Point, color: str, theme: Theme, radius: float = 36) -> None:
        self._color, self._theme = color, theme
        self.disc = layer(dot(center, radius, width=4), IN_FLIGHT + 0.5)
        self.digit = Label("1", theme.background, radius * 1.25, "bold").inside(self.disc)
        super().__init__(self.disc, self.digit)
        self.show(1)

    def show(self, bit: int, zero: str | None = None) -> None:  # type: ignore[override]
        theme = self._theme
        paint(self.disc, self._color if bit else theme.panel, self._color if bit else zero or theme.idle)
        paint(self.digit.set_text(str(bit)), theme.background if bit else zero or theme.text)


def ground(point: Point, theme: Theme) -> Shape:
    x, y = point
    bars = [
        line_curves([(x - half, y + drop), (x + half, y + drop)])
        for half, drop in ((30, 22), (18, 34), (6, 46))
    ]
    return Shape(np.concatenate([line_curves([point, (x, y + 22)]), *bars]), stroke=theme.idle, width=_WIRE)


def not_gate(center: Point, direction: int, theme: Theme) -> VGroup:
    x, y = center
    corners = [(x - 90 * direction, y - 100), (x + 100 * direction, y), (x - 90 * direction, y + 100)]
    body = polygon(corners, theme.edge, theme.text, width=_WIRE)
    bubble = dot((x + 116 * direction, y), 15, theme.panel, theme.text, width=_WIRE)
    return layer(VGroup(body, bubble), IN_FLIGHT + 0.5)


class Latch(VGroup):
    """Six transistors. Index 0 of each pair is the left half, which holds the bit; 1 holds its opposite."""

    def __init__(self, theme: Theme) -> None:
        self._theme, middle = theme, SRAM_PANEL.center[0]
        self.nodes = [(middle - 180.0, NODE_Y), (middle + 180.0, NODE_Y)]
        self.ups: list[Transistor] = []
        self.downs: list[Transistor] = []
        self.doors: list[Transistor] = []
        self.held: list[VGroup] = []
        self.taps: list[Shape] = []
        self.bit_lines: list[Shape] = []
        self.reads: list[list[Point]] = []
        select = [line([(middle - 400, SELECT_Y), (middle + 400, SELECT_Y)], theme.idle, _WIRE)]
        for (x, y), inward in zip(self.nodes, (1, -1), strict=True):
            upper, lower, door, edge = y - 145, y + 145, x - 160 * inward, x - 280 * inward
            self.ups.append(Transistor((x, upper), (inward, 0), theme, inverted=True))
            self.downs.append(Transistor((x, lower), (inward, 0), theme))
            self.doors.append(Transistor((door, y), (0, -1), theme))
            far = middle + 80 * inward
            runs = [
                [(x, upper + _REACH), (x, lower - _REACH)],
                [(x, y), (middle - 45 * inward, y), (middle + 45 * inward, y - 70), (far, y - 70)],
                [(far + 28 * inward, upper), (far, upper), (far, lower), (far + 28 * inward, lower)],
            ]
            joint = dot((far, y - 70), 6, stroke=theme.idle, width=9)
            self.held.append(VGroup(*(line(run, theme.idle, _WIRE) for run in runs), joint))
            self.taps.append(line([(x, y), (door + _REACH * inward, y)], theme.idle, _WIRE))
            run = [(edge, 850.0), (edge, 210.0), (edge, y), (door - _REACH * inward, y)]
            self.bit_lines.append(line(run, theme.idle, _WIRE))
            self.reads.append([(x, y), (edge, y), (edge, 850)])
            select.append(line([(door, SELECT_Y), (door, y - 72)], theme.idle, _WIRE))
        (left, _), (right, _) = self.nodes
        top, bottom = NODE_Y - 145 - _REACH, NODE_Y + 145 + _REACH
        self.power = line(
            [(left, top), (left, POWER_Y), (right, POWER_Y), (right, top)], theme.on_chip, _WIRE
        )
        drain = line(
            [(left, bottom), (left, GROUND_Y), (right, GROUND_Y), (right, bottom)], theme.idle, _WIRE
        )
        self.rails = VGroup(self.power, drain, ground((middle, GROUND_Y), theme))
        self.select = VGroup(*select)
        super().__init__(self.rails, *self.held, *self.taps, *self.bit_lines, self.select, *self.transistors)
        self.hold(1)

    @property
    def transistors(self) -> list[Transistor]:
        return [*self.ups, *self.downs, *self.doors]

    def hold(self, level: float) -> None:
        """Show the left node at this voltage, from 0 to 1."""
        for side, high in enumerate((level, 1 - level)):
            paint([self.held[side], self.taps[side]], stroke=mix(self._theme.idle, self._theme.on_chip, high))
            self.ups[side].close(high)
            self.downs[side].close(1 - high)

    def connect(self, amount: float) -> None:
        paint(self.select, stroke=mix(self._theme.idle, self._theme.control, amount))
        for door in self.doors:
            door.close(amount)

    def supplies(self, side: int) -> list[list[Point]]:
        """From the power rail to the high node, and from the low node to ground."""
        (high, y), (low, _), middle = self.nodes[side], self.nodes[1 - side], SRAM_PANEL.center[0]
        inward = 30 if high < low else -30

        def through(x: float, center: float, bow: float) -> list[Point]:
            return [(x, center - 32), (x + bow, center - 32), (x + bow, center + 32), (x, center + 32)]

        return [
            [(middle, POWER_Y), (high, POWER_Y), *through(high, y - 145, inward), (high, y)],
            [(low, y), *through(low, y + 145, -inward), (low, GROUND_Y), (middle, GROUND_Y)],
        ]


class Capacitor(VGroup):
    """One transistor and one capacitor, whose gap fills to show its charge."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        x, y, edge, door = PLATES.center[0], 375.0, 160.0, 340.0
        self.door = Transistor((door, y), (0, -1), theme)
        self.select = line(
            [(220, SELECT_Y), (880, SELECT_Y), (door, SELECT_Y), (door, y - 72)], theme.idle, _WIRE
        )
        self.bit_line = line([(edge, 800), (edge, 210), (edge, y), (door - _REACH, y)], theme.idle, _WIRE)
        self.lead = line([(door + _REACH, y), (x, y), (x, PLATES.top - 14)], theme.idle, _WIRE)
        self.fill = rect(PLATES, theme.tint(theme.off_chip, 0.5), radius=0)
        plates = [
            rect(Box(PLATES.left - 20, top, PLATES.width + 40, 14), theme.text, radius=5)
            for top in (PLATES.top - 14, PLATES.bottom)
        ]
        self.charges = [self._plus(cell.at(0.5, 0, dy=-36)) for cell in PLATES.columns(_CHARGES)]
        self.store = VGroup(self.fill, *plates, ground((x, PLATES.bottom + 14), theme), *self.charges)
        self.way_in: list[Point] = [
            *[(edge, 800), (edge, y), (door - 32, y), (door - 32, y - 30)],
            *[(door + 32, y - 30), (door + 32, y), (x, y), (x, PLATES.top - 14)],
        ]
        self.way_out: list[Point] = [(x, y), (860, y), (860, 600)]
        self.drain = VGroup(dashed(self.way_out, theme.waste, 3), ground(self.way_out[-1], theme))
        super().__init__(self.select, self.bit_line, self.lead, self.door, self.store)
        self.charge(0)

    def charge(self, level: float) -> None:
        height = PLATES.height * level
        self.fill.set_curves(rect_curves(Box(PLATES.left, PLATES.bottom - height, PLATES.width, height), 0))
        paint(self.lead, stroke=mix(self._theme.idle, self._theme.off_chip, level))
        for number, plus in enumerate(self.charges):
            paint(plus, stroke=faint(self._theme.off_chip, level * _CHARGES - number))

    def connect(self, amount: float) -> None:
        paint(self.select, stroke=mix(self._theme.idle, self._theme.control, amount))
        self.door.close(amount)

    def _plus(self, center: Point) -> Shape:
        x, y = center
        strokes = line_curves([(x - 9, y), (x + 9, y)]), line_curves([(x, y - 9), (x, y + 9)])
        return Shape(np.concatenate(strokes), width=4)


def amplifier(point: Point, theme: Theme) -> Shape:
    x, y = point
    corners = [(x - 62, y - 56), (x + 62, y - 56), (x, y + 56)]
    return layer(polygon(corners, theme.tint(theme.link, 0.3), theme.link, width=4), IN_FLIGHT + 0.5)
