"""One load's way across the package, and that way pulled straight into a row of levels."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.hierarchy import Hierarchy
from gpuscenes.diagrams.levels import LEVELS, Level
from gpuscenes.geometry import Route
from gpuscenes.kinds.memory.memory_hierarchy.data import HierarchyData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Flow,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Recolor,
    Schedule,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    above,
    box_of,
    dot,
    line,
)
from gpuscenes.parts.label import BODY, FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.theme import rgb

_BENDS = 60


def _pliable(way: list[Point], color: str) -> VGroup:
    """A line of many short legs, which can be pulled into any other such line."""
    route = Route(way)
    return VGroup(layer(line(route.at(np.linspace(0, route.length, _BENDS)), color, 8), IN_FLIGHT))


class Package(View[HierarchyData]):
    def __init__(self, stage: Stage[HierarchyData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.chip = die = Die(Box.around(CONTENT.center, FULL_SIZE.width, FULL_SIZE.height), self.gpu, theme)
        # The stack furthest right, so that nothing crosses over when the route straightens.
        source = max(range(len(die.stacks)), key=lambda stack: round(box_of(die.stacks[stack]).left))
        *way, (_, y) = die.memory_routes()[source]
        corner = box_of(die.silicon).at(0.3, 0.25)
        self.asker = min(die.sms, key=lambda sm: math.dist(box_of(sm).center, corner))
        self.stack, home = die.stacks[source], box_of(self.asker).center
        self._way = [*way, (home[0], y), home]
        self.path = _pliable(self._way[::-1], theme.link)
        self.number = layer(dot(way[0], 16, theme.text, theme.background, width=3), IN_FLIGHT + 0.1)

    def ask(self) -> Motion:
        code = self.tag(Label(self.word("load"), self.theme.text, FIGURE, "mono"), self.asker, "above")
        self.code = code
        return Together(Recolor(self.asker, self.theme.lanes, self.theme.text), Appear(code))

    def answer(self) -> Motion:
        trip = Glide(self.number, self._way[-1], via=self._way[1:-1])
        found = Together(Grow(self.number), Recolor(self.stack, self.theme.off_chip))
        return InTurn(found, trip, shares=(1, 5))

    @property
    def stops(self) -> list[Things]:
        return [self.chip.silicon, self.asker, self.chip.l2, self.stack, self.path]


class Row(View[HierarchyData]):
    def __init__(self, stage: Stage[HierarchyData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        self.levels = row = Hierarchy(CONTENT, self.data.capacities, theme)
        self.straight = _pliable([row.lanes.box.at(1, 0.5), row.stores["memory"].box.at(0, 0.5)], theme.link)
        self.places = [
            text.caption("chip").at(row.chip_box.at(0, 0, 28, 46), "left"),
            text.caption("sm", theme.lanes).at(row.sm_box.at(0, 0, 28, 44), "left"),
            above(Label(self.word("lanes"), theme.lanes, BODY, "bold"), row.lanes),
        ]
        self.names = {
            level: above(Label(self.word(f"level_{level}"), store.tone, BODY, "bold"), store)
            for level, store in row.stores.items()
        }

    @property
    def stops(self) -> list[Things]:
        row = self.levels
        return [row.chip, row.sm, row.stores["l2"].frame, row.stores["memory"].frame, self.straight]

    @property
    def homes(self) -> list[Things]:
        """The frames of the SM and the chip, with their names."""
        return [self.levels.sm, self.levels.chip, self.places]

    def furnish(self) -> Motion:
        row = self.levels
        arrivals = Stagger(Appear(store, self.names[level]) for level, store in row.stores.items())
        first = Together(Appear(row.lanes, self.places, row.wires.values()), Vanish(self.straight))
        return InTurn(first, arrivals, shares=(1, 3))

    def up_to(self, level: Level) -> list[Things]:
        """The lanes and every level as far as this one."""
        row, near = self.levels, LEVELS[: LEVELS.index(level) + 1]
        return [row.lanes, self.places[-1], *([row.stores[n], row.wires[n], self.names[n]] for n in near)]

    def keeper(self, level: Level) -> VGroup:
        store = self.levels.stores[level]
        return self.tag(self.text.name(f"keeper_{level}", width=max(330, store.box.width)), store, "below")

    def serve(self, level: Level) -> Motion:
        """The level lights up and feeds the lanes. Shared memory takes its cells from L1 as it fills."""
        store, theme = self.levels.stores[level], self.theme
        across = (store.cells.cells[:, 0] - store.box.left) / store.box.width

        def fill(share: float) -> None:
            lit = across < share * (0.6 if level == "shared" else 1)
            store.cells.paint(np.where(lit[:, None], rgb(store.tone), rgb(theme.tint(store.tone, 0.5))))

        stream = Flow(
            [[store.box.at(0, 0.5), self.levels.lanes.box.center]], theme.link, spacing=46, radius=9
        )
        return Schedule((0, 0.5, Process(fill)), (0, 1, stream))
