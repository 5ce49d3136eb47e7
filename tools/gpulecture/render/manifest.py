"""manifest.json: where each chapter and beat lies in the video. Exports start from this."""

from collections.abc import Sequence
from dataclasses import dataclass

from gpulecture.render.figure_notes import FigureNote, figure_notes
from gpulecture.render.stamps import chapter_stamp
from gpulecture.render.timeline import TimedBeat, TimedChapter, chapter_stem
from gpulecture.storyboard.script import Chapter
from gpuscenes.kinds.credits import Reading


@dataclass(frozen=True)
class ManifestBeat:
    """`start_frame` counts from the start of the whole lecture, and so does `settled_frame`.

    That is the beat's finished picture: its last frame, or the last before its chapter fades out.
    """

    start_frame: int
    frames: int
    text: str
    step: str | None
    settled_frame: int
    what_if: bool
    figures: tuple[FigureNote, ...]


@dataclass(frozen=True)
class ManifestChapter:
    id: str
    title: str
    file: str
    start_frame: int
    frames: int
    stamp: str
    beats: tuple[ManifestBeat, ...]
    part: str = ""


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = 1
    title: str
    presenter: str
    gpu: str
    quality: str
    voice: str
    width: int
    height: int
    fps: int
    frames: int
    storyboard_stamp: str
    drawing_stamp: str
    reading: tuple[Reading, ...]
    chapters: tuple[ManifestChapter, ...]


def chapter_file(chapter: Chapter) -> str:
    return f"chapters/{chapter_stem(chapter)}.mp4"


def list_chapters(chapters: Sequence[TimedChapter]) -> tuple[ManifestChapter, ...]:
    listed = []
    frame = 0
    for timed in chapters:
        start, beats = frame, []
        for each in timed.beats:
            beats.append(_listed_beat(each, frame, timed.chapter))
            frame += each.frames
        chapter = timed.chapter
        listed.append(
            ManifestChapter(
                chapter.id,
                chapter.title,
                chapter_file(chapter),
                start,
                timed.frames,
                chapter_stamp(chapter),
                tuple(beats),
                chapter.part,
            )
        )
    return tuple(listed)


def _listed_beat(timed: TimedBeat, start: int, chapter: Chapter) -> ManifestBeat:
    beat = timed.beat
    settled = start + timed.frames - timed.take.timing.fade_out - 1
    figures = figure_notes(beat.quotes, chapter.spec)
    return ManifestBeat(start, timed.frames, beat.text, beat.step, settled, timed.take.what_if, figures)
