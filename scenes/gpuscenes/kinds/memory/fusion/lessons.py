"""The three lessons about memory, each beside a small machine that shows it."""

from manim import VGroup

from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.kinds.memory.fusion.data import FusionData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Draw,
    InTurn,
    Motion,
    Process,
    Schedule,
    Stage,
    Stagger,
    View,
    arrow,
    fit,
    rect,
)
from gpuscenes.parts.shapes import rects

_PACKETS, _SECTORS, _FLOATS = 120, (3, 3), 8


class Lessons(View[FusionData]):
    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        theme, gaps = self.theme, []
        self.rows: list[VGroup] = []
        for key, room in zip(
            ("lesson_full", "lesson_wanted", "lesson_once"), CONTENT.rows(3, 2 * NEAR), strict=True
        ):
            words, lanes, gap, memory = room.columns((5.4, 1, 8, 1))
            name = fit(self.text.figure(key, width=words.width - NEAR), words, "left")
            self.rows.append(VGroup(name, Lanes(lanes, theme), Store(memory, "memory", theme)))
            gaps.append(gap.inset(0, NEAR))
        self.pipe = Pipe(gaps[0], _PACKETS, theme)
        places = gaps[1].inset(NEAR, 0).grid(*_SECTORS, TIGHT)
        self.sectors = [
            VGroup(
                rect(place, stroke=theme.link, width=3),
                rects(place.inset(6).columns(_FLOATS, 4), theme.lanes, radius=3),
            )
            for place in places
        ]
        way = gaps[2].inset(NEAR, 0)
        self.trips = [
            arrow([way.at(1 - side, down), way.at(side, down)], theme.link, 12)
            for side, down in ((0, 0.25), (1, 0.75))
        ]

    def recall(self) -> Motion:
        filling = Process(lambda progress: self.pipe.run(4 * progress))
        return Schedule(
            (0, 0.08, Appear(self.rows[0], self.pipe)),
            (0, 1, filling),
            (0.45, 0.53, Appear(self.rows[1])),
            (0.48, 0.68, Stagger(Appear(sector, offset=(APART, 0)) for sector in self.sectors)),
            (0.68, 0.76, Appear(self.rows[2])),
            (0.72, 0.92, InTurn(*map(Draw, self.trips))),
        )
