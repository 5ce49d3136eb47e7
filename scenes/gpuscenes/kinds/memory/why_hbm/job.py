"""A layer's weights, fetched one at a time and used for every request of a batch."""

from manim import VGroup

from gpuscenes.kinds.memory.why_hbm.data import WhyHbmData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    InTurn,
    Motion,
    Process,
    Recolor,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    above,
    ease,
    panel,
    rect,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import rect_curves

_CHIP, _GAP, _MEMORY = CONTENT.inset(0, 45).moved(0, 35).columns((5, 2.2, 3.8))


class Job(View[WhyHbmData]):
    """Each request's total is the level in its cell."""

    def __init__(self, stage: Stage[WhyHbmData]) -> None:
        super().__init__(stage)
        theme, text, self._layer = self.theme, self.text, self.data.layer
        self._cells = _CHIP.inset(NEAR).packed(self.data.parameters.batch, TIGHT, 0.7)
        self.totals = [rect(Box(cell.left, cell.bottom, cell.width, 0), theme.lanes) for cell in self._cells]
        slots = [rect(cell, theme.background, theme.tint(theme.lanes, 0.6)) for cell in self._cells]
        self.chip = VGroup(
            panel(_CHIP, theme, theme.lanes), *slots, above(text.heading("requests", theme.lanes), _CHIP)
        )
        places = _MEMORY.inset(NEAR).packed(len(self._layer.weights), TIGHT)
        self.weights = [
            rect(place, theme.tint(theme.off_chip, 0.3 + weight / 14))
            for place, weight in zip(places, self._layer.weights, strict=True)
        ]
        self.memory = VGroup(
            panel(_MEMORY, theme, theme.off_chip),
            *self.weights,
            above(text.heading("weights", theme.off_chip), _MEMORY),
        )
        self.fetched = layer(rect(Box.around(_GAP.center, 110, 110), theme.link, radius=12), IN_FLIGHT)
        self.fetched_name = above(text.name("one_weight", theme.link), self.fetched)

    def use(self, number: int) -> Motion:
        """One weight makes the trip, and copies of it raise every total."""
        totals, most = self._layer.totals, max(self._layer.totals[-1])
        before = totals[number - 1] if number else [0] * len(self._cells)

        def rise(amount: float) -> None:
            for fill, cell, old, new in zip(self.totals, self._cells, before, totals[number], strict=True):
                height = cell.height * (old + (new - old) * amount) / most
                fill.set_curves(rect_curves(Box(cell.left, cell.bottom - height, cell.width, height)))

        drops = (rect(Box.around(cell.center, 20, 20), self.theme.link) for cell in self._cells)
        return InTurn(
            Together(
                Send(self.weights[number], self.fetched),
                Appear(self.fetched_name),
                Recolor(self.weights[number], stroke=self.theme.text),
            ),
            Stagger((Send(self.fetched, drop, absorb=True) for drop in drops), 0.6),
            Together(Process(rise, ease), Appear(self.totals)),
            shares=(2, 3, 1),
        )

    @property
    def later_weights(self) -> range:
        return range(1, len(self._layer.totals))
