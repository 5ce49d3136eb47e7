"""The same lanes on each of the three memories, working through one layer."""

import numpy as np
from manim import VGroup

from gpuscenes.kinds.memory.why_hbm.data import WhyHbmData
from gpuscenes.kit import CONTENT, Box, Motion, Process, Stage, View, above, below
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.theme import rgb

_SIDE = 20


class Race(View[WhyHbmData]):
    def __init__(self, stage: Stage[WhyHbmData]) -> None:
        super().__init__(stage)
        theme, self._supplies = self.theme, self.data.supplies
        places = [Box.around(place.center, 500, 500) for place in CONTENT.columns(3)]
        self.layers = [
            Field(subdivide(place, _SIDE, _SIDE, 4), theme.tint(theme.off_chip, 0.5)) for place in places
        ]
        pairs = zip(self._supplies, places, strict=True)
        self.names = VGroup(
            *(
                above(self.text.heading("name", theme.off_chip, name=each.system.name), place)
                for each, place in pairs
            )
        )
        self.progress = [below(self.text.name("finished", share=0), place) for place in places]

    def run(self) -> Motion:
        theme, best = self.theme, max(float(each.share) for each in self._supplies)

        def show(time: float) -> None:
            for weights, label, supply in zip(self.layers, self.progress, self._supplies, strict=True):
                done = time * float(supply.share) / best
                used = np.arange(weights.count)[:, None] < round(done * weights.count)
                weights.paint(np.where(used, rgb(theme.lanes), rgb(theme.tint(theme.off_chip, 0.5))))
                label.set_text(self.word("finished", share=round(done, 2)))

        return Process(show)
