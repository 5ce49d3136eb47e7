"""A stretch of memory as floats in sectors, and one warp's load drawn on it."""

from manim import VGroup

from gpumodel.kernels.loads import WarpLoad
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.coalescing.data import FLOAT_BYTES
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer, shift
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme

_PADDING = 5


def numbered(cell: Shape, number: int, theme: Theme) -> VGroup:
    """A thread, or the float that it asks for."""
    return VGroup(layer(cell, IN_FLIGHT), Label(str(number), theme.background, SMALLEST, "bold").inside(cell))


class SectorGrid(VGroup):
    """Addresses run in reading order, with `across` floats to a row."""

    def __init__(self, box: Box, rows: int, across: int, per_sector: int, theme: Theme) -> None:
        self._theme, self._per_sector = theme, per_sector
        self.sectors = [place for row in box.rows(rows, 8) for place in row.columns(across // per_sector, 14)]
        self.floats = [
            cell for place in self.sectors for cell in place.inset(_PADDING).columns(per_sector, 4)
        ]
        self._sets: list[list[VGroup]] = []
        self.cells = Field(self.floats, theme.tint(theme.off_chip, 0.3))
        self.frames = [
            rect(place, stroke=theme.tint(theme.off_chip, 0.7), radius=8) for place in self.sectors
        ]
        super().__init__(self.cells, *self.frames)

    def wanted(self, load: WarpLoad) -> list[VGroup]:
        """Each thread's number, on the float that it reads."""
        places = [self.floats[address // FLOAT_BYTES] for address in load.addresses]
        # Two sets take turns, one leaving as the other lands: new ones for every stride are slow to make.
        if len(self._sets) < 2:
            cells = (rect(place, self._theme.lanes, radius=5) for place in places)
            self._sets.insert(0, [numbered(cell, thread, self._theme) for thread, cell in enumerate(cells)])
        self._sets.append(markers := self._sets.pop(0))
        for marker, place in zip(markers, places, strict=True):
            x, y = box_of(marker[0]).center
            shift(marker, place.center[0] - x, place.center[1] - y)
        return markers

    def fetched(self, sector: int) -> Shape:
        return rect(self.sectors[sector], stroke=self._theme.link, width=4, radius=8)

    def unwanted(self, sector: int, addresses: tuple[int, ...]) -> list[Box]:
        floats = range(sector * self._per_sector, (sector + 1) * self._per_sector)
        return [self.floats[index] for index in floats if index * FLOAT_BYTES not in addresses]
