"""A job for tests of the worker pool."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Probe:
    library: str | None = None
    cost: float = 1
    fails: bool = False
    memory: int = 0

    def run(self, target):
        print("noise that must not reach the pool's pipe")
        if self.fails:
            raise LookupError("as asked")
        target.write_text(f"{os.getpid()} {os.environ['OPENBLAS_NUM_THREADS']}")
