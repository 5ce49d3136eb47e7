"""Stable fingerprints of model values, the same in every process and on every machine."""

import dataclasses
import hashlib
from collections.abc import Iterator, Mapping
from enum import Enum

import numpy as np
from pydantic import BaseModel

from gpumodel.figure import Figure
from gpumodel.node import Group


def _tokens(value: object) -> Iterator[str]:
    if value is None or isinstance(value, str | bytes | int | float | range | slice | Enum | np.generic):
        yield repr(value)
    elif isinstance(value, Figure):
        yield repr(
            (value.value, sorted(value.dimension.items()), value.notation, value.illustrative, value.stand_in)
        )
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple | list):
        yield "["
        for item in value:
            yield from _tokens(item)
        yield "]"
    elif isinstance(value, set | frozenset):
        yield from _tokens(sorted(map(digest, value)))
    elif isinstance(value, Mapping):
        yield from _tokens(list(value.items()))
    elif isinstance(value, BaseModel):
        # Private attributes hold what a field only names, such as the cards of a comparison.
        yield from _tokens(dict(value) | (value.__pydantic_private__ or {}))
    elif dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.compare]
        yield from _tokens([(name, getattr(value, name)) for name in names])
    elif isinstance(value, Group):
        # Derived figures reach outside their own group, so all the entries count.
        yield from _tokens((value._path, sorted(value._entries.items())))
    else:
        raise TypeError(
            f"A {type(value).__name__} has no digest: use figures, arrays, tuples or dataclasses."
        )


def digest(*values: object) -> str:
    return hashlib.sha256("\0".join(_tokens(values)).encode()).hexdigest()[:32]
