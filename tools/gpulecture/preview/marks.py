"""Finds the chapter and the beat that a problem lies in, though its file may be newer than they are."""

import re
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from pathlib import Path

from gpulecture.problems import InputError, Place
from gpulecture.storyboard.script import Chapter
from gpulecture.storyboard.yaml.decoding import read_text
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import known_name
from gpulecture.storyboard.yaml.syntax import parse

Mark = tuple[str | None, int | None]
"""A chapter's id and a beat's index. Each is None if the line is in none that the page shows."""

_KEY = re.compile(r"\s*(- +)?\w+:")


def find_marks(places: Collection[Place], chapters: Sequence[Chapter], *, behind: bool) -> dict[Place, Mark]:
    """If the chapters are `behind` their files, their own lines may have moved."""
    exact: dict[Place, Mark] = {}
    for chapter in () if behind else chapters:
        exact[chapter.place] = chapter.id, None
        exact |= {beat.place: (chapter.id, index) for index, beat in enumerate(chapter.beats)}
    others = [place for place in places if place not in exact]
    documents = {
        file: _document(file, frozenset(place.line for place in others if place.file == file and place.line))
        for file in {place.file for place in others if place.line}
    }
    return {place: exact.get(place) or _mark(place, documents.get(place.file), chapters) for place in places}


def _document(file: str, faulty_lines: frozenset[int]) -> Value | None:
    try:
        return _parsed(read_text(Path(file), file, []), file, faulty_lines)
    except InputError:
        return None


@lru_cache(maxsize=128)
def _parsed(text: str, file: str, faulty_lines: frozenset[int]) -> Value:
    """Text that is not YAML is read again with only the keys of its faulty lines."""
    try:
        return parse(text, file, [])
    except InputError:
        lines = text.split("\n")
        for index in (line - 1 for line in faulty_lines if line <= len(lines)):
            lines[index] = f"{key[0]} faulty" if (key := _KEY.match(lines[index])) else ""
        return parse("\n".join(lines), file, [])


def _mark(place: Place, document: Value | None, chapters: Sequence[Chapter]) -> Mark:
    line = place.line or 0
    if _field(document, "chapters") is not None:
        listed = _list_at(document, "chapters", line)
        document = listed[0][listed[1]] if listed else None
        name = (_text(document, "id") or _text(document, "use").rpartition("/")[2]).lower()
        found = [chapter for chapter in chapters if chapter.id == name]
    else:
        found = [chapter for chapter in chapters if chapter.place.file == place.file]
    if len(found) != 1:
        return None, None
    if (beats := _list_at(document, "beats", line)) is None:
        return found[0].id, None
    written = [_text(beat, "say") for beat in beats[0]]
    return found[0].id, _counterpart([beat.template for beat in found[0].beats], written, beats[1])


def _counterpart(old: list[str], new: list[str], index: int) -> int | None:
    """The old beat that `new[index]` is a version of."""
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if start <= index < end:
            if old_end - old_start == end - start:
                return old_start + index - start
            alike = get_close_matches(new[index], old[old_start:old_end], 1)
            return old.index(alike[0], old_start) if alike else None
    return None


def _list_at(table: Value | None, key: str, line: int) -> tuple[Sequence[Value], int] | None:
    """The list under `key` and the index of the item that holds the line, if one does."""
    items = _field(table, key)
    if not isinstance(table, Table) or not isinstance(items, Items):
        return None
    above = [(index, item) for index, item in enumerate(items.items) if (item.place.line or 0) <= line]
    if not above or _starts_between(table.key_places, above[-1][1].place.line or 0, line):
        return None
    return items.items, above[-1][0]


def _starts_between(keys: Mapping[str, Place], after: int, line: int) -> bool:
    return any(after < (place.line or 0) <= line for place in keys.values())


def _field(table: Value | None, key: str) -> Value | None:
    return table.entries.get(known_name(key, table.entries) or key) if isinstance(table, Table) else None


def _text(table: Value | None, key: str) -> str:
    value = _field(table, key)
    return value.text if isinstance(value, Scalar) else ""
