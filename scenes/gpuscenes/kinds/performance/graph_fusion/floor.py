"""A graph's operations in a row on the chip, over its tensors in memory."""

import math

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit
from gpumodel.simulators.operator_graph import Kernel
from gpuscenes.kinds.performance.graph_fusion.data import GraphFusionData, Run
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Point,
    Stage,
    View,
    arrow,
    dashed,
    fit,
    left_of,
    panel,
    rect,
)
from gpuscenes.parts.label import BODY, LARGE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, line_curves

_CHIP, _MEMORY = CONTENT.rows((1, 1.5), 3 * NEAR)
CODE = Box(CONTENT.left + 8 * NEAR, _CHIP.top - 440, CONTENT.width - 16 * NEAR, 400)
"""Above the floor, where the camera starts."""
_ROW = Box(_CHIP.left + 100, _CHIP.top + 140, _CHIP.width - 150, 90)
_LARGEST, _SMALLEST = 136, 6
_UPPER, _BUS, _LOWER = (_MEMORY.at(0, share)[1] for share in (0.24, 0.52, 0.76))


class Floor(View[GraphFusionData]):
    """Each result lies just right of the operation that makes it. Areas are in proportion to bytes."""

    def __init__(self, stage: Stage[GraphFusionData]) -> None:
        super().__init__(stage)
        self._graph = graph = self.data.graph
        theme, steps, element = self.theme, graph.operations, self.data.element
        self.chip = self._band(panel(_CHIP, theme), "chip", theme.lanes, _CHIP.rows(4)[0])
        self.memory = self._band(
            panel(_MEMORY, theme, theme.off_chip), "memory", theme.off_chip, _MEMORY.rows(6)[-1]
        )
        self.slots = _ROW.columns(len(steps))
        self.nodes = [self._node(n) for n in range(len(steps))]
        ends = zip(self.slots, self.slots[1:], strict=False)
        self.edges = [arrow([a.at(1, 0.5, dx=-16), b.at(0, 0.5, dx=17)], theme.text, 3) for a, b in ends]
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
        self.inputs = [
            VGroup(
                self.tensors[name], left_of(Label(name, theme.text, BODY, "mono"), self.boxes[name], TIGHT)
            )
            for name in self.given
        ]

    def _band(self, ground: Shape, key: str, color: str, corner: Box) -> VGroup:
        return VGroup(layer(ground, BEHIND), fit(self.text.name(key, color), corner.inset(NEAR, 0), "left"))

    def nodes_of(self, line: int) -> list[VGroup]:
        return [
            node for node, step in zip(self.nodes, self._graph.operations, strict=True) if step.line == line
        ]

    def result_of(self, operation: int) -> VGroup:
        return self.tensors[self._graph.operations[operation].output]

    def unused_by(self, run: Run) -> list[VGroup]:
        kept = {name for kernel in run.kernels for name in kernel.reads + kernel.writes}
        return [tensor for name, tensor in self.tensors.items() if name not in kept]

    def near(self, operation: int) -> Box:
        """An operation's neighbourhood, down to its results."""
        span = self.slots[max(0, operation - 2)].union(self.slots[min(len(self.slots) - 1, operation + 1)])
        return Box.spanning([(span.left, _CHIP.top), (span.right, _BUS)])

    def cut(self, operation: int) -> VGroup:
        x, color = self.slots[operation].left, self.theme.waste
        words = Label(self.word("graph_break"), color, LARGE, "mono").at((x, _CHIP.top + 36))
        return VGroup(dashed([(x, _CHIP.top + 66), (x, _CHIP.bottom)], color, 5), words)

    def color(self, operation: int) -> str:
        return self.theme.tensor if self._graph.operations[operation].multiply_adds else self.theme.lanes

    def frame(self, kernel: Kernel) -> Shape:
        box = self.slots[kernel.operations[0]].union(self.slots[kernel.operations[-1]]).inset(6, -16)
        color = self.color(kernel.operations[0])
        return layer(rect(box, self.theme.tint(color, 0.14), color, radius=14), BEHIND + 0.5)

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
        return layer(Shape(curves, stroke=self.theme.tint(self.theme.link, 0.6), width=3), BEHIND + 0.4)

    def _tensor(self, box: Box, size: Figure) -> VGroup:
        theme = self.theme
        square = rect(box, theme.tint(theme.off_chip, 0.4), theme.off_chip, radius=3)
        words = "\n".join(number_and_unit(size.written("decimal"))) if box.width == _LARGEST else ""
        return VGroup(square, Label(words, theme.text, LARGE, max_width=_LARGEST - NEAR).inside(square))

    def _node(self, n: int) -> VGroup:
        color = self.color(n)
        pill = rect(self.slots[n].inset(17, 0), self.theme.tint(color, 0.3), color, radius=22)
        return VGroup(
            pill,
            Label(
                self._graph.operations[n].name, self.theme.text, BODY + 2, max_width=self.slots[n].width - 50
            ).inside(pill),
        )
