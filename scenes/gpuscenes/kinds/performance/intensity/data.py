"""The work and the traffic of a list addition and of square matrix products, all in FP32."""

from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.roofline import Workload, matmul, vector_add
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_PAST_BALANCE = 4


class IntensityParameters(Parameters):
    length: int = Field(8, ge=4, le=12, description="Numbers in each list at first")
    side: int = Field(4, ge=2, le=4, description="Rows and columns of the matrices at first")


class IntensityData(SceneData[IntensityParameters]):
    def add(self, length: int) -> Workload:
        """The work and bytes of adding two lists of this length."""
        return vector_add(self._model.gpu, length)

    def product(self, side: int) -> Workload:
        """The work and bytes of a square matrix product, if each number moves once."""
        return matmul(self._model.gpu, side, side, side, "fp32")

    @property
    def pair(self) -> Workload:
        """One position of the list addition."""
        return self.add(1)

    @property
    def balance_side(self) -> Figure:
        """The smallest compute-bound side. Intensity grows in proportion to the side."""
        return (self._model.gpu.ridge.fp32 / self.product(1).intensity).rounded("ceil")

    @property
    def tensor_balance(self) -> Figure:
        """The operations for each byte that keep the tensor cores busy, in BF16."""
        return self._model.gpu.ridge.of("bf16")

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """Doublings, until the product is well past the balance point."""
        sides = [self.parameters.side * 2**doubling for doubling in range(3)]
        while sides[-1] < _PAST_BALANCE * self.balance_side:
            sides.append(2 * sides[-1])
        return tuple(sides)


KIND = SceneKind(
    "FLOP over bytes for a list addition and a growing matrix product, against the chip's balance point.",
    IntensityParameters,
    IntensityData,
    steps=(
        Step("vector_add", "One pair is added, while FLOP and bytes are counted."),
        Step("ratio", "Their ratio is named, and marked on a ruler."),
        Step("longer", "The lists grow, and the ratio stays where it is on the ruler."),
        Step("product", "Each answer of a small matrix product takes a row and a column."),
        Step("reuse", "One number is followed to every answer that it serves.", aside=True),
        Step("cube", "The matrices fold into the faces of a cube, which is full of multiply-adds."),
        Step("double", "The matrices double in side, which takes eight such cubes."),
        Step("grow", "They go on growing, until the ratio reaches the lanes' balance point."),
        Step("beyond", "They grow well past it.", aside=True),
        Step("ceilings", "The lanes and the tensor cores each divide the ruler.", True, needs="beyond"),
    ),
    labels={
        "note": "FP32 · each number moved once · log scale",
        "coarse": "FP32 · each number moved once · log scale · cells schematic",
        "flop": "FLOP",
        "bytes": "bytes",
        "intensity": "FLOP per byte",
        "add": "vector add",
        "product": "matmul",
        "length": "${length} numbers",
        "side": "${side} × ${side}",
        "balance": "lanes' balance: ${gpu.ridge.fp32 | number, 2 digits}",
        "memory_bound": "memory-bound",
        "compute_bound": "compute-bound",
        "on_lanes": "compute-bound on the lanes",
        "log_scale": "log scale",
        "lane_balance": "lanes, FP32: balance at ${gpu.ridge.fp32 | number, 2 digits}",
        "tensor_balance": "tensor cores, BF16: balance at ${scene.tensor_balance | number}",
        "name": "arithmetic intensity",
        "seed": "white: our ${scene.side} × ${scene.side}",
        "tiles": "${count} tiles for ${gpu.sms} SMs",
        "same": "the same intensity",
        "doubled": "intensity: ${before} → ${after}",
        "faces": "faces: bytes",
        "inside": "inside: work",
        "more_bytes": "4 × the bytes",
        "more_work": "8 × the work",
    },
    things={
        "ruler": "The intensity axis",
        "tally": "The count of FLOP over bytes",
        "solid": "The cube",
    },
)
