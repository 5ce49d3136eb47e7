"""Two ways to the same SMs: our compiled add, and a library's ready-made product."""

from functools import cached_property

from manim import VGroup, VMobject

from gpumodel.kernels import sources
from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.software.software_stack.data import SoftwareStackData
from gpuscenes.kinds.software.software_stack.pages import DEEDS, deed_color
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Glide,
    Label,
    Motion,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    View,
    above,
    arrow,
    box_of,
    fit,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE

_SOURCES, _WAY, _CHIP = CONTENT.columns((5, 1.5, 11), TIGHT)
_OURS, _LIBRARY = _SOURCES.rows(2, APART * 0.7)
_SHELF, _COPIES = 4, 12


class Launch(View[SoftwareStackData]):
    def __init__(self, stage: Stage[SoftwareStackData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.chip = Die(Box.around(_CHIP.center, _CHIP.width, _CHIP.width / 1.7), self.gpu, theme)
        self.count = above(self.text.heading("chip", theme.lanes), self.chip, 0)
        key = "machine_code" if self.gpu.runs_recorded_code else "rebuilt"
        self.ours, room = self._source(
            Box.around(_SOURCES.center, _OURS.width, _OURS.height),
            sources.VECTOR_ADD_PYTORCH,
            key,
            theme.lanes,
        )
        self.binary = self._binary(
            Box.around(room.center, room.width / 2, room.height), [deed_color(d, theme) for d in DEEDS]
        )
        self.ours.add(above(self.text.caption("to_chip", width=_WAY.width), self.ours[-1], 0))

    def _source(self, box: Box, call: str, key: str, color: str) -> tuple[VGroup, Box]:
        head, room, foot = box.rows((1, 2.6, 1), TIGHT)
        y = room.center[1]
        words = fit(Label(call, self.theme.text, FIGURE, "mono"), head), fit(self.text.name(key, color), foot)
        return VGroup(*words, arrow([(_WAY.left, y), (_WAY.right, y)], color, 5)), room

    def _binary(self, box: Box, colors: list[str]) -> VGroup:
        """A compiled kernel, as a small page of instructions."""
        rows = box.inset(TIGHT).rows(len(colors), TIGHT * 0.7)
        return VGroup(
            panel(box, self.theme), *(rect(row, c, radius=3) for row, c in zip(rows, colors, strict=True))
        )

    def make_room(self) -> Motion:
        return Glide([self.ours, self.binary], by=(0, _OURS.center[1] - _SOURCES.center[1]))

    @cached_property
    def shelf(self) -> VGroup:
        theme = self.theme
        words, room = self._source(_LIBRARY, sources.MATMUL_PYTORCH, "library", theme.tensor)
        inner = [[theme.off_chip] * 2 + [theme.tensor] * (n + 1) + [theme.off_chip] for n in range(_SHELF)]
        return VGroup(words, *map(self._binary, room.columns(_SHELF, NEAR / 2), inner))

    def run(self, binary: VMobject, color: str) -> Motion:
        """A copy goes to every SM, and lights it."""
        sms = sorted(self.chip.sms, key=lambda sm: round(box_of(sm).left))
        # A copy for every SM would bury the chip, so a scattering of them stands for the rest.
        some = sms[:: max(1, len(sms) // _COPIES)]
        copies = Stagger((Send(binary[1:], sm, absorb=True) for sm in some), 0.3)
        return Schedule((0, 0.9, copies), (0.25, 1, Stagger((Recolor(sm, color) for sm in sms), 0.1)))
