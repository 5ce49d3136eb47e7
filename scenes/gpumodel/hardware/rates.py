"""Peak arithmetic rates, and the ridges where they meet the memory's bandwidth."""

from gpumodel.errors import AbsentError, ModelError, suggestion
from gpumodel.figure import Figure
from gpumodel.node import Derived, Group, derived

PRECISIONS = ("fp32", "tf32", "fp16", "bf16", "fp8")
MULTIPLY_ADD = Figure.of(2, "FLOP")


class ByPrecision(Group):
    def of(self, precision: str) -> Figure:
        """The figure for a precision named in text, as in `gpu.peak.of("bf16")`."""
        if precision not in PRECISIONS:
            raise ModelError(f"`{precision}` is not a precision. {suggestion(precision, PRECISIONS)}")
        figure: Figure = getattr(self, precision)
        return figure


def _tensor_peak(precision: str) -> Derived:
    def formula(peaks: Group) -> Figure:
        gpu = peaks._root.gpu
        work: Figure = getattr(gpu.tensor_core, precision)
        if not work:
            raise AbsentError(f"The {gpu.name} has no {precision.upper()}. Guard its use with `gpu.has_fp8`.")
        return gpu.tensor_cores * work * gpu.tensor_clock

    return Derived(formula, "gpu.tensor_clock", f"The dense {precision.upper()} peak of the tensor cores")


def _ridge(precision: str) -> Derived:
    return Derived(
        lambda ridges: ridges._root.gpu.peak.of(precision) / ridges._root.gpu.memory.bandwidth,
        "gpu.memory.pin_rate",
        f"The intensity at which {precision.upper()} work takes as long as its memory traffic",
    )


class Peaks(ByPrecision):
    @derived("gpu.clock")
    def fp32(self) -> Figure:
        """The FP32 peak of the lanes, at one multiply-add each a cycle"""
        gpu = self._root.gpu
        return gpu.fp32_lanes * MULTIPLY_ADD * gpu.clock

    tf32 = _tensor_peak("tf32")
    fp16 = _tensor_peak("fp16")
    bf16 = _tensor_peak("bf16")
    fp8 = _tensor_peak("fp8")


class Ridges(ByPrecision):
    fp32 = _ridge("fp32")
    tf32 = _ridge("tf32")
    fp16 = _ridge("fp16")
    bf16 = _ridge("bf16")
    fp8 = _ridge("fp8")
