"""Warnings about a picture that does too little."""

from collections.abc import Iterator
from itertools import groupby

from gpulecture.problems import Problem
from gpulecture.render.timeline import TimedChapter, beat_name, held_frames
from gpulecture.storyboard.script import Chapter

LONGEST_STILL = 8


def few_steps(chapter: Chapter) -> Iterator[Problem]:
    shown = sum(bool(beat.step or beat.focus) for beat in chapter.beats)
    if 5 * shown < 4 * len(chapter.beats):
        message = (
            f"Only {shown} of the {len(chapter.beats)} beats of chapter `{chapter.id}` show a step, and "
            "four in five should. Give more beats a `show:`, or join some. [few-steps]"
        )
        yield Problem(chapter.place, message, "warning")


def long_stills(timed: TimedChapter, fps: int) -> Iterator[Problem]:
    """Each is placed at the beat in which the picture stops."""
    for still, group in groupby(_stretches(timed, fps), key=lambda stretch: stretch[0]):
        _, beats, frames = zip(*group, strict=True)
        if still and sum(frames) > LONGEST_STILL * fps:
            first, last = beats[0], beats[-1]
            span = f"in {beat_name(timed.chapter, first)}"
            if last != first:
                span = f"from {beat_name(timed.chapter, first)} into beat {last + 1}"
            message = (
                f"The picture is still for {sum(frames) / fps:.1f} s {span}, and the limit is "
                f"{LONGEST_STILL} s. Shorten the words, or show a step sooner. [still-picture]"
            )
            yield Problem(timed.chapter.beats[first].place, message, "warning")


def _stretches(timed: TimedChapter, fps: int) -> Iterator[tuple[bool, int, int]]:
    """Whether the picture is still, in which beat, and for how many frames. A `hold:` does not count."""
    for index, beat in enumerate(timed.beats):
        timing = beat.take.timing
        moves = zip((move.still for move in beat.survey.moves), timing.moves, strict=True)
        for still, frames in [(True, timing.lead), *moves, (True, timing.hold - held_frames(beat.beat, fps))]:
            if frames:
                yield still, index, frames
