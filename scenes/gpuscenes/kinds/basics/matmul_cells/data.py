"""A small linear layer with real values, and a full-size one against the card's lanes."""

from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.figure import Figure
from gpuscenes.geometry import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_SIDE = 4


class MatmulCellsParameters(Parameters):
    outputs: int = Field(6, ge=4, le=7, description="Columns of the small layer's weights")
    width: int = Field(4096, ge=512, le=32768, description="Rows and columns of the full-size matrices")


class MatmulCellsData(SceneData[MatmulCellsParameters]):
    @cached_property
    def x(self) -> Array:
        """The small layer's activations."""
        return np.random.RandomState(3).randint(1, 5, (_SIDE, _SIDE)).astype(float)

    @cached_property
    def w(self) -> Array:
        """The small layer's weights."""
        return np.random.RandomState(8).randint(1, 6, (_SIDE, self.parameters.outputs)).astype(float)

    @property
    def cells(self) -> int:
        """Outputs of the small layer."""
        return _SIDE * self.parameters.outputs

    @property
    def depth(self) -> int:
        """Multiply-adds in one cell."""
        return _SIDE

    @cached_property
    def order(self) -> tuple[int, ...]:
        """A shuffled order of the cells."""
        return tuple(np.random.RandomState(1).permutation(self.cells).tolist())

    @property
    def full_cells(self) -> Figure:
        """Outputs of the full-size layer: its width, squared."""
        return Figure.of(self.parameters.width) * self.parameters.width

    @property
    def cells_per_lane(self) -> Figure:
        """Those outputs, shared among the card's lanes."""
        return (self.full_cells / self._model.gpu.fp32_lanes).rounded("ceil")


KIND = SceneKind(
    "Each cell of a matrix product is a dot product of its own, so all can be worked out at once.",
    MatmulCellsParameters,
    MatmulCellsData,
    steps=(
        Step("layer", "Activations and weights stand beside their empty product."),
        Step("one_cell", "A row and a column are multiplied pair by pair, and summed into one cell."),
        Step("another_cell", "A second cell is worked out, with no use for the first."),
        Step("any_order", "One worker fills the cells in a shuffled order, on a timetable."),
        Step("all_at_once", "The timetable collapses, and every cell adds up its products together."),
        Step("full_size", "The product grows to a real layer's size, and its cells are counted."),
        Step("lanes", "The GPU's lanes light up, and sweep through those cells."),
        Step("beside_cpu", "A CPU takes the product's place, and the camera visits one core.", aside=True),
    ),
    labels={
        "illustrative": "illustrative values",
        "schematic": "schematic",
        "code": "y = x @ w",
        "x": "x: a row per token",
        "w": "w",
        "y": "y",
        "dot_product": "dot product",
        "timetable": "a row for each cell, time across",
        "one_worker": "steps, one worker",
        "many_workers": "steps, ${scene.cells} workers",
        "shape": "${scene.width} × ${scene.width}",
        "cells": "cells",
        "lanes": "${gpu.fp32_lanes} lanes in ${plural(gpu.sms, 'SM')}",
        "cpu_lanes": "CPU: ${cpu.fp32_lanes} lanes",
        "mostly": "control, cache",
        "small_layer": "our ${scene.cells} cells",
        "each": "cells for each lane",
    },
    things={
        "inputs": "The activations",
        "weights": "The weights",
        "outputs": "The product",
        "timetable": "When each cell is worked out",
        "chip": "The GPU",
    },
)
