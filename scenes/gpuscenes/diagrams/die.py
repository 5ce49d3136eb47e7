"""The GPU's package: a die of SMs around the L2 cache, with main memory on either side."""

import math

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpumodel.hardware.gpu import Gpu
from gpuscenes.geometry import Box, Point
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, Label
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, line_curves, rect
from gpuscenes.theme import Theme

FULL_SIZE = Box(80, 160, 1250, 770)
"""The place of a die that is the main picture, which leaves a column for arithmetic on its right."""

_SM_ASPECT = 1.4
_RESTING = 0.55


def resting(theme: Theme) -> str:
    """The colour of an SM or a lane that is not at work."""
    return theme.tint(theme.lanes, _RESTING)


class Die(VGroup):
    """Drawn without words, at any size; it looks best about 1.6 times as wide as high.

    `sms` are the enabled SMs, GPC by GPC. With `memory=False` the silicon alone fills the box.
    """

    def __init__(self, box: Box, gpu: Gpu, theme: Theme, *, memory: bool = True) -> None:
        self._gpu, self._theme = gpu, theme
        self._scale = scale = min(box.width / FULL_SIZE.width, box.height / FULL_SIZE.height)
        self.stacks: list[Shape] = []
        self.unused: list[Shape] = []
        self.wires: list[Shape] = []
        self.package = self._rect(box, theme.panel, theme.edge, 22)
        left, middle, right = box.inset(28 * scale).columns((1, 5.4, 1), 30 * scale)
        silicon = middle if memory else box
        self.silicon = self._rect(silicon, theme.background, theme.idle, 12)
        upper, l2, lower = silicon.inset(14 * scale).rows((3.3, 1, 3.3), 14 * scale)
        self.l2 = self._rect(l2, theme.tint(theme.on_chip, 0.22), theme.on_chip, 8)
        self._lay_sms(upper, lower)
        if memory:
            self._lay_memory(left, right, silicon)
        self.memory = VGroup(*self.wires, *self.stacks, *self.unused)
        self.chip = VGroup(self.silicon, *self.gpcs, *self.sms, *self.disabled, self.l2)
        super().__init__(*([self.package, self.memory] if memory else []), self.chip)

    @property
    def sm_boxes(self) -> list[Box]:
        """Where the enabled SMs are now, after any move or zoom."""
        return [box_of(sm) for sm in self.sms]

    def lanes(self, colors: ArrayLike | None = None) -> Field:
        """Every lane, over its SM: cell `lanes per SM × sm + lane`. Darken `sms` to let them show."""
        count, boxes = int(self._gpu.sm.fp32_lanes), self.sm_boxes
        inner = [box.inset(0.05 * min(box.width, box.height)) for box in boxes]
        sample = inner[0].packed(count)
        columns = sum(cell.top == sample[0].top for cell in sample)
        rows = math.ceil(count / columns)
        cells = subdivide(inner, rows, columns, 0.25 * min(sample[0].width, sample[0].height))
        cells = cells.reshape(len(boxes), -1, 4)[:, :count].reshape(-1, 4)
        return Field(cells, self._theme.lanes if colors is None else colors)

    def stack_labels(self, kind: str, capacity: str) -> list[Label]:
        """Words for each stack or chip in use, on two lines where there is room."""
        labels = []
        for stack in self.stacks:
            box = box_of(stack)
            if box.height < 84:
                labels.append(self._named(stack, capacity, self._theme.text))
                continue
            name, size = self._named(stack, kind, self._theme.off_chip), Label(capacity, self._theme.text, 28)
            size.holder = stack
            labels += [name.at(box.at(0.5, 0.5, dy=-19)), size.at(box.at(0.5, 0.5, dy=21))]
        return labels

    def unused_labels(self, text: str) -> list[Label]:
        return [Label(text, self._theme.secondary, 26).inside(site) for site in self.unused]

    def l2_label(self, text: str) -> Label:
        return self._named(self.l2, text, self._theme.on_chip)

    def memory_routes(self) -> list[list[Point]]:
        """For each stack or chip, a way along its wires and the die's rim to the near end of the L2 cache."""
        silicon, l2 = box_of(self.silicon), box_of(self.l2)
        routes = []
        for box in map(box_of, self.stacks):
            side = int(box.left > silicon.left)
            rim, y = (silicon.at(side, 0)[0] + l2.at(side, 0)[0]) / 2, box.center[1]
            end = l2.at(0.8 if side else 0.2, 0.5)
            routes.append([box.at(1 - side, 0.5), (rim, y), (rim, end[1]), end])
        return routes

    def sm_route(self, sm: int) -> list[Point]:
        """The way from the L2 cache's near edge to one SM."""
        l2, (x, y) = box_of(self.l2), box_of(self.sms[sm]).center
        return [(x, l2.top if y < l2.top else l2.bottom), (x, y)]

    def _named(self, shape: Shape, text: str, color: str) -> Label:
        return Label(text, color, BODY, "bold", max_width=box_of(shape).width - 20).inside(shape)

    def _rect(self, box: Box, fill: str, stroke: str, radius: float) -> Shape:
        return rect(box, fill, stroke, width=max(1, 2 * self._scale), radius=radius * self._scale)

    def _lay_sms(self, upper: Box, lower: Box) -> None:
        theme, scale = self._theme, self._scale
        sites, enabled = self._gpu.die.sites_by_gpc, self._gpu.die.enabled_by_gpc
        across = math.ceil(len(sites) / 2)
        places = [*upper.columns(across, 10 * scale), *lower.columns(across, 10 * scale)]
        self.gpcs: list[Shape] = []
        self.sms: list[Shape] = []
        self.disabled: list[Shape] = []
        self.sms_by_gpc: list[list[Shape]] = []
        for place, built, working in zip(places, sites, enabled, strict=False):
            self.gpcs.append(rect(place, theme.panel, radius=8 * scale))
            cells = place.inset(8 * scale).packed(max(sites), 5 * scale, _SM_ASPECT)[:built]
            self.sms_by_gpc.append([rect(cell, resting(theme), radius=4 * scale) for cell in cells[:working]])
            self.sms += self.sms_by_gpc[-1]
            self.disabled += [self._rect(cell, theme.panel, theme.idle, 4) for cell in cells[working:]]

    def _lay_memory(self, left: Box, right: Box, silicon: Box) -> None:
        theme, memory = self._theme, self._gpu.memory
        sites, used = int(memory.sites), int(memory.stacks)
        down = math.ceil(sites / 2)
        gap = (22 if down < 5 else 12) * self._scale
        places = [*left.rows(down, gap), *right.rows(down, gap)][:sites]
        self.unused = [self._rect(place, theme.panel, theme.idle, 8) for place in places[used:]]
        strands = max(2, 27 // down) if self._gpu.has_hbm else 2
        for place in places[:used]:
            self.stacks.append(self._rect(place, theme.tint(theme.off_chip, 0.2), theme.off_chip, 8))
            ends = (place.right, silicon.left) if place.left < silicon.left else (silicon.right, place.left)
            heights = place.top + place.height * np.linspace(0.2, 0.8, strands + 2)[1:-1]
            curves = np.concatenate([line_curves([(x, y) for x in ends]) for y in heights])
            self.wires.append(Shape(curves, stroke=theme.off_chip, width=max(0.5, 3 * self._scale)))
