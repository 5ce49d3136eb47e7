"""The camera follows a traveller along the route, and each miniature runs as it is reached."""

from gpuscenes.fonts import folded
from gpuscenes.kind import SceneData
from gpuscenes.kinds.credits import Credits
from gpuscenes.kinds.framing.route import Route
from gpuscenes.kit import CONTENT, Appear, Dim, Label, Stage, around, below, fine, view
from gpuscenes.parts.label import BODY


class Drawing(Stage[SceneData[Credits]]):
    @view
    def route(self) -> Route:
        return Route(self)

    def why_and_machine(self) -> None:
        route, credit = self.route, []
        if self.data.parameters.presenter:
            words = Label(
                folded(self.word("presenter"), BODY, CONTENT.width * 0.9), self.theme.text, BODY + 1
            )
            credit.append(fine(below(words, around(*route.station(0, 1)))))
        self.cut_to(route)
        self.play(Appear(route, self.passing(credit)), self.note("schematic"), seconds=0.8)
        self._visit(0, 1, credit)

    def threads_and_memory(self) -> None:
        self._visit(2, 3, [])

    def limits_and_attention(self) -> None:
        self._visit(4, 5, [])

    def _visit(self, first: int, second: int, credit: list[Label]) -> None:
        route = self.route
        self.play(
            self.look_at(*route.station(first, second), credit, fill=1),
            route.arrive(first),
            Dim(route.stops[second]),
            seconds=1.4,
        )
        self.play(route.run(first), seconds=1.8, fills=True)
        self.play(route.arrive(second), Dim(route.stops[second], level=1), seconds=0.6)
        self.play(route.run(second), seconds=1.8, fills=True)
