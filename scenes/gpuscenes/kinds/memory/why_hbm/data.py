"""The bandwidth that would keep every lane busy, and the share of it that each memory supplies."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.memory_systems import MemorySystem
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import vector_add
from gpuscenes.diagrams.levels import LEVEL_LABELS
from gpuscenes.kind import Parameters, SceneKind, Step
from gpuscenes.kinds.memory.dram_data import DramData

_WEIGHTS_SHOWN, _WEIGHTS_FETCHED = 36, 4


class WhyHbmParameters(Parameters):
    batch: int = Field(32, ge=4, le=64, description="Requests that share each FP32 weight")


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
        """The weights alone: beside them, a large layer's inputs and outputs are negligible."""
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
        return self._supplies(self.demand)

    @property
    def add_supplies(self) -> tuple[Supply, ...]:
        return self._supplies(self.add_demand)

    @property
    def ddr_share(self) -> Figure:
        return self.supplies[0].share

    @property
    def gddr_share(self) -> Figure:
        return self.supplies[1].share

    @property
    def hbm_share(self) -> Figure:
        return self.supplies[2].share

    @property
    def add_share(self) -> Figure:
        """The lanes' busy time in a vector add, on HBM."""
        return self.add_supplies[2].share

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
        Step("reuse", "More weights cross, while bytes and multiply-adds are counted."),
        Step("demand", "Every lane is busy, and the bandwidth that this takes is worked out."),
        Step("opening", "The demand is drawn as the width of a pipe."),
        Step("ddr", "DDR fills part of that width, and the lanes starve in proportion."),
        Step("turns", "One lane is followed, cycle by cycle.", aside=True),
        Step("gddr", "GDDR takes its place."),
        Step("hbm", "HBM takes its place."),
        Step("compare", "Three copies of the chip race through the layer, one on each memory.", aside=True),
        Step("vector_add", "The job becomes a vector add, whose demand dwarfs even HBM."),
        Step("starved", "One lane is followed through the add, cycle by cycle."),
        Step("of_peak", "A working cycle is opened: the add uses half of a multiply-add.", aside=True),
    ),
    labels={
        **LEVEL_LABELS,
        "level_memory": "main memory",
        "schematic": "schematic",
        "rescaled": "schematic · pipe rescaled",
        "weights": "weights in memory",
        "requests": "running totals of ${scene.batch} requests",
        "done": "multiply-adds",
        "moved": "bytes fetched",
        "lanes": "lanes",
        "clock": "GHz",
        "weight_size": "bytes a weight",
        "uses": "uses each",
        "busy": "of lanes busy",
        "wanted": "the layer wants ${rate}",
        "add_wanted": "the add wants ${rate}",
        "one_lane": "one lane, cycle by cycle",
        "one_in": "works 1 cycle in ${1 / share | 2 digits}",
        "finished": "${share | %} of the layer",
        "gain": "${scene.hbm_share / scene.ddr_share | 2 digits}×",
        "faster": "as fast as\n${scene.ddr.name}",
        "of_peak": "of peak FLOP/s",
        "halved": "${scene.add_share | %, 2 digits} ÷ 2",
        "name": "${name}",
        "supplied": "${rate}",
        "short": "${supply} ÷ ${demand}",
        "enough": "${supply} covers ${demand}",
    },
)
