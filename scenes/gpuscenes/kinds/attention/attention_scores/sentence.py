"""A sentence in one line, with arcs from one word to the others."""

from collections.abc import Sequence

from gpuscenes.fonts import text_width
from gpuscenes.geometry import CONTENT
from gpuscenes.parts.label import FIGURE, Label, in_a_row
from gpuscenes.parts.paint import box_of, faint
from gpuscenes.parts.shapes import Shape, arc_points, line
from gpuscenes.theme import Theme

_BASELINE, _ARC_FOOT, _TALLEST, _SHARES = 780, 690, 480, 870
_SIZE, _LEAST_GAP = 84, 70


class Sentence:
    def __init__(self, words: Sequence[str], asker: int, theme: Theme) -> None:
        self._asker, self._theme = asker, theme
        room, gaps = CONTENT.width - 60, len(words) - 1
        letters = sum(text_width(word, 1) for word in words)
        size = min(_SIZE, (room - gaps * _LEAST_GAP) / letters)
        self.words = [Label(word, theme.text, size) for word in words]
        in_a_row((CONTENT.left + 30, _BASELINE), *self.words, gap=(room - letters * size) / gaps)
        self._centers = [box_of(word).center[0] for word in self.words]

    def arcs(self, shares: Sequence[float] | None = None) -> list[Shape]:
        """One for each other word, as thick as its share if that is given."""
        start = self._centers[self._asker]
        longest = max(abs(x - start) for x in self._centers)
        arcs = []
        for index, x in enumerate(self._centers):
            if index != self._asker:
                bend = min(0.6, _TALLEST / longest) * (1 if x > start else -1)
                route = arc_points((start, _ARC_FOOT), (x, _ARC_FOOT), bend)
                width = 4 if shares is None else max(1, 44 * shares[index])
                arcs.append(line(route, faint(self._theme.on_chip, 0.5 if shares is None else 0.9), width))
        return arcs

    def percentages(self, shares: Sequence[float]) -> list[Label]:
        return [
            Label(
                f"{share:.0%}", self._theme.on_chip, FIGURE, "bold" if share == max(shares) else "regular"
            ).at((x, _SHARES))
            for share, x in zip(shares, self._centers, strict=True)
        ]
