"""Adding two lists on a GPU, from the drive to the answer, with the time of each phase."""

from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import vector_add
from gpumodel.printing import printed
from gpumodel.simulators.topology import Device, Transfer, topology
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_RAM, _MEMORY = Device("ram"), Device("memory")


class HostParameters(Parameters):
    length: int = Field(10**9, ge=10**6, le=10**10, description="Numbers in each list")
    passes: int = Field(200, ge=2, le=10_000, description="Passes over the lists while they stay on the GPU")


class HostData(SceneData[HostParameters]):
    @cached_property
    def rates(self) -> dict[str, Figure]:
        """The bandwidth of each kind of link."""
        return {link.kind: link.bandwidth for link in topology(self._model).links}

    @property
    def list_size(self) -> Figure:
        """The bytes in one list of FP32 numbers."""
        return (self.parameters.length * element_bytes("fp32")).written("decimal")

    @cached_property
    def load(self) -> Transfer:
        """Both lists, read from the SSD into RAM."""
        return topology(self._model).transfer(Device("ssd"), _RAM, 2 * self.list_size)

    @cached_property
    def copy_in(self) -> Transfer:
        """Both lists, copied from RAM to the GPU's memory."""
        return topology(self._model).transfer(_RAM, _MEMORY, 2 * self.list_size)

    @cached_property
    def copy_out(self) -> Transfer:
        """The sums, copied from the GPU's memory back to RAM."""
        return topology(self._model).transfer(_MEMORY, _RAM, self.list_size)

    @cached_property
    def add_time(self) -> Figure:
        """The least time in which the GPU can read both lists and write the sums."""
        return vector_add(self._model.gpu, self.parameters.length).time_floor

    @property
    def arithmetic_time(self) -> Figure:
        """The part of that in which the lanes add, at one addition each a tick."""
        gpu = self._model.gpu
        return self.parameters.length / gpu.fp32_lanes / gpu.clock

    @property
    def total(self) -> Figure:
        """The copy in, the launch, the add and the copy out, one after another."""
        return self.copy_in.time + self._model.gpu.launch_overhead + self.add_time + self.copy_out.time

    @property
    def measured_total(self) -> Figure:
        """The total with copies at their measured rates, where there are any."""
        if not self._model.gpu.measured.has_host_copy:
            return self.total
        rates = self._model.gpu.measured.host_copy
        copies = self.copy_in.size / rates.to_device + self.copy_out.size / rates.to_host
        return self.total - self.copy_in.time - self.copy_out.time + copies

    @property
    def cpu_time(self) -> Figure:
        """The least time for the CPU to add the lists in its own memory."""
        cpu = self._model.cpu
        work = vector_add(self._model.gpu, self.parameters.length)
        return max(work.bytes / cpu.memory.bandwidth, work.flops / cpu.peak.fp32)

    @property
    def cpu_waits(self) -> bool:
        """Whether RAM's bandwidth, and not its arithmetic, sets that time."""
        cpu, work = self._model.cpu, vector_add(self._model.gpu, self.parameters.length)
        return bool(work.bytes / cpu.memory.bandwidth >= work.flops / cpu.peak.fp32)

    @property
    def longest(self) -> Figure:
        """The longest of the times that one pass takes."""
        return max(self.total, self.measured_total, self.cpu_time)

    @property
    def gain(self) -> Figure:
        """The CPU's time over the GPU's, for all the passes and one round trip."""
        passes, one = self.parameters.passes, self._model.gpu.launch_overhead + self.add_time
        return passes * self.cpu_time / (self.total + (passes - 1) * one)

    def _refuse_undrawable(self) -> None:
        needed, capacity = 3 * self.list_size, self._model.gpu.memory.capacity
        if needed > capacity:
            raise ModelError(
                f"The lists take {printed(needed)}; the GPU holds {printed(capacity)}. Lower `length`."
            )


_RETIRED = (
    "about", "measured_sum",
)  # fmt: skip

KIND = SceneKind(
    "SSD, RAM, CPU and card, with links in proportion; a job is copied in, launched and copied out, timed.",
    HostParameters,
    HostData,
    steps=(
        Step("host", "The CPU with its RAM and SSD."),
        Step("device", "The card arrives, with its own memory."),
        Step("host_links", "The SSD's and the RAM's links take widths in proportion to their bandwidth."),
        Step("memory_link", "The GPU's link to its memory opens to the same scale."),
        Step("bridge", "PCIe joins host and device."),
        Step("load", "Two lists are read from the SSD into RAM."),
        Step("copy_in", "The lists are copied to the GPU's memory against the clock."),
        Step("launch", "The CPU sends the kernel."),
        Step("compute", "The GPU adds the lists."),
        Step("copy_out", "The sums are copied back."),
        Step("share", "The kernel's share of the whole time."),
        Step(
            "inside_kernel",
            "The kernel is magnified, and its adding picked out.",
            True,
            "scene.arithmetic_time < scene.add_time",
        ),
        Step(
            "measured",
            "The job is timed again with measured copies.",
            True,
            "gpu.measured.has_host_copy",
        ),
        Step("cpu_alone", "The CPU adds the lists where they are."),
        Step("stay", "The lists stay on the GPU for many passes, and both timelines grow."),
        Step("narrows", "All dims but PCIe.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "to_scale": "link widths in proportion · times at peak rates",
        "measured_note": "with measured copies",
        "host": "host",
        "device": "device",
        "cpu": "CPU",
        "gpu": "GPU",
        "ram": "RAM",
        "ssd": "SSD",
        "memory": "main memory",
        "pcie": "PCIe",
        "bandwidth": "bandwidth",
        "kernel": "kernel",
        "load": "off the drive",
        "copy_in": "copy in",
        "launch": "launch",
        "compute": "kernel",
        "on_cpu": "add",
        "waiting": "waiting",
        "peak_rates": "times at peak rates",
        "copy_out": "copy out",
        "share": "in the kernel",
        "for_memory": "waiting for memory",
        "adding": "adding",
        "measured": "measured",
        "cpu_alone": "CPU alone",
        "passes": "${plural(passes, 'pass', 'passes')}",
        "quotient": "${top} ÷ ${bottom}",
        "gain": "the CPU's speed",
    },
    retired_labels=_RETIRED,
    things={"computer": "The host and the device", "clocks": "The time that each takes"},
)
