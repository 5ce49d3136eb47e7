"""PCIe's lanes, its generations, and how it compares with the GPU's memory."""

from dataclasses import dataclass

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_MOST_CODED_BITS = 300
_MOST_LINKS = 2000


@dataclass(frozen=True)
class Generation:
    number: int
    lane_rate: Figure
    bandwidth: Figure


class PcieData(SceneData[Parameters]):
    @property
    def marker_bits(self) -> Figure:
        """The bits of each coded group that are not data."""
        return self._model.gpu.pcie.coded_bits - self._model.gpu.pcie.payload_bits

    @property
    def generations(self) -> tuple[Generation, ...]:
        """Each with as many lanes as the card has."""
        known, lanes = self._model.pcie, self._model.gpu.pcie.lanes
        return tuple(
            Generation(int(each.generation), each.lane_rate, each.lane_bandwidth * lanes)
            for each in (known.gen3, known.gen4, known.gen5)
        )

    @property
    def links_to_match(self) -> Figure:
        """PCIe links that would carry what the GPU's memory does."""
        return self._model.gpu.memory.bandwidth / self._model.gpu.pcie.bandwidth

    def _refuse_undrawable(self) -> None:
        if self._model.gpu.pcie.coded_bits > _MOST_CODED_BITS:
            raise ModelError(f"`gpu.pcie.coded_bits` must be at most {_MOST_CODED_BITS} to be drawn.")
        if self.links_to_match > _MOST_LINKS:
            raise ModelError(f"Memory must be at most {_MOST_LINKS:,} times as fast as PCIe to be drawn.")


KIND = SceneKind(
    "Bits on one PCIe lane, then on all; the generations; and the link beside the GPU's memory.",
    Parameters,
    PcieData,
    steps=(
        Step("wire_pair", "Bits travel from the CPU to the GPU on two wires, as mirror images."),
        Step("lane", "A second pair carries bits back."),
        Step("coding", "A group of bits fills up, markers first; the arithmetic gives one lane's bandwidth."),
        Step("widen", "The lane becomes one of many."),
        Step(
            "generations", "A lane of each generation runs, with bits in proportion to its rate.", aside=True
        ),
        Step("beside_memory", "Copies of the link pile up until they are as wide as the memory's."),
        Step("both_run", "Data streams through both.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "to_scale": "link widths in proportion",
        "cpu": "CPU",
        "gpu": "GPU",
        "out": "to the GPU",
        "back": "to the CPU",
        "lane_rate": "on one pair",
        "each_way": "each way, at once",
        "markers": "${scene.marker_bits} markers",
        "data_bits": "${gpu.pcie.payload_bits} bits of data",
        "signal": "signal",
        "data": "is data",
        "bits": "bits a byte",
        "one_lane": "one lane, one way",
        "a_lane": "a lane",
        "lanes": "lanes",
        "one_way": "each way",
        "generation": "PCIe ${number} · ${rate} a lane",
        "all_lanes": "on ${plural(gpu.pcie.lanes, 'lane')}",
        "pcie_width": "PCIe · ${plural(gpu.pcie.lanes, 'lane')}",
        "memory_width": "memory · ${gpu.memory.bus_width} wires",
        "memory": "memory",
        "pcie": "PCIe",
        "links": "PCIe links to match",
    },
)
