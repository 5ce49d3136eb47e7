"""A feed-forward block in BF16: run eagerly, compiled, and compiled with a graph break."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import Workload, workload
from gpumodel.simulators.operator_graph import Graph, Kernel, feed_forward
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_PRECISION = "bf16"


class GraphFusionParameters(Parameters):
    tokens: int = Field(32768, ge=1024, le=262144, description="Rows of the block's input")
    width: int = Field(1024, ge=256, le=16384, description="Columns of the block's input")


@dataclass(frozen=True)
class Run:
    """`matmul_share` is the matmuls' part of `time`, which is the sum of the kernels' floors."""

    kernels: tuple[Kernel, ...]
    costs: tuple[Workload, ...]
    bytes: Figure
    time: Figure
    matmul_share: Figure

    @property
    def launches(self) -> int:
        """Kernels in the run."""
        return len(self.kernels)


class GraphFusionData(SceneData[GraphFusionParameters]):
    @cached_property
    def graph(self) -> Graph:
        """The layer's operations, and the tensors that pass between them."""
        return feed_forward(self.parameters.tokens, self.parameters.width)

    @property
    def element(self) -> Figure:
        """The size of one BF16 number."""
        return element_bytes(_PRECISION)

    @cached_property
    def eager(self) -> Run:
        """The kernels, bytes and time of a run with a kernel for each operation."""
        return self._run(self.graph.eager())

    @cached_property
    def compiled(self) -> Run:
        """The run with neighbouring operations fused, and the matmuls left alone."""
        return self._run(self.graph.fused())

    @property
    def break_at(self) -> int:
        """The first operation of the last line."""
        lines = [step.line for step in self.graph.operations]
        return lines.index(lines[-1])

    @cached_property
    def broken(self) -> Run:
        """The compiled run, with a graph break before the last line."""
        return self._run(self.graph.fused([self.break_at]))

    @property
    def gain(self) -> Figure:
        """The eager time over the compiled time."""
        return self.eager.time / self.compiled.time

    def _run(self, kernels: tuple[Kernel, ...]) -> Run:
        size, gpu = self.element, self._model.gpu
        costs = [
            workload(gpu, k.multiply_adds * MULTIPLY_ADD, k.elements * size, _PRECISION) for k in kernels
        ]
        time = sum((cost.time_floor for cost in costs[1:]), costs[0].time_floor)
        moved = sum((cost.bytes for cost in costs[1:]), costs[0].bytes)
        matmuls = [c.time_floor for c, k in zip(costs, kernels, strict=True) if k.multiply_adds]
        return Run(kernels, tuple(costs), moved, time, sum(matmuls[1:], matmuls[0]) / time)


KIND = SceneKind(
    "A block of PyTorch becomes a graph, whose small operations fuse; bytes and kernels are counted.",
    GraphFusionParameters,
    GraphFusionData,
    steps=(
        Step("graph", "Each line of code drops its operations onto the chip."),
        Step("eager", "Each operation runs as a kernel, through a tensor in memory."),
        Step("capture", "The operations are joined into a graph."),
        Step("fuse", "Neighbours merge into kernels, and the tensors between them go."),
        Step("compiled", "The fused kernels run, and are counted."),
        Step("timing", "Both runs' kernels are laid end to end in time."),
        Step("graph_break", "A print cuts the graph, and a tensor comes back.", aside=True),
        Step(
            "mended", "The print goes, and the whole graph runs fused again.", aside=True, needs="graph_break"
        ),
    ),
    labels={
        "model": "BF16 · areas to scale · no cache",
        "on_paper": "BF16 · peak rates, no cache",
        "chip": "on chip",
        "memory": "${gpu.memory.kind}",
        "kernels": "${'kernel' if count == 1 else 'kernels'}",
        "generated": "Triton",
        "library": "cuBLAS",
        "eager": "eager",
        "compiled": "compiled",
        "graph_break": "print(…)",
        "matmul": "matmul",
        "moved_by": "in ${count} ${kernels}",
        "gain": "times as fast",
    },
    things={
        "nodes": "The operations; `nodes.2` is the second",
        "memory": "Main memory",
        "timeline": "Both runs in time",
    },
)
