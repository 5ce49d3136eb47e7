"""One packet times the pipe, then the pipe widens and fills."""

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.kinds.memory.pipe.data import PipeData
from gpuscenes.motion.base import InTurn, Motion, Process, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Swap, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, FIGURE, HERO, LARGE, Label, beside, in_a_row
from gpuscenes.parts.paint import IN_FLIGHT, box_of, center_on, layer
from gpuscenes.parts.shapes import arrow, bracket, dot
from gpuscenes.stage import Stage

_MIDDLE, _ENDS_HEIGHT = 470, 500
_LANES_WIDTH, _MEMORY_WIDTH = 150, 340
_BASELINE = 900
_NARROW = 56
# The scale is fixed, so that a what-if shows, and stops at the edges of the frame.
_PIXELS_PER_NS, _SHORTEST, _LONGEST = 3.4, 640, 1270
_PIXELS_PER_TB_S, _THINNEST, _WIDEST = 90, 80, 370


class Drawing(Stage[PipeData]):
    def length(self) -> None:
        theme, latency = self.theme, self.data.latency
        long = min(_LONGEST, max(_SHORTEST, latency.to("ns") * _PIXELS_PER_NS))
        wide = min(_WIDEST, max(_THINNEST, self.gpu.memory.bandwidth.to("TB/s") * _PIXELS_PER_TB_S))
        box = Box.around((960 + (_LANES_WIDTH - _MEMORY_WIDTH) / 2, _MIDDLE), long, wide)
        self.pipe = pipe = Pipe(box, self.data.packets, theme)
        pipe.open_to(_NARROW)
        top = _MIDDLE - _ENDS_HEIGHT / 2
        lanes = Lanes(Box(box.left - _LANES_WIDTH, top, _LANES_WIDTH, _ENDS_HEIGHT), theme)
        memory = Store(Box(box.right, top, _MEMORY_WIDTH, _ENDS_HEIGHT), "memory", theme)
        names = [
            beside(self.label("lanes", theme.lanes, BODY, "bold"), lanes.box, "above"),
            beside(self.label("level_memory", theme.off_chip, BODY, "bold"), memory.box, "above"),
        ]
        y = box.top - 40
        span = bracket((box.left + 20, y), (box.right - 20, y), theme.text)
        self.wait_text = Label("0", theme.text, FIGURE, "bold", tabular=True)
        self.wait_text.at((box.center[0] + 12, y - 40), "left")
        name = self.label("latency", theme.secondary, LARGE).at((box.center[0] - 12, y - 34), "right")
        self.lone = layer(dot(box.at(1, 0.5, dx=-30), 14, theme.link), IN_FLIGHT)

        def cross(progress: float) -> None:
            center_on(self.lone, box.at(1 - progress, 0.5, dx=60 * progress - 30))
            self.wait_text.set_text(printed(Figure.of(round(latency.to("ns") * progress), "ns"), "ns"))

        cross(0)
        self.play(Appear(lanes, memory, names), locate(self, "memory"), self.note("schematic"), seconds=0.6)
        self.play(Grow(pipe.wall, pipe.collars, origin=box.at(1, 0.5)))
        self.play(Draw(span), Appear(name, self.wait_text, self.lone), seconds=0.7)
        self.sum, _ = self._equation(self.word("cycles"), "÷", self.word("clock"), latency, "latency")
        self.play(Process(cross), InTurn(Appear(self.sum), Motion(), shares=(1, 3)), seconds=3, fills=True)

    def width(self) -> None:
        theme, pipe = self.theme, self.pipe
        box = pipe.box
        x, y = box.at(0.5, 1, dy=56)
        self.rate_text = self.label("rate", theme.link, FIGURE, "bold").at((x + 12, y), "left")
        name = self.label("bandwidth", theme.secondary, LARGE).at((x - 12, y + 6), "right")
        ends = [arrow([box.center, box.at(0.5, side)], theme.text, 5) for side in (0, 1)]
        self.gauge = layer(VGroup(*ends), IN_FLIGHT + 0.5)
        widen = Process(lambda amount: pipe.open_to(_NARROW + (box.height - _NARROW) * amount), ease)
        self.play(widen, Vanish(self.lone))
        self.put(pipe.packets)
        told = InTurn(Appear(self.gauge, name, self.rate_text), Motion(), shares=(1, 4))
        self.play(self._stream(0, 1.2), told, seconds=3.5, fills=True)

    def volume(self) -> None:
        earlier = self.sum
        self.sum, hero = self._equation(self.wait_text.text, "×", self.rate_text.text, self.data.in_flight)
        first, times, second, *_ = self.sum
        working = InTurn(
            Vanish(earlier),
            Send(self.wait_text, first, bend=0.1),
            Appear(times),
            Send(self.rate_text, second),
            Appear(hero),
            Motion(),
            shares=(0.6, 2, 0.5, 1.5, 1, 4.4),
        )
        self.play(
            self._stream(1.2, 2.6), working, Vanish(self.gauge), self.note("dots"), seconds=5, fills=True
        )

    def starved(self) -> None:
        data, pipe = self.data, self.pipe
        share = data.parameters.share
        terms = printed(data.partial_load), "÷", self.wait_text.text
        less, _ = self._equation(*terms, data.partial_bandwidth, "delivered")

        def thin(progress: float) -> None:
            pipe.run(2.6 + 1.6 * progress, 1 + (share - 1) * ease(min(1, 4 * progress)))

        self.play(Process(thin), InTurn(Swap(self.sum, less), Motion(), shares=(1, 3)), seconds=5, fills=True)

    def _stream(self, start: float, stop: float) -> Motion:
        return Process(lambda progress: self.pipe.run(start + (stop - start) * progress))

    def _equation(
        self, first: str, sign: str, second: str, result: Figure, key: str = "in_flight"
    ) -> tuple[VGroup, list[Label]]:
        theme = self.theme
        terms = [Label(text, theme.text, FIGURE, "bold") for text in (first, sign, second)]
        number, unit = number_and_unit(result)
        hero = [
            Label("=", theme.secondary, FIGURE),
            Label(number, theme.link, HERO, "bold"),
            Label(unit, theme.link, FIGURE, "bold"),
            self.label(key, theme.secondary, LARGE),
        ]
        row = in_a_row((0, _BASELINE), *terms, *hero, gap=22)
        return center_on(row, (960, box_of(row).center[1])), hero
