"""Runs jobs in worker processes on this machine.

The standard library's pools cannot stop a job that is under way, say which job a dead worker had,
or keep two libraries apart, and their workers outlive a killed parent.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from gpulecture.jobs.executor import Library, Outcome, Task
from gpulecture.problems import BuildError
from gpuscenes.chapter.plugins import scene_files

_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
    "RAYON_NUM_THREADS",
)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory(group: Path = Path("/sys/fs/cgroup")) -> int:
    """In bytes. A container's limit is in its control `group`, and psutil does not see it."""
    import psutil

    free: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError, KeyError):
        used = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
        free = min(free, int((group / "memory.max").read_text()) - int(used["anon"]))
    return free


class Worker:
    def __init__(self) -> None:
        self.library: Library | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "gpulecture.jobs.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A fixed hash seed gives sets one order in every worker, so a clip is the same whoever draws it.
            env={**os.environ, **dict.fromkeys(_THREAD_LIMITS, "1"), "PYTHONHASHSEED": "0"},
            # Ctrl-C must not interrupt a worker that is still starting. The second is for Windows.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, task: Task, finished: "SimpleQueue[tuple[Worker, Outcome]]") -> None:
        self.library = task.job.library or self.library
        request = pickle.dumps(scene_files()) + pickle.dumps(task)
        threading.Thread(
            target=lambda: finished.put((self, (task, self._ask(request, task.name)))), daemon=True
        ).start()

    def _ask(self, request: bytes, name: str) -> Exception | None:
        assert self._process.stdin is not None and self._process.stdout is not None
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer: Exception | None = pickle.load(self._process.stdout)
        except Exception:  # Anything but an answer means that the worker is gone or of no more use.
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(2)
            return BuildError(
                f"A worker process died ({self._ending()}) while {name}. If memory ran out, use fewer "
                "workers with `--jobs`. Finished clips are kept, so running this again resumes."
            )
        return answer

    def _ending(self) -> str:
        self._process.kill()
        status = self._process.wait()
        return f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"

    def stop(self) -> None:
        self._ending()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


class Pool:
    """At most `width` workers, each started when a job needs it and kept for the next."""

    def __init__(self, width: int | None = None) -> None:
        self.width = width or available_cores()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._abandon()
        while self._idle:
            self._idle.pop().stop()

    def run(self, tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
        waiting = deque(tasks)
        width = min(self.width, self._room_for(tasks))
        finished: SimpleQueue[tuple[Worker, Outcome]] = SimpleQueue()
        try:
            while waiting or self._busy:
                while waiting and len(self._busy) < width:
                    task = waiting.popleft()
                    worker = self._worker_for(task.job.library)
                    self._busy.add(worker)
                    worker.start(task, finished)
                try:
                    # On Windows before Python 3.14, Ctrl-C cannot interrupt a wait.
                    worker, outcome = finished.get(timeout=0.2)
                except Empty:
                    continue
                self._busy.remove(worker)
                self._idle.append(worker)
                yield outcome
        finally:
            self._abandon()

    def _room_for(self, tasks: Sequence[Task]) -> int:
        """How many of these fit in memory at once. Only a job that loads a voice states its `memory`."""
        most: int = max((getattr(task.job, "memory", 0) for task in tasks), default=0)
        return max(1, free_memory() // most) if most else self.width

    def _worker_for(self, library: Library | None) -> Worker:
        fit = [w for w in self._idle if w.alive and (library is None or w.library in (library, None))]
        if fit:
            # One that has the library already; for a job with none, any but a worker that could be drawing.
            worker = max(fit, key=lambda w: (w.library == library, w.library != "manim"))
            self._idle.remove(worker)
            if library or worker.library != "piper":
                return worker
            worker.stop()  # Speech is over, and its voice would add 300 MB to the job's own memory.
        if len(self._idle) + len(self._busy) == self.width:
            self._idle.pop(0).stop()
        return Worker()

    def _abandon(self) -> None:
        while self._busy:
            self._busy.pop().stop()
