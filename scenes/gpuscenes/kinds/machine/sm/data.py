"""What one SM holds, and how its units compare."""

from gpumodel.figure import Figure
from gpumodel.kernels.lists import list_sum
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.die.data import KIND as DIE
from gpuscenes.kinds.machine.journey.operands import MultiplyAdd, multiply_adds, tensor_rate
from gpuscenes.kinds.machine.journey.words import LANE_LABELS, SM_LABELS, THINGS


class SmData(SceneData[Parameters]):
    @property
    def work(self) -> MultiplyAdd:
        """The numbers that the opened lane works on."""
        return multiply_adds(1)[0]

    @property
    def tensor_rate(self) -> Figure:
        """The BF16 multiply-adds that one partition's tensor cores do in a cycle."""
        return tensor_rate(self._model.gpu, "bf16")

    @property
    def tensor_gain(self) -> Figure:
        """A tensor core's multiply-adds in a cycle, over those of the lanes beside it."""
        return self.tensor_rate / self._model.gpu.sm.lanes_per_partition

    @property
    def takes_branch(self) -> tuple[bool, ...]:
        """For each lane of the SM, whether its `a` is greater than its `b`."""
        lists = list_sum(int(self._model.gpu.sm.fp32_lanes))
        return tuple(a > b for a, b in zip(lists.a, lists.b, strict=True))


_RETIRED = (
    "stacks", "each", "l2_size", "clusters", "sms_each", "built", "switched_off", "whole_die", "lane_rate",
    "lanes_each", "sm_lanes", "sm_registers", "lanes_driven", "by_tensor", "by_lanes", "shared_size", "sms",
    "instruction",
)  # fmt: skip

KIND = SceneKind(
    "The die, and one zoom into an SM: its partitions' schedulers, registers, lanes and tensor cores.",
    Parameters,
    SmData,
    steps=(
        *DIE.steps,
        Step("zoom", "The marked SM grows until it fills the frame."),
        Step("partitions", "The partitions light up in turn."),
        Step("lanes", "The lanes are counted."),
        Step("one_lane", "A zoom into one lane, which does a multiply-add.", aside=True),
        Step("registers", "Numbers travel from the registers to the lanes and back."),
        Step("schedulers", "Each scheduler sends one instruction to all its lanes."),
        Step("tensor_cores", "The tensor cores work, and their rate is compared with the lanes'."),
        Step("shared_memory", "One number in the shared memory is read by every partition."),
        Step("running", "All the units work at once.", aside=True),
        Step("all_lanes", "A zoom out to the die, with every lane lit and counted.", aside=True),
        Step("disagree", "A branch reaches the lanes, and only some take it.", aside=True),
    ),
    labels={
        **DIE.labels,
        **SM_LABELS,
        **LANE_LABELS,
        "add_order": "a + b",
        "multiply_order": "a × b",
        "obeying": "lanes, one instruction",
        "partitions": "partitions",
        "partition_lanes": "lanes in each partition",
        "gain": "the lanes' multiply-adds",
        "gain_sum": "${scene.tensor_rate} ÷ ${gpu.sm.lanes_per_partition}",
        "chip_lanes": "lanes on the chip",
        "chip_sum": "${gpu.sms} × ${gpu.sm.fp32_lanes}",
        "branch": "if (a > b)",
    },
    retired_labels=_RETIRED,
    things=THINGS,
)
