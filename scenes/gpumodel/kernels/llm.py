"""A Llama-shaped language model: what it keeps in memory, and the least time for a token or a prompt."""

from dataclasses import dataclass

from gpumodel.errors import ModelError
from gpumodel.figure import Figure, Operand
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.arguments import arithmetic_for, count, element_bytes
from gpumodel.kernels.roofline import Workload, workload

MAX_GPUS = 4096


@dataclass(frozen=True)
class Pass(Workload):
    """Once through the model. `tokens`, `flops` and `bytes` are for the whole batch and all the GPUs.

    `cache` is the part of `bytes` that is keys and values.
    """

    tokens: Figure
    requests: Figure
    cache: Figure

    @property
    def tokens_per_second(self) -> Figure:
        """The most tokens a second, for the whole batch"""
        return (self.tokens / self.time_floor).written("tokens")


@dataclass(frozen=True)
class Llm:
    """`weights`, `kv_cache`, `kv_per_token` and `capacity` are bytes. `parameters` is a count."""

    parameters: Figure
    weights: Figure
    kv_per_token: Figure
    kv_per_request: Figure
    kv_cache: Figure
    capacity: Figure
    decode: Pass
    prefill: Pass

    @property
    def fits(self) -> bool:
        """Whether the GPUs' memory holds the weights and the cache"""
        return self.weights + self.kv_cache <= self.capacity

    @property
    def max_batch(self) -> Figure:
        """The most requests whose cache fits beside the weights"""
        return max(((self.capacity - self.weights) / self.kv_per_request).rounded("floor"), Figure.of(0))


def llm(
    gpu: Gpu,
    /,
    *,
    layers: Operand,
    width: Operand,
    heads: Operand,
    kv_heads: Operand,
    ffn: Operand,
    vocab: Operand,
    batch: Operand = 1,
    context: Operand,
    dtype: str = "bf16",
    gpus: Operand = 1,
    kv_dtype: str | None = None,
) -> Llm:
    """Grouped-query attention, a gated feed-forward layer, no biases, and an output matrix of its own.

    The GPUs share work and traffic evenly, and what they send each other takes no time.
    """
    depth, across, words = count("layers", layers), count("width", width), count("vocab", vocab)
    requests, length = count("batch", batch), count("context", context)
    cards = count("gpus", gpus, most=MAX_GPUS)
    kv_width = _kv_width(across, count("heads", heads), count("kv_heads", kv_heads))
    size, precision = element_bytes(dtype), arithmetic_for(dtype)

    matrices = (depth * across * (2 * across + 2 * kv_width + 3 * count("ffn", ffn))).named("layer_weights")
    table = (words * across).named("table_weights")
    norms = ((2 * depth + 1) * across).named("norm_weights")
    parameters = (matrices + 2 * table + norms).named("parameters")
    kv_size = element_bytes(precision if kv_dtype is None else kv_dtype)
    kv_per_token = (2 * depth * kv_width * kv_size).named("kv_per_token")
    kv_per_request = kv_per_token * length
    kv_cache = (kv_per_request * requests).named("kv_cache")
    # A pass only looks rows up in the embedding table. Its tokens may all be one, so no row is counted.
    traffic = ((matrices + table + norms) * size + kv_cache).named("bytes_a_pass")

    def one_pass(tokens: Figure, pairs: Figure) -> Pass:
        """A request has `tokens` new tokens and `pairs` of query and key. Its last token alone predicts."""
        flops = requests * (tokens * matrices + table + pairs * 2 * depth * across) * MULTIPLY_ADD
        alone = workload(gpu, flops, traffic, precision)
        times = alone.compute_time / cards, alone.memory_time / cards
        return Pass(alone.flops, alone.bytes, *times, requests * tokens, requests, kv_cache)

    return Llm(
        parameters,
        parameters * size,
        kv_per_token,
        kv_per_request,
        kv_cache,
        cards * gpu.memory.capacity,
        decode=one_pass(Figure.of(1), length),
        prefill=one_pass(length, length * (length + 1) / 2),
    )


def _kv_width(width: Figure, heads: Figure, kv_heads: Figure) -> Figure:
    if int(width) % int(heads):
        raise ModelError(f"`width` must be a multiple of `heads`: {int(width):,} is not, of {int(heads):,}.")
    if int(heads) % int(kv_heads):
        raise ModelError(
            f"`heads` must be a multiple of `kv_heads`: {int(heads):,} is not, of {int(kv_heads):,}."
        )
    return (kv_heads * (width / heads)).named("kv_width")
