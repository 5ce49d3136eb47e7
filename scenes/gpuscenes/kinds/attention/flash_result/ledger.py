"""What crosses the pipe each way, with length for bytes."""

from manim import VMobject

from gpumodel.figure import Figure
from gpuscenes.kinds.attention.board import hollow, stretch
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.race import gigabytes
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Become,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    View,
    box_of,
    ease,
    rect,
)

_MOST_STAMPS = 256
_ROOMS = [Box(CONTENT.left, CONTENT.top + down, CONTENT.width, 250) for down in (110, 420)]
_NAMES_AT = _ROOMS[0].at(0, 0, dy=-54), _ROOMS[1].at(0, 1, dy=54)


class Ledger(View[ResultData]):
    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        total, self._least, self._asked = (
            data.contest.standard_traffic,
            data.contest.flash_traffic,
            data.asked_for,
        )
        self._most, colors = max(total, self._asked), (theme.waste, theme.lanes)
        self.names = [
            self.text.heading(key, color).at(place, "left")
            for key, color, place in zip(("standard_name", "flash_name"), colors, _NAMES_AT, strict=True)
        ]
        self.readings = [Label("", color, 72, "bold", tabular=True) for color in colors]
        whole, asked, sliver = self._bar(0, total), self._bar(1, self._asked), self._bar(1, self._least)
        self.bars = [rect(whole, theme.tint(theme.waste, 0.6), radius=0), rect(asked, theme.lanes, radius=0)]
        self.frame = rect(whole.inset(-5), stroke=theme.waste, width=5, radius=2)
        self.rereads = hollow(asked, theme.on_chip)
        remark = self.text.name("from_cache", theme.on_chip)
        fits = box_of(remark).width + 2 * NEAR < asked.width - sliver.width
        inside = (sliver.right + asked.right) / 2, asked.center[1]
        self.remark = remark.at(inside) if fits else remark.at(asked.at(1, 0.5, NEAR), "left")
        count = max(1, min(_MOST_STAMPS, round(float(data.contest.saving))))
        self.stamps = [
            rect(place.inset(min(2.5, place.width / 5), 0), theme.lanes, radius=0)
            for place in whole.columns(count)
        ]
        self._read(0, total)
        self._read(1, self._asked)

    def _bar(self, index: int, size: Figure) -> Box:
        room = _ROOMS[index]
        return Box(room.left, room.top, room.width * float(size / self._most), room.height)

    def _read(self, index: int, size: Figure) -> None:
        self.readings[index].set_text(gigabytes(size)).at(
            box_of(self.names[index]).at(1, 0.5, NEAR, -4), "left"
        )

    def grow_from(self, pipe: VMobject) -> Motion:
        rest = Appear(self.bars[0], self.frame, self.names, self.readings)
        return Schedule((0, 0.7, Become(pipe, self.bars[1])), (0.25, 0.75, rest))

    def drop_rereads(self) -> Motion:
        def show(amount: float) -> None:
            size = self._asked + (self._least - self._asked) * amount
            self._read(1, size)
            stretch(self.bars[1], self._bar(1, size))

        return InTurn(Appear(self.rereads), Process(show, ease), Appear(self.remark), shares=(1, 5, 1))

    def unpack(self) -> Motion:
        """Copies of the small total are laid along the large one, as many as fit."""
        first, *rest = self.stamps
        return InTurn(Send(self.bars[1], first), Stagger(map(Appear, rest), span=0.05), shares=(1, 3))
