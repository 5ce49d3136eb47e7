"""A render from end to end, for a script that has passed its review."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gpulecture.jobs.runner import JobRunner
from gpulecture.problems import Place, Problem
from gpulecture.render.documents import stage_documents
from gpulecture.render.films import Film, chapter_film, lecture_film, stage_films
from gpulecture.render.manifest import Manifest, list_chapters
from gpulecture.render.outputs import MANIFEST, VIDEO, Outputs, open_outputs
from gpulecture.render.stamps import drawing_stamp, storyboard_stamp
from gpulecture.render.timeline import TimedChapter
from gpulecture.render.voicing import voice_chapters
from gpulecture.speech.voices import Voice
from gpulecture.storyboard.script import Script
from gpuscenes.quality import QUALITIES, RendererName

OUT_OF_DATE = "OUT-OF-DATE.txt"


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
            outputs.publish()
            outputs.remove_chapters_except(film.name for film in films)
            (request.out / OUT_OF_DATE).unlink(missing_ok=True)
        else:
            clips = stage_films(films, runner, outputs)
            warnings = _flag_older_lecture(films, outputs)
            outputs.publish()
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


def _flag_older_lecture(films: Sequence[Film], outputs: Outputs) -> list[Problem]:
    """The manifest must stay as it is, so a file beside it names the chapters that it no longer describes."""
    newer = {film.name for film in films if outputs.is_changing(film.name)}
    if not newer or not (outputs.folder / MANIFEST).exists():
        return []
    note = outputs.folder / OUT_OF_DATE
    with suppress(FileNotFoundError):
        newer.update(note.read_text("utf-8", "replace").splitlines()[1:])
    message = (
        f"{VIDEO}, its captions and {MANIFEST} are out of date until the next render without `--chapter`. "
        "These files are newer:"
    )
    note.write_text("\n".join([message, *sorted(newer), ""]), "utf-8")
    return [Problem(Place(str(note)), f"{message} {', '.join(sorted(newer))}", "warning")]
