"""The five hops of a model's weights, each at its peak rate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpumodel.figure import Figure
from gpumodel.simulators.tiles import Array
from gpumodel.simulators.topology import Device, topology
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.language_model import OVERFLOW_LABEL, WeightsData, WeightsParameters

_ROWS, _COLUMNS = 7, 8
HOPS = ("to_ram", "to_memory", "to_l2", "to_shared", "to_registers")


@dataclass(frozen=True)
class Hop:
    bandwidth: Figure
    time: Figure


class JourneyData(WeightsData[WeightsParameters]):
    @cached_property
    def to_ram(self) -> Hop:
        """The copy from the SSD to RAM."""
        return self._hop(self._rate(Device("ssd"), Device("ram")))

    @cached_property
    def to_memory(self) -> Hop:
        """The copy from RAM to the GPUs' memory. Each has a link of its own, and all share the RAM."""
        links = self._on_all_gpus(self._rate(Device("ram"), Device("memory")))
        return self._hop(min(links, self._model.cpu.memory.bandwidth))

    @property
    def to_l2(self) -> Hop:
        """From main memory to the L2 cache."""
        return self._hop(self._on_all_gpus(self._model.gpu.memory.bandwidth))

    @property
    def to_shared(self) -> Hop:
        """From the L2 cache to the SMs."""
        return self._hop(self._on_all_gpus(self._model.gpu.l2_bandwidth))

    @property
    def to_registers(self) -> Hop:
        """From shared memory to the registers, in all the SMs together."""
        return self._hop(self._on_all_gpus(self._model.gpu.shared_bandwidth))

    @property
    def hops(self) -> tuple[Hop, ...]:
        """All five, in order."""
        return self.to_ram, self.to_memory, self.to_l2, self.to_shared, self.to_registers

    @property
    def pass_time(self) -> Figure:
        """The last three hops overlap, so the slowest of them sets it."""
        return max(hop.time for hop in self.hops[2:])

    @property
    def share_of_memory(self) -> Figure:
        """How much of the GPUs' memory the weights need. Above 1, they do not fit."""
        return self.size / self.capacity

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

    def _rate(self, source: Device, target: Device) -> Figure:
        return topology(self._model).transfer(source, target, self.size).bandwidth


KIND = SceneKind(
    "A model's weights travel from an SSD to one thread's registers, and each hop is timed.",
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
        Step("all_hops", "The five hops race on one clock. The first two happen only once.", aside=True),
        Step("every_token", "Back on the die, the last three hops run together, once for each token."),
    ),
    labels={
        "values": "illustrative values",
        "rates": "schematic · ${scene.rates_are}",
        "count": "${scene.weights}",
        "count_words": "weights",
        "each": "× ${scene.element}",
        "hop": "${scene.size} ÷ ${rate}",
        **OVERFLOW_LABEL,
        "heading": "Moving ${scene.size}",
        "ssd": "SSD",
        "ram": "RAM",
        "cpu": "CPU",
        "gpu": "${'GPU' if scene.gpus == 1 else plural(scene.gpus, 'GPU')}",
        "pcie": "PCIe",
        "memory": "${gpu.memory.kind}",
        "l2": "L2 cache · ${gpu.l2}",
        "sm": "an SM",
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
    retired_labels=("each_words",),
    things={"card": "The GPU", "host": "The drive, the RAM and the CPU", "sm": "The SM that we enter"},
)
