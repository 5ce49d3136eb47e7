"""How many threads each level of the hierarchy holds."""

from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.simulators.dispatch import dispatch_blocks
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.threads.followed_thread import FollowedThread


class HierarchyParameters(Parameters):
    block_size: int = Field(256, ge=128, le=512, multiple_of=32, description="Threads in a block")
    blocks: int = Field(60, ge=6, le=120, description="Blocks in the grid")
    thread: int = Field(3, ge=0, le=7, description="The thread that the zoom starts from")


class HierarchyData(SceneData[HierarchyParameters], FollowedThread):
    @property
    def warps(self) -> Figure:
        """Warps in a block."""
        return (self.parameters.block_size / self._model.gpu.warp_size).rounded("floor")

    @property
    def threads(self) -> Figure:
        """Threads in the grid."""
        return Figure.of(self.parameters.block_size) * self.parameters.blocks

    @cached_property
    def order(self) -> tuple[int, ...]:
        """One of the orders in which the blocks may start."""
        return tuple(np.random.RandomState(2).permutation(self.parameters.blocks).tolist())

    @cached_property
    def homes(self) -> tuple[int, ...]:
        """The SM that takes each block of `order`."""
        gpu = self._model.gpu
        room = max(1, int(gpu.sm.max_threads) // self.parameters.block_size)
        deal = dispatch_blocks(blocks=self.parameters.blocks, sms=gpu.sms, blocks_per_sm=room)
        sites = np.random.RandomState(3).permutation(
            int(gpu.sms)
        )  # An SM's number says nothing of its place.
        return tuple(int(sites[run.sm]) for run in deal.runs)

    def _refuse_undrawable(self) -> None:
        if self.parameters.block_size > (most := self._model.gpu.block.max_threads):
            raise ModelError(f"`block_size` must be at most `gpu.block.max_threads`, which is {int(most)}.")


KIND = SceneKind(
    "One zoom out from a thread and its pair of numbers to its warp, its block and the whole grid.",
    HierarchyParameters,
    HierarchyData,
    steps=(
        Step("pairs", "The start of the two lists, close up."),
        Step("thread", "One thread takes one pair and adds it."),
        Step("warp", "The view pulls back to the thread's warp, wired to a scheduler."),
        Step("lockstep", "One instruction runs down every wire, and all the sums appear."),
        Step("block", "The view pulls back to the warp's block."),
        Step("one_sm", "The block goes to one SM, and a number passes through shared memory.", aside=True),
        Step("grid", "The view pulls back to every block."),
        Step("any_order", "The die appears, and the blocks go to its SMs in a shuffled order."),
        Step("nesting", "Every level at once, each enlarged from the one before.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "one_order": "one possible order",
        "pairs": "pairs to add",
        "thread": "thread",
        "thread_size": "one pair",
        "grid_sum": "${scene.threads | exact} ÷ ${scene.block_size}",
        "warp": "warp",
        "warp_size": "${gpu.warp_size} threads",
        "scheduler": "scheduler",
        "instruction": "add",
        "block": "block",
        "block_size": "${scene.warps} warps",
        "grid": "grid",
        "grid_size": "${scene.blocks} blocks",
        "sm": "one SM",
        "gpu": "${plural(gpu.sms, 'SM')}",
        "shared": "shared memory",
        "threads": "threads",
        "blocks": "blocks",
        "block_sum": "${scene.warps} × ${gpu.warp_size}",
    },
    retired_labels=("warp_number", "span"),
    things={
        "team": "The first block",
        "scheduler": "The scheduler that serves the first warp",
        "frames": "The grid's blocks",
        "chip": "The die",
    },
)
