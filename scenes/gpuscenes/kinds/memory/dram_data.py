"""What the kinds about DRAM share: the three memories."""

from gpumodel.hardware.memory_systems import MemorySystem, memory_system
from gpuscenes.kind import P, SceneData


class DramData(SceneData[P]):
    """The card's own memory stands for its kind; the other two are those of `dram`."""

    @property
    def ddr(self) -> MemorySystem:
        """A server CPU's memory."""
        return memory_system(self._model, "ddr")

    @property
    def gddr(self) -> MemorySystem:
        """A graphics card's memory."""
        return memory_system(self._model, "gddr")

    @property
    def hbm(self) -> MemorySystem:
        """A data-centre GPU's memory."""
        return memory_system(self._model, "hbm")
