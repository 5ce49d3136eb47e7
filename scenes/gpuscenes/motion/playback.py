"""Joins our motions to Manim's play loop, in whole frames."""

from typing import Any, Self

from manim import Animation, Mobject, Scene, VMobject, Wait, config

from gpuscenes.engine.raster import RasterCamera
from gpuscenes.motion.base import Motion, StageLike
from gpuscenes.parts.paint import Things, leaves


class FlatScene(Scene):
    """A scene that holds leaves only. Groups are handles, so showing part of one never reorders the rest."""

    dimmed_text = 0.8

    def __init__(self, **settings: Any) -> None:
        super().__init__(camera_class=RasterCamera, **settings)

    def put(self, *things: Things) -> list[VMobject]:
        """Add what is not on stage yet, and return that."""
        present = set(self.mobjects)
        arriving = [leaf for leaf in leaves(things) if leaf not in present]
        self.mobjects = [*self.mobjects, *arriving]
        return arriving

    def take(self, *things: Things) -> None:
        leaving = set(leaves(things))
        self.mobjects = [leaf for leaf in self.mobjects if leaf not in leaving]

    def add(self, *mobjects: Any) -> Self:
        self.put(mobjects)
        return self

    def remove(self, *mobjects: Any) -> Self:
        self.take(mobjects)
        return self

    def on_stage(self) -> list[VMobject]:
        """What is drawn, from the bottom up."""
        return sorted((leaf for leaf in leaves(self.mobjects) if len(leaf.points)), key=lambda m: m.z_index)

    def add_mobjects_from_animations(self, animations: list[Animation]) -> None:
        """Motions put their own things on stage."""

    def get_moving_and_static_mobjects(self, animations: Any) -> tuple[list[Mobject], list[Mobject]]:
        # A motion may change anything, and an empty list makes Manim draw all that is on stage.
        return [], []

    def play_frames(self, motion: Motion, frames: int) -> None:
        fps = config.frame_rate
        # Manim counts frames with arange, so half a frame short is exact; below one frame it warns.
        run_time = max(frames - 0.5, 1) / fps
        Scene.play(self, _Playback(motion, self, frames, fps), run_time=run_time)

    def hold_frames(self, frames: int) -> None:
        if frames:
            Scene.play(self, Wait((frames + 0.5) / config.frame_rate, frozen_frame=True))


class _Playback(Animation):
    def __init__(self, motion: Motion, floor: StageLike, frames: int, fps: float) -> None:
        super().__init__(None, use_override=False)
        self._motion, self._floor, self._frames, self._fps = motion, floor, frames, fps

    def __new__(cls, *arguments: Any) -> Self:
        return object.__new__(cls)

    def begin(self) -> None:
        self._motion.begin(self._floor, self._frames / self._fps)

    def interpolate(self, alpha: float) -> None:
        self._motion.update(round(alpha * self.run_time * self._fps) / self._frames)

    def finish(self) -> None:
        self._motion.update(1)
        self._motion.end(self._floor)


class ManimMotion(Motion):
    """One of Manim's own animations, played as a motion."""

    def __init__(self, animation: Animation, scene: FlatScene) -> None:
        self._animation = animation
        self._scene = scene

    def begin(self, floor: StageLike, seconds: float) -> None:
        self._animation._setup_scene(self._scene)
        self._animation.begin()
        floor.put(self._animation.mobject)

    def update(self, progress: float) -> None:
        self._animation.interpolate(progress)

    def end(self, floor: StageLike) -> None:
        self._animation.finish()
        self._animation.clean_up_from_scene(self._scene)
