"""From the die into one SM, whose units work as they are named."""

from gpumodel.printing import printed
from gpuscenes.kinds.machine.die.drawing import DieTour
from gpuscenes.kinds.machine.journey.chip import CLOSE
from gpuscenes.kinds.machine.journey.lane import Circuit
from gpuscenes.kinds.machine.sm.data import SmData
from gpuscenes.kinds.machine.sm.partition import Operands, Orders
from gpuscenes.kit import Appear, Draw, InTurn, Pulse, Recolor, Schedule, Stagger, Vanish, box_of, line, view


class Drawing(DieTour[SmData]):
    @view
    def circuit(self) -> Circuit:
        return Circuit(self, self.journey.entered.lanes[0], self.data.work)

    @view
    def operands(self) -> Operands:
        return Operands(self, self.journey)

    @view
    def orders(self) -> Orders:
        return Orders(self, self.journey)

    def zoom(self) -> None:
        self.play(self.look_at(self.journey.sm), self.journey.open_sm(), seconds=2.6)

    def partitions(self) -> None:
        theme, journey = self.theme, self.journey
        count = self.hero.show(self.gpu.sm.partitions, self.word("partitions"))
        lit = InTurn(*(Pulse(part.frame, theme.idle, theme.text) for part in journey.sm.partitions))
        self.play(count, lit, seconds=2.4, fills=True)
        self.play(self.spotlight(journey.entered), Recolor(journey.entered.frame, stroke=theme.text))

    def lanes(self) -> None:
        theme, journey = self.theme, self.journey
        part = journey.entered
        closer = self.focus(journey.unit("lanes"), most=CLOSE, fill=0.9)
        self.play(closer, Appear(journey.name("lanes")), Recolor(part.frame, stroke=theme.idle), seconds=1.5)
        count = self.hero.show(self.gpu.sm.lanes_per_partition, self.word("partition_lanes"), theme.lanes)
        self.play(
            Stagger((Pulse(lane, theme.text) for lane in part.lanes), span=0.2),
            count,
            seconds=2.5,
            fills=True,
        )

    def one_lane(self) -> None:
        self.play(self.focus(self.circuit.place, most=CLOSE, fill=0.97), self.circuit.assemble(), seconds=2)
        self.play(self.circuit.compute(), seconds=4, fills=True)

    def registers(self) -> None:
        journey, operands = self.journey, self.passing(self.operands)
        lit = journey.unit("registers", "lanes")
        both = self.focus(operands.place, keep=lit, most=CLOSE, fill=0.97)
        self.play(
            both, Schedule((0.3, 0.8, Vanish(self.circuit))), Appear(journey.name("registers")), seconds=1.6
        )
        self.play(Appear(operands.backing, operands.a, operands.b), seconds=0.7)
        self.play(operands.add(), seconds=4, fills=True)

    def schedulers(self) -> None:
        journey, orders = self.journey, self.passing(self.orders)
        both = self.focus(journey.unit("scheduler", "lanes"), most=CLOSE, fill=0.97)
        self.play(both, Appear(journey.name("scheduler")), seconds=1.2)
        self.play(Appear(orders.cards[0]), Draw(journey.bus), seconds=1.5, fills=True)
        count = self.hero.show(self.gpu.sm.lanes_per_partition, self.word("obeying"), self.theme.lanes)
        self.play(orders.send(0), count, seconds=2, fills=True)
        self.play(orders.send(1), seconds=2, fills=True)

    def tensor_cores(self) -> None:
        journey = self.journey
        closer = self.focus(journey.unit("tensor_core"), most=CLOSE)
        self.play(closer, Appear(journey.name("tensor_core"), self.passing(journey.signs())), seconds=1.4)
        gain = f"{printed(self.data.tensor_gain, digits=2)}×"
        told = self.hero.show(gain, self.word("gain"), self.theme.tensor, working=self.word("gain_sum"))
        self.play(journey.multiply(journey.entered), Schedule((0.5, 0.7, told)), seconds=4, fills=True)

    def shared_memory(self) -> None:
        journey = self.journey
        lit = [journey.unit("shared"), journey.sm.registers, journey.name("registers")]
        wider = self.look_at(journey.sm)
        self.play(wider, Appear(journey.name("shared")), seconds=1.4)
        self.play(self.spotlight(lit), seconds=0.5)
        marks, copies = journey.share(journey.sm.registers)
        self.passing(marks)
        self.play(copies, seconds=3.5, fills=True)

    def running(self) -> None:
        journey, parts = self.journey, self.journey.sm.partitions
        self.play(self.look_at(journey.sm), Appear(journey.buses), seconds=0.6)
        trips = Stagger((InTurn(*(journey.round_trip(part) for _ in range(2))) for part in parts), span=0.85)
        self.play(journey.issue(4, everywhere=True), journey.multiply(*parts), trips, seconds=4, fills=True)

    def all_lanes(self) -> None:
        journey = self.journey
        self.play(self.pull_back(), journey.show_every_lane(), seconds=3)
        words, working = self.word("chip_lanes"), self.word("chip_sum")
        self.play(self.hero.show(self.gpu.fp32_lanes, words, self.theme.lanes, working=working), seconds=0.6)
        self.play(journey.tick(2), journey.supply(), seconds=3, fills=True)

    def disagree(self) -> None:
        theme, journey = self.theme, self.journey
        lanes = zip(journey.entered.lanes, self.data.takes_branch, strict=False)
        refusing = [lane for lane, takes in lanes if not takes]
        strikes = [line([box.at(0.25, 0.5), box.at(0.75, 0.5)], theme.waste) for box in map(box_of, refusing)]
        both = journey.unit("scheduler", "lanes")
        self.play(self.look_at(both), journey.open_sm(), seconds=2.2)
        self.play(
            self.spotlight(both, journey.bus), Appear(both, journey.bus, journey.card("branch")), seconds=0.6
        )
        self.play(journey.issue(2), seconds=2, fills=True)
        self.play(Recolor(refusing, theme.background, theme.idle), Appear(strikes))
