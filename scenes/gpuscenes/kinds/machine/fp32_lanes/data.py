"""The lanes' numbers, and the running product that ends at the peak."""

from functools import cached_property

from gpumodel.figure import Figure
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.simulators.floats import Stored, stored
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.operands import MultiplyAdd, multiply_adds
from gpuscenes.kinds.machine.journey.words import LANE_LABELS, SM_LABELS, THINGS


class Fp32LanesData(SceneData[Parameters]):
    @cached_property
    def work(self) -> tuple[MultiplyAdd, ...]:
        """What each lane of one partition works on."""
        return multiply_adds(int(self._model.gpu.sm.lanes_per_partition))

    @property
    def first(self) -> MultiplyAdd:
        """The opened lane's `a`, `b`, `c`, `product` and `result`."""
        return self.work[0]

    @property
    def stored_result(self) -> Stored:
        """The opened lane's answer, as FP32 stores it."""
        return stored(self.first.result, "fp32")

    @property
    def bits(self) -> int:
        """Bits in the stored result."""
        return len(self.stored_result.bits)

    @property
    def flop_each(self) -> Figure:
        """The operations in one multiply-add."""
        return MULTIPLY_ADD

    @property
    def flop_per_cycle(self) -> float:
        """The operations that all the lanes together do in one cycle."""
        return (self._model.gpu.fp32_lanes * MULTIPLY_ADD).to("FLOP")


_RETIRED = (
    "memory_kind", "stack_capacity", "unused", "l2", "one_sm", "whole_die", "lane_rate", "instruction",
    "flop", "partition_lanes", "partitions", "sms", "clock", "per_cycle",
)  # fmt: skip

KIND = SceneKind(
    "One multiply-add on real values, then a partition's, an SM's and the chip's, up to the FP32 peak.",
    Parameters,
    Fp32LanesData,
    steps=(
        Step("lane", "A zoom from the SM into one lane."),
        Step("multiply_add", "Three numbers pass through the multiplier and the adder."),
        Step("flops", "The two operations are counted, and the answer is spelled out in bits."),
        Step("partition", "A zoom out to the partition's lanes, each with its own numbers."),
        Step("whole_sm", "A zoom out to the SM's lanes."),
        Step("whole_chip", "A zoom out to every lane of the die."),
        Step("peak", "SM after SM goes to work, and the rate climbs to the peak."),
        Step("idle", "SM after SM goes dark for want of work.", aside=True),
    ),
    labels={
        **SM_LABELS,
        **LANE_LABELS,
        "format": "${scene.first.result} in FP32",
        "one_flop": "1 FLOP",
        "each": "in each multiply-add",
        "at_once": "multiply-adds at once",
        "sm_lanes": "lanes in one SM",
        "sm_sum": "${gpu.sm.partitions} × ${gpu.sm.lanes_per_partition}",
        "chip_lanes": "lanes on the chip",
        "chip_sum": "${gpu.sms} × ${gpu.sm.fp32_lanes}",
        "cuda_cores": "“CUDA cores”",
        "peak": "FP32 peak",
        "rate": "from the lanes with work",
        "peak_sum": "${gpu.fp32_lanes} × ${scene.flop_each} × ${gpu.clock}",
    },
    retired_labels=_RETIRED,
    things=THINGS,
)
