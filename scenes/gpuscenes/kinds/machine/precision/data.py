"""A row of weights in ever shorter formats, and what each format costs a whole model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.simulators.floats import field_widths, stored
from gpumodel.simulators.quantisation import to_floats, to_integers
from gpuscenes.geometry import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

WEIGHTS = 64
FOLLOWED, OUTLIER = 9, 56
_FOLLOWED_VALUE = 0.5937
_SCALE_BITS = 16
_FINEST_LEVELS = 2001


class PrecisionParameters(Parameters):
    bits: int = Field(4, ge=2, le=8, description="Bits in each integer weight")
    group: int = Field(16, ge=8, le=32, description="Weights that share a scale in the end: 8, 16 or 32")
    outlier: float = Field(5, ge=2, le=20, description="The outlier, in times the largest other weight")
    weights: int = Field(7 * 10**9, ge=10**8, le=10**12, description="Weights in the whole model")


@dataclass(frozen=True)
class Rounding:
    """`fields` are the followed weight's bits, and `levels` the values that each group of weights can take.

    `error` is the root mean square of the errors, over that of the weights without their outlier.
    """

    name: str
    fields: tuple[str, ...]
    exact: Array
    values: Array
    levels: tuple[Array, ...]
    error: float
    bits: float
    size: Figure
    read_time: Figure

    @property
    def followed(self) -> float:
        return float(self.values[FOLLOWED])

    @property
    def zeros(self) -> int:
        """Weights that round to zero."""
        return int((self.values == 0).sum())


class PrecisionData(SceneData[PrecisionParameters]):
    @cached_property
    def fp32(self) -> Rounding:
        """The row as it is given."""
        return self._float("fp32")

    @cached_property
    def bf16(self) -> Rounding:
        """The row rounded to BF16."""
        return self._float("bf16")

    @cached_property
    def fp8(self) -> Rounding:
        """The row rounded to FP8."""
        return self._float("fp8")

    @cached_property
    def integers(self) -> Rounding:
        """The row as integers with one scale, before the outlier."""
        return self._integer(self._row, WEIGHTS)

    @cached_property
    def stretched(self) -> Rounding:
        """One scale for the whole row, with the outlier."""
        return self._integer(self._spiked, WEIGHTS)

    @cached_property
    def grouped(self) -> Rounding:
        """A scale for each group, with the outlier."""
        return self._integer(self._spiked, self.parameters.group)

    @property
    def levels(self) -> int:
        """The values that an integer weight can take."""
        return len(self.integers.levels[0])

    @property
    def gain(self) -> Figure:
        """How many times as fast memory reads the quantised model as the BF16 one."""
        return self.bf16.read_time / self.grouped.read_time

    @cached_property
    def _row(self) -> Array:
        row = np.random.RandomState(5).normal(size=WEIGHTS)
        row /= np.abs(row).max()
        row[FOLLOWED] = _FOLLOWED_VALUE
        return to_floats(row, "fp32")

    @property
    def _spiked(self) -> Array:
        return np.where(np.arange(WEIGHTS) == OUTLIER, self.parameters.outlier, self._row)

    def _float(self, precision: str) -> Rounding:
        bits = stored(float(self._row[FOLLOWED]), precision)
        levels = np.unique(to_floats(np.linspace(-1, 1, _FINEST_LEVELS), precision))
        fields, values = (bits.sign, bits.exponent, bits.fraction), to_floats(self._row, precision)
        return self._rounding(
            precision.upper(), fields, self._row, values, (levels,), 1 + sum(field_widths(precision))
        )

    def _integer(self, exact: Array, group: int) -> Rounding:
        bits = self.parameters.bits
        kept = to_integers(exact, bits, group)
        levels = tuple(np.arange(-kept.top, kept.top + 1) * scale for scale in kept.scales)
        code = f"{int(kept.codes[FOLLOWED]) % 2**bits:0{bits}b}"
        # One scale for a whole tensor costs next to nothing.
        cost = bits + (_SCALE_BITS / group if group < WEIGHTS else 0)
        return self._rounding(f"INT{bits}", (code,), exact, kept.values, levels, cost)

    def _rounding(
        self,
        name: str,
        fields: tuple[str, ...],
        exact: Array,
        values: Array,
        levels: tuple[Array, ...],
        bits: float,
    ) -> Rounding:
        error = float(np.linalg.norm(values - exact) / np.linalg.norm(self._row))
        size = Figure.of(self.parameters.weights * bits, "bit").written("decimal")
        return Rounding(
            name, fields, exact, values, levels, error, bits, size, size / self._model.gpu.memory.bandwidth
        )

    def _refuse_undrawable(self) -> None:
        if WEIGHTS % self.parameters.group:
            raise ModelError(f"`group` must be 8, 16 or 32, not {self.parameters.group}.")


KIND = SceneKind(
    "Weights snap to the values that each format can hold; fewer bits cost accuracy and save time.",
    PrecisionParameters,
    PrecisionData,
    steps=(
        Step("fp32", "A row of weights, and the bits of one."),
        Step("bf16", "Half of the bits fall away, and the weights barely move."),
        Step("fp8", "The weights snap to FP8's uneven levels."),
        Step("integers", "They snap to even levels, set by one scale."),
        Step("outlier", "One weight grows, and stretches the levels apart."),
        Step("groups", "Each group of weights gets a scale of its own."),
        Step("sizes", "A whole model's size is drawn in each format."),
        Step("speed", "Memory reads each of those models once, against the clock."),
    ),
    labels={
        "illustrative": "illustrative weights, real rounding",
        "peak": "at peak bandwidth",
        "sign": "sign",
        "exponent": "exponent",
        "fraction": "fraction",
        "code": "${code} × scale ${scale}",
        "error": "error, against the weights' size",
        "outlier": "outlier: ${scene.outlier}",
        "model": "${scene.weights} weights, read once for each token",
        "gain": "as fast as BF16, at best",
        "levels": "levels",
        "zeros": "weights round to zero",
    },
    retired_labels=("bits", "scales", "cell", "bandwidth"),
    things={
        "row": "The row of weights",
        "ring": "The followed weight",
        "bars": "The formats' bars; `bars.4` is the quantised one",
    },
)
