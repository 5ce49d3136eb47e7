"""Notes the files that loading reads, so that a preview can watch them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_LISTENERS: ContextVar[tuple[set[Path], ...]] = ContextVar("listeners", default=())


@contextmanager
def files_read() -> Iterator[set[Path]]:
    """The absolute paths read within the block. They are there even if loading fails."""
    files: set[Path] = set()
    token = _LISTENERS.set((*_LISTENERS.get(), files))
    try:
        yield files
    finally:
        _LISTENERS.reset(token)


def note_read(path: Path) -> None:
    for files in _LISTENERS.get():
        files.add(path.absolute())
