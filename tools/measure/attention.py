"""Measurements of attention, standard and fused: time, scratch memory and main-memory traffic."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from measure.card import kernel, release_memory, timed
from measure.counters import counted
from measure.report import Row

HEADS, HEAD_WIDTH = 32, 128
SHAPE = {"d": HEAD_WIDTH, "heads": HEADS, "batch": 1}
OVERFLOW_STEP = 64
_LENGTHS_APART = (2048, 4096, 8192, 10240, 12288, 16384)
_LENGTHS_COUNTED = (2048, 4096, 8192, 16384)
# Each is a back end, and whether it is causal.
_FUSED = {
    "flash": (SDPBackend.FLASH_ATTENTION, False),
    "cudnn": (SDPBackend.CUDNN_ATTENTION, False),
    "causal_flash": (SDPBackend.FLASH_ATTENTION, True),
    "causal_cudnn": (SDPBackend.CUDNN_ATTENTION, True),
}
_DRAM_METRICS = "dram__bytes_read.sum,dram__bytes_write.sum"
_END_OF_COUNT = "end_of_count"


def _inputs(n: int) -> Any:
    return torch.randn(3, 1, HEADS, n, HEAD_WIDTH, device="cuda", dtype=torch.float16)


def _standard(inputs: Any, *, scaled: bool = False) -> Any:
    """With queries that are already `scaled`, it is exactly three kernels."""
    q, k, v = inputs
    return torch.softmax((q if scaled else q * HEAD_WIDTH**-0.5) @ k.mT, dim=-1) @ v


def _fused(backend: Any, inputs: Any, *, causal: bool = False) -> Any:
    with sdpa_kernel(backend):
        return torch.nn.functional.scaled_dot_product_attention(*inputs, is_causal=causal)


def _extra(run: Callable[[], object]) -> str:
    """The peak of memory allocated beyond the inputs, once the libraries have their workspaces."""
    run()
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    run()
    return f"{torch.cuda.max_memory_allocated() - before} B"


def attention() -> Iterator[Row]:
    for n in (2**power for power in range(10, 17)):
        release_memory()
        inputs = _inputs(n)
        flash, standard = partial(_fused, SDPBackend.FLASH_ATTENTION, inputs), partial(_standard, inputs)
        row: Row = {"n": n, **SHAPE, "flash_time": timed(flash), "flash_extra": _extra(flash)}
        with suppress(RuntimeError):  # cuDNN does not offer attention on every card.
            row["cudnn_time"] = timed(partial(_fused, SDPBackend.CUDNN_ATTENTION, inputs))
        with suppress(torch.OutOfMemoryError):
            row |= {
                "standard_time": timed(standard),
                "standard_extra": _extra(standard),
                "max_difference": f"{float((standard() - flash()).abs().max()):.6f}",
            }
        yield row


def _apart(inputs: Any) -> Row:
    q, k, v = inputs
    q = q * HEAD_WIDTH**-0.5
    scores = q @ k.mT
    row = {"scores_time": timed(lambda: torch.matmul(q, k.mT, out=scores))}
    row["softmax_time"] = timed(lambda: torch.softmax(scores, dim=-1))
    row["output_time"] = timed(partial(torch.matmul, torch.softmax(scores, dim=-1), v))
    later = torch.ones(scores.shape[-2:], dtype=torch.bool, device="cuda").triu_(1)
    return row | {"mask_time": timed(lambda: scores.masked_fill_(later, -torch.inf))}


def attention_kernels() -> Iterator[Row]:
    for n in _LENGTHS_APART:
        release_memory()
        inputs = _inputs(n)
        try:
            row: Row = {"n": n, **SHAPE, **_apart(inputs)}
        except torch.OutOfMemoryError:
            return
        for name, (backend, causal) in _FUSED.items():
            with suppress(*_not_offered(backend)):
                row[f"{name}_time"] = timed(partial(_fused, backend, inputs, causal=causal))
        yield row


def _not_offered(backend: Any) -> tuple[type[Exception], ...]:
    """cuDNN does not offer attention on every card."""
    return (RuntimeError,) if backend == SDPBackend.CUDNN_ATTENTION else ()


def _count(run: Callable[[], object], *excused: type[Exception]) -> None:
    """Shows the profiler one warm run, or none if it cannot be made, and then the mark that ends a count."""
    release_memory()
    with suppress(*excused):
        run()
        torch.cuda.synchronize()
        with torch.cuda.profiler.profile():
            run()
            torch.cuda.synchronize()
    with torch.cuda.profiler.profile():
        kernel(_END_OF_COUNT)((1,), (1,), (np.int32(0),))
        torch.cuda.synchronize()


def launch_attention() -> None:
    """What Nsight Compute runs: each way at each length."""
    for n in _LENGTHS_COUNTED:
        inputs = _inputs(n)
        inputs[0] *= HEAD_WIDTH**-0.5
        _count(partial(_standard, inputs, scaled=True), torch.OutOfMemoryError)
        for backend, causal in _FUSED.values():
            _count(partial(_fused, backend, inputs, causal=causal), *_not_offered(backend))


def attention_traffic() -> Iterator[Row]:
    totals, total = [], 0
    for name, count in counted(launch_attention, _DRAM_METRICS, "--profile-from-start", "off"):
        if _END_OF_COUNT in name:
            totals.append(total)
            total = 0
        else:
            total += count
    rows: dict[int, Row] = {n: {"n": n, **SHAPE} for n in _LENGTHS_COUNTED}
    for (n, way), size in zip(product(_LENGTHS_COUNTED, ("standard", *_FUSED)), totals, strict=True):
        if size:
            rows[n][way] = f"{size} B"
    return iter(rows.values())


def attention_overflow() -> Row:
    """The longest sequence for which standard attention ran, and the next one tried, by bisection."""

    def overflows(n: int) -> bool:
        release_memory()
        try:
            _standard(_inputs(n))
        except torch.OutOfMemoryError:
            return True
        return False

    lengths = range(OVERFLOW_STEP, 2**17, OVERFLOW_STEP)
    first = lengths[bisect_left(lengths, True, key=overflows)]
    return {**SHAPE, "fits": first - OVERFLOW_STEP, "overflows": first}
