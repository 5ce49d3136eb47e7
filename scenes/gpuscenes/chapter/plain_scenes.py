"""An ordinary Manim scene as a kind: each section is a step, and the scene has the whole frame, unchecked.

A section is drawn by running the scene from its start with no frames, so it looks as it would in Manim.
"""

import math
import re
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
from manim import CairoRenderer, FadeOut, ManimColor, Scene, config, tempconfig
from manim.utils.exceptions import EndSceneEarlyException

from gpumodel.digest import digest
from gpuscenes.engine.recording import SceneFactory, draw_frames
from gpuscenes.engine.regions import Pixels, Region
from gpuscenes.engine.renderers import StockRenderer
from gpuscenes.kind import Parameters, PlainKind, SceneData, Step
from gpuscenes.quality import QUALITIES, Quality
from gpuscenes.spec import BeatSurvey, ChapterSpec, Move, Timing
from gpuscenes.stage import Stage

_Boundary = Callable[[Scene, StockRenderer, int], None]
"""Called before each section, with its index, and once after the last."""


class _LastFrame:
    pixels: Pixels

    def write(self, pixels: Pixels, changed: list[Region], count: int) -> None:
        self.pixels = np.array(pixels[:, :, :3])

    def begin_play(self) -> None:
        """There are no files."""


def scenes_in(module: ModuleType) -> list[type[Scene]]:
    """The scenes that a module defines, apart from the bases of others."""
    own = [
        each
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
    ]
    scenes = [each for each in own if issubclass(each, Scene) and not issubclass(each, Stage)]
    return [each for each in scenes if not any(each in other.__mro__[1:] for other in scenes)]


class PlainScene:
    def __init__(self, scene: type[Scene]) -> None:
        self.scene = scene
        self._names: list[str] = []
        starts: list[float] = []
        self._run(lambda _, renderer, __: starts.append(renderer.played), QUALITIES["draft"], "#000000")
        lengths = np.diff(starts).tolist()
        self._sections: dict[str, tuple[int, float]] = {}
        for index, (name, seconds) in enumerate(zip(["start", *self._names], lengths, strict=True)):
            if index or seconds or len(lengths) == 1:
                step = "_".join(re.findall(r"[^\W_]+", name.lower()))
                taken = step in ("", "unnamed") or step in self._sections
                self._sections[f"section_{len(self._sections) + 1}" if taken else step] = index, seconds
        steps = tuple(
            Step(name, f"A section of {seconds:.3g} s.") for name, (_, seconds) in self._sections.items()
        )
        self.kind = PlainKind(f"The Manim scene {scene.__name__}.", Parameters, SceneData, steps)

    def survey(self, spec: ChapterSpec) -> tuple[BeatSurvey, ...]:
        beats = []
        for beat in range(len(spec.steps)):
            index, seconds = self._section(spec, beat)
            moves = (Move(seconds, exact=True),) if seconds else ()
            beats.append(BeatSurvey(moves, digest(spec.kind, spec.theme.background, index, moves), False))
        return tuple(beats)

    def filmed(self, spec: ChapterSpec, beat: int, timing: Timing) -> SceneFactory:
        """Manim rounds each play up to whole frames, so a section's last few may give way to the timing."""
        wanted, _ = self._section(spec, beat)

        def at(scene: Scene, renderer: StockRenderer, index: int) -> None:
            if index == wanted and timing.moves:
                _hold(scene, renderer, timing.lead)
                renderer.allowance = sum(timing.moves)
            elif index == wanted + 1:
                _hold(scene, renderer, int(renderer.allowance) + timing.hold)
                renderer.allowance = timing.fade_out
                if timing.fade_out and scene.mobjects:
                    scene.play(FadeOut(*scene.mobjects), run_time=timing.fade_out / config.frame_rate)
                _hold(scene, renderer, int(renderer.allowance))
                raise EndSceneEarlyException

        return self._factory(at, spec.theme.background)

    def settled(self, spec: ChapterSpec, beat: int, quality: Quality) -> Pixels:
        sink = _LastFrame()
        draw_frames(self.filmed(spec, beat, Timing(0, (), 1)), sink, quality, "fast")
        return sink.pixels

    def _section(self, spec: ChapterSpec, beat: int) -> tuple[int, float]:
        """A beat with no step holds the end of the last one's section."""
        shown = [self._sections[step][0] for step in spec.steps[:beat] if step]
        step = spec.steps[beat]
        return self._sections[step] if step else (shown[-1] if shown else -1, 0)

    def _run(self, at: _Boundary, quality: Quality, background: str) -> None:
        draw_frames(self._factory(at, background), _LastFrame(), quality, "fast")

    def _factory(self, at: _Boundary, background: str) -> SceneFactory:
        names = self._names = []

        def cross(scene: Scene) -> None:
            assert isinstance(scene.renderer, StockRenderer)
            at(scene, scene.renderer, len(names))

        class Sectioned(self.scene):  # type: ignore[name-defined, misc]
            def construct(self) -> None:
                cross(self)
                super().construct()
                self.next_section()
                names.pop()

            def next_section(self, name: str = "unnamed", *arguments: Any, **settings: Any) -> None:
                names.append(name)
                cross(self)

            def add_sound(self, *arguments: Any, **settings: Any) -> None:
                raise TypeError("a scene cannot add sound: clips are silent, and a beat gives their sound")

        def make(renderer: CairoRenderer) -> Scene:
            assert isinstance(renderer, StockRenderer)
            renderer.allowance = 0
            with tempconfig({"background_color": ManimColor(background)}):
                scene: Scene = Sectioned(renderer=renderer)
            return scene

        return make


def _hold(scene: Scene, renderer: StockRenderer, frames: int) -> None:
    renderer.allowance, renderer.static_image = math.inf, None
    if frames:
        renderer.update_frame(scene)
        renderer.add_frame(renderer.get_frame(), frames)
    renderer.allowance = 0
