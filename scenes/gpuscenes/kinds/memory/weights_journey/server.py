"""The server, with one SM at its true place in the GPU, for the camera to follow the weights into."""

from functools import cached_property

import numpy as np

from gpuscenes.diagrams.devices import Package, drive, memory_module
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.sm import Sm, names
from gpuscenes.kinds.memory.weights_journey.data import JourneyData
from gpuscenes.kinds.weight_store import overflow
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Flow,
    Label,
    Motion,
    Point,
    Process,
    Pulse,
    Recolor,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    arrow,
    below,
    box_of,
    fine,
    line,
    rect,
)
from gpuscenes.parts.label import SMALL
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer, refit
from gpuscenes.parts.shapes import rect_curves
from gpuscenes.widgets.matrix import Matrix, Shading

_CARD = Box(CONTENT.left, 270, 810, 810 * FULL_SIZE.height / FULL_SIZE.width)
_CPU = Box.around((1220, _CARD.center[1]), 190, 190)
_RAM, _SSD = Box(1450, 250, 390, 420), Box(1400, 780, 440, 140)
_FROM_SSD = [_SSD.at(0, 0.5), (_CPU.center[0], _SSD.center[1]), _CPU.at(0.5, 1)]
_TO_RAM = [_CPU.at(1, 0.5), (_RAM.left, _CPU.center[1])]
_PCIE = [_CPU.at(0, 0.5), _CARD.at(1, 0.5)]
_OVERFLOW = Box(_CARD.left + 4, _CARD.bottom + 44, _CARD.width - 8, 54)
_BEHIND_EACH = 7


def inflow(die: Die, color: str, *, to_sms: bool) -> Motion:
    """From main memory into the L2 cache, and perhaps on along each column of SMs, to its farthest."""
    longest: dict[Point, list[Point]] = {}
    ways = map(die.sm_route, range(len(die.sms) * to_sms))
    for way in sorted(ways, key=lambda way: abs(way[1][1] - way[0][1])):
        longest[round(way[0][0]), round(way[0][1])] = way
    scale = box_of(die).width / FULL_SIZE.width
    routes = [*die.memory_routes(), *longest.values()]
    return Flow(routes, color, speed=420 * scale, spacing=44 * scale, radius=8 * scale)


class Host(View[JourneyData]):
    def __init__(self, stage: Stage[JourneyData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.drive = [drive(_SSD, theme), above(self.text.heading("ssd"), _SSD)]
        cpu = Package(_CPU, theme.control, theme)
        self.rest = [
            *(line(way, theme.idle, 6) for way in (_FROM_SSD, _TO_RAM, _PCIE)),
            *(memory_module(box, theme) for box in _RAM.rows(5, 12)),
            above(self.text.heading("ram", theme.off_chip), _RAM),
            cpu,
            self.text.name("cpu", theme.control).inside(cpu.lid),
            above(self.text.name("pcie", theme.link), Box.spanning(_PCIE), 20),
        ]

        self.on_drive = self._copy(Box.around(_SSD.at(0.42, 0.5), 150, 110))
        self.in_ram = self._copy(Box.around(_RAM.center, 300, 220)).show(np.nan)
        self.backing = rect(self.in_ram.box().inset(-8), theme.background, theme.off_chip)

    def read(self) -> Motion:
        values = self.on_drive.values
        order = np.arange(values.size).reshape(values.shape)
        filling = Process(lambda done: self.in_ram.show(np.where(order < done * values.size, values, np.nan)))
        return Together(Flow([_FROM_SSD, _TO_RAM], self.theme.link, speed=170, radius=9), filling)

    def send(self) -> Motion:
        return Flow([_TO_RAM[::-1], _PCIE], self.theme.link, speed=420, spacing=36, radius=9)

    def _copy(self, box: Box) -> Matrix:
        return layer(
            Matrix(box, self.data.sample[:-1], Shading(self.theme.off_chip, -2, 1), self.theme), IN_FLIGHT
        )


class Card(View[JourneyData]):
    """The first GPU, with the edges of any others behind it."""

    def __init__(self, stage: Stage[JourneyData]) -> None:
        super().__init__(stage)
        self._stage, theme = stage, self.theme
        places = [_CARD.moved(n * _BEHIND_EACH, -n * _BEHIND_EACH) for n in range(self.data.parameters.gpus)]
        self.others = layer([rect(box, theme.panel, theme.idle, radius=14) for box in places[:0:-1]], BEHIND)
        self.die = refit(Die(FULL_SIZE, self.gpu, theme), FULL_SIZE, _CARD)
        self.name = above(self.text.heading("gpu", theme.lanes), places[-1])
        self.held = [rect(Box(*box_of(stack).at(0, 1), 0, 0), theme.off_chip) for stack in self.die.stacks]

    @cached_property
    def spilt(self) -> Things:
        """What does not fit, or else the memory's name."""
        name = self.text.name("memory", self.theme.off_chip)
        return overflow(self._stage, _OVERFLOW) or [below(name, _CARD, align="left")]

    @cached_property
    def l2_name(self) -> Label:
        return fine(self.die.l2_label(self.word("l2")))

    def fill(self) -> Motion:
        share, stacks = min(1, float(self.data.share_of_memory)), [box_of(each) for each in self.die.stacks]

        def show(done: float) -> None:
            for shape, box in zip(self.held, stacks, strict=True):
                height = box.height * share * done
                shape.set_curves(rect_curves(Box(box.left, box.bottom - height, box.width, height), 2))

        return Process(show)

    def sm_name(self) -> Things:
        """The term beside the package, with an arrow to one SM."""
        sm = max(self.die.sm_boxes, key=lambda box: (round(box.left), -box.top))
        start = (_CARD.right + 30, sm.center[1])
        name = self.text.caption("sm", self.theme.lanes).at((start[0] + 8, start[1]), "left")
        return [arrow([start, sm.at(1, 0.5)], self.theme.lanes), name]

    def light_sms(self) -> Motion:
        return Stagger((Pulse(sms, self.theme.lanes) for sms in self.die.sms_by_gpc), span=0.7)


class Inside(View[JourneyData]):
    """One SM, over its tile of the die."""

    def __init__(self, stage: Stage[JourneyData], die: Die) -> None:
        super().__init__(stage)
        self._tile = die.sms[len(die.sms) // 4]
        self.plan = sm = Sm(FULL_SIZE, self.gpu, self.theme)
        units = ([sm.shared], sm.registers, sm.lane_units, sm.tensors, sm.schedulers)
        keys = ("shared", "registers", "lanes", "tensor", "scheduler")
        self.names = fine([names(each, self.word(key), SMALL) for each, key in zip(units, keys, strict=True)])
        refit(self, FULL_SIZE, box_of(self._tile))

    def open(self) -> Motion:
        return Together(Appear(self), Recolor(self._tile, self.theme.background))

    def rise(self) -> Motion:
        """From shared memory up to each partition's registers."""
        sm, pixel = self.plan, box_of(self.plan).width / FULL_SIZE.width
        top, files = box_of(sm.shared).top, [box_of(unit) for unit in sm.registers]
        ways = [[(box.at(side, 0)[0], top), box.at(side, 0.8)] for box in files for side in (0.08, 0.92)]
        flow = Flow(ways, self.theme.link, speed=520 * pixel, spacing=50 * pixel, radius=10 * pixel)
        return Together(flow, Pulse([unit.frame for unit in sm.registers], stroke=self.theme.link))
