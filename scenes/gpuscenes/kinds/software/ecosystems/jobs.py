"""Miniatures of four kinds of work. Each shows its state at a progress from 0 to 1."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.shapes import dot, rect, rect_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import Matrix, Shading

_SIDE, _WINDOW, _GPUS = 6, 3, 4
_VALUES = np.random.RandomState(4).rand(_SIDE, _SIDE)


class Job(VGroup):
    def run_to(self, progress: float) -> None:
        raise NotImplementedError


def _first(values: np.ndarray, count: int) -> np.ndarray:
    return np.where(np.arange(values.size).reshape(values.shape) < count, values, np.nan)


class Elementwise(Job):
    def __init__(self, box: Box, theme: Theme) -> None:
        upper, lower = box.inset(10, 0).rows(2, 30)
        self._values = _VALUES.reshape(3, -1)[:, :8]
        self._result = Matrix(lower, self._values * np.nan, Shading(theme.lanes), theme)
        super().__init__(Matrix(upper, self._values, theme.off_chip, theme), self._result)

    def run_to(self, progress: float) -> None:
        self._result.show(_first(self._values, round(progress * 3) * 8))


class Product(Job):
    def __init__(self, box: Box, theme: Theme) -> None:
        _, above, left, corner = Box.around(box.center, box.height, box.height).grid(2, 2, 14)
        self._x, self._w = (Matrix(place, _VALUES, theme.off_chip, theme) for place in (left, above))
        self._values = _VALUES @ _VALUES
        self._result = Matrix(corner, self._values * np.nan, Shading.of(self._values, theme.tensor), theme)
        self._marks = self._x.outline(theme.text, range(2)), self._w.outline(theme.text, columns=range(2))
        super().__init__(self._x, self._w, self._result, *self._marks)

    def run_to(self, progress: float) -> None:
        tiles = _SIDE // 2
        done = math.ceil(progress * tiles**2)
        row, column = (range(2 * n, 2 * n + 2) for n in divmod(max(0, done - 1), tiles))
        self._result.show(self._values * np.kron(_first(np.ones((tiles, tiles)), done), np.ones((2, 2))))
        self._marks[0].set_curves(rect_curves(self._x.box(row).inset(-3)))
        self._marks[1].set_curves(rect_curves(self._w.box(columns=column).inset(-3)))


class Convolution(Job):
    def __init__(self, box: Box, theme: Theme) -> None:
        upper, lower = box.rows((_SIDE, _SIDE - _WINDOW + 1), 14)
        self._image = Matrix(
            Box.around(upper.center, upper.height, upper.height), _VALUES, theme.off_chip, theme
        )
        self._values = np.lib.stride_tricks.sliding_window_view(_VALUES, (_WINDOW, _WINDOW)).mean(axis=(2, 3))
        place = Box.around(lower.center, lower.height, lower.height)
        self._result = Matrix(place, self._values * np.nan, Shading.of(self._values, theme.tensor), theme)
        self._window = self._image.outline(theme.text, range(_WINDOW), range(_WINDOW))
        super().__init__(self._image, self._result, self._window)

    def run_to(self, progress: float) -> None:
        done = math.ceil(progress * self._values.size)
        rows, columns = (range(n, n + _WINDOW) for n in divmod(max(0, done - 1), len(self._values)))
        self._result.show(_first(self._values, done))
        self._window.set_curves(rect_curves(self._image.box(rows, columns).inset(-3)))


class AllReduce(Job):
    """Gradients pass round a ring of GPUs, until each has had every other's."""

    def __init__(self, box: Box, theme: Theme) -> None:
        self._center, self._radius = np.array(box.center), box.height / 2 - 42
        self._held = [
            Matrix(Box.around(self._at(n), 80, 80), self._had(n, 0), Shading(theme.off_chip), theme)
            for n in range(_GPUS)
        ]
        self._packets = [dot(self._at(n), 10, theme.link) for n in range(_GPUS)]
        ring = dot(box.center, self._radius, stroke=theme.tint(theme.link, 0.6), width=4)
        frames = [rect(held.box().inset(-3), theme.background, theme.lanes) for held in self._held]
        super().__init__(ring, *self._packets, *frames, *self._held)

    def _at(self, place: float) -> tuple[float, float]:
        angle = 2 * math.pi * place / _GPUS
        x, y = self._center + self._radius * np.array([math.sin(angle), -math.cos(angle)])
        return x, y

    def _had(self, gpu: int, hops: int) -> np.ndarray:
        return np.where((gpu - np.arange(_GPUS)) % _GPUS <= hops, 1.0, np.nan).reshape(2, 2)

    def run_to(self, progress: float) -> None:
        hops = progress * (_GPUS - 1)
        for n, (held, packet) in enumerate(zip(self._held, self._packets, strict=True)):
            held.show(self._had(n, int(hops)))
            packet.set_curves(rect_curves(Box.around(self._at(n + hops), 20, 20), 10))
