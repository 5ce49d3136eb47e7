"""From a storyboard file to a script."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.assets.themes import read_theme
from gpulecture.storyboard.chapters import read_title, resolve_chapter
from gpulecture.storyboard.credits import read_credits
from gpulecture.storyboard.files_read import files_read
from gpulecture.storyboard.hardware.inheritance import inherited_figures
from gpulecture.storyboard.hardware.settings import card_loader, read_model
from gpulecture.storyboard.joins import joined
from gpulecture.storyboard.labs import resolve_lab
from gpulecture.storyboard.narrator import (
    read_pace,
    read_pause,
    read_pronunciations,
    read_voice,
    unspeakable_symbols,
)
from gpulecture.storyboard.outline import WrittenChapter, written_chapters
from gpulecture.storyboard.paths import shown, storyboard_file
from gpulecture.storyboard.script import Script
from gpulecture.storyboard.typed_figures import FigureIndex
from gpulecture.storyboard.wording import Wording
from gpulecture.storyboard.yaml.nodes import Table, Value
from gpulecture.storyboard.yaml.reader import Reader, in_reading_order, known_name, stop_if_too_many
from gpumodel.errors import suggestion
from gpumodel.model import Model

_KEYS = (
    "format",
    "title",
    "gpu",
    "set",
    "let",
    "presenter",
    "reading",
    "voice",
    "pace",
    "pause",
    "theme",
    "chapters",
)


def load_script(
    path: Path | None,
    *,
    gpu: str | None = None,
    settings: Sequence[str] = (),
    chapters: Sequence[str] = (),
    labs: bool = False,
) -> Script:
    """Raises `InputError` with every problem if it cannot be resolved; false claims alone do not stop it.

    With `chapters`, only those are resolved, and the others' scenes are not even imported.
    Labs are resolved only with `labs`, since a video does not need them.
    """
    with files_read() as files:
        script = _resolved(storyboard_file(path), gpu, settings, chapters, labs)
    return replace(script, files=frozenset(files))


def _resolved(
    path: Path, gpu: str | None, settings: Sequence[str], chapters: Sequence[str], labs: bool
) -> Script:
    project = path.parent
    reader = Reader()
    fields = _storyboard_fields(reader, path)
    model = read_model(reader, fields, project, gpu, settings)
    theme = read_theme(reader, fields.get("theme"), project)
    wording = Wording(reader, model.scope, figures=FigureIndex(model)) if model else Wording(reader)
    named = read_credits(fields, wording)
    written = written_chapters(reader, fields.get("chapters"), project)
    numbers = _numbers(written, wording)
    load_card = card_loader(fields, project, settings) if labs else None
    resolved, false_claims, joining = [], [], set()
    for index in _asked_for(reader, written, numbers, chapters):
        hardware = model if index in numbers else None
        chapter, claims = resolve_chapter(
            written[index], numbers.get(index, 0), hardware, theme, wording, named
        )
        if "lab" in written[index].fields:
            lab, lab_claims = resolve_lab(written[index], chapter, wording, named, load_card)
            chapter, claims = chapter and replace(chapter, lab=lab), [*claims, *lab_claims]
        part = read_title(written[index].part, wording if hardware else Wording(reader), "part")
        resolved += [replace(chapter, part=part)] if chapter else []
        if (
            written[index].reader.choice(
                written[index].fields.get("join"), "`join` setting", ("true", "false")
            )
            == "true"
        ):
            joining.add(written[index].id)
        false_claims += claims
        reader.problems += written[index].reader.problems
        stop_if_too_many(reader.problems)
    if not resolved and not reader.has_errors:
        reader.error(fields["chapters"].place, "No chapter is left to play. Add one, or loosen a `when:`.")
    script = Script(
        name=path.stem,
        title=read_title(fields.get("title"), wording),
        presenter=named.presenter,
        reading=named.reading,
        chapters=joined(resolved, joining),
        pronunciations=read_pronunciations(reader, project),
        voice=read_voice(reader, fields.get("voice"), project),
        pace=read_pace(reader, fields.get("pace")),
        pause=read_pause(reader, fields.get("pause")),
        problems=(),
    )
    warnings = [*unspeakable_symbols(script), *inherited_figures(resolved)]
    problems = in_reading_order([*reader.problems, *false_claims, *warnings])
    if reader.has_errors:
        raise InputError(*problems)
    return replace(script, problems=problems)


def load_hardware(
    path: Path, *, gpu: str | None = None, settings: Sequence[str] = ()
) -> tuple[Model, Sequence[Problem]]:
    """A storyboard's model and its warnings, whatever is wrong with its chapters."""
    path, reader = storyboard_file(path), Reader()
    model = read_model(reader, _storyboard_fields(reader, path), path.parent, gpu, settings)
    reader.raise_errors()
    assert model is not None
    return model, reader.problems


def _storyboard_fields(reader: Reader, path: Path) -> dict[str, Value]:
    if not path.exists():
        others = [shown(found) for found in (*path.parent.glob("*.y*ml"), *Path().glob("storyboard/*.y*ml"))]
        hint = suggestion(shown(path), others) if others else "`gpulecture init` writes one to start from."
        raise InputError(Problem(Place(shown(path)), f"There is no such storyboard. {hint}"))
    document = reader.file(path)
    if isinstance(document, Table) and "beats" in document.entries and "chapters" not in document.entries:
        message = (
            "This is one chapter. List it in a storyboard's `chapters`, and choose it with `--chapter ID`."
        )
        reader.error(document.place, message)
        reader.raise_errors()
    fields = reader.table(document, "a storyboard", _KEYS, required=("title", "chapters"))
    reader.format(fields.get("format"))
    if not fields:
        reader.raise_errors()
    return fields


def _numbers(written: Sequence[WrittenChapter], wording: Wording) -> dict[int, int]:
    """The number of each chapter that plays, by its index. Two may share an id if only one of them plays."""
    numbers: dict[int, int] = {}
    places: dict[str, Place] = {}
    for index, chapter in enumerate(written):
        applies = replace(wording, reader=chapter.reader).applies(chapter.fields.get("when"))
        if not applies:
            continue
        numbers[index] = len(numbers) + 1
        if chapter.id in places:
            message = (
                f"The id `{chapter.id}` is taken by the chapter at {places[chapter.id]}. Choose another."
            )
            chapter.reader.error(chapter.fields["id"].place, message)
        elif chapter.id:
            places[chapter.id] = chapter.place
    return numbers


def _asked_for(
    reader: Reader, written: Sequence[WrittenChapter], numbers: dict[int, int], asked: Sequence[str]
) -> list[int]:
    if not asked:
        return list(range(len(written)))
    ids = [chapter.id for chapter in written if chapter.id]
    indices = set()
    for typed in asked:
        name = known_name(typed, ids)
        found = [index for index, chapter in enumerate(written) if chapter.id == name]
        indices.update(found)
        if not found:
            reader.error(Place("--chapter"), f"Unknown chapter `{typed}`. {suggestion(typed, ids)}")
            # It may be one whose file cannot be read.
            indices.update(index for index, chapter in enumerate(written) if not chapter.id)
        elif not numbers.keys() & found and not reader.has_errors and not written[found[0]].reader.has_errors:
            reader.error(
                written[found[0]].fields["when"].place, f"This `when:` leaves `{name}` out of the lecture."
            )
    return sorted(indices)
