"""The cooler comes off, and the die's parts light up as they are named."""

from typing import Any

from gpuscenes.diagrams.die import FULL_SIZE, resting
from gpuscenes.diagrams.sm import Sm
from gpuscenes.kind import SceneData
from gpuscenes.kinds.machine.die.cooler import cooler
from gpuscenes.kinds.machine.journey.stage import INSET, Journey
from gpuscenes.motion.base import Motion, Process, Stagger
from gpuscenes.motion.presence import Appear, Dim, Draw, Pulse, Recolor
from gpuscenes.motion.travel import Flow, Glide
from gpuscenes.parts.label import beside
from gpuscenes.parts.paint import CLEAR, box_of, paint, set_veil, shift
from gpuscenes.parts.shapes import Window, line, rect
from gpuscenes.stage.stage import D
from gpuscenes.widgets.readout import Arithmetic

_RAISED = 190
"""With no inset above it, the column's arithmetic stands this much higher."""


class DieTour(Journey[D]):
    def package(self) -> None:
        theme, figures = self.theme, self.gpu.die
        self.lay_die()
        die, lid, window = self.die, cooler(FULL_SIZE, theme), Window(FULL_SIZE.inset(-3), theme)
        paint([die.sms, die.disabled], theme.edge, CLEAR)
        set_veil([die.memory, die.l2], 0.3)
        window.hold(lid)
        self.play(Appear(lid), self.note("schematic"), seconds=0.6)
        self.put(die, window)
        self.play(Glide(lid, by=(0, -FULL_SIZE.height - 10)), seconds=2)
        self.take(lid, window)
        count = self.sums([], figures.transistors, "transistors", theme.text)
        self.play(Recolor(die.silicon, stroke=theme.text), self._state(count), seconds=1.2)

    def memory(self) -> None:
        die, memory = self.die, self.gpu.memory
        terms = [(memory.stacks, "stacks"), (memory.stack_capacity, "each")]
        total = self.sums(terms, memory.capacity, "main_memory", self.theme.off_chip)
        self.play(
            Recolor(die.silicon, stroke=self.theme.idle),
            Dim(die.memory, level=1),
            Appear(self.stack_names),
            self._state(total),
        )
        bright = self.theme.tint(self.theme.off_chip, 0.26)
        pulses = (Pulse(stack, bright, self.theme.text) for stack in die.stacks)
        self.play(Stagger(pulses), seconds=2.5, fills=True)

    def l2(self) -> None:
        die, theme = self.die, self.theme
        size = self.sums([], self.gpu.l2, "l2_size", theme.on_chip)
        self.play(Dim(die.l2, level=1), Appear(self.l2_name), self._state(size))
        self.play(Flow(die.memory_routes(), theme.link, spacing=48), seconds=3, fills=True)

    def sms(self) -> None:
        die, theme, figures = self.die, self.theme, self.gpu.die
        terms = [(figures.gpcs, "clusters"), (figures.sms_per_gpc, "sms_each")]
        even = figures.gpcs * figures.sms_per_gpc == figures.sms
        total = self.sums(terms if even else terms[:1], figures.sms, "sms_built", theme.lanes)
        sites = [(box_of(site), site) for site in (*die.sms, *die.disabled)]
        clusters = [box_of(gpc) for gpc in die.gpcs]
        order = [site for cluster in clusters for box, site in sites if cluster.holds(box)]

        def stamp(progress: float) -> None:
            done = round(progress * len(order))
            paint(order[:done], resting(theme))
            total.result.number.set_text(str(done))

        stamp(0)
        shift(total, dy=-_RAISED)
        self.play(self.tell(total.total), seconds=0.6)
        self.play(Process(stamp), seconds=3, fills=True)
        self.play(
            Appear(total.terms), Stagger(Pulse(gpc, stroke=theme.text) for gpc in die.gpcs), seconds=1.8
        )
        self._told = total

    def disabled(self) -> None:
        die, theme, gpu = self.die, self.theme, self.gpu
        terms = [(gpu.die.sms, "built"), (gpu.die.disabled_sms, "switched_off")]
        self.working = self.sums(terms, gpu.sms, "sms_working", theme.lanes, "−")
        self.play(Stagger(Recolor(site, theme.waste) for site in die.disabled), seconds=1.5)
        self.play(Recolor(die.disabled, theme.panel, theme.idle), self._state(self.working), seconds=1.5)
        self.play(Pulse(die.sms, theme.lanes), seconds=1.5)

    def pick(self) -> None:
        die, theme = self.die, self.theme
        tile, rim = die.sm_boxes[self.picked], box_of(die.silicon).right + 14
        mark = rect(tile, theme.lanes, theme.text, width=3, radius=4)
        top, y = FULL_SIZE.top + 14, tile.center[1]
        way = [(tile.right, y), (rim, y), (rim, top), (INSET.left - 26, top), INSET.at(0, 0)]
        name = beside(self.label("one_sm", theme.secondary), INSET, "below", 22)
        small = Sm(INSET, self.gpu, theme, named=False)
        paint(small.frame, stroke=theme.text, width=3)
        self.play(Appear(mark), Glide(self.working, by=(0, _RAISED)), seconds=0.8)
        self.play(Draw(line(way, theme.text, 2)), seconds=0.8)
        self.play(Appear(small, name), seconds=0.8)

    def _state(self, sums: Arithmetic) -> Motion:
        return self.tell(shift(sums, dy=-_RAISED))


class Drawing(DieTour[SceneData[Any]]):
    pass
