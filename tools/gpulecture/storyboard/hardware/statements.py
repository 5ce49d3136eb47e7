"""Reads the figures of one hardware file, each with its source and its line."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast, get_args

from gpulecture.problems import Place
from gpulecture.storyboard.yaml.composing import repeated_key
from gpulecture.storyboard.yaml.nodes import Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader, known_name
from gpumodel.errors import ModelError, suggestion
from gpumodel.figure import Firmness, Kind, Source
from gpumodel.hardware.amending import Statement
from gpumodel.hardware.what_if import check_settable
from gpumodel.model import FIELDS
from gpumodel.node import Part, Word

_KINDS = [kind for kind in get_args(Kind) if kind not in ("what-if", "chosen", "inherited")]


@dataclass(frozen=True)
class Provenance:
    """A source, and the kind of the figures that cite it."""

    source: Source
    kind: Kind = "specified"


def model_name(typed: str) -> str:
    return known_name(typed, FIELDS) or typed


def read_value(reader: Reader, name: str, value: Value | None) -> Scalar | None:
    """A card's name may hold a `#`, and a number cannot."""
    return (reader.prose if isinstance(FIELDS.get(name), Word) else reader.scalar)(value, f"`{name}`")


def _taken(entries: dict[str, Value], key: str) -> Value | None:
    return entries.pop(known_name(key, entries) or key, None)


def _kind(reader: Reader, value: Value | None, default: Kind) -> Kind:
    return cast(Kind, reader.choice(value, "kind", _KINDS) or default)


def read_sources(reader: Reader, path: Path, inside: Path | None) -> dict[str, Provenance]:
    top = reader.table(reader.file(path, inside), "the sources file", ("format", "sources"))
    reader.format(top.get("format"))
    sources = {}
    for key, value in reader.table(top.get("sources"), "`sources`").items():
        fields = reader.table(value, "a source", ("citation", "firmness", "kind"), ("citation", "firmness"))
        firmness = reader.choice(fields.get("firmness"), "firmness", get_args(Firmness)) or "unverified"
        source = Source(reader.text(fields.get("citation"), "`citation`"), cast(Firmness, firmness))
        sources[key] = Provenance(source, _kind(reader, fields.get("kind"), "specified"))
    return sources


class HardwareFile:
    """`places` holds the file's statements. `extends` is the value of that key, where it has one."""

    def __init__(self, reader: Reader, path: Path, sources: Mapping[str, Provenance], inside: Path | None):
        self._reader = reader
        self._sources = sources
        self._lines: dict[str, Place] = {}
        self.places: dict[Statement, Place] = {}
        root = reader.file(path, inside)
        top = reader.table(root, "a hardware file")
        reader.format(_taken(top, "format"))
        self.extends = reader.scalar(_taken(top, "extends"), "`extends`")
        if isinstance(root, Table):
            unsourced = Provenance(Source(f"Stated in {path.name} with no source", "unverified"))
            self._group(replace(root, entries=top), "", unsourced)

    def _provenance(self, value: Value | None, default: Provenance) -> Provenance:
        scalar = self._reader.prose(value, "`source`")
        if scalar is None:
            return default
        if key := known_name(scalar.text, self._sources):
            return self._sources[key]
        hint = suggestion(scalar.text, self._sources)
        if hint.startswith("Did") and " " not in scalar.text:
            self._reader.warn(scalar.place, f"`{scalar.text}` is not a listed source. {hint}")
        return Provenance(Source(scalar.text, "unverified"))

    def _group(self, table: Table, prefix: str, default: Provenance) -> None:
        entries = dict(table.entries)
        provenance = self._provenance(_taken(entries, "source"), default)
        for key, value in entries.items():
            name, place = model_name(prefix + key), table.key_places[key]
            if isinstance(FIELDS.get(name), Part) and isinstance(value, Table):
                self._group(value, f"{name}.", provenance)
            elif name in self._lines:
                self._reader.problems.append(repeated_key(name, self._lines[name], place))
            else:
                self._lines[name] = place
                self._figure(name, value, place, provenance)

    def _figure(self, name: str, value: Value, place: Place, default: Provenance) -> None:
        reader = self._reader
        try:
            check_settable(name)
        except ModelError as error:
            reader.error(place, str(error))
            return
        fields = {"value": value}
        if isinstance(value, Table):
            fields = reader.table(value, f"`{name}`", ("value", "source", "kind", "note"), ("value",))
        provenance = self._provenance(fields.get("source"), default)
        kind = _kind(reader, fields.get("kind"), provenance.kind)
        note = reader.text(fields.get("note"), "`note`")
        if scalar := read_value(reader, name, fields.get("value")):
            self.places[Statement(name, scalar.text, kind, provenance.source, note)] = scalar.place
