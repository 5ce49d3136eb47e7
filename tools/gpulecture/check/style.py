"""`check --style`: the house rules, which the packaged lectures keep. Every finding is a warning."""

from collections.abc import Callable, Iterable

from gpulecture.check.review import REVIEW_FPS
from gpulecture.check.style_direction import direction_problems
from gpulecture.check.style_figures import unclaimed_judgements, unexplained_figures, unhedged_stand_ins
from gpulecture.problems import Problem
from gpulecture.render.timeline import TimedChapter
from gpulecture.storyboard.script import Chapter

WORD_RULES: tuple[Callable[[Chapter], Iterable[Problem]], ...] = (
    unclaimed_judgements,
    unhedged_stand_ins,
    unexplained_figures,
)


def style_problems(chapters: Iterable[TimedChapter]) -> list[Problem]:
    problems: list[Problem] = []
    for timed in chapters:
        problems += [problem for rule in WORD_RULES for problem in rule(timed.chapter)]
        problems += direction_problems(timed, REVIEW_FPS)
    return problems
