"""A row of weights in ever shorter formats, and then what each format saves."""

from gpumodel.printing import printed
from gpuscenes.kinds.machine.precision.data import PrecisionData, Rounding
from gpuscenes.kinds.machine.precision.pictures import Bits, Formats, Stems
from gpuscenes.kit import Appear, Become, Motion, Stage, Stagger, Swap, Vanish, view


class Drawing(Stage[PrecisionData]):
    @view
    def row(self) -> Stems:
        return Stems(self)

    @view
    def bits(self) -> list[Bits]:
        data = self.data
        return [Bits(self, form) for form in (data.fp32, data.bf16, data.fp8, data.integers)]

    @view
    def model_sizes(self) -> Formats:
        return Formats(self, timed=False)

    @view
    def read_times(self) -> Formats:
        return Formats(self, timed=True)

    def fp32(self) -> None:
        bits = self.bits[0]
        self.play(Appear(self.row), self.row.rise(), self.note("illustrative"), seconds=1.6)
        self.play(self.spotlight(self.row.ring), Appear(bits.name, bits.value))
        self.play(Stagger(map(Appear, zip(bits.fields, bits.legend, strict=True))), seconds=2, fills=True)

    def bf16(self) -> None:
        old, new = self.bits[:2]
        self.play(Stagger(map(Vanish, old.fields[2][: len(new.fields[2]) - 1 : -1])), seconds=1.5, fills=True)
        self.play(Swap(old, new), self.focus(new, self.row.close_up, keep=self.row))
        self.play(self.row.round_to(self.data.bf16), self._error(self.data.bf16), seconds=2)

    def fp8(self) -> None:
        self.play(Swap(*self.bits[1:3]))
        self.play(self.row.round_to(self.data.fp8), seconds=3, fills=True)
        self.play(self._error(self.data.fp8))

    def integers(self) -> None:
        self.play(Swap(*self.bits[2:4]), self.pull_back())
        self.play(self.row.round_to(self.data.integers), seconds=3, fills=True)
        self.play(self.hero.show(self.data.levels, self.word("levels")))

    def outlier(self) -> None:
        self.play(Vanish(self.bits[3]), seconds=0.4)
        self.play(self.row.stretch_to(self.data.stretched), seconds=4.5, fills=True)
        self.play(self.hero.show(self.data.stretched.zeros, self.word("zeros"), self.theme.waste))

    def groups(self) -> None:
        self.play(self.row.round_to(self.data.grouped), seconds=3.5, fills=True)
        self.play(self._error(self.data.grouped))

    def sizes(self) -> None:
        sizes = self.model_sizes
        self.switch_to(sizes)
        self.play(Appear(sizes.heading), sizes.bars.grow(), self.note("peak"), seconds=2.5, fills=True)
        self.play(self.spotlight(sizes.heading, sizes.bars.bars[1::2]))

    def speed(self) -> None:
        times, gain = self.read_times, printed(self.data.gain, digits=2)
        self.play(Vanish(self.model_sizes.bars), Become(self.model_sizes.heading, times.heading), seconds=0.6)
        self.play(times.bars.race(), seconds=4, fills=True)
        self.play(self.hero.show(gain, self.word("gain"), self.theme.lanes, unit="×"))

    def _error(self, form: Rounding) -> Motion:
        return self.hero.show(form.error, self.word("error"), self.theme.waste, unit="%", digits=2)
