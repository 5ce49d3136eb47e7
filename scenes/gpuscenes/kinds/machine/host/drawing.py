"""A job's round trip from the host to the GPU and back."""

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.machine.host.clocks import Clock, cpu_phases, gpu_phases
from gpuscenes.kinds.machine.host.computer import Computer
from gpuscenes.kinds.machine.host.data import HostData
from gpuscenes.kinds.machine.host.verdict import Verdict
from gpuscenes.kit import Appear, InTurn, Morph, Motion, Pulse, Schedule, Send, Stage, Stagger, Vanish, view


class Drawing(Stage[HostData]):
    @view
    def computer(self) -> Computer:
        return Computer(self)

    @view
    def clocks(self) -> list[Clock]:
        data = self.data
        on_gpu, on_cpu = gpu_phases(data, self.gpu.launch_overhead), cpu_phases(data)
        return [Clock(self, 0, "gpu", on_gpu, data.longest), Clock(self, 1, "cpu", on_cpu, data.longest)]

    @view
    def long_clocks(self) -> list[Clock]:
        passes = self.data.parameters.passes
        on_gpu, on_cpu = gpu_phases(self.data, self.gpu.launch_overhead, passes), self.data.cpu_time * passes
        whole = max(on_cpu, on_cpu / self.data.gain)
        return [
            Clock(self, 0, "gpu", on_gpu, whole),
            Clock(self, 1, "cpu", cpu_phases(self.data, passes), whole),
        ]

    @view
    def verdict(self) -> Verdict:
        return Verdict(self)

    def host(self) -> None:
        computer = self.computer
        self.cut_to(computer.host, fill=0.9)
        cpu, *others = computer.host
        self.play(self.carry_on(cpu=cpu), self.note("schematic"), seconds=0.8)
        parts = zip(others, reversed(computer.wires.values()), strict=True)
        self.play(Stagger(Appear(*part) for part in parts), seconds=2, fills=True)
        self.play(computer.lists[0].fill(0, 1), seconds=2, fills=True)

    def device(self) -> None:
        computer = self.computer
        self.play(self.pull_back(), Appear(computer.device, offset=(120, 0)), seconds=1.8)
        self.play(self.focus(computer.main_memory, most=1.5), seconds=1.4)
        self.linger(2, fills=True)
        self.play(self.pull_back(), seconds=1.2)
        self.play(InTurn(*map(Appear, self.passing(computer.sides))), seconds=2, fills=True)

    def host_links(self) -> None:
        computer = self.computer
        self.play(
            self.focus(computer.host, keep=computer.wires.values(), fill=0.9),
            self.note("to_scale"),
            seconds=1.4,
        )
        self.play(Vanish(computer.wires["storage"]), computer.open("storage"), fills=True)
        named = self.hero.show(self.word("bandwidth"), color=self.theme.link)
        self.play(computer.traffic("storage"), named, seconds=1.5, fills=True)
        self.play(Vanish(computer.wires["ram"]), computer.open("ram"))
        self.play(computer.traffic("storage", "ram"), seconds=2, fills=True)

    def memory_link(self) -> None:
        computer = self.computer
        self.play(self.focus(computer.device, fill=0.95), seconds=1.2)
        self.play(computer.open("memory"), seconds=1.2)
        self.play(self.passing(computer.bands["memory"].packets(back=True)).run(), seconds=3, fills=True)

    def bridge(self) -> None:
        computer = self.computer
        self.play(self.look_at(computer.host[0], computer.die, most=1.7), seconds=1.2)
        self.play(computer.open("pcie"), Appear(computer.pcie_name))
        packets = self.passing([band.packets(back=kind == "memory") for kind, band in computer.bands.items()])
        self.play(*(each.run() for each in packets), seconds=1.5, fills=True)
        whole = self.look_at(computer.host, computer.device, most=0.99)
        self.play(Schedule((0, 0.4, whole)), *(each.run() for each in packets), seconds=3, fills=True)

    def load(self) -> None:
        computer, load = self.computer, self.data.load
        self.play(self.pull_back(), seconds=0.6)
        ram = computer.bands["ram"].flow(back=True, share=float(load.bandwidth / self.data.rates["ram"]))
        told = self._quotient("load", load.size, load.bandwidth)
        self.play(computer.traffic("storage"), ram, computer.lists[0].fill(0, 1), told, seconds=4, fills=True)

    def copy_in(self) -> None:
        computer, copy = self.computer, self.data.copy_in
        arriving = computer.crossing(copy.bandwidth), computer.lists[1].fill(0, 1)
        told = self._quotient("copy_in", copy.size, copy.bandwidth)
        self.play(self.clocks[0].run(1), *arriving, told, seconds=4, fills=True)

    def launch(self) -> None:
        computer = self.computer
        kernel, sending = computer.launch()
        self.passing(kernel)
        told = self.hero.show(self.gpu.launch_overhead, self.word("launch"), self.theme.control)
        self.play(self.focus(computer.host[0], computer.die, computer.bands["pcie"], most=1.5), told)
        self.play(sending, self.clocks[0].run(2), seconds=2, fills=True)

    def compute(self) -> None:
        computer, data = self.computer, self.data
        told = self._quotient("compute", 3 * data.list_size, data.rates["memory"], self.theme.lanes)
        self.play(
            self.focus(computer.device, computer.bands["memory"], computer.rates["memory"], fill=0.95),
            seconds=0.8,
        )
        self.play(
            self.clocks[0].run(3), computer.adding(), computer.lists[1].fill(2), told, seconds=3, fills=True
        )

    def copy_out(self) -> None:
        computer, copy = self.computer, self.data.copy_out
        self.play(self.pull_back())
        arriving = computer.crossing(copy.bandwidth, back=True), computer.lists[0].fill(2)
        self.play(self.clocks[0].run(), *arriving, seconds=3, fills=True)

    def share(self) -> None:
        data, verdict, bars = self.data, self.verdict, self.clocks[0].timeline.bars
        small = [bars[phase] for phase in (0, 2, 3)]
        self.switch_to(self.computer, keep=self.picture())
        self.switch_to(verdict, keep=small)
        self.play(Morph(small, verdict.bars), self.look_at(verdict.bars, fill=1, most=0.999), seconds=1.4)
        self.play(Appear(verdict.names), self.note("peak_rates"), fills=True)
        working = self.word("quotient", top=data.add_time, bottom=data.total)
        told = self.hero.show(
            data.add_time / data.total,
            self.word("share"),
            self.theme.lanes,
            working=working,
            unit="%",
            digits=2,
        )
        self.play(Appear(verdict.kernel_name, offset=(0, -20)), told, fills=True)

    def inside_kernel(self) -> None:
        data, (funnel, parts, names) = self.data, self.verdict.magnified()
        self.play(self.pull_back(), Appear(funnel), Send(self.verdict.bars[1], parts), seconds=1.5)
        self.play(Appear(names[0]), fills=True)
        told = self.hero.show(data.arithmetic_time, self.word("adding"), self.theme.lanes, digits=2)
        self.play(Appear(names[1], offset=(0, 20)), told, fills=True)

    def measured(self) -> None:
        data, computer, rates = self.data, self.computer, self.gpu.measured.host_copy
        phases = gpu_phases(data, self.gpu.launch_overhead)
        phases[0], phases[-1] = (
            ("copy_in", data.copy_in.size / rates.to_device),
            ("copy_out", data.copy_out.size / rates.to_host),
        )
        self.switch_to(computer)
        clock = self.passing(Clock(self, 1, "measured", phases, data.longest))
        told = self.hero.show(rates.to_device, self.word("measured"), self.theme.link, digits=2)
        self.play(self.pull_back(), self.note("measured_note"), told)
        self.play(clock.run(), computer.crossing(rates.to_device), seconds=4, fills=True)

    def cpu_alone(self) -> None:
        computer, time = self.computer, self.data.cpu_time
        self.switch_to(computer)
        lit = computer.host[:2], computer.bands["ram"], computer.rates["ram"], self.clocks[0]
        self.play(self.pull_back(), self.note("to_scale"))
        working = self.word("quotient", top=3 * self.data.list_size, bottom=self.data.rates["ram"])
        told = self.hero.show(time, self.word("cpu_alone"), working=working if self.data.cpu_waits else "")
        self.play(self.spotlight(lit), told, seconds=0.5)
        busy = Pulse(computer.cpu.lid, stroke=self.theme.lanes), computer.lists[0].fill(2)
        self.play(self.clocks[1].run(), computer.traffic("ram"), *busy, seconds=3, fills=True)

    def stay(self) -> None:
        self.play(self.pull_back(), Vanish(self.clocks), seconds=0.6)
        on_gpu, on_cpu = self.long_clocks
        pipes = on_gpu.during(2, self.computer.adding()), on_cpu.during(0, self.computer.traffic("ram"))
        self.play(on_gpu.race(), on_cpu.race(), *pipes, seconds=5, fills=True)
        passes = self.word("passes", passes=self.data.parameters.passes)
        gain = f"{printed(self.data.gain, digits=2)}×"
        self.play(
            self.spotlight(
                self.long_clocks,
                self.computer.device,
                self.computer.bands["memory"],
                self.computer.rates["memory"],
            ),
            self.hero.show(gain, f"{self.word('gain')}, {passes}", self.theme.lanes),
        )

    def narrows(self) -> None:
        computer = self.computer
        self.play(
            self.focus(computer.bands["pcie"], computer.pcie_name, computer.rates["pcie"], most=4),
            seconds=1.6,
        )
        self.play(computer.bands["pcie"].flow(color=self.theme.text), seconds=3, fills=True)

    def _quotient(self, key: str, size: Figure, rate: Figure, color: str | None = None) -> Motion:
        working = self.word("quotient", top=size, bottom=rate)
        return self.hero.show(size / rate, self.word(key), color or self.theme.link, working=working)
