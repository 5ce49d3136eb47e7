"""One weight after another is multiplied into the totals of all the tokens that are waiting for it."""

import math
from functools import partial

import numpy as np

from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.arguments import element_bytes
from gpuscenes.kinds.general.board.items import MEMORY, Multiply
from gpuscenes.kinds.general.board.panel import BODY_PART, sized
from gpuscenes.kinds.general.board.running import RunningPanel
from gpuscenes.kit import (
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Recolor,
    Schedule,
    Send,
    Things,
    Together,
    above,
    below,
    dot,
    line,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape

WEIGHTS = (0.6, -0.3, 0.8, 0.2, -0.7, 0.4, 0.9, -0.1, 0.5)
INPUTS = np.array([[5, 2, 9, 4], [-3, 7, 1, 8], [8, -4, 6, 3], [2, 9, -5, 7], [4, 1, 3, -6]]) / 10
"""Made up. A row for each token, and a column for each weight that is used."""
_COLUMNS = (24, 18, 9, 14, 6, 12, 16)


def _signed(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:.{places}f}".replace("-", "−")


class MultiplyPanel(RunningPanel[Multiply]):
    def body_height(self, width: float, zoom: float) -> float:
        least = max(400, 190 + 62 * len(self._tokens))
        return sized(least, 760, zoom) if width >= 1400 else math.inf

    @property
    def _tokens(self) -> tuple[str, ...]:
        groups = dict(self.item.groups)
        return groups[[self.item.groups[0][0], *(name for name in self.cue.shown if name in groups)][-1]]

    def _cell(self, box: Box, color: str, text: str = "") -> tuple[Shape, Label]:
        shape = rect(box, self.theme.tint(color, 0.25), color, radius=10)
        return shape, Label(text, self.theme.text, self._size * (0.8 if text else 1), "bold").inside(shape)

    def draw(self, box: Box, zoom: float) -> None:
        theme, word, count, fetched = self.theme, self.view.word, len(self._tokens), self.cue.shows(MEMORY)
        self.note = "made_up"
        body = Box(box.left, box.top + 56, box.width, box.height - 56 - 76 * fetched)
        chip, pipe, store = body.columns((61, 13, 26))
        pitch = min(190, (chip.height - 30) / count)
        self._size = size = min(box.width / 33, pitch * 0.56, body.height / 6.5)
        inner = Box.around(chip.center, chip.width - 40, pitch * count)
        rows = [row.inset(0, pitch * 0.09).columns(_COLUMNS) for row in inner.rows(count)]
        slot = Box.around(inner.columns(_COLUMNS)[-1].center, rows[0][-1].width, min(156, 0.4 * body.height))
        self._slot = self._cell(slot, theme.off_chip)
        self._totals = [self._cell(row[1], theme.lanes) for row in rows]
        self._inputs = [self._cell(row[3], theme.link) for row in rows]
        self._ways = [(slot.at(0, 0.5), row[4].at(1, 0.5, dx=4)) for row in rows]
        cells = zip(store.inset(18).grid(3, 3, 10), WEIGHTS, strict=True)
        self._store = [self._cell(cell, theme.off_chip, _signed(value)) for cell, value in cells]
        things: list[Things] = [self._slot, self._totals, self._inputs, self._store]
        things += [line(way, theme.off_chip, 4) for way in self._ways]
        for token, row in zip(self._tokens, rows, strict=True):
            things += [
                Label(token, theme.text, size * 1.1, max_width=row[0].width - 20).at(row[0].center),
                Label("+=", theme.secondary, size).at(row[2].center),
                Label("×", theme.secondary, size).at(row[4].center),
            ]
        heads = Box(inner.left, body.top if fetched else inner.top, inner.width, 1).columns(_COLUMNS)
        for key, color, place in (
            ("token", theme.secondary, heads[0]),
            ("total", theme.lanes, heads[1]),
            ("input", theme.link, heads[3]),
            ("weight", theme.off_chip, heads[6]),
            ("in_memory" if fetched else "weights", theme.off_chip, store),
        ):
            things.append(above(Label(word(key), color, 36, "bold"), place, 6))
        if fetched:
            cost = word("fetch", work=count * MULTIPLY_ADD, size=element_bytes("bf16"))
            bore = Box.around(pipe.center, pipe.width, slot.height + 16)
            frames = [rect(chip, theme.panel, theme.lanes, radius=12), panel(store, theme, theme.off_chip)]
            things += [
                layer([panel(bore, theme, theme.link, radius=0), frames], BEHIND),
                below(Label(cost, theme.text, 48, "bold"), body, 14),
            ]
        self.pieces[BODY_PART] = things
        self._start()

    def _start(self) -> None:
        self._load(None)
        self._add(0)
        paint([shape for shape, _ in self._store], self.theme.tint(self.theme.off_chip, 0.25))

    def _load(self, number: int | None) -> None:
        self._slot[1].set_text("" if number is None else _signed(WEIGHTS[number]))
        for (_, label), values in zip(self._inputs, INPUTS, strict=False):
            label.set_text("" if number is None else _signed(values[number]))

    def _add(self, used: int) -> None:
        for (_, label), total in zip(self._totals, INPUTS[:, :used] @ np.array(WEIGHTS[:used]), strict=False):
            label.set_text(_signed(total, 2))

    def _use(self, number: int) -> Motion:
        theme, source = self.theme, self._store[number]
        arrived = self._slot[0], source[1].copy().resize(self._size).move_to(self._slot[0])
        copies = (
            Send(dot(a, 12, theme.off_chip), dot(b, 12, theme.off_chip), absorb=True) for a, b in self._ways
        )
        return InTurn(
            Do(partial(self._load, None)),
            Together(Send(source, arrived, absorb=True), Recolor(source[0], theme.background)),
            Do(partial(self._load, number)),
            Together(*copies),
            Do(partial(self._add, number + 1)),
            Motion(),
            shares=(0, 4, 0, 3, 0, 3),
        )

    def run(self) -> Motion:
        return Schedule((0, 0, Do(self._start)), (0.05, 1, InTurn(*map(self._use, range(INPUTS.shape[1])))))
