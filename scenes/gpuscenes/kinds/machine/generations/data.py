"""Three cards, each from its own hardware file, and what the compiler made for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu
from gpumodel.kernels.compiled_targets import compiled_targets
from gpumodel.kernels.decoding import decoding
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.comparison import Comparison
from gpuscenes.kinds.language_model import WeightsData, WeightsParameters

_LISTS_WORK = ("ld.global", "add.f32", "st.global")


class GenerationsParameters(Comparison, WeightsParameters):
    pass


@dataclass(frozen=True)
class Generation:
    """`bits` has a row for each machine instruction. `capacity` is that of all `gpus` together."""

    gpu: Gpu
    bits: Array
    tokens_per_second: Figure
    capacity: Figure
    fits: bool


class GenerationsData(WeightsData[GenerationsParameters]):
    @cached_property
    def generations(self) -> tuple[Generation, ...]:
        """The three cards, oldest first."""
        return tuple(self._generation(model.gpu) for model in self.parameters.models)

    @property
    def oldest(self) -> Generation:
        """The first of `cards`."""
        return self.generations[0]

    @property
    def middle(self) -> Generation:
        """The second of `cards`."""
        return self.generations[1]

    @property
    def newest(self) -> Generation:
        """The last of `cards`."""
        return self.generations[2]

    @property
    def source(self) -> tuple[str, ...]:
        """The CUDA kernel's lines."""
        return tuple(compiled_targets().source.splitlines())

    @property
    def compiler(self) -> str:
        """What compiled it."""
        return compiled_targets().compiler

    @property
    def ptx_length(self) -> int:
        """The PTX instructions, counted in the recorded output."""
        return len(compiled_targets().ptx)

    @property
    def ptx(self) -> tuple[str, ...]:
        """The instructions that load, add and store the lists' numbers."""
        return tuple(line for line in compiled_targets().ptx if line.startswith(_LISTS_WORK))

    def _generation(self, gpu: Gpu) -> Generation:
        code = compiled_targets().machine_code[gpu.compute_capability]
        bits = np.array([np.unpackbits(np.frombuffer(bytes.fromhex(word), np.uint8)) for word in code], float)
        given, capacity = self.parameters, self._on_all_gpus(gpu.memory.capacity)
        ceiling = decoding(gpu, given.weights, 1, given.dtype, given.gpus).tokens_per_second
        return Generation(gpu, bits, ceiling.rounded("round"), capacity, self.size <= capacity)

    def _warnings(self) -> Iterator[str]:
        for card in self.generations:
            yield from self._overflow_of(card.gpu)

    def _refuse_undrawable(self) -> None:
        known = list(compiled_targets().machine_code)
        stated = [model.gpu.compute_capability for model in self.parameters.models]
        if unknown := [capability for capability in stated if capability not in known]:
            raise ModelError(
                f"Machine code is recorded for compute capabilities {', '.join(known)}, not {unknown[0]}."
            )
        majors = [int(float(capability)) for capability in stated]
        if majors != sorted(majors) or majors[0] == majors[-1]:
            raise ModelError(
                f"`cards` must run from an older generation to a newer, and theirs are {', '.join(stated)}."
            )


KIND = SceneKind(
    "One CUDA program becomes PTX, then each generation's real machine code; the three cards are compared.",
    GenerationsParameters,
    GenerationsData,
    steps=(
        Step("program", "A CUDA kernel, above three GPUs."),
        Step("ptx", "It compiles to PTX."),
        Step("machine_code", "The PTX becomes different bits for each GPU."),
        Step("mismatch", "The oldest GPU's bits are refused by the newest."),
        Step("driver", "The driver translates the PTX instead, and the kernel runs on all three."),
        Step("sms", "The three line up, and their SMs are counted."),
        Step("capacity", "Their memories' capacities."),
        Step("bandwidth", "Their bandwidths, with streams at speeds in proportion."),
        Step("tensor", "Their tensor cores' peaks."),
        Step("tokens", "The ceiling on each one's tokens a second."),
    ),
    labels={
        "compiled": "real output of ${scene.compiler} · dies schematic",
        "compared": "each card's own figures · dense peaks · dies schematic",
        "cuda": "CUDA",
        "ptx": "PTX",
        "ptx_more": "and ${count} more instructions",
        "compiler": "nvcc",
        "assembler": "assembler",
        "driver": "the driver",
        "machine_code": "machine code, bit by bit",
        "refused": "cannot run",
        "card": "${architecture} · ${name}",
        "sms": "SMs",
        "capacity": "memory of ${plural(scene.gpus, 'GPU')}",
        "bandwidth": "bandwidth",
        "tensor": "matrix arithmetic, at its peak",
        "tokens": "tokens a second on ${plural(scene.gpus, 'GPU')}, at most",
        "model": "our model, ${scene.size}",
        "gain": "newest over oldest",
        "too_big": "does not fit",
    },
    things={"source": "The CUDA kernel", "page": "The PTX", "dies": "The GPUs; `dies.1` is the oldest"},
)
