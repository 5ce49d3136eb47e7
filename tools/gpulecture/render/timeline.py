"""When each beat's words and moves happen, in whole frames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpulecture.speech.fitting import fit_words
from gpulecture.speech.narration import Narration, estimate
from gpulecture.speech.recording import Timing, read_timing
from gpulecture.storyboard.script import Beat, Chapter, Script
from gpuscenes.pacing import pace
from gpuscenes.spec import BeatSurvey, Take

LEAD_IN = 0.4
"""Seconds of quiet before a chapter's first word."""


@dataclass(frozen=True)
class TimedBeat:
    """`speech_start` is in seconds from the beat's first frame."""

    beat: Beat
    survey: BeatSurvey
    narration: Narration
    speech_start: float
    take: Take

    @property
    def frames(self) -> int:
        return self.take.timing.frames


@dataclass(frozen=True)
class TimedChapter:
    chapter: Chapter
    beats: tuple[TimedBeat, ...]

    @property
    def frames(self) -> int:
        return sum(beat.frames for beat in self.beats)


def time_chapter(
    chapter: Chapter, surveys: Sequence[BeatSurvey], narrations: Sequence[Narration], pause: float, fps: int
) -> TimedChapter:
    beats = []
    for index, (beat, survey, narration) in enumerate(zip(chapter.beats, surveys, narrations, strict=True)):
        start = LEAD_IN if index == 0 else 0.0
        timing = pace(
            survey.moves,
            start + narration.seconds + pause,
            fps,
            cue=0 if beat.cue is None else start + narration.words[beat.cue].start,
            closes=index == len(chapter.beats) - 1,
        )
        timing = replace(timing, hold=timing.hold + held_frames(beat, fps))
        take = Take(index, timing, survey.what_if or beat.what_if)
        beats.append(TimedBeat(beat, survey, narration, start, take))
    return TimedChapter(chapter, tuple(beats))


def held_frames(beat: Beat, fps: int) -> int:
    """The silence that the storyboard asks for. It follows the moves too, and stretches none."""
    return round(beat.hold * fps)


def estimate_chapter(
    script: Script,
    chapter: Chapter,
    surveys: Sequence[BeatSurvey] | None,
    fps: int,
    prepared: Mapping[Path, Path] | None = None,
) -> TimedChapter:
    """Timed without a voice. Without `surveys` too, the words alone set the lengths."""
    narrations = [unvoiced_narration(script, beat, prepared or {}) for beat in chapter.beats]
    unsurveyed = [BeatSurvey(moves=(), fingerprint="", what_if=False)] * len(chapter.beats)
    return time_chapter(chapter, surveys or unsurveyed, narrations, script.pause, fps)


def unvoiced_narration(script: Script, beat: Beat, prepared: Mapping[Path, Path]) -> Narration:
    """By estimate, or by the beat's recording: by its pauses once `prepared`, else by its length."""
    spoken, recording = beat.speech(script.pronunciations), beat.recording
    if recording and recording.path in prepared:
        return fit_words(spoken, read_timing(prepared[recording.path]))
    if recording and recording.seconds:
        return fit_words(spoken, Timing(recording.seconds, ((0, recording.seconds),)))
    return estimate(spoken, script.pace)


def beat_name(chapter: Chapter, index: int) -> str:
    step = chapter.beats[index].step
    return f"beat {index + 1}{f' (`{step}`)' if step else ''} of chapter `{chapter.id}`"


def chapter_stem(chapter: Chapter) -> str:
    return f"{chapter.number:02}-{chapter.id}"
