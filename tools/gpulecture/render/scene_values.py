"""What a quoted `scene.*` value is, and what its scene reads to work it out."""

import ast
import inspect
from dataclasses import dataclass, replace
from typing import Any

from gpumodel.expressions import evaluate, parse
from gpumodel.figure import Figure
from gpumodel.node import Entry
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.kind import Parameters, value_meaning
from gpuscenes.spec import ChapterSpec


@dataclass(frozen=True)
class SceneValue:
    """`parameters` and `entries` are all that was read on the way, which may be more than it depends on."""

    name: str
    meaning: str
    figure: Figure
    parameters: dict[str, object]
    entries: dict[str, Entry]


class _NotedEntries(dict[str, Entry]):
    read: dict[str, Entry]

    def __getitem__(self, name: str) -> Entry:
        return self.read.setdefault(name, super().__getitem__(name))


def scene_values(expression: str, spec: ChapterSpec) -> list[SceneValue]:
    """The scene's numbers that the expression names, each once."""
    values = (_traced(name, spec) for name in dict.fromkeys(_names(parse(expression))))
    return [value for value in values if value]


def _names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Attribute):
        name = ast.unparse(node).lower()
        return [name] if name.startswith("scene.") else []
    # A branch that is not taken may name what this card lacks.
    if isinstance(node, ast.IfExp | ast.BoolOp):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _names(child)]


def _traced(name: str, spec: ChapterSpec) -> SceneValue | None:
    """On a fresh model and scene, since a cached value would hide what it was made from."""
    entries = _NotedEntries(spec.model.entries)
    entries.read = {}
    chosen: dict[str, object] = {}
    scene = scene_kind(spec.kind).data(replace(spec.model, entries=entries), _noting(spec.parameters, chosen))
    owner: Any = scene
    parts = []
    for part in name.split(".")[1:]:
        parts.append((part, value_meaning(inspect.getattr_static(type(owner), part, None))))
        owner = evaluate(f"owner.{part}", {"owner": owner})
    if isinstance(owner, bool) or not isinstance(owner, Figure | int | float):
        return None
    return SceneValue(name, _joined(parts), Figure.of(owner), chosen, entries.read)


def _noting(parameters: Parameters, read: dict[str, object]) -> Parameters:
    fields = type(parameters).model_fields

    def attribute(self: Parameters, name: str) -> object:
        value = object.__getattribute__(self, name)
        return read.setdefault(name, value) if name in fields else value

    noting = type("Noting", (type(parameters),), {"__getattribute__": attribute, "__module__": __name__})
    copy = parameters.model_copy()
    object.__setattr__(copy, "__class__", noting)
    return copy


def _joined(parts: list[tuple[str, str]]) -> str:
    """As in `The bus's trips: when the last passenger arrives`. A part with no docstring gives its name."""
    if not any(meaning for _, meaning in parts):
        return ""
    first, *rest = (meaning.rstrip(".") or name.replace("_", " ") for name, meaning in parts)
    return ": ".join([first, *(text if text[:2].isupper() else text[0].lower() + text[1:] for text in rest)])
