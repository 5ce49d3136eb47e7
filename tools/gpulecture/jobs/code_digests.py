"""Digests of the code that shapes a result, found by reading source text and importing none of it."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from gpumodel.digest import digest
from gpuscenes.chapter.plugins import own_source
from gpuscenes.chapter.registry import is_own, kind_packages

_MODULE = re.compile(r"\bgpu(?:lecture|scenes|model)(?:\.\w+)+")
_FROM_IMPORT = re.compile(r"\bfrom (gpu(?:lecture|scenes|model)[\w.]*) import (\([^)]*\)|.*)")
_FRAME_CHECK = "gpuscenes.chapter.frame_check"
DRAWING_LIBRARIES = (
    "av",
    "fontpkg-inter",
    "fontpkg-jetbrains-mono",
    "manim",
    "manimpango",
    "networkx",
    "numpy",
    "opencv-python-headless",
    "pillow",
    "pycairo",
    "scipy",
    "typst",
    "uharfbuzz",
)


def survey_code(kind: str) -> str:
    return _kind_code(kind, own_source(kind) if is_own(kind) else None, None)


def clip_code(kind: str) -> str:
    """Layout rules only look at the picture, so a change to them spares every clip."""
    return _kind_code(kind, own_source(kind) if is_own(kind) else None, _FRAME_CHECK)


@cache
def _kind_code(kind: str, own: str | None, without: str | None) -> str:
    """`own` is the source of a kind from outside the package."""
    package = kind_packages()[kind]
    starts = (f"{package}.data", f"{package}.drawing") if own is None else filter(_source, _named_in(own))
    return digest(
        own, _digest(closure(*starts, "gpuscenes.chapter.clips", without=without), DRAWING_LIBRARIES)
    )


@cache
def module_code(module: str, *libraries: str) -> str:
    return _digest(closure(module), libraries)


def closure(*modules: str, without: str | None = None) -> set[str]:
    """These modules, and all of ours that they name, directly or not."""
    for module in (*modules, *filter(None, [without])):
        if _source(module) is None:
            raise LookupError(f"{module} is named in a cache key, but there is no such module")
    found: set[str] = set()
    waiting = [name for module in modules for name in _with_parents(module)]
    while waiting:
        module = waiting.pop()
        if module not in found and without not in _with_parents(module) and _source(module) is not None:
            found.add(module)
            waiting += _named_by(module)
    return found


def _digest(modules: set[str], libraries: tuple[str, ...]) -> str:
    return digest(
        [(module, _source_digest(module)) for module in sorted(modules)],
        list(map(library_version, libraries)),
    )


@cache
def _with_parents(module: str) -> tuple[str, ...]:
    parts = module.split(".")
    return tuple(".".join(parts[:length]) for length in range(1, len(parts) + 1))


@cache
def _named_by(module: str) -> set[str]:
    return _named_in(_source(module) or "")


def _named_in(text: str) -> set[str]:
    names = _MODULE.findall(text)
    for package, imported in _FROM_IMPORT.findall(text):
        names += [f"{package}.{name}" for name in re.findall(r"\w+", imported)]
    return {parent for name in names for parent in _with_parents(name)}


@cache
def _source_digest(module: str) -> str:
    return digest(_source(module))


@cache
def _source(module: str) -> str | None:
    """None where the name is not a module's: a class, say."""
    parent, _, name = module.rpartition(".")
    if parent and not {name, f"{name}.py"} & _listing(parent):
        return None
    path = _path(module)
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return file.read_text("utf-8") if file.is_file() else ""


@cache
def _listing(package: str) -> set[str]:
    """Exact names, so that the class `Model` is not the file model.py where case is ignored."""
    folder = _path(package)
    return {path.name for path in folder.iterdir()} if folder.is_dir() else set()


def _path(module: str) -> Path:
    package, *inner = module.split(".")
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent.joinpath(*inner)


@cache
def library_version(library: str) -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(library)
    except PackageNotFoundError:  # conda-forge names some of them differently.
        return None
