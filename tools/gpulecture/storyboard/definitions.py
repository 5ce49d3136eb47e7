"""Reads `let:`, and the settings that change its values."""

import keyword
import re
from collections.abc import Sequence
from contextlib import suppress

from gpulecture.storyboard.budget import Budget
from gpulecture.storyboard.yaml.composing import repeated_key
from gpulecture.storyboard.yaml.nodes import Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader, known_name
from gpumodel.definitions import MY, DefinitionError
from gpumodel.errors import AbsentError, ModelError, suggestion
from gpumodel.expressions import describe
from gpumodel.figure import Figure
from gpumodel.model import Model
from gpumodel.printing import printed

MAX_DEFINITIONS = 200


def is_own(name: str) -> bool:
    return name.casefold().startswith(f"{MY}.")


def read_definitions(reader: Reader, written: Value | None) -> dict[str, Scalar]:
    entries = reader.table(written, "`let`")
    if not isinstance(written, Table):
        return {}
    if len(entries) > MAX_DEFINITIONS:
        reader.error(written.place, f"`let` may have at most {MAX_DEFINITIONS} names.")
        return {}
    Budget().spend({"let": written})
    found: dict[str, Scalar] = {}
    for name, value in entries.items():
        place = written.key_places[name]
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name):
            rule = "A name starts with a letter, has only a to z, digits and `_`, and is no word like `if`."
            reader.error(place, f"`{MY}.{name}` cannot be written in an expression. {rule}")
        elif first := known_name(name, found):
            reader.problems.append(repeated_key(name, written.key_places[first], place))
        elif scalar := reader.prose(value, f"`{name}`"):
            found[name] = scalar
    return found


def define(reader: Reader, model: Model, written: dict[str, Scalar]) -> Model | None:
    """The model with these definitions, or None if one is at fault."""
    defined = model.defining({name: scalar.text for name, scalar in written.items()})
    sound = True
    for name, scalar in written.items():
        if billions := re.fullmatch(r"([\d.]+)B", scalar.text):
            advice = f"Write `{billions[1]} billion` for a count, or `{billions[1]} B` for bytes."
            reader.warn(scalar.place, f"`{scalar.text}` is read as bytes. {advice}")
        try:
            # What this card lacks is a mistake only where no `when:` guards its use.
            with suppress(AbsentError):
                getattr(defined.scope[MY], name)
        except DefinitionError as error:
            reader.error(written[error.name].place, str(error))
            sound = False
    return defined if sound else None


def redefine(
    reader: Reader, model: Model, written: dict[str, Scalar], settings: Sequence[tuple[str, Scalar]]
) -> Model | None:
    """`model` holds `written`. A setting keeps its name's units; of two for one name, the later holds."""
    changes: dict[str, Scalar] = {}
    for typed, value in settings:
        if (name := known_name(typed.partition(".")[2], written)) is None:
            names = [f"{MY}.{each}" for each in written]
            hint = suggestion(typed, names) if names else "Define it under the storyboard's `let:`."
            reader.error(value.place, f"Unknown name `{typed}`. {hint}")
            return None
        changes[name] = value
    changed = define(reader, model, written | changes) if changes else model
    if changed is None:
        return None
    for name, scalar in changes.items():
        with suppress(ModelError):
            old, new = (getattr(each.scope[MY], name) for each in (model, changed))
            if _sort(old) != _sort(new):
                like = (
                    f"a value like `{printed(old)}`"
                    if isinstance(old, Figure)
                    else f"a value like {describe(old)}"
                )
                reader.error(scalar.place, f"`{MY}.{name}` takes a value like {like}, not `{scalar.text}`.")
                return None
    return changed


def _sort(value: object) -> object:
    return value.dimension if isinstance(value, Figure) else type(value)
