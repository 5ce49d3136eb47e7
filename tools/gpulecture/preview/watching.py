"""Watches a project's folders, and not its files, so a save by rename counts like any other."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from watchfiles import watch

# A storyboard may lie in a home folder, so the search is bounded, nearest folders first.
_MOST_FOLDERS = 500
_NOT_SOURCES = ("renders", "node_modules", "__pycache__")
_QUIET_MILLISECONDS = 40


@contextmanager
def watching(
    files: Sequence[Path],
    read: Callable[[], Collection[Path]],
    skip: Path,
    report: Callable[[set[Path]], None],
) -> Iterator[None]:
    """Reports saves in and below the folders of `files`, and beside those that `read` gives, from entry on.

    When a folder comes or goes, any file may have, and `files` themselves are reported.
    """
    ready, stop = threading.Event(), threading.Event()
    roots = [file.parent for file in files]

    def folders_read() -> set[Path]:
        return {folder for folder in {file.parent for file in read()} if folder.is_dir()}

    def wanted() -> dict[Path, int]:
        """Each with its inode, since a folder that replaces another needs a watch of its own."""
        return {folder: folder.stat().st_ino for folder in (*folders_below(roots, skip), *folders_read())}

    def follow(polling: bool | None) -> None:
        folders, announced = wanted(), not ready.is_set()
        for changes in watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MILLISECONDS,
            debounce=400,
            rust_timeout=200,
            yield_on_timeout=True,
            stop_event=stop,
            force_polling=polling,
            ignore_permission_denied=True,
        ):
            ready.set()
            paths = {Path(name) for _, name in changes}
            if paths or not announced:
                report(paths if announced else {*paths, *files})
                announced = True
            if any(path in folders or path.is_dir() for path in paths) and wanted() != folders:
                return
            if not folders_read() <= folders.keys():
                return

    def keep_following() -> None:
        polling = None
        while not stop.is_set():
            try:
                follow(polling)
            except FileNotFoundError:
                stop.wait(0.2)
            except (OSError, RuntimeError):  # The system has no watches left to give.
                polling = True
                stop.wait(0.2)

    thread = threading.Thread(target=keep_following, daemon=True)
    thread.start()
    try:
        ready.wait(5)
        yield
    finally:
        stop.set()
        thread.join()


def folders_below(roots: Collection[Path], skip: Path) -> list[Path]:
    found = list(dict.fromkeys(roots))
    for folder in found:
        with suppress(OSError):
            found += [
                path
                for path in sorted(folder.iterdir())
                if path.is_dir() and not path.is_symlink() and path != skip
                if not path.name.startswith(".") and path.name not in _NOT_SOURCES
            ][: max(0, _MOST_FOLDERS - len(found))]
    return found
