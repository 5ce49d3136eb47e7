"""A die as a floor of equal tiles, each marked with what it does."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.adder import plus_curves
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.basics.chip_area.data import COLUMNS, ROLES, ROWS, Role
from gpuscenes.motion.base import Motion, Process, ease
from gpuscenes.parts.shapes import Shape, line_curves, rect, rect_curves
from gpuscenes.theme import Theme

_SQUARE = rect_curves(Box(-0.5, -0.5, 1, 1), 0.13)
_STROKES = {
    "control": [[(0, 0.26), (0, 0), (-0.22, -0.24)], [(0, 0), (0.22, -0.24)]],
    "cache": [[(-0.24, y), (0.24, y)] for y in (-0.2, 0, 0.2)],
}
_MARKS = {role: np.concatenate(list(map(line_curves, strokes))) for role, strokes in _STROKES.items()}
_MARKS["arithmetic"] = plus_curves((0, 0), 0.25)
_POP = 0.3


def color_of(role: Role, theme: Theme) -> str:
    return {"control": theme.control, "arithmetic": theme.lanes, "cache": theme.on_chip}[role]


class Tiles(VGroup):
    """Tiles of one role. The arithmetic is solid, so that its share stands out."""

    def __init__(self, role: Role, theme: Theme, width: float = 3) -> None:
        color, solid = color_of(role, theme), role == "arithmetic"
        self._mark = _MARKS[role]
        self.squares = Shape(np.empty((0, 2)), color if solid else theme.tint(color, 0.34))
        self.marks = Shape(np.empty((0, 2)), stroke=theme.background if solid else color, width=width)
        super().__init__(self.squares, self.marks)

    def lay(self, centers: Array, sizes: Array, turns: Array | None = None) -> "Tiles":
        """`turns` are the marks' angles: an eighth of a circle makes a plus a times."""
        seen = sizes > 1
        at, scale = centers[seen, None], sizes[seen, None, None]
        self.squares.set_curves(at + scale * _SQUARE)
        marks = (self._mark @ [1, 1j]) * np.exp(1j * (0 if turns is None else turns[seen, None]))
        self.marks.set_curves(at + scale * np.stack([marks.real, marks.imag], axis=-1))
        return self


def sample(role: Role, box: Box, theme: Theme) -> Tiles:
    return Tiles(role, theme, box.width / 12).lay(np.array([box.center]), np.array([box.width]))


class TiledDie(VGroup):
    """`bar`, under the die, shows the share of each role that is laid."""

    def __init__(self, box: Box, theme: Theme) -> None:
        self.box = box
        self.cells = box.inset(14).grid(ROWS, COLUMNS, 4)
        self.centers = np.array([cell.center for cell in self.cells])
        self._size = min(self.cells[0].width, self.cells[0].height)
        self._track = Box(box.left, box.bottom + 30, box.width, 26)
        self.tiles = {role: Tiles(role, theme) for role in ROLES}
        self.bar = {role: Shape(np.empty((0, 2)), color_of(role, theme)) for role in ROLES}
        self._laid = {role: np.zeros(len(self.cells)) for role in ROLES}
        pins = [
            line_curves([box.at(across, down, -reach[0], -reach[1]), box.at(across, down, *reach)])
            for share in np.linspace(0.06, 0.94, 23)
            for across, down, reach in [(share, 0, (0, 11)), (share, 1, (0, 11))]
        ] + [
            line_curves([box.at(side, share, -11), box.at(side, share, 11)])
            for share in np.linspace(0.08, 0.92, 14)
            for side in (0, 1)
        ]
        self.blank = [
            Shape(np.concatenate(pins), stroke=theme.idle, width=7),
            rect(box, theme.background, theme.idle, radius=14),
            Shape(self.centers[:, None] + self._size * _SQUARE, theme.tint(theme.edge, 0.7)),
        ]
        super().__init__(
            *self.blank,
            rect(self._track, theme.panel),
            *self.tiles.values(),
            *self.bar.values(),
        )

    def tile(self, number: int) -> Box:
        return Box.around(self.cells[number].center, self._size, self._size)

    def pave(self, plan: Sequence[Role], role: Role) -> Motion:
        """The plan's tiles of this role spring up, spreading from the die's sides to its middle."""
        wanted = np.array([each == role for each in plan])
        inward = self.box.width / 2 - np.abs(self.centers[:, 0] - self.box.center[0])
        order = inward + 0.3 * self.centers[:, 1]
        starts = (order - order[wanted].min()) / np.ptp(order[wanted]) * (1 - _POP)

        def show(progress: float) -> None:
            grown = np.clip((progress - starts) / _POP, 0, 1)
            self._laid[role] = wanted * np.array([ease(amount) for amount in grown])
            self.tiles[role].lay(self.centers, self._laid[role] * self._size)
            self._show_shares()

        return Process(show)

    def multiply(self, share: Array) -> None:
        """Turn each adder's plus this far towards a times."""
        self.tiles["arithmetic"].lay(self.centers, self._laid["arithmetic"] * self._size, share * np.pi / 4)

    def _show_shares(self) -> None:
        left = self._track.left
        for role in ("arithmetic", "control", "cache"):
            width = self._track.width * float(self._laid[role].mean())
            box = Box(left, self._track.top, width, self._track.height)
            self.bar[role].set_curves(rect_curves(box) if width else np.empty((0, 2)))
            left += width
