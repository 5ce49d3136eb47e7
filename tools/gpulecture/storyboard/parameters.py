"""Types a chapter's `with:` values by the fields of its scene's parameters."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import ValidationError

from gpulecture.problems import Place
from gpulecture.storyboard.wording import Wording, valid_pieces
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import known_name
from gpumodel.errors import ModelError, suggestion
from gpumodel.expressions import describe, evaluate
from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.templates import Slot
from gpumodel.units import NUMBER
from gpuscenes.kind import Parameters

_FAILED = object()


def read_parameters(
    kind: type[Parameters], written: Mapping[str, Value], place: Place, wording: Wording
) -> Parameters | None:
    """None where a value is wrong or cannot be worked out."""
    values = {
        name: _read(name, value, kind.model_fields[name].annotation, wording)
        for name, value in written.items()
    }
    usable = {name: value for name, value in values.items() if value is not _FAILED}
    try:
        parameters = kind.model_validate(usable)
    except ValidationError as failure:
        for error in failure.errors():
            name = str(error["loc"][0]) if error["loc"] else ""
            cause = error["msg"].removeprefix("Value error, ").replace("Input should", "should").rstrip(".")
            if name in usable:
                shown = "" if error["type"] == "value_error" else f", not {_shown(error['input'])}"
                wording.reader.error(written[name].place, f"`{name}`: {cause}{shown}.")
            elif len(usable) == len(values):
                wording.reader.error(place, f"These parameters do not go together: {cause}.")
        return None
    return parameters if len(usable) == len(values) else None


def _shown(value: object) -> str:
    if isinstance(value, Figure):
        return printed(value)
    return f"`{value}`" if isinstance(value, str | int | float | list | tuple) else describe(value)


def _read(name: str, value: Value, annotation: Any, wording: Wording, *, alone: bool = True) -> Any:
    if isinstance(value, Table) and (record := _record_in(annotation)):
        required = [key for key, field in record.model_fields.items() if field.is_required()]
        given = wording.reader.table(value, f"`{name}`", record.model_fields, required=required)
        read = read_parameters(record, given, value.place, wording) if given.keys() >= set(required) else None
        return _FAILED if read is None else [read] if _is_list(annotation) and alone else read
    if isinstance(value, Table):
        wording.reader.error(value.place, f"`{name}` takes a value or a list, not keys. Put text in quotes.")
        return _FAILED
    is_list = _is_list(annotation)
    if isinstance(value, Items):
        items = [_read_one(name, item, annotation, wording) for item in value.items]
        return _FAILED if any(item is _FAILED for item in items) else items
    result = _read_one(name, value, annotation, wording)
    return [result] if is_list and result is not _FAILED and not isinstance(result, tuple | None) else result


def _is_list(annotation: Any) -> bool:
    return any(get_origin(each) in (tuple, list, frozenset) for each in (annotation, *get_args(annotation)))


def _record_in(annotation: Any) -> type[Parameters] | None:
    """The parameters that a field, or each item of it, holds in turn."""
    records = (
        each for each in _accepted(annotation) if isinstance(each, type) and issubclass(each, Parameters)
    )
    return next(records, None)


def _read_one(name: str, value: Value, annotation: Any, wording: Wording) -> Any:
    if not isinstance(value, Scalar):
        return _read(name, value, annotation, wording, alone=False)
    accepted = _accepted(annotation)
    scalar = (wording.reader.prose if str in accepted else wording.reader.scalar)(value, f"`{name}`")
    if scalar is None:
        return _FAILED
    try:
        match valid_pieces(scalar):
            case [Slot(expression, ())] if wording.scope is not None:
                return _typed(evaluate(expression, wording.scope), accepted)
        text = wording.filled(scalar)
        return _FAILED if text is None else _typed(text, accepted)
    except ModelError as error:
        wording.reader.error(scalar.place, f"`{name}`: {error}")
        return _FAILED


def _accepted(annotation: Any) -> list[Any]:
    """The plain types and literal values that a field, or any item of it, may have."""
    arguments = get_args(annotation)
    if get_origin(annotation) is Literal:
        return list(arguments)
    if get_origin(annotation) is Annotated:
        return _accepted(arguments[0])
    return [leaf for argument in arguments for leaf in _accepted(argument)] if arguments else [annotation]


def _typed(value: Any, accepted: list[Any]) -> Any:
    numeric = any(each in (int, float) or type(each) in (int, float) for each in accepted)
    if isinstance(value, str):
        words = [each for each in accepted if isinstance(each, str)]
        if word := known_name(value, words):
            return word
        if type(None) in accepted and value.lower() in ("none", "null", "~"):
            return None
        if str in accepted or not (numeric or words or Figure in accepted):
            return value
        if words:
            with suppress(ModelError):
                if numeric or Figure in accepted:
                    return _typed(Figure.parse(value), accepted)
            raise ModelError(f"`{value}` is not one of its choices. {suggestion(value, words)}")
        value = Figure.parse(value)
    if isinstance(value, bool) and bool not in accepted:
        raise ModelError(f"This is {describe(value)}, which it does not take.")
    if not isinstance(value, Figure) or Figure in accepted:
        return value
    if not numeric:
        return printed(value)
    if value.dimension != NUMBER:
        raise ModelError(
            f"It takes a plain number, not {printed(value)}. Leave the unit out, or divide by it."
        )
    return int(value) if value.whole else value.value
