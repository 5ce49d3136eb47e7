"""The route is travelled once more, and then straightens into a strip above the reading list."""

from manim import VGroup

from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.credits import Reading
from gpuscenes.kinds.framing.further_reading.data import FurtherReadingData
from gpuscenes.kinds.framing.further_reading.sheets import MARGIN, PARAGRAPH_GAP, TOP, sheet_places, typeset
from gpuscenes.kinds.framing.route import RouteMap
from gpuscenes.kinds.framing.route_stops import STOPS
from gpuscenes.motion.base import Schedule, Stagger
from gpuscenes.motion.presence import Appear, Draw, Vanish
from gpuscenes.motion.travel import Zoom
from gpuscenes.parts.label import Label
from gpuscenes.parts.shapes import dot, line, polygon, rects
from gpuscenes.stage import Stage

_STRIP = Box(80, 165, 1760, 160)
_FOLD = 46
_SECONDS_A_PAGE = 4


class Drawing(Stage[FurtherReadingData]):
    def why(self) -> None:
        self.route = RouteMap(CONTENT, self.gpu, self.theme, self.word, below=116)
        self.play(Appear(self.route), self.note("schematic"), seconds=0.8)
        self._recall("why", self.theme.lanes)

    def machine(self) -> None:
        self._recall("machine", self.theme.lanes)

    def threads(self) -> None:
        self._recall("threads", self.theme.lanes)

    def memory(self) -> None:
        self._recall("memory", self.theme.off_chip)

    def limits(self) -> None:
        self._recall("limits", self.theme.tensor)

    def attention(self) -> None:
        self._recall("attention", self.theme.on_chip)

    def reading(self) -> None:
        theme, route, entries = self.theme, self.route, self.data.parameters.reading
        places = _STRIP.columns(len(route.stops), 36)
        y = _STRIP.bottom + 28
        road = line([(_STRIP.left, y), (_STRIP.right, y)], theme.link, 6)
        stations = [dot((place.center[0], y), 11, theme.background, theme.link, width=4) for place in places]
        self.play(Vanish(self.picture(but=route.stops)), self.note(None), seconds=0.4)
        self.play(Stagger(map(Zoom, route.stops, route.places, places), 0.35), seconds=2)
        self.play(Draw(road), Appear(stations), seconds=0.4)
        shelf = sheet_places(len(entries))
        page: list[VGroup] = []
        for first in range(0, len(entries), len(shelf)):
            if page:
                self.play(Vanish(page), seconds=0.4)
            page = [self._sheet(entry, place) for entry, place in zip(entries[first:], shelf, strict=False)]
            self.play(Stagger((Appear(sheet, offset=(0, 16)) for sheet in page), 0.6), seconds=1)
            self.linger(_SECONDS_A_PAGE)

    def _recall(self, key: str, color: str) -> None:
        stop = list(STOPS).index(key)
        x, y = self.route.spots[stop]
        lesson = self.label(f"{key}_lesson", color, 36, max_width=self.route.places[stop].width)
        self.play(self.route.arrive(stop), seconds=0.8)
        self.play(
            self.route.run(stop), Schedule((0, 0.3, Appear(lesson.at((x, y + 98))))), seconds=2.5, fills=True
        )

    def _sheet(self, entry: Reading, box: Box) -> VGroup:
        theme, paragraphs = self.theme, typeset(entry, box)
        assert paragraphs is not None
        fold = [box.at(1, 0, dx=-_FOLD), box.at(1, 0, dy=_FOLD)]
        paper = polygon([box.at(0, 0), *fold, box.at(1, 1), box.at(0, 1)], theme.panel, theme.idle)
        sheet = VGroup(paper, polygon([*fold, box.at(1, 0, -_FOLD, _FOLD)], theme.edge, theme.idle))
        title, author, link = paragraphs
        left, top, foot = box.left + MARGIN, box.top + TOP, box.bottom - link.height - PARAGRAPH_GAP / 2
        colors = theme.text, theme.secondary, theme.link
        for paragraph, color, y in zip(paragraphs, colors, (top, top + title.height, foot), strict=True):
            if paragraph.text:
                label = Label(paragraph.text, color, paragraph.size, paragraph.face).inside(paper)
                sheet.add(label.at((left, y + (paragraph.height - PARAGRAPH_GAP) / 2), "left"))
        rows = range(round(top + title.height + author.height + 8), round(foot - 30), 28)
        width = box.width - 2 * MARGIN
        body = [Box(left, y, width * (0.6 if y == rows[-1] else 1), 9) for y in rows]
        return sheet.add(rects(body, theme.edge, radius=4))
