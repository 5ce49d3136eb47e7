"""Weights as stems among the levels that a format can hold, one weight's bits, and the formats' costs."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import Array
from gpuscenes.kinds.machine.precision.data import FOLLOWED, OUTLIER, WEIGHTS, PrecisionData, Rounding
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Process,
    Stage,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    below,
    ease,
    left_of,
    paint,
    rect,
    right_of,
)
from gpuscenes.parts.label import BODY
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, bars_curves, dot_curves
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.matrix import written

_BITS, _PLOT = CONTENT.inset(APART, 0).rows((1, 4), NEAR)
_PITCH, _MOST_DIGITS = _BITS.width / 42, 16
_REACH = 1.12
_NOTHING = np.empty((0, 2))


class Bits(View[PrecisionData]):
    """A cell for each bit of the followed weight, bright if it is set. A few show their digits too."""

    def __init__(self, stage: Stage[PrecisionData], form: Rounding) -> None:
        super().__init__(stage)
        theme, floating = self.theme, len(form.fields) > 1
        colors = (theme.secondary, theme.control, theme.off_chip) if floating else (theme.off_chip,)
        length = sum(map(len, form.fields))
        places = iter(
            Box(_BITS.left + 3 * _PITCH, _BITS.top + TIGHT, length * _PITCH, 1.6 * _PITCH).columns(length, 4)
        )
        self.fields = [
            [self._cell(next(places), bit, color, length <= _MOST_DIGITS) for bit in bits]
            for bits, color in zip(form.fields, colors, strict=True)
        ]
        self.name = left_of(Label(form.name, theme.text, 1.3 * BODY, "bold"), self.fields)
        self.value = right_of(Label(f"= {written(form.followed, 4)}", theme.text, 1.3 * BODY), self.fields)
        if floating:
            sign, exponent, fraction = self.fields
            self.legend = [
                below(self.text.caption("sign"), sign, 0, "right"),
                below(
                    self.text.caption("exponent", theme.control, width=around(exponent).width - TIGHT),
                    exponent,
                    0,
                ),
                below(
                    self.text.caption("fraction", theme.off_chip),
                    fraction,
                    0,
                    "left" if len(fraction) < 5 else "center",
                ),
            ]
        else:
            scale = float(np.diff(form.levels[FOLLOWED * len(form.levels) // len(form.values)])[0])
            code = self.text.caption("code", theme.off_chip, code=round(form.followed / scale), scale=scale)
            self.legend = [below(code, self.fields, 0, "left")]

    def _cell(self, box: Box, bit: str, color: str, printed_too: bool) -> VGroup:
        cell = rect(box, self.theme.tint(color, 0.12 if bit == "0" else 0.34 if printed_too else 0.9), color)
        return VGroup(cell, *[Label(bit, self.theme.text, BODY, "mono").inside(cell)] * printed_too)


class Stems(View[PrecisionData]):
    """A dot is a stored value, and the stretch in the colour of waste is its distance from the exact one."""

    def __init__(self, stage: Stage[PrecisionData]) -> None:
        super().__init__(stage)
        theme, self._form = self.theme, self.data.fp32
        self._xs = _PLOT.left + (np.arange(WEIGHTS) + 0.5) * _PLOT.width / WEIGHTS
        self.levels = layer(Shape(_NOTHING, theme.idle, width=0), BEHIND)
        colors = theme.tint(theme.off_chip, 0.65), theme.waste, theme.off_chip
        self.stems, self.errors, self.dots = (Shape(_NOTHING, color, width=0) for color in colors)
        self.ring = Shape(_NOTHING, stroke=theme.text, width=3)
        self.ticks = [
            Label(written(value, 0), theme.secondary).at((_PLOT.left - TIGHT, float(self._y(value))), "right")
            for value in (1, 0, -1)
        ]

    @property
    def close_up(self) -> Box:
        """The followed weight and its neighbours, from zero up."""
        bottom, top = self._y(np.array([-0.15, 0.85])).tolist()
        return Box.spanning([(_PLOT.left - APART, bottom), (self._xs[3 * FOLLOWED], top)])

    def _y(self, values: Array | float) -> Array:
        return np.asarray(_PLOT.center[1] - np.clip(values, -_REACH, _REACH) / _REACH * _PLOT.height / 2)

    def _rule(self, groups: Sequence[Array]) -> None:
        """Levels that are closer than a line is thick merge into a band."""
        lines: list[tuple[float, ...]] = []
        for levels, part in zip(groups, _PLOT.columns(len(groups)), strict=True):
            ys = np.unique(self._y(levels[np.abs(levels) < _REACH]).round())
            lines += [(part.left + 4, y - 0.75, part.width - 8, 1.5) for y in ys]
        self.levels.set_curves(bars_curves(lines))
        paint(
            self.levels, self.theme.tint(self.theme.secondary, 0.1 if len(lines) > _PLOT.height / 2 else 0.5)
        )

    def _place(self, exact: Array, values: Array) -> None:
        zero, true, kept = self._y(np.zeros(WEIGHTS)), self._y(exact), self._y(values)
        for shape, start, width in ((self.stems, zero, 7), (self.errors, true, 14)):
            rows = (
                self._xs - width / 2,
                np.minimum(start, kept),
                np.full(WEIGHTS, width),
                np.abs(kept - start),
            )
            shape.set_curves(bars_curves(np.column_stack(rows)))
        self.dots.set_curves(dot_curves(np.column_stack([self._xs, kept]), 8))
        self.ring.set_curves(dot_curves((self._xs[FOLLOWED], kept[FOLLOWED]), 16))

    def rise(self) -> Motion:
        exact = self._form.exact
        return Process(lambda amount: self._place(exact * amount, exact * amount), ease)

    def round_to(self, form: Rounding) -> Motion:
        """The weights go back to their exact values, the levels change, and each snaps to its nearest."""
        exact, old, self._form = form.exact, self._form.values, form
        releasing = Process(lambda amount: self._place(exact, old + (exact - old) * amount), ease)
        ruling = InTurn(Vanish(self.levels), Do(lambda: self._rule(form.levels)), Appear(self.levels))
        return InTurn(Together(releasing, ruling), self._snap(form), shares=(1, 2))

    def stretch_to(self, form: Rounding) -> Motion:
        old, self._form = self._form, form

        def stretch(amount: float) -> None:
            exact = old.exact + (form.exact - old.exact) * amount
            self._rule([old.levels[0] * np.abs(exact).max()])
            self._place(exact, exact)

        x = float(self._xs[OUTLIER])
        tip = arrow([(x, _PLOT.top + TIGHT), (x, _PLOT.top - 2 * NEAR)], self.theme.off_chip, 7)
        self.outlier = [tip, above(self.text.heading("outlier", self.theme.off_chip), tip)]
        return InTurn(Process(stretch, ease), Appear(self.outlier), self._snap(form), shares=(4, 1, 4))

    def _snap(self, form: Rounding) -> Motion:
        exact, order = form.exact, np.linspace(0, 2, WEIGHTS)
        return Process(
            lambda t: self._place(exact, exact + (form.values - exact) * np.clip(3 * t - order, 0, 1))
        )


class Formats(View[PrecisionData]):
    """A whole model in each format: its size, or the time to read it."""

    def __init__(self, stage: Stage[PrecisionData], *, timed: bool) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        top, room = CONTENT.inset(APART, 0).rows((1, 9))
        self.heading = self.text.name("model", theme.secondary).at(top.at(0, 0.5), "left")
        amounts = [
            Amount(form.name, form.read_time, theme.link, lambda time: printed(time, "ms", 2))
            if timed
            else Amount(form.name, form.size, theme.off_chip)
            for form in (data.fp32, data.bf16, data.fp8, data.grouped)
        ]
        self.bars = Bars(room, amounts, theme)
