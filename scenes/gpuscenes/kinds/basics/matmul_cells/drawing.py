"""From one dot product to a whole layer shared among the lanes."""

from gpuscenes.kinds.basics.matmul_cells.data import MatmulCellsData
from gpuscenes.kinds.basics.matmul_cells.pictures import FullLayer, Layer, Timetable
from gpuscenes.kit import NEAR, Appear, Become, Stage, Swap, Vanish, view

_FIRST, _SECOND = (2, 1), (0, 3)


class Drawing(Stage[MatmulCellsData]):
    @view
    def matrices(self) -> Layer:
        return Layer(self)

    @view
    def timetable(self) -> Timetable:
        return Timetable(self, self.matrices)

    @view
    def full(self) -> FullLayer:
        return FullLayer(self)

    def layer(self) -> None:
        small = self.matrices
        self.play(Appear(self.passing(small.code), small.outputs), self.note("illustrative"))
        self.play(Appear(small.inputs, offset=(-NEAR, 0)), seconds=1.2, fills=True)
        self.play(Appear(small.weights, offset=(0, -NEAR)), seconds=1.2, fills=True)

    def one_cell(self) -> None:
        self._dot_product(*_FIRST)

    def another_cell(self) -> None:
        self._dot_product(*_SECOND)

    def any_order(self) -> None:
        small, table = self.matrices, self.timetable
        self.play(Appear(table), small.clear())
        counting = self.hero.follow(lambda: table.steps, self.word("one_worker"), self.theme.lanes)
        self.play(table.one_worker(), counting, seconds=4, fills=True)

    def all_at_once(self) -> None:
        table = self.timetable
        counting = self.hero.follow(lambda: table.steps, self.word("many_workers"), self.theme.lanes)
        self.play(table.collapse(), counting, self.matrices.clear(), seconds=1.6)
        self.play(table.all_workers(), seconds=3, fills=True)

    def full_size(self) -> None:
        small, full = self.matrices, self.full
        self.play(Vanish(self.picture(but=small.outputs)), self.note("schematic"), seconds=0.6)
        self.play(Become(small.outputs, full.coarse), self.look_at(full.product, full.shape, fill=1))
        counting = self.hero.follow(lambda: full.cells, self.word("cells"), self.theme.lanes)
        self.play(full.refine(), counting, seconds=3, fills=True)
        corner = self.passing(full.corner())
        self.play(Appear(full.shape, corner), self.look_at(corner, full.product, full.shape), seconds=1.2)

    def lanes(self) -> None:
        full = self.full
        self.play(self.pull_back(), Appear(full.chip))
        self.play(full.light_lanes(), seconds=1.5, fills=True)
        self.play(
            full.sweep(),
            self.hero.count(0, self.data.cells_per_lane, self.word("each"), self.theme.lanes),
            seconds=4,
            fills=True,
        )

    def beside_cpu(self) -> None:
        full = self.full
        chip, name = full.rival(self.model.cpu)
        self.play(Swap([full.product, full.done, full.shape], [chip, name]), seconds=1.2)
        core = chip.units[len(chip.units) // 2]
        self.play(self.focus(core, keep=chip, most=5), seconds=1.5)
        self.play(self.hero.show(self.word("mostly"), color=self.theme.control), seconds=1.5, fills=True)
        self.play(self.hero.retire(), self.pull_back(), seconds=1.5)

    def _dot_product(self, token: int, output: int) -> None:
        working, motion = self.matrices.dot_product(token, output)
        self.passing(working)
        self.play(motion, seconds=5, fills=True)
