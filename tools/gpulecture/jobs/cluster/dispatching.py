"""An executor that sends checking, speech and drawing to a Dask cluster, and does the rest here."""

import logging
import time
import uuid
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, Future, KilledWorker, wait
from distributed.client import ClosedClientError
from distributed.comm.core import CommClosedError

from gpulecture.jobs.cached import ClipJob, SurveyJob, WarmUp
from gpulecture.jobs.cluster.installation import differences, installation, kind_versions, worker_installation
from gpulecture.jobs.cluster.serving import Request, Unprepared, has_voice, keep_voice, portable, serve
from gpulecture.jobs.executor import Executor, Outcome, Task
from gpulecture.jobs.sentence_job import SentenceJob
from gpulecture.problems import BuildError, InputError, Place, Problem
from gpulecture.speech.voices import Voice
from gpulecture.storyboard.kinds import SCENES_VARIABLE

_PATIENCE_SECONDS = 3
_RESTART_SECONDS = 8
"""How long a cluster may be without workers in mid-render, which lets Dask restart the last one."""
_FIRST_DOWNLOAD_SECONDS = 4
_RETRIES = 2
_JOBS_PER_THREAD = 2
"""One running and one waiting. Sending all at once would hold a copy of the model for each."""


class Cluster:
    def __init__(self, client: Client, address: str, here: Executor) -> None:
        self._client, self._address, self._here = client, address, here
        self._render = uuid.uuid4().hex
        self._installation = installation()
        self._download_seconds = _FIRST_DOWNLOAD_SECONDS
        self.width = self._await_workers(_PATIENCE_SECONDS)
        self._check_workers()

    def run(self, tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
        """Recordings, soundtracks and joins read this machine's files, so they stay here."""
        with _explaining(self._address):
            yield from self._run_there([t for t in tasks if t.job.library and not isinstance(t.job, WarmUp)])
        yield from self._here.run([task for task in tasks if not task.job.library])

    def _run_there(self, tasks: Sequence[Task]) -> Iterator[Outcome]:
        waiting = deque(tasks)
        running: dict[Future[Any], Task] = {}
        specs = [task.job.spec for task in tasks if isinstance(task.job, SurveyJob | ClipJob)]
        needed = kind_versions({kind for spec in specs for kind in spec.kinds_in(0)})
        if differences(needed, self._installation):
            self._installation = self._installation | needed
            self._check_workers()
        if tasks:
            self._give_voice(tasks[0])
        try:
            while waiting or running:
                while waiting and len(running) < _JOBS_PER_THREAD * self.width:
                    task = waiting.popleft()
                    running[self._submit(task)] = task
                for future, answer in self._answers(list(running)):
                    task = running.pop(future)
                    future.release()
                    if isinstance(answer, Unprepared):
                        self._check_workers()
                        self._give_voice(task)
                        waiting.appendleft(task)
                    elif isinstance(answer, Exception):
                        yield task, _job_failure(answer, task)
                    else:
                        task.target.write_bytes(answer)
                        yield task, None
                self.width = self._await_workers(_RESTART_SECONDS)
        finally:
            for future in running:
                future.release()

    def _submit(self, task: Task) -> "Future[Any]":
        request = Request(self._render, self._installation, portable(task.job), task.name)
        future: Future[Any] = self._client.submit(serve, request, pure=False, retries=_RETRIES)
        return future

    def _answers(self, futures: list["Future[Any]"]) -> Iterator[tuple["Future[Any]", bytes | Exception]]:
        """Those that are ready within a second. Dask runs a lost worker's jobs again by itself."""
        with suppress(TimeoutError):
            wait(futures, timeout=1, return_when="FIRST_COMPLETED")
        for future in futures:
            if future.status == "error":
                yield future, future.exception()
            elif future.status == "cancelled":
                raise CancelledError
            elif future.status == "finished":
                # With no limit, a result lost with the last worker would be awaited for ever.
                try:
                    yield future, future.result(timeout=self._download_seconds)
                except TimeoutError:  # The next try starts from nothing, so it needs longer.
                    self._download_seconds *= 2

    def _await_workers(self, seconds: float) -> int:
        deadline = time.monotonic() + seconds
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise BuildError(
                    f"The scheduler at {self._address} has no workers. Start some with "
                    f"`dask worker {self._address}`, then run this again. Finished clips are kept."
                )
            time.sleep(0.2)
        return int(threads)

    def _check_workers(self) -> None:
        faults = []
        for worker, theirs in self._client.run(worker_installation, on_error="return").items():
            if isinstance(theirs, Exception):
                faults.append(f"{worker} cannot load gpulecture ({type(theirs).__name__}: {theirs})")
            elif parts := differences(self._installation, theirs):
                faults += [f"{worker} lacks {part}" for part in parts if part not in theirs]
                if others := [part for part in parts if part in theirs]:
                    faults.append(f"{worker} has another version of {' and '.join(others)}")
        if faults:
            own = f" Give a worker a scene file with {SCENES_VARIABLE}=FILE."
            raise BuildError(
                "\n  ".join(["These Dask workers would not draw the same frames as this machine:", *faults])
                + "\nInstall the same versions there, or stop those workers."
                + (own if any("scene kind" in fault for fault in faults) else "")
            )

    def _give_voice(self, task: Task) -> None:
        if isinstance(task.job, SentenceJob):
            voice: Voice = task.job.speech.voice
            answers = self._client.run(has_voice, voice.identity, on_error="ignore")
            if lacking := [worker for worker, has in answers.items() if not has]:
                files = [file.read_bytes() for file in voice.files]
                self._client.run(_keep_voice, voice.identity, files, workers=lacking)


def _keep_voice(identity: str, files: list[bytes], dask_worker: Any) -> None:
    """Dask fills in `dask_worker`, and removes its folder when it stops."""
    keep_voice(identity, files, dask_worker.local_directory)


def _job_failure(error: Exception, task: Task) -> Exception:
    if isinstance(error, KilledWorker):
        return BuildError(f"Several Dask workers died while {task.name}. They may have run out of memory.")
    if isinstance(error, OSError):
        return BuildError(f"A Dask worker could not write a file while {task.name}: {error}")
    return error


@contextmanager
def _explaining(address: str) -> Iterator[None]:
    try:
        yield
    except (CancelledError, ConnectionError, CommClosedError, ClosedClientError, TimeoutError) as error:
        raise BuildError(
            f"Lost the Dask cluster at {address}. Finished clips are kept, so running this again resumes."
        ) from error


@contextmanager
def open_cluster(address: str, here: Executor) -> Iterator[Cluster]:
    if not address.strip():  # Dask would start a cluster of its own.
        raise _not_an_address(address)
    # Dask logs a traceback for each failure that we put into words.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=True, name="gpulecture")
    except (ValueError, TypeError) as error:
        raise _not_an_address(address) from error
    except OSError as error:
        raise BuildError(
            f"No Dask scheduler answers at {address}. "
            "Start one with `dask scheduler`, which prints its address."
        ) from error
    with client:
        with _explaining(address):
            cluster = Cluster(client, address, here)
        yield cluster


def _not_an_address(address: str) -> InputError:
    message = f"`{address}` is not an address. Write it as tcp://HOST:8786."
    return InputError(Problem(Place("--scheduler"), message))
