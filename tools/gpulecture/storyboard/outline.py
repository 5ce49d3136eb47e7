"""A storyboard's chapters as written, before any number is known."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.budget import Budget
from gpulecture.storyboard.paths import is_inside
from gpulecture.storyboard.references import used_chapter
from gpulecture.storyboard.yaml.nodes import Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader, in_reading_order, known_name, stop_if_too_many
from gpumodel.errors import suggestion

MAX_CHAPTERS = 200
MAX_CHAPTER_BYTES = 2_000_000
MAX_ID_LENGTH = 60
_MOST_FAULTY_BYTES = 200_000
_KEYS = ("use", "id", "title", "scene", "with", "items", "labels", "when", "join", "beats", "lab")


@dataclass(frozen=True)
class WrittenChapter:
    """`reader` holds this chapter's own mistakes, which count only if it is asked for."""

    id: str
    fields: dict[str, Value]
    place: Place
    reader: Reader
    project: Path
    part: Value | None = None


def written_chapters(reader: Reader, listed: Value | None, project: Path) -> list[WrittenChapter]:
    entries = reader.items(listed, "`chapters`")
    if listed is None:
        return []
    files = [
        _chapter_file(entry.text, project) if isinstance(entry, Scalar) else None
        for entry in entries[:MAX_CHAPTERS]
    ]
    if len(entries) > MAX_CHAPTERS:
        reader.error(listed.place, f"A storyboard may have at most {MAX_CHAPTERS} chapters.")
    elif sum(file.stat().st_size for file in files if file) > MAX_CHAPTER_BYTES:
        reader.error(listed.place, f"Chapter files may have at most {MAX_CHAPTER_BYTES:,} bytes in all.")
    else:
        return list(_within_limits(reader, zip(entries, files, strict=True), project))
    return []


def _within_limits(
    reader: Reader, listed: Iterable[tuple[Value, Path | None]], project: Path
) -> Iterator[WrittenChapter]:
    """Raises `InputError`, with the mistakes so far, as soon as the storyboard is too large to go on with."""
    budget, problems, unreadable = Budget(), list(reader.problems), 0
    part = unfilled = None
    for entry, file in listed:
        if isinstance(entry, Table) and known_name("part", entry.entries):
            _warn_of_empty_part(reader, unfilled)
            part = unfilled = _part_title(reader, entry)
            budget.spend(dict(entry.entries))
            continue
        chapter, unfilled = replace(_read_chapter(entry, file, project), part=part), None
        problems += chapter.reader.problems
        stop_if_too_many(problems)
        try:
            budget.spend(chapter.fields)
        except InputError as error:
            raise InputError(*in_reading_order([*problems, *error.problems])) from None
        # What the budget cannot count took time to read all the same.
        unreadable += file.stat().st_size if file and chapter.reader.has_errors else 0
        if unreadable > _MOST_FAULTY_BYTES:
            last = Problem(
                entry.place, "Reading stops at this file. Mend the mistakes so far, and run it again."
            )
            raise InputError(*in_reading_order(problems), last)
        yield chapter
    _warn_of_empty_part(reader, unfilled)


def _part_title(reader: Reader, entry: Table) -> Value | None:
    if len(entry.entries) > 1:
        reader.error(entry.place, "`part:` is a list item of its own. Start the chapter after it with `- `.")
        return None
    return next(iter(entry.entries.values()))


def _warn_of_empty_part(reader: Reader, title: Value | None) -> None:
    if title is not None:
        reader.warn(title.place, "This part has no chapters. List them after it, at the same depth.")


def _yaml_files(project: Path) -> list[str]:
    found = (*project.glob("*.[yY]*[lL]"), *project.glob("chapters/*.[yY]*[lL]"))
    return [path.relative_to(project).as_posix() for path in found]


def _chapter_file(written: str, project: Path) -> Path | None:
    """The file that a line of `chapters` names, found alike on every system, if it is in the project."""
    name = written.replace("\\", "/")
    try:
        if not (project / name).exists():
            name = known_name(name, _yaml_files(project)) or name
        return project / name if is_inside(project / name, project) and (project / name).is_file() else None
    except (OSError, ValueError):
        return None


def _read_chapter(entry: Value, file: Path | None, project: Path) -> WrittenChapter:
    reader = Reader()
    content: Value | None = entry
    if isinstance(entry, Scalar):
        content = reader.file(file, project) if file else None
        if file is None:
            reader.error(entry.place, _why_not_found(entry.text, project))
    if isinstance(content, Table) and known_name("chapters", content.entries):
        reader.error(
            entry.place, "This is a storyboard, and storyboards do not nest. List its chapters here."
        )
        content = None
    keys = (*_KEYS, "format") if file else _KEYS
    uses = isinstance(content, Table) and known_name("use", content.entries)
    fields = reader.table(content, "a chapter", keys, () if uses else ("id", "title", "scene", "beats"))
    if uses:
        fields = used_chapter(reader, fields)
    reader.format(fields.get("format"))
    return WrittenChapter(
        _read_id(reader, fields.get("id")), fields, (content or entry).place, reader, project
    )


def _why_not_found(written: str, project: Path) -> str:
    if not is_inside(project / written.replace("\\", "/"), project):
        return f"`{written}` leads outside the storyboard's folder. Copy the file into it."
    return f"There is no chapter file `{written}`. {suggestion(written, _yaml_files(project))}"


def _read_id(reader: Reader, value: Value | None) -> str:
    """An id becomes part of a file name, so it holds nothing that a path gives a meaning to."""
    scalar = reader.scalar(value, "`id`")
    if scalar is None:
        return ""
    # A file name has 255 bytes, and a letter may take four.
    too_long = len(scalar.text) > MAX_ID_LENGTH or len(scalar.text.lower().encode()) > 3 * MAX_ID_LENGTH
    if too_long or not re.fullmatch(r"[^\W_][\w-]*", scalar.text):
        example = "-".join(re.findall(r"[^\W_]+", scalar.text.lower()))[:MAX_ID_LENGTH] or "intro"
        message = f"An id names files, so it has only letters, digits, `-` and `_`, at most {MAX_ID_LENGTH}."
        reader.error(scalar.place, f"{message} Try `{example}`.")
    return scalar.text.lower()
