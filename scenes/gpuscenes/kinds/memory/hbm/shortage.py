"""Two shortages: of room for GDDR chips, and of numbers for the lanes."""

import numpy as np
from numpy.typing import NDArray

from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.hierarchy import light_lanes
from gpuscenes.kinds.memory.board import Board
from gpuscenes.kinds.memory.hbm.data import HbmData
from gpuscenes.kit import (
    CONTENT,
    Box,
    Do,
    Grow,
    InTurn,
    Motion,
    Replay,
    Send,
    Stage,
    Stagger,
    Things,
    View,
    paint,
    rect,
)

_TURNS = 12


class Crowd(View[HbmData]):
    """The chips that would match HBM, beside the board that holds the first of them."""

    def __init__(self, stage: Stage[HbmData], board: Board) -> None:
        super().__init__(stage)
        theme, self._devices = self.theme, board.parts.devices
        places = board.margin.rows((1, 5))[1].packed(int(self.data.chips_needed), 12)
        self.held = [rect(place, theme.tint(theme.off_chip, 0.8)) for place in places[: len(self._devices)]]
        self.missing = [rect(place, stroke=theme.waste, width=4) for place in places[len(self.held) :]]
        self.counted = 0

    def count_out(self) -> Motion:
        sent = Stagger(
            self._counting(Send(device[1], place))
            for device, place in zip(self._devices, self.held, strict=False)
        )
        return InTurn(sent, Stagger((self._counting(Grow(place)) for place in self.missing), 0.2))

    def _counting(self, arrival: Motion) -> Motion:
        def count() -> None:
            self.counted += 1

        return InTurn(arrival, Do(count))


class Hunger(View[HbmData]):
    def __init__(self, stage: Stage[HbmData]) -> None:
        super().__init__(stage)
        self.chip = Die(Box.around(CONTENT.center, FULL_SIZE.width, FULL_SIZE.height), self.gpu, self.theme)
        paint(self.chip.sms, self.theme.panel)
        self.lanes = self.chip.lanes()
        self._share = min(1, 1 / float(self.data.cycles_per_number))
        self._warp = int(self.gpu.warp_size)
        fed = self._light(_TURNS - 1) // (self.lanes.count // len(self.chip.sms))
        self._followed = min(fed.tolist(), key=lambda sm: abs(sm - len(self.chip.sms) // 5), default=0)
        self._light(0)

    @property
    def one_sm(self) -> Box:
        return self.chip.sm_boxes[self._followed]

    def outline(self) -> Things:
        return rect(self.one_sm, stroke=self.theme.lanes, radius=3)

    def take_turns(self) -> Motion:
        return Replay(_TURNS, self._light)

    def _light(self, turn: int) -> NDArray[np.intp]:
        return light_lanes(self.lanes, self._share, self.theme, turn, self._warp)
