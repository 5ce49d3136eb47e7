"""Two equal dies are paved with control, cache and arithmetic."""

import math
from itertools import accumulate, pairwise

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import CONTENT, Box, Point
from gpuscenes.kinds.basics.chip_area.data import COLUMNS, ChipAreaData, FloorPlan, Role
from gpuscenes.kinds.basics.chip_area.floor import TiledDie, color_of, sample
from gpuscenes.kinds.basics.chip_area.wafer import Wafer
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send, Zoom
from gpuscenes.parts.label import BODY, LARGE, beside
from gpuscenes.parts.paint import refit
from gpuscenes.parts.shapes import Shape, dot, line, line_curves, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_CPU, _GPU = Box(94, 226, 820, 502), Box(1006, 226, 820, 502)
_ASIDE = [Box.around((x, CONTENT.center[1]), 0.55 * _CPU.width, 0.55 * _CPU.height) for x in (316, 1604)]
"""Where the dies wait, on either side of the wafer and then of the menu of tiles."""
_MENU = Box(640, 190, 680, 710)
_KEY_ORDER: tuple[Role, ...] = ("arithmetic", "control", "cache")
_GUESSES = (1, 0, 0, 1)
_KEY = Box(94, 826, 1732, 100)


class Drawing(Stage[ChipAreaData]):
    def dies(self) -> None:
        theme = self.theme
        self.cpu_die, self.gpu_die = TiledDie(_CPU, theme), TiledDie(_GPU, theme)
        self.wafer = wafer = Wafer(CONTENT.center, CONTENT.height / 2, theme)
        self.play(Appear(wafer.disc), Stagger(map(Appear, wafer.bands)), self.note("schematic"), seconds=1.5)
        self.linger(0.5, fills=True)
        dies = self.cpu_die, self.gpu_die
        sites = [min(wafer.dies, key=lambda box: math.dist(box.center, place.center)) for place in _ASIDE]
        holes = [rect(site, theme.background, theme.text, width=3) for site in sites]
        blanks = [rect(place, theme.panel, theme.text) for place in _ASIDE]
        for die, place in zip(dies, _ASIDE, strict=True):
            refit(die, die.box, place)
        self.play(Appear(holes), seconds=0.6)
        self.play(Send(holes, blanks), seconds=1.2)
        self.play(Appear(dies), Vanish(blanks), seconds=0.6)

    def parts(self) -> None:
        self.play(Vanish(self.picture(but=[self.cpu_die, self.gpu_die])), seconds=0.5)
        self.menu = []
        for role, place in zip(_KEY_ORDER, _MENU.rows(3, 50), strict=True):
            self.menu.append(entry := self._entry(role, place, 1.3))
            self.play(Grow(entry[0]), Appear(entry[1], entry[2], offset=(-20, 0)))
            self.linger(1, fills=True)

    def cpu_control(self) -> None:
        self.key = {
            role: self._entry(role, place) for role, place in zip(_KEY_ORDER, _KEY.columns(3), strict=True)
        }
        self.play(
            Morph(self.menu, self.key.values()),
            Zoom(self.cpu_die, _ASIDE[0], _CPU),
            Zoom(self.gpu_die, _ASIDE[1], _GPU),
        )
        self.play(Appear(beside(self.label("cpu", size=LARGE, face="bold"), _CPU, "above", 30)), seconds=0.4)
        self.play(self._pave(self.cpu_die, self.data.cpu_plan, "control"), seconds=2, fills=True)
        forks, guess = self._forks()
        runner = dot(guess[0], 13, self.theme.text)
        self.guessing = [forks, line(guess, self.theme.control, 9), runner]
        self.play(Appear(forks), seconds=0.5)
        self.play(Draw(self.guessing[1]), seconds=1.2, fills=True)
        self.play(Appear(runner), Glide(runner, guess[-1], via=guess[1:-1]), seconds=1.2, fills=True)

    def cpu_rest(self) -> None:
        plan = self.data.cpu_plan
        self.play(Vanish(self.guessing), seconds=0.4)
        self.play(self._pave(self.cpu_die, plan, "cache"), seconds=3, fills=True)
        self.play(self._pave(self.cpu_die, plan, "arithmetic"), seconds=1.5, fills=True)

    def gpu_lanes(self) -> None:
        plan, die = self.data.gpu_plan, self.gpu_die
        self.play(Appear(beside(self.label("gpu", size=LARGE, face="bold"), _GPU, "above", 30)))
        self.play(self._pave(die, plan, "arithmetic"), seconds=2.5, fills=True)

    def gpu_control(self) -> None:
        plan, die = self.data.gpu_plan, self.gpu_die
        routes = self._orders(die, plan)
        wires = [line(route, self.theme.control, 3) for route in routes]
        self.play(self._pave(die, plan, "control"), seconds=1.2)
        self.play(Dim(die.tiles["arithmetic"].squares, level=0.45), Draw(wires), seconds=0.8)
        self.play(Flow(routes, self.theme.text, speed=130, spacing=110), seconds=2.5, fills=True)
        self.play(Dim(die.tiles["arithmetic"].squares, level=1), Vanish(wires), seconds=0.5)

    def shares(self) -> None:
        self.play(self._pave(self.gpu_die, self.data.gpu_plan, "cache"), seconds=2, fills=True)
        dies = (self.cpu_die, self.gpu_die)
        self.others = [[die.tiles[role], die.bar[role]] for die in dies for role in ("control", "cache")]
        self.play(Dim(self.others), seconds=1)
        self.play(Pulse([die.bar["arithmetic"] for die in dies], self.theme.text), seconds=1.2)

    def lanes(self) -> None:
        theme = self.theme
        self.counts = [
            Readout((box.left, 912), printed(count), self.word(key), theme.lanes, theme.secondary)
            for box, count, key in (
                (_CPU, self.model.cpu.fp32_lanes, "cpu_lanes"),
                (_GPU, self.gpu.fp32_lanes, "gpu_lanes"),
            )
        ]
        self.play(Swap(self.key.values(), self.counts[0]), seconds=1.5)
        self.linger(2, fills=True)
        self.play(Appear(self.counts[1], offset=(-20, 0)))
        self.linger(0.5, fills=True)

    def closer(self) -> None:
        """One tile of each kind is lifted out."""
        die, plan = self.cpu_die, self.data.cpu_plan
        places = [Box.around(place.center, 380, 380) for place in Box(160, 300, 1600, 420).columns(3)]
        small = [sample(role, die.cells[plan.roles.index(role)], self.theme) for role in _KEY_ORDER]
        self.put(small)
        self.play(Vanish(self.picture(but=small)), seconds=0.8)
        lifts = []
        for role, tile, place in zip(_KEY_ORDER, small, places, strict=True):
            name = beside(self.label(role, color_of(role, self.theme), 54, "bold"), place, "below", 44)
            lift = Together(Send(tile, sample(role, place, self.theme)), Vanish(tile))
            lifts.append(InTurn(lift, Appear(name), shares=(3, 1)))
        self.play(Stagger(lifts, span=0.6), seconds=2.5)

    def _entry(self, role: Role, place: Box, scale: float = 1) -> VGroup:
        """A tile as tall as `place`, its name and its job."""
        box, theme = Box(place.left, place.top, place.height, place.height), self.theme
        name = self.label(role, color_of(role, theme), LARGE * scale, "bold")
        job = self.label(f"{role}_job", theme.secondary, BODY * scale)
        return VGroup(
            sample(role, box, theme),
            name.at(box.at(1, 0.5, 24, -25 * scale), "left"),
            job.at(box.at(1, 0.5, 24, 25 * scale), "left"),
        )

    def _pave(self, die: TiledDie, plan: FloorPlan, role: Role) -> Motion:
        return Together(die.pave(plan.roles, role), Pulse(self.key[role][0][0], stroke=self.theme.text))

    def _forks(self) -> tuple[Shape, list[Point]]:
        """The ways that a program might go, and the one that control guesses."""
        room = Box.around(_CPU.center, 400, _CPU.height - 90)
        levels = [
            [room.at((way + 0.5) / 2**depth, 1 - depth / len(_GUESSES)) for way in range(2**depth)]
            for depth in range(len(_GUESSES) + 1)
        ]
        ways = [
            line_curves([lower[way // 2], end])
            for lower, upper in pairwise(levels)
            for way, end in enumerate(upper)
        ]
        taken = accumulate(_GUESSES, lambda way, turn: 2 * way + turn, initial=0)
        guess = [level[way] for level, way in zip(levels, taken, strict=True)]
        return Shape(np.concatenate(ways), stroke=self.theme.idle, width=5), guess

    def _orders(self, die: TiledDie, plan: FloorPlan) -> list[list[Point]]:
        """Along each row, from its control at the die's side to its last adder."""
        routes = []
        for start in range(0, len(plan.roles), COLUMNS):
            row = range(start, start + COLUMNS)
            for half in (row[: COLUMNS // 2], row[: COLUMNS // 2 - 1 : -1]):
                if lanes := [tile for tile in half if plan.roles[tile] == "arithmetic"]:
                    routes.append([die.cells[half[0]].center, die.cells[lanes[-1]].center])
        return routes
