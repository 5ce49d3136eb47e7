"""The part that runs on a Dask worker.

Each of the worker's threads hands its jobs to a process of our own, as a local render does:
Manim's configuration is global, and a frame must not depend on who draws it.
"""

import pickle
import threading
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from gpulecture.jobs.cluster.installation import Installation, differences, worker_installation
from gpulecture.jobs.executor import Job, Task
from gpulecture.jobs.pool import Pool
from gpulecture.jobs.sentence_job import SentenceJob
from gpulecture.problems import BuildError

_thread = threading.local()
_voices: dict[str, list[Path]] = {}


@dataclass(frozen=True)
class Request:
    """`job` stays pickled until the worker is known to have the code that it needs."""

    render: str
    installation: Installation
    job: bytes
    name: str


class Unprepared(Exception):
    """This worker joined after the others were checked and given the voice."""


class _PortablePickler(pickle.Pickler):
    """A path's class differs between systems and between Pythons, so a path travels as text."""

    def reducer_override(self, value: object) -> Any:
        return (_local_path, (value.as_posix(),)) if isinstance(value, PurePath) else NotImplemented


def _local_path(text: str) -> Path:
    return Path(text)


def portable(job: Job) -> bytes:
    _PortablePickler(pickled := BytesIO()).dump(job)
    return pickled.getvalue()


def serve(request: Request) -> bytes | Exception:
    """The job's result, or the failure that any worker would meet. Raises what is worth another try."""
    if differences(request.installation, _installation_during(request.render)):
        return Unprepared()
    job: Job = pickle.loads(request.job)
    if isinstance(job, SentenceJob):
        voice = job.speech.voice
        if voice.identity not in _voices:
            return Unprepared()
        model, *companions = _voices[voice.identity]
        job = SentenceJob(
            replace(job.speech, voice=replace(voice, model=model, companions=tuple(companions)))
        )
    with TemporaryDirectory(prefix="gpulecture-") as folder:
        task = Task(job, Path(folder, "result"), request.name)
        with closing(_pool(request.installation).run([task])) as outcomes:
            ((_, error),) = outcomes
        if isinstance(error, BuildError | OSError):
            raise error
        return error or task.target.read_bytes()


def has_voice(identity: str) -> bool:
    return identity in _voices


def keep_voice(identity: str, files: list[bytes], scratch: str) -> None:
    """The first file is the model."""
    paths = [Path(scratch, f"{identity}.{index or 'onnx'}") for index in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content)
    _voices[identity] = paths


@lru_cache(maxsize=8)
def _installation_during(render: str) -> Installation:
    return worker_installation()


def _pool(wanted: Installation) -> Pool:
    """This thread's process, replaced if the code has changed under it."""
    if getattr(_thread, "installation", None) != wanted:
        if hasattr(_thread, "pool"):
            _thread.pool.close()
        _thread.pool, _thread.installation = Pool(1), wanted
    pool: Pool = _thread.pool
    return pool
