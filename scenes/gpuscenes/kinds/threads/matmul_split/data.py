"""Three ways to cut a layer's answer into blocks, and the SMs that each keeps at work."""

import math
from dataclasses import dataclass

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.idle_lanes import waves
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.language_model import OVERFLOW_LABEL, WeightsData, WeightsParameters

_TILE, _THINNER = 128, 4
# A transformer has about 12 square matrices in a layer, and a layer for every 128 of its width.
_WEIGHTS_PER_CUBED_WIDTH = 12 / 128


class SplitParameters(WeightsParameters):
    width: int | None = Field(
        None,
        ge=1024,
        le=16384,
        multiple_of=_TILE,
        description="Rows and columns of one matrix. By default, a typical width for `weights`",
    )
    tokens: int = Field(512, ge=256, le=512, multiple_of=_TILE, description="Tokens in the prompt")


@dataclass(frozen=True)
class Split:
    """One GPU's answer is `rows` by `columns` tiles, each `height` numbers tall and one block's work.

    `strip` is the bytes of weights that a block reads.
    """

    height: int
    rows: int
    columns: int
    blocks: int
    busy: Figure
    waves: Figure
    strip: Figure


class SplitData(WeightsData[SplitParameters]):
    @property
    def width(self) -> int:
        """Rows and columns of the matrix: as given, or the power of two that suits the count of weights."""
        typical = 1 << round(math.log2(self.parameters.weights / _WEIGHTS_PER_CUBED_WIDTH) / 3)
        return self.parameters.width or typical

    @property
    def tile(self) -> int:
        """The side of one block's tile of the answer."""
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
        rows, columns = math.ceil(self.width / height / self.parameters.gpus), math.ceil(tokens / _TILE)
        gpu, blocks = self._model.gpu, rows * columns
        strip = (height * self.width * self.element).written("decimal")
        return Split(
            height, rows, columns, blocks, min(Figure.of(blocks), gpu.sms), waves(gpu, blocks).count, strip
        )


KIND = SceneKind(
    "A layer's answer is cut into tiles and dealt to the SMs, for a whole prompt and for one token.",
    SplitParameters,
    SplitData,
    steps=(
        Step("product", "The weights times a prompt's tokens."),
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
        "block": "a block",
        "l2": "L2 cache",
        "blocks": "${rows} × ${columns} tiles = ${blocks} blocks",
        "strips": "${height} rows of weights for each block, ${size}",
        "busy": "of ${gpu.sms} SMs at work",
        "others": "on ${plural(scene.gpus - 1, 'other GPU')}",
        **OVERFLOW_LABEL,
    },
    things={"layer": "The weights, the tokens and the answer", "die": "The chip"},
)
