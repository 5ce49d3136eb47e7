"""The output folder: knows which of its files are up to date, and replaces them together."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from gpulecture.jobs.files import checksum, writing_to

VIDEO = "lecture.mp4"
MANIFEST = "manifest.json"
_CHAPTER_FILE = re.compile(r"chapters/\d+-[^/\\]+\.mp4")


@dataclass(frozen=True)
class _Receipt:
    """`recipe` stands for all that went into a file. An unchanged `stamp` saves reading it through."""

    recipe: str
    checksum: str
    stamp: str = ""


class Outputs:
    """Files are named relative to the folder, with forward slashes."""

    def __init__(self, folder: Path, private: Path) -> None:
        self.folder = folder
        self._staging = private / "unfinished"
        self._ledger = private / "receipts.json"
        self._staged: dict[str, tuple[str, Path]] = {}
        try:
            recorded = json.loads(self._ledger.read_bytes())
            self._receipts = {name: _Receipt(**fields) for name, fields in recorded.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self._receipts = {}

    def is_current(self, name: str, recipe: str) -> bool:
        return name in self._receipts and self._receipts[name].recipe == recipe and self._is_intact(name)

    def is_altered(self, name: str) -> bool:
        return name in self._receipts and not self._is_intact(name)

    def stage(self, name: str, recipe: str) -> Path:
        """Where to write a file that `publish` will put in place."""
        self._staging.mkdir(exist_ok=True)
        path = self._staging.absolute() / f"{len(self._staged)}.part"
        self._staged[name] = recipe, path
        return path

    def is_changing(self, name: str) -> bool:
        """Whether a staged file is other than the one last published under its name."""
        earlier = self._receipts.get(name)
        return name in self._staged and (earlier is None or earlier.recipe != self._staged[name][0])

    def publish(self) -> None:
        if not self._staged:
            return
        for name, (recipe, path) in self._staged.items():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
            self._receipts[name] = _Receipt(recipe, checksum(path))
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self._save()
        # The manifest leaves first and arrives last: a kill in between leaves none, and never a wrong one.
        if MANIFEST in self._staged:
            (self.folder / MANIFEST).unlink(missing_ok=True)
        for name in sorted(self._staged, key=lambda name: name == MANIFEST):
            self._staged.pop(name)[1].replace(self.folder / name)
            self._receipts[name] = replace(self._receipts[name], stamp=self._stamp(name))
        self._save()

    def remove_chapters_except(self, wanted: Iterable[str]) -> None:
        self.remove_except(_CHAPTER_FILE, wanted)

    def remove_except(self, pattern: re.Pattern[str], wanted: Iterable[str]) -> None:
        """Only files that were published here, and that nobody has altered since."""
        stale = set(filter(pattern.fullmatch, self._receipts)) - set(wanted)
        for name in stale:
            if self._is_intact(name):
                (self.folder / name).unlink()
            del self._receipts[name]
        if stale:
            self._save()

    def discard_staged(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)

    def _is_intact(self, name: str) -> bool:
        receipt = self._receipts[name]
        with suppress(OSError):
            return self._stamp(name) == receipt.stamp or checksum(self.folder / name) == receipt.checksum
        return False

    def _stamp(self, name: str) -> str:
        status = (self.folder / name).stat()
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    def _save(self) -> None:
        draft = self._ledger.with_suffix(".part")
        draft.write_text(json.dumps({name: asdict(each) for name, each in self._receipts.items()}), "utf-8")
        draft.replace(self._ledger)


@contextmanager
def open_outputs(folder: Path) -> Iterator[Outputs]:
    """One render at a time has the folder; a second waits for it."""
    private = folder / ".gpulecture"
    lock = FileLock(private / "lock")
    with writing_to(folder, "choose another `--out`"):
        private.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another render that is writing to {folder}", file=sys.stderr, flush=True)
            lock.acquire()
        outputs = Outputs(folder, private)
        outputs.discard_staged()
        try:
            yield outputs
        finally:
            outputs.discard_staged()
            lock.release()
