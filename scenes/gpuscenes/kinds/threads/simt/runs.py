"""Kernels with a branch, run through the interpreter one warp at a time."""

from dataclasses import dataclass
from functools import lru_cache
from textwrap import dedent

import numpy as np

from gpumodel.simulators.simt import run_block
from gpumodel.simulators.warp_machine import Issue


@dataclass(frozen=True)
class WarpRun:
    """One warp's way from the load to the store. `lines` is the code of `issues`, as it is indented."""

    x: tuple[int, ...]
    lines: tuple[str, ...]
    issues: tuple[Issue, ...]

    @property
    def paths(self) -> tuple[Issue, ...]:
        """What was issued between the test and the store."""
        return self.issues[2:-1]

    @property
    def cost(self) -> int:
        return sum(issue.cost for issue in self.issues)

    @property
    def utilisation(self) -> float:
        return sum(issue.cost * issue.active for issue in self.issues) / (self.cost * len(self.x))


def signed_values(positive: int, width: int, seed: int) -> tuple[int, ...]:
    """Small whole numbers, of which `positive` are above zero."""
    random = np.random.RandomState(seed)
    sizes = random.randint(2, 10, width)
    return tuple(np.where(random.permutation(width) < positive, sizes, -sizes).tolist())


@lru_cache(maxsize=64)
def run_warp(source: str, x: tuple[int, ...]) -> WarpRun:
    trace = run_block(source, {"x": x, "y": np.zeros(len(x))}, threads=len(x), warp_size=len(x))
    issues = tuple(issue for issue in trace.issues if issue.line >= trace.line_of("v = x[i]"))
    lines = dedent("\n".join(trace.lines[issue.line - 1] for issue in issues))
    return WarpRun(x, tuple(lines.split("\n")), issues)


@lru_cache(maxsize=16)
def path_masks(paths: int, width: int) -> tuple[tuple[bool, ...], ...]:
    """The masks of a branch that deals a warp's threads out over `paths` ways."""
    ways = " else ".join(f"if (threadIdx.x % {paths} == {way}) y[threadIdx.x] = 1;" for way in range(paths))
    source = f"__global__ void ways(float* y) {{ {ways} }}"
    trace = run_block(source, {"y": np.zeros(width)}, threads=width, warp_size=width)
    return tuple(issue.mask for issue in trace.issues if issue.kind == "assign")
