"""A scene kind as its users see it, as plain values."""

import inspect
from dataclasses import dataclass
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.chapter.registry import scene_kind
from gpuscenes.kind import SceneKind, Step, value_meaning
from gpuscenes.kinds.credits import Credits


@dataclass(frozen=True)
class Parameter:
    """`schema` is its JSON Schema, with `between` for the bounds of a figure."""

    name: str
    description: str
    default: Any
    allowed: str
    schema: dict[str, Any]


@dataclass(frozen=True)
class Summary:
    """`values` holds each `scene.*` name that is not a parameter, with its meaning if it has one."""

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    steps: tuple[Step, ...]
    values: dict[str, str]
    labels: dict[str, str]
    things: dict[str, str]


class _Generator(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        return printed(dft) if isinstance(dft, Figure) else super().encode_default(dft)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def summary(name: str) -> Summary:
    kind = scene_kind(name)
    return Summary(
        name,
        kind.description,
        _parameters(kind),
        kind.steps,
        _values(kind),
        dict(kind.labels),
        dict(kind.things),
    )


def _parameters(kind: SceneKind) -> tuple[Parameter, ...]:
    # The storyboard's own `presenter` and `reading` fill these in.
    inherited = Credits.model_fields if issubclass(kind.parameters, Credits) else {}
    schemas = kind.parameters.model_json_schema(schema_generator=_Generator).get("properties", {})
    return tuple(
        Parameter(name, schema.get("description", ""), schema.get("default"), _allowed(schema), schema)
        for name, schema in schemas.items()
        if name not in inherited
    )


def _allowed(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return ", or ".join(map(_allowed, schema["anyOf"]))
    if "$ref" in schema:
        return "a set of keys"
    if "enum" in schema:
        return ", ".join(map(str, schema["enum"]))
    if "between" in schema:
        return " to ".join(schema["between"])
    match schema.get("type"):
        case "integer" | "number":
            step = f", in steps of {schema['multipleOf']}" if "multipleOf" in schema else ""
            return _range(schema) + step
        case "array":
            count = _range({"minimum": schema.get("minItems"), "maximum": schema.get("maxItems")})
            items = f", each {_allowed(schema['items'])}" if "items" in schema else ""
            return f"a list{'' if count == 'a number' else f' of {count}'}{items}"
        case "boolean":
            return "true, false"
        case "null":
            return "none"
    return "text"


def _range(schema: dict[str, Any]) -> str:
    words = {
        "minimum": "at least",
        "exclusiveMinimum": "over",
        "maximum": "at most",
        "exclusiveMaximum": "under",
    }
    bounds = {key: schema[key] for key in words if schema.get(key) is not None}
    if bounds.keys() == {"minimum", "maximum"}:
        return " to ".join(map(str, dict.fromkeys(bounds.values())))
    return " and ".join(f"{words[key]} {bound}" for key, bound in bounds.items()) or "a number"


def _values(kind: SceneKind) -> dict[str, str]:
    members = inspect.getmembers_static(kind.data, lambda member: not callable(member))
    return {
        name: value_meaning(member)
        for name, member in members
        if not name.startswith("_") and hasattr(member, "__get__")
    }
