"""Three workers that stay warm: one that draws only what is urgent, one that draws ahead, and a speaker."""

from collections.abc import Sequence
from queue import SimpleQueue
from typing import Any

from gpulecture.jobs.cached import WarmUp
from gpulecture.jobs.executor import Job, Library, Outcome, Task
from gpulecture.jobs.pool import Worker
from gpulecture.jobs.runner import Order
from gpulecture.jobs.sentence_job import SentenceJob
from gpulecture.preview.pending import PendingRunner
from gpulecture.preview.warming import Warming
from gpulecture.speech.jobs import SpeechJob
from gpulecture.speech.voices import Voice

_ROLES: dict[Library | None, tuple[str, ...]] = {
    "manim": ("urgent", "ahead"),
    "piper": ("speaker",),
    None: ("speaker", "urgent", "ahead"),
}


class Workers:
    """Each job's end arrives in `events`, to be passed to `finish`."""

    def __init__(self, runner: PendingRunner, events: "SimpleQueue[Any]") -> None:
        self._runner, self._events = runner, events
        self._workers: dict[str, Worker] = {}
        self._busy: dict[Worker, Order | None] = {}
        self._voice: Voice | None = None

    @property
    def busy(self) -> bool:
        return bool(self._busy)

    def warm_up(self, voice: Voice | None) -> None:
        """Loads the libraries and the voice now, so that the first edit need not wait for them."""
        for role in _ROLES["manim"]:
            if role not in self._workers:
                self._warm(role, WarmUp())
        if voice is not None and voice != self._voice and self._is_free("speaker"):
            self._voice = voice
            self._warm("speaker", SentenceJob(SpeechJob(("Ready.",), voice)))

    def assign(self, orders: Sequence[Order], *, urgent: bool) -> None:
        """Starts the first orders that free workers can take."""
        for order in orders:
            roles = [role for role in _ROLES[order.job.library] if urgent or role != "urgent"]
            role = next(filter(self._is_free, roles), None)
            if role and all(other is None or other.key != order.key for other in self._busy.values()):
                self._start(role, Task(order.job, self._runner.target(order), order.name), order)

    def finish(self, worker: Worker, outcome: Outcome) -> None:
        if order := self._busy.pop(worker):
            self._runner.record(order, outcome[1])

    def disown(self) -> None:
        """Whatever the jobs under way give is passed over."""
        self._busy = dict.fromkeys(self._busy)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.stop()

    def _is_free(self, role: str) -> bool:
        return self._workers.get(role) not in self._busy

    def _warm(self, role: str, job: Job) -> None:
        self._start(role, Task(Warming(job), self._runner.workspace / "warm-up", "starting"), None)

    def _start(self, role: str, task: Task, order: Order | None) -> None:
        if role in self._workers and not self._workers[role].alive:
            self._workers.pop(role).stop()
        if role not in self._workers:
            self._workers[role] = Worker()
        self._busy[self._workers[role]] = order
        self._workers[role].start(task, self._events)
