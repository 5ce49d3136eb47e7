"""The kernels that are on the floor now: a frame round each one's operations, and its roads to memory."""

from gpumodel.figure import Figure
from gpumodel.simulators.operator_graph import Kernel
from gpuscenes.kinds.performance.graph_fusion.data import GraphFusionData, Run
from gpuscenes.kinds.performance.graph_fusion.floor import Floor
from gpuscenes.kit import (
    Appear,
    Do,
    Flow,
    InTurn,
    Label,
    Morph,
    Motion,
    Pulse,
    Stage,
    Swap,
    Together,
    View,
    above,
)


class Kernels(View[GraphFusionData]):
    """`moved` counts the bytes of those that have run."""

    def __init__(self, stage: Stage[GraphFusionData], floor: Floor) -> None:
        super().__init__(stage)
        self._floor, self.moved = floor, Figure.of(0, "B")
        self.frames = {kernel: floor.frame(kernel) for kernel in self.data.eager.kernels}
        self.roads = {kernel: floor.roads(kernel) for kernel in self.data.eager.kernels}
        self.makers: dict[Kernel, Label] = {}

    def name_makers(self) -> list[Label]:
        for kernel, frame in self.frames.items():
            key, color = (
                "library" if kernel.multiply_adds else "generated",
                self._floor.color(kernel.operations[0]),
            )
            self.makers[kernel] = above(self.text.caption(key, color, width=140), frame, 4)
        return list(self.makers.values())

    def regroup(self, run: Run) -> Motion:
        """The frames on stage merge or part into those of `run`."""
        frames, roads, floor = self.frames, self.roads, self._floor
        self.frames = {kernel: frames.get(kernel, floor.frame(kernel)) for kernel in run.kernels}
        self.roads = {kernel: roads.get(kernel, floor.roads(kernel)) for kernel in run.kernels}
        leaving = [kernel for kernel in frames if kernel not in self.frames]
        arriving = [kernel for kernel in self.frames if kernel not in frames]
        merges = [
            Morph(
                [frames[old] for old in leaving if set(old.operations) & set(new.operations)],
                self.frames[new],
            )
            for new in arriving
        ]
        return Together(*merges, Swap([roads[k] for k in leaving], [self.roads[k] for k in arriving]))

    def work(self, kernel: Kernel) -> Motion:
        floor, theme = self._floor, self.theme
        return Together(
            Appear(self.frames[kernel], self.roads[kernel], [floor.tensors[name] for name in kernel.writes]),
            Flow(floor.reads(kernel) + floor.writes(kernel), theme.link, speed=420, spacing=44, radius=8),
            Pulse([floor.nodes[n][0] for n in kernel.operations], stroke=theme.text),
        )

    def run(self, run: Run) -> Motion:
        self.moved = Figure.of(0, "B")

        def turn(kernel: Kernel, moved: Figure) -> Motion:
            return InTurn(
                self.work(kernel), Do(lambda: setattr(self, "moved", (self.moved + moved).written("decimal")))
            )

        return InTurn(
            *(turn(kernel, cost.bytes) for kernel, cost in zip(run.kernels, run.costs, strict=True))
        )
