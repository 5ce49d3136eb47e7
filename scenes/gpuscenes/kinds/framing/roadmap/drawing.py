"""A traveller goes along the route, and each miniature runs as it is reached."""

from dataclasses import replace

from gpuscenes.fonts import folded
from gpuscenes.geometry import CONTENT
from gpuscenes.kind import SceneData
from gpuscenes.kinds.credits import Credits
from gpuscenes.kinds.framing.route import RouteMap
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.label import BODY, SMALLEST, Label
from gpuscenes.parts.paint import box_of, shift
from gpuscenes.stage import Stage


class Drawing(Stage[SceneData[Credits]]):
    def why_and_machine(self) -> None:
        room, credit = CONTENT, []
        if self.data.parameters.presenter:
            credit = [self._presenter()]
            room = replace(CONTENT, height=box_of(credit).top - 24 - CONTENT.top)
        self.route = RouteMap(room, self.gpu, self.theme, self.word)
        self.play(Appear(self.route, credit), self.note("schematic"), seconds=0.8)
        self._visit(0, 1)

    def threads_and_memory(self) -> None:
        self._visit(2, 3)

    def limits_and_attention(self) -> None:
        self._visit(4, 5)

    def _visit(self, *stops: int) -> None:
        for stop in stops:
            self.play(self.route.arrive(stop), seconds=0.8)
            self.play(self.route.run(stop), seconds=1.8, fills=True)

    def _presenter(self) -> Label:
        text = self.word("presenter")
        size = SMALLEST if "\n" in folded(text, BODY, CONTENT.width) else BODY
        label = Label(folded(text, size, CONTENT.width), self.theme.text, size).at(CONTENT.at(0.5, 1))
        return shift(label, dy=CONTENT.bottom - box_of(label).bottom)
