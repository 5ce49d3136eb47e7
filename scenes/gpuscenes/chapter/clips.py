"""What the build asks of a chapter: a survey, a beat's clip, stills, or a plain Manim scene."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from manim import CairoRenderer, Scene
from numpy.typing import NDArray

from gpumodel.digest import digest
from gpuscenes.chapter.frame_check.inspector import Inspector
from gpuscenes.chapter.player import Player, drawing_class, failing_as
from gpuscenes.engine.recording import quiet_manim, record, snapshot
from gpuscenes.motion.base import Motion
from gpuscenes.quality import QUALITIES, Quality, RendererName
from gpuscenes.readings import Readings
from gpuscenes.spec import BeatSurvey, ChapterSpec, Move, Take
from gpuscenes.stage import Stage

# Uneven, so that they do not all fall on the joins of a move made of equal parts.
_SAMPLES = (0.21, 0.47, 0.77)
_SAMPLES_OF_A_LONG_MOVE = (0.07, 0.21, 0.35, 0.47, 0.62, 0.77, 0.91)
_LONG_MOVE_SECONDS = 2


@dataclass(frozen=True)
class Still:
    beat: int
    label: str
    settled: bool
    pixels: NDArray[np.uint8]


def _sampled(stage: Stage[Any], motion: Motion, move: Move, samples: Sequence[float]) -> Iterator[float]:
    motion.begin(stage, move.seconds)
    for progress in samples:
        motion.update(progress)
        yield progress
    motion.update(1)
    motion.end(stage)


def _is_long(move: Move) -> bool:
    return move.fills or move.seconds >= _LONG_MOVE_SECONDS


def rehearsal(spec: ChapterSpec, readings: Readings | None = None) -> Player:
    """A chapter on a stage that is not being filmed."""
    with failing_as(0), quiet_manim(QUALITIES["draft"]):
        return Player(drawing_class(spec.kind)(spec, readings=readings), spec)


def survey(spec: ChapterSpec) -> tuple[BeatSurvey, ...]:
    """Play a chapter without drawing it: its moves, the values that it reads, and its layout faults."""
    readings = Readings()
    player = rehearsal(spec, readings)
    stage = player.stage
    player.mark_what_if(spec.model.baseline is not None)
    inspector = Inspector(spec.theme.background)
    moves: list[Move] = []

    def run(motion: Motion, move: Move) -> None:
        samples = () if move.still else _SAMPLES_OF_A_LONG_MOVE if _is_long(move) else _SAMPLES
        changes = [
            inspector.look(stage.on_stage(), settled=False) for _ in _sampled(stage, motion, move, samples)
        ]
        changes.append(inspector.look(stage.on_stage(), settled=False))
        moves.append(move if any(changes) else replace(move, still=True))

    beats = []
    for beat in range(len(spec.steps)):
        moves.clear()
        player.run_beat(beat, run)
        inspector.look(stage.on_stage(), settled=True)
        seen = sorted(readings.seen.items())
        # Which steps had beats of their own decides what is on screen as this one begins.
        history = beat == 0, list(filter(None, spec.steps[:beat])), spec.steps[beat], stage.performed
        fingerprint = digest(spec.kind, spec.title, spec.theme, history, moves, seen)
        beats.append(BeatSurvey(tuple(moves), fingerprint, readings.what_if, inspector.new_findings()))
    return tuple(beats)


def scene_class(spec: ChapterSpec, takes: Sequence[Take]) -> type[Scene]:
    """A Manim scene that draws these beats of the chapter."""

    class Chapter(drawing_class(spec.kind)):  # type: ignore[misc]
        def __init__(self, renderer: CairoRenderer | None = None) -> None:
            super().__init__(spec, renderer)

        def construct(self) -> None:
            Player(self, spec).film(takes)

    return Chapter


def draw_beat(spec: ChapterSpec, take: Take, path: Path, quality: Quality, renderer: RendererName) -> None:
    with failing_as(take.beat):
        frames = record(scene_class(spec, [take]), path, quality, renderer)
        if frames != take.timing.frames:
            raise RuntimeError(f"drew {frames} frames where the timeline has {take.timing.frames}")


def stills(spec: ChapterSpec, what_if: Sequence[bool], quality: Quality, *, moves: bool) -> Iterator[Still]:
    """Each beat's settled frame and, with `moves`, frames from the middle of its moves."""
    player = rehearsal(spec)
    stage = player.stage
    glimpses: list[tuple[str, NDArray[np.uint8]]] = []

    def pixels() -> NDArray[np.uint8]:
        return snapshot(stage.on_stage(), spec.theme.background, quality)

    def run(motion: Motion, move: Move) -> None:
        samples = () if move.still or not moves else (0.35, 0.77) if _is_long(move) else (0.47,)
        glimpses.extend((f"{at:.0%} into a move", pixels()) for at in _sampled(stage, motion, move, samples))

    for beat, step in enumerate(spec.steps):
        glimpses.clear()
        player.mark_what_if(what_if[beat])
        player.run_beat(beat, run)
        for when, frame in glimpses:
            yield Still(beat, f"{step}, {when}", False, frame)
        yield Still(beat, step or "", True, pixels())
