"""The two chips with every lane drawn, so that a job can be seen to fill them."""

import math

import numpy as np
from manim import VGroup

from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.host import Cpu
from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import paint
from gpuscenes.parts.shapes import Shape, line_curves, rect, rect_curves
from gpuscenes.theme import Theme, rgb


class Chip(VGroup):
    """`units` are the first places of its cores, or of its SMs."""

    def __init__(self, outline: Shape, parts: VGroup, units: list[Box], lanes: Field, theme: Theme) -> None:
        self.units = units
        self.outline, self.parts, self.lanes = outline, parts, lanes
        self._busy, self._idle = rgb(theme.lanes), rgb(theme.tint(theme.lanes, 0.24))
        super().__init__(outline, parts, lanes)

    def fill(self, tasks: float) -> None:
        """Light one lane for each task, as far as they go."""
        self.lanes.paint(
            np.where(np.arange(self.lanes.count)[:, None] < round(tasks), self._busy, self._idle)
        )


def cpu_chip(box: Box, cpu: Cpu, theme: Theme) -> Chip:
    """Each core has control, cache and lanes of its own."""
    cores = box.inset(16).packed(int(cpu.cores), 8, 1.3)
    count = int(cpu.lanes_per_core)
    control, cache, beds = [], [], []
    for core in cores:
        upper, bed = core.inset(core.height / 16).rows((4, 1), core.height / 20)
        left, right = upper.columns(2, core.height / 20)
        control.append(rect_curves(left, 3))
        cache.append(rect_curves(right, 3))
        beds.append(bed)
    rows = math.ceil(math.sqrt(count / 8))
    cells = subdivide(beds, rows, math.ceil(count / rows), beds[0].height / rows / 5)
    parts = VGroup(
        Shape(np.concatenate([rect_curves(core) for core in cores]), theme.panel, theme.edge),
        Shape(np.concatenate(control), theme.tint(theme.control, 0.55)),
        Shape(np.concatenate(cache), theme.tint(theme.on_chip, 0.4)),
    )
    lanes = Field(cells.reshape(len(cores), -1, 4)[:, :count].reshape(-1, 4), theme.lanes)
    return Chip(rect(box, theme.background, theme.control, width=3, radius=14), parts, cores, lanes, theme)


def gpu_chip(box: Box, gpu: Gpu, theme: Theme) -> Chip:
    die = Die(box, gpu, theme, memory=False)
    outline = paint(die.silicon, stroke=theme.lanes, width=3)
    tops = [line_curves([sm.at(0.06, 0), sm.at(0.94, 0)]) for sm in die.sm_boxes]
    control = Shape(np.concatenate(tops), stroke=theme.tint(theme.control, 0.7), width=2)
    return Chip(outline, VGroup(*die.gpcs, *die.disabled, die.l2, control), die.sm_boxes, die.lanes(), theme)
