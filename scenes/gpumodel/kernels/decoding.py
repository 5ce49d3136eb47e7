"""A dense language model's pass over its weights, and the tokens a second that it allows."""

from dataclasses import dataclass, replace

from gpumodel.figure import Figure, Operand
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.arguments import count, element_bytes
from gpumodel.kernels.roofline import Workload, workload

DTYPE = "bf16"


@dataclass(frozen=True)
class Decoding:
    """One pass reads every weight once and gives each request a token. Attention's own work is left out."""

    batch: Figure
    work: Workload

    @property
    def tokens_per_second(self) -> Figure:
        return self.batch * Figure.of(1, "s") / self.work.time_floor


def decoding(
    gpu: Gpu, weights: Operand, batch: Operand = 1, stored_as: str = DTYPE, gpus: Operand = 1
) -> Decoding:
    """The arithmetic is in BF16, however the weights are stored.

    The GPUs share work and traffic evenly, and what they send each other takes no time.
    """
    number, requests, cards = count("weights", weights), count("batch", batch), count("gpus", gpus)
    work = workload(gpu, requests * number * MULTIPLY_ADD, number * element_bytes(stored_as), DTYPE)
    if cards > 1:
        work = replace(work, compute_time=work.compute_time / cards, memory_time=work.memory_time / cards)
    return Decoding(requests, work)
