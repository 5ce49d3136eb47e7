"""The output folder: knows which of its files are up to date, and replaces them together."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from gpulecture.jobs.files import checksum, writing_to
from gpulecture.problems import BuildError, Place, Problem

VIDEO = "lecture.mp4"
MANIFEST = "manifest.json"
_CAPTIONS = (".srt", ".vtt")
_EXPORT = "export"
_CHAPTER_FILE = re.compile(r"chapters/\d+-[^/\\]+\.mp4")


@dataclass(frozen=True)
class _Receipt:
    """`recipe` stands for all that went into a file. An unchanged `stamp` saves reading it through.

    The recipe is empty while the file is being replaced.
    """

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

    @property
    def export_recipe(self) -> str:
        """Stands for the render that is in the folder now."""
        render = [self._receipts[name].checksum for name in (VIDEO, MANIFEST) if name in self._receipts]
        return " ".join([_EXPORT, *render])

    def older_exports(self) -> list[str]:
        """The files and folders that were exported from an earlier render."""
        older = {
            name.partition("/")[0]
            for name, receipt in self._receipts.items()
            if receipt.recipe.startswith(_EXPORT)
            and receipt.recipe != self.export_recipe
            and (self.folder / name).exists()
        }
        return sorted(older)

    def is_current(self, name: str, recipe: str) -> bool:
        if name not in self._receipts or self._receipts[name].recipe != recipe:
            return False
        return self._may_be_corrected(name) or self._is_intact(name)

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

    def publish(self) -> list[Problem]:
        """Puts the staged files in place. Returns a warning for each file of the user's that had to move."""
        if not self._staged:
            return []
        arriving = {}
        for name, (recipe, path) in self._staged.items():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
            receipt = _Receipt(recipe, checksum(path))
            if self._may_be_corrected(name) and self._receipts[name].checksum == receipt.checksum:
                self._receipts[name] = receipt
            else:
                arriving[name] = receipt
                _require_replaceable(self.folder / name)
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        warnings = [self.set_aside(name) for name in arriving if self._is_users(name, arriving[name])]
        for name in arriving.keys() & self._receipts.keys():
            self._receipts[name] = replace(self._receipts[name], recipe="")
        self._save()
        # The manifest leaves first and arrives last: a kill in between leaves none, and never a wrong one.
        if MANIFEST in arriving:
            (self.folder / MANIFEST).unlink(missing_ok=True)
        for name in sorted(arriving, key=lambda name: name == MANIFEST):
            self._staged[name][1].replace(self.folder / name)
            self._receipts[name] = replace(arriving[name], stamp=self._stamp(name))
        self._staged.clear()
        self._save()
        return warnings

    def set_aside(self, name: str) -> Problem:
        path = self.folder / name
        names = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
        kept = next(each for each in names if not os.path.lexists(each))
        path.rename(kept)
        message = f"The file that was here was not as gpulecture wrote it, so it is kept as {kept.name}."
        return Problem(Place(str(path)), message, "warning")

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

    def _may_be_corrected(self, name: str) -> bool:
        """Captions stay as the user left them for as long as ours would not change."""
        published = name in self._receipts and bool(self._receipts[name].recipe)
        return published and name.endswith(_CAPTIONS) and (self.folder / name).is_file()

    def _is_users(self, name: str, arriving: _Receipt) -> bool:
        """Whether replacing this file would lose something that we cannot make again."""
        path = self.folder / name
        if not path.exists() or (name in self._receipts and self._is_intact(name)):
            return False
        return path.is_dir() or checksum(path) != arriving.checksum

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


def _require_replaceable(path: Path) -> None:
    """Windows refuses to rename an open file, even to its own name. Elsewhere this does nothing."""
    try:
        with suppress(FileNotFoundError):
            path.rename(path)
    except PermissionError as error:
        raise BuildError(
            f"Cannot replace {path} ({error.strerror}). If a player or editor has it open, close that "
            "and run this again. Nothing has been replaced."
        ) from error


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
