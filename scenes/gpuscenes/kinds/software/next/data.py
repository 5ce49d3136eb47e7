"""The last program of the Triton vector add, with the tile that each line makes."""

from pydantic import Field

from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.software.tiled_add import TiledAdd, TiledAddParameters


class NextParameters(TiledAddParameters):
    length: int = Field(22, ge=9, le=24, description="Numbers in each list")
    block: int = Field(8, ge=4, le=8, description="Numbers in a tile, a power of two")


class NextData(TiledAdd[NextParameters]):
    pass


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
        Step("every_program", "The other programs fill in the rest."),
    ),
    labels={
        "sizes": "n = ${scene.length}, BLOCK = ${scene.block}",
        "program": "program ${number}",
        "start": "${number} × ${scene.block} = ${start}",
    },
)
