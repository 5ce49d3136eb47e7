"""The middle steps: one copy between two GPUs, by PCIe and by NVLink."""

from gpumodel.printing import printed
from gpumodel.simulators.topology import Transfer
from gpuscenes.diagrams.devices import Package
from gpuscenes.diagrams.links import Bundle, side_by_side
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.nvlink.board import quiet
from gpuscenes.kinds.machine.nvlink.pair import DIRECT_WAY, HOST, HOST_WAYS, PLACES, WIDE_PLACES, Payload
from gpuscenes.kinds.machine.nvlink.sharing import Sharing
from gpuscenes.motion.base import Motion, Process, Schedule, Stagger, Together
from gpuscenes.motion.presence import Appear, Dim, Draw, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Flow, Zoom
from gpuscenes.parts.label import FIGURE, HERO, LARGE, Label, in_a_row
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import center_on
from gpuscenes.widgets.readout import Readout

_WIDEST_DIRECT, _WIDEST_PCIE = 280, 64
_CLOCKS = Box(230, 800, 760, 120).rows(2, 20)


class Racing(Sharing):
    def pcie(self) -> None:
        theme, pcie = self.theme, self.gpu.pcie
        self.girth_per_rate = min(
            _WIDEST_DIRECT / self.data.direct.bandwidth.value, _WIDEST_PCIE / pcie.bandwidth.value
        )
        self.pair = [[self.die, self.level], [self.other, self.other_level]]
        girth, lanes = self.girth_per_rate * pcie.bandwidth.value, int(pcie.lanes)
        self.pcie_links = [
            Bundle(side_by_side(way, lanes, girth), quiet(theme), 0.6 * girth / lanes) for way in HOST_WAYS
        ]
        cpu = Package(HOST, theme.control, theme)
        cpu_name = self.label("cpu", theme.control, LARGE, "bold", max_width=130).inside(cpu.lid)
        rates = [
            self.label("pcie_rate", theme.link, LARGE, "bold").at((x, HOST.center[1] + girth / 2 + 36))
            for x in (600, 1320)
        ]
        self.play(Vanish(self.picture(but=self.pair)), seconds=0.5)
        self.play(*map(Zoom, self.pair, WIDE_PLACES, PLACES), Appear(cpu, cpu_name), seconds=1.2)
        self.play(Stagger(map(Draw, self.pcie_links), span=0.5), self.note("to_scale"), seconds=1.2)
        terms = Label(self.word("pcie_sum"), theme.secondary, FIGURE)
        self.pcie_sum = center_on(
            in_a_row((0, 0), terms, Label(printed(pcie.bandwidth), theme.link, HERO, "bold")),
            (HOST.center[0], _CLOCKS[0].bottom + 14),
        )
        self.play(Appear(rates, self.pcie_sum), seconds=0.6)
        self.play(self._pcie_flow(), seconds=1.5, fills=True)

    def pcie_copy(self) -> None:
        copy = self.data.over_pcie
        self.longest = max(copy.time, self.data.over_nvlink.time)
        self.slow = Payload(0.76, self.word("payload"), self.theme)
        self.slow_clock, sum_text = self._clock(0, "pcie", copy)
        self.play(
            Dim(self.die.chip, self.other.chip),
            Appear(self.slow),
            Swap(self.pcie_sum, [self.slow_clock, sum_text]),
            seconds=0.8,
        )
        self.play(self._copy(copy, self.slow, self.slow_clock), self._pcie_flow(), seconds=4, fills=True)

    def links(self) -> None:
        theme, direct = self.theme, self.data.direct
        girth, count = self.girth_per_rate * direct.bandwidth.value, int(direct.links)
        self.ways = side_by_side(DIRECT_WAY, count, girth)
        self.nvlinks = [Bundle([way], quiet(theme), min(12, 0.5 * girth / count)) for way in self.ways]
        x, y = HOST.center[0], DIRECT_WAY[0][1] - girth / 2
        self.link_sum = self.label("link_sum", theme.secondary, max_width=600).at((x, y - 98))
        self.link_rate = self.label("link_rate", theme.link, FIGURE, "bold", max_width=600).at((x, y - 42))
        self.rate_place = x, y - 42
        note = [] if self.gpu.has_nvlink else [self.note("borrowed")]
        self.play(
            Stagger(map(Draw, self.nvlinks), span=0.3), Appear(self.link_sum), *note, seconds=2, fills=True
        )
        self.play(Appear(self.link_rate), self._direct_flow(), seconds=2, fills=True)

    def race(self) -> None:
        theme, slow, fast = self.theme, self.data.over_pcie, self.data.over_nvlink
        self.fast = Payload(0.26, self.word("payload"), theme)
        self.fast_clock, self.fast_sum = self._clock(1, "nvlink", fast)
        self.headline = Readout(
            (1490, 896), self.word("speedup"), self.word("as_fast"), theme.link, theme.secondary, 92
        )
        runs = (
            (slow, self._copy(slow, self.slow, self.slow_clock), self._pcie_flow()),
            (fast, self._copy(fast, self.fast, self.fast_clock), self._direct_flow()),
        )
        self.play(Appear(self.fast, self.fast_clock, self.fast_sum), seconds=0.7)
        slots = [(0, float(copy.time / self.longest), Together(*motions)) for copy, *motions in runs]
        self.play(Schedule(*slots), seconds=4, fills=True)
        self.play(Appear(self.headline), seconds=0.6)

    def both_ways(self) -> None:
        theme = self.theme
        summed = self.label("summed_rate", theme.text, FIGURE, "bold", max_width=600).at(self.rate_place)
        back = Flow([way[::-1] for way in self.ways], theme.text, spacing=90, radius=5)
        self.play(Swap(self.link_rate, summed), seconds=0.6)
        self.play(self._direct_flow(90), back, seconds=3, fills=True)
        self.play(Swap(summed, self.link_rate), seconds=0.6)
        self.play(self._direct_flow(), seconds=1.5, fills=True)

    def no_links(self) -> None:
        theme = self.theme
        words = self.label("no_links", theme.waste, LARGE, "bold").at((HOST.center[0], DIRECT_WAY[0][1]))
        borrowed = self.link_sum, self.link_rate, self.fast, self.fast_clock, self.fast_sum, self.headline
        self.play(Stagger(map(Vanish, self.nvlinks)), Vanish(borrowed), self.note("schematic"), seconds=1.5)
        self.play(Appear(words), Pulse(self.pcie_links, stroke=theme.link))
        self.play(
            self._copy(self.data.over_pcie, self.slow, self.slow_clock),
            self._pcie_flow(),
            seconds=3,
            fills=True,
        )

    def _clock(self, row: int, key: str, copy: Transfer) -> tuple[Meter, Label]:
        sum_text = self.label("copy_sum", self.theme.secondary, max_width=300, rate=copy.bandwidth)
        meter = Meter(_CLOCKS[row], self.word(key), self.theme.link, self.theme)
        return meter, sum_text.at(_CLOCKS[row].at(1, 0.5, dx=176), "left")

    def _copy(self, copy: Transfer, payload: Payload, clock: Meter) -> Motion:
        share = float(copy.time / self.longest)

        def show(progress: float) -> None:
            payload.deliver(progress)
            clock.show(share * progress, printed(copy.time * progress))

        return Process(show)

    def _pcie_flow(self) -> Flow:
        return Flow(HOST_WAYS, self.theme.link, spacing=24, radius=6)

    def _direct_flow(self, spacing: float = 60) -> Flow:
        return Flow(self.ways, self.theme.link, spacing=spacing, radius=6)
