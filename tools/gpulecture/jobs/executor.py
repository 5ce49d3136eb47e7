"""What a job is, and what it takes to run some."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

Library = Literal["manim", "piper"]


class Job(Protocol):
    """A plain value that pickles and shares no state."""

    @property
    def library(self) -> Library | None:
        """The large library that it loads. No process is given both."""

    @property
    def cost(self) -> float:
        """Rough seconds of work, for ordering jobs and for telling the time left."""

    def run(self, target: Path) -> None:
        """Writes the result to `target`. A failure may leave part of one there."""


@dataclass(frozen=True, eq=False)
class Task:
    """`name` completes "while ...", as in "drawing beat 3 of chapter `hbm`"."""

    job: Job
    target: Path
    name: str


Outcome = tuple[Task, Exception | None]


class Executor(Protocol):
    @property
    def width(self) -> int:
        """How many jobs it runs at once."""

    def run(self, tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
        """Starts tasks in order, and yields each as it ends. Closing the generator abandons the rest."""


class InProcess:
    """Saves a worker's start-up where there is one job to do."""

    width = 1

    def run(self, tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
        for task in tasks:
            try:
                task.job.run(task.target)
            except Exception as error:
                yield task, error
            else:
                yield task, None
