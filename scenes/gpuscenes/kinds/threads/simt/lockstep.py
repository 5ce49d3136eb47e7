"""The first steps: one warp goes through the branch, line by line."""

from manim import VGroup

from gpuscenes.geometry import Point
from gpuscenes.kinds.threads.simt.data import SimtData
from gpuscenes.kinds.threads.simt.runs import WarpRun
from gpuscenes.kinds.threads.simt.table import LANES, ZERO_LINE, Table
from gpuscenes.motion.base import InTurn, Motion, Stagger
from gpuscenes.motion.presence import Appear, Dim, Draw, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Send
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

LOAD, TEST, FIRST_PATH, SECOND_PATH, STORE = range(5)
_HEROES: tuple[Point, Point] = (LANES.left, 912), (1090, 912)


class Lockstep(Stage[SimtData]):
    def threads(self) -> None:
        theme = self.theme
        table = self._new_table(self.data.mixed)
        self.headline = self._hero(
            (1, "program", theme.control), (len(table.columns), "threads", theme.lanes)
        )
        self.play(Appear(table, self.bars_name), self.note("one_warp"), seconds=0.8)
        self.play(
            Stagger(Pulse(bar, theme.text) for bar in table.bars), Appear(self.headline[0]), seconds=1.5
        )
        columns = zip(table.bars.bars, *(row.cells for row in table.rows), strict=True)
        sweep = Stagger((Pulse(column, theme.lanes) for column in columns), span=0.12)
        self.play(sweep, InTurn(Appear(self.headline[1]), Motion(), shares=(1, 4)), seconds=3, fills=True)

    def warp(self) -> None:
        table, theme = self.table, self.theme
        counts = (1, "instruction", theme.control), (len(table.columns), "threads", theme.lanes)
        self.play(Pulse([row.cells for row in table.rows], stroke=theme.lanes), seconds=2, fills=True)
        self.play(Draw(table.listing.cursor), self._announce(*counts), seconds=1.5)
        self.play(Pulse(table.rows[LOAD].cells, theme.control), seconds=2, fills=True)

    def load(self) -> None:
        table, theme = self.table, self.theme
        self.play(table.issue(LOAD))
        self.play(Send(table.bars, table.rows[LOAD].cells, absorb=True), seconds=1.5)
        self.play(
            Appear(table.write(LOAD)), Recolor(table.bars, theme.on_chip), self._rename("held", theme.on_chip)
        )

    def test(self) -> None:
        table, theme = self.table, self.theme
        answers = table.run.issues[TEST].values
        self.wishes: list[Shape] = []
        yes = sum(map(bool, answers))
        self.play(table.issue(TEST), seconds=1.5)
        counts = (yes, "yes", theme.lanes), (len(answers) - yes, "no", theme.text)
        self.play(Appear(table.write(TEST)), self._announce(*counts))
        for path in table.run.paths:
            self.play(Pulse(table.bars.where(path.mask), theme.text), seconds=1.2, fills=True)

    def dilemma(self) -> None:
        table, theme = self.table, self.theme
        wishes, trips = self.wishes, []
        for line in (FIRST_PATH, SECOND_PATH):
            for thread, wanted in enumerate(table.run.issues[line].mask):
                if wanted:
                    wishes.append(
                        layer(dot(table.rows[line].boxes[thread].center, 9, theme.lanes), IN_FLIGHT)
                    )
                    trips.append(
                        Send(dot(table.rows[TEST].boxes[thread].at(0.5, 1), 9, theme.lanes), wishes[-1])
                    )
        self.play(Stagger(trips, span=0.5), seconds=2)
        for line in (FIRST_PATH, SECOND_PATH, FIRST_PATH):
            self.play(table.listing.point_at(line), seconds=1, fills=True)

    def mask(self) -> None:
        table = self.table
        self.play(Pulse(table.rows[TEST].cells, self.theme.text), seconds=1.5, fills=True)
        self.play(table.issue(FIRST_PATH), InTurn(Motion(), Vanish(self.wishes)), seconds=2)
        self.play(self._tally(FIRST_PATH), self._spotlight(FIRST_PATH))

    def first_path(self) -> None:
        self._run_path(FIRST_PATH)

    def second_path(self) -> None:
        self.play(self.table.issue(SECOND_PATH), seconds=1.6)
        self.play(self._tally(SECOND_PATH), self._spotlight(SECOND_PATH), seconds=0.8)
        self._run_path(SECOND_PATH)

    def rejoin(self) -> None:
        table, theme = self.table, self.theme
        self.play(table.issue(STORE), seconds=1.6)
        self.play(self._tally(STORE), self._spotlight(STORE))
        self.play(Recolor(table.bars, theme.lanes), self._rename("outputs", theme.lanes))

    def one_thread(self) -> None:
        table, theme = self.table, self.theme
        first, second = (table.column(path.mask.index(True, 1)) for path in table.run.paths)
        frame = layer(rect(first, stroke=theme.text, width=3), IN_FLIGHT)
        self.play(Appear(frame), Dim(table.listing.cursor, level=0), seconds=0.8)
        self.linger(0.6, fills=True)
        self.play(Glide(frame, second.center))
        self.linger(0.6, fills=True)
        self.play(Vanish(frame), self._announce((self.word("name"), "name_in_full", theme.control)))
        self.play(Stagger(Pulse(row.strikes, stroke=theme.text) for row in table.rows), seconds=2, fills=True)

    def _new_table(self, run: WarpRun) -> Table:
        self.table = Table(run, (self.word("thread"), self.word("busy")), self.theme)
        self.bars_name = self.label("inputs", self.theme.off_chip).at((LANES.left - 24, ZERO_LINE), "right")
        return self.table

    def _rename(self, key: str, color: str) -> Motion:
        old, self.bars_name = self.bars_name, self.label(key, color).at((LANES.left - 24, ZERO_LINE), "right")
        return Swap(old, self.bars_name)

    def _hero(self, *counts: tuple[object, str, str]) -> VGroup:
        """Up to two large numbers, each given with the key of its words and its colour."""
        return VGroup(
            *(
                Readout(point, str(number), self.word(key), color, self.theme.secondary)
                for point, (number, key, color) in zip(_HEROES, counts, strict=False)
            )
        )

    def _announce(self, *counts: tuple[object, str, str]) -> Motion:
        old, self.headline = self.headline, self._hero(*counts)
        return Swap(old, self.headline) if len(old) else Appear(self.headline)

    def _tally(self, line: int) -> Motion:
        issue, theme = self.table.run.issues[line], self.theme
        idle = len(issue.mask) - issue.active
        return self._announce((issue.active, "working", theme.lanes), (idle, "masked", theme.waste))

    def _spotlight(self, line: int) -> Motion:
        """Only the bars of the threads that run this line stay bright."""
        pairs = zip(self.table.bars.bars, self.table.run.issues[line].mask, strict=True)
        return Stagger((Dim(bar, level=1 if active else 0.3) for bar, active in pairs), span=1)

    def _run_path(self, line: int) -> None:
        self.play(self.table.bars.change(self.table.run.issues[line].values), seconds=3, fills=True)
