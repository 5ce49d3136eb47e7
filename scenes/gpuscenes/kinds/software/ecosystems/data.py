"""Three vendors' platforms, and what it takes to port a program from the first to the second.

docs/hardware.md gives the sources.
"""

from dataclasses import dataclass

from gpumodel.figure import Figure, Source
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_INSTINCT_WARP = Figure(
    64,
    name="threads in an AMD Instinct warp",
    kind="specified",
    source=Source("AMD's HIP documentation, as quoted", "second-hand"),
)


@dataclass(frozen=True)
class Platform:
    """`parts` are its kernel language, then its libraries for matrices, network layers and collectives."""

    name: str
    vendor: str
    parts: tuple[str, str, str, str]


class EcosystemsData(SceneData[Parameters]):
    @property
    def platforms(self) -> tuple[Platform, ...]:
        """Each vendor's kernel language and libraries."""
        return (
            Platform("CUDA", "NVIDIA", ("CUDA C++", "cuBLAS", "cuDNN", "NCCL")),
            Platform("ROCm", "AMD", ("HIP", "rocBLAS", "MIOpen", "RCCL")),
            Platform("oneAPI", "Intel", ("SYCL", "oneMKL", "oneDNN", "oneCCL")),
        )

    @property
    def program(self) -> tuple[str, ...]:
        """Lines from a CUDA program. The last is inline PTX."""
        return (
            "cudaMalloc(&x, bytes);",
            f"my_kernel<<<blocks, {int(self._model.gpu.warp_size)}>>>(x);",
            "cudaDeviceSynchronize();",
            "cudaFree(x);",
            'asm("mma.sync.aligned ...");',
        )

    @property
    def ported(self) -> tuple[str, ...]:
        """The lines that renaming turns into HIP."""
        return tuple(line.replace("cuda", "hip") for line in self.program[:-1])

    @property
    def rival_warp(self) -> Figure:
        """Threads that run together on AMD's data-centre cards."""
        return _INSTINCT_WARP

    @property
    def rival_lanes(self) -> Figure:
        """The lanes that a block of one NVIDIA warp takes up there."""
        return (self._model.gpu.warp_size / self.rival_warp).rounded("ceil") * self.rival_warp

    @property
    def used(self) -> Figure:
        """The share of those lanes that have a thread."""
        return self._model.gpu.warp_size / self.rival_lanes


KIND = SceneKind(
    "Four jobs run on CUDA's language and libraries; ROCm and oneAPI match them, but a port takes work.",
    Parameters,
    EcosystemsData,
    steps=(
        Step("language", "Four kinds of work stand over CUDA and the SMs, and a custom kernel runs."),
        Step("libraries", "A matmul, a convolution and an all-reduce each run on their library."),
        Step("rivals", "ROCm and oneAPI get a part for each of the four, and run the same work."),
        Step("ports", "A CUDA program crosses to HIP line by line, and its calls are renamed."),
        Step("assembly", "Its line of NVIDIA assembly sets out, and is turned back."),
        Step("retune", "Its threads fill a warp on NVIDIA's card, and part of one on AMD's."),
    ),
    labels={
        "schematic": "schematic",
        "excerpts": "lines from a program",
        "kernel": "my_kernel(x)",
        "matmul": "x @ w",
        "convolution": "conv2d(x, w)",
        "all_reduce": "all_reduce(g)",
        "chip": "${plural(gpu.sms, 'SM')}",
        "rewrite": "needs rewriting",
        "group": "${vendor}: groups of ${threads}",
        "rival_card": "AMD Instinct",
        "used": "of the lanes used",
    },
    things={
        "work": "The four kinds of work; `work.2` is the matmul",
        "port": "The program in both languages",
    },
)
