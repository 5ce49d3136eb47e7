"""Two blocks add their results to one total in main memory: at once, and then in turn."""

from functools import partial

from manim import VGroup

from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kit import (
    APART,
    NEAR,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    View,
    around,
    box_of,
    fine,
    panel,
    rect,
)

_SIZE = 135


class Update(View[BlockData]):
    """Drawn to the scale of two full blocks, which stand side by side over the memory."""

    def __init__(self, stage: Stage[BlockData], blocks: list[VGroup]) -> None:
        super().__init__(stage)
        theme, both = self.theme, around(blocks)
        self._desks = [box_of(block[1]).inset(APART * 2, NEAR * 2) for block in blocks]
        place = Box(both.left, both.bottom + APART * 2.5, both.width, 330)
        self.memory = panel(place, theme, theme.off_chip, radius=APART)
        name = Label(self.word("in_memory"), theme.off_chip, 80)
        self.name = fine(name.at(place.at(0, 0.5, dx=APART), "left"))
        self.cell = rect(Box.around(place.center, 760, 240), theme.tint(theme.off_chip, 0.3), theme.off_chip)
        self.total = fine(Label("0", theme.text, _SIZE + 20, "bold", tabular=True).inside(self.cell))
        self.plates = [rect(desk, theme.panel, theme.lanes, radius=NEAR) for desk in self._desks]
        self.shares = [
            self._line(n, 1, f"+ {own:,}", theme.on_chip) for n, own in enumerate(self.data.results)
        ]
        self.workings: list[Label] = []

    def _line(self, block: int, line: int, text: str, color: str) -> Label:
        place = self._desks[block].inset(APART, NEAR).rows(3)[line]
        return fine(Label(text, color, _SIZE, "bold", tabular=True).at(place.at(1, 0.5), "right"))

    def read(self, block: int, seen: int) -> Motion:
        """The block copies the total."""
        self.workings.append(self._line(block, 0, f"{seen:,}", self.theme.off_chip))
        copy = Label(f"{seen:,}", self.theme.off_chip, _SIZE, "bold").at(box_of(self.cell).at(0.5, -0.5))
        return Send(copy, self.workings[-1])

    def write(self, block: int, seen: int) -> Motion:
        """It adds its own result to its copy, and puts that in the total's place."""
        value = f"{seen + self.data.results[block]:,}"
        self.workings.append(self._line(block, 2, f"= {value}", self.theme.text))
        ends = box_of(self.workings[-1]).at(0.5, 1.8), box_of(self.cell).at(0.5, -0.3)
        copies = (Label(value, self.theme.link, _SIZE, "bold").at(end) for end in ends)
        return InTurn(
            Appear(self.workings[-1]),
            Send(*copies, absorb=True),
            Do(partial(self.total.set_text, value)),
            shares=(2, 4, 0.1),
        )

    def verdict(self, key: str, color: str) -> Label:
        words = Label(self.word(key, lost=self.data.results[0]), color, 100, "bold", max_width=800)
        return fine(words.at(box_of(self.cell).at(1, 0.5, dx=APART), "left"))
