"""Two kernels on the card as it is, with twice the lanes, and with twice the bandwidth."""

from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import Workload, vector_add, workload
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class TwoLimitsParameters(Parameters):
    length: int = Field(10**9, ge=10**6, le=10**10, description="Numbers in each list")
    repeats: int = Field(
        500, ge=1, le=100_000, description="Multiply-adds that the second kernel does on each"
    )


@dataclass(frozen=True)
class Trial:
    """The busy shares are of the kernel's time."""

    time: Figure
    pipe_busy: Figure
    lanes_busy: Figure


@dataclass(frozen=True)
class Trials:
    memory_bound: bool
    as_built: Trial
    more_lanes: Trial
    wider_pipe: Trial


def _trials(work: Workload) -> Trials:
    cases = (
        work,
        replace(work, compute_time=work.compute_time / 2),
        replace(work, memory_time=work.memory_time / 2),
    )
    return Trials(
        work.memory_bound,
        *(Trial(w.time_floor, w.memory_time / w.time_floor, w.share_of_peak) for w in cases),
    )


class TwoLimitsData(SceneData[TwoLimitsParameters]):
    @cached_property
    def add(self) -> Trials:
        """The vector add's time and busy shares: as built, and with the lanes or the bandwidth doubled."""
        return _trials(vector_add(self._model.gpu, self.parameters.length))

    @cached_property
    def heavy(self) -> Trials:
        """Each number is read, put through `repeats` multiply-adds, and written."""
        length = self.parameters.length
        flops, traffic = length * self.parameters.repeats * MULTIPLY_ADD, 2 * length * element_bytes("fp32")
        return _trials(workload(self._model.gpu, flops, traffic, "fp32"))


KIND = SceneKind(
    "Memory feeds the lanes through a pipe. Each is doubled in turn, under a light kernel and a heavy one.",
    TwoLimitsParameters,
    TwoLimitsData,
    steps=(
        Step("machine", "Memory, the pipe and the lanes, with their rates."),
        Step("one_add", "Close up, one lane adds a pair, and its bytes are counted.", aside=True),
        Step("starve", "The vector add fills the pipe and leaves the lanes dark."),
        Step("choice", "Twice the lanes and twice the pipe are offered, in outline.", aside=True),
        Step("add_more_lanes", "The add runs with twice the lanes.", aside=True),
        Step("add_wider_pipe", "The add runs with twice the bandwidth.", aside=True),
        Step("one_loop", "Close up, one number goes round and round in a lane.", aside=True),
        Step("heavy", "A kernel with many multiply-adds lights every lane."),
        Step("backed_up", "The pipe carries only what the busy lanes ask for."),
        Step("heavy_wider_pipe", "The heavy kernel runs with twice the bandwidth.", aside=True),
        Step("heavy_more_lanes", "The heavy kernel runs with twice the lanes.", aside=True),
        Step("compare", "Both kernels run, one above the other, each with its limit named and doubled."),
    ),
    labels={
        "schematic": "schematic · times from the model",
        "memory": "${gpu.memory.kind} memory",
        "lanes": "lanes",
        "one_lane": "one lane",
        "byte_count": "${count} bytes",
        "one_addition": "1 addition",
        "multiply_adds": "${count} multiply-adds",
        "illustrative": "illustrative numbers",
        "times": "${limit}\n${before} → ${after}",
        "bytes": "bytes",
        "work": "arithmetic",
        "bandwidth": "${gpu.memory.bandwidth * factor}",
        "peak": "${gpu.peak.fp32 * factor}",
        "add": "c[i] = a[i] + b[i]",
        "heavy": "${scene.repeats} times: v = v*p+q",
        "pipe_busy": "of the bandwidth",
        "lanes_busy": "of the lanes' peak",
        "as_built": "as built",
        "more_lanes": "2 × lanes",
        "wider_pipe": "2 × bandwidth",
        "memory_bound": "memory-bound",
        "compute_bound": "compute-bound",
    },
    things={"lanes": "The lanes", "pipe": "The pipe", "memory": "Main memory"},
)
