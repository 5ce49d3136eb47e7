"""A project's copies of packaged files: writing them, and updating those that were never edited."""

import codecs
import hashlib
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import TypeAlias

from gpulecture.storyboard.paths import LECTURE, STARTER, child, yaml_namesakes
from gpumodel.traces.launch import TRACE_SUFFIX

RECORD = "COPIES"
_HEADING = "# What `gpulecture init` copied. `init --update` tells by this which files you have edited.\n"
# The first release kept no record in the project.
_FIRST_RELEASE = Path(__file__).with_name("first_release_copies.txt")
# These are found without their suffix. A chapter's file is named in full.
_READ_BY_NAME = ("lecture", "pronunciations", "hardware", "measurements", "themes")

Record: TypeAlias = set[tuple[str, str]]
"""The digest and the packaged name of each copy."""


@dataclass
class Update:
    """Files by their paths from the project. `held` says why an unedited storyboard stays as it is."""

    replaced: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)


def files_in(folder: Path) -> list[str]:
    paths = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [path.as_posix() for path in paths if not any(part.startswith((".", "__")) for part in path.parts)]


def place(project: Path, name: str) -> Path:
    """Where a file goes: to the user's spelling of its name, if a copy beside that would hide it."""
    stem = name.removesuffix(".yaml")
    namesakes = yaml_namesakes(project, stem) if stem.split("/")[0] in _READ_BY_NAME else []
    return namesakes[0] if namesakes else reduce(child, name.split("/"), project)


def copy(source: Path, target: Path, origins: dict[str, str]) -> list[str]:
    """Copies each name from its origin, unless it exists. Returns those written."""
    written = [
        name
        for name in origins
        if write_if_absent(place(target, name), (source / origins[name]).read_bytes())
    ]
    _remember(target, {(_digest(source / origins[name]), origins[name]) for name in written})
    return written


def update(source: Path, target: Path) -> Update:
    known = _read(_FIRST_RELEASE) | _read(target / RECORD)
    packaged, copied = files_in(source), {origin for _, origin in known}
    found, current, outdated = Update(), Record(), dict[str, str]()
    for name in sorted({*packaged, *copied}):
        path = place(target, name)
        if not path.is_file():
            continue
        digest = _digest(path)
        origins = [name, STARTER] if name == LECTURE else [name]
        origin = next((each for each in origins if (digest, each) in known), None)
        if same := [each for each in origins if each in packaged and _digest(source / each) == digest]:
            current.add((digest, same[0]))
        elif origin is None or path.is_symlink():
            found.edited.append(name)
        elif origin not in packaged:
            found.retired.append(name)
        else:
            outdated[name] = origin
    _remember(target, current)
    for name, origin in outdated.items():
        old, new = place(target, name).read_bytes(), (source / origin).read_bytes()
        if lost := [each for each in found.edited if _lists(old, each) and not _lists(new, each)]:
            found.held.append(f"{name}, whose new version would leave out your {', '.join(lost)}")
            continue
        found.added += copy(source, target, {each: each for each in _needed(source, new, packaged)})
        _remember(target, {(_digest(source / origin), origin)})
        _replace(place(target, name), new)
        found.replaced.append(name)
    return found


def write_if_absent(target: Path, content: bytes) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # The next run would take half a file for the user's own.
        raise
    return True


def _lists(content: bytes, name: str) -> bool:
    return any(f"{before}{name}".encode() in content for before in ("- ", ": "))


def _needed(source: Path, content: bytes, packaged: list[str]) -> list[str]:
    """The chapters that a storyboard lists, and the files that either names. A launch brings its folder."""
    listed = [name for name in packaged if _lists(content, name)]
    contents = b"\n".join([content, *((source / name).read_bytes() for name in listed)])
    named = [name for name in packaged if _lists(contents, name)]
    launches = (name for name in named if (source / name).with_suffix(TRACE_SUFFIX).is_file())
    folders = tuple(f"{name.rpartition('/')[0]}/" for name in launches)
    return [name for name in packaged if name in named or name.startswith(folders)]


def _digest(path: Path) -> str:
    """A copy stays one when Git or an editor changes its line ends, or adds a byte-order mark."""
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:32]


def _read(path: Path) -> Record:
    lines = path.read_text("utf-8-sig", "replace").splitlines() if path.is_file() else []
    entries = (line.partition("  ") for line in lines if not line.startswith("#"))
    return {(digest, origin) for digest, _, origin in entries if origin}


def _remember(project: Path, copies: Record) -> None:
    before = _read(project / RECORD)
    if not copies <= before:
        lines = [f"{digest}  {origin}\n" for digest, origin in sorted(before | copies, key=lambda e: e[::-1])]
        _replace(project / RECORD, "".join([_HEADING, *lines]).encode())


def _replace(path: Path, content: bytes) -> None:
    staged = path.with_name(f".{path.name}.new")
    try:
        staged.write_bytes(content)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
