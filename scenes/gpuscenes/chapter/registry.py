"""Finds scene kinds. The kind `flash-tiles` is the package `gpuscenes.kinds.<topic>.flash_tiles`.

Its `data` module holds `KIND` and needs no Manim; its `drawing` module holds the class `Drawing`.
A kind from outside the package is one module that holds both.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal

from gpuscenes.chapter.plugins import (
    KindError,
    SceneFile,
    checked_module,
    make_importable,
    own_modules,
    scene_files,
)
from gpuscenes.kind import SceneKind


@cache
def packaged_kinds() -> dict[str, str]:
    folders = sorted(path.parent for path in Path(__file__).parents[1].glob("kinds/*/*/data.py"))
    return {
        folder.name.replace("_", "-"): f"gpuscenes.kinds.{folder.parent.name}.{folder.name}"
        for folder in folders
    }


@cache
def kind_packages() -> dict[str, str]:
    """Each kind's name and its package, or its module if `is_own`, found without importing any."""
    return packaged_kinds() | own_modules()


def is_own(name: str) -> bool:
    return name in own_modules()


def use_scene_files(files: Sequence[SceneFile]) -> None:
    """Offer these files' kinds, in place of any earlier files'. Nothing is run yet."""
    if tuple(files) != scene_files():
        kinds, before = kind_packages(), own_modules()
        make_importable(files)
        kinds.update(own_modules())
        for name in before.keys() - own_modules().keys():
            del kinds[name]


def kind_module(name: str, part: Literal["data", "drawing"]) -> ModuleType:
    """Raises `KindError` for an outside kind that is unfit."""
    if not is_own(name):
        return import_module(f"{kind_packages()[name]}.{part}")
    if name in packaged_kinds():
        message = f"`{name}` is a packaged scene kind too. Rename this one's entry point, or uninstall it."
        raise KindError(f"the installed module {kind_packages()[name]}", None, message)
    return checked_module(name)


def scene_kind(name: str) -> SceneKind:
    kind: SceneKind = kind_module(name, "data").KIND
    return kind
