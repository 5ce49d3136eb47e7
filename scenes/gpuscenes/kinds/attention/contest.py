"""Standard and tiled attention side by side: their costs as bars, and their outputs."""

from collections.abc import Callable, Sequence

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.attention.board import ASIDE, SQUARE, Board
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.motion.base import Motion, Process, ease
from gpuscenes.parts.label import BODY, HERO, LARGE, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import Matrix, written
from gpuscenes.widgets.readout import Readout

_HEADING, _NAMES, _VALUES = 60, 160, 170


class Contest(VGroup):
    """A heading over bars on one scale. Each entry is a name, a figure and a colour."""

    def __init__(
        self,
        box: Box,
        heading: str,
        entries: Sequence[tuple[str, Figure, str]],
        theme: Theme,
        *,
        most: Figure | None = None,
        margins: tuple[float, float] = (_NAMES, _VALUES),
    ) -> None:
        self._figures = [figure for _, figure, _ in entries]
        self._most = most or max(self._figures)
        self.heading = Label(heading, theme.secondary, LARGE, max_width=box.width)
        self.heading.at(box.at(0, 0, dy=18), "left")
        tracks = Box(
            box.left + margins[0], box.top + _HEADING, box.width - sum(margins), box.height - _HEADING
        )
        self.meters = [
            Meter(track, name, color, theme, BODY)
            for track, (name, _, color) in zip(tracks.rows(len(entries), 14), entries, strict=True)
        ]
        super().__init__(self.heading, *self.meters)

    def fill(self, *entries: int) -> Motion:
        """These bars, or all, grow at one speed, so that the shorter stops first."""
        chosen = [(self.meters[i], self._figures[i]) for i in entries or range(len(self.meters))]
        longest = max(figure for _, figure in chosen)

        def show(progress: float) -> None:
            for meter, figure in chosen:
                reached = min(figure, longest * progress)
                meter.show(float(reached / self._most), printed(figure) if reached == figure else "")

        return Process(show, ease)


class Outputs:
    """The board's output beside standard attention's, with the `verdict` on them."""

    def __init__(self, board: Board, data: TiledData, theme: Theme, word: Callable[[str], str]) -> None:
        left, right = (Box(x, 230, 190, SQUARE.height) for x in (ASIDE.left + 80, ASIDE.right - 270))
        self.tiled = board.o.part(box=left, color=theme.lanes).show(data.tiled.output)
        self.standard = Matrix(right, data.standard.output, self.tiled.shading, theme)
        self.names = [
            beside(Label(word(key), theme.text), box, "above", 20)
            for key, box in (("tiled", left), ("standard", right))
        ]
        self.verdict = VGroup(
            Label("=", theme.text, HERO).at(left.union(right).center),
            Readout((left.left, 870), written(data.difference, 6), "", theme.lanes),
            Label(word("difference"), theme.secondary).on_baseline((left.left, 922)),
        )
