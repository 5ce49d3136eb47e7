"""The preview's one loop: takes in saves, views and finished jobs, and decides what to work on next."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NoReturn

from gpulecture.jobs.executor import Outcome
from gpulecture.jobs.pool import Worker
from gpulecture.jobs.runner import Order
from gpulecture.preview.drafts import BeatDraft, ChapterDraft
from gpulecture.preview.pending import PendingRunner
from gpulecture.preview.reloading import Source
from gpulecture.preview.state import Board, page_state
from gpulecture.preview.view import Turned, View
from gpulecture.preview.workers import Workers
from gpulecture.problems import BuildError, InputError, Place, Problem
from gpulecture.speech.voices import Voice, resolve_voice
from gpulecture.storyboard.paths import shown
from gpulecture.storyboard.script import Chapter, Script
from gpumodel.digest import digest


@dataclass(frozen=True)
class Saved:
    files: set[Path]


Event = Saved | Turned | tuple[Worker, Outcome]
# On Windows, Ctrl-C does not interrupt a wait.
_LONGEST_WAIT = 0.2


class Loop:
    """`voice` is the value of `--voice`. Other threads only put things in `events`, and read `board`."""

    def __init__(self, source: Source, voice: str | None, runner: PendingRunner) -> None:
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.board = Board()
        self.workers = Workers(runner, self.events)
        self._source, self._runner, self._voice_flag = source, runner, voice
        self._voices: dict[str, Voice | None] = {} if voice is None else {voice: resolve_voice(voice)}
        self._voice: Voice | None = None
        self._voice_problems: list[Problem] = []
        self._drafts: dict[str, ChapterDraft] = {}
        self._view = View()

    def run(self) -> NoReturn:
        while True:
            self._work()
            events = self._wait()
            if self._runner.lost:
                self._start_afresh()
            saved: set[Path] = set()
            for event in events:
                if isinstance(event, Saved):
                    saved.update(filter(self._source.concerns, event.files))
                elif isinstance(event, Turned):
                    self._view.turn(event)
                else:
                    self.workers.finish(*event)
            if saved:
                self.reload(saved)

    def _wait(self) -> list[Event]:
        events: list[Event] = []
        while not (events or self._runner.lost) or not self.events.empty():
            with suppress(Empty):
                events.append(self.events.get(timeout=_LONGEST_WAIT))
        return events

    def _start_afresh(self) -> None:
        """The cache has been removed, and with it all that was drawn or being drawn."""
        self._runner.reset()
        self.workers.disown()
        for name, old in self._drafts.items():
            self._drafts[name] = ChapterDraft(old.script, old.chapter, self._voice, self._runner)
            self._drafts[name].suspect = old.suspect

    def reload(self, saved: set[Path]) -> None:
        if not self._source.reload(saved) or (script := self._source.script) is None:
            return
        self._choose_voice(script)
        self._runner.failures.clear()
        beats = [beat for draft in self._drafts.values() for beat in draft.beats]
        self._runner.clear_gallery(but={name for beat in beats for name in (beat.frame, beat.clip) if name})
        earlier, self._drafts, edited = self._drafts, {}, []
        for chapter in script.chapters:
            old = earlier.get(chapter.id)
            if old is not None and old.chapter is chapter:
                self._drafts[chapter.id] = old
                for beat in old.beats:
                    beat.changed = False
                continue
            self._drafts[chapter.id] = draft = ChapterDraft(script, chapter, self._voice, self._runner)
            if old is not None:
                draft.succeed(old)
            elif earlier:
                draft.beats = [BeatDraft(changed=True) for _ in chapter.beats]
            if any(beat.changed for beat in draft.beats) or (old and _restaged(old.chapter, chapter)):
                edited.append(chapter.id)
        if earlier:
            specs = next(iter(earlier.values())).chapter.spec, script.chapters[0].spec
            everywhere = len({digest(spec.model, spec.theme) for spec in specs}) > 1
            for name in () if everywhere else edited:
                self._drafts[name].suspect = True
            self._view.follow(earlier, self._drafts, edited, everywhere=everywhere)

    def _choose_voice(self, script: Script) -> None:
        name, place = self._voice_flag or script.voice, Place(shown(self._source.path))
        self._voice_problems = []
        try:
            if script.needs_voice and name not in self._voices:
                self._voices[name] = resolve_voice(name, place)
        except InputError as error:
            self._voice_problems = list(error.problems)
        except BuildError as error:
            self._voice_problems = [Problem(place, str(error))]
        self._voice = self._voices.get(name)

    def _work(self) -> None:
        urgent, ahead = self._wanted() if self._source.drawable else ([], [])
        self.workers.warm_up(self._voice)
        self.workers.assign(urgent or ahead, urgent=bool(urgent))
        drafts, busy = list(self._drafts.values()), self.workers.busy
        self.board.post(page_state(self._source, drafts, self._voice_problems, self._view, busy=busy))

    def _wanted(self) -> tuple[list[Order], list[Order]]:
        """Urgent: each beat in view and its chapter's frames. Ahead: checks, clips, the next chapter."""
        in_view = self._view.settle(self._drafts)
        urgent: list[Order] = []
        for draft, beat in in_view:
            frames, frame, clip = draft.want_frames(), draft.want_frame(beat), draft.want_clip(beat)
            urgent += [*frame, *frames, *clip] if self._view.seeking else [*frame, *clip, *frames]
        ahead = [order for draft in self._drafts.values() if draft.suspect for order in draft.want_review()]
        ahead += [order for draft, beat in in_view for order in draft.want_all(beat)]
        number = in_view[0][0].chapter.number
        following = [each for each in self._drafts.values() if each.chapter.number > number]
        if following and not urgent and not ahead:
            ahead = [*following[0].want_frames(), *following[0].want_clip(0)]
        return urgent, ahead


def _restaged(old: Chapter, new: Chapter) -> bool:
    """Whether a chapter's own keys or files changed its picture, whatever the hardware and theme did."""
    own = (
        [value for name, value in vars(spec).items() if name not in ("model", "theme")]
        for spec in (old.spec, new.spec)
    )
    return len({digest(*values) for values in own}) > 1
