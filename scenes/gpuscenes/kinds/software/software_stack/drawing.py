"""The camera follows one add from page to page, and then onto the chip."""

from gpuscenes.kinds.software.software_stack.bits import Bits
from gpuscenes.kinds.software.software_stack.data import SoftwareStackData
from gpuscenes.kinds.software.software_stack.launch import Launch
from gpuscenes.kinds.software.software_stack.pages import Call, Page
from gpuscenes.kit import Appear, Draw, InTurn, Motion, Pulse, Stage, Stagger, Together, view


class Drawing(Stage[SoftwareStackData]):
    @view
    def pytorch(self) -> Call:
        return Call(self)

    @view
    def triton(self) -> Page:
        *_, first, second, store = (line.strip() for line in self.data.compiled.source.splitlines())
        return Page(self, 1, "triton", [first, second, "x + y", store], self.pytorch.ends)

    @view
    def ptx(self) -> Page:
        return Page(self, 2, "ptx", [each.text for each in self.data.compiled.ptx], self.triton.ends)

    @view
    def machine_code(self) -> Page:
        lines = [each.text for each in self.data.compiled.machine_code]
        return Page(self, 3, "machine_code", lines, self.ptx.ends)

    @view
    def encoding(self) -> Bits:
        return Bits(self)

    @view
    def launch(self) -> Launch:
        return Launch(self)

    def call(self) -> None:
        call = self.pytorch
        self.play(self.carry_on(lists=call.lists), Appear(call.name, call.code))
        self.linger(1, fills=True)
        self.play(call.add(), seconds=2.5, fills=True)

    def to_triton(self) -> None:
        self.play(Appear(self.pytorch, self.pytorch.lists.c.items), seconds=0.5)
        self.linger(0.5, fills=True)
        self._turn_to(self.triton)

    def to_ptx(self) -> None:
        self._turn_to(self.ptx, self.note("compiled"))

    def addresses(self) -> None:
        ptx = self.ptx
        remark = self.passing(ptx.remark("instructions", count=len(self.data.compiled.ptx)))
        self.play(self.spotlight(ptx.chores, ptx.sheet, ptx.name), Appear(remark), seconds=0.7)
        self.play(Stagger(Pulse(bar, self.theme.text) for bar in ptx.chores), seconds=2.5, fills=True)
        self.play(self.spotlight(ptx.deeds, ptx.ribbons, ptx.sheet, ptx.name, remark), seconds=0.7)
        self.play(
            InTurn(*(Pulse(deed[0], stroke=self.theme.text) for deed in ptx.deeds)), seconds=2, fills=True
        )

    def to_machine_code(self) -> None:
        page = self.machine_code
        self._turn_to(page)
        self.play(
            InTurn(*(Pulse(deed[0], stroke=self.theme.text) for deed in page.deeds)), seconds=2, fills=True
        )

    def bits(self) -> None:
        encoding = self.encoding
        self.switch_to(encoding)
        self.play(Appear(encoding.instruction), self.note(None))
        spelling = Stagger(map(Appear, zip(encoding.cards, encoding.digits, strict=True)), 0.2)
        self.play(
            spelling,
            self.hero.count(0, self.data.instruction_bits, self.word("width")),
            seconds=2.5,
            fills=True,
        )
        self.play(encoding.decode(), seconds=4, fills=True)

    def to_chip(self) -> None:
        launch = self.launch
        self.switch_to(launch)
        self.play(Appear(launch), self.note("schematic"))
        self.play(launch.run(launch.binary, self.theme.lanes), seconds=3, fills=True)

    def library(self) -> None:
        launch, (words, *kernels) = self.launch, self.launch.shelf
        self.play(launch.make_room())
        self.play(
            self.spotlight(launch.chip, launch.count),
            Appear(words),
            Stagger(map(Appear, kernels)),
            seconds=1.5,
        )
        self.play(
            InTurn(*(Pulse(kernel[0], stroke=self.theme.text) for kernel in kernels)), seconds=2, fills=True
        )
        self.play(launch.run(kernels[-1], self.theme.tensor), seconds=3, fills=True)

    def _turn_to(self, page: Page, *meanwhile: Motion) -> None:
        arriving = Together(Draw(page.tool), Appear(page.sheet, page.name, page.ribbons))
        self.play(self.look_at(page.frame, fill=1, most=1), arriving, *meanwhile, seconds=1.6)
        self.play(Stagger(map(Appear, page.deeds)), page.fill_in(), seconds=2.5, fills=True)
