"""A model with some figures changed, and a card built on another."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from gpumodel.errors import ModelError, suggestion
from gpumodel.figure import Figure
from gpumodel.hardware.measured import TABLES
from gpumodel.model import FIELDS, Model
from gpumodel.node import Derived, Entry, Given, Part, Word

SETTABLE = tuple(
    name
    for name, field in FIELDS.items()
    if isinstance(field, Given | Word | Derived) and not name.startswith("gpu.measured.")
)


def check_settable(name: str) -> None:
    """Raise `ModelError` unless a hardware file or `set:` can give `name` a value."""
    if name in SETTABLE:
        return
    group, _, last = name.rpartition(".")
    owner = FIELDS.get(group)
    if name.startswith("gpu.measured"):
        raise ModelError(f"`{name}` comes from the card's measurement file, and cannot be set.")
    if isinstance(FIELDS.get(name), Part):
        inside = [known for known in SETTABLE if known.startswith(f"{name}.")]
        raise ModelError(f"`{name}` is a group. Set one of its figures, such as `{inside[0]}`.")
    if isinstance(owner, Part) and isinstance(getattr(owner.group, last, None), property):
        raise ModelError(f"`{name}` follows from other figures. `gpulecture calc {group}` lists them.")
    endings = [known for known in SETTABLE if known.endswith(f".{name}")]
    hint = f"Did you mean `{endings[0]}`?" if endings else suggestion(name, SETTABLE)
    if not hint.startswith("Did"):
        hint = "`gpulecture calc` lists the names."
    raise ModelError(f"Unknown name `{name}`. {hint}")


def without_falsified(entries: Mapping[str, Entry], changed: Collection[str]) -> dict[str, Entry]:
    """The entries, less the measured tables that hang on a changed figure."""
    false = {f"gpu.measured.{name}" for name, table in TABLES.items() if table.is_falsified_by(changed)}
    return {name: entry for name, entry in entries.items() if name not in false}


def what_if(real: Model, amended: Mapping[str, Entry]) -> Model:
    """The model with amended entries. A figure that is set to its real value stays the real one."""
    changed = Model(amended, real).changed
    if not changed:
        return real
    entries = {**real.entries, **{name: amended[name] for name in sorted(changed)}}
    return Model(without_falsified(entries, changed), real)


class InheritedWord(str):
    """A word, such as an architecture's name, that a creator's card takes from another."""


def marked_inherited(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """Another card's sources vouch for nothing on a creator's card, so its figures say whose they are."""
    marked, card = dict(entries), str(entries["gpu.name"])
    for name, entry in entries.items():
        if not name.startswith("gpu."):
            continue
        if isinstance(entry, str):
            marked[name] = InheritedWord(entry)
        elif isinstance(entry, Figure) and not entry.inherited_from:
            lent = replace(entry, inherited_from=card, solved_from="")
            note = f"The {card}'s figure. This card's file does not state it."
            marked[name] = lent if entry.illustrative else replace(lent, kind="inherited", note=note)
    return marked


def inherited(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """What a card takes from the one that it extends, whose measurements and server are not its own."""
    taken = {**entries, "server.name": "GPU server"}
    for name, entry in entries.items():
        if isinstance(entry, Figure) and not entry.illustrative:
            if entry.kind == "measured":
                note = f"Measured on the {entries['gpu.name']}, not on this card."
            elif name.startswith("server."):
                note = f"As in the {entries['server.name']}."
            else:
                continue
            taken[name] = replace(entry, kind="illustrative", note=note)
    return taken
