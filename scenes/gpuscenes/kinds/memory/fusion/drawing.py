"""Three kernels' round trips become one."""

from gpuscenes.kinds.memory.fusion.cells import Line
from gpuscenes.kinds.memory.fusion.data import FusionData
from gpuscenes.kinds.memory.fusion.lessons import Lessons
from gpuscenes.kinds.memory.fusion.strip import Strip
from gpuscenes.kinds.memory.fusion.times import Source, Times
from gpuscenes.kinds.memory.fusion.trips import Trips
from gpuscenes.kit import Appear, Draw, Motion, Stage, Stagger, view


class Drawing(Stage[FusionData]):
    @view
    def line(self) -> Line:
        return Line(self)

    @view
    def strip(self) -> Strip:
        return Strip(self)

    @view
    def trips(self) -> Trips:
        return Trips(self, self.strip)

    @view
    def race(self) -> Times:
        return Times(self)

    @view
    def lessons(self) -> Lessons:
        return Lessons(self)

    @view
    def source(self) -> Source:
        return Source(self)

    def formula(self) -> None:
        line = self.line
        self.cut_to(line, fill=0.85)
        self.play(Appear(line.code, line.given, line.given_name))
        self.play(line.work(), seconds=6, fills=True)

    def first_kernel(self) -> None:
        trips = self.trips
        self.switch_to(trips)
        self.play(
            Appear(trips.machine, trips.stored(0), self.strip.name),
            self.note("schematic"),
        )
        self.play(trips.line_up(), seconds=1.2)
        self._kernel(0)

    def second_kernel(self) -> None:
        self._kernel(1)

    def third_kernel(self) -> None:
        self._kernel(2)
        self.play(self.pull_back(), self.trips.recede())
        self.linger(1, fills=True)

    def idle_lanes(self) -> None:
        strip, green = self.strip, self.theme.lanes
        self.play(Appear(strip.total), self.note("predicted_note"), seconds=0.5)
        self.play(self.trips.replay(), seconds=2.5, fills=True)
        share = self.hero.show(
            self.data.arithmetic_share,
            self.word("of_the_time"),
            green,
            working=self.word("share_sum"),
            unit="%",
            digits=2,
        )
        self.play(self.focus(strip.round_sliver, keep=strip, fill=1, most=5), seconds=2)
        self.play(self.term("computing", strip.slivers[1], green, "above", stays=False), share)
        self.linger(1, fills=True)

    def leftovers(self) -> None:
        self.play(self.pull_back(), self.note("schematic"))
        self.play(self.spotlight(self.trips.waste, self.strip.blocks[1:-1]), seconds=0.5)
        self.play(self.trips.condemn(), self.strip.condemn(), seconds=2, fills=True)

    def fuse(self) -> None:
        trips = self.trips
        self.play(self.pull_back(), seconds=0.4)
        self.play(trips.merge(), self.strip.close_up(), seconds=2)
        self.play(self.focus(trips.fused, trips.operations, trips.registers, most=3))
        self.play(trips.keep(), seconds=3, fills=True)

    def fused_run(self) -> None:
        trips = self.trips
        self.play(self.pull_back(), seconds=0.7)
        running = trips.run_fused()
        self.play(running, self._moved(), seconds=5.5, fills=True)
        self.play(Appear(trips.new_name), seconds=0.6)

    def prediction(self) -> None:
        race = self.race
        self.switch_to(race)
        self.play(Appear(race.timeline.frame, race.names, race.machines), self.note("predicted_note"))
        self.play(race.run(), seconds=4, fills=True)
        self.play(Appear(race.reading(0), race.reading(1)), self._gain("gain", "predicted"))

    def measured(self) -> None:
        self.play(Stagger(map(Draw, self.race.marks), 0.6), self.note("measured_note"), seconds=2, fills=True)
        self.play(self._gain("measured_gain", "measured"))

    def recap(self) -> None:
        lessons = self.lessons
        self.switch_to(lessons)
        self.play(
            Appear(lessons.machine, lessons.ways, lessons.useful, lessons.wasted),
            self.note("schematic"),
            seconds=0.3,
        )
        self.play(lessons.recall(), seconds=6, fills=True)

    def your_kernel(self) -> None:
        source = self.source
        self.switch_to(source)
        self.play(Appear(source.python, source.inputs), self.note(None))
        self.linger(1.5, fills=True)
        self.play(source.read_through(), seconds=5, fills=True)

    def _kernel(self, number: int) -> None:
        trips = self.trips
        self.play(
            self.spotlight(trips.stage_of(number), trips.machine, trips.traffic, self.strip),
            self._moved(),
            seconds=0.5,
        )
        self.play(trips.run_kernel(number), seconds=4.5, fills=True)

    def _moved(self) -> Motion:
        trips, size = self.trips, self.data.list_bytes
        if self.data.parameters.count == "trips":
            return self.hero.follow(
                lambda: self.word("trip_count", count=trips.begun),
                self.word("trips"),
                self.theme.link,
            )
        return self.hero.follow(lambda: size * trips.trips, self.word("moved"), self.theme.link)

    def _gain(self, key: str, how: str) -> Motion:
        return self.hero.show(self.word(key), f"{self.word('faster')}, {self.word(how)}", self.theme.lanes)
