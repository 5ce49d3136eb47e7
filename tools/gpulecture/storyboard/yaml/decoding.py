"""A file's bytes as clean text, however an editor saved them."""

import re
import unicodedata
from pathlib import Path

import chardet

from gpulecture.problems import InputError, Place, Problem
from gpulecture.storyboard.files_read import note_read

MAX_FILE_BYTES = 1_000_000

# chardet, unlike charset-normalizer, never takes valid UTF-8 for one of the others.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000\u0085\u2028\u2029\v\f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def plain_spaces(text: str) -> str:
    """Text without the look-alike spaces and invisible marks that pasting brings."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _SPACE.sub(" ", text)))


def control_character(text: str, place: Place) -> Problem | None:
    """The first character of `text`, which starts at `place`, that can be neither drawn nor spoken."""
    if not (found := _CONTROL.search(text)):
        return None
    line = place.line and place.line + text.count("\n", 0, found.start())
    message = f"This holds the control character U+{ord(found[0]):04X}, which is not text. Delete it."
    return Problem(Place(place.file, line), message)


def read_text(path: Path, name: str, problems: list[Problem]) -> str:
    """Raises `InputError` for a file that cannot be read as text."""
    note_read(path)
    text = _decode(_read_bytes(path, Place(name)), name, problems)
    text = plain_spaces(re.sub(r"\r*\n|\r", "\n", text)).rstrip("\x00\x1a")
    if problem := control_character(text, Place(name, 1)):
        raise InputError(problem)
    return _without_fence(text)


def _without_fence(text: str) -> str:
    """A Markdown code fence, copied along with an example, becomes blank lines."""
    fenced = re.fullmatch(r"(\s*+)```[a-zA-Z ]*+(\n.*\n)```", text.rstrip(), re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def _read_bytes(path: Path, place: Place) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(Problem(place, f"Cannot read this file: {error.strerror}.")) from error
    if len(data) > MAX_FILE_BYTES:
        message = f"A file may have at most {MAX_FILE_BYTES:,} bytes. Move chapters into files of their own."
        raise InputError(Problem(place, message))
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
        raise InputError(Problem(place, "This is a document or an archive. Save it as plain text, in UTF-8."))
    return data


def _decode(data: bytes, name: str, problems: list[Problem]) -> str:
    unpadded = len(data.rstrip(b"\0\x1a")) or 1
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=unpadded)["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        place = Place(name, data.count(b"\n", 0, error.start) + 1)
        raise InputError(
            Problem(place, "This line cannot be read as text. Save the file as UTF-8.")
        ) from None
    if encoding == "Windows-1252" and not data.isascii():
        problems.append(_doubt(data, name))
    return text


def _doubt(data: bytes, name: str) -> Problem:
    """Any bytes pass for Windows-1252, so that reading gets a warning. Part UTF-8, it would garble words."""
    before, _, _ = data.decode("utf-8", "replace").partition("\ufffd")
    place = Place(name, before.count("\n") + 1)
    if not data.decode("utf-8", "ignore").isascii():
        raise InputError(Problem(place, "This line is not UTF-8, though others are. Save the file as UTF-8."))
    message = "This line is not UTF-8, so the file is read as Windows-1252. Save it as UTF-8 to be sure."
    return Problem(place, message, "warning")
