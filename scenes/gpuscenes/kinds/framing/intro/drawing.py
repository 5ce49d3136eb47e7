"""The second half of the cold open: the two jobs become one grid of sums, and the grid becomes the die."""

from functools import partial

import numpy as np
from manim import ManimColor, VMobject
from numpy.typing import NDArray

from gpumodel.printing import printed
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.geometry import CONTENT, Array, Box
from gpuscenes.kinds.framing.intro.data import FIRST_LIGHT, LAST_LIGHT
from gpuscenes.kinds.framing.intro.jobs import TwoJobs
from gpuscenes.kinds.framing.intro.sums import SumCard
from gpuscenes.motion.base import Do, Process, Schedule, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Zoom
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import BODY, Label
from gpuscenes.parts.paint import SHAPES, box_of, faint, layer, paint, refit
from gpuscenes.parts.shapes import Window, rect
from gpuscenes.theme import rgb
from gpuscenes.widgets.readout import Arithmetic, Readout

_LEFT, _RIGHT = CONTENT.columns(2, 120)
_COLUMN = Box(1380, 160, 460, 770)
_SUM = Box(_COLUMN.left, 520, _COLUMN.width - 16, 300)
_CARD_ROWS, _CARD_COLUMNS = 3, 8


class Drawing(TwoJobs):
    def same_sum(self) -> None:
        theme, data = self.theme, self.data
        pixel, word = data.marked_sum, data.word_sums[data.guess.best]
        boxes = [Box(side.left, 520, side.width, 290) for side in (_LEFT, _RIGHT)]
        left = self.sum_table(boxes[0], pixel, "facing", "light")
        right = self.sum_table(boxes[1], word, "text", "word")
        self.tables = left, right
        factors = [
            [(cells.cells[row][column], cells.numbers[row][column]) for row in range(len(word))]
            for cells, column in ((self.text_cells, 0), (self.weight_cells, data.guess.best))
        ]
        self.play(Vanish(self.picture(but=[self.sentence, factors])), seconds=0.5)
        room = Box.around((_RIGHT.center[0], 300), _RIGHT.width, 64)
        self.play(
            Zoom(self.sentence, box_of(self.sentence), room), Morph(factors, right.columns[:2]), seconds=1.1
        )
        picture = self.screen_at(Box(_LEFT.left, CONTENT.top, _LEFT.width, 280))
        results = [
            self.result((box.left, 915), steps, key, 84)
            for box, steps, key in zip(boxes, (pixel, word), ("brightness", "score_of"), strict=True)
        ]
        self.play(Appear(picture, left, right, results), seconds=0.8)
        for index in range(len(word)):
            cells = [cell[0] for table in self.tables for cell in table.rows[index]]
            self.play(Pulse(cells, theme.tint(theme.lanes, 0.42), theme.text), seconds=1, fills=True)

    def many_sums(self) -> None:
        theme, data = self.theme, self.data
        grid = CONTENT.grid(_CARD_ROWS, _CARD_COLUMNS, 18)
        places = sorted(grid, key=lambda box: (box.left, box.top))
        colors = [ManimColor(self.screen.colors[pixel, :3].tolist()).to_hex() for pixel in data.samples]
        badges: list[VMobject] = [
            rect(Box.around(place.at(0.5, 0.14), 38, 38), color, theme.text, radius=3)
            for color, place in zip(colors, places, strict=False)
        ]
        badges += [
            Label(word, theme.text, BODY, "bold", max_width=place.width - 16).at(place.at(0.5, 0.14))
            for word, place in zip(data.guess.words, places[len(badges) :], strict=True)
        ]
        chains = (*data.sample_sums, *data.word_sums)
        self.cards = [SumCard(*each, theme) for each in zip(places, chains, badges, strict=True)]
        cells = [cell[0] for table in self.tables for column in table.columns for cell in column]
        frames = [card.frame for card in self.cards]
        self.play(Vanish(self.picture(but=cells)), seconds=0.5)
        self.play(Morph(cells, frames), seconds=1.1)
        self.play(Appear([card.writing for card in self.cards]), seconds=0.5)
        for index in range(len(chains[0])):
            advance = (Do(partial(card.advance_to, index)) for card in self.cards)
            self.play(*advance, Pulse(frames, theme.tint(theme.lanes, 0.2), theme.text), fills=True)

    def lanes(self) -> None:
        theme, count = self.theme, int(self.gpu.sm.fp32_lanes)
        self.die = die = Die(FULL_SIZE, self.gpu, theme)
        paint(die.sms, theme.tint(theme.lanes, 0.13))
        self.field = die.lanes()
        cells = self.field.cells
        self.centers = cells[:, :2] + cells[:, 2:] / 2
        boxes = die.sm_boxes
        aim = FULL_SIZE.at(0.44, 0.3)
        picked = min(range(len(boxes)), key=lambda sm: np.hypot(*np.subtract(boxes[sm].center, aim)))
        self.home, self.near = boxes[picked], die.sms[picked]
        self.distance = np.linalg.norm(self.centers - self.home.center, axis=1)
        self.distance /= self.distance.max()
        self.first = np.arange(self.field.count) // count == picked
        self._light(self.first * 1.0)
        refit([die, self.field], self.home, FULL_SIZE.inset(40))
        own = self.field.cells[self.first]
        across = int((own[:, 1] == own[0, 1]).sum())
        rows, columns = np.divmod(np.arange(count), across)
        # The cards go to the lanes in the middle, and keep their order.
        spread = np.maximum(
            abs(rows - rows.max() / 2) / _CARD_ROWS, abs(columns - (across - 1) / 2) / _CARD_COLUMNS
        )
        middle = sorted(own[np.argsort(spread, kind="stable")[: len(self.cards)]].tolist())
        seats = [rect(Box(*cell), theme.lanes, radius=1) for cell in middle]
        self.window = Window(FULL_SIZE.inset(-2), theme)
        layer(die.l2, SHAPES + 0.1)
        self.window.hold(die, self.field)
        self.told = [
            Readout((_COLUMN.left, 560), printed(count), self.word("lanes"), theme.lanes),
            self.label("in_a_group", theme.secondary).on_baseline((_COLUMN.left, 620)),
        ]
        frames = [card.frame for card in self.cards]
        self.play(Vanish([card.writing for card in self.cards]), self.note("schematic"), seconds=0.6)
        self.play(Recolor(frames, theme.lanes), seconds=0.8, fills=True)
        self.play(Morph(frames, seats), seconds=1.5, fills=True)
        self.put(self.window)
        self.play(Appear(die, self.field, self.told), seconds=1.2)
        self.take(seats)

    def whole_die(self) -> None:
        theme, die, gpu = self.theme, self.die, self.gpu
        spreading = Process(
            lambda t: self._light(np.maximum(self.first, 0.7 * self._wave(t))), lambda t: t**2
        )
        zoom = Zoom([die, self.field], box_of(self.near), self.home)
        self.play(zoom, spreading, seconds=3.6, fills=True)
        self.take(self.window)
        terms = [
            (printed(gpu.sms), self.word("groups")),
            (f"× {printed(gpu.sm.fp32_lanes)}", self.word("lanes_each")),
        ]
        result = printed(gpu.fp32_lanes), ""
        self.total = Arithmetic(_SUM, terms, result, theme.lanes, theme, self.word("on_the_die"))
        names = (
            die.stack_labels(self.word("memory"), self.word("stack_capacity")),
            die.unused_labels(self.word("unused")),
            die.l2_label(self.word("cache")),
        )
        self.play(Swap(self.told, self.total), Appear(names), seconds=1.2)

    def rate(self) -> None:
        theme, shader = self.theme, self.shader()
        screen = self.screen_at(Box(_COLUMN.left, _COLUMN.top, _COLUMN.width, _COLUMN.width * 7 / 16))
        sentence = refit(
            self.sentence, box_of(self.sentence), Box.around(_COLUMN.at(0.5, 0.305), _COLUMN.width, 29)
        )
        terms = [
            (printed(self.gpu.fp32_lanes), self.word("lanes")),
            (f"× {self.word('ticks')}", self.word("a_second")),
        ]
        number, _, scale = self.word("rate").partition(" ")
        rate = Arithmetic(_SUM, terms, (number, scale), theme.lanes, theme, self.word("rate_unit"))
        pixels = self._pixels_on_lanes()
        # The gaps between lanes would darken the picture, so each lane glows a little past its edges.
        cells = self.field.cells
        self.glow = Field(cells + cells[:, [2, 3, 2, 3]] * (-0.13, -0.13, 0.26, 0.26), theme.lanes)
        self.window.hold(self.glow)
        green = self.field.colors[:, :3]
        # The lanes below the cache score words, each at a brightness of its own.
        on_words = self.centers[:, 1:] > box_of(self.die.l2).bottom
        phases = np.random.RandomState(0).uniform(0, 2 * np.pi, (len(cells), 1))
        dark, bright = np.array([rgb(theme.tint(theme.lanes, 0.3)), rgb(theme.lanes)])

        def show(progress: float) -> None:
            colors = shader(LAST_LIGHT + (FIRST_LIGHT - LAST_LIGHT) * np.sin(np.pi * ease(progress)) * 0.8)
            amount = ease(min(1, 5 * progress))
            screen.paint(colors)
            scores = dark + (bright - dark) * np.sin(phases + 2 * np.pi * progress) ** 2
            work = np.where(on_words, scores, np.clip(1.2 * colors[pixels] ** 0.7, 0, 1))
            self.glow.paint(green * (1 - amount) + work * amount)

        opening = Together(Appear(screen, sentence, self.glow), Recolor(self.die.sms, theme.background))
        arrivals = Schedule((0, 0.2, opening), (0.35, 0.55, Swap(self.total, rate)))
        self.play(Process(show), arrivals, seconds=5, fills=True)

    def waiting(self) -> None:
        before = self.glow.colors[:, :3]
        self._light(self.first * 1.0)
        after = self.field.colors[:, :3]
        fading = Process(lambda t: self.field.paint(after + (before - after) * (1 - self._wave(t))[:, None]))
        self.play(
            fading,
            Schedule((0, 0.15, Vanish(self.glow))),
            Recolor(self.die.sms, self.theme.tint(self.theme.lanes, 0.1)),
            seconds=3,
            fills=True,
        )

    def all_lit(self) -> None:
        theme, die = self.theme, self.die
        silicon = box_of(die.silicon)
        halo = [
            rect(
                silicon.inset(-reach),
                stroke=faint(theme.lanes, 0.42 * (1 - reach / 28) ** 2),
                radius=12 + reach,
            )
            for reach in range(2, 28, 2)
        ]
        middle = np.linalg.norm((self.centers - silicon.center) / (silicon.width, silicon.height), axis=1)
        heat = 1 + 0.65 * np.clip(1 - 1.7 * middle, 0, 1)
        lighting = Process(lambda t: self._light(np.maximum(self.first * (1 - t), self._wave(t) * heat)))
        rims = Together(Appear(halo), Recolor(die.silicon, stroke=theme.lanes))
        stacks = Stagger(Recolor(stack, theme.tint(theme.off_chip, 0.24)) for stack in die.stacks)
        self.play(
            Flow(die.memory_routes(), theme.link, spacing=48),
            Schedule(
                (0, 0.8, lighting),
                (0.3, 0.8, Recolor(die.sms, theme.tint(theme.lanes, 0.4))),
                (0.5, 1, rims),
            ),
            stacks,
            seconds=3.5,
            fills=True,
        )
        self.linger(1)

    def _pixels_on_lanes(self) -> NDArray[np.intp]:
        """A pixel for each lane, such that those above the cache hold the whole picture."""
        field = box_of(self.field)
        columns, rows = self.data.parameters.columns, self.data.rows
        scale = (columns - 1) / field.width
        x, y = self.centers.T
        column = ((x - field.left) * scale).astype(np.intp)
        row = np.clip((y - field.top) * scale + 0.1 * rows, 0, rows - 1).astype(np.intp)
        pixels: NDArray[np.intp] = row * columns + column
        return pixels

    def _wave(self, progress: float) -> Array:
        """From 0 to 1 for each lane, spreading from the first SM."""
        levels: Array = np.clip((1.25 * progress - self.distance) / 0.25, 0, 1)
        return levels

    def _light(self, levels: Array) -> None:
        """0 is idle, 1 is at work, and beyond that a lane glows whiter."""
        theme = self.theme
        ramp = np.array([rgb(color) for color in (theme.tint(theme.lanes, 0.22), theme.lanes, theme.text)])
        self.field.paint(np.column_stack([np.interp(levels, (0, 1, 2), channel) for channel in ramp.T]))
