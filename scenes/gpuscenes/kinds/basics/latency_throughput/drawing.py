"""The race, with its times and its staircases."""

from gpuscenes.kinds.basics.fleet import Fleet
from gpuscenes.kinds.basics.latency_throughput.data import LatencyThroughputData
from gpuscenes.kinds.basics.latency_throughput.race import ALONE, UNDER_ROADS, Race, Staircases
from gpuscenes.kit import (
    NEAR,
    Appear,
    Become,
    Draw,
    Process,
    Stage,
    Vanish,
    below,
    column,
    left_of,
    view,
)


class Drawing(Stage[LatencyThroughputData]):
    @view
    def crowd(self) -> Race:
        return Race(self)

    @view
    def carload(self) -> Race:
        return Race(self, self.data.car.seats)

    @view
    def tally(self) -> Staircases:
        return Staircases(self, UNDER_ROADS, 0)

    @view
    def slopes(self) -> Staircases:
        return Staircases(self, ALONE, self.data.race_time)

    @view
    def fleet(self) -> Fleet:
        return Fleet(self, self.data.car.seats, self.data.bus.seats, bus_full=False)

    def roads(self) -> None:
        race = self.crowd
        self.play(Appear([road.ground for road in race.roads]), seconds=1)
        self.play(Draw(self.passing(race.distance())), seconds=1.5, fills=True)
        for road in race.roads:
            self.play(Appear(road.vehicle, offset=(-140, 0)))

    def board(self) -> None:
        for index, road in enumerate(self.crowd.roads):
            self.play(Appear(self.crowd.spec(index)), seconds=0.6)
            self.play(Process(road.board), seconds=2, fills=True)

    def first_arrival(self) -> None:
        self.play(self.crowd.drive(0, self.crowd.first), seconds=3, fills=True)
        self.play(Appear(self.crowd.took(self.data.quicker)), seconds=0.5)

    def latency(self) -> None:
        race, quicker = self.crowd, self.data.quicker
        self.play(race.drive(race.first, race.last), seconds=2)
        self.play(Appear(race.took(1 - quicker)), seconds=0.5)
        self.linger(1.5, fills=True)
        names = [left_of(self.text.figure("latency"), race.took(index), 2 * NEAR) for index in range(2)]
        self.play(Appear(names, offset=(-20, 0)), fills=True)

    def chart(self) -> None:
        race = self.crowd
        self.play(Vanish(self.picture(but=race)), seconds=0.4)
        self.play(race.rewind(), seconds=1.2)
        self.play(Appear(self.tally), seconds=0.6)
        self.play(race.shuttle(self.tally, 0, race.last), seconds=2.5, fills=True)

    def race(self) -> None:
        self.play(self.crowd.shuttle(self.tally, self.crowd.last, self.data.race_time), seconds=7, fills=True)

    def throughput(self) -> None:
        tally, slopes = self.tally, self.slopes
        self.play(Vanish(self.crowd, tally.scores), seconds=0.5)
        self.play(Become([tally.plot, tally.stairs], [slopes.plot, slopes.stairs]), seconds=1.2)
        self.play(
            Draw(slopes.slope(0), slopes.slope(1)),
            self.hero.show(self.word("throughput")),
            seconds=1.5,
            fills=True,
        )
        for index in range(2):
            self.play(Appear(slopes.rate(index)), seconds=1.5, fills=True)

    def small_group(self) -> None:
        race, quicker = self.carload, self.data.quicker
        self.switch_to(race)
        self.play(Appear(race), seconds=0.6)
        self.play(race.drive(0, race.first), seconds=2, fills=True)
        self.play(race.drive(race.first, race.last), Appear(race.took(quicker)), seconds=2, fills=True)
        self.play(Appear(race.took(1 - quicker)), seconds=0.5)

    def chips(self) -> None:
        fleet, vehicles = self.fleet, [road.vehicle for road in self.carload.roads]
        self.play(Vanish(self.picture(but=vehicles)), seconds=0.4)
        self.play(Become(vehicles[0], fleet.car), Become(vehicles[1], fleet.bus), Appear(fleet.road))
        for key, color, stand in zip(("cpu", "gpu"), self.carload.colors, fleet.stands, strict=True):
            name = column(self.text.figure(key, color).resize(84), self.text.heading(f"{key}_aim"), gap=0)
            self.play(Appear(below(name, stand, NEAR)), fills=True)
        self.play(fleet.fill_bus(), seconds=2, fills=True)
