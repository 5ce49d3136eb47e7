"""The lanes' numbers, and the running product that ends at the peak."""

from functools import cached_property

from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.simulators.floats import Stored, stored
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.operands import MultiplyAdd, multiply_adds
from gpuscenes.kinds.machine.journey.words import DIE_LABELS, LANE_LABELS, SM_LABELS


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
        return stored(self.first.result, "fp32")

    @property
    def bits(self) -> int:
        """Bits in the stored result."""
        return len(self.stored_result.bits)

    @property
    def flop_per_cycle(self) -> float:
        return (self._model.gpu.fp32_lanes * MULTIPLY_ADD).to("FLOP")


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
        Step("peak", "The clock completes the product, while the lanes work."),
        Step("idle", "Bands of lanes go dark for want of work.", aside=True),
    ),
    labels={
        **DIE_LABELS,
        **SM_LABELS,
        **LANE_LABELS,
        "format": "${scene.first.result} in FP32",
        "instruction": "a × b + c",
        "each": "in each multiply-add",
        "at_once": "multiply-adds at once",
        "sm_lanes": "lanes in one SM",
        "chip_lanes": "lanes on the chip",
        "flop": "FLOP",
        "partition_lanes": "lanes",
        "partitions": "partitions",
        "sms": "SMs",
        "clock": "GHz",
        "per_cycle": "FLOP a cycle",
        "peak": "FP32 peak",
    },
)
