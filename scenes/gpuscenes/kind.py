"""What a scene kind is before anything is drawn: parameters, data, steps and on-screen words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.model import Model
from gpumodel.node import Node
from gpumodel.printing import printed


class Parameters(BaseModel):
    """A kind's `with:` settings. Each has a default, a description, and bounds inside which it draws well."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_default=True, defer_build=True, allow_inf_nan=False
    )


@dataclass(frozen=True)
class Between:
    """Bounds for a parameter with a unit: `Annotated[Figure, Between("1 GB", "2 TB")]`."""

    low: str
    high: str

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._read)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: object) -> dict[str, Any]:
        return {"type": "string", "between": [self.low, self.high]}

    def _read(self, value: object) -> Figure:
        figure = value if isinstance(value, Figure) else Figure.parse(str(value))
        low, high = Figure.parse(self.low), Figure.parse(self.high)
        if figure.dimension != low.dimension or not low <= figure <= high:
            raise ModelError(f"must be between {self.low} and {self.high}, not {printed(figure)}")
        return figure


P = TypeVar("P", bound=Parameters)


class SceneData(Node, Generic[P]):
    """What follows from a kind's parameters and the model: `scene.*` in a storyboard, parameters included.

    Subclasses add cached properties that return figures, numbers, text, arrays, tuples or dataclasses.
    """

    def __init__(self, model: Model, parameters: P) -> None:
        self._model = model
        self.parameters = parameters

    def _refuse_undrawable(self) -> None:
        """Raise `ModelError` for a combination of hardware and parameters that the drawing cannot show."""

    def _warnings(self) -> Iterable[str]:
        """What the storyboard's author should be told of a combination that can still be drawn."""
        return ()

    def _checked(self, step: str, arguments: Any) -> Parameters:
        """A beat's arguments as the step gets them. Raise `ModelError` if this data cannot show them."""
        assert isinstance(arguments, Parameters)
        return arguments

    def _thing(self, typed: str) -> str | None:
        """The name for a `focus:` that comes from this data, or None to look among the kind's `things`.

        Raise `ModelError` for one that is wrong.
        """
        return None

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *type(self.parameters).model_fields} - {"parameters"})

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name != "parameters" and name in type(self.parameters).model_fields:
                return getattr(self.parameters, name)
            return object.__getattribute__(self, name)


def value_meaning(member: object) -> str:
    """The first paragraph of a property's docstring, on one line."""
    text = member.__doc__ if isinstance(member, property | cached_property) else ""
    return " ".join((text or "").split("\n\n")[0].split())


@dataclass(frozen=True)
class Step:
    """One thing that a beat can `show:`. The drawing has a method of the same name.

    Later steps build on earlier ones, so a step that the storyboard passes over is caught up at once,
    unless it is an `aside`. `only_when` is an expression; where it is false the step does not exist.
    `needs` names the earlier asides that this step builds on, which are then caught up too.
    A step that `takes` arguments gets them from its beat's `with:`. It plays on the picture as it stands,
    any number of times and in any order, and is never caught up.
    """

    name: str
    description: str
    aside: bool = False
    only_when: str = ""
    needs: str | tuple[str, ...] = ()
    takes: type[Parameters] | None = None

    @property
    def needed(self) -> tuple[str, ...]:
        return (self.needs,) if isinstance(self.needs, str) else tuple(self.needs)


@dataclass(frozen=True)
class SceneKind:
    """`labels` holds every on-screen word as a template, which a chapter's `labels:` can reword.

    `retired_labels` holds the keys that are no longer drawn, so a storyboard that rewords one still opens.
    `things` describes what a beat's `focus:` can name: the drawing's views, and their attributes.
    """

    description: str
    parameters: type[Parameters]
    data: type[SceneData[Any]]
    steps: tuple[Step, ...]
    labels: Mapping[str, str] = field(default_factory=dict)
    retired_labels: tuple[str, ...] = ()
    things: Mapping[str, str] = field(default_factory=dict)


class PlainKind(SceneKind):
    """That of an ordinary Manim scene, which has no stage: no frame check, `focus:` or join."""
