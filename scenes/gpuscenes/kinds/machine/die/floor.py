"""The die's SMs being stamped out, and the spare ones switched off."""

from typing import Any

from gpuscenes.diagrams.die import Die, resting
from gpuscenes.kit import Motion, Recolor, Replay, Schedule, Stage, Stagger, View, box_of, paint
from gpuscenes.parts.paint import CLEAR


class Floor(View[Any]):
    """`stamped` counts the SMs drawn so far."""

    def __init__(self, stage: Stage[Any], die: Die) -> None:
        super().__init__(stage)
        sites = [(box_of(site), site) for site in (*die.sms, *die.disabled)]
        self._sites = [site for gpc in map(box_of, die.gpcs) for box, site in sites if gpc.holds(box)]
        self._die, self.stamped = die, 0
        self.first = self._sites[0]

    def stamp(self, count: int | None = None) -> Motion:
        """Up to this many, or all."""
        sites = self._sites[:count]

        def one(number: int) -> None:
            paint(sites[number], resting(self.theme), CLEAR)
            self.stamped = number + 1

        return Replay(len(sites), one)

    def switch_off(self) -> Motion:
        spare, theme = self._die.disabled, self.theme
        flawed = Stagger(Recolor(site, theme.waste) for site in spare)
        return Schedule((0, 0.5, flawed), (0.7, 1, Recolor(spare, theme.panel, theme.waste)))
