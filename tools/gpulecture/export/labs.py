"""The site's labs: a page for each, and a clip for each case, drawn as the lecture's beats are."""

from dataclasses import dataclass

from gpulecture.check.lab_cases import case_name, case_takes, survey_orders
from gpulecture.check.review import review_labs
from gpulecture.export.context import ExportContext
from gpulecture.export.cutting import StillsJob
from gpulecture.export.pages import write_page
from gpulecture.jobs.cached import ClipJob, read_survey
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import Order
from gpulecture.problems import BuildError, InputError
from gpulecture.render.figure_notes import figure_notes
from gpulecture.render.joining import JoinJob
from gpulecture.storyboard.script import Chapter
from gpuscenes.quality import QUALITIES


@dataclass(frozen=True)
class _Film:
    """One case. `name` lacks a suffix, and `clips` holds each step's order with its number of frames."""

    name: str
    clips: tuple[tuple[Order, int], ...]


def write_labs(export: ExportContext) -> None:
    _review(export)
    chapters = [chapter for chapter in export.script.chapters if chapter.lab]
    films = [film for chapter in chapters for film in _films(export, chapter)]
    missing = export.runner.missing([order for film in films for order, _ in film.clips])
    export.runner.make(f"Drawing {counted(len(missing), 'lab step')}", missing)

    fps = export.manifest.fps
    joins = [
        JoinJob(tuple((export.runner[order], frames) for order, frames in film.clips), None, fps, "")
        for film in films
    ]
    videos = export.run(f"Writing {counted(len(films), 'lab clip')}", joins)
    ends = [sum(frames for _, frames in film.clips) - 1 for film in films]
    stills = [StillsJob(video, fps, (end,)) for video, end in zip(videos, ends, strict=True)]
    posters = export.run(f"Taking {counted(len(films), 'poster')}", stills)
    for film, video, poster, end in zip(films, videos, posters, ends, strict=True):
        export.copy(video, f"{film.name}.mp4")
        export.copy(poster / f"{end}.jpg", f"{film.name}.jpg")
    for chapter in chapters:
        write_page(export, f"labs/{chapter.id}.html", "lab.html", chapter=chapter, notes=figure_notes)


def _review(export: ExportContext) -> None:
    found = review_labs(export.script, export.runner)
    if found.crashed:
        raise BuildError("\n".join(map(str, found.problems)))
    if any(problem.severity == "error" for problem in found.problems):
        raise InputError(*found.problems)
    export.warnings += found.problems


def _films(export: ExportContext, chapter: Chapter) -> list[_Film]:
    assert chapter.lab is not None
    quality = QUALITIES[export.manifest.quality]
    films = []
    for index, (case, order) in enumerate(zip(chapter.lab.cases, survey_orders(chapter), strict=True)):
        surveys = read_survey(export.runner[order])
        clips = []
        for survey, take in zip(surveys, case_takes(case, surveys, quality.fps), strict=True):
            job = ClipJob(case.spec, survey.fingerprint, take, quality, "fast")
            clips.append((Order(job, f"drawing {case_name(chapter, case)}", order.place), take.timing.frames))
        films.append(_Film(f"site/labs/{chapter.id}/{index + 1}", tuple(clips)))
    return films
