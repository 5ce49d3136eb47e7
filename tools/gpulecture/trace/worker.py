"""The process that imports Triton once, and forks for each job, which it holds to its limits.

The limits guard against mistakes. They are no sandbox: a kernel's file runs with the user's rights.
"""

import mmap
import os
import pickle
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from triton.runtime.cache import triton_key

from gpulecture.trace.arguments import constants_of
from gpulecture.trace.block_pointers import restore_block_pointers
from gpulecture.trace.compiling import compiled, pretend_card
from gpulecture.trace.extraction import Project
from gpulecture.trace.jobs import Answer, Job
from gpulecture.trace.refusal import Refusal
from gpulecture.trace.tracing import traced

# A job that is past its time has this long to say which line it is on.
_GRACE = 2


def _too_slow(job: Job) -> Refusal:
    return Refusal(
        f"This did not finish within {job.limits.seconds:g} s. Programs run one at a time, so one that "
        "waits for another never ends. If it is only slow, use smaller `shown:` sizes or raise --time-limit.",
        key="kernel",
    )


def _answer(job: Job) -> Answer:
    def stop(*_: object) -> NoReturn:
        raise _too_slow(job)

    project = Project(job.folder, constants_of(job.plan))
    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, job.limits.seconds)
    try:
        pretend_card(job.capability)
        return compiled(project, job.plan, job.capability) if job.compiles else traced(project, job.plan)
    except Refusal as refusal:
        return Refusal(refusal.message, refusal.file, refusal.line, refusal.key)
    except Exception as error:
        return project.blamed(error, "This cannot be traced", "", "kernel")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@dataclass
class _Child:
    job: Job
    answer: Path
    pid: int = 0
    started: float = 0

    def start(self) -> None:
        self.started, self.pid = time.monotonic(), os.fork()
        if self.pid:
            os.setpgid(self.pid, self.pid)
            return
        try:
            os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
            self.answer.write_bytes(pickle.dumps(_answer(self.job)))
            os._exit(0)
        finally:
            os._exit(1)

    def _fault(self) -> Refusal | None:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        if pages * mmap.PAGESIZE > (limit := self.job.limits.gigabytes) * 1e9:
            return Refusal(
                f"This needs more than {limit:g} GB. Use smaller sizes or raise --memory-limit.", key="kernel"
            )
        return (
            _too_slow(self.job)
            if time.monotonic() - self.started > self.job.limits.seconds + _GRACE
            else None
        )

    def has_ended(self) -> bool:
        ended, status = os.waitpid(self.pid, os.WNOHANG)
        fault = None if ended else self._fault()
        if status:
            fault = Refusal(
                f"Triton or the kernel's file crashed ({os.waitstatus_to_exitcode(status)}).", key="kernel"
            )
        if ended or fault:
            self.kill()
        if fault:
            self.answer.write_bytes(pickle.dumps(fault))
        return bool(ended or fault)

    def kill(self) -> None:
        """With whatever it started, such as the assembler."""
        with suppress(ProcessLookupError, ChildProcessError):
            os.killpg(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)


def _supervise(waiting: Iterator[_Child], workers: int) -> None:
    parent, running = os.getppid(), list[_Child]()
    try:
        while os.getppid() == parent:
            running = [child for child in running if not child.has_ended()]
            while len(running) < workers and (child := next(waiting, None)):
                child.start()
                running.append(child)
            if not running:
                return
            time.sleep(0.01)
    finally:
        for child in running:
            child.kill()


def main() -> None:
    folder, workers = Path(sys.argv[1]), int(sys.argv[2])
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    sys.dont_write_bytecode = True
    restore_block_pointers()
    jobs: list[Job] = pickle.loads((folder / "jobs").read_bytes())
    if sum(job.compiles for job in jobs) > 1:
        triton_key()  # It hashes the whole compiler, which each job would otherwise do again.
    _supervise((_Child(job, folder / f"{index}.answer") for index, job in enumerate(jobs)), workers)


if __name__ == "__main__":
    main()
