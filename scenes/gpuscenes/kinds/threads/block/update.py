"""Two blocks add their sums to one total in main memory: at once, and then in turn."""

from functools import partial

from gpuscenes.kinds.threads.block.crowd import DESK, PAIR
from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kit import (
    APART,
    Appear,
    Box,
    Do,
    Glide,
    InTurn,
    Label,
    Motion,
    Pulse,
    Send,
    Stage,
    Together,
    Vanish,
    View,
    around,
    box_of,
    panel,
    rect,
)

_SIZE = 130


class Update(View[BlockData]):
    """Drawn to the scale of two blocks, which stand side by side over the memory."""

    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        theme, both = self.theme, around(*PAIR)
        place = Box(both.left, both.bottom + APART, both.width, 300)
        self.memory = panel(place, theme, theme.off_chip, radius=APART)
        self.name = Label(self.word("in_memory"), theme.off_chip, 70).at(place.at(0, 0.5, dx=APART), "left")
        self.cell = rect(Box.around(place.center, 640, 230), theme.tint(theme.off_chip, 0.3), theme.off_chip)
        self.total = Label("0", theme.text, _SIZE + 50, "bold", tabular=True).inside(self.cell)
        self.workings: list[Label] = []
        self._adds: list[Label] = []

    def _on_desk(self, block: int, across: float, text: str, color: str) -> Label:
        self.workings.append(Label(text, color, _SIZE, "bold").at((PAIR[block].at(across, 0)[0], DESK)))
        return self.workings[-1]

    def _over_cell(self, text: str, color: str) -> Label:
        return Label(text, color, _SIZE, "bold").at(box_of(self.cell).at(0.5, -0.3))

    def read(self, block: int) -> Motion:
        """The block copies the total, and adds its own sum to the copy."""
        theme, own = self.theme, self.data.results[block]
        copy = self._on_desk(block, 0.2, "0", theme.off_chip)
        added = self._on_desk(block, 0.42, f"+ {own:,}", theme.lanes)
        return InTurn(Send(self._over_cell("0", theme.off_chip), copy), Appear(added), shares=(3, 1))

    def write(self, block: int) -> Motion:
        """It puts the result in the total's place."""
        value, color = f"{self.data.results[block]:,}", self.theme.text
        result = self._on_desk(block, 0.76, f"= {value}", color)
        leaving = Label(value, color, _SIZE, "bold").at(box_of(result).at(0.6, 1.8))
        flight = Send(leaving, self._over_cell(value, color), absorb=True)
        return InTurn(Appear(result), flight, Do(partial(self.total.set_text, value)), shares=(1, 4, 0.1))

    def queue(self) -> Motion:
        """Each block sends only what is to be added, and the two wait beside the total."""
        cell, color = box_of(self.cell), self.theme.lanes
        self._adds = [
            Label(f"+ {own:,}", color, _SIZE, "bold").at(cell.at(side, 0.5, dx=(2 * side - 1) * 4.2 * APART))
            for side, own in enumerate(self.data.results)
        ]
        orders = [self._on_desk(block, 0.5, add.text, color) for block, add in enumerate(self._adds)]
        return InTurn(Appear(orders), Together(*map(Send, orders, self._adds)), shares=(1, 3))

    def admit(self, block: int) -> Motion:
        """One add is done whole, where the total is kept."""
        add, value = self._adds[block], f"{sum(self.data.results[: block + 1]):,}"
        return InTurn(
            Together(Glide(add, by=((1 - 2 * block) * APART * 1.5, 0)), Vanish(add)),
            Do(partial(self.total.set_text, value)),
            Pulse(self.cell, stroke=self.theme.text),
        )

    def verdict(self, key: str, color: str) -> Label:
        words = Label(self.word(key, lost=self.data.results[0]), color, 110, "bold", max_width=900)
        return words.at(box_of(self.cell).at(1, 0.5, dx=2 * APART), "left")
