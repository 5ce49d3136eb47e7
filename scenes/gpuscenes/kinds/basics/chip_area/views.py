"""The two dies, the three things to spend them on, and why a CPU spends as it does."""

import math
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpumodel.printing import printed
from gpuscenes.diagrams.chips import Chip, cpu_chip, gpu_chip
from gpuscenes.diagrams.devices import memory_module
from gpuscenes.kinds.basics.chip_area.data import COLUMNS, ROLES, ChipAreaData, Role
from gpuscenes.kinds.basics.chip_area.floor import TiledDie, Tiles, color_of, sample
from gpuscenes.kinds.basics.chip_area.wafer import Wafer
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    Draw,
    Flow,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Stage,
    Things,
    Together,
    View,
    above,
    around,
    arrow,
    below,
    box_of,
    column,
    dot,
    ease,
    fine,
    line,
    paint,
    rect,
    right_of,
    row,
)
from gpuscenes.parts.label import FIGURE, HERO
from gpuscenes.parts.layout import Edge
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves

_CPU, _GPU = (Box.around(half.at(0.5, 0.43), 820, 502) for half in CONTENT.columns(2, APART))
_GUESSES = (1, 0, 0, 1)
_ORDERED_ROWS = 3
_NAME_SIDES: dict[Role, Edge] = {"control": "left", "arithmetic": "left", "cache": "center"}


class Blanks(View[ChipAreaData]):
    def __init__(self, stage: Stage[ChipAreaData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.wafer = Wafer(CONTENT.center, CONTENT.height / 2, theme)
        places = [
            Box.around(side.center, 0.54 * _CPU.width, 0.54 * _CPU.height) for side in CONTENT.columns(4)[::3]
        ]
        sites = [
            min(self.wafer.dies, key=lambda box: math.dist(box.center, place.center)) for place in places
        ]
        self.chosen = [rect(site, theme.text) for site in sites]
        self.holes = [rect(site, theme.background, theme.text, width=3) for site in sites]
        self.dies = [TiledDie(place, theme).blank for place in places]
        paint([die[-1] for die in self.dies], theme.idle)


class Parts(View[ChipAreaData]):
    """One large tile of each kind, wired as they work together."""

    def __init__(self, stage: Stage[ChipAreaData]) -> None:
        super().__init__(stage)
        self.tiles: dict[Role, VGroup] = {}
        self._boxes: dict[Role, Box] = {}
        for role, place in zip(ROLES, CONTENT.columns(3), strict=True):
            self._boxes[role] = box = Box.around(place.at(0.5, 0.45), 380, 380)
            words = column(
                self.text.figure(role, color_of(role, self.theme)), self.text.name(f"{role}_job"), gap=4
            )
            self.tiles[role] = VGroup(sample(role, box, self.theme), below(words, box, NEAR))

    def bring(self, role: Role) -> Motion:
        return Together(Grow(self.tiles[role][0]), Appear(self.tiles[role][1]))

    def feed(self, role: Role) -> Motion:
        """An order, or two numbers, pass from this tile to the arithmetic."""
        route, side, color = self._route(role), int(role == "control"), color_of(role, self.theme)
        way, values = arrow(route, color, 8), list_sum(1)
        text = self.word("order") if side else f"{values.a[0]}, {values.b[0]}"
        load = above(Label(text, color, FIGURE, "mono", max_width=box_of(way).width - NEAR), way)
        return InTurn(Draw(way), Appear(load, offset=(60 - 120 * side, 0)))

    def run(self) -> Motion:
        fed: tuple[Role, ...] = "control", "cache"
        return Together(*(Flow([self._route(role)], color_of(role, self.theme), radius=10) for role in fed))

    def _route(self, role: Role) -> list[Point]:
        side = int(role == "control")
        return [self._boxes[role].at(side, 0.5), self._boxes["arithmetic"].at(1 - side, 0.5)]

    def answer(self) -> Motion:
        total = Label(str(list_sum(1).c[0]), self.theme.lanes, FIGURE, "mono")
        return Appear(above(total, self._boxes["arithmetic"], 8), offset=(0, 16))


class Dies(View[ChipAreaData]):
    """Until the GPU's turn comes, its place holds the reasons for the CPU's choices."""

    def __init__(self, stage: Stage[ChipAreaData]) -> None:
        super().__init__(stage)
        self.cpu_die, self.gpu_die = TiledDie(_CPU, self.theme), TiledDie(_GPU, self.theme)
        self.cpu_name = above(self.text.figure("cpu"), self.cpu_die, 0)
        self.gpu_name = above(self.text.figure("gpu"), self.gpu_die, 0)

    def pave_cpu(self, role: Role) -> Motion:
        return self.cpu_die.pave(self.data.cpu_plan.roles, role)

    def pave_gpu(self, role: Role) -> Motion:
        return self.gpu_die.pave(self.data.gpu_plan.roles, role)

    def name(self, role: Role, die: TiledDie) -> VGroup:
        return VGroup(
            below(self.text.heading(role, color_of(role, self.theme)), die, align=_NAME_SIDES[role])
        )

    @cached_property
    def forks(self) -> VGroup:
        """The ways that a program might go, and the one that control guesses."""
        room = _GPU.inset(APART, 0)
        levels = [
            [room.at((way + 0.5) / 2**depth, depth / len(_GUESSES)) for way in range(2**depth)]
            for depth in range(len(_GUESSES) + 1)
        ]
        ways = [
            line_curves([before[way // 2], end])
            for before, after in pairwise(levels)
            for way, end in enumerate(after)
        ]
        taken = accumulate(_GUESSES, lambda way, turn: 2 * way + turn, initial=0)
        self._guess = [level[way] for level, way in zip(levels, taken, strict=True)]
        return VGroup(
            VGroup(
                Shape(np.concatenate(ways), stroke=self.theme.idle, width=6),
                above(self.text.name("ways"), room, NEAR),
            ),
            line(self._guess, self.theme.control, 12),
            dot(self._guess[0], 16, self.theme.text),
            below(self.text.heading("guess", self.theme.control), Box.around(self._guess[-1], 1, 1), NEAR),
        )

    def guess(self) -> Motion:
        _, path, runner, name = self.forks
        following = Together(Appear(runner, name), Glide(runner, self._guess[-1], via=self._guess[1:-1]))
        return InTurn(Draw(path), following)

    @cached_property
    def far_memory(self) -> VGroup:
        stick = memory_module(Box.around(_GPU.at(0.72, 0.5), 440, 170), self.theme)
        road = line([box_of(stick).at(0, 0.5), _CPU.at(1, 0.5)], self.theme.tint(self.theme.link, 0.3), 26)
        name, wait = self.text.heading("memory", self.theme.off_chip), self.text.name("far", self.theme.link)
        return VGroup(road, stick, above(name, stick), below(wait, road, NEAR))

    def crawl(self) -> Motion:
        road = box_of(self.far_memory[0])
        return Flow([[road.at(1, 0.5), road.at(0, 0.5)]], self.theme.link, speed=70, spacing=170, radius=11)

    def first_tiles(self) -> list[Tiles]:
        """The CPU's first tile of each kind."""
        return [
            sample(role, self.cpu_die.tile(self.data.cpu_plan.roles.index(role)), self.theme)
            for role in ROLES
        ]

    @property
    def corner(self) -> Box:
        """A few of the GPU's rows, from their control to their last adder."""
        return around(
            self.gpu_die.cells[0], self.gpu_die.cells[(_ORDERED_ROWS - 1) * COLUMNS + COLUMNS // 2 - 3]
        )

    def order(self) -> tuple[Things, Motion]:
        """Row by row, control gives the order to multiply, and all its adders obey together."""
        die, roles, theme = self.gpu_die, self.data.gpu_plan.roles, self.theme
        rows, columns = np.divmod(np.arange(len(roles)), COLUMNS)
        things: list[Things] = []
        orders = []
        for number in range(_ORDERED_ROWS):
            half = range(number * COLUMNS, number * COLUMNS + COLUMNS // 2)
            crew = around(*(die.cells[tile] for tile in half if roles[tile] != "cache"), margin=1)
            ring = layer(rect(crew, stroke=theme.control, width=2.5, radius=5), IN_FLIGHT)

            def obey(amount: float, number: int = number) -> None:
                die.multiply(np.clip(number + amount - rows, 0, 1) * (columns < COLUMNS // 2))

            order = right_of(fine(Label(self.word("same_order"), theme.control, 14, "bold")), crew, 8)
            word = [
                layer(
                    rect(
                        Box(crew.right + 1, crew.top, 3 * crew.height, crew.height),
                        theme.background,
                        radius=0,
                    ),
                    IN_FLIGHT,
                ),
                order,
            ]
            things += [ring, word]
            orders.append(
                InTurn(Together(Grow(ring, origin=crew.at(0, 0.5)), Appear(word)), Process(obey, ease))
            )
        return things, InTurn(*orders)

    def stand_down(self) -> Motion:
        return Do(lambda: self.gpu_die.multiply(np.zeros(len(self.gpu_die.cells))))

    @cached_property
    def first_lane(self) -> Shape:
        """A ring round the lowest of the GPU's adders on its left."""
        roles = self.data.gpu_plan.roles
        tile = roles.index("arithmetic", len(roles) - COLUMNS)
        return rect(self.gpu_die.cells[tile].inset(-4), stroke=self.theme.text, width=6)

    def shares(self) -> list[VGroup]:
        plans = (self.cpu_die, self.data.cpu_plan), (self.gpu_die, self.data.gpu_plan)
        return [
            VGroup(
                below(self.text.heading("share", self.theme.lanes, share=plan.arithmetic), die, align="left")
            )
            for die, plan in plans
        ]


class RealChips(View[ChipAreaData]):
    """Both chips again, with every lane drawn and counted."""

    def __init__(self, stage: Stage[ChipAreaData]) -> None:
        super().__init__(stage)
        theme, cpu = self.theme, stage.model.cpu
        self.chips: list[Chip] = [cpu_chip(_CPU, cpu, theme), gpu_chip(_GPU, self.gpu, theme)]
        self.one_core = min(self.chips[0].units, key=lambda core: math.dist(core.center, _CPU.center))
        self.counts = [
            below(row(Label(printed(lanes), theme.lanes, HERO * 0.9, "bold"), self.text.name(key)), box, NEAR)
            for box, lanes, key in (
                (_CPU, cpu.fp32_lanes, "cpu_lanes"),
                (_GPU, self.gpu.fp32_lanes, "gpu_lanes"),
            )
        ]
