"""The scene kinds that a storyboard may name: packaged, installed, or given with `--scenes`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from gpulecture.problems import Place, Problem
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader, known_name
from gpumodel.errors import suggestion
from gpuscenes.chapter.plugins import KindError, SceneFile, kind_name
from gpuscenes.chapter.registry import kind_packages, packaged_kinds, scene_kind, use_scene_files
from gpuscenes.kind import SceneKind

SCENES_VARIABLE = "GPULECTURE_SCENES"


def load_scene_files(paths: Iterable[Path]) -> None:
    """Runs these Python files, and offers their kinds from now on."""
    reader = Reader()
    files: dict[str, SceneFile] = {}
    for file in filter(None, (_read(reader, path) for path in paths)):
        if files.setdefault(file.name, file).source != file.source:
            message = f"{files[file.name].path} is the scene kind `{file.name}` too. Rename one of them."
            reader.error(Place(file.path), message)
    use_scene_files(list(files.values()))
    for name in files:
        _loaded(reader, name)
    reader.raise_errors()


def load_environment_scenes() -> None:
    """For programs that cannot take `--scenes`: `manim` and a Dask worker."""
    load_scene_files(Path(path) for path in os.environ.get(SCENES_VARIABLE, "").split(os.pathsep) if path)


def read_kind(reader: Reader, value: Value | None) -> tuple[str, SceneKind] | tuple[None, None]:
    """The kind that a `scene:` names. Whatever it says, no file is looked for."""
    scalar = reader.scalar(value, "The scene")
    if scalar is None:
        return None, None
    name = known_name(scalar.text, kind_packages())
    if name is None:
        hint = suggestion(scalar.text, kind_packages())
        own = "For a kind of your own, give its Python file with `--scenes FILE`."
        reader.error(scalar.place, f"Unknown scene `{scalar.text}`. {hint} {own}")
    elif kind := _loaded(reader, name):
        return name, kind
    return None, None


def kind_problem(error: KindError) -> Problem:
    return Problem(Place(error.file, error.line), error.message)


def _loaded(reader: Reader, name: str) -> SceneKind | None:
    try:
        return scene_kind(name)
    except KindError as error:
        reader.problems.append(kind_problem(error))
        return None


def _read(reader: Reader, path: Path) -> SceneFile | None:
    name = kind_name(path.stem)
    if path.suffix.lower() != ".py":
        fault = "`--scenes` takes a Python file, whose name ends in .py."
    elif not re.fullmatch(r"[^\W\d_][\w-]*", name):
        fault = "The file's name is the kind's. Start it with a letter, and use letters, digits, `-` and `_`."
    elif name in packaged_kinds():
        fault = f"The file's name is the kind's, and `{name}` is a packaged kind. Rename the file."
    else:
        try:
            return SceneFile(name, str(path), path.read_bytes())
        except OSError as error:
            fault = f"Cannot read this file: {error.strerror}."
    reader.error(Place(str(path)), fault)
    return None
