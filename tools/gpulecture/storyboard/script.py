"""A storyboard with every number filled in and every `when:` decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from gpulecture.problems import Place, Problem
from gpulecture.speech.overruling import overruled
from gpulecture.speech.sound_files import content_digest
from gpulecture.speech.spoken import Spoken, to_spoken
from gpulecture.storyboard.quotes import Passage, Quote
from gpulecture.storyboard.yaml.nodes import Scalar
from gpuscenes.kind import Parameters
from gpuscenes.kinds.credits import Reading
from gpuscenes.spec import ChapterSpec


@dataclass(frozen=True)
class Recording:
    """`name` is its path from the project, and `words` what it says. It is `stale` if the beat says others.

    `seconds` is the length that the file states, if any, with the silence at its ends.
    """

    name: str
    path: Path
    seconds: float | None
    words: str
    stale: bool
    place: Place

    @cached_property
    def content(self) -> str:
        """The file's digest when first asked for, or nothing if it has gone."""
        try:
            return content_digest(self.path)
        except OSError:
            return ""


@dataclass(frozen=True)
class Beat:
    """`cue` is the index in `text.split()` of the word that the step starts on.

    `what_if` says that the words or their claims read a value that differs from the real card's.
    `spoken` is the voice's text where that is not `text`, and `hold` the seconds of silence after it.
    """

    text: str
    step: str | None
    cue: int | None
    what_if: bool
    place: Place
    focus: tuple[str, ...] = field(default=(), kw_only=True)
    arguments: Parameters | None = field(default=None, kw_only=True)
    recording: Recording | None = field(default=None, kw_only=True)
    spoken: str | None = field(default=None, kw_only=True)
    hold: float = field(default=0.0, kw_only=True)
    quotes: tuple[Quote, ...] = field(default=(), compare=False, kw_only=True)
    template: str = field(default="", compare=False, kw_only=True)
    claims: tuple[Scalar, ...] = field(default=(), compare=False, kw_only=True)
    condition: str = field(default="", compare=False, kw_only=True)

    def speech(self, pronunciations: Mapping[str, str]) -> Spoken:
        written = to_spoken(self.text, pronunciations)
        return written if self.spoken is None else overruled(written, to_spoken(self.spoken, pronunciations))


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Case:
    """One setting of a lab's controls. `name` is as written, and `values` are as shown."""

    name: str
    values: tuple[str, ...]
    spec: ChapterSpec
    figures: Mapping[str, Passage]
    what_if: bool


@dataclass(frozen=True)
class Lab:
    """In `cases` the last control changes fastest. The question is about the last case."""

    controls: tuple[Control, ...]
    question: Passage
    answer: Passage
    cases: tuple[Case, ...]
    place: Place


@dataclass(frozen=True)
class Chapter:
    """`number` counts from 1 in the whole lecture, whichever chapters were asked for.

    `part` is the title of the part that it lies in, if any.
    """

    number: int
    id: str
    title: str
    spec: ChapterSpec
    beats: tuple[Beat, ...]
    place: Place
    lab: Lab | None = None
    part: str = ""


@dataclass(frozen=True)
class Script:
    """`name` is the storyboard file's stem. `problems` holds failed claims, as errors, and warnings.

    `files` are the absolute paths of all that loading read, packaged files too.
    """

    name: str
    title: str
    presenter: str
    reading: tuple[Reading, ...]
    chapters: tuple[Chapter, ...]
    pronunciations: Mapping[str, str]
    voice: str
    pace: float
    pause: float
    problems: tuple[Problem, ...]
    files: frozenset[Path] = field(default=frozenset(), compare=False)

    @property
    def needs_voice(self) -> bool:
        """Whether any beat lacks a recording."""
        return any(beat.recording is None for chapter in self.chapters for beat in chapter.beats)
