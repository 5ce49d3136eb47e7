"""What two machines must have in common to draw the same frames."""

import threading
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias, get_args

from gpulecture.jobs.code_digests import DRAWING_LIBRARIES, library_version
from gpulecture.storyboard.kinds import load_environment_scenes
from gpumodel.digest import digest
from gpuscenes.chapter.plugins import own_modules, own_source
from gpuscenes.chapter.registry import is_own
from gpuscenes.fonts import Face, font_path

Installation: TypeAlias = dict[str, str | None]

_PACKAGES = ("gpulecture", "gpuscenes", "gpumodel")
_loading = threading.Lock()


def installation() -> Installation:
    """Read afresh, since a Dask worker outlives edits to the code."""
    return {
        "gpulecture's code": digest([_code(package) for package in _PACKAGES]),
        "the fonts": digest([font_path(face).read_bytes().hex() for face in get_args(Face)]),
        **{library: library_version(library) for library in (*DRAWING_LIBRARIES, "piper-tts")},
    }


def kind_versions(kinds: Iterable[str]) -> Installation:
    """Those of these scene kinds that come from outside the package."""
    return {f"the scene kind `{kind}`": digest(own_source(kind)) for kind in kinds if is_own(kind)}


def worker_installation() -> Installation:
    """With every outside kind that this worker's owner has given it."""
    with _loading:
        load_environment_scenes()
        return installation() | kind_versions(own_modules())


def differences(ours: Installation, theirs: Installation) -> list[str]:
    return [part for part in ours if ours[part] != theirs.get(part)]


def _code(package: str) -> list[tuple[str, str]]:
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    folder = Path(spec.origin).parent
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.py")}
    # Only a wheel has the measuring script here, and no job runs it.
    return [
        (name, files[name].read_text("utf-8")) for name in sorted(files) if not name.startswith("measure/")
    ]
