"""A stage that can show the die, one SM, or a part of that SM, and zoom from each to the next."""

import math
from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from gpumodel.figure import Operand
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.sm import Sm, Unit, names
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.journey.lane import Lane
from gpuscenes.kinds.machine.journey.moves import Lens
from gpuscenes.kinds.machine.journey.operands import MultiplyAdd
from gpuscenes.motion.base import Motion, Schedule, Together
from gpuscenes.motion.presence import Appear, Dim, Recolor, Swap, Vanish
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import Label, beside
from gpuscenes.parts.paint import Things, box_of, layer, leaves, paint, rgba, set_veil
from gpuscenes.parts.shapes import Window, rect
from gpuscenes.stage.stage import D, Stage
from gpuscenes.widgets.readout import Arithmetic

INSET = Box(1410, 200, 430, 265)
"""The small picture at the top of the right-hand column."""
SUMS = Box(1410, 590, 430, 340)
"""The arithmetic under it."""

# All of these lie under the window that keeps a zoom away from the title and the column.
_DIE, _PLANS, _L2, _SM = -13, -12, -11, -10


def _picked(die: Die) -> int:
    """The SM that the journey enters: the one nearest to the column."""
    boxes, corner = die.sm_boxes, box_of(die.silicon).at(1, 0.13)
    return min(range(len(boxes)), key=lambda sm: math.dist(boxes[sm].center, corner))


class Journey(Stage[D]):
    """Its words are those of `journey.words`. The chip keeps to `die.FULL_SIZE`, left of a column."""

    _told: Things = ()
    _close_up = False

    def lay_die(self) -> None:
        self.die = layer(Die(FULL_SIZE, self.gpu, self.theme), _DIE)
        self.picked = _picked(self.die)
        self.stack_names = [
            *self.die.stack_labels(self.word("memory_kind"), self.word("stack_capacity")),
            *self.die.unused_labels(self.word("unused")),
        ]
        self.l2_name = self.die.l2_label(self.word("l2"))

    def lay_sm(self) -> None:
        self.sm = sm = layer(Sm(FULL_SIZE, self.gpu, self.theme), _SM)
        units = sm.schedulers, sm.registers, sm.lane_units, sm.tensors, [sm.shared]
        keys = "scheduler", "registers", "lanes", "tensor_core", "shared"
        self.unit_names = {key: names(row, self.word(key)) for key, row in zip(keys, units, strict=True)}
        self._close_up = False

    @property
    def sm_names(self) -> list[Label]:
        return [label for row in self.unit_names.values() for label in row]

    def open_on_sm(self) -> None:
        """The opening picture of a chapter that follows one which ended on the SM."""
        self.lay_sm()
        self.map = self.locator()
        self.play(Appear(self.sm, self.sm_names, self.map), self.note("schematic"), seconds=0.6)

    def locator(self) -> Things:
        """The die in small, with the SM that fills the frame lit."""
        die = Die(INSET, self.gpu, self.theme)
        paint(die.sms[_picked(die)], self.theme.text, self.theme.text, 3)
        return [die, beside(self.label("whole_die", self.theme.secondary), INSET, "below", 22)]

    def sums(
        self, terms: Sequence[tuple[Operand, str]], result: Operand, key: str, color: str, sign: str = "×"
    ) -> Arithmetic:
        """Arithmetic for the column. Each figure comes with the key of its words."""
        rows = [
            (f"{sign} {printed(figure)}" if row else printed(figure), self.word(name))
            for row, (figure, name) in enumerate(terms)
        ]
        caption = self.word(key)
        sums = Arithmetic(SUMS, rows or [("0", "")], number_and_unit(result), color, self.theme, caption)
        if not terms:
            sums.submobjects = [sums.result, sums.caption]
        return sums

    def tell(self, *things: Things) -> Motion:
        """Put these in the column, in place of what was last told there."""
        old, self._told = set(leaves(self._told)) & set(self.mobjects), things
        return Swap(old, things) if old else Appear(things)

    def light_only(self, *units: Things) -> Motion:
        """Dim the SM's other units. With none given, restore them all."""
        every: list[Unit] = [*(unit for part in self.sm.partitions for unit in part.units), self.sm.shared]
        lit = leaves(units or every)
        return Together(Dim(set(leaves(every)) - set(lit)), Dim(lit, level=1))

    def dive(self, *also: Things, keep: Things = (), seconds: float = 3.2) -> None:
        """From the die into the picked SM. `also` is what lies on the die."""
        tile = self.die.sm_boxes[self.picked]
        self.lay_sm()
        plans = self._floor_plans()
        Lens(self.sm, FULL_SIZE, tile).jump()
        self._clear(but=[self.die, also, keep])
        self._through_window(
            Lens([self.die, also, plans, self.sm], tile, FULL_SIZE),
            Schedule(
                (0, 0.35, Together(Vanish(also), Recolor(self.die.sms, self.theme.panel), Appear(plans))),
                (0.4, 0.62, Appear(self.sm)),
                (0.8, 1, Vanish(self.die, plans)),
            ),
            seconds=seconds,
        )

    def rise(self, keep: Things = (), seconds: float = 3) -> Field:
        """From the SM out to the die. Returns every lane, lit."""
        self.lay_die()
        tile, plans, lanes = self.die.sm_boxes[self.picked], self._floor_plans(), self.lit_lanes()
        Lens([self.die, plans, lanes], tile, FULL_SIZE).jump()
        self._clear(but=[self.sm, keep])
        self._through_window(
            Lens([self.die, plans, lanes, self.sm], FULL_SIZE, tile),
            Schedule(
                (0, 0.2, Appear(self.die, plans)),
                (0.4, 0.6, Vanish(self.sm)),
                (0.65, 1, Together(Vanish(plans), Appear(lanes))),
            ),
            seconds=seconds,
        )
        return lanes

    def lit_lanes(self) -> Field:
        paint(self.die.sms, self.theme.background)
        layer(self.die.l2, _L2)
        return layer(self.die.lanes(), _PLANS)

    def close_in(
        self, part: Things, target: Box, becomes: Things = (), *, keep: Things = (), seconds: float = 2.4
    ) -> None:
        """Zoom until `part` lies on `target`, where all of the SM but `keep` gives way to `becomes`."""
        self._clear(but=[self.sm, keep])
        rest = set(leaves(self.sm)) - set(leaves(keep))
        self._through_window(
            Lens(self.sm, box_of(part), target),
            Schedule((0.4, 0.7, Dim(rest)), (0.8, 1, Together(Appear(becomes), Vanish(rest)))),
            seconds=seconds,
        )
        self._close_up = True

    def zoom_back(self, part: Things = (), *, keep: Things = (), seconds: float = 2.2) -> None:
        """From a close-up out to the whole SM, or only as far as `part`. Elsewhere it does nothing."""
        if not self._close_up:
            return
        self._close_up = bool(leaves(part))
        shapes = [leaf for leaf in self.picture(but=keep) if not isinstance(leaf, Label)]
        self._clear(but=[shapes, keep])
        staying = set(leaves(self.sm)) & set(shapes)
        # What stayed is put back along with the rest, which restores the drawing order.
        hidden = set(leaves(self.sm)) - staying
        self.take(staying)
        self.put(self.sm)
        set_veil(hidden, 0)
        self._through_window(
            Lens(self.sm, box_of(part or self.sm.frame), FULL_SIZE),
            Schedule(
                (0.1, 0.45, Dim(hidden, level=1)),
                (0, 0.25, Vanish(set(shapes) - staying)),
                (0.8, 1, Vanish(set(leaves(self.sm)) - set(leaves(part or self.sm)))),
            ),
            seconds=seconds,
        )

    def enter_lane(self, work: MultiplyAdd) -> None:
        self.circuit = Lane(work, self.word, self.theme)
        lane = self.sm.lanes[0]
        mark = rect(box_of(lane), stroke=self.theme.text, width=4, radius=4)
        self.play(Appear(mark), self.light_only(), seconds=0.5)
        self.close_in(lane, FULL_SIZE, self.circuit.frame, keep=self.map)
        self.play(self.circuit.assemble(), seconds=1.4)

    def _clear(self, but: Things) -> None:
        if leaving := self.picture(but=but):
            self.play(Vanish(leaving), seconds=0.4)

    def _through_window(self, *motions: Motion, seconds: float) -> None:
        window = Window(FULL_SIZE.inset(-3), self.theme)
        self.put(window)
        self.play(*motions, seconds=seconds)
        self.take(window)

    def _floor_plans(self) -> Field:
        """Every SM's units in outline, so that the neighbours show what the picked one holds."""
        sm, theme = self.sm, self.theme
        units = [*(unit for partition in sm.partitions for unit in partition.units), sm.shared]
        whole = np.array(astuple(box_of(sm.frame)))
        shares = (np.array([astuple(box_of(unit.frame)) for unit in units]) - whole * (1, 1, 0, 0)) / np.tile(
            whole[2:], 2
        )
        tiles = np.array([astuple(box) for box in self.die.sm_boxes])[:, None]
        cells = shares * np.tile(tiles[..., 2:], 2) + tiles * (1, 1, 0, 0)
        colors = [rgba(theme.tint(unit.tone, 0.75 if unit.tone == theme.lanes else 0.45)) for unit in units]
        return layer(Field(cells.reshape(-1, 4), np.tile(colors, (len(tiles), 1))), _PLANS)
