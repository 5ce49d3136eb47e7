"""The steps in which square blocks brighten a picture."""

import numpy as np

from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.grid.data import GridData
from gpuscenes.kinds.threads.grid.photo import Photo, sunset
from gpuscenes.motion.base import Process, Replay, Stagger
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import LARGE, Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, center_on, layer
from gpuscenes.parts.shapes import rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Arithmetic

_PHOTO = Box(80, 165, 1240, 760)
_COLUMN = Box(1390, 330, 440, 400)


class PhotoSteps(Stage[GridData]):
    def image(self) -> None:
        theme, given = self.theme, self.data.parameters
        size, grid = (given.image_width, given.image_height), (self.data.across, self.data.down)
        self.photo = Photo(_PHOTO, size, grid, given.side, theme)
        self.product = self._product(size, "pixels", theme.text)
        self.play(Vanish(self.picture()), self.note(None), seconds=0.7)
        self.play(Appear(self.photo), seconds=1.5)
        self.linger(1, fills=True)
        self.play(Stagger(map(Appear, [*self.product.terms, self.product.total])), seconds=2, fills=True)

    def tiles(self) -> None:
        photo, across, theme = self.photo, self.data.across, self.theme
        old, self.product = self.product, self._product((across, self.data.down), "blocks", theme.lanes)
        self.rule = self.label("square", theme.lanes, LARGE, max_width=_COLUMN.width).at(
            (_COLUMN.left, 230), "left"
        )
        self.play(Draw(photo.tiles[0]), Appear(self.rule), Vanish(old), seconds=1.5, fills=True)
        self.play(
            Stagger(map(Draw, photo.tiles[1:across])), Appear(self.product.terms[0]), seconds=1.2, fills=True
        )
        self.play(
            Stagger(map(Draw, photo.tiles[across:])), Appear(self.product.terms[1]), seconds=1.2, fills=True
        )
        self.play(Appear(self.product.total, photo.spare))

    def brighten(self) -> None:
        photo, order, across = self.photo, self.data.tile_order, self.data.across
        turns = np.argsort(order)
        cursor = layer(rect(box_of(photo.tiles[order[0]]), stroke=self.theme.text, width=8), IN_FLIGHT)
        place = Label("", self.theme.text, LARGE, tabular=True).at((_COLUMN.left, 800), "left")

        def point(turn: int) -> None:
            center_on(cursor, box_of(photo.tiles[order[turn]]).center)
            place.set_text(self.word("place", column=order[turn] % across, row=order[turn] // across))

        point(0)
        self.play(Appear(cursor, place), seconds=0.4)
        work = Process(lambda p: photo.brighten(np.clip(p * len(order) - turns, 0, 1)))
        self.play(Replay(len(order), point), work, seconds=5, fills=True)
        self.play(Vanish(cursor, place), seconds=0.3)

    def full_size(self) -> None:
        theme, (across, down) = self.theme, self.data.video_grid
        box = Box.around(_PHOTO.center, _PHOTO.width, _PHOTO.width * down / across)
        colors = sunset(across, down, theme)
        self.fine = Field(subdivide(box, down, across, 0.16 * box.width / across), colors * 0.36)
        turns = np.random.RandomState(0).permutation(across * down)[:, None] / (across * down)
        self.product = self._product((across, down), "blocks", theme.lanes)
        self.play(
            Swap(self.picture(but=self.rule), [self.fine, self.product]), self.note("one_cell"), seconds=1.4
        )
        self.play(
            Process(lambda p: self.fine.paint(colors * np.where(turns < p, 1, 0.36))), seconds=4, fills=True
        )

    def _product(self, sides: tuple[int, int], key: str, color: str) -> Arithmetic:
        terms = [(str(sides[0]), self.word("across")), (f"× {sides[1]}", self.word("down"))]
        return Arithmetic(_COLUMN, terms, (f"{sides[0] * sides[1]:,}", ""), color, self.theme, self.word(key))
