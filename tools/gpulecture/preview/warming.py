"""A worker's first job."""

import gc
from dataclasses import dataclass
from pathlib import Path

from gpulecture.jobs.executor import Job, Library


@dataclass(frozen=True)
class Warming:
    """Runs a job for what it loads. The collection after each later job then passes all of that over."""

    job: Job
    cost = 0.0

    @property
    def library(self) -> Library | None:
        return self.job.library

    def run(self, target: Path) -> None:
        gc.disable()
        try:
            self.job.run(target)
        finally:
            gc.freeze()
            gc.enable()
