"""Where storyboard files lie."""

import os
import unicodedata
from functools import reduce
from pathlib import Path

LECTURE = "lecture.yaml"
STARTER = "starter.yaml"
SCHEMA = "schema/storyboard.json"
YAML_SUFFIXES = (".yaml", ".yml")
_PACKAGE = Path(__file__).resolve().parents[1]


def packaged_storyboard() -> Path:
    """The folder that ships with gpulecture. A checkout's own comes first: an installed copy goes stale."""
    checkout = _PACKAGE.parents[1]
    if _PACKAGE.parent.name == "tools" and (checkout / "storyboard").is_dir():
        return checkout / "storyboard"
    return _PACKAGE / "packaged_storyboard"


def storyboard_file(path: Path | None) -> Path:
    """The file that a command's STORYBOARD argument means. A folder stands for the lecture in it."""
    if path is None:
        return _lecture_in(Path("storyboard")) or packaged_storyboard() / LECTURE
    if not path.is_dir():
        return path
    return _lecture_in(path, path / "storyboard") or path / LECTURE


def _lecture_in(*folders: Path) -> Path | None:
    exact = [folder / LECTURE for folder in folders if (folder / LECTURE).exists()]
    alike = [path for folder in folders for path in yaml_namesakes(folder, Path(LECTURE).stem)]
    return next(iter(exact + alike), None)


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` stays in `folder` once `..` and symbolic links are followed."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):
        return False


def shown(path: Path) -> str:
    """A path as messages give it: from the working folder, where it is below that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def yaml_files(project: Path, folder: str) -> list[Path]:
    """Those in one of the project's folders, as `.yaml` or `.yml` and in any letter case."""
    path = reduce(child, Path(folder).parts, project)
    names = [name for name in names_in(path) if not name.startswith(".")]
    return [path / name for name in names if name.lower().endswith(YAML_SUFFIXES)]


def yaml_namesakes(project: Path, name: str) -> list[Path]:
    """The files that a name without a suffix, such as `themes/dark`, may mean."""
    folder, _, stem = name.rpartition("/")
    return [path for path in yaml_files(project, folder) if _folded(path.stem) == _folded(stem)]


def child(folder: Path, name: str) -> Path:
    """Found alike on every system, whatever it does with letter case and accents."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = [each for each in names_in(folder) if _folded(each) == _folded(name)]
    return folder / (alike[0] if len(alike) == 1 else name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir())
    except (OSError, ValueError):
        return []
