"""A YAML file's values, each with its line. Scalars stay text: only a field's type says what `no` means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from gpulecture.problems import Place


@dataclass(frozen=True)
class Scalar:
    """`comment` is the rest of the line where an unquoted value is followed by `#`."""

    text: str
    place: Place
    comment: str = ""


@dataclass(frozen=True)
class Items:
    items: tuple["Value", ...]
    place: Place


@dataclass(frozen=True)
class Table:
    """`key_places` holds each key's own line; a nested value starts below it."""

    entries: Mapping[str, "Value"]
    key_places: Mapping[str, Place]
    place: Place


Value: TypeAlias = Scalar | Items | Table
