"""What surrounds the GPU: the server, its SSD, and the CPU that the lecture compares with."""

from gpumodel.figure import Figure
from gpumodel.hardware.die import even_shares
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.node import Given, Group, Part, Word, derived

_BRIDGED_GPUS = 2


class CpuPeaks(Group):
    @derived("cpu.clock")
    def fp32(self) -> Figure:
        """The FP32 peak of the vector lanes, with all the cores busy"""
        cpu = self._root.cpu
        return cpu.fp32_lanes * MULTIPLY_ADD * cpu.clock

    @derived("cpu.clock")
    def bf16(self) -> Figure:
        """The dense BF16 peak of the matrix units, with all the cores busy"""
        cpu = self._root.cpu
        return cpu.cores * cpu.bf16_per_core * cpu.clock


class CpuMemory(Group):
    latency = Given("A load from main memory", "ns")

    @derived("dram.ddr5.devices")
    def channels(self) -> Figure:
        """DDR5 channels"""
        return self._root.dram.ddr5.devices

    @derived("dram.ddr5.pin_rate")
    def bandwidth(self) -> Figure:
        """The peak rate of all the channels, reads and writes together"""
        return self.channels * self._root.dram.ddr5.bandwidth


class Cpu(Group):
    name = Word("The CPU's name")
    cores = Given("Cores", most=256)
    clock = Given("The clock with all the cores busy", "GHz")
    boost_clock = Given("The highest clock of one core", "GHz")
    lanes_per_core = Given("FP32 multiply-adds of one core in a cycle", most=128)
    bf16_per_core = Given("Dense BF16 work of one core's matrix unit in a cycle", "FLOP")
    l2 = Given("The L2 cache of one core", "MB", binary=True)
    l3 = Given("The cache that the cores share", "MB", binary=True)
    power = Given("Thermal design power", "W")
    peak = Part(CpuPeaks, "Peak arithmetic rates")
    memory = Part(CpuMemory, "Main memory")

    @derived("cpu.cores")
    def fp32_lanes(self) -> Figure:
        """FP32 vector lanes in all the cores"""
        return self.cores * self.lanes_per_core


class Ssd(Group):
    capacity = Given("What one drive holds", "TB")
    bandwidth = Given("The sequential read rate of one drive", "GB/s")
    latency = Given("The wait for one read", "µs")


class Server(Group):
    name = Word("The server's name")
    gpus = Given("GPUs", least=2, most=16)
    switches = Given("NVLink switches; 0 where there are none", least=0, most=12)
    cpus = Given("CPUs", most=4)
    ram = Given("The CPUs' main memory", "TB", binary=True)
    nics = Given("Network cards that join it to a cluster", most=16)
    nic_rate = Given("The signalling rate of one network card, one way", "Gbit/s")
    ssd = Part(Ssd, "One of its drives")

    @derived("server.nic_rate")
    def nic_bandwidth(self) -> Figure:
        """What one network card carries, one way, in bytes"""
        return self.nic_rate.written("decimal")

    @derived("gpu.memory.stack_capacity")
    def gpu_memory(self) -> Figure:
        """What the memories of all its GPUs hold"""
        return self.gpus * self._root.gpu.memory.capacity

    @property
    def has_switches(self) -> bool:
        """Whether NVLink switches join all its GPUs"""
        return bool(self.switches) and bool(self._root.gpu.has_nvlink)

    @property
    def nvlink_gpus(self) -> int:
        """GPUs that NVLink joins: all with switches, a bridged pair without, 1 with no NVLink"""
        if self.has_switches:
            return int(self.gpus)
        return _BRIDGED_GPUS if self._root.gpu.has_nvlink else 1

    @property
    def links_by_switch(self) -> tuple[int, ...]:
        """One GPU's links to each switch. The even split is illustrative"""
        return even_shares(int(self._root.gpu.nvlink.links), int(self.switches)) if self.has_switches else ()
