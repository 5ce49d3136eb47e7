"""Warps whose paths lie one under another, each as tall as the time that it takes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.threads.simt.data import SimtData
from gpuscenes.kinds.threads.simt.runs import WarpRun
from gpuscenes.kinds.threads.simt.table import VALUES, Values
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    InTurn,
    Label,
    Motion,
    Recolor,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    below,
    dashed,
    left_of,
    line,
)
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.paint import IN_FLIGHT, layer, set_veil
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import Theme

_SEAM = 5
_CLOCK, _ROOM = CONTENT.columns((1, 17), gap=TIGHT)
_PATHS = replace(_ROOM, top=VALUES.bottom + APART, height=CONTENT.bottom - VALUES.bottom - APART)
_GUTTER = 125


class Slabs(VGroup):
    """The paths start at the top of `box` and take its width. `heights` are in pixels."""

    def __init__(
        self, box: Box, masks: Sequence[Sequence[bool]], heights: Sequence[float], theme: Theme
    ) -> None:
        self.box = replace(box, height=sum(heights))
        self.places = [place.inset(0, _SEAM) for place in self.box.rows(heights)]
        self.slabs = [
            Warp(place, len(mask), theme, by_mask(mask))
            for place, mask in zip(self.places, masks, strict=True)
        ]
        super().__init__(*self.slabs)

    def run(self) -> Motion:
        """Each path comes on in turn, growing downwards."""
        set_veil(self, 0)
        turns: list[Motion] = [Appear(self)]
        shares = [0.0]
        for slab, place in zip(self.slabs, self.places, strict=True):
            slab.fit(replace(place, height=_SEAM))
            turns += [Dim(slab, level=1), slab.reshape(place)]
            shares += [0.1 * place.height, place.height]
        return InTurn(*turns, shares=shares)

    @property
    def idle(self) -> list[Shape]:
        return [
            c
            for each in self.slabs
            for c, state in zip(each.cells, each.states, strict=True)
            if state == "masked"
        ]


def time_arrow(view: View[SimtData], beside: Box) -> VGroup:
    x = _CLOCK.center[0]
    shaft = arrow([(x, beside.top), (x, beside.bottom)], view.theme.secondary)
    return VGroup(shaft, above(view.text.caption("time", width=_CLOCK.width + NEAR), shaft))


class Warps(View[SimtData]):
    """Warps side by side, each under its values."""

    def __init__(self, stage: Stage[SimtData], runs: Sequence[WarpRun]) -> None:
        super().__init__(stage)
        scale = _PATHS.height / sum(path.cost for path in self.data.mixed.paths)
        self.paths = [
            Slabs(
                replace(place, left=place.left + _GUTTER, width=place.width - _GUTTER),
                [path.mask for path in run.paths],
                [path.cost * scale for path in run.paths],
                self.theme,
            )
            for run, place in zip(runs, _PATHS.columns(len(runs), NEAR + TIGHT), strict=True)
        ]
        cells = [cell for each in self.paths for cell in each.slabs[0].boxes]
        self.values = Values(cells, [value for run in runs for value in run.x], self.theme.off_chip)
        self.clock = time_arrow(self, _PATHS)
        first = self.data.mixed.paths[0].line
        self.path_names = [
            left_of(
                Label(
                    self.word("first_path" if path.line == first else "second_path"),
                    self.theme.text,
                    LARGE + 2,
                    "mono",
                    max_width=_GUTTER - NEAR,
                ),
                place,
            )
            for run, each in zip(runs, self.paths, strict=True)
            for path, place in zip(run.paths, each.places, strict=True)
        ]
        self.names = [
            above(self.text.name("warp", number=n), each.box, 4) for n, each in enumerate(self.paths)
        ]

    def shade_waste(self) -> Motion:
        return Stagger(
            Recolor(cell, self.theme.tint(self.theme.waste, 0.4), self.theme.waste)
            for each in self.paths
            for cell in each.idle
        )

    def rerun(self, run: WarpRun) -> Motion:
        """The first warp takes other values, and its masks follow."""
        pairs = zip(self.paths[0].slabs, run.paths, strict=True)
        return InTurn(
            self.values.change(run.x), Together(*(slab.turn(by_mask(path.mask)) for slab, path in pairs))
        )

    def saving(self) -> VGroup:
        """The time that two paths would still be taking."""
        used = around(*(each.box for each in self.paths))
        spare = Box.spanning([used.at(0, 1, dy=TIGHT), _PATHS.at(1, 1)])
        edge = dashed(
            [spare.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))], self.theme.idle, 3
        )
        return VGroup(edge, self.text.figure("saved", self.theme.lanes).at(spare.center))


class Race(View[SimtData]):
    """Warps that split more and more ways, on one clock."""

    def __init__(self, stage: Stage[SimtData]) -> None:
        super().__init__(stage)
        splits, room = self.data.splits, _ROOM.inset(0, APART + 8)
        self._unit = room.height / float(splits[-1].slowdown)
        places = room.columns(len(splits), APART * 0.7)
        self.warps = [
            Slabs(place, each.masks, [self._unit] * each.paths, self.theme)
            for each, place in zip(splits, places, strict=True)
        ]
        self.heads = [
            above(self.text.heading("paths", paths=each.paths), place)
            for each, place in zip(splits, places, strict=True)
        ]
        self.clock = time_arrow(self, room)
        self.corner = Box.spanning([places[0].at(0, 0.55), places[1].at(1, 1)])

    @cached_property
    def factors(self) -> list[Label]:
        return [
            self._factor(each.box, float(split.slowdown))
            for each, split in zip(self.warps, self.data.splits, strict=True)
        ]

    def _factor(self, box: Box, factor: float, *, measured: bool = False) -> Label:
        color = self.theme.text if measured else self.theme.waste if factor > 1 else self.theme.lanes
        return below(
            self.text.figure("slowdown", color, factor=float(f"{factor:.2g}")),
            box,
            8,
            "right" if measured else "left",
        )

    def run(self) -> Motion:
        end = len(self.warps[-1].slabs)
        return Together(
            *(
                InTurn(
                    each.run(), Appear(factor), Motion(), shares=(len(each.slabs), 0.6, end - len(each.slabs))
                )
                for each, factor in zip(self.warps, self.factors, strict=True)
            )
        )

    @cached_property
    def marks(self) -> list[VGroup]:
        return self._marks(
            [float(split.inside_warps) for split in self.data.measured], [each.box for each in self.warps]
        )

    def _marks(self, factors: list[float], boxes: list[Box]) -> list[VGroup]:
        marks = []
        for box, factor in zip(boxes, factors, strict=False):
            reach = replace(box, height=factor * self._unit).inset(-10, 0)
            rule = layer(line([reach.at(0, 1), reach.at(1, 1)], self.theme.text, 7), IN_FLIGHT)
            marks.append(VGroup(rule, self._factor(box, factor, measured=True)))
        return marks

    def agree(self) -> Motion:
        """Each warp keeps one path, and what it no longer runs is left as an outline."""
        tops = [replace(each.box, height=self._unit) for each in self.warps]
        marks = self._marks([float(split.between_warps) for split in self.data.measured], tops)
        edges = (each.box.inset(-14, -6) for each in self.warps[1:])
        ghosts = [dashed([b.at(0, 0), b.at(0, 1), b.at(1, 1), b.at(1, 0)], self.theme.idle) for b in edges]
        folding = (
            InTurn(slab.reshape(each.places[0]), Vanish(slab), shares=(4, 1))
            for each in self.warps
            for slab in each.slabs[1:]
        )
        saved = self.text.heading("saved", self.theme.lanes, width=tops[-1].width).at(
            self.warps[-1].box.center
        )
        return InTurn(
            Vanish(self.factors, vars(self).get("marks", ())),
            Together(*folding, *(each.slabs[0].turn("working") for each in self.warps)),
            Appear(ghosts, saved, marks or [self._factor(top, 1) for top in tops]),
            shares=(1, 4, 1.5),
        )
