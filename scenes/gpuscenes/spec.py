"""Plain values that say what to draw. They pickle, hold no shared state and need no Manim."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from gpumodel.model import Model
from gpuscenes.kind import Parameters
from gpuscenes.theme import Theme


@dataclass(frozen=True)
class ChapterSpec:
    """All that a chapter's picture depends on, apart from timing.

    `labels` holds the storyboard's rewordings as templates, and `steps` each beat's step, if it has one.
    `focus` holds each beat's `focus:`, and `arguments` what its step takes. A joined chapter opens on the
    picture of the one that it `follows`, which `hands_over` its picture and does not fade out.
    """

    kind: str
    title: str
    model: Model
    parameters: Parameters
    labels: Mapping[str, str]
    theme: Theme
    steps: tuple[str | None, ...]
    focus: tuple[tuple[str, ...], ...] = ()
    follows: "ChapterSpec | None" = None
    hands_over: bool = False
    arguments: tuple[Parameters | None, ...] = ()

    def arguments_of(self, beat: int) -> Parameters | None:
        return self.arguments[beat] if beat < len(self.arguments) else None

    def focus_of(self, beat: int) -> tuple[str, ...]:
        return self.focus[beat] if beat < len(self.focus) else ()

    def with_beats(self, beats: Sequence[int]) -> "ChapterSpec":
        return replace(
            self,
            steps=tuple(self.steps[beat] for beat in beats),
            focus=tuple(map(self.focus_of, beats)),
            arguments=tuple(map(self.arguments_of, beats)),
        )

    def kinds_in(self, beat: int) -> tuple[str, ...]:
        """The kinds whose code draws this beat."""
        return (self.kind, self.follows.kind) if self.follows and beat == 0 else (self.kind,)


@dataclass(frozen=True)
class Move:
    """One animation of a step, at its natural length. A move that `fills` stretches to its beat.

    An `exact` one keeps its length.
    """

    seconds: float
    fills: bool = False
    still: bool = False
    exact: bool = False


@dataclass(frozen=True)
class Finding:
    """A broken frame rule. `label` is the key of the words at fault, if they are one of the kind's labels.

    One that is only a `warning` does not stop a render.
    """

    rule: str
    message: str
    label: str = ""
    warning: bool = False


@dataclass(frozen=True)
class Look:
    """What the style checks need of a beat's finished frame.

    `numbers` counts those that are lit, and `code_size` is that of the smallest code that is being explained.
    """

    numbers: int = 0
    reframed: bool = True
    hero: str = ""
    code_size: float | None = None


@dataclass(frozen=True)
class BeatSurvey:
    """What playing a beat without drawing it reveals.

    `fingerprint` covers the title, theme, steps and every value read up to the end of this beat.
    `what_if` says that one of those values differs from the real card's.
    """

    moves: tuple[Move, ...]
    fingerprint: str
    what_if: bool
    findings: tuple[Finding, ...] = ()
    look: Look = Look()


@dataclass(frozen=True)
class Timing:
    """A beat in whole frames: stillness, each move, stillness, and the fade that ends a chapter."""

    lead: int
    moves: tuple[int, ...]
    hold: int
    fade_out: int = 0

    @property
    def frames(self) -> int:
        return self.lead + sum(self.moves) + self.hold + self.fade_out


@dataclass(frozen=True)
class Take:
    """One beat to draw. `what_if` shows the badge that says so."""

    beat: int
    timing: Timing
    what_if: bool = False


class SceneError(Exception):
    """A drawing failed in this beat (counted from 0)."""

    def __init__(self, beat: int, cause: str) -> None:
        super().__init__(beat, cause)
        self.beat = beat
        self.cause = cause
