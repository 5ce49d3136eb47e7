"""One race after another on the same board, under the line of PyTorch that causes it."""

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.basics.launch_overhead.board import Board
from gpuscenes.kinds.basics.launch_overhead.data import LaunchOverheadData, Race
from gpuscenes.motion.base import Process, ease
from gpuscenes.motion.presence import Appear, Swap
from gpuscenes.parts.label import LARGE, beside
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import Shape
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout

_CODE = Box(28, 160, 1180, 60)
_MARGIN = 1.02


def _finish(race: Race) -> float:
    return max(race.cpu, race.gpu.total).to("s")


class Drawing(Stage[LaunchOverheadData]):
    def tasks(self) -> None:
        theme, race = self.theme, self.data.small
        self.board = board = Board(self.model, self.data.parameters.tasks, self.word, theme)
        self.heading = self._heading("loop", race)
        self.busy = Readout((1330, 250), "", "", theme.lanes, theme.secondary, 84)
        self.gaps = Shape(np.empty((0, 2)), theme.tint(theme.waste, 0.32), width=0)
        self.reach = race.gpu.kernels[0][1] * 1.15
        board.play_to(race, 0, self.reach)
        self.play(Appear(board.timeline, self.heading, self.busy), self.note("on_paper"), seconds=0.8)
        self.play(Appear(board.cpu, offset=(0, 20)), seconds=1.2, fills=True)
        self.play(Appear(board.gpu, offset=(0, 20)), seconds=1.2, fills=True)

    def first_task(self) -> None:
        race = self.data.small
        self._run(race, 0, race.gpu.kernels[0][1], self.reach)

    def race(self) -> None:
        race = self.data.small
        start, lead = race.gpu.kernels[0][1], self.reach / race.gpu.kernels[0][1]
        self.reach = _finish(race) * _MARGIN

        def show(progress: float) -> None:
            now = start + (_finish(race) - start) * progress**1.6
            self.board.play_to(race, now, min(self.reach, now * lead))

        self.play(Process(show), seconds=5, fills=True)
        self._score(race)

    def idle(self) -> None:
        kernels, reach = self.data.small.gpu.kernels, self.reach
        gaps = tuple(
            zip((0, *(end for _, end in kernels[:-1])), (start for start, _ in kernels), strict=True)
        )
        marking = Process(lambda share: self.board.kernels.fill(gaps, share * reach, reach, self.gaps))
        layer(self.board.kernels.bars, IN_FLIGHT)
        self.play(Appear(self.gaps), marking, seconds=3, fills=True)

    def batched(self) -> None:
        self._again("batched", self.data.batched, self.reach)

    def large(self) -> None:
        self._again("loop", self.data.large, _finish(self.data.large) * _MARGIN)

    def run_ahead(self) -> None:
        race, start = self.data.large, self.reach
        self.reach = stop = self.data.waiting.gpu.total.to("s") * _MARGIN
        closing = Process(
            lambda t: self.board.play_to(race, _finish(race), start * (stop / start) ** t), ease
        )
        self.play(closing, seconds=3, fills=True)

    def waiting(self) -> None:
        self._again("waiting", self.data.waiting, self.reach)

    def copying(self) -> None:
        race, track = self.data.copying, self.board.kernels
        name = beside(
            self.label("copies", self.theme.link, max_width=160), box_of(track.caption), "below", 18
        )
        self.play(Appear(name), seconds=0.3)
        self._again("copying", race, _finish(race) * _MARGIN)

    def _heading(self, key: str, race: Race) -> VGroup:
        size = self.label("size", self.theme.secondary, side=race.side).at((80, 246), "left")
        return VGroup(Listing(_CODE, [self.word(key)], self.theme, "python", LARGE), size)

    def _again(self, key: str, race: Race, reach: float) -> None:
        old, self.heading, self.reach = self.heading, self._heading(key, race), reach

        def clear(_: float) -> None:
            self.board.play_to(race, 0, reach)
            self.busy.show("", "")
            self.gaps.set_curves(np.empty((0, 2)))

        self.play(Swap(old, self.heading), Process(clear), seconds=0.8)
        self._run(race, 0, _finish(race), reach)
        self._score(race)

    def _run(self, race: Race, start: float, stop: float, reach: float) -> None:
        """The clock runs evenly to the timeline's edge, and then skips to `stop`."""
        edge = min(stop, reach)

        def show(progress: float) -> None:
            self.board.play_to(race, stop if progress == 1 else start + (edge - start) * progress, reach)

        self.play(Process(show), seconds=4, fills=True)

    def _score(self, race: Race) -> None:
        words, busy = self.word("busy"), race.gpu.busy
        self.play(Process(lambda t: self.busy.show(printed(busy * t, "%", 2), words), ease), seconds=0.7)
        self.linger(0.6)
