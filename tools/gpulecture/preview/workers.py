"""Three workers that stay warm: one that draws only what is urgent, one that draws ahead, and a speaker."""

from collections.abc import Sequence
from queue import SimpleQueue
from typing import Any

from gpulecture.jobs.cached import WarmUp
from gpulecture.jobs.executor import Job, Library, Outcome, Task
from gpulecture.jobs.pool import Worker
from gpulecture.jobs.runner import Order
from gpulecture.jobs.sentence_job import SentenceJob
from gpulecture.preview.pending import Ledger
from gpulecture.preview.warming import Warming
from gpulecture.speech.jobs import SpeechJob
from gpulecture.speech.voices import Voice

_POSTS: dict[Library | None, tuple[str, ...]] = {
    "manim": ("urgent", "ahead"),
    "piper": ("speaker",),
    None: ("speaker", "urgent", "ahead"),
}


class Crew:
    """Each job's end arrives in `events`, to be passed to `finish`."""

    def __init__(self, ledger: Ledger, events: "SimpleQueue[Any]") -> None:
        self._ledger, self._events = ledger, events
        self._workers: dict[str, Worker] = {}
        self._busy: dict[Worker, Order | None] = {}
        self._voice: Voice | None = None

    @property
    def busy(self) -> bool:
        return bool(self._busy)

    def warm_up(self, voice: Voice | None) -> None:
        """Loads the libraries and the voice now, so that the first edit need not wait for them."""
        for post in _POSTS["manim"]:
            if post not in self._workers:
                self._warm(post, WarmUp())
        if voice is not None and voice != self._voice and self._is_free("speaker"):
            self._voice = voice
            self._warm("speaker", SentenceJob(SpeechJob(("Ready.",), voice)))

    def assign(self, orders: Sequence[Order], *, urgent: bool) -> None:
        """Starts the first orders that free workers can take."""
        for order in orders:
            posts = [post for post in _POSTS[order.job.library] if urgent or post != "urgent"]
            post = next(filter(self._is_free, posts), None)
            if post and all(other is None or other.key != order.key for other in self._busy.values()):
                self._start(post, Task(order.job, self._ledger.target(order), order.name), order)

    def finish(self, worker: Worker, outcome: Outcome) -> None:
        if order := self._busy.pop(worker):
            self._ledger.record(order, outcome[1])

    def close(self) -> None:
        for worker in self._workers.values():
            worker.stop()

    def _is_free(self, post: str) -> bool:
        return self._workers.get(post) not in self._busy

    def _warm(self, post: str, job: Job) -> None:
        self._start(post, Task(Warming(job), self._ledger.workspace / "warm-up", "starting"), None)

    def _start(self, post: str, task: Task, order: Order | None) -> None:
        if post in self._workers and not self._workers[post].alive:
            self._workers.pop(post).stop()
        if post not in self._workers:
            self._workers[post] = Worker()
        self._busy[self._workers[post]] = order
        self._workers[post].start(task, self._events)
