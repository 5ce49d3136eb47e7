"""Seeded cases for the model's two exact rules, answered by the driver and by hardware counters."""

import random
from collections.abc import Iterator
from pathlib import Path

import cupy
import numpy as np

from measure.card import kernel, properties
from measure.counters import counted

_KERNELS = Path(__file__).with_name("rules.cu").read_text(encoding="utf-8")
_REGISTERS = (24, 32, 33, 40, 41, 56, 64, 65, 72, 80, 81, 104, 128, 129, 168, 169, 200, 255)
_ELEMENTS = {1: "char", 2: "short", 4: "int", 8: "int2", 16: "int4"}
_STRIDES = (1, 2, 4, 8, 16, 32)
_STRIDED_LOADS = 2**24
_SECTORS_METRIC = "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum"


def occupancy() -> Iterator[list[int]]:
    """Rows of threads, registers, dynamic shared bytes and blocks per SM."""
    names = [f"hungry<{registers}>" for registers in _REGISTERS]
    module, chance = cupy.RawModule(code=_KERNELS, name_expressions=names), random.Random(0)
    most_shared = properties()["sharedMemPerBlockOptin"]
    for name in names:
        hungry = module.get_function(name)
        hungry.max_dynamic_shared_size_bytes = most_shared
        for _ in range(20):
            threads = chance.randint(1, chance.choice((128, 512, 1024)))
            shared = chance.randint(0, chance.choice((0, 8192, 32768, most_shared)))
            ask = cupy.cuda.driver.occupancyMaxActiveBlocksPerMultiprocessor
            yield [threads, hungry.num_regs, shared, ask(hungry.kernel.ptr, threads, shared)]


def _load_cases() -> list[tuple[int, int, int]]:
    chance = random.Random(0)
    cases = {
        (size, chance.randint(0, chance.choice((3, 48 // size))), chance.randint(0, 40))
        for size in _ELEMENTS
        for _ in range(50)
    }
    return sorted(cases)


def launch_loads() -> None:
    """What Nsight Compute runs: one warp for each case."""
    module = cupy.RawModule(code=_KERNELS, name_expressions=[f"one_warp<{c}>" for c in _ELEMENTS.values()])
    x, out = cupy.empty(2**16, "u1"), cupy.empty(2**10, "u1")
    for size, stride, offset in _load_cases():
        load = module.get_function(f"one_warp<{_ELEMENTS[size]}>")
        load((1,), (32,), (x, out, np.int32(stride), np.int32(offset)))
    cupy.cuda.runtime.deviceSynchronize()


def launch_strided() -> None:
    """What Nsight Compute runs: the same number of loads at each stride."""
    x, out = cupy.ones(_STRIDED_LOADS * _STRIDES[-1], "f4"), cupy.zeros(1, "f4")
    for stride in _STRIDES:
        kernel("strided")((_STRIDED_LOADS // (8 * 256),), (256,), (x, out, np.int64(stride)))
    cupy.cuda.runtime.deviceSynchronize()


def sectors() -> Iterator[list[int]]:
    """Rows of element bytes, stride, offset and sectors."""
    counts = counted(launch_loads, _SECTORS_METRIC, "-k", "regex:one_warp")
    return ([*case, count] for case, (_, count) in zip(_load_cases(), counts, strict=True))


def strided_traffic() -> Iterator[list[float]]:
    """Rows of stride, and the bytes that leave DRAM for each 4-byte load."""
    counts = counted(launch_strided, "dram__bytes_read.sum", "-k", "regex:strided")
    return (
        [stride, round(count / _STRIDED_LOADS, 2)]
        for stride, (_, count) in zip(_STRIDES, counts, strict=True)
    )
