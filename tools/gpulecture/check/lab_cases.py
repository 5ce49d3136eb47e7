"""A lab's cases as the build sees them: surveyed like chapters, and timed without words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gpulecture.check.frame_faults import frame_fault
from gpulecture.jobs.cached import SurveyJob
from gpulecture.jobs.runner import Order
from gpulecture.problems import Problem
from gpulecture.storyboard.script import Case, Chapter, Lab
from gpuscenes.pacing import HOLD_AFTER_REVEAL, pace
from gpuscenes.spec import BeatSurvey, Take

SHORTEST_SECONDS = 5
LONGEST_SECONDS = 15
# Room for rounding each move to whole frames.
_SLACK_SECONDS = 1


def case_name(chapter: Chapter, case: Case) -> str:
    return f"the case `{case.name}` of the lab of chapter `{chapter.id}`"


def survey_orders(chapter: Chapter) -> list[Order]:
    """One for each case, if it has a lab."""
    if (lab := chapter.lab) is None:
        return []
    return [
        Order(SurveyJob(case.spec), f"checking {case_name(chapter, case)}", lab.place) for case in lab.cases
    ]


def case_takes(case: Case, surveys: Sequence[BeatSurvey], fps: int) -> list[Take]:
    """Steps play at their natural speed, unless the whole would be too long or too short."""
    holds = HOLD_AFTER_REVEAL * len(surveys)
    natural = sum(move.seconds for survey in surveys for move in survey.moves)
    scale = min(1, (LONGEST_SECONDS - _SLACK_SECONDS - holds) / natural) if natural else 1
    spare = max(0, SHORTEST_SECONDS - natural - holds) / len(surveys)
    takes = []
    for index, survey in enumerate(surveys):
        moves = [replace(move, seconds=move.seconds * scale) for move in survey.moves]
        seconds = sum(move.seconds for move in moves) + HOLD_AFTER_REVEAL + spare
        takes.append(Take(index, pace(moves, seconds, fps), survey.what_if or case.what_if))
    return takes


def lab_problems(chapter: Chapter, lab: Lab, surveys: Sequence[Sequence[BeatSurvey]]) -> Iterator[Problem]:
    """`surveys` holds each case's."""
    for case, beats in zip(lab.cases, surveys, strict=True):
        for step, beat in zip(case.spec.steps, beats, strict=True):
            for finding in beat.findings:
                where = f"In step `{step}` of {case_name(chapter, case)}"
                yield frame_fault(lab.place, where, finding, case.spec)
    if len({beats[-1].fingerprint for beats in surveys}) == 1:
        message = (
            f"Every case of the lab of chapter `{chapter.id}` draws the same picture. "
            "Show a step that its controls change. [same-cases]"
        )
        yield Problem(lab.place, message, "warning")
