"""The whole model: the hardware, and the names that expressions can use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from gpumodel.definitions import MY, Definitions
from gpumodel.figure import Figure
from gpumodel.functions import FUNCTIONS
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.host import Cpu, Server
from gpumodel.hardware.links import NvlinkGenerations, PcieGenerations
from gpumodel.hardware.memory import Cells, DramKinds
from gpumodel.kernels.functions import KERNEL_FUNCTIONS
from gpumodel.node import Entry, Field, Group, Part, declared


@dataclass(frozen=True, eq=False, repr=False)
class Model(Group):
    """`baseline` is the model before any `set:`, or None where nothing is changed.

    `definitions` are the storyboard's `let:`, as written. They are the creator's example and no what-if,
    so the baseline has the same ones.
    """

    entries: Mapping[str, Entry]
    baseline: "Model | None" = None
    definitions: Mapping[str, str] = field(default_factory=dict)

    gpu = Part(Gpu, "The card")
    cpu = Part(Cpu, "The CPU that the card is compared with")
    server = Part(Server, "A server built round the card")
    dram = Part(DramKinds, "Kinds of DRAM, for comparison")
    cell = Part(Cells, "The circuits that hold one bit")
    pcie = Part(PcieGenerations, "PCIe generations, for comparison")
    nvlink = Part(NvlinkGenerations, "NVLink generations, for comparison")

    def __post_init__(self) -> None:
        vars(self).update(_entries=self.entries, _path="", _parent=None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.entries, self.baseline, self.definitions)

    def defining(self, definitions: Mapping[str, str]) -> "Model":
        return Model(self.entries, self.baseline and self.baseline.defining(definitions), definitions)

    @cached_property
    def changed(self) -> frozenset[str]:
        """The given names whose values differ from the baseline's."""
        real = (self.baseline or self).entries
        return frozenset(
            name
            for name, entry in self.entries.items()
            if isinstance(entry, Figure | str) and (name not in real or entry != real[name])
        )

    @cached_property
    def scope(self) -> dict[str, Any]:
        hardware = {name: getattr(self, name) for name in FIELDS if "." not in name}
        kernels = {name: partial(function, self.gpu) for name, function in KERNEL_FUNCTIONS.items()}
        own = {MY: Definitions(self.definitions, lambda: self.scope)} if self.definitions else {}
        return FUNCTIONS | kernels | hardware | own


FIELDS: dict[str, Field[Any]] = dict(declared(Model))
"""Every declared name, such as `gpu.memory.bandwidth`."""
