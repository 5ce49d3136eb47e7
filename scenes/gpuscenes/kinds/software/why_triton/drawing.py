"""CUDA's chores one at a time, and then what is left for you in Triton."""

from gpuscenes.kinds.software.why_triton.chores import Chores
from gpuscenes.kinds.software.why_triton.data import WhyTritonData
from gpuscenes.kinds.software.why_triton.tiles import Tiles
from gpuscenes.kit import Appear, Become, Dim, Draw, InTurn, Morph, Pulse, Stage, Stagger, Swap, Vanish, view


class Drawing(Stage[WhyTritonData]):
    @view
    def block(self) -> Chores:
        return Chores(self)

    @view
    def kernel(self) -> Tiles:
        return Tiles(self)

    def job(self) -> None:
        block = self.block
        self.cut_to(block.memory, block.threads, fill=0.9)
        self.play(self.carry_on(memory=block.memory), self.note("schematic"))
        self.play(Stagger(map(Appear, block.threads)), seconds=1.5, fills=True)
        self.play(block.point_out(), seconds=2, fills=True)

    def addresses(self) -> None:
        block, code = self.block, self.passing(self.block.close_up("addresses"))
        self.play(self.look_at(code, block.memory, block.threads, fill=0.9), Appear(code))
        self.play(block.scatter(), seconds=1.5)
        self.linger(1.5, fills=True)
        self.play(block.line_up(), seconds=2, fills=True)
        self.play(block.load(), seconds=1.2)

    def staging(self) -> None:
        block, code = self.block, self.passing(self.block.close_up("staging"))
        self.play(self.focus(block.threads, block.held, block.shared, code, fill=0.9), seconds=1.3)
        self.play(Appear(block.shared, code))
        self.play(block.stage(), seconds=2.5, fills=True)

    def barriers(self) -> None:
        block, code = self.block, self.passing(self.block.close_up("barriers"))
        subject = block.threads, block.held, block.shared, block.staged, block.total
        self.play(self.focus(*subject, fill=0.95), Draw(block.gate), Appear(code), seconds=1.2)
        self.play(block.meet(), seconds=4, fills=True)
        self.play(block.add_up(), seconds=1.5)

    def chores(self) -> None:
        block = self.block
        self.play(self.pull_back(), Appear(block.memory, block.threads, block.shared), self.note("schematic"))
        self.play(Appear(block.yours), block.recede(), seconds=0.4)
        doing = (
            InTurn(block.line_up_at_once(), Appear(block.wires), block.load(), shares=(0, 1, 3)),
            block.stage(),
            InTurn(Appear(block.gate), block.add_up()),
        )
        for key, chore in zip(block.lines, doing, strict=True):
            self.play(Appear(block.lines[key], block.names[key]), chore, seconds=1.6, fills=True)

    def hand_over(self) -> None:
        block = self.block
        load, *rest = block.lines.values()
        self.play(block.box_in(), Vanish(block.names.values()), seconds=1.5)
        self.linger(0.5, fills=True)
        self.play(Become(load, block.triton[0]), seconds=1.2)
        self.play(Become(rest, block.triton[1]), seconds=1.5)
        self.play(self.term("triton", block.triton[1], self.theme.lanes, "below"))
        self.play(InTurn(block.meet(), block.add_up(), shares=(2, 1)), seconds=3, fills=True)

    def tiles(self) -> None:
        kernel = self.kernel
        self.switch_to(kernel)
        self.play(Appear(kernel.code, kernel.inputs, kernel.places), self.note(None))
        self.play(Stagger(map(Draw, kernel.marks)), seconds=1.2, fills=True)
        self.play(
            self.term("tile", kernel.marks[-1], self.theme.on_chip, "above", stays=False),
            Appear(kernel.code.cursor),
        )
        self.play(kernel.run(0), seconds=3, fills=True)
        self.play(kernel.run_the_rest(), seconds=3.5, fills=True)

    def choices(self) -> None:
        kernel, size = self.kernel, self.data.parameters.block
        before, after = kernel.size(size), kernel.size(2 * size)
        self.play(kernel.point_at_fusion(), self.spotlight(kernel.code, kernel.code.cursor))
        self.play(Pulse(kernel.code.cursor, stroke=self.theme.text), seconds=1.5, fills=True)
        self.play(self.pull_back(), Dim(kernel.inputs, level=1), Dim(kernel.outputs), Appear(before))
        self.play(Morph(kernel.marks, kernel.cut(2 * size)), Swap(before, after), seconds=2, fills=True)
