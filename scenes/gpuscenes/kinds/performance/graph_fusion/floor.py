"""A graph's operations in a row on the chip, over its tensors in memory."""

import math

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit
from gpumodel.simulators.operator_graph import Graph, Kernel
from gpuscenes.geometry import Box, Point
from gpuscenes.parts.label import SMALL, Label, beside
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, arrow, line_curves, rect
from gpuscenes.theme import Theme

CHIP = Box(80, 390, 1760, 190)
MEMORY = Box(80, 650, 1760, 280)
_ROW = Box(190, 480, 1590, 64)
_LARGEST, _SMALLEST = 120, 6
_UPPER, _BUS, _LOWER = 724, 798, 866


class Floor:
    """Each result lies just right of the operation that makes it. Areas are in proportion to bytes."""

    def __init__(self, graph: Graph, element: Figure, theme: Theme) -> None:
        self._graph, self._theme = graph, theme
        steps = graph.operations
        self.slots = _ROW.columns(len(steps))
        self.nodes = [self._node(n) for n in range(len(steps))]
        centers = {step.output: (slot.right, _UPPER) for step, slot in zip(steps, self.slots, strict=True)}
        centers[steps[-1].output] = (self.slots[-1].right - 10, _UPPER)
        self.given = [name for name in graph.elements if name not in centers]
        for name in self.given:
            users = [slot for step, slot in zip(steps, self.slots, strict=True) if name in step.inputs]
            centers[name] = (_ROW.left, _BUS) if len(users) > 1 else (users[0].center[0], _LOWER)
        self.boxes, most = {}, max(graph.elements.values())
        for name, center in centers.items():
            side = max(_SMALLEST, _LARGEST * math.sqrt(graph.elements[name] / most))
            self.boxes[name] = Box.around(center, side, side)
        self.tensors = {
            name: self._tensor(box, graph.elements[name] * element) for name, box in self.boxes.items()
        }
        self.names = [
            beside(Label(name, theme.text, SMALL, "mono"), self.boxes[name], "left", 12)
            for name in self.given
        ]

    def color(self, operation: int) -> str:
        return self._theme.tensor if self._graph.operations[operation].multiply_adds else self._theme.lanes

    def edges(self) -> list[VGroup]:
        ends = zip(self.slots, self.slots[1:], strict=False)
        return [arrow([a.at(1, 0.5, dx=-18), b.at(0, 0.5, dx=19)], self._theme.text, 2) for a, b in ends]

    def frame(self, kernel: Kernel) -> Shape:
        box = self.slots[kernel.operations[0]].union(self.slots[kernel.operations[-1]]).inset(6, -16)
        color = self.color(kernel.operations[0])
        return layer(rect(box, self._theme.tint(color, 0.14), color, radius=14), BEHIND + 0.5)

    def reads(self, kernel: Kernel) -> list[list[Point]]:
        routes = []
        for name in kernel.reads:
            user = next(n for n in kernel.operations if name in self._graph.operations[n].inputs)
            box, (x, top) = self.boxes[name], self.slots[user].at(0.5, 1, dy=16)
            if name not in self.given:
                routes.append([box.at(0.5, 0), (x - 34, top)])
            elif box.center[0] == x:
                routes.append([box.at(0.5, 0), (x, top)])
            else:
                routes.append([box.at(1, 0.5), (x, _BUS), (x, top)])
        return routes

    def writes(self, kernel: Kernel) -> list[list[Point]]:
        steps = self._graph.operations
        makers = [n for n in kernel.operations if steps[n].output in kernel.writes]
        return [[self.slots[n].at(0.5, 1, 34, 16), self.boxes[steps[n].output].at(0.5, 0)] for n in makers]

    def roads(self, kernel: Kernel) -> Shape:
        curves = np.concatenate([line_curves(way) for way in self.reads(kernel) + self.writes(kernel)])
        return layer(Shape(curves, stroke=self._theme.tint(self._theme.link, 0.6), width=3), BEHIND + 0.4)

    def _tensor(self, box: Box, size: Figure) -> VGroup:
        theme = self._theme
        square = rect(box, theme.tint(theme.off_chip, 0.4), theme.off_chip, radius=3)
        words = "\n".join(number_and_unit(size.written("decimal"))) if box.width == _LARGEST else ""
        return VGroup(square, Label(words, theme.text, SMALL).inside(square))

    def _node(self, n: int) -> VGroup:
        color = self.color(n)
        pill = rect(self.slots[n].inset(19, 0), self._theme.tint(color, 0.3), color, radius=22)
        return VGroup(pill, Label(self._graph.operations[n].name, self._theme.text, SMALL).inside(pill))
