"""Traces launch files, and saves each trace beside its file."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.assets.traces import timings_of
from gpulecture.storyboard.paths import shown
from gpulecture.storyboard.yaml.reader import Reader
from gpulecture.trace.jobs import Answer, Job, Limits, answers
from gpulecture.trace.launch_file import read_plan
from gpulecture.trace.refusal import Refusal
from gpumodel.errors import ModelError
from gpumodel.traces import encoding
from gpumodel.traces.events import MAX_EVENTS, MAX_PROGRAMS, MAX_VALUES
from gpumodel.traces.launch import TRACE_SUFFIX, Plan, text_hash
from gpumodel.traces.record import Compiled, Trace


@dataclass(frozen=True)
class _LaunchFile:
    path: Path
    hash: str
    plan: Plan
    places: dict[str, Place]

    def problem(self, refusal: Refusal) -> Problem:
        if refusal.file:
            file = Path(os.path.normpath(self.path.parent / refusal.file))
            return Problem(Place(shown(file), refusal.line), refusal.message)
        return Problem(self.places.get(refusal.key, Place(shown(self.path))), refusal.message)


def _read(reader: Reader, path: Path, settings: Mapping[str, str]) -> _LaunchFile | None:
    if path.suffix.lower() not in (".yaml", ".yml"):
        reader.error(Place(shown(path)), "Give a launch file, which is YAML and names the kernel's source.")
        return None
    own = Reader()
    try:
        plan, places = read_plan(own, path, settings)
    except InputError as error:
        reader.problems += error.problems
        return None
    reader.problems += own.problems
    return _LaunchFile(path, text_hash(path.read_bytes()), plan, places)


def _assembled(reader: Reader, launch: _LaunchFile, results: Sequence[Answer]) -> Trace | None:
    """`results` are the trace, the chosen card's compilation, and those of any other cards."""
    trace, chosen, *others = results
    for result in (trace, chosen):
        if isinstance(result, Refusal):
            reader.problems.append(launch.problem(result))
            return None
    assert isinstance(trace, Trace)
    reader.problems += [
        replace(launch.problem(r), severity="warning") for r in others if isinstance(r, Refusal)
    ]
    compiled = [each for each in results if isinstance(each, Compiled)]
    with suppress(ModelError):
        earlier = (
            encoding.decoded(launch.path.with_suffix(TRACE_SUFFIX).read_bytes())
            if _is_traced(launch)
            else None
        )
        if earlier and (earlier.fingerprint, earlier.triton) == (trace.fingerprint, trace.triton):
            compiled = [*earlier.compiled, *compiled]
    by_capability = {each.capability: each for each in compiled}
    if not trace.shown.complete:
        message = (
            f"The record stops after {len(trace.shown.programs):,} of {trace.plan.shown.programs:,} "
            f"programs. It holds at most {MAX_PROGRAMS} programs, {MAX_EVENTS:,} lines run and "
            f"{MAX_VALUES:,} values: give small sizes under `shown:`."
        )
        reader.warn(launch.places.get("shown", Place(shown(launch.path))), message)
    files = {"": launch.hash, **trace.files}
    return replace(trace, files=files, compiled=tuple(by_capability[key] for key in sorted(by_capability)))


def _is_traced(launch: _LaunchFile) -> bool:
    path = launch.path.with_suffix(TRACE_SUFFIX)
    return path.is_file() and path.stat().st_size <= encoding.MAX_FILE_BYTES


def _save(trace: Trace, launch: Path) -> None:
    path = launch.with_suffix(TRACE_SUFFIX)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(encoding.encoded(trace))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def trace_launches(
    reader: Reader,
    paths: Sequence[Path],
    capabilities: Sequence[str],
    settings: Mapping[str, str],
    limits: Limits,
    workers: int,
) -> dict[Path, Trace]:
    """Those that could be traced; `reader` has the others' problems. With `settings`, nothing is saved.

    A launch must compile for the first of `capabilities`. What an earlier trace knew of other ones is kept.
    """
    launches = [launch for path in dict.fromkeys(paths) if (launch := _read(reader, path, settings))]
    kinds = [(capabilities[0], False), *((capability, True) for capability in dict.fromkeys(capabilities))]
    jobs = [Job(each.path.parent.absolute(), each.plan, *kind, limits) for each in launches for kind in kinds]
    results, traces = answers(jobs, workers) if jobs else [], {}
    for index, launch in enumerate(launches):
        trace = _assembled(reader, launch, results[index * len(kinds) : (index + 1) * len(kinds)])
        if trace is None:
            continue
        if not settings:
            _save(trace, launch.path)
        try:
            trace = replace(trace, timings=timings_of(trace, launch.path))
        except ModelError as error:
            reader.warn(Place(shown(launch.path)), str(error))
        traces[launch.path] = trace
    return traces
