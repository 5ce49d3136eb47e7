"""The functions of expressions that depend on the card. Each takes the card first."""

from collections.abc import Callable
from typing import Any

from gpumodel.kernels.attention import attention
from gpumodel.kernels.idle_lanes import divergence, waves
from gpumodel.kernels.llm import llm
from gpumodel.kernels.loads import latency_hiding, strided_read, warp_load
from gpumodel.kernels.measured_rows import is_measured, measured
from gpumodel.kernels.occupancy import occupancy
from gpumodel.kernels.roofline import fusion, matmul, vector_add

KERNEL_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "attention": attention,
    "divergence": divergence,
    "fusion": fusion,
    "is_measured": is_measured,
    "latency_hiding": latency_hiding,
    "llm": llm,
    "matmul": matmul,
    "measured": measured,
    "occupancy": occupancy,
    "strided_read": strided_read,
    "vector_add": vector_add,
    "warp_load": warp_load,
    "waves": waves,
}
