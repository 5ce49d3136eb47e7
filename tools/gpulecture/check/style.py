"""`check --style`: the house rules, which the packaged lectures keep. Every finding is a warning."""

from collections.abc import Callable, Iterable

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
    return [problem for timed in chapters for rule in WORD_RULES for problem in rule(timed.chapter)]
