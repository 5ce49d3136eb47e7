"""The first half of the cold open: a picture is shaded, and a word is chosen."""

from collections.abc import Callable
from dataclasses import astuple

import numpy as np

from gpumodel.simulators.shading import light_from, shade
from gpuscenes.geometry import CONTENT, Array, Box, Point
from gpuscenes.kinds.framing.intro.data import FIRST_LIGHT, LAST_LIGHT, Chain, IntroData
from gpuscenes.kinds.framing.intro.sums import SumTable
from gpuscenes.motion.base import Motion, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Recolor, Vanish
from gpuscenes.motion.travel import Glide, Send, Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, LARGE, Label, beside, in_a_row
from gpuscenes.parts.paint import BEHIND, box_of, faint, layer, refit
from gpuscenes.parts.shapes import Shape, Window, arrow, line, line_curves, rect
from gpuscenes.stage import Stage
from gpuscenes.theme import mix, rgb
from gpuscenes.widgets.matrix import PrintedMatrix, Shading, written
from gpuscenes.widgets.readout import Readout

_CLOSE_UP = Box(80, 160, 940, 770)
_TABLE = Box(1090, 250, 750, 440)
_TEXT = Box(80, 390, 170, 270)
_WEIGHTS = Box(350, 390, 1490, 270)
_TRACK_TOP, _BAR_FOOT, _BAR_HEIGHT = 684, 928, 184
_ZOOM, _ARROW = 2.4, 300


class TwoJobs(Stage[IntroData]):
    def pixels(self) -> None:
        theme, data = self.theme, self.data
        self.screen = Field(subdivide(CONTENT, data.rows, data.parameters.columns), theme.panel)
        self.window = Window(CONTENT, theme)
        self.window.hold(self.screen)
        self.put(self.screen, self.window)
        colors, order = self.shader()(FIRST_LIGHT), np.arange(data.pixels)[:, None] / data.pixels
        blank, glow = np.array(rgb(theme.panel)), np.array(rgb(theme.lanes))

        def scan(progress: float) -> None:
            age = (1.03 * progress - order) / 0.03
            self.screen.paint(
                np.where(age <= 0, blank, colors + (glow - colors) * np.clip(1 - age, 0, 1) ** 2)
            )

        self.play(Process(scan), seconds=3)

    def relight(self) -> None:
        theme, shader = self.theme, self.shader()
        count = Readout((124, 280), self.word("pixel_count"), self.word("pixels"), theme.text, size=84)
        self.count = rect(box_of(count).inset(-20), theme.panel, radius=12), count
        swing = Process(
            lambda t: self.screen.paint(shader(FIRST_LIGHT + (LAST_LIGHT - FIRST_LIGHT) * t)), ease
        )
        self.play(Appear(self.count), seconds=0.4)
        self.play(swing, seconds=4, fills=True)

    def one_pixel(self) -> None:
        theme, steps = self.theme, self.data.marked_sum
        pixel = Box(*self.screen.cells[self.data.marked])
        near = Box.around(_CLOSE_UP.at(0.48, 0.43), pixel.width * _ZOOM, pixel.height * _ZOOM)
        self.play(Vanish(self.count), seconds=0.3)
        self.play(Zoom(self.screen, pixel, near), self.narrow(CONTENT, _CLOSE_UP), seconds=1.6)
        self.table = self.sum_table(_TABLE, steps, "facing", "light")
        self.play(
            Grow(rect(near.inset(-5), stroke=theme.text, width=4, radius=2)),
            Appear(self.table.slots, self._pixel_grid(near)),
            seconds=0.5,
        )
        ways = (
            ("facing", theme.link, steps[0].a, steps[1].a),
            ("light", theme.on_chip, steps[0].b, steps[1].b),
        )
        for column, (key, color, right, up) in enumerate(ways):
            way = np.array([right, -up])
            start, tip = (_point(near.center + way * reach) for reach in (20, _ARROW))
            name = self.label(key, color, LARGE, "bold").at(_point(tip + way * (90, 50)))
            backing = line([start, _point(tip - way * 20)], theme.background, 14)
            tag = rect(box_of(name).inset(-14, -9), theme.background, radius=10)
            self.play(
                Draw(backing, arrow([start, tip], color, 8)), Appear(tag, name), seconds=0.8, fills=True
            )
            numbers = Stagger(Appear(cell, offset=(-60, 0)) for cell in self.table.columns[column])
            self.play(Appear(self.table.names[column]), numbers, seconds=0.9, fills=True)

    def pixel_sum(self) -> None:
        table = self.table
        self.play(Appear(table.signs, table.names[2:]), seconds=0.5)
        for index in range(len(table.rows)):
            self.play(table.work(index), seconds=1, fills=True)
        self.play(Appear(self.result((_TABLE.left, 860), self.data.marked_sum, "brightness")), seconds=0.6)

    def prompt(self) -> None:
        theme, guess = self.theme, self.data.guess
        self.play(Vanish(self.picture(but=self.window)), seconds=0.6)
        self.take(self.window)
        self.words = [Label(word, theme.text, 84, "bold") for word in self.data.parameters.prompt.split()]
        self.answer = Label(self.data.answer, theme.lanes, 84, "bold")
        self.sentence = in_a_row((CONTENT.left, 250), *self.words, self.answer, gap=24)
        slot = box_of(self.answer)
        self.gap = line([(slot.left, 280), (slot.right, 280)], theme.lanes, 6)
        self.weight_cells = self._printed(_WEIGHTS, guess.weights, theme.on_chip)
        self.text_cells = self._printed(_TEXT, guess.text[:, None], theme.link)
        self.places = [self.weight_cells.box(None, column) for column in range(len(guess.words))]
        self.names = [
            beside(Label(word, theme.text, LARGE + 4, max_width=place.width - 8), place, "above", 22)
            for word, place in zip(guess.words, self.places, strict=True)
        ]
        self.blanks = [rect(place, theme.panel, theme.edge) for place in (_TEXT, *self.places)]
        self.marks = [Label("?", theme.secondary, 84, "bold").inside(blank) for blank in self.blanks[1:]]
        tracks = [Box(place.left, _TRACK_TOP, place.width, _BAR_FOOT - _TRACK_TOP) for place in self.places]
        floor = [rect(track.inset(14, 0), theme.panel, theme.edge) for track in tracks]
        name = beside(self.label("text", theme.link, LARGE + 4, "bold"), _TEXT, "above", 22)
        score = self.label("score", theme.secondary, LARGE).at((_TEXT.center[0], tracks[0].center[1]))
        self.play(Stagger(map(Appear, [*self.words, self.gap])), seconds=1.4)
        choices = zip(self.names, self.blanks[1:], self.marks, strict=True)
        self.play(
            Stagger(Appear(each, offset=(0, 30)) for each in choices),
            Appear(floor, score, name, self.blanks[0]),
            seconds=2,
        )

    def weights(self) -> None:
        cells = self.weight_cells
        # A long word lands further right, so that it stays in the frame.
        ends = (rect(_TEXT.moved(dx=max(0, word.advance - _TEXT.width) / 2)) for word in self.words)
        gathering = Stagger((Send(*pair, absorb=True) for pair in zip(self.words, ends, strict=True)), 0.5)
        self.play(gathering, self.note("illustrative"), seconds=1.8, fills=True)
        self.play(Appear(self.text_cells), Vanish(self.blanks[0]), seconds=0.6)
        self.play(Vanish(self.marks), seconds=0.4)
        columns = zip(*cells.cells, *cells.numbers, strict=True)
        self.play(Vanish(self.blanks[1:]), Stagger(map(Appear, columns)), seconds=2, fills=True)

    def scores(self) -> None:
        theme, guess = self.theme, self.data.guess
        frame = rect(self.places[0].inset(-3), stroke=theme.link, width=5)
        times = Label("×", theme.text, 60).at(((_TEXT.right + _WEIGHTS.left) / 2, _TEXT.center[1]))
        self.play(Appear(frame, times, rect(_TEXT.inset(-3), stroke=theme.link, width=5)), seconds=0.4)
        self.bars = []
        for place, score in zip(self.places, guess.scores.tolist(), strict=True):
            height = _BAR_HEIGHT * score / guess.scores.max()
            box = Box(place.left + 14, _BAR_FOOT - height, place.width - 28, height)
            self.bars.append(bar := rect(box, theme.tint(theme.lanes, 0.45), radius=4))
            number = beside(Label(written(score, 2), theme.text, BODY, "mono"), box, "above", 14)
            self.play(
                Glide(frame, place.center), Grow(bar, number, origin=box.at(0.5, 1)), seconds=0.4, fills=True
            )
        best = guess.best
        chosen = Recolor([self.bars[best], self.names[best]], theme.lanes)
        self.play(Glide(frame, self.places[best].center), chosen, seconds=0.6)
        self.play(Send(self.names[best], self.answer), seconds=0.9)

    def shader(self) -> Callable[[float], Array]:
        """The picture's colours, with the light at any angle."""
        theme, columns, rows = self.theme, self.data.parameters.columns, self.data.rows
        floor = mix(theme.edge, theme.off_chip, 0.12), mix(theme.secondary, theme.off_chip, 0.3)
        palette = [rgb(color) for color in (theme.panel, *floor, theme.tensor, theme.waste, theme.link)]
        return lambda angle: shade(columns, rows, light_from(angle), palette)

    def screen_at(self, box: Box) -> Field:
        """The picture, off stage, made to fit another place."""
        return refit(self.screen, box_of(self.screen), box)

    def narrow(self, start: Box, stop: Box) -> Motion:
        """Draw the window in from one opening to another."""
        ends = np.array([astuple(start), astuple(stop)])

        def show(amount: float) -> None:
            self.window.points = Window(Box(*((1 - amount, amount) @ ends).tolist()), self.theme).points

        return Process(show, ease)

    def sum_table(self, box: Box, steps: Chain, *factors: str) -> SumTable:
        return SumTable(box, steps, [self.word(key) for key in (*factors, "so_far", "total")], self.theme)

    def result(self, point: Point, steps: Chain, key: str, size: float = 128) -> Readout:
        return Readout(point, written(steps[-1].after, 2), self.word(key), self.theme.lanes, size=size)

    def _pixel_grid(self, pixel: Box) -> Shape:
        """Faint lines between the pixels of the close-up."""
        box, pitch = _CLOSE_UP, pixel.width
        xs = np.arange(box.left + (pixel.left - box.left) % pitch, box.right, pitch)
        ys = np.arange(box.top + (pixel.top - box.top) % pitch, box.bottom, pitch)
        ends = [[(x, box.top), (x, box.bottom)] for x in xs] + [[(box.left, y), (box.right, y)] for y in ys]
        curves = np.concatenate([line_curves(pair) for pair in ends])
        return layer(Shape(curves, stroke=faint(self.theme.background, 0.3), width=1.5), BEHIND)

    def _printed(self, box: Box, values: Array, color: str) -> PrintedMatrix:
        return PrintedMatrix(box, values, Shading(color), self.theme, 1, LARGE)


def _point(position: Array) -> Point:
    return float(position[0]), float(position[1])
