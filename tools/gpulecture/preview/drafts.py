"""One version of a chapter: what the page has of it so far, and the jobs that would give the rest."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gpulecture.check.review import review
from gpulecture.diff.alignment import pair_beats
from gpulecture.diff.comparing import beat_aspects
from gpulecture.jobs.cached import ClipJob, SoundtrackJob, SurveyJob
from gpulecture.jobs.runner import Order
from gpulecture.preview.jobs import FramesJob, PlayableJob
from gpulecture.preview.pending import PendingRunner, Unmade
from gpulecture.problems import BuildError, InputError, Place, Problem
from gpulecture.render.timeline import TimedChapter, beat_name, estimate_chapter, time_chapter
from gpulecture.render.voicing import VoicedChapter, voice_chapters
from gpulecture.speech.soundtrack import BeatSound
from gpulecture.speech.voices import Voice
from gpulecture.storyboard.assets.recordings import stale_recording
from gpulecture.storyboard.script import Chapter, Script
from gpuscenes.quality import QUALITIES
from gpuscenes.spec import SceneError

DRAFT = QUALITIES["draft"]


@dataclass
class BeatDraft:
    """Until it is `current`, `frame` is the last good one of an earlier version."""

    frame: str | None = None
    current: bool = False
    changed: bool = False
    clip: str | None = None
    seconds: float | None = None


class ChapterDraft:
    """Each `want_` method takes in what is ready, and returns the orders that it still waits for.

    A `suspect` one was edited or had a mistake, so it is checked even while it is out of view.
    `new_indices` says where each beat of the earlier version, or else the next that is left, now lies.
    """

    def __init__(self, script: Script, chapter: Chapter, voice: Voice | None, runner: PendingRunner) -> None:
        self.script = replace(script, chapters=(chapter,), problems=())
        self.chapter, self._voice, self._runner = chapter, voice, runner
        self.beats = [BeatDraft() for _ in chapter.beats]
        self.problems = [problem for beat in chapter.beats for problem in stale_recording(beat)]
        self.has_frames = self.suspect = False
        self.new_indices: list[int] = []
        self._playable = chapter
        self._timed: TimedChapter | None = None
        self._voiced: dict[int, VoicedChapter] = {}
        self._settled: set[Hashable] = set()

    def succeed(self, old: "ChapterDraft") -> None:
        """Takes over an earlier version's pictures, and marks the beats that were rewritten."""
        self.suspect = old.suspect or any(problem.severity == "error" for problem in old.problems)
        last, passed = None, 0
        for i, j in pair_beats(old.chapter.beats, self.chapter.beats):
            last = last if i is None else old.beats[i].frame
            self.new_indices += [] if i is None else [passed]
            if j is not None:
                passed += 1
                changed = i is None or beat_aspects(
                    old.script, old.chapter.beats[i], self.script, self.chapter.beats[j]
                )
                self.beats[j] = BeatDraft(last, changed=bool(changed))

    def want_frames(self) -> Sequence[Order]:
        orders = self._want_frames(range(len(self.beats)))
        self.has_frames = not orders
        return orders

    def want_frame(self, index: int) -> Sequence[Order]:
        """One frame comes in a third of the time that a chapter's take."""
        return () if self.has_frames else self._want_frames(range(index, index + 1))

    def _want_frames(self, indices: range) -> Sequence[Order]:
        return self._advance(indices, partial(self._take_frames, indices), self.chapter.place)

    def want_review(self) -> Sequence[Order]:
        return self._advance("review", self._take_review, self.chapter.place)

    def want_clip(self, index: int) -> Sequence[Order]:
        return [
            *self.want_review(),
            *self._advance(index, partial(self._take_clip, index), self.chapter.beats[index].place),
        ]

    def want_all(self, first: int) -> list[Order]:
        """In the order of playing from the beat `first`."""
        indices = [*range(first, len(self.beats)), *range(first)]
        clips = [self._advance(i, partial(self._take_clip, i), self.chapter.beats[i].place) for i in indices]
        return [order for orders in clips for order in orders]

    def _advance(self, part: Hashable, take: Callable[[], bool], place: Place) -> Sequence[Order]:
        """`take` says whether the part is done. One that fails is not tried again."""
        if part in self._settled:
            return ()
        try:
            if not take():
                return ()
        except Unmade as unmade:
            return unmade.orders
        except InputError as error:
            self.problems += error.problems
        except (BuildError, OSError) as error:
            self.problems.append(Problem(place, str(error).removeprefix(f"{place}: ")))
        self._settled.add(part)
        return ()

    def _take_frames(self, indices: range) -> bool:
        job = FramesJob(self.chapter.spec, {index: self.chapter.beats[index].what_if for index in indices})
        names = self._runner.gallery_files(Order(job, f"drawing chapter `{self.chapter.id}`"))
        for beat, name in zip(self.beats[indices.start :], names, strict=False):
            beat.changed |= beat.frame not in (None, name)
            beat.frame, beat.current = name, True
        return True

    def _take_review(self) -> bool:
        found = review(self.script, self._runner)
        self.problems += [problem for problem in found.problems if problem not in self.problems]
        timed, failure = found.chapters[0], self._runner.failures.get(SurveyJob(self.chapter.spec).key)
        if isinstance(failure, SceneError) and failure.beat > 0:
            self._playable = _cut_short(self.chapter, failure.beat)
            timed = review(replace(self.script, chapters=(self._playable,)), self._runner).chapters[0]
        if all(beat.survey.fingerprint for beat in timed.beats):
            surveys = [beat.survey for beat in timed.beats]
            surveys += [beat.survey for beat in found.chapters[0].beats[len(surveys) :]]
            narrations = [beat.narration for beat in found.chapters[0].beats]
            self._timed = time_chapter(self.chapter, surveys, narrations, self.script.pause, DRAFT.fps)
        self.suspect = False
        return True

    def _take_clip(self, index: int) -> bool:
        spoken = self._speak(index)
        if self._timed is None or index >= len(self._playable.beats):
            return False
        narrations = [beat.narration for beat in self._timed.beats]
        narrations[index] = spoken.timed.beats[0].narration
        surveys = [beat.survey for beat in self._timed.beats]
        beat = time_chapter(self.chapter, surveys, narrations, self.script.pause, DRAFT.fps).beats[index]
        name = beat_name(self.chapter, index)
        job = ClipJob(self._playable.spec, beat.survey.fingerprint, beat.take, DRAFT, "fast")
        clip = Order(job, f"drawing {name}")
        self._runner.make("", self._runner.missing([clip]))
        shift = beat.speech_start - spoken.timed.beats[0].speech_start
        sound = BeatSound(beat.frames, tuple((at + shift, file) for at, file in spoken.sounds[0].sentences))
        playable = PlayableJob(self._runner[clip], SoundtrackJob((sound,), DRAFT.fps))
        (self.beats[index].clip,) = self._runner.gallery_files(Order(playable, f"adding sound to {name}"))
        self.beats[index].seconds = beat.frames / DRAFT.fps
        return True

    def _speak(self, index: int) -> VoicedChapter:
        """As a chapter of its own, so that it waits for no other beat's speech."""
        if index not in self._voiced:
            alone = replace(self.chapter, beats=(self.chapter.beats[index],))
            estimated = estimate_chapter(self.script, alone, None, DRAFT.fps)
            (self._voiced[index],) = voice_chapters(
                self.script, [estimated], self._voice, DRAFT.fps, self._runner
            )
        return self._voiced[index]


def _cut_short(chapter: Chapter, beats: int) -> Chapter:
    """The beats before one that fails can still be played."""
    spec = chapter.spec.with_beats(range(beats))
    return replace(chapter, spec=spec, beats=chapter.beats[:beats])
