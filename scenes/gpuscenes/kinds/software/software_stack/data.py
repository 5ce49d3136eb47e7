"""The layers between a call in Python and the chip."""

from gpumodel.kernels.compiled import Compiled, compiled_add
from gpumodel.kernels.lists import ListSum, list_sum
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_PAIRS = 6


class SoftwareStackData(SceneData[Parameters]):
    @property
    def compiled(self) -> Compiled:
        return compiled_add()

    @property
    def lists(self) -> ListSum:
        return list_sum(_PAIRS)


KIND = SceneKind(
    "An add passes from PyTorch through Triton and real PTX to machine code, beside a library's route.",
    Parameters,
    SoftwareStackData,
    steps=(
        Step("to_triton", "A line of PyTorch becomes Triton's loads and store."),
        Step("to_ptx", "Each line of Triton fans out into the PTX that it compiles to."),
        Step("to_machine_code", "PTX becomes machine code, shown bit by bit."),
        Step("to_chip", "The bits go to every SM."),
        Step("library", "A matrix product picks a ready-made kernel, which runs on the same SMs."),
    ),
    labels={
        "compiled": "real compiler output, for an H100",
        "schematic": "schematic",
        "pytorch": "PyTorch",
        "triton": "Triton",
        "ptx": "PTX",
        "machine_code": "machine code",
        "chip": "${plural(gpu.sms, 'SM')}",
        "to_triton": "torch.compile",
        "to_ptx": "Triton's compiler",
        "to_machine_code": "NVIDIA's assembler",
        "to_chip": "launch",
        "instructions": "PTX: ${count} instructions, mostly for addresses",
        "bits": "machine code: ${count} instructions, ${width} bits each",
        "library": "ready-made in cuBLAS",
        "l2": "L2 cache",
    },
)
