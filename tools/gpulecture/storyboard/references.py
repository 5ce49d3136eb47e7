"""`use:`, which names a packaged chapter as `lecture/roofline`: a storyboard, and an id in it."""

from collections.abc import Iterator
from pathlib import Path

from gpulecture.problems import Place
from gpulecture.storyboard.paths import LECTURE, packaged_storyboard
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader, known_name
from gpumodel.errors import suggestion

_OF_THE_SCENE = ("with", "items", "labels", "lab")


def used_chapter(reader: Reader, own: dict[str, Value]) -> dict[str, Value]:
    """The keys of the chapter that `own` uses, overridden by its other keys."""
    own = dict(own)
    reference = reader.scalar(own.pop("use"), "`use`")
    used = reference and _find(reader, reference.text, reference.place)
    if not used:
        return own
    fields = dict(used.entries)
    if "scene" in own and not known_name(_text(own["scene"]), [_text(fields["scene"])]):
        fields = {key: value for key, value in fields.items() if key not in _OF_THE_SCENE}
    for key in fields.keys() & own.keys() & {"with", "items", "labels"}:
        own[key] = _merged(fields[key], own[key])
    fields |= own
    if _text(fields.get("lab")).lower() == "none":
        del fields["lab"]
    return fields


def packaged_references() -> list[str]:
    return [f"{name}/{_id(chapter)}" for name, path in _storyboards().items() for chapter in _chapters(path)]


def _find(reader: Reader, reference: str, place: Place) -> Table | None:
    storyboards = _storyboards()
    typed_storyboard, _, typed_id = (part.strip() for part in reference.replace("\\", "/").partition("/"))
    if name := known_name(typed_storyboard, storyboards):
        for chapter in _chapters(storyboards[name], likely=typed_id):
            if known_name(typed_id, [_id(chapter)]):
                return chapter
    known = packaged_references()
    alike = [each for each in known if known_name(typed_id or reference, [each.partition("/")[2]])]
    hint = f"Did you mean `{alike[0]}`?" if alike else suggestion(reference, known)
    if not hint.startswith("Did"):
        hint = f"Write STORYBOARD/ID, as in `lecture/roofline`. The storyboards are {', '.join(storyboards)}."
    reader.error(place, f"There is no packaged chapter `{reference}`. {hint}")
    return None


def _storyboards() -> dict[str, Path]:
    paths = sorted(packaged_storyboard().glob("*.yaml"), key=lambda path: (path.name != LECTURE, path))
    return {path.stem: path for path in paths if path.stem != "pronunciations"}


def _chapters(storyboard: Path, likely: str = "") -> Iterator[Table]:
    """Files named after `likely` come first, so that a search seldom reads another."""
    reader = Reader()
    listed = reader.table(reader.file(storyboard), "a storyboard").get("chapters")
    entries = listed.items if isinstance(listed, Items) else ()
    ending = f"-{likely.lower().replace('_', '-')}.yaml"
    for entry in sorted(entries, key=lambda each: not _text(each).endswith(ending)):
        chapter = reader.file(storyboard.parent / entry.text) if isinstance(entry, Scalar) else entry
        if isinstance(chapter, Table) and "beats" in chapter.entries and "use" not in chapter.entries:
            yield chapter


def _merged(packaged: Value, own: Value) -> Value:
    if not isinstance(packaged, Table) or not isinstance(own, Table):
        return own
    kept = {key: value for key, value in packaged.entries.items() if not known_name(key, own.entries)}
    return Table({**kept, **own.entries}, {**packaged.key_places, **own.key_places}, own.place)


def _id(chapter: Table) -> str:
    return _text(chapter.entries.get("id"))


def _text(value: Value | None) -> str:
    return value.text if isinstance(value, Scalar) else ""
