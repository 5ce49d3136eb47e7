"""The fused kernel's three working lines, over a list that it takes a tile at a time."""

from manim import VGroup

from gpumodel.kernels.sources import FUSED_TRITON
from gpuscenes.kinds.software.why_triton.data import WhyTritonData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Dim,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    Swap,
    Together,
    Vanish,
    View,
    fit,
    left_of,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow

_CODE, _LISTS = CONTENT.rows((1, 1.5), APART * 0.8)
_INPUT, _ON_CHIP, _OUTPUT = _LISTS.inset(APART / 2 + 8, 8).moved(APART / 2).rows(3, APART * 0.9)
_COMPUTE = 2


class Tiles(View[WhyTritonData]):
    def __init__(self, stage: Stage[WhyTritonData]) -> None:
        super().__init__(stage)
        theme, data, size = self.theme, self.data, self.data.parameters.block
        source = [line.strip() for line in FUSED_TRITON.splitlines()]
        # The tiles cover this list exactly, so it needs no mask.
        lines = [line.replace(", mask=mask", "") for line in (source[-5], *source[-3:])]
        page, aside = _CODE.columns((1.8, 1), NEAR)
        *levels, self._aside = aside.rows(len(lines))
        self.decisions = [
            fit(self.text.heading(key), level, "left")
            for key, level in zip(("layout", "fusing", "tile_size"), levels, strict=True)
        ]
        self.code = Listing(page, lines, theme, "python", FIGURE - 6)
        self.inputs = NumberRow(_INPUT, data.inputs, self.word("input"), theme.off_chip, theme)
        self._outputs = NumberRow(_OUTPUT, data.outputs, self.word("output"), theme.off_chip, theme)
        self.places = VGroup(self._outputs.caption, *self._outputs.slots)
        self._held = [
            NumberRow(_ON_CHIP, each, "", theme.on_chip, theme) for each in (data.inputs, data.outputs)
        ]
        self._tiles = [slice(first, first + size) for first in range(0, len(data.inputs), size)]
        self.marks = self.cut(size)
        band = layer(panel(_ON_CHIP.inset(-6, -14), theme), BEHIND)
        self.chip = VGroup(
            band, left_of(Label(self.word("held"), theme.on_chip, LARGE + 6, "bold"), _ON_CHIP)
        )

    @property
    def last_held(self) -> list[VGroup]:
        return self._held[1].items[self._tiles[-1]]

    def lift(self, size: int) -> Motion:
        """One tile of this size is loaded."""
        return Together(
            Send(self.inputs.items[:size], self._held[0].items[:size]), Dim(self.inputs.items[:size])
        )

    @property
    def outputs(self) -> list[VGroup]:
        return self._outputs.items

    def cut(self, size: int) -> list[VGroup]:
        """A frame round each tile of this size."""
        boxes = self.inputs.boxes
        spans = (a.union(b) for a, b in zip(boxes[::size], boxes[size - 1 :: size], strict=True))
        return [
            VGroup(rect(span.inset(-2, -10), stroke=self.theme.on_chip, width=4, radius=10)) for span in spans
        ]

    def size(self, size: int) -> Label:
        words = Label(
            self.word("block", count=size),
            self.theme.on_chip,
            FIGURE - 6,
            "mono",
            max_width=self._aside.width,
        )
        return fit(words, self._aside, "left")

    def run(self, number: int) -> Motion:
        tile = self._tiles[number]
        loaded, worked = (row.items[tile] for row in self._held)
        moves = (
            Together(Send(self.inputs.items[tile], loaded), Dim(self.inputs.items[tile])),
            Together(
                Appear([item[0] for item in worked]), Swap([i[1] for i in loaded], [i[1] for i in worked])
            ),
            Together(
                Send(worked, self.outputs[tile]), Vanish(loaded, [] if tile is self._tiles[-1] else worked)
            ),
        )
        return InTurn(*(Together(self.code.point_at(line), move) for line, move in enumerate(moves, 1)))

    def run_the_rest(self) -> Motion:
        return InTurn(*map(self.run, range(1, len(self._tiles))))

    def point_at_fusion(self) -> Motion:
        return self.code.point_at(_COMPUTE)
