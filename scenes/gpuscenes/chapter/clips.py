"""What the build asks of a chapter: a survey, a beat's clip, stills, or a plain Manim scene."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from manim import CairoRenderer, Scene
from numpy.typing import NDArray

from gpumodel.digest import digest
from gpuscenes.chapter.direction import Onlooker
from gpuscenes.chapter.frame_check.inspector import Inspector
from gpuscenes.chapter.player import Player, drawing_class, failing_as, plain_scene, rehearsal
from gpuscenes.engine.recording import record, snapshot
from gpuscenes.motion.base import Motion
from gpuscenes.quality import Quality, RendererName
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


def survey(spec: ChapterSpec) -> tuple[BeatSurvey, ...]:
    """Play a chapter without drawing it: its moves, the values that it reads, and its layout faults."""
    if plain := plain_scene(spec.kind):
        return plain.survey(spec)
    readings = Readings()
    player = rehearsal(spec, readings)
    stage = player.stage
    player.mark_what_if(spec.model.baseline is not None)
    inspector, onlooker = Inspector(spec.theme.background, stage._values.keys), Onlooker()
    checked, stage._director.lens.hurried = stage._director.checked, True
    moves: list[Move] = []

    def run(motion: Motion, move: Move) -> None:
        samples = () if move.still else _SAMPLES_OF_A_LONG_MOVE if _is_long(move) else _SAMPLES
        changes = [inspector.look(checked(), settled=False) for _ in _sampled(stage, motion, move, samples)]
        changes.append(inspector.look(checked(), settled=False))
        moves.append(move if any(changes) else replace(move, still=True))

    beats = []
    opening, opens_on_what_if = player.open()
    for beat in range(len(spec.steps)):
        moves.clear()
        player.run_beat(beat, run)
        inspector.look(drawn := checked(), settled=True)
        first, last = beat == 0, beat == len(spec.steps) - 1
        ends = first, first and opening, last and spec.hands_over
        fingerprint = digest(spec.title, ends, player.history(beat), moves)
        what_if = readings.what_if or (first and opens_on_what_if)
        look = onlooker.look(drawn, stage._director.read_hero())
        beats.append(BeatSurvey(tuple(moves), fingerprint, what_if, inspector.new_findings(), look))
    return tuple(beats)


def scene_class(spec: ChapterSpec, takes: Sequence[Take]) -> type[Scene]:
    """A Manim scene that draws these beats of the chapter."""
    if plain := plain_scene(spec.kind):
        return plain.scene

    class Chapter(drawing_class(spec.kind)):  # type: ignore[misc]
        def __init__(self, renderer: CairoRenderer | None = None) -> None:
            super().__init__(spec, renderer)

        def construct(self) -> None:
            Player(self, spec).film(takes)

    return Chapter


def draw_beat(spec: ChapterSpec, take: Take, path: Path, quality: Quality, renderer: RendererName) -> None:
    with failing_as(take.beat):
        plain = plain_scene(spec.kind)
        scene = plain.filmed(spec, take.beat, take.timing) if plain else scene_class(spec, [take])
        frames = record(scene, path, quality, renderer)
        if frames != take.timing.frames:
            raise RuntimeError(f"drew {frames} frames where the timeline has {take.timing.frames}")


def stills(spec: ChapterSpec, what_if: Sequence[bool], quality: Quality, *, moves: bool) -> Iterator[Still]:
    """Each beat's settled frame and, with `moves`, frames from the middle of its moves."""
    if plain := plain_scene(spec.kind):
        for beat, step in enumerate(spec.steps):
            yield Still(beat, step or "", True, plain.settled(spec, beat, quality))
        return
    player = rehearsal(spec)
    stage = player.stage
    glimpses: list[list[tuple[float, NDArray[np.uint8]]]] = []

    def pixels() -> NDArray[np.uint8]:
        return snapshot(stage._director.seen(), spec.theme.background, quality)

    def run(motion: Motion, move: Move) -> None:
        samples = () if move.still or not moves else (0.35, 0.77) if _is_long(move) else (0.47,)
        if seen := [(at, pixels()) for at in _sampled(stage, motion, move, samples)]:
            glimpses.append(seen)

    if moves:
        player.open()
    for beat, step in enumerate(spec.steps):
        glimpses.clear()
        player.mark_what_if(what_if[beat])
        player.run_beat(beat, run)
        for number, seen in enumerate(glimpses, 1):
            for at, frame in seen:
                yield Still(beat, f"{step or 'no step'}, {at:.0%} into move {number}", False, frame)
        yield Still(beat, step or "", True, pixels())
