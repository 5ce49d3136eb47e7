"""Three ways to cut a layer's answer into blocks, and the SMs that each keeps at work."""

import math
from dataclasses import dataclass

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.idle_lanes import waves
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_TILE, _THINNER = 128, 4


class SplitParameters(Parameters):
    width: int = Field(
        4096, ge=1024, le=6144, multiple_of=_TILE, description="Rows and columns of the weights"
    )
    tokens: int = Field(512, ge=256, le=512, multiple_of=_TILE, description="Tokens in the prompt")


@dataclass(frozen=True)
class Split:
    """The answer is `rows` by `columns` tiles, each `height` numbers tall and one block's work."""

    height: int
    rows: int
    columns: int
    blocks: int
    busy: Figure
    waves: Figure


class SplitData(SceneData[SplitParameters]):
    @property
    def tile(self) -> int:
        return _TILE

    @property
    def prompt(self) -> Split:
        """The product for the whole prompt, cut into tiles."""
        return self._split(_TILE, self.parameters.tokens)

    @property
    def single(self) -> Split:
        """The same tiles, for one token."""
        return self._split(_TILE, 1)

    @property
    def thin(self) -> Split:
        """The product for one token, cut into thinner tiles."""
        return self._split(_TILE // _THINNER, 1)

    def _split(self, height: int, tokens: int) -> Split:
        gpu, rows, columns = self._model.gpu, self.parameters.width // height, math.ceil(tokens / _TILE)
        blocks = rows * columns
        return Split(height, rows, columns, blocks, min(Figure.of(blocks), gpu.sms), waves(gpu, blocks).count)


KIND = SceneKind(
    "A layer's answer is cut into tiles and dealt to the SMs, for a whole prompt and for one token.",
    SplitParameters,
    SplitData,
    steps=(
        Step("product", "The weights times a prompt's tokens, beside the die."),
        Step("one_block", "The answer is cut into tiles. One SM takes the strips that its tile needs."),
        Step("deal", "Every tile goes to an SM, and the answer fills."),
        Step("one_token", "With one token there are few tiles, and SMs stand idle."),
        Step("thinner", "Thinner strips make more blocks."),
    ),
    labels={
        "note": "schematic · blocks dealt in order",
        "weights": "weights, ${scene.width | exact} × ${scene.width | exact}",
        "tokens": "${plural(count, 'token')}",
        "answer": "answer",
        "times": "×",
        "equals": "=",
        "l2": "L2 cache",
        "blocks": "${rows} × ${columns} tiles = ${blocks} blocks",
        "strips": "${height} rows of weights for each block",
        "busy": "of ${gpu.sms} SMs at work",
    },
)
