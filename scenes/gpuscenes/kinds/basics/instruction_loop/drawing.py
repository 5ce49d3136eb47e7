"""The loop unrolls into a tape, and the clock that drives it is turned up until it can go no higher."""

from gpumodel.figure import Figure
from gpumodel.printing import number_text
from gpuscenes.kinds.basics.instruction_loop.data import InstructionLoopData
from gpuscenes.kinds.basics.instruction_loop.views import Clock, Heat, Loop, Overlap, Tapes
from gpuscenes.kit import (
    Appear,
    Become,
    Draw,
    Morph,
    Motion,
    Schedule,
    Send,
    Stage,
    Stagger,
    Swap,
    Vanish,
    view,
)


class Drawing(Stage[InstructionLoopData]):
    @view
    def machine(self) -> Loop:
        return Loop(self)

    @view
    def clock(self) -> Clock:
        return Clock(self)

    @view
    def stairs(self) -> Overlap:
        return Overlap(self)

    @view
    def squares(self) -> Heat:
        return Heat(self)

    @view
    def tapes(self) -> Tapes:
        return Tapes(self)

    def loop(self) -> None:
        machine = self.machine
        self.cut_to(machine.code, machine.lists, fill=0.99, most=1)
        self.play(Appear(machine.code, machine.lists, machine.cursor), seconds=0.6)
        self.play(machine.visit(), seconds=3, fills=True)

    def unroll(self) -> None:
        machine = self.machine
        self.play(self.pull_back(), self.note("toy"), seconds=0.8)
        self.play(machine.unroll(), seconds=3.5, fills=True)

    def run(self) -> None:
        machine = self.machine
        self.play(
            Appear(machine.tape.head, machine.head_name),
            Draw(machine.tape.wave),
            self.spotlight(machine.tape.cards, machine.lists.c, machine.cursor),
            seconds=0.6,
        )
        self.play(machine.run(), seconds=5, fills=True)

    def slow_clock(self) -> None:
        machine = self.machine
        self.play(Swap(machine.upper, self.clock.dial), self.pull_back(), self.note("log_dial"))
        self.play(machine.crawl(), self._time(Figure.of(1, "Hz")), seconds=4, fills=True)

    def speed_up(self) -> None:
        clock, tape = self.clock, self.machine.tape
        time = self.hero.follow(clock.time, at=clock.slot)
        self.play(clock.turn_up(), self.machine.rush(), time, seconds=4, fills=True)
        self.play(self._time(self.model.cpu.boost_clock), Vanish(tape.cards, tape.wave), seconds=1.2)

    def overlap(self) -> None:
        stairs = self.stairs
        blur = self.machine.tape.blur
        self.switch_to(stairs, keep=blur)
        self.play(
            Become(blur, stairs.moves), Schedule((0.8, 1, Appear(stairs.names))), self.note("toy"), seconds=1
        )
        self.play(
            self.hero.follow(lambda: stairs.ticks, self.word("ticks_a_pair"), self.theme.control), seconds=0.6
        )
        self.play(stairs.slide(), seconds=2, fills=True)
        self.play(self.focus(stairs, fill=0.97), seconds=1.2)

    def one_tick(self) -> None:
        squares = self.squares
        built, pushed = squares.pulses
        self.play(self.pull_back(), Vanish(self.stairs), seconds=0.8)
        self.switch_to(squares)
        self.play(Appear(squares.dial), self.note("squares"))
        self.play(Appear(squares.reading, squares.names[0]), Draw(built))
        self.play(Send(built, pushed), Appear(squares.names[1]), seconds=0.8)
        self.play(squares.raise_voltage(), seconds=2.5, fills=True)
        self.play(
            Appear(self.passing(squares.voltage), squares.key),
            Draw(squares.rules[0]),
            seconds=1.5,
            fills=True,
        )

    def heat(self) -> None:
        squares, heat = self.squares, f"{number_text(self.data.heat, 2)}×"
        self.play(
            squares.add_ticks(),
            Appear(squares.result),
            self.spotlight(squares.pulses, squares.names, squares.rules),
            seconds=2,
            fills=True,
        )
        told = self.hero.show(heat, self.word("heat"), self.theme.waste, working=self.word("heat_sum"))
        self.play(Draw(squares.rules[1:]), told, seconds=1.5, fills=True)

    def many_tapes(self) -> None:
        tapes, units = self.tapes, self.squares.units
        self.play(Appear(units), seconds=0.2)
        self.switch_to(tapes, keep=units)
        self.play(*map(Morph, units, tapes.heat[0]), self.note("same_heat"), seconds=0.9)
        crew = Stagger(map(Appear, zip(tapes.adders[1], tapes.strips[1], strict=True)))
        arrivals = Schedule(
            (0, 0.1, Appear(tapes.adders[0], tapes.strips[0], tapes.glow, tapes.gains[0])),
            (0.05, 0.4, Stagger(map(Send, *tapes.heat))),
            (0.15, 0.45, crew),
            (0.4, 0.5, Appear(tapes.gains[1])),
        )
        self.play(arrivals, tapes.run(), seconds=5, fills=True)

    def _time(self, clock: Figure) -> Motion:
        return self.hero.show(
            self.clock.time(), working=self.word("time_sum", clock=clock), at=self.clock.slot
        )
