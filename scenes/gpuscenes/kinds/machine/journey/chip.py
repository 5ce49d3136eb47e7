"""The package, with one SM drawn at its true place and size in it, so that the camera can travel between."""

import math
from dataclasses import astuple
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.sm import Partition, Sm, Unit
from gpuscenes.kinds.machine.journey.moves import Scatter, centers, glow
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Draw,
    Flow,
    InTurn,
    Label,
    Motion,
    Process,
    Pulse,
    Recolor,
    Schedule,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    box_of,
    fine,
    line,
    rect,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import layer, refit, rgba
from gpuscenes.parts.shapes import Shape, line_curves

CLOSE = 1000
"""A `most` for the camera that lets it go as near as any part needs."""
DIE_LAYER = -3

_PACKAGE = Box.around(CONTENT.center, 1480, CONTENT.height)
_SM_AS_SEEN = Box(0, 0, 1640, 710)
_PLANS, _SM, _BUS, _LANES = -2.5, -2, -1.9, -1.8


class Journey(View[Any]):
    """`pixel` is the length here that is seen as one pixel when the SM fills the frame."""

    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        self.chip = layer(Die(_PACKAGE, self.gpu, self.theme), DIE_LAYER)
        layer(self.chip.l2, _SM)  # Above the fields that span the die, since its name stands on it.
        boxes, aim = self.chip.sm_boxes, box_of(self.chip.silicon).at(0.62, 0.2)
        self.picked = min(range(len(boxes)), key=lambda sm: math.dist(boxes[sm].center, aim))
        self.tile, self.busy_share = boxes[self.picked], 1.0
        self.pixel = max(self.tile.width / _SM_AS_SEEN.width, self.tile.height / _SM_AS_SEEN.height)
        self._full = Box(0, 0, self.tile.width / self.pixel, self.tile.height / self.pixel)

    # The die

    @cached_property
    def stack_names(self) -> list[Label]:
        kind, capacity = self.word("memory_kind"), self.word("stack_capacity")
        return [*self.chip.stack_labels(kind, capacity), *self.chip.unused_labels(self.word("unused"))]

    @cached_property
    def l2_name(self) -> Label:
        return self.chip.l2_label(self.word("l2"))

    @cached_property
    def every_lane(self) -> Field:
        return layer(self.chip.lanes(), _PLANS)

    @cached_property
    def plans(self) -> Field:
        """Every SM's units, faintly, so that the neighbours show what the entered one holds."""
        units = [*(unit for partition in self.sm.partitions for unit in partition.units), self.sm.shared]
        whole = np.array(astuple(self.tile))
        places = np.array([astuple(box_of(unit.frame)) for unit in units])
        tiles = np.array([astuple(box) for box in self.chip.sm_boxes])[:, None]
        cells = (places - whole * (1, 1, 0, 0)) * np.tile(tiles[..., 2:] / whole[2:], 2) + tiles * (
            1,
            1,
            0,
            0,
        )
        colors = [rgba(self.theme.tint(unit.tone, 0.22)) for unit in units]
        return layer(Field(cells.reshape(-1, 4), np.tile(colors, (len(tiles), 1))), _PLANS)

    def supply(self) -> Motion:
        """Data streams from main memory into the L2 cache."""
        return Flow([route[:3] for route in self.chip.memory_routes()], self.theme.link, spacing=40)

    def open_sm(self) -> Motion:
        """The tiles open as the camera dives."""
        return Schedule(
            (0, 0.3, Together(Recolor(self.chip.sms, self.theme.panel), self._away("every_lane"))),
            (0.1, 0.4, Appear(self.plans)),
            (0.3, 0.6, Appear(self.sm)),
        )

    def show_every_lane(self) -> Motion:
        """The SMs give way to their lanes as the camera rises."""
        return Schedule(
            (0, 0.3, self._away("unit_names", "buses")),
            (0.3, 0.55, Together(Vanish(self.sm, self.plans), Appear(self.every_lane))),
        )

    def tick(self, cycles: int) -> Motion:
        """Every lane works once in each cycle."""
        rest, lit = np.array([rgba(self.theme.lanes), rgba(glow(self.theme.lanes, self.theme))])
        return Process(
            lambda t: self.every_lane.paint(
                rest + (lit - rest) * round(math.sin(math.pi * t * cycles) ** 2, 3)
            )
        )

    def starve(self) -> Motion:
        """SM after SM goes dark, until only the entered one has work."""
        count = len(self.chip.sms)
        turn = np.argsort(np.random.RandomState(0).permutation(count)) / count
        turn[self.picked] = 2
        return Process(lambda progress: self._employ(turn >= progress))

    def start_up(self) -> Motion:
        """The lanes go dark, and then SM after SM gets work."""
        turn = np.arange(len(self.chip.sms)) / len(self.chip.sms)
        busy, idle = np.array([rgba(self.theme.lanes), rgba(self.theme.edge)])
        self.busy_share = 0.0
        darkening = Process(lambda progress: self.every_lane.paint(busy + (idle - busy) * progress))
        return InTurn(darkening, Process(lambda progress: self._employ(turn < progress)), shares=(1, 6))

    def _employ(self, sms: NDArray[np.bool_]) -> None:
        self.busy_share = float(sms.mean())
        lanes = np.repeat(sms, self.every_lane.count // len(sms))[:, None]
        self.every_lane.paint(np.where(lanes, rgba(self.theme.lanes), rgba(self.theme.edge)))

    @cached_property
    def sm(self) -> Sm:
        sm = layer(Sm(self._full, self.gpu, self.theme), _SM)
        layer(sm.lanes, _LANES)
        return refit(sm, self._full, self.tile)

    @property
    def entered(self) -> Partition:
        """The partition that the camera enters."""
        return self.sm.partitions[min(1, len(self.sm.partitions) - 1)]

    @cached_property
    def unit_names(self) -> dict[str, list[Label]]:
        full = _units(Sm(self._full, self.gpu, self.theme), self.sm.partitions.index(self.entered))
        named = {key: [self._name_on(unit, key)] for key, unit in full.items()}
        refit([list(named.values()), [unit.frame for unit in full.values()]], self._full, self.tile)
        return {key: fine(labels) for key, labels in named.items()}

    def _name_on(self, unit: Unit, key: str) -> Label:
        """It keeps clear of the instruction wire, however narrow the unit: the camera can come nearer."""
        label, room = unit.name_label(self.word(key), 30), 0.78 * box_of(unit.frame).width
        return label.resize(
            label.size * min(self._full.height / _SM_AS_SEEN.height, room / max(label.advance, 1))
        )

    def name(self, *keys: str) -> list[list[Label]]:
        """These units' names, or all of them."""
        return [self.unit_names[key] for key in keys or self.unit_names]

    def unit(self, *keys: str) -> Things:
        """These units of the entered partition, with their names."""
        units = _units(self.sm, self.sm.partitions.index(self.entered))
        return [(units[key], self.unit_names[key]) for key in keys]

    @cached_property
    def buses(self) -> list[Shape]:
        """In each partition, the wire that takes an instruction from the scheduler to every lane."""
        buses = []
        for part in self.sm.partitions:
            lanes, x = centers(part.lanes), box_of(part.lane_unit.frame).left + 5 * self.pixel
            top, rows = box_of(part.scheduler.frame).bottom, np.unique(lanes[:, 1].round(4))
            ways = [[(x, top), (x, rows[-1])], *([(x, y), (lanes[:, 0].max(), y)] for y in rows)]
            curves = np.concatenate([line_curves(way) for way in ways])
            buses.append(layer(Shape(curves, stroke=self.theme.control, width=4), _BUS))
        return buses

    @property
    def bus(self) -> Shape:
        return self.buses[self.sm.partitions.index(self.entered)]

    def card(self, key: str) -> Things:
        """An instruction, lying on the entered scheduler's slots."""
        place = box_of(self.entered.warps).inset(-2 * self.pixel)
        pill = rect(place, self.theme.control, radius=8 * self.pixel)
        room = (place.width - 20 * self.pixel, 0.7 * place.height)
        words = Label(self.word(key), self.theme.background, 32, "mono")
        size = min(32 * room[0] / max(words.advance, 1), room[1])
        return [pill, fine(words.resize(size).inside(pill))]

    def issue(self, rounds: int, *, everywhere: bool = False) -> Motion:
        """An instruction runs down the wire, and all the lanes act on it together."""
        theme = self.theme

        def run(part: Partition, bus: Shape) -> Motion:
            cycle = (Pulse(bus, stroke=theme.text), Pulse(part.lanes, glow(theme.lanes, theme)))
            return InTurn(*(Schedule((0, 0.5, cycle[0]), (0.3, 1, cycle[1])) for _ in range(rounds)))

        pairs = zip(self.sm.partitions, self.buses, strict=True)
        return Stagger((run(*pair) for pair in pairs if everywhere or pair[0] is self.entered), span=0.85)

    def round_trip(self, part: Partition) -> Motion:
        """Numbers go from the registers to the lanes, and the answers go back."""
        theme, lanes, registers = self.theme, centers(part.lanes), centers(part.register_cells)
        homes = registers[np.arange(len(lanes)) * len(registers) // len(lanes)]
        return InTurn(
            Scatter(homes, lanes, theme.on_chip, 7 * self.pixel),
            Scatter(lanes, homes, theme.text, 7 * self.pixel),
        )

    def signs(self) -> list[Shape]:
        """The × and = between the entered tensor core's matrices."""
        middles = centers(self.entered.tensor_cells).reshape(3, -1, 2).mean(axis=1)
        times, equals = (middles[:-1] + middles[1:]) / 2
        strokes = [(times, [(-1, -side), (1, side)]) for side in (-1.0, 1.0)]
        strokes += [(equals, [(-1, side), (1, side)]) for side in (-0.45, 0.45)]
        return [line(at + 5.5 * self.pixel * np.array(way), self.theme.text, 5) for at, way in strokes]

    def multiply(self, *parts: Partition) -> Motion:
        """In these tensor cores, a row and a column make each cell of the answer in turn."""
        theme = self.theme
        plain, lit, empty = rgba(theme.tint(theme.tensor, 0.7)), rgba(theme.text), rgba(theme.edge)
        side = math.isqrt(parts[0].tensor_cells.count // 3)

        def show(progress: float) -> None:
            colors, done = np.tile(plain, (3, side, side, 1)), int(progress * side**2)
            if progress < 1:
                row, column = divmod(done, side)
                colors[2].reshape(-1, 4)[done:] = empty
                colors[0, row] = colors[1, :, column] = colors[2, row, column] = lit
            for part in parts:
                part.tensor_cells.paint(colors.reshape(-1, 4))

        return Process(show)

    def share(self, targets: Things) -> tuple[Things, Motion]:
        """One number in the shared memory, with a line to each target, and copies of it on their way."""
        theme, cells = self.theme, self.sm.shared_cells.cells
        source = Box(*cells[2])
        ends = [box_of(target).at(1, 0.6) for target in targets]
        aside = 9 * self.pixel
        rim = box_of(self.sm.shared.frame).top - 7 * self.pixel
        ways = [
            [source.center, (source.center[0], rim), (x + aside, rim), (x + aside, y), (x - aside, y)]
            for x, y in ends
        ]
        marks = [rect(source, theme.text, radius=0), *(line(way, theme.link, 4) for way in ways)]
        size = self.pixel
        copies = Flow(ways, theme.text, speed=320 * size, spacing=170 * size, radius=9 * size)
        return marks, Schedule((0, 0.2, Draw(marks)), (0.15, 1, copies))

    @property
    def neighbour(self) -> Box:
        """The nearest other SM to one side, or where one would be."""
        others = (box for sm, box in enumerate(self.chip.sm_boxes) if sm != self.picked)
        x, y = self.tile.center
        return min(
            others,
            key=lambda box: abs(box.center[0] - x) + 10 * abs(box.center[1] - y),
            default=self.tile.moved(1.1 * self.tile.width),
        )

    def wall(self) -> Things:
        """An outline round the neighbour, and a bar between it and the entered SM."""
        pair = self.tile.union(self.neighbour)
        outline = rect(self.neighbour, stroke=self.theme.idle, radius=16 * self.pixel)
        return [outline, line([pair.at(0.5, 0), pair.at(0.5, 1)], self.theme.waste, 8)]

    def _away(self, *built: str) -> Motion:
        """Take off those of these things that have been built."""
        things = (vars(self).get(name, ()) for name in built)
        return Vanish([list(each.values()) if isinstance(each, dict) else each for each in things])


def _units(sm: Sm, partition: int) -> dict[str, Unit]:
    keys = "scheduler", "registers", "lanes", "tensor_core", "shared"
    return dict(zip(keys, [*sm.partitions[partition].units, sm.shared], strict=True))


def open_on_sm(stage: Stage[Any], journey: Journey) -> None:
    """The first picture of a chapter that follows one which ended on the whole SM."""
    stage.switch_to(journey)
    stage.cut_to(journey.sm)
    arriving = stage.carry_on(plans=journey.plans, sm=journey.sm, unit_names=journey.name())
    dark = Recolor(journey.chip.sms, stage.theme.panel)
    stage.play(arriving, Schedule((0, 0, dark)), Appear(journey.chip), stage.note("schematic"), seconds=0.6)
