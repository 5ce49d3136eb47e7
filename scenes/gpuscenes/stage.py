"""The Manim scene that every drawing extends."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

from manim import Animation, CairoRenderer, Camera, ManimColor, VMobject
from manim.animation.animation import prepare_animation

from gpumodel.hardware.gpu import Gpu
from gpumodel.model import Model
from gpuscenes.fonts import Face, use_fonts
from gpuscenes.kind import SceneData, SceneKind
from gpuscenes.motion.base import Motion, Together
from gpuscenes.motion.playback import FlatScene, ManimMotion
from gpuscenes.motion.presence import Appear, Swap
from gpuscenes.parts.header import note_label, title_label
from gpuscenes.parts.label import BODY, Label
from gpuscenes.parts.paint import Things, leaves
from gpuscenes.readings import Readings
from gpuscenes.spec import ChapterSpec, Move
from gpuscenes.values import ChapterValues

D = TypeVar("D", bound=SceneData[Any])
Runner: TypeAlias = Callable[[Motion, Move], None]
"""Carries out one move: in frames, at a few samples, or at once."""

_CATCH_UP_SECONDS = 0.6


class Stage(FlatScene, Generic[D]):
    """A drawing has one method for each step of its kind, and reads `data`, `gpu`, `model` and `word`.

    A step should read only what it shows, since a changed value redraws every beat from its first reading on.
    """

    _kind: SceneKind
    """Whoever plays a drawing hands it its kind."""

    def __init__(
        self, spec: ChapterSpec, renderer: CairoRenderer | None = None, readings: Readings | None = None
    ) -> None:
        super().__init__(renderer=renderer)
        use_fonts(spec.theme.fonts)
        self._values = ChapterValues(self._kind, spec, readings)
        self.data: D = self._values.data
        self.model: Model = self._values.model
        self.gpu: Gpu = self.model.gpu
        self.theme = spec.theme
        if spec.theme.is_light:  # Ink on paper loses contrast sooner as it fades.
            self.dimmed_text = 0.92
        self.title = title_label(spec.title, spec.theme)
        self.performed: list[str] = []
        self.fixtures: list[VMobject] = [self.title]
        self._note = note_label("", spec.theme)
        self._next_step = 0
        self._runner: Runner = self.run_at_once
        assert isinstance(self.camera, Camera)
        self.camera.background_color = ManimColor(spec.theme.background)
        self.put(self.title)

    def word(self, key: str, **local: object) -> str:
        """One of the kind's labels, filled in. `local` gives values to its other `${names}`."""
        return self._values.word(key, local)

    def label(
        self,
        key: str,
        color: str | None = None,
        size: float = BODY,
        face: Face = "regular",
        *,
        max_width: float | None = None,
        **local: object,
    ) -> Label:
        return Label(self.word(key, **local), color or self.theme.text, size, face, max_width=max_width)

    def note(self, key: str | None) -> Motion:
        """Change the note at the top right, which says "schematic", "log scale" or "measured"."""
        old, self._note = self._note, note_label(self.word(key) if key else "", self.theme)
        return Swap(old, self._note) if old.text else Appear(self._note)

    def picture(self, but: Things = ()) -> list[VMobject]:
        """All that is on stage apart from the header, as in `Vanish(self.picture(but=self.chart))`."""
        kept = set(leaves(but, self.fixtures, self._note))
        return [leaf for leaf in leaves(self.mobjects) if leaf not in kept]

    def play(self, *motions: Motion | Animation, seconds: float = 1, fills: bool = False) -> None:  # type: ignore[override]
        """Play motions together as one move. One that `fills` stretches until its beat's words end."""
        ours = [m if isinstance(m, Motion) else ManimMotion(prepare_animation(m), self) for m in motions]
        self._runner(Together(*ours), Move(seconds, fills))

    def linger(self, seconds: float = 0.5, *, fills: bool = False) -> None:
        """Pause between moves. With `fills`, the pause spaces the moves out over the sentence."""
        self._runner(Motion(), Move(seconds, fills, still=True))

    def run_at_once(self, motion: Motion, move: Move) -> None:
        motion.begin(self, move.seconds)
        motion.update(1)
        motion.end(self)

    def perform(self, name: str, runner: Runner) -> None:
        """Play a step, first catching up with the ones that it builds on."""
        use_fonts(self.theme.fonts)  # Another stage may have played since.
        steps = self._values.kind.steps
        index = [step.name for step in steps].index(name)
        before = list(self.mobjects)
        if index < self._next_step:
            self.take(self.picture(), self._note)
            self._note = note_label("", self.theme)
            self._next_step = 0
        self._runner = self.run_at_once
        for step in steps[self._next_step : index]:
            if not step.aside and self._values.exists(step):
                self._run_step(step.name)
        self._runner = runner
        if self.mobjects != before:
            self._dissolve_from(before)
        self._run_step(name)
        self._next_step = index + 1

    def _run_step(self, name: str) -> None:
        self.performed.append(name)
        getattr(self, name)()

    def _dissolve_from(self, before: list[Any]) -> None:
        after = list(self.mobjects)
        new = set(after) - set(before)
        # What left may have been moved or recoloured on its way out, so only arrivals fade.
        self.take(list(new))
        self.play(Appear([leaf for leaf in after if leaf in new]), seconds=_CATCH_UP_SECONDS)
        self.mobjects = after
