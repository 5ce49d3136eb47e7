"""Views: pictures that build their things, name them, and return their motions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from manim import Mobject

from gpumodel.hardware.gpu import Gpu
from gpuscenes.kind import SceneData
from gpuscenes.parts.paint import Things
from gpuscenes.stage.director import Director
from gpuscenes.theme import Theme

D = TypeVar("D", bound=SceneData[Any])
V = TypeVar("V")


class _Host(Protocol[D]):
    data: D
    gpu: Gpu
    theme: Theme
    _director: Director

    def word(self, key: str, **local: object) -> str: ...


class View(Generic[D]):
    """One picture. Its public attributes that hold mobjects are its named things, and together they are it.

    Build a thing in `__init__`, or as a `cached_property` if it reads figures that only a later step shows.
    """

    def __init__(self, stage: _Host[D]) -> None:
        director = stage._director
        self.data: D = stage.data
        self.gpu, self.theme = stage.gpu, stage.theme
        self.word, self.text, self.tag = stage.word, director.text, director.tag

    def __iter__(self) -> Iterator[Things]:
        for name, value in list(vars(self).items()):
            if not name.startswith("_"):
                yield from _things_in(value)


class view(cached_property[V]):
    """Declares a drawing's view. It is built when a step first uses it, and again after a fresh start."""

    def __init__(self, build: Callable[[Any], V]) -> None:
        super().__init__(build)


def view_names(drawing: object) -> list[str]:
    """Those of a drawing's views that have been built, the latest first."""
    kind = type(drawing)
    return [name for name in reversed(vars(drawing)) if isinstance(getattr(kind, name, None), view)]


def named_things(drawing: object, name: str) -> Iterator[Things]:
    """What `name` may mean: a view, or a thing of one. After a dot comes a part's name or number."""
    first, *parts = name.split(".")
    waiting = [(each, vars(drawing)[each]) for each in view_names(drawing)]
    while waiting:
        known_as, thing = waiting.pop(0)
        if known_as == first:
            for part in parts:
                thing = _part(thing, part)
            yield list(_things_in(thing))
        if isinstance(thing, View):
            waiting += [(key, value) for key, value in vars(thing).items() if not key.startswith("_")]


def _part(thing: Any, name: str) -> object:
    if callable(getattr(type(thing), "part", None)):
        return thing.part(name)
    if isinstance(thing, Mapping):
        return next((value for key, value in thing.items() if str(key) == name), None)
    if name.isdecimal() and isinstance(thing, Sequence | Mobject):
        return thing[int(name) - 1] if 0 < int(name) <= len(thing) else None
    return None if name.startswith("_") else getattr(thing, "__dict__", {}).get(name)


def _things_in(value: object) -> Iterator[Things]:
    if isinstance(value, Mobject | View):
        yield value
    elif isinstance(value, list | tuple | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _things_in(member)
