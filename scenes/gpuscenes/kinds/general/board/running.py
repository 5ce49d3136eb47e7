"""An item that is a process, which runs for as long as the words last."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from gpuscenes.kinds.general.board.items import Item
from gpuscenes.kinds.general.board.layout import Slot
from gpuscenes.kinds.general.board.panel import Entrance, Panel
from gpuscenes.kit import Appear, InTurn, Motion, Schedule

I = TypeVar("I", bound=Item)  # noqa: E741

OPENED, GROWN = 0.12, 0.55
"""The shares of a run by which all has come on, and by which what grows has grown."""


class RunningPanel(Panel[I]):
    """It is drawn as its run will find it. `before` holds the parts that the last run ended on."""

    weight, stretches = 3, True
    before: tuple[str, ...] = ()
    slot: Slot

    def build(self, slot: Slot) -> None:
        self.slot = slot
        super().build(slot)

    def can_show(self, parts: tuple[str, ...]) -> bool:
        """Without being drawn afresh."""
        return parts == self.cue.shown

    def enter(self, new: Collection[str]) -> Iterator[Entrance]:
        yield Entrance(Appear([self.pieces[piece] for piece in new]), 0.6)

    def run(self) -> Motion:
        raise NotImplementedError

    def at_work(self) -> Motion:
        motion, self.before = self.run(), self.cue.shown
        return motion


def alongside(entrances: Sequence[Entrance]) -> Motion:
    """Other items' entrances, on a run's clock. The first long one keeps step with what grows."""
    main = next((n for n, each in enumerate(entrances) if each.fills or each.spoken), len(entrances))
    groups = entrances[:main], entrances[main : main + 1], entrances[main + 1 :]
    spans = (0, OPENED), (OPENED, GROWN + 0.05), (GROWN + 0.05, GROWN + 0.05 + 0.15 * min(2, len(groups[2])))
    return Schedule(
        *(
            (start, stop, InTurn(*(each.motion for each in group), shares=[each.seconds for each in group]))
            for (start, stop), group in zip(spans, groups, strict=True)
            if group
        )
    )
