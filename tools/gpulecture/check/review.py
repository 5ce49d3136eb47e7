"""All that can be known about a script without drawing it. `check`, `sheet` and `render` share this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpulecture.check.frame_faults import frame_fault
from gpulecture.check.lab_cases import lab_problems, survey_orders
from gpulecture.check.pacing_rules import few_steps, long_stills
from gpulecture.check.sentence_rules import absurd_sentences
from gpulecture.jobs.cached import SurveyJob, read_survey
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import JobRunner, Order, explained
from gpulecture.problems import Problem
from gpulecture.render.recorded import prepare_recordings
from gpulecture.render.timeline import TimedChapter, beat_name, estimate_chapter
from gpulecture.storyboard.assets.recordings import stale_recording
from gpulecture.storyboard.script import Chapter, Script
from gpumodel.errors import ModelError
from gpuscenes.quality import QUALITIES
from gpuscenes.spec import BeatSurvey, SceneError

REVIEW_FPS = QUALITIES["hd"].fps


@dataclass(frozen=True)
class Review:
    """`chapters` are timed by estimate. `crashed` says that a scene failed through no fault of the input."""

    chapters: tuple[TimedChapter, ...]
    problems: tuple[Problem, ...]
    crashed: bool = False


def review(script: Script, runner: JobRunner, *, allow_layout_faults: bool = False) -> Review:
    orders = {
        Order(SurveyJob(chapter.spec), f"checking chapter `{chapter.id}`", chapter.place): chapter
        for chapter in script.chapters
    }
    missing = runner.missing(list(orders))
    failures: dict[str, SceneError] = {}
    for order, error in runner.attempt(f"Checking {counted(len(missing), 'chapter')}", missing):
        if not isinstance(error, SceneError):
            raise explained(error, order.name, order.place)
        failures[orders[order].id] = error
    surveys = {
        chapter.id: read_survey(runner[order])
        for order, chapter in orders.items()
        if chapter.id not in failures
    }
    prepared, unusable = prepare_recordings(script.chapters, runner)
    found, labs = (
        _judge(script, surveys, failures, prepared, allow_layout_faults),
        review_labs(script, runner),
    )
    return Review(found.chapters, (*found.problems, *unusable, *labs.problems), found.crashed or labs.crashed)


def review_labs(script: Script, runner: JobRunner) -> Review:
    """Plays every case of the labs that the script was loaded with."""
    orders = [(chapter, survey_orders(chapter)) for chapter in script.chapters]
    missing = runner.missing([order for _, cases in orders for order in cases])
    failures: dict[Order, SceneError] = {}
    for order, error in runner.attempt(f"Checking {counted(len(missing), 'lab case')}", missing):
        if not isinstance(error, SceneError):
            raise explained(error, order.name, order.place)
        failures[order] = error
    problems: list[Problem] = []
    for chapter, cases in orders:
        if (lab := chapter.lab) is None:
            continue
        failed = [
            f"Failed while {order.name}: {failures[order].cause}" for order in cases if order in failures
        ]
        problems += [Problem(lab.place, message) for message in failed]
        if not failed:
            problems += lab_problems(chapter, lab, [read_survey(runner[order]) for order in cases])
    return Review((), tuple(problems), crashed=any(map(_is_crash, failures.values())))


def review_words(script: Script) -> Review:
    """What can be said without playing any scene."""
    return _judge(script, {}, {}, {})


def scene_failure(chapter: Chapter, error: SceneError) -> Problem:
    message = f"The scene `{chapter.spec.kind}` failed in {beat_name(chapter, error.beat)}: {error.cause}"
    return Problem(chapter.beats[error.beat].place, message)


def _judge(
    script: Script,
    surveys: Mapping[str, Sequence[BeatSurvey]],
    failures: Mapping[str, SceneError],
    prepared: Mapping[Path, Path],
    allow_layout_faults: bool = False,
) -> Review:
    problems = list(script.problems)
    chapters = []
    for chapter in script.chapters:
        timed = estimate_chapter(script, chapter, surveys.get(chapter.id), REVIEW_FPS, prepared)
        chapters.append(timed)
        problems += [problem for beat in chapter.beats for problem in stale_recording(beat)]
        if chapter.id in failures:
            problems.append(scene_failure(chapter, failures[chapter.id]))
        if chapter.id in surveys:
            problems += [*_broken_frames(timed, allowed=allow_layout_faults), *long_stills(timed, REVIEW_FPS)]
        problems += [*few_steps(chapter), *absurd_sentences(chapter)]
    return Review(tuple(chapters), tuple(problems), crashed=any(map(_is_crash, failures.values())))


def _is_crash(error: SceneError) -> bool:
    """The model refuses a creator's value, such as a label's bad expression. All else is the scene's bug."""
    return not error.cause.startswith(ModelError.__name__)


def _broken_frames(timed: TimedChapter, *, allowed: bool) -> list[Problem]:
    spec = timed.chapter.spec
    return [
        frame_fault(beat.beat.place, f"In {beat_name(timed.chapter, index)}", finding, spec, allowed=allowed)
        for index, beat in enumerate(timed.beats)
        for finding in beat.survey.findings
    ]
