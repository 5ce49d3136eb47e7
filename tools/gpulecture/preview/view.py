"""Which beat each tab has in view: the one that it asks for, or the one that a save changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gpulecture.preview.drafts import ChapterDraft

Drafts = Mapping[str, ChapterDraft]
# A tab that crashes never says that it has closed.
_MOST_TABS = 8


@dataclass(frozen=True)
class Focus:
    """`beat` counts from 0."""

    chapter: str
    beat: int


@dataclass(frozen=True)
class Turned:
    """A tab has turned to `focus` or, with none, has closed."""

    tab: str
    focus: Focus | None


class View:
    """`edit` numbers each turn that the page should follow. While `seeking`, the changed beat is unknown.

    `moved` numbers each save, and says where each tab's beat then lay.
    """

    def __init__(self) -> None:
        self.edit: tuple[int, Focus] | None = None
        self.moved: tuple[int, Mapping[str, Focus]] = 0, {}
        self.seeking = False
        self._focus = Focus("", 0)
        self._tabs: dict[str, Focus] = {}
        self._elsewhere: str | None = None

    def turn(self, turned: Turned) -> None:
        """The tab that turned last comes first."""
        self._tabs.pop(turned.tab, None)
        if turned.focus is not None:
            self.seeking &= turned.focus == self._focus
            self._focus = turned.focus
            self._tabs = dict([(turned.tab, turned.focus), *self._tabs.items()][:_MOST_TABS])

    def follow(self, earlier: Drafts, drafts: Drafts, edited: Sequence[str], *, everywhere: bool) -> None:
        """A change that may show `everywhere` is looked for in the chapter in view first."""
        self._focus = _carried(self._focus, earlier, drafts)
        self._tabs = {tab: _carried(focus, earlier, drafts) for tab, focus in self._tabs.items()}
        self.moved = self.moved[0] + 1, dict(self._tabs)
        self.seeking = True
        self._elsewhere = edited[0] if edited and self._focus.chapter not in edited else None
        if not everywhere:
            self._go_elsewhere()

    def settle(self, drafts: Drafts) -> list[tuple[ChapterDraft, int]]:
        """The chapters and beats to work on, in order. Where no words changed, only new frames can tell."""
        self._focus = _nearest(self._focus, drafts)
        draft = drafts[self._focus.chapter]
        if self.seeking:
            draft.want_frames()
            draft.want_frame(self._focus.beat)
            if changed := [index for index, beat in enumerate(draft.beats) if beat.changed]:
                beat = self._focus.beat if self._focus.beat in changed else changed[0]
                self._announce(Focus(draft.chapter.id, beat))
            elif draft.has_frames and self._elsewhere:
                self._go_elsewhere()
                return self.settle(drafts)
            self.seeking = not changed and not draft.has_frames
        in_view = dict.fromkeys(_nearest(focus, drafts) for focus in (self._focus, *self._tabs.values()))
        return [(drafts[focus.chapter], focus.beat) for focus in in_view]

    def _go_elsewhere(self) -> None:
        if self._elsewhere:
            self._announce(Focus(self._elsewhere, 0))
            self._elsewhere = None

    def _announce(self, focus: Focus) -> None:
        self._focus = focus
        self._tabs = dict.fromkeys(self._tabs, focus)
        self.edit = (self.edit[0] + 1 if self.edit else 1), focus


def _nearest(focus: Focus, drafts: Drafts) -> Focus:
    draft = drafts.get(focus.chapter) or next(iter(drafts.values()))
    return Focus(draft.chapter.id, min(focus.beat, len(draft.beats) - 1))


def _carried(focus: Focus, earlier: Drafts, drafts: Drafts) -> Focus:
    """The same beat after a save. For a chapter that has gone, the next one, or else the last."""
    focus, names = _nearest(focus, earlier), list(earlier)
    draft = drafts.get(focus.chapter)
    if draft is None:
        later = (name for name in names[names.index(focus.chapter) :] if name in drafts)
        return Focus(next(later, list(drafts)[-1]), 0)
    if draft is earlier[focus.chapter]:
        return focus
    return _nearest(Focus(focus.chapter, draft.new_indices[focus.beat]), drafts)
