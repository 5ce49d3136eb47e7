"""One zoom out, from a pair of numbers to the grid, with the hardware that serves each level."""

from functools import partial

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.sm import Sm
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.threads.thread_hierarchy.data import HierarchyData
from gpuscenes.kinds.threads.thread_hierarchy.pieces import Fan, beam, tile
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Schedule, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Glide, Send, Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, SHAPES, Things, box_of, faint, layer, paint, refit
from gpuscenes.parts.shapes import Window, panel, rect
from gpuscenes.stage import Stage
from gpuscenes.theme import rgb
from gpuscenes.widgets.readout import Readout

_Edge = tuple[Point, Point]

_VIEW = Box(80, 160, 1760, 630)
_WARP = Box(104, 216, 1712, 138)
_CLOSE = 190
_ROW_GAP = 30
_CLOSE_COLUMNS = 8
_SCHEDULER = Box(610, 630, 700, 150)
_BLOCK = Box(460, 172, 1000, 606)
_BESIDE_SM = 230
_SM = Box(1110, 220, 730, 500)
_GRID = Box(776, 168, 1060, 614)
_DIE = Box(80, 220, 640, 560)
_LEVELS = ("thread", "warp", "block", "grid")
_RUNGS = (104, 440, 830, 1330)
# The last picture: every level at once, and how far each one's name moves to reach it.
_NESTED = (
    Box(104, 170, 210, 610),
    Box(440, 300, 1400, 90),
    Box(600, 476, 520, 310),
    Box(1300, 476, 540, 310),
)
_NAME_MOVES = (0, 0), (130, -650), (-170, 0), (-26, 0)


class Drawing(Stage[HierarchyData]):
    def pairs(self) -> None:
        theme, data, width = self.theme, self.data, int(self.gpu.warp_size)
        height = int(data.warps) * (_WARP.height + _ROW_GAP) - _ROW_GAP
        place = Box(_WARP.left, _WARP.top, _WARP.width, height)
        self.team = Block(place, data.parameters.block_size, width, theme, gap=_ROW_GAP, padding=22)
        self.first = self.team.warps[0].show("waiting")
        places = zip(*(cell.inset(4, 6).rows(3, 5) for cell in self.first.boxes), strict=True)
        lists = (data.lists.a, theme.off_chip), (data.lists.b, theme.off_chip), (data.lists.c, theme.lanes)
        self.a, self.b, self.c = (
            [tile(box, value, color, theme) for box, value in zip(row, values, strict=True)]
            for row, (values, color) in zip(places, lists, strict=True)
        )
        self.world = VGroup(self.team, *self.a, *self.b, *self.c)
        self.window = Window(_VIEW, theme)
        self.window.hold(self.world)
        self.team.frame.z_index -= 1
        self.near = self.first.boxes[0].union(self.first.boxes[_CLOSE_COLUMNS - 1])
        self.close = Box(_WARP.left, _CLOSE, _WARP.width, self.near.height * _WARP.width / self.near.width)
        refit(self.world, self.near, self.close)
        self.total = Readout(
            (_RUNGS[0], 912), printed(data.threads), self.word("pairs"), theme.off_chip, theme.secondary
        )
        self.rungs: list[VGroup] = []
        self.put(self.window)
        rows = ("a", self.a, theme.off_chip), ("b", self.b, theme.off_chip), ("c", self.c, theme.lanes)
        self.captions = [
            beside(Label(name, color, 44, "bold"), box_of(row[0]), "left", 28) for name, row, color in rows
        ]
        self.play(Appear(self.first, self.captions), seconds=0.6)
        arrivals = (Appear(self.a[i], self.b[i], offset=(0, 20)) for i in range(_CLOSE_COLUMNS))
        self.play(Stagger(arrivals), seconds=1.5)
        self.play(Appear(self.total))
        ripple = (Pulse(cell, stroke=theme.lanes) for cell in self.first.cells[:_CLOSE_COLUMNS])
        self.play(Stagger(ripple), seconds=2, fills=True)

    def thread(self) -> None:
        own = self.data.parameters.thread
        states = self.first.each("waiting")
        states[own] = "working"
        self.play(self.first.turn(states), Vanish(self.total))
        operands = (Send(row[own][1], self.c[own][1], absorb=True) for row in (self.a, self.b))
        self.play(*operands, seconds=1.2)
        self.play(Grow(self.c[own]), seconds=0.7)
        self.play(self._climb())

    def warp(self) -> None:
        theme = self.theme
        self.play(Vanish(self.captions), seconds=0.3)
        rest = Appear(self.a, self.b)
        self.play(Zoom(self.world, self.close, self.near), Schedule((0.1, 0.6, rest)), seconds=2.6)
        self.fan = Fan(_SCHEDULER, self.first.boxes, theme)
        name = self.label("scheduler", theme.control, face="bold").at(_SCHEDULER.at(0.5, 0, dy=36))
        order = self.label("instruction", size=FIGURE - 6, face="mono", max_width=_SCHEDULER.width - 40)
        self.scheduler = panel(_SCHEDULER, theme, theme.control)
        self.served: Things = [
            self.scheduler,
            name,
            order.at(_SCHEDULER.at(0.5, 1, dy=-50)),
            self.first.ticks(),
        ]
        self.play(self.first.turn("done"), self._climb(), Appear(self.served), seconds=0.8)
        self.play(Draw(self.fan.wires), seconds=1.2, fills=True)

    def lockstep(self) -> None:
        own = self.data.parameters.thread
        self.put(self.fan.sparks)
        issue = Pulse(self.scheduler, self.theme.tint(self.theme.control, 0.28), self.theme.text)
        self.play(Schedule((0, 0.4, issue)), Process(self.fan.send), seconds=2, fills=True)
        self.play(self.first.turn("working"), seconds=0.4)
        self.play(Appear([sum_ for i, sum_ in enumerate(self.c) if i != own], offset=(0, -12)))

    def block(self) -> None:
        team, theme, width = self.team, self.theme, int(self.gpu.warp_size)
        self.play(Vanish(self.fan, self.served), seconds=0.4)
        self.play(
            Zoom(self.world, box_of(team.frame), _BLOCK),
            Schedule((0, 0.3, Vanish(self.a, self.b, self.c)), (0, 0.4, Appear(team))),
            seconds=2.6,
        )
        frame = box_of(team.frame)
        self.names, self.spans, roll_call = [], [], []
        for number, warp in enumerate(team.warps):
            y, first = box_of(warp.cells).center[1], number * width
            name = self.label("warp_number", size=SMALL, number=number)
            span = self.label("span", theme.secondary, SMALL, first=first, last=first + width - 1)
            self.names.append(name.at((frame.left - 20, y), "right"))
            self.spans.append(span.at((frame.right + 20, y), "left"))
            roll_call.append(Together(Appear(name, span), warp.turn("working")))
        self.play(self._climb(), seconds=0.6)
        self.play(Stagger(roll_call), seconds=2, fills=True)

    def one_sm(self) -> None:
        theme, team = self.theme, self.team
        sm = Sm(_SM, self.gpu, theme, named=False)
        name = beside(self.label("sm", theme.lanes, LARGE, "bold"), _SM, "above")
        shared = beside(self.label("shared", theme.on_chip, LARGE, "bold"), _SM, "below")
        aside = Glide([team, self.names], by=(_BESIDE_SM - box_of(team.frame).left, 0))
        self.play(
            InTurn(Vanish(self.spans), aside, Appear(sm, name), shares=(1, 3, 2)),
            *(warp.turn("done") for warp in team.warps),
            self.note("schematic"),
            seconds=1.3,
        )
        outline = rect(box_of(team.frame), faint(theme.lanes, 0.3), theme.text, radius=12)
        self.play(Send(outline, rect(_SM, stroke=theme.text, width=4, radius=12)))
        stops = team.warps[0].cells[self.data.parameters.thread], sm.shared, team.warps[-1].cells[-5]
        written, stored, read = (
            tile(Box.around(box_of(stop).center, 76, 60), self.data.a + self.data.b, color, theme, LARGE)
            for stop, color in zip(stops, (theme.lanes, theme.on_chip, theme.lanes), strict=True)
        )
        layer([written[0], stored[0], read[0]], IN_FLIGHT)
        self.play(Grow(written), Appear(shared), seconds=0.5)
        self.play(Send(written, stored, bend=0.1), seconds=1.3, fills=True)
        self.play(Send(stored, read, bend=-0.1), seconds=1.3, fills=True)

    def grid(self) -> None:
        theme, data, width = self.theme, self.data, int(self.gpu.warp_size)
        now = box_of(self.team.frame)
        cells = _GRID.packed(data.parameters.blocks, 10, now.width / now.height)
        scale = min(cells[0].width / now.width, cells[0].height / now.height)
        self.places = [Box.around(cell.center, now.width * scale, now.height * scale) for cell in cells]
        margin = (now.width - box_of([warp.cells for warp in self.team.warps]).width) * scale / 2
        rooms = [place.inset(margin) for place in self.places]
        self.frames = [rect(place, theme.panel, theme.idle, width=1.5, radius=3) for place in self.places]
        threads = subdivide(rooms, int(data.warps), width, gap=0.17 * rooms[0].width / width)
        self.field = Field(threads, theme.tint(theme.lanes, 0.42))
        whole = refit(VGroup(*self.frames, self.field), self.places[0], now)
        self.window.hold(whole)
        beside_block = self.picture(but=[self.world, self.window, self.rungs])
        self.play(
            Vanish(beside_block),
            self.note(None),
            *(warp.turn("done") for warp in self.team.warps),
            seconds=0.4,
        )
        handover = InTurn(Appear(whole), Do(lambda: self.take(self.team)), Motion(), shares=(1, 0, 3))
        self.play(Zoom([self.team, whole], now, self.places[0]), handover, seconds=3.2)
        self.die = Die(_DIE, self.gpu, theme, memory=False)
        paint(self.die.sms, theme.tint(theme.lanes, 0.2))
        self.die_name = beside(self.label("gpu", theme.lanes, LARGE, "bold"), _DIE, "above")
        self.take(self.window)
        self.play(self._climb(), Appear(self.die, self.die_name), self.note("schematic"))

    def any_order(self) -> None:
        theme, lit = self.theme, rgb(self.theme.lanes)
        colors = self.field.colors[:, :3].copy().reshape(len(self.places), -1, 3)

        def start(block: int) -> None:
            colors[block] = lit
            self.field.paint(colors.reshape(-1, 3))

        trips = (
            InTurn(
                Do(partial(start, block)),
                Send(rect(self.places[block], theme.lanes), rect(box_of(sm), theme.lanes), absorb=True),
                Do(partial(paint, sm, theme.lanes)),
            )
            for block, sm in zip(self.data.order, (self.die.sms[n] for n in self.data.homes), strict=True)
        )
        self.play(self.note("one_order"), seconds=0.4)
        self.play(Stagger(trips, span=0.16), seconds=4, fills=True)

    def nesting(self) -> None:
        theme, data, own = self.theme, self.data, self.data.parameters.thread
        thread_box, warp_box, block_box, grid_box = _NESTED
        self.play(
            Schedule((0, 0.3, Vanish(self.die, self.die_name))),
            Zoom([self.frames, self.field], box_of(self.frames), grid_box),
            Stagger((Glide(rung, by=by) for rung, by in zip(self.rungs, _NAME_MOVES, strict=True)), 0.7),
            self.note(None),
            seconds=1.2,
        )
        block = layer(refit(self.team, box_of(self.team.frame), block_box), SHAPES)
        paint([warp.cells for warp in block.warps], width=0)
        self.first.show("working")
        warp = Warp(warp_box, len(self.first.cells), theme)
        warp.show(by_mask((i == own for i in range(len(warp.cells))), off="done"))
        values = (data.a, theme.off_chip), (data.b, theme.off_chip), (data.a + data.b, theme.lanes)
        rows = zip(thread_box.inset(16).rows(3, 16), values, strict=True)
        thread: Things = [
            rect(thread_box, theme.lanes, radius=20),
            [tile(b, *each, theme, 96) for b, each in rows],
        ]
        left, right, top, foot = ((0, 0), (0, 1)), ((1, 0), (1, 1)), ((0, 0), (1, 0)), ((0, 1), (1, 1))
        levels: tuple[tuple[Box, _Edge, Things, _Edge], ...] = (
            (box_of(self.frames[0]), left, block, right),
            (box_of(self.first.cells), top, warp, foot),
            (warp.boxes[own], left, thread, right),
        )
        for (detail, near, picture, far), rung in zip(levels, self.rungs[-2::-1], strict=True):
            place, ring = box_of(picture), rect(detail, stroke=theme.text, width=4, radius=3)
            joint = beam(
                (detail.at(*near[0]), detail.at(*near[1])), (place.at(*far[0]), place.at(*far[1])), theme
            )
            opening = InTurn(Send(ring, rect(place, stroke=theme.text), absorb=True), Appear(picture))
            self.play(
                Appear(layer(ring, IN_FLIGHT), joint), opening, self._stress(rung), seconds=1.4, fills=True
            )

    def _climb(self) -> Motion:
        """The next level's name and size join the row under the picture."""
        key, x = _LEVELS[len(self.rungs)], _RUNGS[len(self.rungs)]
        name = self.label(key, self.theme.lanes, 72, "bold", max_width=310).on_baseline((x, 872))
        size = self.label(f"{key}_size", self.theme.secondary, max_width=480).on_baseline((x, 926))
        self.rungs.append(VGroup(name, size))
        return Stagger([Appear(name, size), self._stress(self.rungs[-1])], span=1)

    def _stress(self, chosen: VGroup) -> Motion:
        colors = (self.theme.lanes if rung is chosen else self.theme.secondary for rung in self.rungs)
        return Stagger((Recolor(rung[0], c) for rung, c in zip(self.rungs, colors, strict=True)), span=1)
