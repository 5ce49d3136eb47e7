"""Two warp groups that each alternate products, on the tensor cores, with a softmax, on the lanes."""

from dataclasses import dataclass
from typing import Literal

GROUPS = 2


@dataclass(frozen=True)
class Job:
    """Times are in units of one group's products, when it has the tensor cores to itself."""

    group: int
    work: Literal["products", "softmax"]
    start: float
    stop: float


def in_step(softmax: float, turns: int) -> tuple[Job, ...]:
    """Both do the same thing at once, and so each at half speed."""
    jobs, now = list[Job](), 0.0
    for _ in range(turns):
        middle, end = now + GROUPS, now + GROUPS * (1 + softmax)
        for group in range(GROUPS):
            jobs += [Job(group, "products", now, middle), Job(group, "softmax", middle, end)]
        now = end
    return tuple(jobs)


def staggered(softmax: float, turns: int) -> tuple[Job, ...]:
    """Each unit serves one group at a time."""
    jobs, ready, tensor_cores, lanes = list[Job](), [0.0] * GROUPS, 0.0, 0.0
    for turn in range(turns * GROUPS):
        group = turn % GROUPS
        start = max(ready[group], tensor_cores)
        tensor_cores = start + 1
        begins = max(tensor_cores, lanes)
        ready[group] = lanes = begins + softmax
        jobs += [Job(group, "products", start, tensor_cores), Job(group, "softmax", begins, lanes)]
    return tuple(jobs)


def tensor_share(jobs: tuple[Job, ...]) -> float:
    """How busy the tensor cores are, once the pattern has settled."""
    *_, before, last = (job.stop for job in jobs if job.group == 0 and job.work == "softmax")
    return GROUPS / (last - before)
