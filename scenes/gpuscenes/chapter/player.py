"""Plays a chapter's beats on its stage: in frames for a clip, at once to get past them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Any

from manim import config

from gpuscenes.chapter.plugins import own_modules
from gpuscenes.chapter.registry import kind_module, scene_kind
from gpuscenes.motion.base import Motion, Schedule
from gpuscenes.motion.presence import Appear, Vanish
from gpuscenes.parts.header import what_if_badge
from gpuscenes.parts.paint import leaves
from gpuscenes.spec import ChapterSpec, Move, SceneError, Take
from gpuscenes.stage import Runner, Stage

_TITLE_FADE_SECONDS = 0.4


def drawing_class(kind: str) -> type[Stage[Any]]:
    return type("Drawing", (kind_module(kind, "drawing").Drawing,), {"_kind": scene_kind(kind)})


@contextmanager
def failing_as(beat: int) -> Iterator[None]:
    """Name the beat, and the line of drawing code, in which something goes wrong."""
    try:
        yield
    except (OSError, SceneError):
        raise
    except Exception as error:
        frames = extract_tb(error.__traceback__)
        own = {getattr(sys.modules.get(module), "__file__", None) for module in own_modules().values()}
        ours = [f for f in frames if Path(f.filename).name == "drawing.py" or f.filename in own] or frames
        where = " > ".join(
            dict.fromkeys(f"{Path(f.filename).name}:{f.lineno}" for f in (ours[-1], frames[-1]))
        )
        raise SceneError(beat, f"{type(error).__name__}: {error} ({where})") from error


class Player:
    def __init__(self, stage: Stage[Any], spec: ChapterSpec) -> None:
        self.stage = stage
        self._steps = spec.steps
        self._badge = leaves(what_if_badge(stage.title, spec.theme))
        self._opening = False
        stage.fixtures += self._badge

    def mark_what_if(self, shown: bool) -> None:
        self.stage.take(self._badge)
        self.stage.put(self._badge if shown else ())

    def run_beat(self, beat: int, runner: Runner) -> None:
        if step := self._steps[beat]:
            with failing_as(beat):
                self.stage.perform(step, runner)

    def film(self, takes: Sequence[Take]) -> None:
        """Draw these beats, and pass through the earlier ones without a frame."""
        by_beat = {take.beat: take for take in takes}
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
        self._frames(Vanish(list(self.stage.mobjects)), take.timing.fade_out)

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
