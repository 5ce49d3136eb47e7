"""A shaded picture and a scored word, each taken apart into multiply-adds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import Field, field_validator

from gpumodel.figure import Figure
from gpumodel.simulators.next_word import NextWord, next_word
from gpumodel.simulators.shading import FIRST_BALL, Array, light_from, trace
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

FIRST_LIGHT, LAST_LIGHT = -65, 55
_MARKED_FACING = (0.1, 0.72, 0.69)
_PIXELS_SHOWN = 4


@dataclass(frozen=True)
class MultiplyAdd:
    a: float
    b: float
    before: float
    after: float


Chain = tuple[MultiplyAdd, ...]


def chain(first: Array, second: Array) -> Chain:
    """A dot product, step by step, kept to the two decimals that are shown."""
    steps, total = [], 0.0
    for a, b in zip(first.round(2).tolist(), second.round(2).tolist(), strict=True):
        steps.append(MultiplyAdd(a, b, total, total := round(a * b + total, 2)))
    return tuple(steps)


class IntroParameters(Parameters):
    columns: int = Field(352, ge=96, le=448, multiple_of=16, description="Pixels across the picture")
    prompt: str = Field("The cat sat on the", min_length=1, max_length=22, description="The text to continue")
    words: tuple[Annotated[str, Field(min_length=1, max_length=7)], ...] = Field(
        ("mat", "sofa", "floor", "roof", "bus", "moon", "soup", "idea"),
        min_length=4,
        max_length=8,
        description="The words that the model knows, likeliest first",
    )

    @field_validator("words")
    @classmethod
    def _each_once(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(words)) < len(words):
            raise ValueError("should name each word once")
        return words


class IntroData(SceneData[IntroParameters]):
    @cached_property
    def rows(self) -> int:
        """Pixels down the picture."""
        return self.parameters.columns * 7 // 16

    @cached_property
    def pixels(self) -> int:
        """The picture's pixels, counted as its rows times its columns."""
        return self.rows * self.parameters.columns

    @cached_property
    def marked(self) -> int:
        """The pixel that is taken apart: high on the largest ball."""
        seen, _ = trace(self.parameters.columns, self.rows)
        return int(np.argmax(seen.normals @ _MARKED_FACING * (seen.material == FIRST_BALL)))

    @cached_property
    def marked_sum(self) -> Chain:
        """The multiply-adds that give that pixel's brightness."""
        return self._pixel_sum(self.marked)

    @cached_property
    def samples(self) -> tuple[int, ...]:
        """A few lit pixels of the balls, for the grid of sums."""
        seen, _ = trace(self.parameters.columns, self.rows)
        lit = np.flatnonzero((seen.material >= FIRST_BALL) & (seen.normals > 0.05).all(axis=1))
        others = np.random.default_rng(1).choice(lit, _PIXELS_SHOWN - 1, False)
        return (self.marked, *others.tolist())

    @cached_property
    def sample_sums(self) -> tuple[Chain, ...]:
        """The multiply-adds of each of those pixels."""
        return tuple(map(self._pixel_sum, self.samples))

    @cached_property
    def guess(self) -> NextWord:
        """The text's numbers, each word's numbers, and their scores."""
        return next_word(self.parameters.prompt, self.parameters.words, len(_MARKED_FACING))

    @cached_property
    def word_sums(self) -> tuple[Chain, ...]:
        """The multiply-adds that give each word's score."""
        return tuple(chain(self.guess.text, column) for column in self.guess.weights.T)

    @cached_property
    def answer(self) -> str:
        """The word with the best score."""
        return self.guess.words[self.guess.best]

    @cached_property
    def ticks_a_second(self) -> Figure:
        """The ticks of the GPU's clock in one second."""
        return self._model.gpu.clock * Figure.of(1, "s")

    @cached_property
    def steps_a_second(self) -> Figure:
        """Multiply-adds in one second, with every lane busy."""
        return self._model.gpu.fp32_lanes * self.ticks_a_second

    @property
    def waiting_share(self) -> Figure:
        """The share of the lanes that wait while only one SM works. It never reads as all."""
        share = 1 - 1 / self._model.gpu.sms
        return share if share < 0.995 else (share * 100).rounded("floor") / 100

    def _pixel_sum(self, pixel: int) -> Chain:
        seen, _ = trace(self.parameters.columns, self.rows)
        return chain(seen.normals[pixel], light_from(LAST_LIGHT))


KIND = SceneKind(
    "Shading a pixel and choosing a word turn out to be one sum, which a die does on every lane at once.",
    IntroParameters,
    IntroData,
    steps=(
        Step("pixels", "A picture is shaded, row by row."),
        Step("relight", "The light moves, and every pixel is shaded again."),
        Step("one_pixel", "A zoom to one pixel, with the way it faces and the way to the light."),
        Step("pixel_sum", "Three multiply-adds give its brightness."),
        Step("prompt", "A sentence with a gap, and the words that might fill it."),
        Step("weights", "The text becomes a list of numbers, and each word has a list too."),
        Step("scores", "Each word is scored, and the best fills the gap."),
        Step("same_sum", "The pixel's sum and the word's stand side by side."),
        Step("many_sums", "Both dissolve into a grid of sums that advance together."),
        Step("lanes", "The sums shrink into the lanes of one SM."),
        Step("whole_die", "A zoom out to the die, and the count of its lanes."),
        Step("rate", "Half the lanes shade the moving picture, and the rest score words."),
        Step("waiting", "Nearly all the lanes go dark."),
        Step("all_lit", "Every lane lights up."),
    ),
    labels={
        "pixel_count": "${scene.pixels | exact}",
        "pixels": "pixels",
        "facing": "facing",
        "light": "light",
        "so_far": "so far",
        "total": "total",
        "brightness": "brightness",
        "illustrative": "illustrative weights",
        "text": "text",
        "word": "word",
        "score": "score",
        "score_of": "score for “${scene.answer}”",
        "schematic": "schematic",
        "lanes": "lanes",
        "in_a_group": "in one group",
        "on_the_die": "lanes on one ${gpu.short_name}",
        "rate": "${scene.steps_a_second}",
        "rate_unit": "multiply-adds a second",
        "memory": "memory",
        "stack_capacity": "${gpu.memory.stack_capacity}",
        "cache": "cache",
        "lanes_sum": "${gpu.sms} groups × ${gpu.sm.fp32_lanes}",
        "rate_sum": "${gpu.fp32_lanes} × ${scene.ticks_a_second}",
        "waiting": "waiting",
    },
    retired_labels=("groups", "lanes_each", "ticks", "a_second", "unused"),
    things={
        "screen": "The shaded picture",
        "table": "One pixel's sum",
        "cards": "The grid of sums",
        "package": "The die with its memory",
    },
)
