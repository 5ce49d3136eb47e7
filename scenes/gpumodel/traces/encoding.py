"""A trace as bytes: gzipped JSON, checked throughout as it is read, since anyone may have made it."""

import gzip
import io
import math
import zlib
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter, with_config
from pydantic_core import to_json

from gpumodel.errors import ModelError
from gpumodel.traces.events import MAX_EVENTS, MAX_PROGRAMS, Access, Tile
from gpumodel.traces.launch import DTYPES, FORMAT
from gpumodel.traces.record import Timing, Trace

MAX_FILE_BYTES = 8_000_000
MAX_JSON_BYTES = 32_000_000
_LARGEST = 2**80


@dataclass(frozen=True)
class _Versioned:
    format: int


@with_config(ConfigDict(val_json_bytes="base64"))
@dataclass(frozen=True)
class _TraceFile(_Versioned):
    trace: Trace


@dataclass(frozen=True)
class _TimingsFile(_Versioned):
    timings: tuple[Timing, ...]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encoded(trace: Trace) -> bytes:
    fields = _adapter(_TraceFile).dump_python(_TraceFile(FORMAT, trace), exclude_defaults=True)
    # pydantic's own JSON loses an infinite `fill`.
    text = to_json(fields, bytes_mode="base64", inf_nan_mode="constants")
    return gzip.compress(text, compresslevel=6, mtime=0)


def _parsed(kind: type, text: bytes) -> Any:
    try:
        version = _adapter(_Versioned).validate_json(text).format
        if version == FORMAT:
            return _adapter(kind).validate_json(text)
    except ValueError:
        raise ModelError("is damaged: it does not hold what its format asks for") from None
    raise ModelError(f"has format {version}, and this gpulecture reads format {FORMAT}")


def decoded(content: bytes) -> Trace:
    """Raises `ModelError` with the end of a sentence about the file, such as "is damaged: ..."."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            text = file.read(MAX_JSON_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise ModelError("is damaged: it is cut short, altered, or no trace at all") from None
    if len(text) > MAX_JSON_BYTES:
        raise ModelError(f"is damaged: it unpacks to more than {MAX_JSON_BYTES:,} bytes")
    trace: Trace = _parsed(_TraceFile, text).trace
    if not all(_consistencies(trace)):
        raise ModelError("is damaged: its parts do not agree with each other")
    return trace


def decoded_timings(content: bytes) -> tuple[Timing, ...]:
    timings: tuple[Timing, ...] = _parsed(_TimingsFile, content.removeprefix(b"\xef\xbb\xbf")).timings
    return timings


def _is_shape(shape: tuple[int, ...]) -> bool:
    return len(shape) <= 16 and all(length > 0 for length in shape) and math.prod(shape) < _LARGEST


def _is_tile(tile: Tile) -> bool:
    return tile.dtype in DTYPES and _is_shape(tile.shape)


def _fits(access: Access, shape: tuple[int, ...]) -> bool:
    tiles = [access.offsets, access.mask, access.values, *filter(None, [access.outside])]
    return (
        all(_is_tile(tile) and tile.shape == access.offsets.shape for tile in tiles)
        and 0 <= access.active <= access.offsets.size
        and len(access.box) in (0, len(shape))
        and all(0 <= low < high <= length for (low, high), length in zip(access.box, shape, strict=False))
    )


def _consistencies(trace: Trace) -> Iterator[bool]:
    """Everything that a reader may take for granted. Each may rely on those before it."""
    listing, run, counts = trace.listing, trace.shown, trace.counts
    yield "" in trace.files and trace.plan.source in trace.files
    for launch in (trace.plan.real, trace.plan.shown):
        yield 1 <= len(launch.grid) <= 3 and _is_shape(launch.grid)
        yield all(array.dtype in DTYPES and _is_shape(array.shape) for array in launch.arrays)
    yield bool(listing.functions) and len(counts.lines) == len(listing.lines)
    rows = [range(each.first, each.first + each.text.count("\n") + 1) for each in listing.functions]
    for line in listing.lines:
        yield 0 <= line.function < len(rows)
        yield line.first in rows[line.function] and line.last in rows[line.function]
    numbers = [number for cost in counts.lines for number in astuple(cost)]
    numbers += [number for each in counts.footprints for number in (each.read, each.written)]
    numbers += [number for each in trace.compiled for number in astuple(each)[1:]]
    yield all(0 <= number < _LARGEST for number in (*numbers, *counts.dot_flops.values()))
    yield all(each.warps > 0 for each in trace.compiled)
    shapes = {array.name: array.shape for array in run.arrays}
    yield run.grid == trace.plan.shown.grid and shapes == {a.name: a.shape for a in trace.plan.shown.arrays}
    yield all(_is_tile(each.before) and each.after.shape == each.shape for each in run.arrays)
    yield 1 <= len(run.programs) <= MAX_PROGRAMS
    yield sum(len(program.events) for program in run.programs) <= MAX_EVENTS
    for program in run.programs:
        yield len(program.id) == len(run.grid)
        yield all(0 <= index < length for index, length in zip(program.id, run.grid, strict=True))
        for event in program.events:
            yield 0 <= event.line < len(listing.lines)
            yield all(
                _is_tile(tile) and (not tile.array or tile.array in shapes) for _, tile in event.assigned
            )
            yield all(each.array in shapes and _fits(each, shapes[each.array]) for each in event.accesses)
