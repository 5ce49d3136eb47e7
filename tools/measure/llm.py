"""A language model of Llama 3 8B's shape, with random weights: the time of one token, and of a prompt."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import Any

import torch
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from measure.card import release_memory
from measure.report import Row

LAYERS, WIDTH, HEADS, KV_HEADS, FFN, VOCAB = 32, 4096, 32, 8, 14336, 128256
HEAD_WIDTH = WIDTH // HEADS
SHAPE = {"layers": LAYERS, "width": WIDTH, "heads": HEADS, "kv_heads": KV_HEADS, "ffn": FFN, "vocab": VOCAB}
_DECODES = tuple(product((1, 8, 16, 32, 64, 128, 256), (512, 2048, 8192, 32768)))
_PROMPTS = ((1, 128), (1, 512), (1, 2048), (1, 8192), (1, 16384), (8, 512), (8, 2048))
_REPLAYS = 7
_WORKING_ROOM = 4 * 2**30
# BF16's rounding, over all the layers, stays well under this. A wrong head or position does not.
_MOST_DISAGREEMENT = 0.1


def _random(*shape: int, deviation: float = 1) -> Any:
    return torch.empty(shape, device="cuda", dtype=torch.bfloat16).normal_(std=deviation)


def _matrix(outputs: int, inputs: int) -> Any:
    return _random(outputs, inputs, deviation=inputs**-0.5).T


def _cache_shape(batch: int, context: int) -> tuple[int, ...]:
    return LAYERS, 2, batch, KV_HEADS, context, HEAD_WIDTH


def _rotation(first: int, end: int) -> tuple[Any, Any]:
    """The cosines and signed sines that turn each position's queries and keys."""
    rates = 500_000.0 ** -(torch.arange(0, HEAD_WIDTH, 2, device="cuda") / HEAD_WIDTH)
    angles = torch.arange(first, end, device="cuda")[:, None, None] * rates
    cos, sin = angles.cos().bfloat16(), angles.sin().bfloat16()
    return torch.cat([cos, cos], -1), torch.cat([-sin, sin], -1)


def _attend(queries: Any, keys: Any, values: Any) -> Any:
    """`queries` is by request, token and head, and is either the whole context or its last token."""
    batch, tokens = queries.shape[:2]
    attention = functional.scaled_dot_product_attention
    if tokens == 1:
        # The heads that share keys go in as rows of one product, so the cache is read once.
        mixed = attention(queries.reshape(batch, KV_HEADS, -1, HEAD_WIDTH), keys, values)
    else:
        mixed = attention(queries.transpose(1, 2), keys, values, is_causal=True, enable_gqa=True).transpose(
            1, 2
        )
    return mixed.reshape(batch * tokens, WIDTH)


class _Model:
    def __init__(self) -> None:
        torch.manual_seed(0)
        shapes = (
            ((HEADS + 2 * KV_HEADS) * HEAD_WIDTH, WIDTH),
            (WIDTH, WIDTH),
            (2 * FFN, WIDTH),
            (WIDTH, FFN),
        )
        self.layers = [[_matrix(*shape) for shape in shapes] for _ in range(LAYERS)]
        self.embedding, self.head = _random(VOCAB, WIDTH), _matrix(VOCAB, WIDTH)
        self.norm = partial(functional.rms_norm, normalized_shape=(WIDTH,), weight=_random(WIDTH), eps=1e-5)

    def logits(self, tokens: Any, cache: Any, cos: Any, sin: Any) -> Any:
        """Each request's scores for its next token. `tokens` fill the last places of `cache`."""
        batch, new = tokens.shape
        x = functional.embedding(tokens.flatten(), self.embedding)
        for (to_heads, from_heads, widen, narrow), (keys, values) in zip(self.layers, cache, strict=True):
            heads = (self.norm(x) @ to_heads).view(batch, new, -1, HEAD_WIDTH)
            plain = heads[:, :, :-KV_HEADS]
            turned = torch.cat(plain.chunk(2, -1)[::-1], -1).mul_(sin).addcmul_(plain, cos)
            keys[:, :, -new:] = turned[:, :, HEADS:].transpose(1, 2)
            values[:, :, -new:] = heads[:, :, -KV_HEADS:].transpose(1, 2)
            x.addmm_(_attend(turned[:, :, :HEADS], keys, values), from_heads)
            gate, up = (self.norm(x) @ widen).chunk(2, -1)
            x.addmm_(functional.silu(gate).mul_(up), narrow)
        return self.norm(x.view(batch, new, WIDTH)[:, -1].contiguous()) @ self.head

    def verify(self) -> None:
        """Decoding a prompt's last token from the cache must give what the whole prompt gave."""
        batch, context = 2, 16
        tokens = torch.randint(VOCAB, (batch, context), device="cuda")
        cache = _random(*_cache_shape(batch, context))
        whole = self.logits(tokens, cache, *_rotation(0, context)).float()
        cache[..., -1, :] = 0
        last = self.logits(tokens[:, -1:], cache, *_rotation(context - 1, context)).float()
        disagreement = float((last - whole).norm() / whole.norm())
        if not disagreement < _MOST_DISAGREEMENT:
            raise RuntimeError(f"decoding and the prompt disagree by {disagreement:.1%}")


def _replayed(step: Callable[[], object]) -> float:
    """The median milliseconds of a step as one CUDA graph. The weights are far larger than L2."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    graph.replay()
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(_REPLAYS + 1)]
    marks[0].record()
    for mark in marks[1:]:
        graph.replay()
        mark.record()
    torch.cuda.synchronize()
    return float(statistics.median(start.elapsed_time(end) for start, end in pairwise(marks)))


def _row(model: _Model, batch: int, context: int, new: int) -> Row:
    tokens, cache = torch.randint(VOCAB, (batch, new), device="cuda"), _random(*_cache_shape(batch, context))
    rotation = _rotation(context - new, context)

    def step() -> Any:
        return model.logits(tokens, cache, *rotation).argmax(-1)

    times: list[float] = []
    for backend in (SDPBackend.FLASH_ATTENTION, SDPBackend.CUDNN_ATTENTION):
        with sdpa_kernel(backend):
            try:
                step()
            except RuntimeError:
                if not times:  # cuDNN does not offer attention on every card.
                    raise
            else:
                times.append(_replayed(step))
    return SHAPE | {"batch": batch, "context": context, "time": f"{min(times):.5g} ms"}


def _rows(cases: tuple[tuple[int, int], ...], *, whole_prompt: bool) -> Iterator[Row]:
    model = _Model()
    model.verify()
    for batch, context in cases:
        release_memory()
        cache_bytes = torch.Size(_cache_shape(batch, context)).numel() * torch.bfloat16.itemsize
        if cache_bytes + _WORKING_ROOM < torch.cuda.mem_get_info()[0]:
            yield _row(model, batch, context, context if whole_prompt else 1)


def llm_decode() -> Iterator[Row]:
    return _rows(_DECODES, whole_prompt=False)


def llm_prefill() -> Iterator[Row]:
    return _rows(_PROMPTS, whole_prompt=True)
