"""A column for each kind of work, and under them a shelf for each platform."""

from manim import VGroup

from gpuscenes.diagrams.die import resting
from gpuscenes.kinds.software.ecosystems.data import EcosystemsData
from gpuscenes.kinds.software.ecosystems.jobs import AllReduce, Convolution, Elementwise, Product
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Flow,
    Label,
    Motion,
    Process,
    Stage,
    Together,
    View,
    around,
    column,
    fit,
    left_of,
    panel,
    rect,
)
from gpuscenes.parts.label import BODY, LARGE, TERM
from gpuscenes.parts.shapes import rects

_WORK, _SHELVES = CONTENT.columns((1, 7))[1].rows((5, 4), NEAR)
_CHIP = _SHELVES.rows((1, 1))[1]
_JOBS = {"kernel": Elementwise, "matmul": Product, "convolution": Convolution, "all_reduce": AllReduce}


class Shelves(View[EcosystemsData]):
    def __init__(self, stage: Stage[EcosystemsData]) -> None:
        super().__init__(stage)
        theme, self._jobs, self.work = self.theme, [], []
        for (key, kind), room in zip(_JOBS.items(), _WORK.columns(len(_JOBS), NEAR), strict=True):
            head, body = room.inset(TIGHT).rows((1, 5), TIGHT)
            self._jobs.append(kind(body, theme))
            call = fit(Label(self.word(key), theme.text, LARGE + 2, "mono"), head)
            self.work.append(VGroup(rect(room, stroke=theme.edge, radius=12), call, self._jobs[-1]))
        self.parts: list[list[VGroup]] = []
        self.names = []
        for platform, shelf in zip(
            self.data.platforms, _SHELVES.rows(len(self.data.platforms), TIGHT), strict=True
        ):
            cells = [
                panel(box, theme, theme.secondary if self.parts else theme.lanes)
                for box in shelf.columns(len(_JOBS), NEAR)
            ]
            names = zip(platform.parts, cells, strict=True)
            self.parts.append(
                [VGroup(cell, Label(name, theme.text, TERM, "bold").inside(cell)) for name, cell in names]
            )
            title = (
                Label(platform.name, theme.text, TERM, "bold"),
                Label(platform.vendor, theme.secondary, BODY),
            )
            self.names.append(left_of(column(*title, gap=0, align="right"), shelf))
        sms = rects(_CHIP.packed(int(self.gpu.sms), 6, 1.4), resting(theme), radius=4)
        self.chip = VGroup(sms, left_of(self.text.name("chip", theme.lanes, width=190), _CHIP))

    def run(self, number: int) -> Motion:
        """One kind of work goes down through its part of CUDA to the SMs."""
        part: Box = around(self.parts[0][number][0])
        ways = [[strip.at(0.5, 1), (strip.center[0], _CHIP.top)] for strip in part.columns(6)]
        return Together(
            Process(self._jobs[number].run_to), Flow(ways, self.theme.lanes, speed=110, spacing=26, radius=6)
        )

    def run_all(self) -> Motion:
        return Together(*(Process(job.run_to) for job in self._jobs))
