"""Plays a chapter's beats on its stage: in frames for a clip, at once to get past them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from traceback import FrameSummary, extract_tb
from typing import Any

from manim import config

from gpumodel.digest import digest
from gpuscenes.chapter.plain_scenes import PlainScene
from gpuscenes.chapter.plugins import PLAIN_SCENE, own_modules
from gpuscenes.chapter.registry import kind_module, scene_kind
from gpuscenes.engine.recording import quiet_manim, scratch_media
from gpuscenes.motion.base import Motion, Schedule
from gpuscenes.motion.presence import Appear, Vanish
from gpuscenes.parts.header import what_if_badge
from gpuscenes.parts.paint import leaves
from gpuscenes.quality import QUALITIES
from gpuscenes.readings import Readings
from gpuscenes.spec import ChapterSpec, Move, SceneError, Take
from gpuscenes.stage import Stage
from gpuscenes.stage.stage import Runner

_TITLE_FADE_SECONDS = 0.4
_KINDS = Path(__file__).parents[1] / "kinds"


def drawing_class(kind: str) -> type[Stage[Any]]:
    return type("Drawing", (kind_module(kind, "drawing").Drawing,), {"_kind": scene_kind(kind)})


def plain_scene(kind: str) -> PlainScene | None:
    """The ordinary Manim scene that a kind is, if it is one."""
    return vars(kind_module(kind, "drawing")).get(PLAIN_SCENE)


@contextmanager
def failing_as(beat: int) -> Iterator[None]:
    """Name the beat, and the line of drawing code, in which something goes wrong."""
    try:
        yield
    except SceneError:
        raise
    except Exception as error:
        frames = extract_tb(error.__traceback__)
        if isinstance(error, OSError) and _is_the_renderers(frames):
            raise
        own = {getattr(sys.modules.get(module), "__file__", None) for module in own_modules().values()}
        ours = [f for f in frames if Path(f.filename).is_relative_to(_KINDS) or f.filename in own] or frames
        where = " > ".join(
            dict.fromkeys(f"{Path(f.filename).name}:{f.lineno}" for f in (ours[-1], frames[-1]))
        )
        raise SceneError(beat, f"{type(error).__name__}: {error} ({where})") from error


def _is_the_renderers(frames: Sequence[FrameSummary]) -> bool:
    """A full disk is no fault of the scene, but a file that one of its steps opens is."""
    ours = [Path(frame.filename) for frame in frames if Path(frame.filename).is_relative_to(_KINDS.parent)]
    return (ours[-1].parent.name == "engine" and ours[-1].name != "recording.py") or not any(
        frame.name in ("perform", "rehearsal") for frame in frames
    )


def rehearsal(spec: ChapterSpec, readings: Readings | None = None) -> "Player":
    """A chapter on a stage that is not being filmed."""
    with failing_as(0), quiet_manim(QUALITIES["draft"]):
        return Player(drawing_class(spec.kind)(spec, readings=readings), spec, readings, filmed=False)


class Player:
    def __init__(
        self, stage: Stage[Any], spec: ChapterSpec, readings: Readings | None = None, *, filmed: bool = True
    ) -> None:
        self.stage = stage
        self._spec, self._readings, self._filmed = spec, readings, filmed
        self._badge = leaves(what_if_badge(stage.title, spec.theme))
        self._opening = False
        stage.fixtures += self._badge

    def mark_what_if(self, shown: bool) -> None:
        self.stage.take(self._badge)
        self.stage.put(self._badge if shown else ())

    def run_beat(self, beat: int, runner: Runner) -> None:
        with failing_as(beat), nullcontext() if self._filmed else scratch_media():
            spec = self._spec
            self.stage.perform(spec.steps[beat], runner, spec.focus_of(beat), spec.arguments_of(beat))

    def history(self, beat: int) -> str:
        """Stands for all that decides the picture once this beat has run. Which steps had beats of their own
        decides what was on screen as it began."""
        spec, seen = self._spec, sorted(self._readings.seen.items()) if self._readings else None
        cues = [(spec.steps[each], spec.focus_of(each), spec.arguments_of(each)) for each in range(beat + 1)]
        acted = [cue for cue in cues[:-1] if any(cue)]
        return digest(spec.kind, spec.theme, acted, cues[-1], self.stage.performed, seen)

    def open(self) -> tuple[str, bool]:
        """Lay out any picture that the chapter follows. Returns its history, and whether it is a what-if.

        Only the first beat shows it, so the later ones are drawn without it.
        """
        if (earlier := self._spec.follows) is None:
            return "", False
        readings = Readings()
        try:
            player = rehearsal(replace(earlier, follows=None), readings)
            for beat in range(len(earlier.steps)):
                player.run_beat(beat, player.stage.run_at_once)
        except SceneError:  # That chapter reports it.
            return "", False
        self.stage._open_on(player.stage._left_picture())
        return player.history(len(earlier.steps) - 1), readings.what_if

    def film(self, takes: Sequence[Take]) -> None:
        """Draw these beats, and pass through the earlier ones without a frame."""
        by_beat = {take.beat: take for take in takes}
        if 0 in by_beat:
            self.open()
        for beat in range(max(by_beat) + 1):
            if beat in by_beat:
                self._film_beat(by_beat[beat])
            else:
                self.run_beat(beat, self.stage.run_at_once)

    def _film_beat(self, take: Take) -> None:
        lengths = iter(take.timing.moves)

        def run(motion: Motion, move: Move) -> None:
            self._frames(None if move.still else motion, next(lengths))

        self._opening = take.beat == 0
        self.mark_what_if(take.what_if)
        self._frames(None, take.timing.lead)
        self.run_beat(take.beat, run)
        self._frames(None, take.timing.hold)
        leaving = self.stage._director.header() if self._spec.hands_over else list(self.stage.mobjects)
        self._frames(Vanish(leaving), take.timing.fade_out)

    def _frames(self, motion: Motion | None, frames: int) -> None:
        if frames == 0:
            return
        if self._opening:
            self._opening = False
            self.stage.take(self.stage.title)
            share = min(1, _TITLE_FADE_SECONDS * config.frame_rate / frames)
            motion = Schedule((0, share, Appear(self.stage.title)), (0, 1, motion or Motion()))
        if motion is None:
            self.stage.hold_frames(frames)
        else:
            self.stage.play_frames(motion, frames)
