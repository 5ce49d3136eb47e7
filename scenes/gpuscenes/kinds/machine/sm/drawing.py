"""From the die into one SM, whose units work as they are named."""

import numpy as np

from gpumodel.printing import printed
from gpuscenes.diagrams.sm import Partition
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.die.drawing import DieTour
from gpuscenes.kinds.machine.journey.moves import Ripple, Scatter, centers, glow, instruction, issuing
from gpuscenes.kinds.machine.journey.stage import SUMS
from gpuscenes.kinds.machine.sm.data import SmData
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Pulse, Recolor
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import Things, box_of
from gpuscenes.parts.shapes import line, panel
from gpuscenes.widgets.readout import Arithmetic


class Drawing(DieTour[SmData]):
    def zoom(self) -> None:
        self.dive(seconds=3.6)
        self.map = self.locator()
        self.play(Appear(self.map), seconds=0.6)

    def partitions(self) -> None:
        theme, parts = self.theme, self.sm.partitions
        count = self.sums([], self.gpu.sm.partitions, "partitions", theme.text)
        self.play(self.tell(count), seconds=0.6)
        lit = (Pulse(part.frame, theme.idle, theme.text) for part in parts)
        self.play(Stagger(lit, span=0.45), seconds=3, fills=True)

    def lanes(self) -> None:
        theme, sm = self.theme, self.gpu.sm
        terms = [(sm.partitions, "partitions"), (sm.lanes_per_partition, "lanes_each")]
        self._name("lanes", self.sm.lane_units, self.sums(terms, sm.fp32_lanes, "sm_lanes", theme.lanes))
        counted = (Pulse(lane, theme.text) for lane in self.sm.lanes)
        self.play(Stagger(counted, span=0.2), seconds=3, fills=True)

    def one_lane(self) -> None:
        self.enter_lane(self.data.work)
        self.play(self.circuit.compute(), seconds=3.6, fills=True)
        self.play(self.tell(self.sums([], 1, "lane_rate", self.theme.lanes)), seconds=0.5)

    def registers(self) -> None:
        theme, sm = self.theme, self.sm
        self.zoom_back(keep=self.map, seconds=1.8)
        count = self.sums([], self.gpu.sm.registers, "sm_registers", theme.on_chip)
        self.play(Appear(self.unit_names["lanes"]), self.light_only(sm.registers, sm.lane_units), seconds=0.3)
        self._name("registers", [sm.registers, sm.lane_units], count)
        self.play(Stagger(map(self._round_trip, sm.partitions), span=0.8), seconds=3, fills=True)

    def schedulers(self) -> None:
        theme, sm = self.theme, self.sm
        count = self.sums([], self.gpu.sm.lanes_per_partition, "lanes_driven", theme.control)
        self._name("scheduler", [sm.schedulers, sm.lane_units], count)
        self.play(issuing(sm.partitions, 2, theme), seconds=3.6, fills=True)

    def tensor_cores(self) -> None:
        theme, sm = self.theme, self.sm
        terms = [(self.data.tensor_rate, "by_tensor"), (self.gpu.sm.lanes_per_partition, "by_lanes")]
        gain = self.sums(terms, self.data.tensor_gain, "gain", theme.tensor, "÷")
        gain.result.show(f"{printed(self.data.tensor_gain, digits=2)}×")
        self._name("tensor_core", sm.tensors, gain)
        self.play(self._multiplying(3), seconds=3, fills=True)

    def shared_memory(self) -> None:
        theme, sm = self.theme, self.sm
        size = self.sums([], self.gpu.sm.l1_and_shared, "shared_size", theme.on_chip)
        self._name("shared", [sm.shared, sm.registers], size)
        stored = centers(sm.shared_cells)
        copies = [box_of(part.register_cells).center for part in sm.partitions]
        reads = (
            Scatter(stored[cell], copies, theme.on_chip, theme, 16)
            for cell in (len(stored) // 3, -len(stored) // 3)
        )
        self.play(InTurn(*reads), Ripple(sm.shared_cells, theme.on_chip), seconds=3, fills=True)

    def running(self) -> None:
        theme, sm = self.theme, self.sm
        terms = [(self.gpu.sm.partitions, "partitions"), (self.gpu.sm.lanes_per_partition, "lanes_each")]
        total = self.sums(terms, self.gpu.sm.fp32_lanes, "sm_lanes", theme.lanes)
        self.play(self.light_only(), self.tell(total), seconds=0.6)
        memories = [sm.shared_cells, *(part.register_cells for part in sm.partitions)]
        busy = (Ripple(cells, theme.on_chip, 3) for cells in memories)
        self.play(issuing(sm.partitions, 3, theme), self._multiplying(3), *busy, seconds=4, fills=True)

    def all_lanes(self) -> None:
        theme, gpu = self.theme, self.gpu
        self.play(self.light_only(), seconds=0.3)
        self.every_lane = self.rise()
        terms = [(gpu.sms, "sms"), (gpu.sm.fp32_lanes, "lanes_each")]
        total = self.sums(terms, gpu.fp32_lanes, "chip_lanes", theme.lanes)
        self.play(Appear(self.stack_names, self.l2_name), self._state(total), seconds=0.8)
        self.play(Ripple(self.every_lane, glow(theme.lanes, theme)), seconds=2, fills=True)

    def disagree(self) -> None:
        theme = self.theme
        if self.sm.frame not in self.mobjects:
            self.dive(self.every_lane, seconds=2.4)
        sm, pill = self.sm, panel(Box(SUMS.left, SUMS.top + 60, SUMS.width, 120), theme, theme.control)
        test = self.label("branch", theme.control, FIGURE, "mono", max_width=SUMS.width - 40).inside(pill)
        refusing = [lane for lane, takes in zip(sm.lanes, self.data.takes_branch, strict=True) if not takes]
        strikes = [line([box.at(0.25, 0.5), box.at(0.75, 0.5)], theme.waste) for box in map(box_of, refusing)]
        lit = self.light_only(sm.schedulers, sm.lane_units)
        self.play(Appear(self.sm_names, self.map), lit, self.tell(pill, test), seconds=0.6)
        self.play(Send(pill, [unit.frame for unit in sm.schedulers], absorb=True), seconds=0.9)
        self.play(*(instruction(part, 0, centers(part.lanes), theme) for part in sm.partitions), fills=True)
        self.play(Recolor(refusing, theme.background, theme.idle), Appear(strikes))

    def _name(self, key: str, lit: Things, sums: Arithmetic) -> None:
        self.play(self.light_only(lit), Appear(self.unit_names[key]), self.tell(sums), seconds=0.8)

    def _multiplying(self, waves: int) -> Motion:
        bright = glow(self.theme.tensor, self.theme)
        return Together(*(Ripple(part.tensor_cells, bright, waves) for part in self.sm.partitions))

    def _round_trip(self, part: Partition) -> Motion:
        theme, lanes, registers = self.theme, centers(part.lanes), centers(part.register_cells)
        homes = registers[np.arange(len(lanes)) * len(registers) // len(lanes)]
        return InTurn(
            Scatter(homes, lanes, theme.on_chip, theme),
            Pulse(part.lanes, glow(theme.lanes, theme)),
            Scatter(lanes, homes, theme.on_chip, theme),
            shares=(2, 1, 2),
        )
