"""Each of the three kernels as its line of code, over the matrices that it takes and makes."""

from manim import VGroup

from gpuscenes.kinds.attention.board import Board, color_of
from gpuscenes.kinds.attention.standard_attention.data import CODE, StandardData
from gpuscenes.kit import CONTENT, Appear, Box, InTurn, Label, Motion, Replay, Stage, View, below, panel
from gpuscenes.widgets.matrix import Matrix

_SIDE = 170
_SUMS = ("Q×K→S", "  S→P", "P×V→O")


class Recipe(View[StandardData]):
    def __init__(self, stage: Stage[StandardData], board: Board) -> None:
        super().__init__(stage)
        theme = self.theme
        self.cards, self.lines, self.names = [], [], []
        self.pictures: list[dict[str, Matrix]] = []
        self.signs: list[VGroup] = []
        for number, (room, code, symbols) in enumerate(zip(CONTENT.rows(3, 16), CODE, _SUMS, strict=True), 1):
            words, work = room.inset(30, 0).columns((1, 1.5))
            self.cards.append(panel(room, theme, theme.lanes))
            self.names.append(
                self.text.heading("kernel", theme.lanes, number=number).at(words.at(0, 0.26), "left")
            )
            self.lines.append(Label(code, theme.text, 68, "mono").at(words.at(0, 0.62), "left"))
            pictures, signs = {}, VGroup()
            for symbol, place in zip(symbols, work.moved(dy=-22).columns((3, 1, 3, 1, 3)), strict=True):
                if symbol.isalpha():
                    rows, columns = board.matrix(symbol).values.shape
                    cell = _SIDE / max(rows, columns)
                    pictures[symbol] = board.matrix(symbol).part(
                        box=Box.around(place.center, cell * columns, cell * rows)
                    )
                    name = Label(self.word(f"about_{symbol.lower()}"), color_of(symbol, theme), 32, "bold")
                    signs.add(below(name, Box.around(place.center, _SIDE, _SIDE), 4))
                elif symbol.strip():
                    signs.add(Label(symbol, theme.secondary, 64).at(place.center))
            self.pictures.append(pictures)
            self.signs.append(signs)

    def work(self, kernel: int) -> Motion:
        """Its inputs appear, and its result is worked out row by row."""
        *inputs, result = self.pictures[kernel].values()
        values = result.values
        result.show(float("nan"))
        coming = Appear(self.names[kernel], self.lines[kernel], inputs, result, self.signs[kernel])
        return InTurn(coming, Replay(len(values), lambda row: result.show(values[row], row)), shares=(1, 2))
