"""The car's and the bus's timetables, from their speeds and seats."""

from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.simulators.shuttle import Shuttle
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class Seats(Parameters):
    car_seats: int = Field(4, ge=1, le=8, description="Passengers in the car")
    bus_seats: int = Field(40, ge=10, le=80, description="Passengers in the bus")


class LatencyThroughputParameters(Seats):
    distance: float = Field(20, ge=5, le=50, description="The road's length, in kilometres")
    crowd: int = Field(120, ge=20, le=240, description="People who need the ride")
    car_speed: float = Field(120, ge=40, le=240, description="In kilometres an hour")
    bus_speed: float = Field(60, ge=30, le=120, description="In kilometres an hour")


class LatencyThroughputData(SceneData[LatencyThroughputParameters]):
    @cached_property
    def car(self) -> Shuttle:
        """The car's trips, timed in minutes."""
        return self._shuttle(self.parameters.car_speed, self.parameters.car_seats)

    @cached_property
    def bus(self) -> Shuttle:
        """The bus's trips, timed in minutes."""
        return self._shuttle(self.parameters.bus_speed, self.parameters.bus_seats)

    @property
    def race_time(self) -> float:
        """Minutes until the first of them has moved the whole crowd."""
        return min(self.car.finish, self.bus.finish)

    @property
    def quicker(self) -> int:
        """Which vehicle arrives first, counted from 0: the car, then the bus."""
        return int(self.bus.latency < self.car.latency)

    def _shuttle(self, speed: float, seats: int) -> Shuttle:
        return Shuttle(60 * self.parameters.distance / speed, seats, self.parameters.crowd)

    def _refuse_undrawable(self) -> None:
        if self.parameters.crowd <= self.parameters.bus_seats:
            raise ModelError("`crowd` must be larger than `bus_seats`, or the race ends after one trip.")


KIND = SceneKind(
    "A car and a bus shuttle a crowd: one arrives first, and the other delivers more.",
    LatencyThroughputParameters,
    LatencyThroughputData,
    steps=(
        Step("roads", "Two roads, each with the same crowd and one vehicle."),
        Step("board", "Speeds and seats are named, and the passengers board."),
        Step("first_arrival", "Both set off, until the first arrives."),
        Step("latency", "The other arrives, and their times are compared."),
        Step("chart", "The deliveries so far are plotted."),
        Step("race", "They shuttle until one has moved the whole crowd."),
        Step("throughput", "Each staircase's slope is drawn and named."),
        Step("small_group", "The race is run again for one carload."),
        Step("chips", "The vehicles are named as chips, and the bus's seats fill."),
    ),
    labels={
        "distance": "${scene.distance} km",
        "car": "${scene.car_speed} km/h · ${plural(scene.car_seats, 'seat')}",
        "bus": "${scene.bus_speed} km/h · ${scene.bus_seats} seats",
        "minutes": "minutes",
        "latency": "latency",
        "time_axis": "minutes",
        "people_axis": "people delivered",
        "by_car": "by car",
        "by_bus": "by bus",
        "throughput": "throughput",
        "an_hour": "people an hour",
        "rate_sum": "${seats} per ${minutes}-minute round trip",
        "cpu": "CPU",
        "cpu_aim": "built for latency",
        "gpu": "GPU",
        "gpu_aim": "built for throughput",
    },
    things={
        "roads": "The two roads; `roads.1` is the car's",
        "plot": "The chart's axes",
        "stairs": "The two staircases",
    },
)
