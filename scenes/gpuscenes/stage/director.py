"""Directs the eye: what is in focus, where words find room, and what leaves with its step."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from manim import VMobject

from gpuscenes.geometry import CONTENT, Box
from gpuscenes.parts.foreign_text import with_texts_as_labels
from gpuscenes.parts.label import SMALLEST, Label, fine
from gpuscenes.parts.layout import Place, Side, around
from gpuscenes.parts.paint import Things, leaves, refit, veil_of
from gpuscenes.parts.placing import SIDES, Tag
from gpuscenes.stage.flat_scene import FlatScene
from gpuscenes.stage.lens import Framing, Lens, Reframe, Shot
from gpuscenes.stage.text import TextRoles
from gpuscenes.theme import Theme

T = TypeVar("T", bound=Things)

_LEAST_ZOOM_WORTH_A_MOVE = 1.12
_LARGEST_TAG_ZOOM = 1.35


class Director:
    """It measures things where they stand when a step asks, so its choices never depend on timing."""

    def __init__(
        self, scene: FlatScene, theme: Theme, text: TextRoles, fixtures: Callable[[], Things]
    ) -> None:
        self.theme, self.text, self.lens = theme, text, Lens(theme)
        self.read_hero: Callable[[], str] = str
        """The hero's number and unit, if it is on stage."""
        self.left_over: Sequence[VMobject] = ()
        """The last chapter's picture, which is no part of this one's."""
        self._scene, self._fixtures = scene, fixtures
        self._pinned: set[VMobject] = set()
        self._tags: list[tuple[set[VMobject], Tag]] = []
        self._reserved: list[Things] = []
        self._passing: list[Things] = []
        self._retiring: list[Things] = []
        self._shot_to_return_to: Shot | None = None

    def pin(self, things: Things) -> None:
        """The camera will leave these alone, as it does the title."""
        self._pinned.update(leaves(things))

    @property
    def header_right(self) -> float:
        drawn = [leaf for leaf in leaves(self._fixtures()) if len(leaf.points)]
        return around(drawn).right if drawn else CONTENT.left

    def seen(self) -> list[VMobject]:
        return self.lens.seen(self._scene.on_stage(), self._pinned.union(leaves(self._fixtures())))

    def checked(self) -> list[VMobject]:
        """What the frame check judges: all that is seen, with Manim's texts as labels."""
        drawn = [leaf for leaf in self.seen() if isinstance(leaf, VMobject)]
        return with_texts_as_labels(drawn, self._scene._manim_texts) if self._scene._manim_texts else drawn

    def picture(self) -> list[VMobject]:
        """All of this chapter that is on stage and under the camera."""
        apart = self._pinned.union(leaves(self._fixtures(), self.left_over))
        return [leaf for leaf in self._scene._staged_leaves() if leaf not in apart]

    def header(self) -> list[VMobject]:
        pinned = self._pinned.union(leaves(self._fixtures()))
        return [leaf for leaf in self._scene._staged_leaves() if leaf in pinned]

    def is_shown(self, things: Things) -> bool:
        return not set(leaves(things)).isdisjoint(self._scene._staged_leaves())

    def will_stay(self, things: Things) -> bool:
        return self.is_shown(things) and not any(things is each for each in self._retiring)

    def shot(
        self, places: Sequence[Place], keep: Things = (), *, fill: float, most: float, dim: bool, move: bool
    ) -> Shot:
        """A box among `places` lights what lies inside it. A thing brings its tags along."""
        boxes = [place for place in places if isinstance(place, Box)]
        subject = set(leaves([place for place in places if not isinstance(place, Box)]))
        picture = self.staying()
        subject.update(self._tags_of(subject, picture))
        lit = subject.union(leaves(keep), self._tags_of(set(leaves(keep)), picture))
        lit.update(leaf for leaf in picture for box in boxes if len(leaf.points) and box.holds(around(leaf)))
        framing = self.lens.planned.framing
        if move:
            box = around(*boxes, list(subject))
            framing = Framing.of(box, fill, most)
            if framing.scale < min(most, _LEAST_ZOOM_WORTH_A_MOVE) and CONTENT.inset(-20).holds(box):
                framing = Framing()
            elif dim:
                framing = framing.leaning_into(around(box, [leaf for leaf in picture if len(leaf.points)]))
        return Shot(framing, frozenset(picture).difference(lit) if dim else frozenset())

    def _tags_of(self, subject: set[VMobject], picture: Sequence[VMobject]) -> set[VMobject]:
        return set(picture).intersection(leaves([tag for target, tag in self._tags if target <= subject]))

    def tag(
        self,
        words: Things,
        near: Place,
        *sides: Side,
        avoid: Things = (),
        ignoring: Things = (),
        reserve: bool = True,
    ) -> Tag:
        """Put words in a free place by a thing: on one of `sides`, if there is room.

        They avoid what is on stage and other tags. Give `avoid` anything else that is still to come.
        """
        framing = self.lens.planned.framing
        resize = min(max(1, 1 / framing.scale), _LARGEST_TAG_ZOOM / framing.scale)
        if resize != 1:
            refit(words, Box(0, 0, 1, 1), Box(0, 0, resize, resize))
        fine([leaf for leaf in leaves(words) if isinstance(leaf, Label) and leaf.size < SMALLEST])
        gone = set(leaves(self._retiring, ignoring, words))
        target = () if isinstance(near, Box) else near
        standing = [
            leaf for leaf in leaves(self.picture(), self._reserved, avoid, target) if leaf not in gone
        ]
        solid = [
            leaf for leaf in standing if isinstance(leaf, VMobject) and len(leaf.points) and veil_of(leaf)
        ]
        obstacles = with_texts_as_labels(solid, self._scene._manim_texts)
        tag = Tag(words, around(near), obstacles, framing.room, self.theme, sides or SIDES, framing.scale)
        if named := {leaf for leaf in leaves(target) if len(leaf.points)}:
            self._tags.append((named, tag))
        if reserve:
            self.reserve(tag)
        return tag

    def reserve(self, things: Things) -> None:
        """Tags avoid these for the rest of the step, though they may not be on stage yet."""
        self._reserved.append(things)

    def passing(self, things: T) -> T:
        self._passing.append(things)
        return things

    def keep(self, things: Things) -> None:
        self._retiring = [each for each in self._retiring if each is not things]
        self._passing.append(things)

    def begin_step(self, *, carries_on: bool) -> None:
        """What belongs to the last step alone leaves before this one's first move, unless it `carries_on`."""
        self._reserved, self._retiring, self._passing = [], [*self._retiring, *self._passing], []
        if self._shot_to_return_to is not None and not carries_on:
            self.lens.owe(self._shot_to_return_to)
            self._shot_to_return_to = None

    def borrow_camera(self) -> None:
        """The next step finds the camera as it is now."""
        self._shot_to_return_to = self._shot_to_return_to or self.lens.planned

    def lend_again(self, shot: Shot) -> None:
        """The picture has changed, so a borrowed camera goes back to this shot instead."""
        self._shot_to_return_to = self._shot_to_return_to and shot

    def retired(self) -> list[VMobject]:
        """What must leave before this step's first move. Asking hands it over."""
        present, self._retiring, retiring = set(self._scene._staged_leaves()), [], leaves(self._retiring)
        for leaf in retiring:
            leaf.clear_updaters()
        return [leaf for leaf in retiring if leaf in present]

    def staying(self) -> list[VMobject]:
        gone = set(leaves(self._retiring))
        return [leaf for leaf in self.picture() if leaf not in gone]

    def passed(self) -> list[Things]:
        """What belonged to steps that were caught up unseen."""
        self._passing, passed = [], self._passing
        return passed

    def returning(self) -> Reframe | None:
        """The move that gives a borrowed camera back, if no step has moved it since."""
        return self.lens.move_to(self.lens.planned) if self.lens.is_owed else None

    def start_afresh(self) -> None:
        header = set(leaves(self._fixtures()))
        self._scene.mobjects = [each for each in self._scene.mobjects if each in header]
        self._tags, self._passing, self._retiring, self._shot_to_return_to = [], [], [], None
        self.lens.cut_to(Shot())
