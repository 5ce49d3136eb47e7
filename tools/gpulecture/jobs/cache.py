"""Finished results, by key.

An entry is one file, `<shelf>/<2 digits of key>/<key>-<checksum><suffix>`, that arrives by a rename.
So it is whole or absent, shows its own damage, and needs no lock between renders.
"""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from gpulecture.jobs.files import checksum, writing_to

SHELVES = {"surveys": ".json", "speech": ".pcm", "clips": ".mp4", "soundtracks": ".m4a"}
_KEY = "[0-9a-f]{32,64}"


class Cache:
    def __init__(self, root: Path | None = None) -> None:
        chosen = root or os.environ.get("GPULECTURE_CACHE") or user_cache_path("gpulecture", appauthor=False)
        self.root = Path(chosen).expanduser().absolute()
        self._unfinished = self.root / "unfinished"

    def guarded(self) -> AbstractContextManager[None]:
        return writing_to(self.root, "point GPULECTURE_CACHE at another folder")

    def find(self, shelf: str, key: str, *, thorough: bool = True) -> Path | None:
        """The entry, if it is sound. Unless `thorough`, only its length is examined."""
        for path in (self.root / shelf / key[:2]).glob("*"):
            if not path.name.startswith(f"{key}-"):
                continue
            recorded = path.stem.removeprefix(f"{key}-")
            with suppress(OSError):
                if checksum(path) == recorded if thorough else recorded.startswith(f"{path.stat().st_size}-"):
                    with suppress(PermissionError):
                        os.utime(path)  # `clean` goes by last use.
                    return path
        return None

    def keep(self, shelf: str, key: str, finished: Path) -> Path:
        path = self.root / shelf / key[:2] / f"{key}-{checksum(finished)}{SHELVES[shelf]}"
        path.parent.mkdir(parents=True, exist_ok=True)
        return finished.replace(path)

    def entries(self, shelf: str) -> list[Path]:
        """Only files that `keep` could have named, since the folder may hold other things."""
        ours = re.compile(rf"{_KEY}-\d+-[0-9a-f]{{8}}{re.escape(SHELVES[shelf])}")
        return [
            path
            for path in (self.root / shelf).glob("??/*")
            if ours.fullmatch(path.name) and path.name.startswith(path.parent.name) and path.is_file()
        ]

    @contextmanager
    def workspace(self) -> Iterator[Path]:
        """A folder for results in progress. Its lock tells other runs that its owner is alive."""
        folder = self._unfinished / f"run-{uuid.uuid4().hex}"
        lock = FileLock(folder.with_suffix(".lock"))
        try:
            with self.guarded():
                self._unfinished.mkdir(parents=True, exist_ok=True)
                self.sweep()
                lock.acquire()
                folder.mkdir()
            yield folder
        finally:
            _discard(folder, lock)

    def sweep(self) -> int:
        """Removes what killed runs left behind, and returns the number of runs that are alive."""
        alive = 0
        for folder in self._unfinished.glob("run-*"):
            if re.fullmatch(f"run-{_KEY}", folder.name):
                lock = FileLock(folder.with_suffix(".lock"))
                try:
                    lock.acquire(blocking=False)
                except (Timeout, PermissionError):
                    alive += 1
                else:
                    _discard(folder, lock)
        return alive


def _discard(workspace: Path, lock: FileLock) -> None:
    shutil.rmtree(workspace, ignore_errors=True)
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
