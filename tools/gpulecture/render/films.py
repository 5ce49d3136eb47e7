"""The MP4 files of a render: what each is made of, and the making of those that are out of date."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from gpulecture.jobs.cached import ClipJob, SoundtrackJob
from gpulecture.jobs.code_digests import module_code
from gpulecture.jobs.executor import Task
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import JobRunner, Order, explained, run_tasks
from gpulecture.render.joining import JoinJob, Mark
from gpulecture.render.manifest import chapter_file
from gpulecture.render.outputs import VIDEO, Outputs
from gpulecture.render.timeline import beat_name
from gpulecture.render.voicing import VoicedChapter
from gpumodel.digest import digest
from gpuscenes.quality import Quality, RendererName


@dataclass(frozen=True)
class Film:
    """`clips` holds each beat's order with its number of frames."""

    name: str
    title: str
    fps: int
    clips: tuple[tuple[Order, int], ...]
    soundtrack: Order
    marks: tuple[Mark, ...] = ()

    @cached_property
    def recipe(self) -> str:
        keys = [order.key for order, _ in self.clips]
        code = module_code("gpulecture.render.joining", "av")
        return digest(keys, self.soundtrack.key, self.title, self.marks, code)


def chapter_film(voiced: VoicedChapter, quality: Quality, renderer: RendererName) -> Film:
    chapter = voiced.timed.chapter
    clips = []
    for index, beat in enumerate(voiced.timed.beats):
        job = ClipJob(chapter.spec, beat.survey.fingerprint, beat.take, quality, renderer)
        clips.append((Order(job, f"drawing {beat_name(chapter, index)}", beat.beat.place), beat.frames))
    sound = Order(SoundtrackJob(voiced.sounds, quality.fps), f"encoding the sound of chapter `{chapter.id}`")
    return Film(chapter_file(chapter), chapter.title, quality.fps, tuple(clips), sound)


def lecture_film(title: str, voiced: Sequence[VoicedChapter], films: Sequence[Film], fps: int) -> Film:
    """Its sound is encoded afresh, since joined AAC tracks drift."""
    sounds = tuple(sound for chapter in voiced for sound in chapter.sounds)
    starts = accumulate((chapter.timed.frames for chapter in voiced), initial=0)
    return Film(
        VIDEO,
        title,
        fps,
        clips=tuple(clip for film in films for clip in film.clips),
        soundtrack=Order(SoundtrackJob(sounds, fps), "encoding the lecture's sound"),
        marks=tuple(
            Mark(each.timed.chapter.title, start, each.timed.frames)
            for each, start in zip(voiced, starts, strict=False)
        ),
    )


def stage_films(films: Sequence[Film], runner: JobRunner, outputs: Outputs) -> set[Order]:
    """Stages each film that is out of date, and returns the clips that had to be drawn."""
    stale = [film for film in films if not outputs.is_current(film.name, film.recipe)]
    to_read = dict.fromkeys(order for film in stale for order, _ in film.clips)
    others = dict.fromkeys(order for film in films for order, _ in film.clips if order not in to_read)
    clips = runner.missing(list(to_read)) + runner.missing(list(others), thorough=False)
    sounds = runner.missing([film.soundtrack for film in stale])
    runner.make(f"Drawing {counted(len(clips), 'beat')}" if clips else "Encoding sound", clips + sounds)

    tasks = [
        Task(_join(film, runner), outputs.stage(film.name, film.recipe), f"writing {film.name}")
        for film in stale
    ]
    with closing(run_tasks(runner.executor, f"Writing {counted(len(tasks), 'video')}", tasks)) as outcomes:
        for task, error in outcomes:
            if error:
                raise explained(error, task.name)
    return set(clips)


def _join(film: Film, runner: JobRunner) -> JoinJob:
    clips = tuple((runner[order], frames) for order, frames in film.clips)
    return JoinJob(clips, runner[film.soundtrack], film.fps, film.title, film.marks)
