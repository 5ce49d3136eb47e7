"""A storyboard's speech settings: the voice, its pace and pauses, and its pronunciations."""

import re
from collections.abc import Iterator
from pathlib import Path

from gpulecture.problems import Problem
from gpulecture.speech.spoken import unspeakable
from gpulecture.speech.voices import DEFAULT_VOICE, KOKORO_NAME, voice_files
from gpulecture.storyboard.assets.project_files import yaml_file
from gpulecture.storyboard.paths import is_inside, packaged_storyboard
from gpulecture.storyboard.script import Script
from gpulecture.storyboard.yaml.nodes import Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.units import NUMBER

DEFAULT_PAUSE = 0.45
MAX_PRONUNCIATIONS = 5000
MAX_RESPELLING = 100
_PRONUNCIATIONS = "pronunciations"


def read_voice(reader: Reader, value: Value | None, project: Path) -> str:
    """A hub name, "none", or the absolute path of a voice in the project."""
    scalar = reader.scalar(value, "`voice`")
    if scalar is None:
        return DEFAULT_VOICE
    if scalar.text.lower() == "none":
        return "none"
    if named := re.fullmatch(
        r"([a-z]{2,3})[_-]([a-z]{2})(-\w+-[a-z_]+)(:[\w-]+|)", scalar.text, re.IGNORECASE
    ):
        rest = named[3] if named[2].isupper() else named[3].lower()
        return f"{named[1].lower()}_{named[2].upper()}{rest}{named[4]}"
    path = project / scalar.text.replace("\\", "/")
    if KOKORO_NAME.fullmatch(scalar.text) and not _voice_files(path):
        return scalar.text.lower()
    if not is_inside(path, project) or not all(is_inside(file, project) for file in _voice_files(path)):
        reader.error(scalar.place, "This voice lies outside the storyboard's folder. Name it with `--voice`.")
    elif not _voice_files(path):
        choices = (
            f"a Piper voice such as {DEFAULT_VOICE}, kokoro, a voice in the storyboard's folder, or none"
        )
        reader.error(scalar.place, f"Unknown voice `{scalar.text}`. Name {choices}.")
    return str(path.absolute())


def _voice_files(path: Path) -> list[Path]:
    try:
        return voice_files(path)
    except OSError:
        return []


def read_pace(reader: Reader, value: Value | None) -> float:
    return _bounded(reader, value, "pace", "", 0.5, 2, default=1.0)


def read_pause(reader: Reader, value: Value | None) -> float:
    return _bounded(reader, value, "pause", "s", 0, 5, default=DEFAULT_PAUSE)


def read_hold(reader: Reader, value: Value | None) -> float:
    return _bounded(reader, value, "hold", "s", 0, 60, default=0.0)


def _bounded(
    reader: Reader, value: Value | None, key: str, unit: str, low: float, high: float, default: float
) -> float:
    scalar = reader.scalar(value, f"`{key}`")
    if scalar is None:
        return default
    bounds = f"`{key}` must be between {low:g} and {f'{high:g} {unit}'.strip()}"
    try:
        figure = Figure.parse(scalar.text if unit else scalar.text.rstrip("x×"))
    except ModelError as error:
        reader.error(scalar.place, f"{bounds}. {error}")
        return default
    if figure.dimension not in (NUMBER, Figure.of(1, unit).dimension) or not low <= figure.value <= high:
        reader.error(scalar.place, f"{bounds}, not {scalar.text}.")
    return figure.value


def unspeakable_symbols(script: Script) -> Iterator[Problem]:
    for beat in (beat for chapter in script.chapters for beat in chapter.beats if not beat.recording):
        if symbols := unspeakable(beat.spoken or beat.text, script.pronunciations):
            listing = ", ".join(f"`{symbol}` (U+{ord(symbol):04X})" for symbol in symbols)
            mend = "Write it in words, or give the beat's words for the voice in `spoken:`."
            yield Problem(beat.place, f"The voice cannot say {listing}. {mend} [unspeakable]", "warning")


def read_pronunciations(reader: Reader, project: Path | None = None) -> dict[str, str]:
    """The packaged respellings, with the project's own on top."""
    packaged = packaged_storyboard()
    words = _respellings(reader, reader.file(packaged / f"{_PRONUNCIATIONS}.yaml"))
    if project and project.resolve() != packaged and (own := yaml_file(reader, project, _PRONUNCIATIONS)):
        words |= _respellings(reader, reader.file(own, project))
    return words


def _respellings(reader: Reader, document: Value | None) -> dict[str, str]:
    fields = reader.table(document, "a pronunciation list", ("format", "words"), required=("words",))
    reader.format(fields.get("format"))
    entries = reader.table(fields.get("words"), "`words`")
    if len(entries) > MAX_PRONUNCIATIONS:
        reader.error(fields["words"].place, f"A list may have at most {MAX_PRONUNCIATIONS:,} words.")
        return {}
    words = {}
    for written, value in entries.items():
        said = reader.text(value, f"`{written}`")
        if len(written.split()) != 1:
            reader.error(value.place, f"`{written}` is not one word. Give each word a line of its own.")
        elif len(said) > MAX_RESPELLING:
            reader.error(value.place, f"A respelling may have at most {MAX_RESPELLING} characters.")
        words[written] = said
    return words
