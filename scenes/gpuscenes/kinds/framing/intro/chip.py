"""The die, from a few of its lanes out to all of them at work."""

from functools import cached_property

import numpy as np

from gpuscenes.diagrams.lit_die import LitDie
from gpuscenes.geometry import Array
from gpuscenes.kinds.framing.intro.data import FIRST_LIGHT, LAST_LIGHT, IntroData
from gpuscenes.kinds.framing.intro.picture import shader
from gpuscenes.kinds.framing.intro.sums import CARD_COLUMNS, CARD_ROWS
from gpuscenes.kit import (
    Appear,
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Things,
    Vanish,
    View,
    around,
    box_of,
    ease,
    fit,
    rect,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.outline import Outline
from gpuscenes.parts.paint import refit
from gpuscenes.stage.lens import WINDOW
from gpuscenes.theme import rgb


class Chip(View[IntroData]):
    def __init__(self, stage: Stage[IntroData]) -> None:
        super().__init__(stage)
        self.package = package = LitDie(self.gpu, self.theme)
        self.group = package.first
        own = package.lanes.cells[package.in_first]
        across = int((own[:, 1] == own[0, 1]).sum())
        rows, columns = np.divmod(np.arange(len(own)), across)
        spread = np.maximum(
            abs(rows - rows.max() / 2) / CARD_ROWS, abs(columns - (across - 1) / 2) / CARD_COLUMNS
        )
        middle = sorted(own[np.argsort(spread, kind="stable")[: CARD_ROWS * CARD_COLUMNS]].tolist())
        self.seats = [rect(Box(*cell), self.theme.lanes, radius=0.01) for cell in middle]
        near = around(self.seats)
        self.bench = Box.around(near.center, near.height * WINDOW.width / WINDOW.height, near.height)

    def take_in(self, things: Things) -> None:
        """Shrink things onto the `bench`, where a camera on it sees them as they were."""
        refit(things, WINDOW, self.bench)

    def spread(self) -> Motion:
        package = self.package
        return Process(lambda t: package.light(np.maximum(package.in_first, 0.7 * package.wave(t**2))))

    @cached_property
    def names(self) -> list[Things]:
        die = self.package.die
        return [
            die.stack_labels(self.word("memory"), self.word("stack_capacity")),
            die.l2_label(self.word("cache")),
        ]

    @cached_property
    def work(self) -> Field:
        """The gaps between lanes would darken what they show, so each glows a little past its edges."""
        cells = self.package.lanes.cells
        return Field(cells + cells[:, [2, 3, 2, 3]] * (-0.13, -0.13, 0.26, 0.26), self.theme.lanes)

    def do_both_jobs(self) -> Motion:
        """The lanes above the cache shade the moving picture, and those below it spell the word."""
        theme, data, package = self.theme, self.data, self.package
        field, cache = box_of(package.lanes), box_of(package.die.l2)
        (x, y), scale = package.centers.T, (data.parameters.columns - 1) / field.width
        row = np.clip((y - field.top) * scale + 0.1 * data.rows, 0, data.rows - 1).astype(int)
        pixels = row * data.parameters.columns + ((x - field.left) * scale).astype(int)
        lower = Box.spanning([(field.left, cache.bottom), field.at(1, 1)])
        letters = Outline(
            fit(
                Label(data.answer, theme.lanes, 100, "bold"),
                lower.inset(0, -lower.height / 8).moved(0, -lower.height / 10),
                grow=True,
            )
        )
        inked = np.array(
            [down > lower.top and letters.surrounds((across, down)) for across, down in package.centers]
        )
        dark, bright, colors = rgb(theme.tint(theme.lanes, 0.3)), rgb(theme.text), shader(data, theme)

        def show(progress: float) -> None:
            shaded = colors(LAST_LIGHT + (FIRST_LIGHT - LAST_LIGHT) * np.sin(np.pi * ease(progress)) * 0.8)
            spelled = np.where((inked & (x < field.at(2 * progress, 0)[0]))[:, None], bright, dark)
            self.work.paint(np.where((y > lower.top)[:, None], spelled, shaded[pixels] ** 0.75))

        return Schedule((0, 1, Process(show)), (0, 0.15, Appear(self.work)))

    def go_dark(self) -> Motion:
        package = self.package

        def levels(progress: float) -> Array:
            return np.asarray(np.maximum(package.in_first, package.wave(1 - progress)))

        return Schedule((0, 0.2, Vanish(self.work)), (0, 0.85, Process(lambda t: package.light(levels(t)))))
