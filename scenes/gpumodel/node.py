"""Named groups of figures, such as `gpu.memory`, and the fields that they are declared with."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar, cast, overload

from gpumodel.errors import AbsentError
from gpumodel.figure import Figure

if TYPE_CHECKING:
    from gpumodel.model import Model


class Record:
    """One result of a measurement. Subclasses are frozen dataclasses of figures."""


Entry: TypeAlias = Figure | str | Record | tuple[Record, ...]
T = TypeVar("T")
G = TypeVar("G", bound="Group")


class Node:
    """An object whose public attributes are names in expressions, and whose readers can be watched."""


def public_names(owner: object) -> list[str]:
    """What an expression may ask of a node or a dataclass: its data and properties, never its methods."""
    return [name for name in dir(owner) if _is_open(owner, name)]


def has_public_name(owner: object, name: str) -> bool:
    """Whether `public_names` would list it, at a fraction of the cost."""
    return _is_open(owner, name) and name in type(owner).__dir__(owner)


def _is_open(owner: object, name: str) -> bool:
    is_group = isinstance(owner, Node) or dataclasses.is_dataclass(owner)
    return is_group and not name.startswith("_") and not callable(getattr(type(owner), name, 0))


class Group(Node):
    """A view of the entries under one dotted path."""

    def __init__(self, entries: Mapping[str, Entry], path: str = "", parent: Any = None) -> None:
        self._entries = entries
        self._path = path
        self._parent = parent

    @property
    def _root(self) -> "Model":
        return cast("Model", self if self._parent is None else self._parent._root)


class Field(Generic[T]):
    """A declared name of a group. `meaning` is what `calc` and the docs say of it."""

    meaning: str

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def path_in(self, group: Group) -> str:
        return f"{group._path}.{self.name}" if group._path else self.name

    def read(self, group: Group) -> T:
        raise NotImplementedError

    @overload
    def __get__(self, group: None, owner: type) -> Self: ...
    @overload
    def __get__(self, group: Group, owner: type) -> T: ...
    def __get__(self, group: Group | None, owner: type) -> Self | T:
        if group is None:
            return self
        value = group.__dict__[self.name] = self.read(group)
        return value

    def _entry(self, group: Group) -> Entry:
        path = self.path_in(group)
        if path not in group._entries:
            raise AbsentError(f"This hardware has no `{path}`. Guard its use with `when:`, or set it.")
        return group._entries[path]


@dataclass
class Given(Field[Figure]):
    """A figure that a hardware file states. `unit` is an example of its dimension; counts have none.

    It is above zero unless `least` is 0. The bounds are in bytes, seconds and FLOP.
    """

    meaning: str
    unit: str = ""
    binary: bool = False
    least: float | None = None
    most: float | None = None

    def read(self, group: Group) -> Figure:
        entry = self._entry(group)
        assert isinstance(entry, Figure)
        return entry


@dataclass
class Word(Field[str]):
    """Text that a hardware file states, such as a card's name."""

    meaning: str

    def read(self, group: Group) -> str:
        return str(self._entry(group))


@dataclass
class Part(Field[G]):
    group: type[G]
    meaning: str

    def read(self, group: Group) -> G:
        return self.group(group._entries, self.path_in(group), group)


@dataclass
class Derived(Field[Figure]):
    """A figure that follows from others. Setting it solves for the given figure at the path `solves`.

    A path that starts with a dot is inside the figure's own group.
    """

    formula: Callable[[Any], Figure]
    solves: str | None
    meaning: str

    def read(self, group: Group) -> Figure:
        return self.formula(group).named(self.path_in(group))


def derived(solves: str | None = None) -> Callable[[Callable[[Any], Figure]], Derived]:
    """Declare a method as a derived figure; its docstring is its meaning."""
    return lambda formula: Derived(formula, solves, formula.__doc__ or "")


def declared(group: type[Group], path: str = "") -> Iterator[tuple[str, Field[Any]]]:
    """Every field under a group with its dotted name, in the order of declaration."""
    for owner in reversed(group.__mro__):
        for name, field in vars(owner).items():
            if isinstance(field, Field):
                yield path + name, field
            if isinstance(field, Part):
                yield from declared(field.group, f"{path}{name}.")
