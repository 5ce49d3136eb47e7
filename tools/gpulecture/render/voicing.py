"""Speaks a script, and times its chapters by what was said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpulecture.jobs.cached import WarmUp
from gpulecture.jobs.executor import Task
from gpulecture.jobs.progress import counted
from gpulecture.jobs.runner import JobRunner, Order
from gpulecture.jobs.sentence_job import SentenceJob
from gpulecture.problems import InputError
from gpulecture.render.recorded import prepare_recordings
from gpulecture.render.timeline import TimedChapter, beat_name, time_chapter, unvoiced_narration
from gpulecture.speech.jobs import SpeechJob
from gpulecture.speech.narration import Narration, narrate, sentence_jobs
from gpulecture.speech.recording import read_timing
from gpulecture.speech.soundtrack import BeatSound
from gpulecture.speech.voices import Voice
from gpulecture.storyboard.script import Beat, Script


@dataclass(frozen=True)
class VoicedChapter:
    timed: TimedChapter
    sounds: tuple[BeatSound, ...]


def voice_chapters(
    script: Script, estimated: Sequence[TimedChapter], voice: Voice | None, fps: int, runner: JobRunner
) -> list[VoicedChapter]:
    """Without a `voice`, beats that have no recording are silent."""
    prepared, unusable = prepare_recordings([draft.chapter for draft in estimated], runner)
    if unusable:
        raise InputError(*unusable)
    lines = [_lines(script, draft, voice) for draft in estimated]
    missing = runner.missing([order for chapter in lines for orders in chapter for order in orders])
    spare = 0 < len(missing) < runner.executor.width
    warm_up = [Task(WarmUp(), runner.workspace, "loading Manim")] if spare else []
    runner.make(f"Speaking {counted(len(missing), 'sentence')}", missing, beside=warm_up)

    voiced = []
    for draft, chapter in zip(estimated, lines, strict=True):
        heard = [
            _heard(script, beat, [runner[order] for order in orders], prepared)
            for beat, orders in zip(draft.chapter.beats, chapter, strict=True)
        ]
        surveys, narrations = [beat.survey for beat in draft.beats], [narration for narration, _ in heard]
        timed = time_chapter(draft.chapter, surveys, narrations, script.pause, fps)
        sounds = []
        for beat, (narration, files) in zip(timed.beats, heard, strict=True):
            starts = [beat.speech_start + start for start in narration.sentence_starts] if files else []
            sounds.append(BeatSound(beat.frames, tuple(zip(starts, files, strict=True))))
        voiced.append(VoicedChapter(timed, tuple(sounds)))
    return voiced


def _heard(
    script: Script, beat: Beat, sentences: list[Path], prepared: Mapping[Path, Path]
) -> tuple[Narration, list[Path]]:
    """A beat's timing, and the sounds that it plays."""
    if sentences:
        spoken = beat.speech(script.pronunciations)
        return narrate(spoken, list(map(read_timing, sentences))), sentences
    return unvoiced_narration(script, beat, prepared), [
        prepared[beat.recording.path]
    ] if beat.recording else []


def _lines(script: Script, draft: TimedChapter, voice: Voice | None) -> list[list[Order]]:
    """For each beat, an order for each sentence that the voice must say."""
    lines = []
    for index, beat in enumerate(draft.chapter.beats):
        jobs: Sequence[SpeechJob] = ()
        if voice and not beat.recording:
            jobs = sentence_jobs(beat.speech(script.pronunciations), voice, script.pace)
        name = f"speaking {beat_name(draft.chapter, index)}"
        lines.append([Order(SentenceJob(job), name, beat.place) for job in jobs])
    return lines
