"""One block sums its numbers: as planned, in a race, and behind a barrier."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.threads.block.board import NAMES_RIGHT, DigitGrid, SmallBlock, digits_in
from gpuscenes.kinds.threads.block.runs import ADD, BARRIER, BELOW, SHARED, WARPS, WRITE, Runs
from gpuscenes.motion.base import Do, InTurn, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph, Send, Zoom
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, SMALLEST, Label
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, box_of, center_on, layer, shift
from gpuscenes.parts.shapes import arrow, dashed, line, panel, rect
from gpuscenes.theme import rgb
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Arithmetic, Readout
from gpuscenes.widgets.spans import TimeSpan

_BLOCK = Box(80, 160, 1210, 530)
_CODE = Box(1312, 160, 528, 400)
_SUMS = Box(1370, 190, 450, 400)


class Drawing(Runs):
    def task(self) -> None:
        theme, values = self.theme, self.data.values
        self.width = int(self.gpu.warp_size)
        self.count = len(values) // self.width
        self.big = DigitGrid(Box(80, 170, 1210, 750), values, self.width // 2, theme.off_chip, theme, 44)
        self.total = Readout((1370, 730), "?", self.word("total"), theme.lanes, theme.secondary)
        terms = [(f"{'+ ' if i else ''}{value}", "") for i, value in enumerate(values[:5])] + [("+ …", "")]
        self.sums = VGroup(*Arithmetic(Box(1370, 190, 200, 0), terms, ("0", ""), theme.text, theme).terms)
        self.play(Stagger(map(Appear, self.big.items), span=0.2), seconds=2, fills=True)
        copies = zip(self.big.digits, self.sums, strict=False)
        self.play(Stagger((Send(digit, term[0]) for digit, term in copies), span=0.5), seconds=2, fills=True)
        self.play(Appear(self.total))

    def private(self) -> None:
        theme, values = self.theme, self.data.values
        self.source = DigitGrid(BELOW, values, self.width, theme.off_chip, theme)
        self.source_name = self.label("list", theme.off_chip, SMALL, "bold")
        self.source_name.at((NAMES_RIGHT, BELOW.center[1]), "right")
        self.warps = [Warp(row, self.width, theme) for row in WARPS.rows(self.count, 6)]
        self.held = [
            digits_in(w.cells, values[self._of(i)], theme, SMALLEST) for i, w in enumerate(self.warps)
        ]
        self.names = self._warp_names(WARPS)
        self.rows = [
            VGroup(w, *held, n) for w, held, n in zip(self.warps, self.held, self.names, strict=True)
        ]
        self.homes = [box_of(row).center for row in self.rows]
        spread = Box(100, 160, 1170, 550).rows(self.count)
        for row, (x, _), place in zip(self.rows, self.homes, spread, strict=True):
            center_on(row, (x, place.center[1]))
        terms = [(str(self.count), self.word("warps")), (f"× {self.width}", self.word("each"))]
        old, self.sums = (
            self.sums,
            Arithmetic(_SUMS, terms, (str(len(values)), self.word("threads")), theme.text, theme),
        )
        self.play(
            Swap(self.big, [self.source, self.source_name, self.warps, self.names]), Swap(old, self.sums)
        )
        fetches = (
            Together(Send(self.source.digits[self._of(i)], self.held[i]), warp.turn("done"))
            for i, warp in enumerate(self.warps)
        )
        self.play(Stagger(fetches, span=0.6), seconds=2, fills=True)
        (x, y), wall = box_of(self.warps[0].cells[0]).at(0.5, 1), spread[0].bottom
        walls = [dashed([row.at(0, 1), row.at(1, 1)], theme.waste, 3, 10) for row in spread[:-1]]
        self.walls = VGroup(*walls, arrow([(x, y + 4), (x, wall - 4)], theme.waste, 4))
        self.play(Draw(self.walls), seconds=1.5, fills=True)

    def block(self) -> None:
        theme = self.theme
        self.frame = layer(rect(_BLOCK, theme.panel, theme.secondary, width=3, radius=16), BEHIND)
        name = self.label("block", theme.text, face="bold").at(_BLOCK.at(0, 0, 24, 34), "left")
        self.shared = DigitGrid(SHARED, self.data.values, self.width, theme.on_chip, theme)
        self.shared.empty()
        tray = panel(Box(94, SHARED.top - 16, 1182, SHARED.height + 32), theme, theme.on_chip)
        tray_name = self.label("shared", theme.on_chip, SMALLEST).at((NAMES_RIGHT, SHARED.center[1]), "right")
        self.head = layer(rect(self.shared.boxes[0].inset(-2), stroke=theme.lanes, width=5), IN_FLIGHT)
        self.play(Vanish(self.walls), *map(Glide, self.rows, self.homes), seconds=1.2)
        self.play(Draw(self.frame), Appear(name), seconds=1.5)
        self.linger(1, fills=True)
        self.play(Appear(tray, tray_name))
        self.play(Stagger(map(Appear, self.shared.cells), span=0.3), seconds=1.2, fills=True)

    def write(self) -> None:
        self.code = code = Listing(_CODE, self.data.code, self.theme)
        shift(code.lines[BARRIER + 1 :], dy=-code.rows[0].height)
        key = self.label("names", self.theme.secondary, SMALLEST).at(_CODE.at(0, 1, 52, 24), "left")
        shown = [key, code.lines[WRITE], *code.lines[BARRIER + 1 :], code.cursor]
        self.play(Swap(self.sums, shown), seconds=1.2)
        self.play(Stagger(map(self._store, range(self.count)), span=0.6), seconds=3, fills=True)

    def add_up(self) -> None:
        theme, run = self.theme, self.data.guarded
        self.goal = Readout((1370, 860), f"{run.total:,}", self.word("goal"), theme.secondary, size=FIGURE)
        self.play(self._start_adding(ADD - 1), seconds=0.7)
        self.play(self._add(run, 0, 6), seconds=2)
        self.play(self._add(run, 6, len(run.totals)), seconds=3, fills=True)
        self.play(Appear(self.goal), Vanish(self.head), seconds=0.6)

    def race(self) -> None:
        theme = self.theme
        self.spans = []
        top = BELOW.top - 26
        time = self.label("time", theme.secondary, SMALLEST).at((NAMES_RIGHT, top), "right")
        axis = arrow([(BELOW.left, top), (BELOW.right, top)], theme.idle, 2)
        timeline = [*self._warp_names(BELOW), time, axis]
        self.play(
            Swap([self.source, self.source_name], timeline), self._reset(), self.note("order"), seconds=1.4
        )
        self.play(self._fetching(self.data.early), seconds=2, fills=True)
        self.play(self._turn(self.data.early, 0), seconds=2, fills=True)

    def stale(self) -> None:
        run = self.data.early
        span, good = self._sum_span(run), len(run.totals) - len(run.stale_cells)
        share = good / len(run.totals)
        self.play(self._start_adding(ADD - 1), seconds=0.7)
        self.play(self._add(run, 0, good), span.widen(0, share), self.note("zeros"), seconds=2, fills=True)
        self.play(
            self._add(run, good, len(run.totals)),
            span.widen(share, 1),
            seconds=3,
            fills=True,
        )

    def too_late(self) -> None:
        run = self.data.early
        self.play(Vanish(self.head), self.code.point_at(WRITE), Do(self._rest), seconds=0.5)
        self.play(InTurn(*(self._turn(run, warp) for warp in run.order[1:])), seconds=2.4, fills=True)
        self.play(
            Pulse(self.total.number, self.theme.text),
            Pulse(self.goal, self.theme.text),
            seconds=2,
            fills=True,
        )

    def lucky(self) -> None:
        run = self.data.late
        self.play(self._reset(), self.note("order"), seconds=0.6)
        self.play(self._fetching(run), seconds=0.6)
        self.play(InTurn(*(self._turn(run, warp) for warp in run.order)), seconds=2.4, fills=True)
        self.play(self._start_adding(ADD - 1), seconds=0.5)
        self.play(self._add(run, 0, len(run.totals)), self._sum_span(run).widen(), seconds=2, fills=True)

    def barrier(self) -> None:
        code, theme = self.code, self.theme
        self.play(self._reset(), self.note("order"), seconds=0.7)
        self.play(Glide(code.lines[BARRIER + 1 :], by=(0, code.rows[0].height)), seconds=0.7)
        self.play(Appear(code.lines[BARRIER]), code.point_at(BARRIER))
        x = self._time(self.data.guarded.adding)
        self.gate = [
            line([(x, row.top - 2), (x, row.bottom + 2)], theme.control, 8)
            for row in BELOW.rows(self.count, 6)
        ]
        self.gate_name = self.label("barrier", theme.control, face="bold")
        self.gate_name.at((x + 24, BELOW.bottom - 20), "left")
        self.play(Stagger(map(Draw, self.gate)), Appear(self.gate_name), seconds=2, fills=True)
        self.play(self._fetching(self.data.guarded), seconds=2, fills=True)

    def hold(self) -> None:
        run, theme = self.data.guarded, self.theme
        waits: list[tuple[TimeSpan, float]] = []
        for warp in run.order:
            now = run.writes[warp]
            waiting = [s.widen(1 - (run.adding - now) / t, 1 - (run.adding - now - 1) / t) for s, t in waits]
            self.play(*waiting, self._turn(run, warp), seconds=1.2, fills=True)
            self.play(self.warps[warp].turn("stalled"), seconds=0.25)
            if length := run.adding - now - 1:
                waits.append((self._span(warp, now + 1, run.adding, "wait", theme.waste), length))

    def release(self) -> None:
        run = self.data.guarded
        opened = Recolor(self.gate, stroke=self.theme.lanes), Recolor(self.gate_name, self.theme.lanes)
        self.play(*opened, *(warp.turn("done") for warp in self.warps))
        self.play(self._start_adding(ADD), seconds=0.6)
        self.play(self._add(run, 0, len(run.totals)), self._sum_span(run).widen(), seconds=3, fills=True)
        self.play(Vanish(self.head), Pulse(self.goal, self.theme.lanes), seconds=1.2)

    def largest(self) -> None:
        theme, warps = self.theme, self.data.most_warps
        self.full = full = SmallBlock(Box(80, 160, 1210, 770), warps, self.width, theme)
        name = self.label("own", theme.on_chip, LARGE, "bold").inside(full.shared)
        terms = [(str(warps), self.word("warps")), (f"× {self.width}", self.word("each"))]
        sums = Arithmetic(
            _SUMS.moved(dy=180), terms, (self.word("most"), ""), theme.lanes, theme, self.word("limit")
        )
        lit = np.array(rgb(theme.tint(theme.lanes, 0.7)))
        rows = np.repeat(np.arange(warps), self.width)[:, None]

        def fill(progress: float) -> None:
            present = rows < self.count + (warps - self.count) * progress
            full.threads.paint(np.where(present, lit, rgb(theme.panel)))

        fill(0)
        self.play(Vanish(self.picture(but=self.frame)), self.note(None), seconds=0.6)
        self.play(Morph(self.frame, full.frame), seconds=0.6)
        self.play(Appear(full, name), seconds=0.6)
        self.play(Pulse(full.frame, stroke=theme.text), seconds=1.5, fills=True)
        self.play(Process(fill), Appear(sums), seconds=2, fills=True)

    def many(self) -> None:
        whole, warps = box_of(self.full), self.data.most_warps
        places = CONTENT.grid(4, 6, gap=18)
        size = places[0].width, places[0].width * whole.height / whole.width
        first, *rest = (Box.around(place.center, *size) for place in places)
        others = [SmallBlock(place, warps, self.width, self.theme) for place in rest]
        self.play(Vanish(self.picture(but=self.full)), seconds=0.4)
        self.play(Zoom(self.full, whole, first), seconds=1.4)
        self.play(Stagger(map(Grow, others), span=0.25), seconds=2, fills=True)

    def _warp_names(self, box: Box) -> list[Label]:
        return [
            self.label("warp", self.theme.secondary, SMALLEST, warp=i).at(
                (NAMES_RIGHT, row.center[1]), "right"
            )
            for i, row in enumerate(box.rows(self.count, 6))
        ]
