"""`gpulecture init`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from gpulecture.cli.reporting import command_line
from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard import copies
from gpulecture.storyboard.paths import LECTURE, SCHEMA, STARTER, packaged_storyboard

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder to write storyboard/ into.")]
Starter = Annotated[bool, typer.Option("--starter", help="Two short chapters in one file, and nothing else.")]
Linked = Annotated[
    bool,
    typer.Option("--linked", help="One file that refers to the lecture's chapters, and so gets corrections."),
]
Update = Annotated[
    bool, typer.Option("--update", help="Replace the copies that you have not edited, and list the rest.")
]


def init(
    folder: Folder = Path(), starter: Starter = False, linked: Linked = False, update: Update = False
) -> None:
    """Start a project in DIR/storyboard: a copy of the whole lecture, a linked one, or a small starter.

    No file that you have written or edited is overwritten.
    """
    if starter + linked + update > 1:
        raise InputError(Problem(Place("init"), "Choose one of `--starter`, `--linked` and `--update`."))
    source, target = packaged_storyboard(), folder / "storyboard"
    try:
        report = list(_update(source, target) if update else _start(source, target, starter, linked))
    except OSError as error:
        message = f"Cannot write here: {error.strerror}. Name another folder."
        raise InputError(Problem(Place(str(error.filename or target)), message)) from error
    print("\n".join(report))


def _start(source: Path, target: Path, starter: bool, linked: bool) -> Iterator[str]:
    whole = not starter and not linked
    origins = {name: name for name in (copies.files_in(source) if whole else [SCHEMA])}
    origins |= {LECTURE: STARTER} if starter else {}
    written = len(copies.copy(source, target, origins))
    if linked:
        written += copies.write_if_absent(copies.place(target, LECTURE), _linked_lecture(source).encode())
    yield f"Files written to {target}: {written}"
    if kept := len(origins) + linked - written:
        yield f"Already there, and left as they are: {kept}"
    lecture = command_line(copies.place(target, LECTURE))
    yield f"Edit {lecture}, then run:\n  gpulecture check {lecture}"
    yield f"  gpulecture preview {lecture}\n  gpulecture render {lecture} --quality draft"
    if whole:
        yield "After an upgrade, `gpulecture init --update` brings its corrections to these copies."
    if whole and not kept:
        yield "For a start in one file, use `gpulecture init --starter` or `--linked` in a new folder."


def _linked_lecture(source: Path) -> str:
    """The packaged lecture, with a `use:` in place of each chapter file."""
    from gpulecture.storyboard.yaml.reader import Reader

    def reference(line: re.Match[str]) -> str:
        reader = Reader()
        fields = reader.table(reader.file(source / line[1]), "a chapter")
        return f"  - use: {Path(LECTURE).stem}/{reader.text(fields['id'], '`id`')}"

    return re.sub(r"^  - (\S+\.yaml)$", reference, (source / LECTURE).read_text("utf-8"), flags=re.MULTILINE)


def _update(source: Path, target: Path) -> Iterator[str]:
    if not target.is_dir():
        message = "There is no project to update. Name the folder that holds storyboard/."
        raise InputError(Problem(Place(str(target)), message))
    found = copies.update(source, target)
    lists = {
        "Replaced": found.replaced,
        "Added": found.added,
        f"Yours, so left as they are (compare with {source})": found.edited,
        "Not replaced": found.held,
        "No longer packaged, and left as they are": found.retired,
    }
    if not found.replaced:
        yield "Nothing was replaced."
    for heading, names in lists.items():
        if names:
            yield "\n  ".join([f"{heading}: {len(names)}", *names])
