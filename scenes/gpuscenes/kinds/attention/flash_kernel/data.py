"""The fused kernel's outline, and how its blocks are dealt."""

from functools import cached_property

from gpumodel.errors import ModelError
from gpumodel.simulators.dispatch import MAX_BLOCKS, DispatchTrace, dispatch_blocks
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.attention.sizes import TiledData, TiledParameters

CODE = (
    "q = load(Q, block) / sqrt(d)",
    "acc, notes = 0, OnlineSoftmax()",
    "for j in range(tiles):",
    "  k, v = load(K, j), load(V, j)",
    "  s = q @ k.T",
    "  p, rescale = notes.add(s)",
    "  acc = rescale * acc + p @ v",
    "store(O, block, acc / notes.sum)",
)
LINE_MATRICES = "Q  KSSOO"
"""The matrix whose colour each line takes."""
UNFUSED = (("S = Q @ K.T", 4), ("P = softmax(S)", 5), ("O = P @ V", 6))
"""Each standard kernel, and the line that does its work."""


class KernelData(TiledData):
    @cached_property
    def dispatch(self) -> DispatchTrace:
        """When each block runs and where, with one block to an SM at a time."""
        return dispatch_blocks(blocks=self.full.tiled.blocks, sms=self._model.gpu.sms, blocks_per_sm=1)

    def _refuse_undrawable(self) -> None:
        super()._refuse_undrawable()
        if self.full.tiled.blocks > MAX_BLOCKS:
            raise ModelError(f"At most {MAX_BLOCKS:,} blocks can be drawn. Lower `full_tokens` or `heads`.")


KIND = SceneKind(
    "Attention's three kernels fuse into one, whose blocks are dealt to every SM.",
    TiledParameters,
    KernelData,
    steps=(
        Step("fuse", "Three kernels' lines move into one loop."),
        Step("run", "One block runs the code, along its row of tiles."),
        Step("independent", "All the rows of tiles run at once, a block each."),
        Step("grid", "At full size there is a block for each tile of queries in each head."),
        Step("deal", "The blocks are dealt onto the SMs."),
        Step("reread", "Keys and values stream from memory through L2 to the SMs.", aside=True),
    ),
    labels={
        "queries": "Q",
        "keys": "K",
        "values": "V",
        "output": "O",
        "pseudocode": "pseudocode",
        "schematic": "schematic · one block on an SM at a time",
        "one_head": "schematic · one head's blocks are lit",
        "one_kernel": "one kernel",
        "kernel": "kernel ${number}",
        "block": "block ${number}",
        "across": "${scene.full.tiled.query_tiles} tiles of queries",
        "down": "${scene.heads} heads",
        "product": "${scene.full.tiled.query_tiles} × ${scene.heads}",
        "blocks": "blocks",
        "name": "FlashAttention-2",
        "done_blocks": "finished",
        "waiting_blocks": "still waiting",
        "sms": "SMs",
        "l2_holds": "L2 cache: this head's keys and values",
    },
    retired_labels=("done", "l2"),
    things={"code": "The fused kernel", "blocks": "A cell for each block", "chip": "The GPU"},
)
