"""Measurements of memory: latency at each level, and bandwidth under each kind of access."""

from collections.abc import Iterator
from functools import partial

import cupy
import numpy as np
import torch

from measure.card import bandwidth, big_array, kernel, properties
from measure.report import Row

CHAIN = 2048
LINE_BYTES = 128
WORKING_SETS_KIB = (16, 64, 128, 512, 2048, 8192, 16384, 32768, 49152, 65536, 131072, 262144)


def sm_latency() -> Row:
    def wait(name: str) -> str:
        cycles = cupy.zeros(1, "i8")
        kernel(name)((1,), (1,), (cupy.ones(1, "f4"), cycles, np.float32(1e-4)))
        return f"{int(cycles[0]) / CHAIN:.1f}"

    return {"fma": wait("fma_chain"), "shared": wait("shared_chain")}


def load_latency() -> Iterator[Row]:
    chase, cycles = kernel("global_chain"), cupy.zeros(1, "i8")
    for kib in WORKING_SETS_KIB:
        order = np.random.default_rng(0).permutation(kib * 1024 // LINE_BYTES)
        lines = cupy.zeros((len(order), LINE_BYTES // 8), "i8")
        following = np.empty_like(order)
        following[order] = np.roll(order, -1)
        lines[:, 0] = cupy.asarray(lines.data.ptr + following * LINE_BYTES)
        loads = max(len(order), 2**16)
        chase((1,), (1,), (lines, cycles, np.int32(loads)))
        yield {"working_set": f"{kib} KiB", "cycles": f"{int(cycles[0]) / loads:.1f}"}


def l2_read() -> Iterator[Row]:
    limits, read, out = properties(), kernel("around_l2"), cupy.zeros(1, "f4")
    blocks, threads, loads = 4 * limits["multiProcessorCount"], 256, 4096
    for own in (8, 10, 12, 16):
        x = cupy.asarray(torch.rand(blocks * threads * own * 4, device="cuda") + 1)
        if x.nbytes < limits["l2CacheSize"]:
            launch = partial(read, (blocks,), (threads,), (x, out, np.int32(own), np.int32(loads)))
            rate = bandwidth(x.nbytes // own * loads, launch)
            yield {"working_set": f"{x.nbytes // 1024} KiB", "bandwidth": rate}


def strided_read() -> Iterator[Row]:
    read, x, out = kernel("strided"), big_array(), cupy.zeros(1, "f4")
    for stride in (1, 2, 4, 8, 16, 32):
        launch = partial(read, (x.size // stride // (8 * 256),), (256,), (x, out, np.int64(stride)))
        yield {"stride": stride, "useful_bandwidth": bandwidth(x.nbytes // stride, launch)}


def latency_hiding() -> Iterator[Row]:
    limits, read, x, out = properties(), kernel("one_in_flight"), big_array(), cupy.zeros(1, "f4")
    for warps in (1, 2, 4, 8, 16, 32, 48, 64):
        threads = warps * limits["warpSize"]
        if threads <= limits["maxThreadsPerMultiProcessor"]:
            per_sm = -(-threads // limits["maxThreadsPerBlock"])
            grid = (per_sm * limits["multiProcessorCount"],)
            launch = partial(read, grid, (threads // per_sm,), (x, out, np.int32(x.size // 4)))
            yield {"warps_per_sm": warps, "load_size": "16 B", "bandwidth": bandwidth(x.nbytes, launch)}


def device_copy() -> Row:
    source = torch.rand(2**28, device="cuda")
    return {"bandwidth": bandwidth(2 * source.nbytes, partial(torch.empty_like(source).copy_, source))}


def host_copy() -> Row:
    host, device = torch.rand(2**26).pin_memory(), torch.rand(2**26, device="cuda")
    return {
        "to_device": bandwidth(host.nbytes, lambda: device.copy_(host, non_blocking=True)),
        "to_host": bandwidth(host.nbytes, lambda: host.copy_(device, non_blocking=True)),
    }
