"""A render from end to end, for a script that has passed its review."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gpulecture.jobs.runner import JobRunner
from gpulecture.problems import Problem
from gpulecture.render.documents import stage_documents
from gpulecture.render.films import chapter_film, lecture_film, stage_films
from gpulecture.render.manifest import Manifest, list_chapters
from gpulecture.render.out_of_date import newer_chapters, update_note
from gpulecture.render.outputs import MANIFEST, VIDEO, open_outputs
from gpulecture.render.stamps import drawing_stamp, storyboard_stamp
from gpulecture.render.timeline import TimedChapter
from gpulecture.render.voicing import voice_chapters
from gpulecture.speech.voices import Voice
from gpulecture.storyboard.script import Script
from gpuscenes.quality import QUALITIES, RendererName


@dataclass(frozen=True)
class Request:
    """Unless `whole`, only chapter files are written."""

    out: Path
    quality: str
    renderer: RendererName
    voice: Voice | None
    whole: bool


@dataclass(frozen=True)
class Rendered:
    """`drawn` and `reused` hold chapter ids. A chapter is drawn if any of its beats was."""

    drawn: list[str]
    reused: list[str]
    videos: list[Path]
    seconds: float
    warnings: list[Problem]


def render_script(
    script: Script, estimated: Sequence[TimedChapter], request: Request, runner: JobRunner
) -> Rendered:
    quality = QUALITIES[request.quality]
    with open_outputs(request.out) as outputs:
        voiced = voice_chapters(script, estimated, request.voice, quality.fps, runner)
        chapters = [chapter.timed for chapter in voiced]
        films = [chapter_film(chapter, quality, request.renderer) for chapter in voiced]
        if request.whole:
            lecture = lecture_film(script.title, voiced, films, quality.fps)
            clips = stage_films([*films, lecture], runner, outputs)
            warnings = stage_documents(_manifest(script, chapters, request), chapters, outputs)
            warnings += outputs.publish()
            outputs.remove_chapters_except(film.name for film in films)
            warnings += update_note(outputs, newer=())
        else:
            clips = stage_films(films, runner, outputs)
            newer = newer_chapters(outputs) | {film.name for film in films if outputs.is_changing(film.name)}
            warnings = outputs.publish()
            warnings += update_note(outputs, newer if (request.out / MANIFEST).exists() else ())
    fresh = {
        chapter.id: any(order in clips for order, _ in film.clips)
        for chapter, film in zip(script.chapters, films, strict=True)
    }
    return Rendered(
        drawn=[name for name, drawn in fresh.items() if drawn],
        reused=[name for name, drawn in fresh.items() if not drawn],
        videos=[request.out / VIDEO] if request.whole else [request.out / film.name for film in films],
        seconds=sum(chapter.frames for chapter in chapters) / quality.fps,
        warnings=warnings,
    )


def _manifest(script: Script, chapters: Sequence[TimedChapter], request: Request) -> Manifest:
    quality = QUALITIES[request.quality]
    recorded = any(beat.recording for chapter in script.chapters for beat in chapter.beats)
    return Manifest(
        title=script.title,
        presenter=script.presenter,
        gpu=script.chapters[0].spec.model.gpu.name,
        quality=request.quality,
        voice=request.voice.name if request.voice else "recorded" if recorded else "none",
        width=quality.width,
        height=quality.height,
        fps=quality.fps,
        frames=sum(chapter.frames for chapter in chapters),
        storyboard_stamp=storyboard_stamp(script),
        drawing_stamp=drawing_stamp(script),
        reading=script.reading,
        chapters=list_chapters(chapters),
    )
