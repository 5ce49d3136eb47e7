"""Keeps the last good script, and reads again only what a save may have changed."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.kinds import load_scene_files
from gpulecture.storyboard.loading import load_script
from gpulecture.storyboard.paths import shown
from gpulecture.storyboard.script import Script
from gpuscenes.chapter.plugins import scene_files

_SUFFIXES = {".yaml", ".yml", ".wav", ".flac", ".mp3", ".m4a", ".ttf", ".otf", ".onnx", ".json"}


class Source:
    """While there are `mistakes`, `script` is an earlier version's, or None if none was ever good.

    `files` are those that it was read from.
    """

    def __init__(self, path: Path, gpu: str | None, settings: Sequence[str]) -> None:
        self.path, self._gpu, self._settings = path, gpu, settings
        self.script: Script | None = None
        self.mistakes: Sequence[Problem] = ()
        self.files: frozenset[Path] = frozenset()
        self._chapter_files: dict[Path, str] = {}
        self._unread: set[Path] = set()
        self._scene_paths = [Path(file.path) for file in scene_files()]
        self.scene_files = {path.resolve() for path in self._scene_paths}

    @property
    def drawable(self) -> bool:
        """Not once a scene file has changed under it: its parameters belong to code that is gone."""
        return self.script is not None and self._unread.isdisjoint(self.scene_files)

    def concerns(self, file: Path) -> bool:
        """Any file may be the one that a mistake misses, but for an editor's swap files and backups."""
        wanted = bool(self.mistakes) or file.suffix.lower() in _SUFFIXES
        scrap = file.name.startswith((".", "#")) or file.name.endswith("~")
        return (wanted and not scrap) or file in {self.path.resolve(), *self.scene_files, *self.files}

    def is_newer(self, file: str) -> bool:
        """Whether a file has been saved since `script` was read."""
        return Path(file).resolve() in self._unread

    def reload(self, saved: Collection[Path]) -> bool:
        """Says whether there is a new script. Chapters that were not read again stay the same objects."""
        self._unread.update(saved)
        try:
            if not self._unread.isdisjoint(self.scene_files):
                load_scene_files(self._scene_paths)
            self.script = self._with_chapters_reread() or self._load()
        except InputError as error:
            self.mistakes = error.problems
        except Exception as error:  # A scene's bug, or a file that vanished: the next save may mend it.
            self.mistakes = [Problem(Place(shown(self.path)), f"{type(error).__name__}: {error}")]
        else:
            self.mistakes = ()
            self._unread.clear()
            self.files = frozenset(file.resolve() for file in self.script.files)
            files = {Path(chapter.place.file).resolve(): chapter.id for chapter in self.script.chapters}
            self._chapter_files = {file: name for file, name in files.items() if file != self.path.resolve()}
        return not self.mistakes

    def _load(self, chapters: Sequence[str] = ()) -> Script:
        return load_script(self.path, gpu=self._gpu, settings=self._settings, chapters=chapters)

    def _with_chapters_reread(self) -> Script | None:
        """None where more than those chapters may have changed, or where a full reading must name a fault."""
        if self.script is None or not self._unread or not self._unread <= self._chapter_files.keys():
            return None
        with suppress(InputError):
            part = self._load([self._chapter_files[file] for file in self._unread])
            fresh = {(each.id, each.number, each.place.file): each for each in part.chapters}
            chapters = [
                fresh.pop((each.id, each.number, each.place.file), each) for each in self.script.chapters
            ]
            if not fresh:
                files = {chapter.place.file for chapter in part.chapters}
                problems = [each for each in self.script.problems if each.place.file not in files]
                problems += [each for each in part.problems if each.place.file in files]
                read = self.script.files | part.files
                return replace(self.script, chapters=tuple(chapters), problems=tuple(problems), files=read)
        return None
