"""The five hops of a model's weights, each at its peak rate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpumodel.figure import Figure
from gpumodel.simulators.tiles import Array
from gpumodel.simulators.topology import Device, topology
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.language_model import WeightsData, WeightsParameters

_ROWS, _COLUMNS = 7, 8


@dataclass(frozen=True)
class Hop:
    bandwidth: Figure
    time: Figure


class JourneyData(WeightsData[WeightsParameters]):
    @cached_property
    def to_ram(self) -> Hop:
        """The copy from the SSD to RAM."""
        return self._copy(Device("ssd"), Device("ram"))

    @cached_property
    def to_memory(self) -> Hop:
        """The copy from RAM to the GPU's memory."""
        return self._copy(Device("ram"), Device("memory"))

    @property
    def to_l2(self) -> Hop:
        return self._hop(self._model.gpu.memory.bandwidth)

    @property
    def to_shared(self) -> Hop:
        return self._hop(self._model.gpu.l2_bandwidth)

    @property
    def to_registers(self) -> Hop:
        """All the SMs together."""
        return self._hop(self._model.gpu.shared_bandwidth)

    @property
    def hops(self) -> tuple[Hop, ...]:
        return self.to_ram, self.to_memory, self.to_l2, self.to_shared, self.to_registers

    @property
    def pass_time(self) -> Figure:
        """The last three hops overlap, so the slowest of them sets it."""
        return max(hop.time for hop in self.hops[2:])

    @property
    def share_of_memory(self) -> Figure:
        return self.size / self._model.gpu.memory.capacity

    @property
    def rates_are(self) -> str:
        """Says whether any rate is a stand-in."""
        gpu, ssd = self._model.gpu, self._model.server.ssd
        stand_ins = [
            name for name, rate in (("SSD", ssd.bandwidth), ("L2", gpu.l2_bandwidth)) if rate.illustrative
        ]
        return f"peak rates, {' and '.join(stand_ins)} illustrative" if stand_ins else "peak rates"

    @cached_property
    def sample(self) -> Array:
        """Illustrative weights, and in the last row the inputs that the first row meets."""
        return np.random.default_rng(5).uniform(-1, 1, (_ROWS + 1, _COLUMNS)).round(1)

    def _hop(self, bandwidth: Figure) -> Hop:
        return Hop(bandwidth, self.size / bandwidth)

    def _copy(self, source: Device, target: Device) -> Hop:
        copy = topology(self._model).transfer(source, target, self.size)
        return Hop(copy.bandwidth, copy.time)


KIND = SceneKind(
    "A model's weights travel from an SSD to one thread's registers, while a ledger times each hop.",
    WeightsParameters,
    JourneyData,
    steps=(
        Step("numbers", "A few of the weights, and the size of them all."),
        Step("file", "They shrink into a drive, beside RAM, the CPU and the GPU."),
        Step("to_ram", "They are read into RAM."),
        Step("to_memory", "They cross PCIe, and take their share of the GPU's memory."),
        Step("to_l2", "A zoom to the GPU, where they stream into the L2 cache."),
        Step("to_shared", "They fan out to the SMs."),
        Step("to_registers", "A zoom to one SM, where they rise from shared memory to the registers."),
        Step("one_thread", "One thread multiplies its weights by its inputs, and keeps only the sum."),
        Step("every_token", "Back on the die, the last three hops run together, once for each token."),
    ),
    labels={
        "values": "illustrative values",
        "rates": "schematic · ${scene.rates_are} · log bars",
        "count": "${scene.weights}",
        "count_words": "weights",
        "each": "× ${scene.element}",
        "each_words": "each",
        "heading": "Moving ${scene.size}",
        "ssd": "SSD",
        "ram": "RAM",
        "cpu": "CPU",
        "gpu": "GPU",
        "pcie": "PCIe",
        "memory": "${gpu.memory.kind}",
        "l2": "L2 cache · ${gpu.l2}",
        "shared": "shared memory",
        "registers": "registers",
        "lanes": "lanes",
        "tensor": "tensor core",
        "scheduler": "scheduler",
        "to_ram": "to RAM",
        "to_memory": "to ${gpu.memory.kind}",
        "to_l2": "to L2",
        "to_shared": "to shared memory",
        "to_registers": "to registers",
        "thread": "one thread's registers",
        "weight": "weight",
        "input": "input",
        "sum": "running sum",
        "times": "×",
        "into": "→",
        "once": "once",
        "every_token": "each token",
    },
)
