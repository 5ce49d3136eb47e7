"""The GPU's main memory, the kinds of DRAM that it is compared with, and the cells that hold a bit."""

from gpumodel.figure import Figure
from gpumodel.node import Given, Group, Part, Word, derived


class Memory(Group):
    kind = Word("The kind of DRAM, such as HBM3 or GDDR6X")
    stacks = Given("HBM stacks in use, or GDDR chips", most=24)
    sites = Given("Places for a stack or chip, in use or not", most=24)
    wires_per_stack = Given("Data wires to one stack or chip", most=4096)
    pin_rate = Given("What one wire carries", "Gbit/s")
    stack_capacity = Given("What one stack or chip holds", "GB", binary=True)
    dies_per_stack = Given("DRAM dies in one stack; 1 for a GDDR chip", most=16)
    refresh = Given("The time within which every row is refreshed", "ms")

    @property
    def device(self) -> str:
        """What one of `stacks` is called: stack or chip"""
        return "stack" if self._root.gpu.has_hbm else "chip"

    @property
    def has_rated_pins(self) -> bool:
        """Whether its maker states the pin rate, so that it is not worked back from the bandwidth"""
        return self.pin_rate.kind == "specified"

    @derived("gpu.memory.wires_per_stack")
    def bus_width(self) -> Figure:
        """Data wires to all the stacks or chips"""
        return self.wires_per_stack * self.stacks

    @derived("gpu.memory.pin_rate")
    def stack_bandwidth(self) -> Figure:
        """The peak rate of one stack or chip, reads and writes together"""
        return self.wires_per_stack * self.pin_rate

    @derived("gpu.memory.pin_rate")
    def bandwidth(self) -> Figure:
        """The peak rate of the whole memory, reads and writes together"""
        return self.stack_bandwidth * self.stacks

    @derived("gpu.memory.stack_capacity")
    def capacity(self) -> Figure:
        """What the whole memory holds"""
        return self.stack_capacity * self.stacks


class Latencies(Group):
    fma = Given("The wait for a multiply-add's result, in cycles", "cycles", least=1, most=32)
    shared = Given("A load from shared memory, in cycles", "cycles", least=1)
    l1 = Given("A load that hits the L1 cache, in cycles", "cycles", least=1)
    l2 = Given("A load that hits the L2 cache, in cycles", "cycles", least=1)
    memory = Given("A load from main memory, in cycles", "cycles", least=1, most=10_000)

    @derived(".l2")
    def l2_time(self) -> Figure:
        """A load that hits the L2 cache, as a time, which a new `gpu.clock` leaves as it is"""
        return self.l2 / self._root.gpu.clock

    @derived(".memory")
    def memory_time(self) -> Figure:
        """A load from main memory, as a time, which a new `gpu.clock` leaves as it is"""
        return self.memory / self._root.gpu.clock


class DramKind(Group):
    name = Word("The kind's name")
    device = Word("What one unit of it is called: channel, chip or stack")
    wires = Given("Data wires to one device", most=4096)
    pin_rate = Given("What one wire carries", "Gbit/s")
    capacity = Given("What one device holds", "GB", binary=True)
    dies = Given("DRAM dies piled in one package", most=16)
    devices = Given("Devices beside a processor that uses this kind", most=24)

    @derived(".pin_rate")
    def bandwidth(self) -> Figure:
        """The peak rate of one device, reads and writes together"""
        return self.wires * self.pin_rate

    @derived(".pin_rate")
    def total_bandwidth(self) -> Figure:
        """The peak rate of all the devices"""
        return self.bandwidth * self.devices


class DramKinds(Group):
    ddr5 = Part(DramKind, "DDR5, as beside the CPU")
    gddr6x = Part(DramKind, "GDDR6X, as on an RTX 4090")
    hbm3 = Part(DramKind, "HBM3, as on an H100 SXM")


class SramCell(Group):
    transistors = Given("Transistors for one bit", least=6, most=6)
    area = Given("The area of one bit", "µm²")


class DramCell(Group):
    transistors = Given("Transistors for one bit", most=1)
    capacitors = Given("Capacitors for one bit", most=1)
    area = Given("The area of one bit", "µm²")
    threshold = Given("The share of full charge below which a 1 is misread", "%", least=0.05, most=0.95)
    retention = Given("The time that a full cell takes to leak to the threshold", "ms")


class Cells(Group):
    sram = Part(SramCell, "The cell of registers, caches and shared memory")
    dram = Part(DramCell, "The cell of main memory")

    @derived("cell.sram.area")
    def density_ratio(self) -> Figure:
        """DRAM bits that fit in the area of one SRAM bit"""
        return self.sram.area / self.dram.area
