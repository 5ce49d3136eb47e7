"""The bandwidth that would keep every lane busy, and the share of it that each memory supplies."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.memory_systems import MemorySystem
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import vector_add
from gpuscenes.kind import Parameters, SceneKind, Step
from gpuscenes.kinds.memory.dram_data import DramData

_WEIGHTS_SHOWN, _WEIGHTS_FETCHED = 36, 4


class WhyHbmParameters(Parameters):
    batch: int = Field(32, ge=4, le=64, description="Requests that share each FP32 weight")
    add_on: Literal["hbm", "own"] = Field(
        "hbm", description="The memory that feeds the vector add: HBM, or the card's own"
    )


@dataclass(frozen=True)
class Supply:
    """`share` is the part of their time for which the lanes are fed."""

    system: MemorySystem
    share: Figure


@dataclass(frozen=True)
class Layer:
    """Illustrative values. `totals[n]` holds each request's sum of weight × input after weight `n`."""

    weights: tuple[int, ...]
    totals: tuple[tuple[int, ...], ...]


class WhyHbmData(DramData[WhyHbmParameters]):
    @property
    def layer(self) -> Layer:
        """Made-up weights, and the totals that they give."""
        chance = np.random.default_rng(1)
        weights = chance.integers(2, 10, _WEIGHTS_SHOWN)
        inputs = chance.integers(1, 4, (_WEIGHTS_FETCHED, self.parameters.batch))
        totals = (weights[:_WEIGHTS_FETCHED, None] * inputs).cumsum(axis=0)
        return Layer(tuple(weights.tolist()), tuple(map(tuple, totals.tolist())))

    @property
    def weight_size(self) -> Figure:
        """The size of one FP32 number."""
        return element_bytes("fp32")

    @property
    def demand(self) -> Figure:
        """The rate at which weights must arrive to keep every lane busy. The inputs add next to nothing."""
        return self._lane_rate * self.weight_size / self.parameters.batch

    @property
    def add_bytes(self) -> Figure:
        """Bytes read and written for one position of a list addition."""
        return vector_add(self._model.gpu, 1).bytes

    @property
    def add_demand(self) -> Figure:
        """What one add in every lane and every cycle would move."""
        return self._lane_rate * self.add_bytes

    @property
    def supplies(self) -> tuple[Supply, ...]:
        """What DDR, GDDR and HBM give the layer."""
        return self._supplies(self.demand)

    @property
    def add_supplies(self) -> tuple[Supply, ...]:
        """What DDR, GDDR and HBM give a vector add."""
        return self._supplies(self.add_demand)

    @property
    def ddr_share(self) -> Figure:
        """The lanes' busy time in the layer, on DDR."""
        return self.supplies[0].share

    @property
    def gddr_share(self) -> Figure:
        """The lanes' busy time in the layer, on GDDR."""
        return self.supplies[1].share

    @property
    def hbm_share(self) -> Figure:
        """The lanes' busy time in the layer, on HBM."""
        return self.supplies[2].share

    @property
    def add_share(self) -> Figure:
        """The lanes' busy time in a vector add."""
        return self.add_supply.share

    @property
    def add_waiting(self) -> Figure:
        """The share of the lanes that wait in a vector add, in whole percent. It never reads as all."""
        percent = (1 - self.add_share) * 100
        return percent.rounded("round" if percent < 99 else "floor") / 100

    @property
    def add_supply(self) -> Supply:
        """The memory that feeds the vector add."""
        _, gddr, hbm = self.add_supplies
        return gddr if self.parameters.add_on == "own" and gddr.system.own else hbm

    @property
    def add_share_of_peak(self) -> Figure:
        """An add is one of the two operations that the peak counts for a lane in each cycle."""
        return (
            self.add_share
            * self._lane_rate
            * vector_add(self._model.gpu, 1).flops
            / self._model.gpu.peak.fp32
        )

    @property
    def _lane_rate(self) -> Figure:
        return self._model.gpu.fp32_lanes * self._model.gpu.clock

    def _supplies(self, demand: Figure) -> tuple[Supply, ...]:
        systems = self.ddr, self.gddr, self.hbm
        return tuple(Supply(system, min(system.bandwidth / demand, Figure.of(1))) for system in systems)


KIND = SceneKind(
    "The lanes' demand for bytes against the supply of DDR, GDDR and HBM; lanes starve in proportion.",
    WhyHbmParameters,
    WhyHbmData,
    steps=(
        Step("job", "A weight crosses from memory and is used for every request of a batch."),
        Step("reuse", "More weights cross, and each is used for every request."),
        Step("demand", "Every lane is busy, and the bandwidth that this takes is worked out."),
        Step("opening", "The demand is drawn as the width of a pipe."),
        Step("ddr", "DDR fills part of that width, and the lanes starve in proportion."),
        Step("turns", "One lane is followed, cycle by cycle.", aside=True),
        Step("gddr", "GDDR takes its place."),
        Step("hbm", "HBM takes its place."),
        Step("compare", "The three memories race through the layer.", aside=True),
        Step("one_add", "The bytes that one addition moves are counted.", aside=True),
        Step("vector_add", "The job becomes a vector add, whose demand dwarfs even HBM."),
        Step("starved", "One lane is followed through the add, cycle by cycle."),
        Step("of_peak", "A working cycle is opened: the add uses half of a multiply-add.", aside=True),
        Step("waiting", "Close on a few SMs, nearly every lane waits.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "rescaled": "rescaled · red pipes are missing",
        "weights": "weights in memory",
        "requests": 'a total for each of ${scene.batch} users',
        "done": 'multiply-adds for ${scene.weight_size}',
        "busy": "of lanes busy",
        "one_weight": "one weight",
        "to_feed": 'to feed every lane',
        "demand_sum": '${gpu.fp32_lanes} × ${gpu.clock} × ${scene.weight_size} ÷ ${scene.batch}',
        "add_sum": '${gpu.fp32_lanes} × ${gpu.clock} × ${scene.add_bytes}',
        "wanted": "the layer wants ${rate}",
        "add_wanted": "the add wants ${rate}",
        "one_lane": "one lane, cycle by cycle",
        "one_cycle_in": 'cycles for each one worked',
        "finished": "${share | %} of the layer",
        "gain": "${scene.hbm_share / scene.ddr_share | 2 digits}×",
        "faster": 'as fast as ${scene.ddr.name}',
        "of_peak": "of the lanes' peak",
        "halved": "1 ÷ ${1 / scene.add_share | 4 digits} ÷ 2",
        "name": "${name}",
        "supplied": "${rate}",
        "short": "${supply} ÷ ${demand}",
        "enough": "${supply} covers ${demand}",
        "byte_cells": "a cell is one byte",
        "lane": "one lane",
        "memory": "main memory",
        "for_one_add": "bytes for one add",
        "fed_note": "schematic · lit lanes are fed",
        "waiting": "of lanes waiting",
        "multiply": 'multiply',
        "add": 'add',
    },
    retired_labels=(
        "clock", "lanes", "level_l2", "level_memory", "level_registers", "level_shared",
        "levels_all", "levels_on_chip", "moved", "one_in", "uses", "weight_size",
    ),
    things={
        "layer": "The weights and the running totals",
        "feed": "The chip, the pipe and memory",
    },
)  # fmt: skip
