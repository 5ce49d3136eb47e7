"""The car and the bus side by side, where one chapter leaves them and the next takes them up."""

from typing import Any

from gpuscenes.diagrams.vehicles import bus, car
from gpuscenes.kit import CONTENT, Box, Motion, Process, Stage, View, line

_SIZE = 2.35
_GROUND = CONTENT.at(0, 0.7)[1]


class Fleet(View[Any]):
    """`stands` are the stretches of road under each, for words to go below."""

    def __init__(self, stage: Stage[Any], car_seats: int, bus_seats: int, *, bus_full: bool) -> None:
        super().__init__(stage)
        self._seats = bus_seats
        self.stands = Box(CONTENT.left, _GROUND, CONTENT.width, 18).columns((1, 1.2))
        self.road = line([self.stands[0].at(0.01, 0.5), self.stands[1].at(0.99, 0.5)], self.theme.edge, 18)
        self.car = car(car_seats, self.theme).place(self.stands[0].at(0.5, 0), _SIZE, car_seats)
        self.bus = bus(bus_seats, self.theme)
        self._seat(bus_full)

    def fill_bus(self) -> Motion:
        return Process(self._seat)

    def _seat(self, share: float) -> None:
        self.bus.place(self.stands[1].at(0.5, 0), _SIZE, round(share * self._seats))
