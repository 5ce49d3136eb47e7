"""Reads the trace beside a launch file. It runs nothing, and needs no Triton."""

import shlex
from dataclasses import replace
from pathlib import Path

from gpulecture.storyboard.assets.project_files import project_file
from gpulecture.storyboard.files_read import note_read
from gpulecture.storyboard.paths import is_inside, shown
from gpulecture.storyboard.yaml.decoding import MAX_FILE_BYTES
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError
from gpumodel.traces import encoding
from gpumodel.traces.launch import TIMINGS_SUFFIX, TRACE_SUFFIX, text_hash
from gpumodel.traces.record import Timing, Trace


def read_trace(reader: Reader, value: Value | None, project: Path) -> Trace | None:
    """The trace of the launch file that `value` names, with the timings that still hold."""
    launch = project_file(reader, value, "launch", project, MAX_FILE_BYTES)
    if launch is None or value is None:
        return None
    try:
        trace = fresh_trace(launch, project)
    except ModelError as error:
        reader.error(value.place, f"{error} Run: gpulecture trace {shlex.quote(shown(launch))}")
        return None
    try:
        return replace(trace, timings=timings_of(trace, launch, project))
    except ModelError as error:
        reader.error(value.place, str(error))
        return None


def fresh_trace(launch: Path, project: Path | None = None) -> Trace:
    """Raises `ModelError` if it is missing, damaged or stale. With `project`, every file must lie in it."""
    path = launch.with_suffix(TRACE_SUFFIX)
    content = _content(path, project)
    if content is None:
        raise ModelError(f"`{launch.name}` has not been traced.")
    try:
        trace = encoding.decoded(content)
    except ModelError as error:
        raise ModelError(f"`{path.name}` {error}.") from None
    for name, expected in trace.files.items():
        source = _content(launch.parent / name if name else launch, project)
        if source is None or text_hash(source) != expected:
            change = "is gone" if source is None else "has changed"
            raise ModelError(f"`{path.name}` is stale: `{name or launch.name}` {change}.")
    return trace


def timings_of(trace: Trace, launch: Path, project: Path | None = None) -> tuple[Timing, ...]:
    """Those that were measured with this very code and launch."""
    path = launch.with_suffix(TIMINGS_SUFFIX)
    content = _content(path, project)
    try:
        timings = () if content is None else encoding.decoded_timings(content)
    except ModelError as error:
        raise ModelError(f"`{path.name}` {error}. Measure the launch again, or delete the file.") from None
    return tuple(timing for timing in timings if timing.fingerprint == trace.fingerprint)


def _content(path: Path, project: Path | None) -> bytes | None:
    if project is not None and not is_inside(path, project):
        raise ModelError(f"`{path.name}` lies outside the storyboard's folder. Copy the file into it.")
    note_read(path)
    try:
        if not path.is_file():
            return None
        if path.stat().st_size > encoding.MAX_FILE_BYTES:
            raise ModelError(f"`{path.name}` has more than {encoding.MAX_FILE_BYTES:,} bytes.")
        return path.read_bytes()
    except OSError as error:
        raise ModelError(f"Cannot read `{path.name}`: {error.strerror}.") from None
