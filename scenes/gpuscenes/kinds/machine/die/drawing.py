"""The cooler comes off, and the die's parts light up as they are named."""

from typing import Any

from gpuscenes.kind import SceneData
from gpuscenes.kinds.machine.die.floor import Floor
from gpuscenes.kinds.machine.die.solid import Solid
from gpuscenes.kinds.machine.journey.chip import Journey
from gpuscenes.kit import Appear, Pulse, Recolor, Stage, Stagger, Vanish, view
from gpuscenes.stage.stage import D


class DieTour(Stage[D]):
    """The `sm` kind begins with these steps too."""

    @view
    def journey(self) -> Journey:
        return Journey(self)

    @view
    def floor(self) -> Floor:
        return Floor(self, self.journey.chip)

    @view
    def solid(self) -> Solid:
        return Solid(self, self.journey.chip)

    def package(self) -> None:
        theme, die, _, solid = self.theme, self.journey.chip, self.floor, self.solid
        self.play(Appear(solid.cooler, solid.walls, die.package), self.note("schematic"), seconds=0.6)
        self.put(die, solid.towers)
        self.linger(1, fills=True)
        self.play(solid.lift_cooler(), seconds=2.2)
        count = self.hero.show(self.gpu.die.transistors, self.word("transistors"))
        named = self.term("die_name", die.silicon, None, "above", stays=False)
        self.play(solid.light_die(theme.secondary), Recolor(die.silicon, stroke=theme.text), named, count)
        self.linger(1, fills=True)

    def memory(self) -> None:
        theme, die = self.theme, self.journey.chip
        total = self.hero.show(
            self.gpu.memory.capacity,
            self.word("main_memory"),
            theme.off_chip,
            working=self.word("memory_sum"),
        )
        self.play(
            self.solid.light_die(theme.edge),
            Recolor(die.silicon, stroke=theme.idle),
            *self.solid.light_stacks(),
            total,
        )
        self.play(Stagger(Pulse(stack, theme.off_chip) for stack in die.stacks), seconds=2.5, fills=True)

    def l2(self) -> None:
        theme, journey = self.theme, self.journey
        self.play(self.solid.lay_flat(), seconds=1.8)
        lit = Recolor(journey.chip.l2, theme.tint(theme.on_chip, 0.22), theme.on_chip)
        self.play(lit, Appear(journey.stack_names, journey.l2_name), seconds=0.6)
        self.play(journey.supply(), seconds=3, fills=True)

    def sms(self) -> None:
        floor, green = self.floor, self.theme.lanes
        self.play(self.look_at(self.journey.chip.gpcs[0], most=2.2), floor.stamp(1), seconds=1.2)
        name = self.tag(self.text.heading("sm_name", green), floor.first, "right")
        self.play(Appear(name), seconds=0.6)
        self.linger(2.5, fills=True)
        counting = self.hero.follow(lambda: floor.stamped, self.word("sms_built"), green)
        self.play(self.pull_back(), Vanish(name), counting, seconds=1.2)
        self.play(floor.stamp(), seconds=2.5, fills=True)

    def disabled(self) -> None:
        die = self.journey.chip
        self.play(self.focus(die.chip, keep=self.journey.l2_name, fill=1), seconds=0.6)
        self.play(self.floor.switch_off(), seconds=3, fills=True)
        left = self.word("working_sum")
        self.play(self.hero.show(self.gpu.sms, self.word("sms_working"), self.theme.lanes, working=left))

    def pick(self) -> None:
        theme, die = self.theme, self.journey.chip
        one = die.sms[self.journey.picked]
        self.play(
            self.focus(one, most=6),
            Recolor(one, theme.lanes),
            Recolor(die.disabled, stroke=theme.idle),
            seconds=2,
        )
        self.play(self.term("one_sm", one, theme.lanes, "above", stays=False))


class Drawing(DieTour[SceneData[Any]]):
    pass
