"""A memory with its pipe, and one such memory's heat in a race through the same layer."""

import numpy as np
from manim import VGroup

from gpumodel.hardware.memory_systems import MemorySystem
from gpumodel.model import Model
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.dram import FULL_SIZE, DramBoard
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.why_hbm.data import Supply
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, Label
from gpuscenes.parts.paint import box_of, paint, refit
from gpuscenes.parts.shapes import panel
from gpuscenes.theme import Theme, rgb

_PIXELS_FOR_A_PACKET = 950
_ROWS, _COLUMNS = 8, 25


def shelf(box: Box, system: MemorySystem, model: Model, theme: Theme) -> VGroup:
    """The memory's devices without their processor."""
    devices = DramBoard(FULL_SIZE, system, model, theme).devices
    size = box_of(devices[0])
    cells = box.inset(16).packed(len(devices), 12, size.width / size.height)
    for device, cell in zip(devices, cells, strict=True):
        paint(refit(device, box_of(device), cell), width=1)
    return VGroup(panel(box, theme), *devices)


def full_pipe(bore: Box, theme: Theme) -> Pipe:
    count = max(2, round(bore.width * bore.height / _PIXELS_FOR_A_PACKET))
    # The packets need some room, even where the wall leaves them none.
    pipe = Pipe(Box.around(bore.center, bore.width, max(bore.height, 30)), count, theme)
    pipe.open_to(bore.height)
    pipe.run(1)
    return pipe


class Heat(VGroup):
    """The chip, a pipe `bore` of the way open, the memory, and the layer's weights as they are used up."""

    def __init__(
        self, box: Box, supply: Supply, bore: float, name: Label, model: Model, theme: Theme
    ) -> None:
        chip, way, memory, _, job = box.columns((310, 250, 290, 40, 520))
        die = Die(chip, model.gpu, theme, memory=False)
        paint(die.sms, theme.tint(theme.waste, 0.26))
        paint(die.sms[: round(float(supply.share) * len(die.sms))], theme.lanes)
        self.pipe = full_pipe(Box.around(way.center, way.width, 0.8 * way.height * bore), theme)
        _, grid = job.rows((1, 3.2))
        self.weights = Field(subdivide(grid, _ROWS, _COLUMNS, 4), theme.off_chip)
        self._order = np.arange(self.weights.count).reshape(_COLUMNS, _ROWS).T.ravel()
        self._inks = np.array([rgb(theme.tint(theme.off_chip, 0.3)), rgb(theme.lanes)])
        self.done = Label("", theme.lanes, BODY, "bold", tabular=True)
        self.done.on_baseline(grid.at(1, 0, dy=-16), "right")
        name.on_baseline(grid.at(0, 0, dy=-16))
        source = shelf(memory.inset(0, 6), supply.system, model, theme)
        super().__init__(die, source, self.pipe, self.weights, name, self.done)
        self.show(0, "", 0)

    def show(self, done: float, words: str, trips: float) -> None:  # type: ignore[override]
        self.weights.paint(self._inks[(self._order < round(done * self.weights.count)).astype(int)])
        self.done.set_text(words)
        self.pipe.run(1 + trips)
