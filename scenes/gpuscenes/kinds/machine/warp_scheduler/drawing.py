"""Into one scheduler, whose warps are issued as the simulator says."""

from gpumodel.printing import printed
from gpumodel.simulators.warp_issue import IssueTrace, WarpState
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.diagrams.sm import Sm
from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.journey.moves import Lens, Ripple, centers, glow, instruction, issuing
from gpuscenes.kinds.machine.journey.stage import Journey
from gpuscenes.kinds.machine.warp_scheduler.board import Board, slot_colors
from gpuscenes.kinds.machine.warp_scheduler.data import WarpSchedulerData
from gpuscenes.kinds.machine.warp_scheduler.timeline import Timeline, key
from gpuscenes.motion.base import InTurn, Motion, Process, Schedule, Stagger
from gpuscenes.motion.presence import Appear, Draw, Pulse, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import FIGURE, HERO, LARGE, Label, beside
from gpuscenes.parts.paint import Things, box_of, paint, set_veil
from gpuscenes.parts.shapes import bracket, line, rect, rects

_CLOSE_UP = Box(FULL_SIZE.left, FULL_SIZE.top, FULL_SIZE.width, 360)
_ONE_WARP = Box(FULL_SIZE.left, 700, FULL_SIZE.width, 130)
_COLUMN = 1540
_STATES: tuple[WarpState, ...] = ("issued", "stalled", "ready")


class Drawing(Journey[WarpSchedulerData]):
    def schedulers(self) -> None:
        self.lay_die()
        lanes = self.lit_lanes()
        self.play(
            Appear(self.die, lanes, self.stack_names, self.l2_name), self.note("schematic"), seconds=0.6
        )
        self.dive(lanes, seconds=2.6)
        self.map, sm = self.locator(), self.sm
        self.play(Appear(self.sm_names, self.map), self.light_only(sm.schedulers, sm.lane_units), seconds=0.6)
        self.play(issuing(sm.partitions, 1, self.theme), seconds=1.8, fills=True)

    def warp(self) -> None:
        theme, part = self.theme, self.sm.partitions[0]
        self.close_in(part.scheduler, _CLOSE_UP, keep=[part.scheduler, self.map], seconds=2)
        name = self.label("scheduler", theme.control, FIGURE, "bold").at(_CLOSE_UP.at(0.5, 0.24))
        place = Box(*part.warps.cells[0])
        slot = rect(place, theme.lanes)
        self.bundle = Warp(_ONE_WARP, int(self.gpu.warp_size), theme, "working")
        funnel = [line([place.at(x, 1), _ONE_WARP.at(x, 0, dy=-8)], theme.secondary, 2) for x in (0, 1)]
        span = bracket(_ONE_WARP.at(1, 1, dy=26), _ONE_WARP.at(0, 1, dy=26), theme.secondary)
        caption = beside(self.label("one_warp", theme.lanes, LARGE, "bold"), box_of(span), "below", 20)
        self.play(Appear(name, slot), Draw(funnel), seconds=0.6)
        self.play(Send(slot, self.bundle.cells), seconds=1.4)
        self.play(Stagger(Pulse(cell, theme.text) for cell in self.bundle.cells), seconds=2, fills=True)
        self.play(Appear(span, caption), self.tell(self.sums([], self.gpu.warp_size, "threads", theme.lanes)))

    def issue(self) -> None:
        theme, data, unit = self.theme, self.data, self.sm.schedulers[0]
        self.board = board = Board(data.slots, int(self.gpu.warp_size), self.word, theme)
        self.timeline = timeline = Timeline(board, data.alone, data.period, self.word, theme)
        self.keys = {
            state: key(state, self.label(state), Box(_COLUMN, 440 + 66 * row, 30, 50), theme)
            for row, state in enumerate(_STATES)
        }
        self.share = Label("", theme.lanes, HERO, "bold", tabular=True).on_baseline((_COLUMN, 850))
        self.count = Label("", theme.secondary, tabular=True).on_baseline((_COLUMN, 906))
        here = Sm(Box(_COLUMN, 160, 300, 186), self.gpu, theme, named=False)
        set_veil(here, 0.5)
        mark = rect(box_of(here.schedulers[0]).inset(-3), stroke=theme.text, width=4)
        self.fixed: list[Things] = [board, here, mark, self.share, self.count, *self.keys.values()]
        self._show(0)
        slots = self.sm.partitions[0].warps
        home = box_of(slots)
        self.play(Vanish(self.picture(but=[unit, self.bundle])), seconds=0.4)
        self.play(
            Morph(unit.frame, board.frame),
            Lens(slots, home, box_of(board.slots)),
            Morph(self.bundle.cells, timeline.warps[0].cells),
        )
        self.play(Appear(board, timeline, here, mark), Vanish(slots), self.note("illustrative"), seconds=0.6)
        # The SM needs its slots back in their place when the view pulls out.
        Lens(slots, box_of(slots), home).jump()
        self.put(self.share, self.count)
        arrived = [rect(box, theme.lanes, radius=2) for box in board.executing.boxes]
        for cycle in range(1, data.parameters.burst + 1):
            self.play(Send(timeline.warps[0].cells, arrived, absorb=True), seconds=0.8, fills=True)
            self._show(cycle)
            self.play(Appear(self.keys["issued"]), Pulse(board.executing.cells, theme.text), seconds=0.5)

    def stall(self) -> None:
        theme, burst = self.theme, self.data.parameters.burst
        self.play(Pulse([self.timeline.cells[0][burst - 1], self.board.memory], stroke=theme.text))
        named = Schedule((0, 0.15, Appear(self.keys["stalled"])))
        self.play(self._run(burst, self.data.period), named, seconds=3, fills=True)

    def alone(self) -> None:
        self._rearrange(self.data.alone, self.data.period)
        self.play(self._run(self.data.period, self.data.cycles), seconds=3, fills=True)

    def second(self) -> None:
        self._rearrange(self.data.pair, 0, self.keys["ready"])
        self.play(self._run(0, self.data.cycles), seconds=4, fills=True)

    def registers(self) -> None:
        theme = self.theme
        threads = [[box.inset(box.width / 5, box.height / 4) for box in w.boxes] for w in self.timeline.warps]
        owned = [rects(boxes, theme.on_chip, theme.background, radius=3) for boxes in threads]
        place = Box(_COLUMN, 440 + 66 * len(_STATES), 30, 50)
        name = beside(self.label("own_registers", theme.on_chip), place, "right", 20)
        self.play(Appear(owned, rect(place.inset(0, 13), theme.on_chip, radius=3), name))
        self.play(self._run(0, self.data.cycles), seconds=5, fills=True)

    def crowd(self) -> None:
        self._rearrange(self.data.crowd, 0)
        self.play(self._run(0, self.data.cycles), seconds=4, fills=True)

    def resident(self) -> None:
        theme, figures, trace = self.theme, self.gpu.sm, self.data.full
        self.zoom_back()
        self.play(Appear(self.sm_names, self.map), self.note("schematic"), seconds=0.5)
        terms = [(figures.max_warps, "warps"), (self.gpu.warp_size, "threads_each")]
        total = self.sums(terms, figures.max_threads, "resident", theme.control)
        self.play(self.light_only(self.sm.schedulers, self.sm.lane_units), self.tell(total), seconds=0.6)
        resting = self.sm.partitions[0].warps.colors

        def show(progress: float) -> None:
            for number, part in enumerate(self.sm.partitions):
                cycle = (int(progress * len(trace.states) / 2) + 7 * number) % len(trace.states)
                colors = slot_colors(trace.states[cycle], part.warps.count, theme)
                part.warps.paint(colors if progress < 1 else resting)

        self.play(Process(show), seconds=3, fills=True)

    def one_cycle(self) -> None:
        theme, figures = self.theme, self.gpu.sm
        terms = [(figures.schedulers, "scheduler_count"), (self.gpu.warp_size, "threads_each")]
        total = self.sums(terms, figures.schedulers * self.gpu.warp_size, "issued_threads", theme.lanes)
        self.play(self.tell(total), seconds=0.8)
        self.play(issuing(self.sm.partitions, 2, theme), seconds=3.6, fills=True)

    def to_tensor(self) -> None:
        theme, sm = self.theme, self.sm
        self.play(self.light_only(sm.schedulers, sm.tensors), self.tell(), seconds=0.6)
        orders = (
            InTurn(
                instruction(part, 2, centers(part.tensor_cells), theme),
                Ripple(part.tensor_cells, glow(theme.tensor, theme), 1),
            )
            for part in sm.partitions
        )
        self.play(Stagger(orders, span=0.8), seconds=2.5, fills=True)

    def _rearrange(self, trace: IssueTrace, time: int, *arriving: Things) -> None:
        """The rows and cycles on show shrink into a timeline of this trace, at this time."""
        old, new = self.timeline, Timeline(self.board, trace, self.data.cycles, self.word, self.theme)
        before: list[Things] = [old.homes, [warp.cells for warp in old.warps], old.cells, old.outcomes]
        rows, cycles = len(old.warps), len(old.outcomes)
        after: list[Things] = [
            new.homes[:rows],
            [warp.cells for warp in new.warps[:rows]],
            [row[:cycles] for row in new.cells[:rows]],
            new.outcomes[:cycles],
        ]
        self.play(Vanish(self.picture(but=[self.fixed, before])), seconds=0.3)
        self.timeline = new
        self._show(time)
        self.play(Morph(before, after), seconds=0.8)
        self.play(Appear(new, arriving), seconds=0.4)

    def _run(self, start: int, stop: int) -> Motion:
        self._show(start)
        return Process(lambda progress: self._show(start + (stop - start) * progress))

    def _show(self, time: float) -> None:
        cycles = self.timeline.show(time, self.data.parameters.wait)
        used = cycles - self.timeline.trace.issued[:cycles].count(None)
        self.share.set_text(printed(round(used / cycles, 2), "%") if cycles else "")
        paint(self.share, self.theme.lanes if used == cycles else self.theme.waste)
        self.count.set_text(self.word("used", used=used, cycles=cycles) if cycles else "")
