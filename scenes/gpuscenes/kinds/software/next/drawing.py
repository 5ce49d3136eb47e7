"""The kernel on the left, each line's tile on the right, and the lists below."""

from manim import VGroup

from gpumodel.kernels.sources import VECTOR_ADD_TRITON
from gpumodel.simulators.tile_program import TileLine
from gpuscenes.geometry import Box
from gpuscenes.kinds.software.next.data import NextData
from gpuscenes.kinds.software.tiled_lists import TiledLists, struck, written
from gpuscenes.motion.base import Motion, Stagger
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Swap
from gpuscenes.motion.travel import Glide, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label
from gpuscenes.parts.paint import Things, center_on
from gpuscenes.parts.shapes import rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing

_CODE = Box(80, 160, 1000, 512)
_TILES = Box(1130, 160, 694, 512)
_LISTS = Box(140, 712, 1696, 212)


class Drawing(Stage[NextData]):
    def find_tile(self) -> None:
        theme, data = self.theme, self.data
        lines = VECTOR_ADD_TRITON.splitlines()
        self.code = Listing(_CODE, lines, theme, "python", LARGE, cursor_width=_LISTS.right + 4 - _CODE.left)
        self.lists = TiledLists(_LISTS, data.lists, data.parameters.block, theme)
        self.number = data.programs - 1
        self.mark = self.lists.outline(self.lists.tile(0), theme.text)
        self.name, self.start = self._heading(self.number)
        self.empty = [
            rect(box, stroke=theme.edge) for name in list(self.trace)[1:] for box in self._places(name)
        ]
        self.play(
            Stagger(map(Appear, self.code.lines)),
            Appear(self.lists, self.empty),
            self.note("sizes"),
            seconds=1.5,
        )
        self.play(Appear(self.name), Draw(self.mark), seconds=1, fills=True)
        center_on(self.code.cursor, self.code.cursor_place(self.trace["start"].line - 1))
        self.play(Appear(self.code.cursor, self.start), seconds=1, fills=True)
        self.play(Glide(self.mark, self.lists.tile(self.number).center), seconds=1.5, fills=True)

    def positions(self) -> None:
        self.tiles: dict[str, list[VGroup]] = {}
        self.play(self._to("i"), seconds=0.4)
        self.play(Stagger(map(Grow, self._tile("i"))), seconds=1.5, fills=True)
        self.play(self._to("mask"), seconds=0.4)
        self.play(Stagger(map(Grow, self._tile("mask"))), Appear(self.lists.beyond), seconds=1.5, fills=True)

    def load_and_store(self) -> None:
        positions = self._written()
        for name, row in (("x", self.lists.a), ("y", self.lists.b)):
            tile = self._tile(name)
            loads = Send([row.items[position] for position in positions], tile[: len(positions)])
            self.play(self._to(name), loads, Appear(tile[len(positions) :]), seconds=1.1, fills=True)
        self.play(self._to("stored"), Stagger(map(Grow, self._tile("stored"))), seconds=0.9, fills=True)
        self.play(Send(self.tiles["stored"][: len(positions)], self.lists.sums(positions)), fills=True)

    def every_program(self) -> None:
        for number in range(self.data.programs - 1):
            old: Things = [self.name, self.start, *self.tiles.values()]
            self.number = number
            self.name, self.start = self._heading(number)
            new: Things = [self.name, self.start, *map(self._tile, list(self.tiles))]
            self.play(
                Swap(old, new), Glide(self.mark, self.lists.tile(number).center), seconds=0.8, fills=True
            )
            self.play(Send(self.tiles["stored"], self.lists.sums(self._written())), seconds=0.8, fills=True)
        sums = self.lists.c.cells[: self.data.parameters.length]
        self.play(Stagger(Pulse(cell, stroke=self.theme.text) for cell in sums), seconds=1.5, fills=True)

    @property
    def trace(self) -> dict[str, TileLine]:
        return self.data.traces[self.number]

    def _written(self) -> list[int]:
        return written(self.trace["stored"].values, self.number * self.data.parameters.block)

    def _to(self, name: str) -> Motion:
        return self.code.point_at(self.trace[name].line - 1)

    def _row(self, name: str) -> Box:
        row = self.code.rows[self.trace[name].line - 1]
        return Box(_TILES.left, row.top + 7, _TILES.width, row.height - 14)

    def _places(self, name: str) -> list[Box]:
        return self._row(name).columns(self.data.parameters.block, 8)

    def _heading(self, number: int) -> tuple[Label, Label]:
        name = self.label("program", self.theme.lanes, FIGURE + 10, "bold", number=number)
        start = self.label(
            "start", self.theme.text, LARGE, "mono", number=number, start=self.trace["start"].values[0]
        )
        return name.at(self.code.rows[1].at(1, 0.25, dx=50), "left"), start.at(
            self._row("start").at(0, 0.5), "left"
        )

    def _tile(self, name: str) -> list[VGroup]:
        theme = self.theme
        color = {"i": theme.secondary, "mask": theme.control, "stored": theme.lanes}.get(name, theme.on_chip)
        self.tiles[name] = []
        for box, value in zip(self._places(name), self.trace[name].values, strict=True):
            cell = rect(box, theme.tint(color, 0.3), color)
            if value is None or (name == "mask" and not value):
                self.tiles[name].append(struck(box, theme))
            else:
                self.tiles[name].append(
                    VGroup(cell, Label(f"{value:g}", theme.text, BODY, "mono").inside(cell))
                )
        return self.tiles[name]
