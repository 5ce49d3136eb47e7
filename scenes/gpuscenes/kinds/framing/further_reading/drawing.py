"""The route is travelled once more, with a lesson at each stop, and then makes way for the reading list."""

from gpuscenes.fonts import folded
from gpuscenes.kinds.framing.further_reading.data import FurtherReadingData
from gpuscenes.kinds.framing.further_reading.shelf import Shelf
from gpuscenes.kinds.framing.route import Route
from gpuscenes.kinds.framing.route_stops import STOPS, tensor_cores_of
from gpuscenes.kit import (
    APART,
    NEAR,
    Appear,
    Grow,
    Label,
    Schedule,
    Stage,
    Stagger,
    Things,
    Vanish,
    box_of,
    fit,
    view,
)

_SECONDS_A_PAGE = 4
_LESSON_WIDTH, _LESSON_SIZE = 560, 72


class Drawing(Stage[FurtherReadingData]):
    @view
    def route(self) -> Route:
        return Route(self, gap=_LESSON_WIDTH + 6 * APART)

    @view
    def shelf(self) -> Shelf:
        return Shelf(self)

    def why(self) -> None:
        self.cut_to(*self.route.station(0, 1, 2))
        self.play(Appear(self.route), self.note("schematic"), seconds=0.8)
        self._recall("why", self.theme.lanes)

    def machine(self) -> None:
        self._recall("machine", self.theme.lanes)

    def tensor_cores(self) -> None:
        stop = list(STOPS).index("machine")
        cores = self.passing(tensor_cores_of(self.route.stops[stop], self.theme))
        lesson = self._lesson("tensor_lesson", stop, self.theme.tensor)
        self.play(Stagger(map(Grow, cores)), Schedule((0, 0.3, Appear(lesson))), seconds=2.5, fills=True)

    def threads(self) -> None:
        self._recall("threads", self.theme.lanes)

    def memory(self) -> None:
        self._recall("memory", self.theme.off_chip)

    def limits(self) -> None:
        self._recall("limits", self.theme.tensor, self._roof_names())

    def attention(self) -> None:
        self._recall("attention", self.theme.on_chip)

    def reading(self) -> None:
        self.switch_to(self.shelf)
        for number, page in enumerate(self.shelf.pages):
            self.play(Vanish(self.picture()), self.note(None), seconds=0.4 if number else 0.1)
            self.play(Stagger((Appear(sheet, offset=(0, 16)) for sheet in page), 0.5), seconds=2, fills=True)
            self.linger(_SECONDS_A_PAGE)

    def _roof_names(self) -> list[Label]:
        """What limits a kernel on each side of the ridge."""
        sides = self.route.stops[list(STOPS).index("limits")][:2]
        names = (
            self.text.heading("by_memory", self.theme.off_chip),
            self.text.heading("by_compute", self.theme.tensor),
        )
        return [
            fit(name, box_of(side).inset(NEAR), "right", "bottom")
            for name, side in zip(names, sides, strict=True)
        ]

    def _lesson(self, key: str, stop: int, color: str) -> Label:
        words = "\n".join(
            folded(line, _LESSON_SIZE, _LESSON_WIDTH, "bold") for line in self.word(key).split("\n")
        )
        return self.passing(
            fit(Label(words, color, _LESSON_SIZE, "bold"), self.route.beside(stop, _LESSON_WIDTH))
        )

    def _recall(self, key: str, color: str, notes: Things = ()) -> None:
        route, stop = self.route, list(STOPS).index(key)
        lesson = self._lesson(f"{key}_lesson", stop, color)
        push = self.look_at(*route.station(stop), route.beside(stop, _LESSON_WIDTH), fill=1)
        self.play(push, route.arrive(stop), seconds=1.5)
        self.play(route.run(stop), Schedule((0, 0.3, Appear(lesson, notes))), seconds=2.5, fills=True)
