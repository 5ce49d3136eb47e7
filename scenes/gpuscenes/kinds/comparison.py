"""Parameters that name other cards, for a scene that sets them side by side."""

from collections.abc import Callable
from typing import Self

from pydantic import Field, PrivateAttr

from gpumodel.model import Model
from gpuscenes.kind import Parameters


class Comparison(Parameters):
    """The storyboard's reader loads `cards`, since a scene reads no files. No what-if applies to them."""

    cards: tuple[str, ...] = Field(
        ("a100-sxm", "h100-sxm", "b200"),
        min_length=3,
        max_length=3,
        description="The cards to compare, oldest first, named as for `--gpu`",
    )
    _models: tuple[Model, ...] = PrivateAttr(())

    def loaded(self, load: Callable[[str], Model]) -> Self:
        copy = self.model_copy()
        copy._models = tuple(map(load, self.cards))
        return copy

    @property
    def models(self) -> tuple[Model, ...]:
        return self._models
