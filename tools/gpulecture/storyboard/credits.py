"""A storyboard's `presenter` and `reading` list."""

import re
from collections.abc import Mapping

from gpulecture.storyboard.wording import Wording
from gpulecture.storyboard.yaml.nodes import Value
from gpuscenes.kinds.credits import Credits, Reading

MAX_READING = 12
MAX_NAME = 200
MAX_LINK = 300

_LINK = re.compile(r"(?P<scheme>https?://)?(?P<rest>[\w-]+(\.[\w-]+)+(:\d+)?([/?#][^\s<>\"]*)?)", re.I)


def read_credits(fields: Mapping[str, Value], wording: Wording) -> Credits:
    presenter = _name(fields.get("presenter"), "`presenter`", wording, may_be_empty=True)
    entries = wording.reader.items(fields.get("reading"), "`reading`")
    if len(entries) > MAX_READING:
        message = f"`reading` may have at most {MAX_READING} entries, not {len(entries):,}."
        wording.reader.error(fields["reading"].place, message)
    reading = tuple(_entry(entry, wording) for entry in entries[:MAX_READING])
    return Credits(presenter=presenter, reading=reading)


def _entry(entry: Value, wording: Wording) -> Reading:
    keys = ("title", "author", "link")
    fields = wording.reader.table(entry, "an entry of `reading`", keys, required=("title",))
    return Reading(
        _name(fields.get("title"), "`title`", wording),
        _name(fields.get("author"), "`author`", wording, may_be_empty=True),
        _link(fields.get("link"), wording),
    )


def _name(value: Value | None, what: str, wording: Wording, *, may_be_empty: bool = False) -> str:
    text = wording.line(wording.reader.prose(value, what, may_be_empty=may_be_empty))
    least = 0 if may_be_empty else 1
    if value is not None and text is not None and not least <= len(text) <= MAX_NAME:
        message = f"{what} has from {least} to {MAX_NAME} characters, not {len(text):,}."
        wording.reader.error(value.place, message)
    return text or ""


def _link(value: Value | None, wording: Wording) -> str:
    text = (wording.filled(wording.reader.prose(value, "`link`", may_be_empty=True)) or "").strip()
    if value is None or not text:
        return ""
    if len(text) > MAX_LINK:
        wording.reader.error(value.place, f"`link` has at most {MAX_LINK} characters, not {len(text):,}.")
    elif address := _LINK.fullmatch(text):
        return (address["scheme"] or "https://").lower() + address["rest"]
    else:
        message = f"`{text}` is not a web address. Write one such as `https://example.org/paper`."
        wording.reader.error(value.place, message)
    return ""
