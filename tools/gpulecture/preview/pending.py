"""A runner that never waits, so that the build's own steps can say what they still need."""

from collections.abc import Collection, Generator, Sequence
from contextlib import suppress
from pathlib import Path

from gpulecture.jobs.cache import Cache
from gpulecture.jobs.executor import InProcess, Task
from gpulecture.jobs.runner import JobRunner, Order
from gpulecture.preview.jobs import GALLERY
from gpulecture.problems import BuildError


class Unmade(Exception):
    """Ask again when these orders have been run."""

    def __init__(self, orders: Sequence[Order]) -> None:
        self.orders = orders


class PendingRunner(JobRunner):
    def __init__(self, cache: Cache, workspace: Path) -> None:
        super().__init__(cache, InProcess(), workspace)
        self.gallery = workspace / GALLERY
        self.failures: dict[str, Exception] = {}
        self._gallery_names: dict[str, list[str]] = {}
        self.reset()

    @property
    def lost(self) -> bool:
        """Whether the cache, which holds the gallery, has been removed."""
        return not self.gallery.is_dir()

    def reset(self) -> None:
        with self.cache.guarded():
            self.gallery.mkdir(parents=True, exist_ok=True)
        self.failures.clear()

    def attempt(
        self, title: str, orders: Sequence[Order], beside: Sequence[Task] = ()
    ) -> Generator[tuple[Order, Exception], None, None]:
        if untried := [order for order in orders if order.key not in self.failures]:
            raise Unmade(untried)
        yield from ((order, self.failures[order.key]) for order in orders)

    def gallery_files(self, order: Order) -> list[str]:
        """The gallery's files for an order."""
        names = self._gallery_names.get(order.key)
        if names is None or not all((self.gallery / name).exists() for name in names):
            self.make("", [order])
        return self._gallery_names[order.key]

    def target(self, order: Order) -> Path:
        return self.workspace / f"{order.key}.part"

    def record(self, order: Order, error: Exception | None) -> None:
        target = self.target(order)
        try:
            with self.cache.guarded():
                if error is not None:
                    self.failures[order.key] = error
                elif order.job.shelf == GALLERY:
                    self._gallery_names[order.key] = target.read_text("utf-8").split()
                else:
                    self.cache.keep(order.job.shelf, order.key, target)
                target.unlink(missing_ok=True)
        except BuildError as refusal:
            self.failures[order.key] = refusal

    def clear_gallery(self, but: Collection[str]) -> None:
        for path in self.gallery.glob("*"):
            if path.name not in but:
                with suppress(OSError):  # Windows keeps a file that is being served. The next save takes it.
                    path.unlink()
