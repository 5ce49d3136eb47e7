"""Text as it is produced: word by word where it is little, and in pages where it is much."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.fonts import text_width, wrapped
from gpuscenes.geometry import Array
from gpuscenes.kinds.general.board.items import PAGE, Writer, Writing
from gpuscenes.kinds.general.board.panel import BODY_PART, sized
from gpuscenes.kinds.general.board.running import RunningPanel
from gpuscenes.kit import Box, Label, Motion, Process, Things, column, left_of, panel, rect
from gpuscenes.parts.label import SMALLEST
from gpuscenes.parts.shapes import bars_curves, rect_curves, rects, rects_curves

_NAMES, _CLOCK, _GAP, _LEAST_ROW = 470, 70, 22, 170
_LINES, _UPRIGHT = 12, 0.75

Show = Callable[[float], None]


def _flowed(words: Sequence[str], size: float, room: Box) -> list[Box]:
    """A box for each word, in lines that are centred on the room's height."""
    boxes, x, y = [], 0.0, 0.0
    for word in words:
        width = text_width(word, size) + 0.8 * size
        if x and x + width > room.width:
            x, y = 0, y + 1.85 * size
        boxes.append(Box(room.left + x, y, width, 1.6 * size))
        x += width + size / 4
    return [box.moved(dy=room.center[1] - (y + 1.6 * size) / 2) for box in boxes]


def _filled(writer: Writer, length: float, places: int, share: float) -> Array:
    """How full each place is, `share` of the way through a text that is `length` places long."""
    reach, depth = (length, share) if writer.together else (length * share, 1)
    filled: Array = depth * np.clip(reach - np.arange(places), 0, 1)
    return filled


class WritingPanel(RunningPanel[Writing]):
    @property
    def _writers(self) -> list[Writer]:
        return [each for each in self.item.writers if self.cue.shows(each.name)]

    def _words_of(self, writer: Writer) -> Sequence[str]:
        count = math.ceil(writer.tokens)
        return self.item.words[:count] if count <= len(self.item.words) else ()

    def _rows(self, box: Box) -> list[Box]:
        clock = _CLOCK * bool(self.item.seconds)
        return Box(box.left, box.top + clock, box.width, box.height - clock).rows(len(self._writers), _GAP)

    def _room(self, row: Box) -> Box:
        return Box(row.left + _NAMES, row.top, row.width - _NAMES, row.height).inset(_GAP)

    def _type_size(self, room: Box) -> float:
        words = max(map(self._words_of, self._writers), key=len)
        sizes = range(72, SMALLEST - 1, -2)
        return next((size for size in sizes if all(map(room.holds, _flowed(words, size, room)))), 0)

    def body_height(self, width: float, zoom: float) -> float:
        least = _CLOCK + len(self._writers) * (_LEAST_ROW + _GAP)
        height = sized(max(380, least), 760, zoom)
        fits = width >= 1200 and self._type_size(self._room(self._rows(Box(0, 0, width, height))[0]))
        return height if fits else math.inf

    def draw(self, box: Box, zoom: float) -> None:
        self.note = "slowed" if self.item.seconds else ""
        self._things: list[Things] = []
        self.pieces[BODY_PART] = self._things
        self._shows: dict[str, list[Show]] = {}
        for writer, row in zip(self._writers, self._rows(box), strict=True):
            self._things.append(panel(self._room(row).inset(-_GAP), self.theme))
            content = self._words if self._words_of(writer) else self._pages
            self._shows[writer.name] = [content(writer, self._room(row)), self._heading(writer, row)]
        self._tick = self._clock(box) if self.item.seconds else lambda share: None
        self._show(0, self._finished)

    @property
    def _finished(self) -> tuple[str, ...]:
        """Without a clock there is no race, so what has been written stays."""
        return () if self.item.seconds else self.before

    def _show(self, share: float, finished: Sequence[str]) -> None:
        self._tick(share)
        for name, shows in self._shows.items():
            for show in shows:
                show(1 if name in finished else share)

    def run(self) -> Motion:
        finished = self._finished
        return Process(lambda share: self._show(min(1, max(0, (share - 0.08) / 0.84)), finished))

    def _clock(self, box: Box) -> Show:
        track = Box(box.left + _NAMES, box.top + 18, box.width - _NAMES, 12)
        whole, hand = Figure.of(self.item.seconds, "s"), rect(track, self.theme.text)
        reading = Label("", self.theme.text, 40, "bold", tabular=True).at(track.at(0, 0.5, dx=-30), "right")
        self._things += [rect(track, self.theme.edge), hand, reading]

        def show(share: float) -> None:
            hand.set_curves(rect_curves(Box(track.left, track.top, max(12, track.width * share), 12)))
            reading.set_text(printed(whole * share))

        return show

    def _heading(self, writer: Writer, row: Box) -> Show:
        color, width, timed = self.role(writer.color), _NAMES - 40, bool(self.item.seconds)
        size, one, unit = 34 if timed else 50, self.view.word("token"), self.view.word("tokens")
        lines = [
            Label(
                wrapped(writer.name, size, width), self.theme.text if timed else color, size, max_width=width
            )
        ]
        count = Label(f"0 {unit}", self.theme.secondary, 30, tabular=True).at((0, 0), "right")
        lines += [Label(writer.rate, color, 54, "bold", max_width=width), count] * timed
        self._things.append(left_of(column(*lines, gap=0, align="right"), self._room(row), 30 + _GAP))

        def show(share: float) -> None:
            done = math.floor(writer.tokens * share)
            count.set_text(f"{done:,} {one if done == 1 else unit}" * (share == 1 or not writer.together))

        return show

    def _words(self, writer: Writer, room: Box) -> Show:
        words, size = self._words_of(writer), self._type_size(room)
        boxes = _flowed(words, size, room)
        chips = rects([], self.theme.tint(self.role(writer.color), 0.28))
        labels = [Label("", self.theme.text, size).at(box.center) for box in boxes]
        self._things += [chips, labels]

        def show(share: float) -> None:
            done = _filled(writer, writer.tokens, len(words), share)
            grown = [Box(b.left, b.top, b.width * d, b.height) for b, d in zip(boxes, done, strict=True) if d]
            chips.set_curves(rects_curves(grown, 8))
            for label, word, each in zip(labels, words, done, strict=True):
                label.set_text(word if each == 1 else "")

        return show

    def _pages(self, writer: Writer, room: Box) -> Show:
        """All rows' pages have one size."""
        most = math.ceil(max(each.tokens for each in self._writers) / PAGE)
        cells = room.packed(most, 0, _UPRIGHT)[: math.ceil(writer.tokens / PAGE)]
        height = 0.94 * min(cells[0].height, cells[0].width / _UPRIGHT)
        sheets = [Box.around(cell.center, height * _UPRIGHT, height) for cell in cells]
        rows = [row for sheet in sheets for row in sheet.inset(height / 11).rows(_LINES, height / 30)]
        lines = np.array([(row.left, row.top, row.width, row.height) for row in rows])
        lines[:, 2] *= np.random.default_rng(2).choice([1, 1, 0.92, 0.8, 0.55], len(lines))
        color = self.role(writer.color)
        ink = rects([], color)
        self._things += [rects(sheets, self.theme.tint(color, 0.1), self.theme.idle), ink]

        def show(share: float) -> None:
            share = share if self.item.seconds else min(1, 4 * share)
            written = lines.copy()
            written[:, 2] *= _filled(writer, writer.tokens / PAGE * _LINES, len(lines), share)
            ink.set_curves(bars_curves(written))

        return show
