"""`check --style` on the picture: does it direct the eye?"""

import math
import re
from collections.abc import Iterator

from gpulecture.problems import Problem
from gpulecture.render.timeline import TimedChapter, beat_name

MOST_NUMBERS = 24
LONGEST_FRAMING = 40
SMALLEST_EXPLAINED_CODE = 40

_ROUNDING = 0.08
"""How far a round number for the ear may lie from the exact one on screen."""
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)
_WORDS: dict[str, tuple[float, ...]] = {word: (value,) for value, word in enumerate(_COUNTING.split())} | {
    **dict.fromkeys(("no", "none", "nothing"), (0,)),
    **dict.fromkeys(("once", "single", "same", "thousand", "million", "billion", "trillion"), (1,)),
    **dict.fromkeys(("twice", "double", "doubles", "both"), (2,)),
    **dict.fromkeys(("all", "every", "hundred"), (100,)),
    **{word: (parts, 1 / parts, 100 / parts) for word, parts in (("half", 2), ("third", 3), ("quarter", 4))},
    **{word: (parts, 1 / parts, 100 / parts) for word, parts in (("fifth", 5), ("eighth", 8), ("tenth", 10))},
}


def direction_problems(timed: TimedChapter, fps: int) -> Iterator[Problem]:
    held, since = 0, 0
    for index, beat in enumerate(timed.beats):
        look, faults = beat.survey.look, []
        if look.numbers > MOST_NUMBERS:
            faults.append(
                f"{look.numbers} numbers are fully lit, and {MOST_NUMBERS} make a full frame. "
                "Focus on the ones that matter. [crowd]"
            )
        held, since = (beat.frames, index) if look.reframed else (held + beat.frames, since)
        if held > LONGEST_FRAMING * fps >= held - beat.frames:
            faults.append(
                f"one framing has been held for over {LONGEST_FRAMING} s, since beat {since + 1}. "
                "Push in with `focus:`, or change the picture. [framing]"
            )
        heard = " ".join(each.beat.text for each in timed.beats[max(0, index - 1) : index + 1])
        if look.hero and not _is_spoken(look.hero, heard):
            faults.append(
                f"the largest number is {look.hero}, which neither this beat nor the last says. [hero]"
            )
        if look.code_size is not None and look.code_size < SMALLEST_EXPLAINED_CODE - 0.05:
            faults.append(
                f"the code in focus is {look.code_size:.0f} px high, not {SMALLEST_EXPLAINED_CODE}. "
                "Push in on it, or shorten its lines. [small-code]"
            )
        for fault in faults:
            yield Problem(beat.beat.place, f"In {beat_name(timed.chapter, index)}, {fault}", "warning")


def _numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _is_spoken(hero: str, words: str) -> bool:
    """In any unit a thousand times larger or smaller, and rounded for the ear."""
    said = _numbers_in(words) + [
        n for word in re.findall("[a-z]+", words.lower()) for n in _WORDS.get(word, ())
    ]
    shown = _numbers_in(hero)[:1]
    return not shown or any(
        math.isclose(shown[0], number * 1000**power, rel_tol=_ROUNDING)
        for number in said
        for power in range(-4, 5)
    )
