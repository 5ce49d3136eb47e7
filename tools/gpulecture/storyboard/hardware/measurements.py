"""Reads `measurements/<gpu>.yaml` into the entries of `gpu.measured`."""

import dataclasses
import math
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args, get_type_hints

from gpulecture.problems import Place
from gpulecture.storyboard.yaml.nodes import Items, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError
from gpumodel.figure import Figure, Source
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.measured import TABLES
from gpumodel.hardware.results import Device
from gpumodel.hardware.values import read_like
from gpumodel.node import Entry, Record
from gpumodel.printing import printed

MAX_ROWS = 200
_HEADINGS = ("card", "date", "software")
# A driver reports a little less memory than is sold, and a bus that differs from the nominal one.
_SAME_CARD = 0.05


@dataclasses.dataclass(frozen=True)
class _Column:
    unit: str
    required: bool


@cache
def _columns(table: str) -> dict[str, _Column]:
    hints = get_type_hints(TABLES[table].record, include_extras=True)
    return {name: _Column(get_args(hint)[1], get_args(hint)[0] is Figure) for name, hint in hints.items()}


def _figure(name: str, text: str, unit: str, source: Source) -> Figure:
    figure = read_like(name, text, Figure.parse(f"1 {unit}"))
    if figure < 0 or (not figure and unit not in ("B", "KiB", "%")):
        raise ModelError(f"`{name}` must be more than zero, not `{text}`.")
    if not unit and not figure.whole:
        raise ModelError(f"`{name}` is a count, so it must be whole, not `{text}`.")
    return replace(figure, name=name, kind="measured", source=source)


def _record(reader: Reader, table: str, fields: dict[str, Value], source: Source) -> Record | None:
    record, figures = TABLES[table].record, {}
    columns = _columns(table)
    for key, value in fields.items():
        if scalar := reader.scalar(value, f"`{key}`"):
            try:
                figures[key] = _figure(f"gpu.measured.{table}.{key}", scalar.text, columns[key].unit, source)
            except ModelError as error:
                reader.error(scalar.place, str(error))
    complete = all(key in figures for key, column in columns.items() if column.required)
    return record(**figures) if complete else None


def _table(reader: Reader, name: str, value: Value, measured_on: str) -> Entry | None:
    columns = _columns(name)
    required = [key for key, column in columns.items() if column.required]
    keys, needed = (["rows"], ["rows"]) if TABLES[name].has_rows else (list(columns), required)
    fields = reader.table(value, f"`{name}`", ["method", *keys], ["method", *needed])
    source = Source(f"{measured_on}: {reader.text(fields.pop('method', None), '`method`')}", "primary")
    if not TABLES[name].has_rows:
        return _record(reader, name, fields, source)
    listed = fields.get("rows")
    if isinstance(listed, Items) and not 0 < len(listed.items) <= MAX_ROWS:
        reader.error(listed.place, f"A table has from 1 to {MAX_ROWS} rows, not {len(listed.items):,}.")
        return None
    rows = [
        _record(reader, name, reader.table(row, f"a row of `{name}`", columns, required), source)
        for row in reader.items(listed, "`rows`")
    ]
    return tuple(row for row in rows if row is not None) or None


def _difference(device: Device, gpu: Gpu) -> str | None:
    """Why the measured device is not the described card."""
    for measured, described, tolerance in (
        (device.sms, gpu.sms, 0),
        (device.shared_per_sm, gpu.sm.shared_memory, 0),
        (device.l2, gpu.l2, _SAME_CARD),
        (device.memory, gpu.memory.capacity, _SAME_CARD),
        (device.bandwidth, gpu.memory.bandwidth, _SAME_CARD),
    ):
        if not math.isclose(measured.value, described.value, rel_tol=tolerance):
            return (
                f"`{described.name}` is {printed(described)}, but the measured card had {printed(measured)}"
            )
    return None


def read_measurements(reader: Reader, path: Path, inside: Path | None, gpu: Gpu) -> dict[str, Entry]:
    """The file's entries; none, with a warning, if its `device` table describes another card than `gpu`."""
    root = reader.file(path, inside)
    top = reader.table(root, "a measurement file", ("format", *_HEADINGS, "tables"), (*_HEADINGS, "tables"))
    reader.format(top.get("format"))
    entries: dict[str, Entry] = {key: reader.text(top.get(key), f"`{key}`") for key in _HEADINGS}
    measured_on = f"Measured on one {entries['card']} on {entries['date']}"
    for name, value in reader.table(top.get("tables"), "`tables`", TABLES).items():
        if (table := _table(reader, name, value, measured_on)) is not None:
            entries[name] = table
    device = entries.get("device")
    if root and isinstance(device, Device) and (difference := _difference(device, gpu)):
        reader.warn(Place(root.place.file), f"These measurements are left out: {difference}.")
        return {}
    return {f"gpu.measured.{name}": entry for name, entry in entries.items()}
