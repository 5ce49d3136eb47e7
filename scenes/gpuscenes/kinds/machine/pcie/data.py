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
        """Each PCIe generation's rates, with as many PCIe lanes as the card has."""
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


_RETIRED = (
    "signal", "data", "bits", "a_lane", "lanes", "all_lanes", "pcie",
)  # fmt: skip

KIND = SceneKind(
    "Bits on one PCIe lane, then on all; the generations; and the link beside the GPU's memory.",
    Parameters,
    PcieData,
    steps=(
        Step("wire_pair", "Bits travel from the CPU to the GPU on two wires, as mirror images."),
        Step("lane", "A second pair carries bits back."),
        Step("coding", "A group of bits fills up, markers first, which leaves one lane's bandwidth."),
        Step("widen", "The lane becomes one of many."),
        Step("generations", "Each generation's bandwidth grows as a bar.", aside=True),
        Step("beside_memory", "Copies of the link pile up until they are as wide as the memory's."),
        Step("both_run", "Data streams through both.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "to_scale": "link widths in proportion",
        "cpu": "CPU",
        "gpu": "GPU",
        "out": "to the GPU →",
        "back": "← to the CPU",
        "voltage": "voltage on each wire",
        "coding_sum": "${gpu.pcie.lane_rate} × ${gpu.pcie.payload_bits} ÷ ${gpu.pcie.coded_bits} ÷ 8",
        "lane_rate": "on one pair",
        "each_way": "each way",
        "lane_name": "one PCIe lane",
        "markers": "${scene.marker_bits} markers",
        "data_bits": "${gpu.pcie.payload_bits} bits of data",
        "one_lane": "at 8 bits a byte",
        "one_way": "each way",
        "lanes_sum": "${gpu.pcie.lanes} × ${gpu.pcie.lane_bandwidth}",
        "generation": "PCIe ${number} · ${rate} a lane",
        "pcie_width": "PCIe · ${gpu.pcie.bandwidth}",
        "memory_width": "${gpu.memory.bandwidth}",
        "memory": "${'HBM' if gpu.has_hbm else gpu.memory.kind}",
        "links": "PCIe links to match",
    },
    retired_labels=_RETIRED,
    things={"wide": "The link to the GPU's memory", "narrow": "The PCIe link"},
)
