"""relu(2x + 1) on real values, and its traffic as three kernels and as one."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.roofline import Fusion, fusion
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

OPERATIONS: tuple[Callable[[int], int], ...] = (lambda v: 2 * v, lambda v: v + 1, lambda v: max(v, 0))
_SHOWN = 5
_MIDDLE_DIGIT = 5


class FusionParameters(Parameters):
    length: int = Field(2**28, ge=2**10, le=2**34, description="Numbers in the list")
    count: Literal["bytes", "trips"] = Field("bytes", description="What the large number counts")


class FusionData(SceneData[FusionParameters]):
    @cached_property
    def stages(self) -> tuple[tuple[int, ...], ...]:
        """The start of the list, before the first operation and after each."""
        stages = [tuple(digit - _MIDDLE_DIGIT for digit in list_sum(_SHOWN).a)]
        for operation in OPERATIONS:
            stages.append(tuple(map(operation, stages[-1])))
        return tuple(stages)

    @cached_property
    def cost(self) -> Fusion:
        """The model's cost of the kernels, separate and fused."""
        return fusion(self._model.gpu, self.parameters.length, len(OPERATIONS))

    @property
    def list_bytes(self) -> Figure:
        """The size of the list."""
        return self.cost.fused.bytes / 2

    @property
    def arithmetic_time(self) -> Figure:
        """The lanes' time for the separate kernels, none of which can use a multiply-add."""
        return self.cost.separate.compute_time * MULTIPLY_ADD.value

    @property
    def arithmetic_share(self) -> Figure:
        """That time, as a share of the kernels' whole time."""
        return self.arithmetic_time / max(self.arithmetic_time, self.cost.separate.time_floor)

    @property
    def measured(self) -> tuple[Figure, ...]:
        """The times of the separate kernels and of the fused one, if this length was measured."""
        measured = self._model.gpu.measured
        if not measured.has_fusion or measured.fusion.n != self.parameters.length:
            return ()
        return measured.fusion.separate, measured.fusion.fused

    @property
    def has_measurements(self) -> bool:
        """Whether this length was timed on the real card."""
        return bool(self.measured)

    @property
    def measured_gain(self) -> Figure:
        """The separate kernels' measured time, over the fused one's."""
        return self.measured[0] / self.measured[1] if self.measured else Figure.of(0)

    @property
    def overrun(self) -> Figure:
        """How much longer than predicted the fused kernel took, as a share."""
        return self.measured[1] / self.cost.fused.time_floor - 1 if self.measured else Figure.of(0)


KIND = SceneKind(
    "Three kernels each carry a list to the chip and back; fused, they carry it once.",
    FusionParameters,
    FusionData,
    steps=(
        Step("formula", "A line of code turns a list into its answer."),
        Step("first_kernel", "The list is read, doubled and written back, while bytes are counted."),
        Step("second_kernel", "It is read again, increased and written back."),
        Step("third_kernel", "It is read again, clipped at zero and written back."),
        Step("idle_lanes", "The time to move the bytes runs against the time to compute."),
        Step("leftovers", "The two lists in between, and their trips, are marked as waste."),
        Step("fuse", "The kernels merge, and those lists and trips go."),
        Step("fused_run", "The list is read once, passes through all three operations, and is written once."),
        Step("prediction", "The trips race on one clock."),
        Step("measured", "The measured times land beside them.", True, "scene.has_measurements"),
        Step("recap", "A full pipe, full sectors and one trip each way are recalled.", aside=True),
        Step("your_kernel", "The fused kernel is written out in CUDA.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "measured_note": 'white marks measured',
        "predicted_note": 'predicted times',
        "code": "y = relu(2 * x + 1)",
        "chip": "on chip, in registers",
        "lists": "${gpu.memory.kind} · ${scene.list_bytes} a list",
        "list_0": "x",
        "list_1": "2x",
        "list_2": "2x+1",
        "list_3": "y",
        "operation_0": "× 2",
        "operation_1": "+ 1",
        "operation_2": "relu",
        "separate": "three kernels",
        "fused": "one kernel",
        "moved": "moved",
        "trips": "${scene.list_bytes} each",
        "trip_count": '${plural(count, "trip")}',
        "whole_time": "${scene.cost.separate.time_floor}",
        "clock": "time",
        "saved": "saved",
        "index": "i = ${i}",
        "of_the_time": "of the time is arithmetic",
        "computing": "arithmetic",
        "read": 'read',
        "write": 'write',
        "lesson_full": "a full pipe",
        "lesson_wanted": "every byte used",
        "lesson_once": "one trip each way",
        "share_sum": "${scene.arithmetic_time} ÷ "
        "${max(scene.arithmetic_time, scene.cost.separate.time_floor)}",
        "kernel": 'kernel ${number}',
        "fusion": 'kernel fusion',
        "gain": "${scene.cost.gain}×",
        "measured_gain": "${scene.measured_gain}×",
        "faster": "as fast",
        "predicted": "predicted",
        "measured": "measured",
        "its_index": "index",
        "its_guard": "bounds check",
        "cache": "L2 holds one piece\nin ${count}",
        "time": '${time | ms}',
        "listing": "__global__ void fused(float *x, float *y, int n) {\n"
        "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "  if (i < n)\n"
        "    y[i] = fmaxf(2 * x[i] + 1, 0);  // relu\n"
        "}",
    },
    retired_labels=(
        "busy", "fewer_bytes", "lanes_busy", "level_l2", "level_memory", "level_registers",
        "level_shared", "levels_all", "levels_on_chip", "moving", "saving", "sliver", "yours",
    ),
    things={
        "trips": "The kernels and their lists",
    },
)  # fmt: skip
