"""Warnings about words that a figure has made absurd."""

import re
from collections.abc import Iterator

from gpulecture.problems import Problem
from gpulecture.storyboard.quotes import Passage
from gpulecture.storyboard.script import Chapter
from gpumodel.sums import sum_faults_in

# `1 times 3` is a product, and no comparison.
_TIMES = re.compile(r"(?:×| times\b)(?! [-−]?\d| minus)")
_CHANGE = re.compile(r" (?:more|less|fewer|faster|slower|longer|shorter|larger|smaller|higher|lower)\b")
_PLURAL = re.compile(
    r" (?:SM|GPU|CPU|bank|bit|block|byte|card|chip|core|cycle|die|lane|link|partition|register|request|round"
    r"|scheduler|sector|stack|thread|tick|tile|token|trip|warp|wave|wire|worker)s\b"
)


def absurdities(passage: Passage) -> Iterator[tuple[str, str]]:
    """Each absurd phrase round a filled-in figure, and what to write in its place."""
    for quote in passage.quotes:
        said = re.search(r"(-?[\d.,]+)(%?)$", passage.text[quote.start : quote.end])
        if said is None:
            continue
        number = float(said[1].replace(",", ""))
        rules = (
            (_TIMES, number <= 1 and not said[2], f'times_as({quote.expression}, "fast")'),
            (_CHANGE, number <= 0, 'compare(a, b, "more", "less")'),
            (_PLURAL, said[0] == "1", f'plural({quote.expression}, "word")'),
        )
        for following, is_absurd, mend in rules:
            if is_absurd and (words := following.match(passage.text, quote.end)):
                yield said[0] + words[0], mend


def absurd_sentences(chapter: Chapter) -> Iterator[Problem]:
    worded = [(Passage(beat.text, beat.quotes), beat.place) for beat in chapter.beats]
    if lab := chapter.lab:
        worded += [(lab.question, lab.place), (lab.answer, lab.place)]
    for passage, place in worded:
        for phrase, mend in absurdities(passage):
            message = f'With these figures the words say "{phrase}". Derive them, as in `${{{mend}}}`.'
            yield Problem(place, f"{message} [absurd-wording]", "warning")
        for fault in sum_faults_in(passage.text):
            yield Problem(place, f"{fault} [wrong-sum]", "warning")
