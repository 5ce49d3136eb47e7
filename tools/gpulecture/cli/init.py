"""`gpulecture init`."""

from functools import reduce
from pathlib import Path
from typing import Annotated

import typer

from gpulecture.cli.reporting import command_line
from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.paths import LECTURE, SCHEMA, STARTER, child, packaged_storyboard, yaml_namesakes

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder to write storyboard/ into.")]
Starter = Annotated[bool, typer.Option("--starter", help="Two short chapters in one file, and nothing else.")]

# These are found without their suffix. A chapter's file is named in full.
_READ_BY_NAME = ("lecture", "pronunciations", "hardware", "measurements", "themes")


def init(folder: Folder = Path(), starter: Starter = False) -> None:
    """Copy the whole lecture, or a small starter, into DIR/storyboard to edit. No file is overwritten."""
    source, target = packaged_storyboard(), folder / "storyboard"
    names = {LECTURE: STARTER, SCHEMA: SCHEMA} if starter else {name: name for name in _files_in(source)}
    try:
        kept = [name for name in names if not _copy_if_absent(source / names[name], _place(target, name))]
    except OSError as error:
        message = f"Cannot write here: {error.strerror}. Name another folder."
        raise InputError(Problem(Place(str(error.filename or target)), message)) from error
    print(f"Files written to {target}: {len(names) - len(kept)}")
    if kept:
        print(f"Already there, and left as they are: {len(kept)}")
    lecture = command_line(_place(target, LECTURE))
    print(f"Edit {lecture}, then run:\n  gpulecture check {lecture}")
    print(f"  gpulecture preview {lecture}\n  gpulecture render {lecture} --quality draft")
    if not starter and not kept:
        print(
            "For a small start instead of the whole lecture, use `gpulecture init --starter` in a new folder."
        )


def _files_in(folder: Path) -> list[str]:
    paths = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [path.as_posix() for path in paths if not any(part.startswith((".", "__")) for part in path.parts)]


def _place(project: Path, name: str) -> Path:
    """Where a file goes: to the user's spelling of its name, if a copy beside that would hide it."""
    stem = name.removesuffix(".yaml")
    namesakes = yaml_namesakes(project, stem) if stem.split("/")[0] in _READ_BY_NAME else []
    return namesakes[0] if namesakes else reduce(child, name.split("/"), project)


def _copy_if_absent(source: Path, target: Path) -> bool:
    content = source.read_bytes()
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
