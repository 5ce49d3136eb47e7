"""What the kinds about DRAM share: the three memories, and the words of the sum from wires to bandwidth."""

from gpumodel.hardware.memory_systems import MemorySystem, memory_system
from gpuscenes.kind import P, SceneData

BANDWIDTH_LABELS = {
    "lines": "schematic · 8 wires a line",
    "wires": "wires",
    "pin_rate": "Gbit/s",
    "devices": '${device}${"" if count == 1 else "s"}',
    "bits": "bits a byte",
}


class DramData(SceneData[P]):
    """The card's own memory stands for its kind; the other two are those of `dram`."""

    @property
    def ddr(self) -> MemorySystem:
        return memory_system(self._model, "ddr")

    @property
    def gddr(self) -> MemorySystem:
        return memory_system(self._model, "gddr")

    @property
    def hbm(self) -> MemorySystem:
        return memory_system(self._model, "hbm")
