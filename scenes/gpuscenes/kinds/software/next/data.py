"""The last program of the Triton vector add, with the tile that each line makes."""

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.software.tiled_add import TiledAdd, TiledAddParameters


class NextParameters(TiledAddParameters):
    length: int = Field(22, ge=9, le=24, description="Numbers in each list")
    block: int = Field(8, ge=4, le=8, description="Numbers in a tile, a power of two")


class NextData(TiledAdd[NextParameters]):
    @property
    def element(self) -> Figure:
        """The size of one FP32 number."""
        return element_bytes("fp32")

    @property
    def bytes(self) -> Figure:
        """What the add moves: two lists in, and one out."""
        return 3 * self.parameters.length * self.element


KIND = SceneKind(
    "One program of the Triton vector add runs line by line, with each line's tile beside it.",
    NextParameters,
    NextData,
    steps=(
        Step(
            "find_tile", "The kernel and the lists appear, and the last program finds where its tile starts."
        ),
        Step("positions", "It lists its positions and masks those past the end."),
        Step("load_and_store", "It loads two tiles, adds them and stores the sums."),
        Step("every_program", "The other programs fill in the rest, and the bytes are counted."),
        Step("waiting", "The whole chip returns: memory streams, and nearly every lane waits.", aside=True),
        Step(
            "reuse", "Three cures are acted out, and the last lights every lane.", aside=True, needs="waiting"
        ),
        Step("sign_off", "One rule stays beside the lit die.", aside=True, needs="reuse"),
    ),
    labels={
        "sizes": "n = ${scene.length}, BLOCK = ${scene.block}",
        "program": "program ${number}",
        "moved": "moved",
        "threads": "many more threads",
        "neighbours": "neighbouring reads",
        "reuse": "reuse every byte",
        "motto": "count the bytes",
        "bytes_sum": "${scene.length} × ${3 * scene.element}",
    },
    retired_labels=("start",),
    things={
        "lists": "The three lists",
        "code": "The kernel's lines; `code.2` is the second",
        "chip": "The GPU",
    },
)
