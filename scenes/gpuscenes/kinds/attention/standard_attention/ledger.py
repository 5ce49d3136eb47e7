"""The ledger: a bar for each transfer, and their total."""

from collections.abc import Callable

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.attention.standard_attention.data import Ledger
from gpuscenes.parts.label import LARGE, SMALL, Label
from gpuscenes.parts.meter import Meter
from gpuscenes.theme import Theme
from gpuscenes.widgets.readout import Readout

_LEFT = 1320
_TRACKS = Box(1450, 236, 250, 500)


class LedgerTable(VGroup):
    def __init__(self, ledger: Ledger, theme: Theme, word: Callable[..., str]) -> None:
        self.heading = Label(word("heading", n=ledger.tokens), theme.text, LARGE, "bold").at(
            (_LEFT, 184), "left"
        )
        self.meters = [
            Meter(
                track,
                word("write" if entry.written else "read", matrix=entry.matrix),
                theme.link,
                theme,
                SMALL,
            )
            for entry, track in zip(ledger.entries, _TRACKS.rows(len(ledger.entries), 20), strict=True)
        ]
        self.total = Readout((_LEFT, 860), "0", "B", theme.link)
        super().__init__(self.heading, *self.meters, self.total)

    def show(self, ledger: Ledger, entered: float) -> None:  # type: ignore[override]
        """The first `entered` transfers, the last of them perhaps in part."""
        longest = max(entry.bytes for entry in ledger.entries)
        total = Figure.of(0, "B")
        for index, (entry, meter) in enumerate(zip(ledger.entries, self.meters, strict=True)):
            moved = Figure.of(round(entry.bytes.value * min(1, max(0, entered - index))), "B")
            meter.show(float(moved / longest), printed(moved.written("binary")) if moved else "")
            total += moved
        self.total.show_figure(total.written("binary"))
