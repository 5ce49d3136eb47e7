"""CUDA's chores one at a time, and then what is left for you in Triton."""

from gpuscenes.kinds.software.why_triton.chores import Chores
from gpuscenes.kinds.software.why_triton.data import WhyTritonData
from gpuscenes.kinds.software.why_triton.tiles import Tiles
from gpuscenes.kit import (
    Appear,
    Dim,
    Draw,
    InTurn,
    Pulse,
    Schedule,
    Stage,
    Stagger,
    Swap,
    Vanish,
    view,
)


class Drawing(Stage[WhyTritonData]):
    @view
    def block(self) -> Chores:
        return Chores(self)

    @view
    def kernel(self) -> Tiles:
        return Tiles(self)

    def job(self) -> None:
        block = self.block
        self.play(self.carry_on(memory=block.memory), self.note("schematic"))
        self.play(
            self.focus(block.read_side, block.cell, fill=1),
            Appear(block.cell),
            block.point_out(),
            seconds=3,
            fills=True,
        )
        self.play(
            Stagger(map(Appear, block.threads)), Draw(self.passing(block.promise)), seconds=1.5, fills=True
        )

    def addresses(self) -> None:
        block, code = self.block, self.passing(self.block.close_up("addresses"))
        self.play(
            Vanish(block.cell, block.unknown),
            self.pull_back(),
            block.scatter(),
            seconds=1.5,
        )
        self.linger(2, fills=True)
        self.play(block.line_up(), self.look_at(block.read_side, code, fill=0.9), seconds=2, fills=True)
        self.play(block.load(), Appear(code), seconds=1.2)

    def staging(self) -> None:
        block, code = self.block, self.passing(self.block.close_up("staging"))
        self.play(
            Draw(self.passing(block.wall)),
            Vanish(block.wires),
            self.focus(block.threads, block.held, block.shared, code, fill=0.9),
        )
        self.linger(1.5, fills=True)
        self.play(Appear(block.shared, code))
        self.play(block.stage(), seconds=2.5, fills=True)

    def barriers(self) -> None:
        block, code = self.block, self.passing(self.block.close_up("barriers"))
        self.play(
            self.focus(block.threads, block.held, block.shared, block.total, code, fill=0.97), seconds=0.8
        )
        self.play(block.jump_the_gun(), seconds=4.5, fills=True)
        self.play(block.meet(), Schedule((0, 0.3, Appear(code))), seconds=3, fills=True)
        self.play(block.add_up(), seconds=1.5)

    def chores(self) -> None:
        block = self.block
        self.play(self.pull_back(), Appear(block.memory, block.threads, block.shared), self.note("schematic"))
        self.play(block.recede(), seconds=0.4)
        doing = (
            InTurn(block.line_up_at_once(), Appear(block.wires), block.load(), shares=(0, 1, 3)),
            block.stage(),
            InTurn(Appear(block.gate), block.add_up()),
        )
        for key, chore in zip(block.lines, doing, strict=True):
            named = InTurn(
                Appear(block.chore(key)), Pulse(block.names[key], self.theme.control), shares=(1, 3)
            )
            self.play(named, chore, seconds=1.6, fills=True)

    def hand_over(self) -> None:
        block = self.block
        self.play(block.box_in(), seconds=3.5, fills=True)
        self.play(Appear(block.yours), Stagger(map(Appear, block.triton)), seconds=1.5)
        self.play(self.hero.show(self.word("triton"), color=self.theme.lanes))
        self.play(block.pass_through(), seconds=3, fills=True)

    def tiles(self) -> None:
        kernel = self.kernel
        self.switch_to(kernel)
        self.play(Appear(kernel.code, kernel.inputs, kernel.places, kernel.chip), self.note("no_mask"))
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
        self.play(
            Vanish(kernel.last_held),
            Dim(kernel.inputs, level=1),
            Dim(kernel.outputs),
            kernel.code.point_at(1),
        )
        self.play(
            Appear(kernel.decisions[0]),
            Stagger(Pulse(cell, stroke=self.theme.text) for cell in kernel.inputs.cells),
            seconds=1.5,
            fills=True,
        )
        self.play(kernel.point_at_fusion(), Appear(kernel.decisions[1]))
        self.linger(1, fills=True)
        self.play(kernel.code.point_at(0), Appear(before, kernel.decisions[2]))
        self.play(Swap(kernel.marks, kernel.cut(2 * size)), Swap(before, after), seconds=2, fills=True)
        self.play(kernel.lift(2 * size), seconds=2, fills=True)
