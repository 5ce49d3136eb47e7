"""A warp at a branch. The steps here are the closing ones: waiting, selects and program counters."""

from manim import VGroup, VMobject

from gpuscenes.diagrams.warp import by_mask
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.simt.costs import Costs
from gpuscenes.kinds.threads.simt.lockstep import FIRST_PATH, LOAD, SECOND_PATH, STORE, TEST
from gpuscenes.kinds.threads.simt.runs import WarpRun
from gpuscenes.kinds.threads.simt.table import LANES, ZERO_LINE, Table
from gpuscenes.motion.base import InTurn, Motion, Together
from gpuscenes.motion.presence import Appear, Draw, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import line, polygon

_TURNS = 2
_BARRIER_ROOM = 56


class Drawing(Costs):
    def waiting(self) -> None:
        theme = self.theme
        table = self._start_over(self.data.mixed, "one_warp")
        counts = (0, "working", theme.lanes), (len(table.columns), "stalled", theme.waste)
        self.play(Appear(table.listing.cursor), table.rows[LOAD].turn("stalled"), self._announce(*counts))
        routes = [[(cell.center[0], ZERO_LINE), (cell.center[0], LANES.top - 44)] for cell in table.columns]
        self.play(Flow(routes, theme.link, speed=24, spacing=40, radius=5), seconds=3, fills=True)

    def tiny(self) -> None:
        table = self._start_over(self.data.tiny, "one_warp")
        self.play(Appear(table.listing.cursor), seconds=0.3)
        for number in range(STORE):
            self.play(table.issue(number), seconds=0.8, fills=True)
        self.play(self._tally(SECOND_PATH), seconds=0.6)

    def select(self) -> None:
        table = self._start_over(self.data.select, None)
        self.play(Appear(table.listing.cursor), self._tally(LOAD), self._hold(), seconds=0.6)
        for number in range(STORE):
            self.play(table.issue(number), seconds=0.9, fills=True)
        self.play(table.bars.change(table.run.issues[SECOND_PATH].values))

    def counters(self) -> None:
        theme = self.theme
        table = self._start_over(self.data.mixed, "one_order")
        self.pointers = [self._pointer(cell) for cell in table.rows[TEST].boxes]
        self.play(
            *(table.rows[number].turn("done") for number in (LOAD, TEST)),
            Appear(self.pointers, table.counts[:STORE]),
            self._hold(),
            self._announce((len(self.pointers), "counters", theme.control)),
        )
        first = table.run.issues[FIRST_PATH].mask
        self.play(self._advance([FIRST_PATH if taken else SECOND_PATH for taken in first]))
        start = list(table.bars.values)
        for turn in range(1, _TURNS + 1):
            for number, other in ((FIRST_PATH, SECOND_PATH), (SECOND_PATH, FIRST_PATH)):
                issue = table.run.issues[number]
                so_far = [
                    None if end is None else begin + (end - begin) * turn / _TURNS
                    for begin, end in zip(start, issue.values, strict=True)
                ]
                switch = Together(
                    table.rows[number].turn(by_mask(issue.mask)),
                    table.rows[other].turn(by_mask(table.run.issues[other].mask, "done")),
                )
                self.play(InTurn(switch, table.bars.change(so_far), shares=(1, 2)), fills=True)

    def sync(self) -> None:
        table, theme = self.table, self.theme
        last = table.rows[STORE]
        y = last.box.top + _BARRIER_ROOM / 2 - 10
        gate = line([(LANES.left, y + 16), (LANES.right, y + 16)], theme.control, 4)
        call = self.label("sync", theme.control, 34, "mono", max_width=350).at((122, y), "left")
        self.play(Vanish(self.headline), seconds=0.4)
        self.play(Glide([last, table.listing.lines[STORE]], by=(0, _BARRIER_ROOM)), seconds=0.7)
        self.play(Appear(call), Draw(gate))
        for number in (FIRST_PATH, SECOND_PATH):
            mask = table.run.issues[number].mask
            arrivals = (
                Glide(pointer, (cell.center[0], y - 4))
                for pointer, cell, active in zip(self.pointers, table.columns, mask, strict=True)
                if active
            )
            self.play(*arrivals, table.rows[number].turn(by_mask(mask, "done")), seconds=1.2, fills=True)
        drop = last.box.center[1] + _BARRIER_ROOM - (y - 4)
        self.play(
            Glide(self.pointers, by=(0, drop)),
            last.turn("working"),
            Recolor(table.bars, theme.lanes),
            self._rename("outputs", theme.lanes),
        )

    def _start_over(self, run: WarpRun, note: str | None) -> Table:
        """Whatever is on stage gives way to a fresh table. Without a note, the present one stays."""
        old = self.picture()
        table = self._new_table(run)
        self.headline = VGroup()
        self.play(Swap(old, [table, self.bars_name]), self.note(note) if note else Motion(), seconds=0.9)
        return table

    def _hold(self) -> Motion:
        """The bars stand for registers from now on."""
        return Together(
            Recolor(self.table.bars, self.theme.on_chip), self._rename("held", self.theme.on_chip)
        )

    def _pointer(self, cell: Box) -> VMobject:
        x, y = cell.center
        corners = [(x - 9, y - 12), (x + 11, y), (x - 9, y + 12)]
        return layer(polygon(corners, self.theme.control, self.theme.background), IN_FLIGHT)

    def _advance(self, lines: list[int]) -> Motion:
        """Each thread's pointer goes to its own line."""
        places = (self.table.rows[number].boxes[thread].center for thread, number in enumerate(lines))
        return Together(*(Glide(pointer, to) for pointer, to in zip(self.pointers, places, strict=True)))
