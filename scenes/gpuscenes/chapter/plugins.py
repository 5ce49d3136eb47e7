"""Scene kinds from outside the package: one module each, which holds both `KIND` and `Drawing`.

They come from files that the user names, or from installed entry points. A storyboard cannot add one.
"""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from gpuscenes.kind import Parameters, SceneData, SceneKind

ENTRY_POINTS = "gpulecture.scenes"
PLAIN_SCENE = "_gpulecture_plain_scene"
RESERVED_STEP_NAMES = frozenset(
    {"dimmed_text", "hold_frames", "label", "linger", "note", "on_stage", "perform", "picture", "play_frames"}
    | {"put", "run_at_once", "take", "word"}
)
"""Beside those of Manim's `Scene`. A step may take any other name of the stage, so this list never grows."""


class KindError(Exception):
    """An outside kind cannot be used."""

    def __init__(self, file: str, line: int | None, message: str) -> None:
        super().__init__(file, line, message)
        self.file, self.line, self.message = file, line, message

    def __str__(self) -> str:
        return f"{self.file}: {self.message}"


@dataclass(frozen=True)
class SceneFile:
    """Read once, so that the source in the cache keys is the source that every worker runs."""

    name: str
    path: str
    source: bytes

    @property
    def module(self) -> str:
        return f"gpulecture_scene_{self.name.replace('-', '_')}"


class _FileImporter:
    """Imports a scene file on first use, which may be the unpickling of its parameters."""

    def __init__(self) -> None:
        self.files: dict[str, SceneFile] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.files else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = self.files[module.__name__]
        module.__file__ = file.path
        exec(compile(file.source, file.path, "exec"), vars(module))


_importer = _FileImporter()


def scene_files() -> tuple[SceneFile, ...]:
    return tuple(_importer.files.values())


def make_importable(files: Sequence[SceneFile]) -> None:
    """These take the place of any earlier ones."""
    for gone in set(scene_files()) - set(files):
        sys.modules.pop(gone.module, None)
    _importer.files = {file.module: file for file in files}
    if _importer not in sys.meta_path:
        sys.meta_path.insert(0, _importer)


def kind_name(written: str) -> str:
    return "-".join(written.lower().replace("_", " ").split())


def own_modules() -> dict[str, str]:
    """Each outside kind's module. A named file comes before an installed kind."""
    installed = {name: module for name, (module, _) in _installed().items()}
    return installed | {file.name: file.module for file in scene_files()}


def own_source(name: str) -> str:
    """What stands for an outside kind in cache keys."""
    file = next((file for file in scene_files() if file.name == name), None)
    return file.source.decode("latin-1") if file else _installed_source(name)


def checked_module(name: str) -> ModuleType:
    module = own_modules()[name]
    path = _importer.files[module].path if module in _importer.files else f"the installed module {module}"
    try:
        with redirect_stdout(sys.stderr):  # Standard output may be for JSON alone.
            loaded = import_module(module)
            scenes = _adopt_plain_scene(loaded)
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
        cause = str(error)
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, cause = [error.lineno], error.msg
        message = f"The scene kind `{name}` does not load. {type(error).__name__}: {cause}"
        raise KindError(path, lines[-1] if lines else None, message) from error
    if len(scenes) > 1:
        raise KindError(
            path, None, f"This file has the scenes {' and '.join(scenes)}. Give each a file of its own."
        )
    if PLAIN_SCENE in vars(loaded):
        return loaded
    if fault := _fault(getattr(loaded, "KIND", None), getattr(loaded, "Drawing", None)):
        raise KindError(path, None, f"The scene kind `{name}` {fault}.")
    return loaded


def _adopt_plain_scene(module: ModuleType) -> list[str]:
    """Gives a kind to a module that has one ordinary Manim scene in its place. Returns its scenes' names."""
    from gpuscenes.chapter.plain_scenes import PlainScene, scenes_in

    scenes = [] if hasattr(module, "KIND") else scenes_in(module)
    if len(scenes) == 1:
        plain = PlainScene(scenes[0])
        vars(module).update({PLAIN_SCENE: plain, "KIND": plain.kind})
    return [scene.__name__ for scene in scenes]


def _fault(kind: object, drawing: object) -> str | None:
    from manim import Scene

    from gpuscenes.stage import Stage

    if not isinstance(kind, SceneKind):
        return "needs `KIND = SceneKind(...)`, or else one ordinary Manim scene"
    if not _extends(drawing, Stage):
        return "needs `class Drawing(Stage)`"
    if not _extends(kind.parameters, Parameters) or not _extends(kind.data, SceneData):
        return "needs `parameters` that extend `Parameters`, and `data` that extends `SceneData`"
    if not isinstance(kind.steps, tuple | list) or not kind.steps:
        return "needs `steps`, a tuple of `Step`; a tuple of one ends in a comma"
    for step in kind.steps:
        name = getattr(step, "name", None)
        if not isinstance(name, str):
            return f"has the step {step!r}, which must be a `Step(name, description)`"
        if name in RESERVED_STEP_NAMES or hasattr(Scene, name):
            return f"has the step `{name}`, which would hide a method of the stage; rename it"
        if not callable(method := getattr(drawing, name, None)) or method is getattr(Stage, name, None):
            return f"has the step `{name}`, but `Drawing` has no method of that name"
        earlier = [each.name for each in kind.steps[: kind.steps.index(step)]]
        if unknown := [needed for needed in step.needed if needed not in earlier]:
            return f"has the step `{name}`, which needs `{unknown[0]}`, but no earlier step has that name"
    return None


def _extends(value: object, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base)


@cache
def _installed() -> dict[str, tuple[str, str]]:
    """Each installed kind's module, and the version of the distribution that offers it."""
    from importlib.metadata import entry_points

    return {
        kind_name(point.name): (point.module, point.dist.version if point.dist else "")
        for point in entry_points(group=ENTRY_POINTS)
    }


@cache
def _installed_source(name: str) -> str:
    module, version = _installed()[name]
    try:
        spec = find_spec(module)
        source = Path(spec.origin).read_bytes() if spec and spec.origin else b""
    except (ImportError, OSError):  # Loading it says why.
        source = b""
    return f"{source.decode('latin-1')}\n# {version}"
