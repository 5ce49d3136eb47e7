"""Measures the cache, and removes the entries that have gone unused for longest."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gpulecture.jobs.cache import SHELVES, Cache
from gpulecture.problems import BuildError

_SECONDS_PER_DAY = 86_400


@dataclass(frozen=True)
class Entry:
    shelf: str
    path: Path
    size: int
    last_used: float


def inventory(cache: Cache) -> list[Entry]:
    """Most recently used first."""
    entries = []
    for shelf in SHELVES:
        for path in cache.entries(shelf):
            with suppress(FileNotFoundError):
                status = path.stat()
                entries.append(Entry(shelf, path, status.st_size, status.st_mtime))
    return sorted(entries, key=lambda entry: -entry.last_used)


def prune(cache: Cache, *, days: float | None, size: float | None) -> list[Entry]:
    """Keeps the newest entries that were used within `days` and fit in `size` bytes. Returns the rest."""
    if cache.sweep():
        raise BuildError(f"Another gpulecture command is using {cache.root}. Clean it when that one ends.")
    now = time.time()
    removed = []
    total = 0
    for entry in inventory(cache):
        total += max(1, entry.size)
        too_old = days is not None and now - entry.last_used > days * _SECONDS_PER_DAY
        if too_old or (size is not None and total > size):
            entry.path.unlink(missing_ok=True)
            removed.append(entry)
    for folder in {entry.path.parent for entry in removed}:
        with suppress(OSError):  # It still holds something.
            folder.rmdir()
    return removed
