"""The time to move a batch of bytes, against the time to compute on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpuscenes.kind import Between, Parameters, SceneData, SceneKind, Step

REACH = 3.4
"""The chart ends at this many times the balance point."""
_MOST_TOKENS = 10_000


class MathPerByteParameters(Parameters):
    size: Annotated[Figure, Between("1 MB", "10 GB")] = Field(
        "1 GB", description="The bytes that the kernel moves"
    )  # type: ignore[assignment]
    precision: Literal["tf32", "fp16", "bf16", "fp8"] = Field(
        "bf16", description="The tensor cores' number format"
    )


@dataclass(frozen=True)
class Timed:
    """A measured kernel, scaled to `size`. `slowdown` is its time over the model's."""

    intensity: float
    time: Figure
    slowdown: Figure


class MathPerByteData(SceneData[MathPerByteParameters]):
    @property
    def precision_name(self) -> str:
        """The tensor cores' number format, as it is spoken."""
        return self.parameters.precision.upper()

    @property
    def move_time(self) -> Figure:
        """How long main memory takes to deliver the bytes, at its peak bandwidth."""
        return self.parameters.size / self._model.gpu.memory.bandwidth

    @property
    def operations(self) -> Figure:
        """One operation for each byte."""
        return Figure.of(self.parameters.size.to("B"))

    @property
    def math_time(self) -> Figure:
        """The lanes' time for one operation on each byte."""
        return self.parameters.size * Figure.of(1, "FLOP/B") / self._model.gpu.peak.fp32

    @property
    def balance(self) -> Figure:
        """Operations for each byte at which the two times are equal."""
        return self.move_time / self.math_time

    @property
    def tensor_peak(self) -> Figure:
        """The tensor cores' peak rate in this format."""
        return self._model.gpu.peak.of(self.parameters.precision)

    @property
    def tensor_balance(self) -> Figure:
        """The same balance, at the tensor cores' peak rate."""
        return self._model.gpu.ridge.of(self.parameters.precision) / Figure.of(1, "FLOP/B")

    @property
    def number_bytes(self) -> int:
        """Bytes in one FP32 number."""
        return round(element_bytes("fp32").to("B"))

    @cached_property
    def measured(self) -> tuple[Timed, ...]:
        """Kernels timed on the real card, scaled to these bytes."""
        measured, points = self._model.gpu.measured, []
        for row in measured.roofline_fp32 if measured.has_roofline_fp32 else ():
            intensity, time = row.intensity.to("FLOP/B"), self.parameters.size * row.intensity / row.rate
            if intensity <= REACH * self.balance:
                points.append(Timed(intensity, time, time / max(self.move_time, self.math_time * intensity)))
        return tuple(points)

    @property
    def has_measurements(self) -> bool:
        """Whether such kernels were timed on the real card."""
        return bool(self.measured)

    @property
    def worst_slowdown(self) -> Figure:
        """The largest ratio of a measured kernel's time to the model's."""
        return max((point.slowdown for point in self.measured), default=Figure.of(1))

    def _refuse_undrawable(self) -> None:
        counts = float(self.balance), float(self.tensor_balance)
        if min(counts) < 1 or max(counts) > _MOST_TOKENS:
            raise ModelError(f"The scale holds from 1 to {_MOST_TOKENS:,} operations for each byte.")


KIND = SceneKind(
    "A pair of scales weighs the time to move bytes against the time to compute, beside a chart of both.",
    MathPerByteParameters,
    MathPerByteData,
    steps=(
        Step("bytes", "The bytes land on the left pan, with their time."),
        Step("one_operation", "One operation for each byte lands on the right."),
        Step("slower", "The shorter time hides inside the longer."),
        Step("free", "Operations pile up, and a chart shows that the kernel takes no longer."),
        Step("balance", "The scales come level."),
        Step("past", "More operations tip them, and the kernel's time climbs."),
        Step("measured", "Measured times land on the chart.", True, "scene.has_measurements"),
        Step("ratio", "The scales level again, beside peak divided by bandwidth."),
        Step("per_number", "A whole number's bytes are balanced.", aside=True),
        Step("tensor", "Tensor cores' lighter operations balance the same bytes."),
    ),
    labels={
        "weight": "area and weight stand for time",
        "measured_note": "white dots measured on the ${gpu.short_name}",
        "size": "${scene.size}",
        "byte": "1 B",
        "rate": "${scene.size} ÷ ${gpu.memory.bandwidth}",
        "move": "move",
        "compute": "compute",
        "kernel": "kernel",
        "per_byte": "FLOP per byte",
        "per_number": "FLOP per number",
        "time_axis": "time, ${unit}",
        "balance": "${scene.balance | 2 digits}",
        "peak": "${peak | TFLOP/s, number}",
        "lane_rate": "TFLOP/s, FP32",
        "tensor_rate": "TFLOP/s, ${scene.precision_name}",
        "balance_name": "balance point",
        "bytes_a_second": "${gpu.memory.bandwidth | TB/s, number}",
        "bandwidth_unit": "TB/s",
        "number_bytes": "× ${scene.number_bytes}",
        "bytes": "bytes",
    },
    retired_labels=("bandwidth",),
    things={"scales": "The scales and their loads", "plot": "The chart of time against work"},
)
