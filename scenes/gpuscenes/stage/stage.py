"""The Manim scene that every drawing extends."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar

from manim import CairoRenderer, ManimColor, VMobject

from gpumodel.errors import ModelError
from gpumodel.hardware.gpu import Gpu
from gpumodel.model import Model
from gpuscenes.engine.raster import RasterCamera
from gpuscenes.fonts import Face, use_fonts
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.motion.base import Motion, Playable, Schedule, Together, as_motion
from gpuscenes.motion.presence import Appear, Swap, Vanish
from gpuscenes.motion.travel import Become
from gpuscenes.parts.header import note_label, title_label
from gpuscenes.parts.label import BODY, Label
from gpuscenes.parts.layout import Place, Side
from gpuscenes.parts.paint import Things, leaves, origin_of
from gpuscenes.parts.placing import Tag
from gpuscenes.readings import Readings
from gpuscenes.spec import ChapterSpec, Move
from gpuscenes.stage.director import Director
from gpuscenes.stage.flat_scene import FlatScene, Updating
from gpuscenes.stage.hero import Hero
from gpuscenes.stage.joins import LeftPicture
from gpuscenes.stage.lens import Framing, Shot
from gpuscenes.stage.text import TextRoles
from gpuscenes.stage.views import named_things, view_names
from gpuscenes.values import ChapterValues

D = TypeVar("D", bound=SceneData[Any])
T = TypeVar("T", bound=Things)
Runner: TypeAlias = Callable[[Motion, Move], None]
"""Carries out one move: in frames, at a few samples, or at once."""

_CATCH_UP_SECONDS = 0.6
_CLEARING_SECONDS = 0.3
_FOCUS_SECONDS = 1.2
_FILL, _MOST = 0.82, 2.6


class Stage(FlatScene, Generic[D]):
    """A drawing has one method for each step of its kind, and reads `data`, `gpu`, `model` and `word`.

    A step should read only what it shows, since a changed value redraws every beat from its first reading on.
    A step may take the name of any direction below, so the stage itself calls none of them through `self`.
    """

    _kind: SceneKind
    """Whoever plays a drawing hands it its kind."""
    _focuses_first = True
    """Whether a beat's `focus:` comes before its step, where its subject is on stage already."""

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
        roles = TextRoles(self._values.word, spec.theme)
        self._director = Director(self, spec.theme, roles, lambda: [self.fixtures, self._note])
        self._focused: tuple[str, ...] = ()
        """The `focus:` of the beat that is playing."""
        self.__framed: Framing | None = None
        self.__in_picture: list[str] = []
        self.__left: LeftPicture | None = None
        self.__set_aside: dict[int, tuple[list[VMobject], Shot]] = {}
        self.__current: Things | None = None
        assert isinstance(self.camera, RasterCamera)
        self.camera.background_color = ManimColor(spec.theme.background)
        self.camera.viewfinder = self._director.seen
        self.put(self.title)

    # Words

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
        """One of the kind's labels in any size. `text` has the usual ones."""
        return Label(self.word(key, **local), color or self.theme.text, size, face, max_width=max_width)

    @cached_property
    def text(self) -> TextRoles:
        """Makes labels by role: `heading`, `name`, `caption`, `figure` and `number`."""
        return self._director.text

    @cached_property
    def hero(self) -> Hero:
        """The one large number."""
        return Hero(self._director)

    def note(self, key: str | None) -> Motion:
        """Change the note under the title, which says "schematic", "log scale" or "measured"."""
        words = self.word(key) if key else ""
        if words == self._note.text:
            return Motion()
        old, self._note = self._note, note_label(words, self.theme)
        self._director.pin(old)
        return Swap(old, self._note) if old.text else Appear(self._note)

    def tag(self, words: Things, near: Place, *sides: Side, avoid: Things = ()) -> Tag:
        """Put words in a free place by a thing: on one of `sides`, if there is room.

        They avoid what is on stage and other tags. Give `avoid` anything else that is still to come.
        """
        return self._director.tag(words, near, *sides, avoid=avoid)

    def term(
        self,
        key: str,
        near: Place,
        color: str | None = None,
        *sides: Side,
        avoid: Things = (),
        stays: bool = True,
    ) -> Motion:
        """Write a new term beside its object. Unless it `stays`, it leaves with this step."""
        tag = self._director.tag(self._director.text.heading(key, color), near, *sides, avoid=avoid)
        return Appear(tag if stays else self._director.passing(tag), offset=(0, 5))

    # The camera

    def focus(self, *subject: Place, keep: Things = (), fill: float = _FILL, most: float = _MOST) -> Motion:
        """Push in until the subject takes `fill` of the picture or is `most` times its size. Dim the rest.

        `keep` stays lit without being framed. What arrives afterwards is lit.
        """
        shot = self._director.shot(subject, keep, fill=fill, most=most, dim=True, move=True)
        return self._director.lens.move_to(shot)

    def spotlight(self, *subject: Place) -> Motion:
        """Dim all but the subject, and leave the camera where it is."""
        shot = self._director.shot(subject, fill=1, most=1, dim=True, move=False)
        return self._director.lens.move_to(shot)

    def look_at(self, *subject: Place, fill: float = 0.95, most: float = 1000) -> Motion:
        """Frame the subject with nothing dimmed. It may be tiny, or far larger than the frame."""
        shot = self._director.shot(subject, fill=fill, most=most, dim=False, move=True)
        return self._director.lens.move_to(shot)

    def cut_to(self, *subject: Place, fill: float = 0.95, most: float = 1000) -> None:
        """Start with the camera on the subject. Call it while the stage is empty, as after `switch_to`."""
        shot = self._director.shot(subject, fill=fill, most=most, dim=False, move=True)
        shot.framing.undo(self.__left.leaves if self.__left else ())
        self._director.lens.cut_to(shot)

    def pull_back(self) -> Motion:
        """Return to the whole picture, all lit."""
        return self._director.lens.move_to(Shot())

    # Changes of picture

    def picture(self, but: Things = ()) -> list[VMobject]:
        """All that is on stage apart from the header, as in `Vanish(self.picture(but=self.chart))`."""
        kept = set(leaves(but))
        return [leaf for leaf in self._director.picture() if leaf not in kept]

    def passing(self, things: T) -> T:
        """These leave when the next step begins: `Appear(self.passing(arrow))`."""
        return self._director.passing(things)

    def switch_to(self, view: Things, *, keep: Things = ()) -> None:
        """Give a view the stage, unless it has it. All else but `keep` fades out, and the camera goes home.

        A view that had the stage before comes back as it was left, so a step can follow an aside or not.
        """
        if view is self.__current:
            return
        lens = self._director.lens
        leaving = self._director.staying()
        if self.__current is not None:
            self.__set_aside[id(self.__current)] = leaving, Shot(lens.planned.framing)
        self.__current = view
        returning, shot = self.__set_aside.pop(id(view), ([], Shot()))
        kept = set(leaves(keep, returning, view))
        if gone := [leaf for leaf in leaving if leaf not in kept]:
            self.__move(Vanish(gone), Move(0.5), holds_camera=True)
        self._director.lend_again(shot)
        if self._director.staying() and lens.shot != shot:
            self.__move(Together(Appear(returning), lens.move_to(shot)), Move(0.8))
            return
        lens.cut_to(shot)
        if returning:
            self.__move(Appear(returning), Move(0.5))

    def carry_on(self, **things: Things) -> Motion:
        """Bring things on. In a joined chapter, each grows out of the last one's thing of that name."""
        left, self.__left = self.__left, None
        sources = {name: left.named(name) if left else [] for name in things}
        rest = set(leaves(list(sources.values())))
        coming = (
            Become(sources[name], new) if sources[name] else Appear(new) for name, new in things.items()
        )
        slots = [
            (0.4 * (bool(left) and not sources[name]), 1.0, each)
            for name, each in zip(things, coming, strict=True)
        ]
        fading = Vanish([leaf for leaf in left.leaves if leaf not in rest] if left else ())
        return Schedule((0, 0.4, fading), *slots)

    # Time

    def play(  # type: ignore[override]
        self,
        *motions: Playable,
        seconds: float | None = None,
        fills: bool = False,
        run_time: float | None = None,
        **settings: Any,
    ) -> None:
        """Play our motions and Manim's animations together, as one move.

        A move of about `seconds` (by default 1) is fitted to the words, and one that `fills` stretches until
        they end. A `run_time` is kept exactly. Other settings, such as `rate_func`, go to Manim's animations.
        """
        if seconds is not None and run_time is not None:
            raise TypeError("give `seconds`, which is fitted to the words, or `run_time`, which is exact")
        ours = [as_motion(motion, settings) for motion in motions]
        asked = run_time if seconds is None else seconds
        together = Together(*ours) if asked is None else Schedule(*((0, 1, motion) for motion in ours))
        exact = seconds is None and (run_time or together.run_time) is not None and not fills
        self.__move(together, Move(together.run_time or 1 if asked is None else asked, fills, exact=exact))

    def linger(self, seconds: float = 0.5, *, fills: bool = False) -> None:
        """Pause between moves. With `fills`, the pause spaces the moves out over the sentence."""
        self.__move(Motion(), Move(seconds, fills, still=True))

    def wait(self, duration: float = 1, stop_condition: Any = None, frozen_frame: bool | None = None) -> None:
        """Manim's pause: exactly this long, with updaters running."""
        if stop_condition is not None:
            raise TypeError("a wait cannot have a stop condition, since a beat is timed before it is drawn")
        self.__move(Motion(), Move(duration, still=bool(frozen_frame), exact=True))

    def add_sound(self, *arguments: Any, **settings: Any) -> NoReturn:
        raise TypeError(
            "a step cannot add sound: clips are silent, and a beat's `recording:` gives its sound"
        )

    def add_subcaption(self, *arguments: Any, **settings: Any) -> NoReturn:
        raise TypeError("a step cannot add a caption: captions are the beats' words")

    def __move(self, motion: Motion, move: Move, *, holds_camera: bool = False) -> None:
        """Before a step's first move, what belonged to the last step or the last chapter leaves."""
        self.__clear_away()
        if not holds_camera and (returning := self._director.returning()):
            self._runner(returning, Move(0.8))
        self._runner(motion if move.still else Updating(motion, self, move.seconds), move)

    def run_at_once(self, motion: Motion, move: Move) -> None:
        motion.begin(self, move.seconds)
        motion.update(1)
        motion.end(self)

    def put(self, *things: Things) -> list[VMobject]:
        arriving = super().put(*things)
        self._director.lens.forget(arriving)
        return arriving

    # Playing a beat

    def perform(
        self, name: str | None, runner: Runner, focus: Sequence[str] = (), arguments: Parameters | None = None
    ) -> None:
        """Play a beat: its step, after any that it builds on, and its `focus:`."""
        use_fonts(self.theme.fonts)  # Another stage may have played since.
        self._runner = runner
        self._focused, self.__framed = tuple(focus), None
        if name is not None:
            step = self.__catch_up(name, runner)
            self.__begin(step)
            if focus and self._focuses_first and all(map(self._named, focus)):
                self._point_out(focus)
            self.__run(step, arguments)
        if focus:
            self._point_out(focus)

    def _point_out(self, names: Sequence[str]) -> None:
        """Plays a beat's `focus:`. A drawing may show it in a way of its own."""
        director, subject = self._director, [self._named(name) for name in names]
        if not all(subject):
            raise ModelError(
                f"`focus: {names[subject.index([])]}` names something that is not on screen here."
            )
        director.borrow_camera()
        shot = director.shot(subject, fill=_FILL, most=_MOST, dim=True, move=True)
        if not shot.framing == self.__framed == director.lens.planned.framing:
            self.__move(director.lens.move_to(shot), Move(_FOCUS_SECONDS))
        self.__framed = shot.framing

    def _named(self, name: str) -> list[VMobject]:
        """What is on stage of the thing that a storyboard names."""
        present = set(self.on_stage())
        found = ([leaf for leaf in leaves(each) if leaf in present] for each in named_things(self, name))
        return next(filter(None, found), [])

    def _left_picture(self) -> LeftPicture:
        header = set(self._director.header())
        seen = [leaf for leaf in self._director.seen() if origin_of(leaf) not in header]
        return LeftPicture(seen, lambda name: [self._named(name)])

    def _was_left(self, name: str) -> bool:
        """Whether the last chapter's picture is still on stage, with a thing of this name."""
        return bool(self.__left and self.__left.named(name))

    def _open_on(self, left: LeftPicture) -> None:
        self.__left = left
        self._director.left_over = left.leaves
        self.put(left.leaves)

    def __catch_up(self, name: str, runner: Runner) -> Step:
        steps = {step.name: step for step in self._values.kind.steps}
        index = list(steps).index(name)
        passed = [step for step in list(steps.values())[: index + 1] if self._values.exists(step)]
        wanted = _with_needs([step.name for step in passed if not (step.aside or step.takes)] + [name], steps)
        behind = [step.name for step in passed if step.name in wanted and step.name != name]
        missed = [each for each in behind if each not in self.__in_picture]
        due = missed if steps[name].takes else [*missed, name]
        afresh = any(list(steps).index(each) < self._next_step for each in due)
        left = self.__left.leaves if self.__left and missed else []
        if left:  # It stays until the picture that is caught up has covered it.
            self.__left = None
            self.take(left)
        if afresh or missed:
            self._director.begin_step(carries_on=True)
            self.__clear_away()
        before, shot = list(self.mobjects), self._director.lens.shot
        if afresh:
            self.__start_afresh()
        self._runner = self.run_at_once
        for each in behind if afresh else missed:
            self.__begin(steps[each])
            self.__run(steps[each])
        self._runner = runner
        if afresh or missed:
            self.__dissolve_from(before, shot, left)
        self._next_step = index + 1 if afresh else max(self._next_step, index + 1)
        return steps[name]

    def __clear_away(self) -> None:
        left, self.__left = self.__left, None
        if leaving := [*self._director.retired(), *(left.leaves if left else ())]:
            self._runner(Vanish(leaving), Move(_CLEARING_SECONDS))

    def __start_afresh(self) -> None:
        self._note = note_label("", self.theme)
        self._director.start_afresh()
        for name in view_names(self):
            del vars(self)[name]
        self.__in_picture, self.__set_aside, self.__current = [], {}, None

    def __begin(self, step: Step) -> None:
        self._director.begin_step(carries_on=bool(set(self.__in_picture[-1:]) & set(step.needed)))
        if step.aside:
            self._director.borrow_camera()

    def __run(self, step: Step, arguments: Parameters | None = None) -> None:
        self.performed.append(step.name)
        self.__in_picture.append(step.name)
        getattr(self, step.name)(*([arguments or step.takes()] if step.takes else []))
        self.__clear_away()

    def __dissolve_from(self, before: list[Any], shot: Shot, left: Sequence[VMobject]) -> None:
        self.take(self._director.passed())
        after, lens = list(self.mobjects), self._director.lens
        new = set(after) - set(before)
        if after == before and lens.shot == shot:
            return
        # What left may have been moved or recoloured on its way out, so only arrivals fade.
        self.mobjects = [each for each in after if each not in new]
        target = lens.planned
        lens.cut_to(shot if self._director.picture() else target)
        arriving: Motion = Appear([each for each in after if each in new])
        if left:
            target.framing.undo(left)
            self.put(left)
            arriving = Schedule((0, 0.6, arriving), (0.4, 1, Vanish(left)))
        self._runner(Together(arriving, lens.move_to(target)), Move(_CATCH_UP_SECONDS))
        self.mobjects = after
        lens.cut_to(target)


def _with_needs(names: Sequence[str], steps: Mapping[str, Step]) -> set[str]:
    return {each for name in names for each in (name, *_with_needs(steps[name].needed, steps))}
