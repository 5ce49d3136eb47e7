"""Gets the results of jobs: from the cache, or else by running them."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gpulecture.jobs.cache import Cache
from gpulecture.jobs.cached import CachedJob
from gpulecture.jobs.executor import Executor, Outcome, Task
from gpulecture.jobs.progress import progress
from gpulecture.problems import BuildError, InputError, Place
from gpuscenes.spec import SceneError


@dataclass(frozen=True, eq=False)
class Order:
    """A job, with the words and the place in the storyboard by which its failure is reported."""

    job: CachedJob
    name: str
    place: Place | None = None

    @cached_property
    def key(self) -> str:
        return self.job.key


class JobRunner:
    def __init__(self, cache: Cache, executor: Executor, workspace: Path) -> None:
        self.cache = cache
        self.executor = executor
        self.workspace = workspace
        self._results: dict[str, Path] = {}

    def __getitem__(self, order: Order) -> Path:
        """The result of an order that has been found or made."""
        return self._results[order.key]

    def missing(self, orders: Sequence[Order], *, thorough: bool = True) -> list[Order]:
        """Those with no sound cache entry. Results that will be read need a `thorough` look."""
        lacking = []
        for order in orders:
            if found := self.cache.find(order.job.shelf, order.key, thorough=thorough):
                self._results[order.key] = found
            else:
                lacking.append(order)
        return lacking

    def make(self, title: str, orders: Sequence[Order], beside: Sequence[Task] = ()) -> None:
        """Stops at the first failure."""
        with closing(self.attempt(title, orders, beside)) as failures:
            for order, error in failures:
                raise explained(error, order.name, order.place)

    def attempt(
        self, title: str, orders: Sequence[Order], beside: Sequence[Task] = ()
    ) -> Generator[tuple[Order, Exception], None, None]:
        """Runs each distinct job once, caches each result as it arrives, and yields the failures."""
        by_key: dict[str, list[Order]] = {}
        for order in orders:
            by_key.setdefault(order.key, []).append(order)
        tasks = {
            Task(order.job, self.workspace / f"{key}.part", order.name): order
            for key, (order, *_) in by_key.items()
        }
        with self.cache.guarded(), closing(run_tasks(self.executor, title, [*tasks, *beside])) as outcomes:
            for task, error in outcomes:
                if task not in tasks:
                    continue
                order = tasks[task]
                if error is None:
                    self._results[order.key] = self.cache.keep(order.job.shelf, order.key, task.target)
                elif isinstance(error, OSError):
                    raise error
                else:
                    yield from ((twin, error) for twin in by_key[order.key])


@contextmanager
def open_runner(executor: Executor) -> Iterator[JobRunner]:
    cache = Cache()
    with cache.workspace() as workspace:
        yield JobRunner(cache, executor, workspace)


def run_tasks(executor: Executor, title: str, tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
    """Longest first, so that no core is left waiting for one long job at the end."""
    if not tasks:
        return
    ordered = sorted(tasks, key=lambda task: -task.job.cost)
    with (
        progress(title, [task.job.cost for task in tasks]) as advance,
        closing(executor.run(ordered)) as outcomes,
    ):
        for task, error in outcomes:
            if error is None:
                advance(task.job.cost)
            yield task, error


def explained(error: Exception, name: str, place: Place | None = None) -> Exception:
    """A job's failure as an error that the command line reports without a traceback of its own."""
    if isinstance(error, InputError | BuildError | OSError):
        return error
    cause = error.cause if isinstance(error, SceneError) else error
    message = f"Failed while {name}: {cause}"
    return BuildError(f"{place}: {message}" if place else message)
