"""Where a chapter's picture first differs, from the surveys that `check` and `render` also use."""

from collections.abc import Sequence
from itertools import zip_longest

from gpulecture.check.review import scene_failure
from gpulecture.diff.alignment import pair_beats
from gpulecture.jobs.cached import SurveyJob, read_survey
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import JobRunner, Order, explained
from gpulecture.problems import Problem
from gpulecture.storyboard.script import Beat, Chapter
from gpumodel.digest import digest
from gpuscenes.spec import BeatSurvey, SceneError


def picture_changes(
    pairs: Sequence[tuple[Chapter, Chapter]], runner: JobRunner
) -> tuple[dict[str, int], list[Problem]]:
    """The index of the first beat that looks different, by chapter id; and the scenes that failed."""
    suspects = [(old, new) for old, new in pairs if _inputs(old) != _inputs(new)]
    orders = {
        Order(SurveyJob(chapter.spec), f"checking chapter `{chapter.id}`", chapter.place): chapter
        for pair in suspects
        for chapter in pair
    }
    missing = runner.missing(list(orders))
    failures: dict[Order, Problem] = {}
    for order, error in runner.attempt(f"Comparing {counted(len(suspects), 'picture')}", missing):
        if not isinstance(error, SceneError):
            raise explained(error, order.name, order.place)
        failures[order] = scene_failure(orders[order], error)
    surveys = [None if order in failures else read_survey(runner[order]) for order in orders]
    found = {}
    for (old, new), before, after in zip(suspects, surveys[::2], surveys[1::2], strict=True):
        first = 0 if before is None or after is None else _first_difference(old, before, new, after)
        if first is not None:
            found[new.id] = first
    return found, list(dict.fromkeys(failures.values()))


def _inputs(chapter: Chapter) -> str:
    """Where these are the same, so is the picture, and no scene need be played."""
    spec = chapter.spec.with_beats([index for index, beat in enumerate(chapter.beats) if _acts(beat)])
    return digest(spec, [beat.template for beat in chapter.beats if beat.what_if], _opens_bare(chapter))


def _acts(beat: Beat) -> bool:
    return bool(beat.step or beat.focus)


def _opens_bare(chapter: Chapter) -> bool:
    return chapter.beats[0].step is None


def _first_difference(
    old: Chapter, before: Sequence[BeatSurvey], new: Chapter, after: Sequence[BeatSurvey]
) -> int | None:
    # A beat without a step only holds the picture, so it may come or go freely.
    moving = ([index for index, beat in enumerate(each.beats) if _acts(beat)] for each in (old, new))
    found = [
        len(after) - 1 if j is None else j
        for i, j in zip_longest(*moving)
        if i is None or j is None or before[i].fingerprint != after[j].fingerprint
    ]
    found += [
        j
        for i, j in pair_beats(old.beats, new.beats)
        if i is not None and j is not None
        if (before[i].what_if or old.beats[i].what_if) != (after[j].what_if or new.beats[j].what_if)
    ]
    return min(found, default=None)
