"""A thread's own registers against its share of the lanes, and of a model's weights."""

from dataclasses import dataclass

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.occupancy import occupancy
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.language_model import OVERFLOW_LABEL, WeightsData, WeightsParameters


class BudgetParameters(WeightsParameters):
    registers: int = Field(32, ge=16, le=64, multiple_of=8, description="Registers that each thread has")
    more_registers: int = Field(128, ge=72, le=248, multiple_of=8, description="What each asks for later")


@dataclass(frozen=True)
class Crowd:
    """The threads that one SM holds, when each has `registers`."""

    registers: int
    storage: Figure
    threads: Figure
    threads_per_lane: Figure


class BudgetData(WeightsData[BudgetParameters]):
    @property
    def lean(self) -> Crowd:
        """One SM's threads, with `registers` each."""
        return self._crowd(self.parameters.registers)

    @property
    def greedy(self) -> Crowd:
        """One SM's threads, with `more_registers` each."""
        return self._crowd(self.parameters.more_registers)

    @property
    def chip_threads(self) -> Figure:
        """The threads that one chip holds at once."""
        return self.lean.threads * self._model.gpu.sms

    @property
    def weights_each(self) -> Figure:
        """One resident thread's share of the model."""
        return self.parameters.weights / self._on_all_gpus(self.chip_threads)

    @property
    def weights_held(self) -> Figure:
        """What its registers could hold, with no room for anything else."""
        return self.lean.storage / self.element

    @property
    def refills(self) -> Figure:
        """How often a thread's registers must be filled in one pass."""
        return (self.weights_each / self.weights_held).rounded("ceil")

    def _crowd(self, registers: int) -> Crowd:
        gpu = self._model.gpu
        # A block of one warp for each partition, so that no rounding to whole blocks hides the limit.
        threads = occupancy(gpu, gpu.warp_size * gpu.sm.partitions, registers).warps_per_sm * gpu.warp_size
        return Crowd(registers, registers * gpu.sm.register_size, threads, threads / gpu.sm.fp32_lanes)

    def _refuse_undrawable(self) -> None:
        if not self.greedy.threads:
            raise ModelError("No block fits on an SM with `more_registers` for each thread. Ask for fewer.")


KIND = SceneKind(
    "Each thread owns its registers but takes turns on the lanes, and a model's weights stream through it.",
    BudgetParameters,
    BudgetData,
    steps=(
        Step("one_thread", "One thread's registers, and their size."),
        Step("all_threads", "They shrink to one cell among all the threads of an SM."),
        Step("lanes", "The lanes appear under the threads that share them."),
        Step("turns", "In each partition, one warp after another uses the lanes."),
        Step("greedy", "Each thread takes more registers, and fewer threads fit.", aside=True),
        Step("stream", "One thread's share of the model passes through its registers."),
    ),
    labels={
        "schematic": "schematic",
        "true_counts": "one cell a thread · one row a warp",
        "stream_note": "one cell fills the registers once",
        "turns_note": "dark rows wait for memory · schematic",
        "register": "R${number}",
        "registers": "registers",
        "storage": "for one thread",
        "threads": "threads",
        "in_sm": "threads in one SM",
        "warp": "a warp",
        "lanes": "lanes",
        "per_lane": "threads for each lane",
        "cell": "${registers} registers each",
        "weights": "weights each",
        "at_once": "weights that fit",
        "refills": "refills for each token",
        "share": "one thread's share of the model",
        "own": "its ${scene.registers} registers",
        **OVERFLOW_LABEL,
    },
    retired_labels=("each",),
    things={"crowd": "The SM's threads and lanes", "share": "One thread's share of the model"},
)
