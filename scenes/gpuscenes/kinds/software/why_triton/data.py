"""A warp's load before and after it is put in order, and the fused kernel run tile by tile."""

from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.loads import warp_load
from gpumodel.kernels.sources import FUSED_TRITON
from gpumodel.simulators.tile_program import run_program
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_LENGTH = 16


class WhyTritonParameters(Parameters):
    block: int = Field(4, ge=2, le=4, description="Numbers in a tile, a power of two. It is later doubled")


class WhyTritonData(SceneData[WhyTritonParameters]):
    @property
    def inputs(self) -> tuple[int, ...]:
        return list_sum(_LENGTH).a

    @cached_property
    def outputs(self) -> tuple[int, ...]:
        block = self.parameters.block
        arguments: dict[str, tuple[int, ...] | int] = {
            "x": self.inputs,
            "y": self.inputs,
            "n": _LENGTH,
            "BLOCK": block,
        }
        tiles = [run_program(FUSED_TRITON, arguments, number)["stored"] for number in range(_LENGTH // block)]
        return tuple(int(value or 0) for tile in tiles for value in tile.values)

    @property
    def per_sector(self) -> int:
        return int(self._model.gpu.sector / element_bytes("fp32"))

    @property
    def scattered(self) -> tuple[int, ...]:
        """The element that each thread of a warp reads, with a stride of two."""
        size = int(element_bytes("fp32"))
        return tuple(address // size for address in warp_load(self._model.gpu, size, stride=2).addresses)

    def _refuse_undrawable(self) -> None:
        if self.parameters.block.bit_count() != 1:
            raise ModelError(f"`block` must be a power of two, as in Triton, not {self.parameters.block}.")


KIND = SceneKind(
    "Three chores of CUDA run, and pass to the compiler; a Triton kernel and its choices stay with you.",
    WhyTritonParameters,
    WhyTritonData,
    steps=(
        Step(
            "chores",
            "Loads are put in order, a tile is staged in shared memory, and warps meet at a barrier.",
        ),
        Step("hand_over", "The chores move to the compiler's side, and a Triton kernel takes their place."),
        Step("tiles", "The kernel runs tile by tile, while the compiler does the chores."),
        Step("choices", "The fused line and the size of a tile are picked out."),
    ),
    labels={
        "schematic": "schematic",
        "yours": "your job",
        "theirs": "the compiler's job",
        "addresses": "match threads to addresses",
        "staging": "stage data in shared memory",
        "memory": "main memory",
        "shared": "shared",
        "threads": "threads",
        "barriers": "place the barriers",
        "input": "x",
        "output": "y",
        "block": "BLOCK = ${count}",
    },
)
