"""Progress and time left, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 15


def clock(seconds: float) -> str:
    """As in `04:07` and `1:04:07`, rounded down."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute:02}:{second:02}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@contextmanager
def progress(title: str, costs: Sequence[float]) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the cost of each job that ends."""
    started = time.monotonic()
    total, done = sum(costs), 0.0
    with (_bar if sys.stderr.isatty() else _lines)(title) as show:

        def advance(cost: float) -> None:
            nonlocal done
            done += cost
            if done:
                left = (time.monotonic() - started) * max(0, total - done) / done
                show(done / total, f"{clock(left)} left")

        yield advance


@contextmanager
def _bar(title: str) -> Iterator[Callable[[float, str], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(
        *columns, "{task.fields[left]}", console=Console(stderr=True), refresh_per_second=2
    ) as display:
        row = display.add_task(title, total=1, left="")
        yield lambda share, left: display.update(row, completed=share, left=left)


@contextmanager
def _lines(title: str) -> Iterator[Callable[[float, str], None]]:
    print(title, file=sys.stderr, flush=True)
    last = time.monotonic()

    def show(share: float, left: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{title}: {share:.0%}, {left}", file=sys.stderr, flush=True)

    yield show
