"""Into a tensor core: what a matrix product is, a race with the lanes, and the peaks by format."""

import numpy as np

from gpumodel.printing import number_text, printed
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.geometry import CONTENT, Box, to_scene
from gpuscenes.kinds.machine.journey.moves import Ripple, Scatter, centers, glow
from gpuscenes.kinds.machine.journey.stage import Journey
from gpuscenes.kinds.machine.tensor_core.cube import Cube
from gpuscenes.kinds.machine.tensor_core.data import Run, TensorCoreData
from gpuscenes.kinds.machine.tensor_core.multipliers import Multipliers
from gpuscenes.kinds.machine.tensor_core.table import FormatTable
from gpuscenes.kinds.machine.tensor_core.track import Track
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label, in_a_row
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import box_of, center_on, leaves, paint, refit
from gpuscenes.parts.shapes import panel, rect
from gpuscenes.widgets.matrix import PrintedMatrix, Shading
from gpuscenes.widgets.readout import Arithmetic, Readout

_TABLE = Box(80, 160, 1760, 620)
_BARS = 1150
_MULTIPLIERS = Box(FULL_SIZE.left + 180, FULL_SIZE.top + 190, FULL_SIZE.width - 216, FULL_SIZE.height - 226)
_BRICKS = Box(1340, 330, 440, 420)
_SIDES = ("", "rows"), ("× ", "columns"), ("× ", "pairs")


class Drawing(Journey[TensorCoreData]):
    def core(self) -> None:
        theme = self.theme
        self.open_on_sm()
        self.unit = self.sm.tensors[0]
        self.play(self.light_only(self.sm.tensors), seconds=0.8)
        self.close_in(self.unit, FULL_SIZE, keep=[self.unit, self.map], seconds=2)
        self.multipliers = array = Multipliers(_MULTIPLIERS, max(1, round(float(self.data.rate))), theme)
        names = [
            self.label("tensor_core", theme.tensor, FIGURE, "bold").at(FULL_SIZE.at(0, 0, 36, 56), "left"),
            self.label("first_input", theme.on_chip, FIGURE, "bold").at(_MULTIPLIERS.at(0, 0.5, dx=-116)),
            self.label("second_input", theme.on_chip, FIGURE, "bold").at(_MULTIPLIERS.at(0.5, 0, dy=-116)),
        ]
        count = self.sums([], self.data.rate, "core_rate", theme.tensor)
        self.play(Swap(self.unit.cells, [array, names]), self.tell(count), seconds=0.8)
        self.play(
            Flow(array.routes, theme.on_chip, speed=320, spacing=420, radius=6),
            Ripple(array.cells, glow(theme.tensor, theme)),
            seconds=2.5,
            fills=True,
        )

    def one_cell(self) -> None:
        theme, (left, right) = self.theme, self.data.example
        answer, size = left @ right, len(left)
        self.backdrop = paint(panel(CONTENT, theme, theme.tensor), theme.tint(theme.tensor, 0.06))
        places = [Box.around((x, 440), 420, 420) for x in (390, 960, 1530)]
        a, b = (
            PrintedMatrix(box, values, theme.on_chip, theme, size=FIGURE)
            for box, values in zip(places, (left, right), strict=False)
        )
        c = PrintedMatrix(places[2], answer * np.nan, Shading.of(answer, theme.tensor), theme, size=FIGURE)
        signs = [Label(sign, theme.secondary, 80).at((x, 440)) for sign, x in (("×", 675), ("=", 1245))]
        pieces = []
        for k in range(size):
            pieces += [(f"{left[0, k]:.0f}", theme.on_chip), ("×", theme.secondary)]
            pieces += [
                (f"{right[k, 0]:.0f}", theme.on_chip),
                ("  +  " if k < size - 1 else "  =  ", theme.secondary),
            ]
        pieces.append((f"{answer[0, 0]:.0f}", theme.tensor))
        words = [Label(text, color, 72, "bold") for text, color in pieces]
        center_on(in_a_row((0, 0), *words, gap=10), (960, 770))
        count = self.label("one_cell", theme.secondary, LARGE, count=size).at((960, 866))

        def term(k: int) -> Motion:
            first, times, second, plus = words[4 * k : 4 * k + 4]
            pair = Together(Send(a.numbers[0][k], first), Send(b.numbers[k][0], second))
            return InTurn(pair, Appear(times, plus), shares=(4, 1))

        self.play(Vanish(self.picture(but=self.unit.frame)), seconds=0.3)
        self.play(Morph(self.unit.frame, self.backdrop), seconds=0.5)
        self.play(Appear(a, b, c, signs), seconds=0.5)
        marks = a.outline(theme.text, 0), b.outline(theme.text, None, 0), c.outline(theme.text, 0, 0)
        self.play(Draw(marks), seconds=0.6)
        self.play(Stagger(map(term, range(size)), span=0.4), seconds=2.4, fills=True)
        self.play(Appear(words[-1], count), seconds=0.4)
        self.play(InTurn(Send(words[-1], c.cells[0][0], absorb=True), Do(lambda: c.show(answer[0, 0], 0, 0))))
        self.factors = a, b

    def cube(self) -> None:
        theme, (left, right) = self.theme, self.data.example
        size = len(left)
        self.example = cube = Cube((690, 620), 284, left, right, theme.tensor, theme, 1.06)
        walls = []
        for matrix, outlines in zip(self.factors, cube.cards(), strict=True):
            wall = matrix.copy()
            for cell, number, outline in zip(leaves(wall.cells), leaves(wall.numbers), outlines, strict=True):
                cell.points = to_scene(outline)
                refit(number, Box(0, 0, FIGURE, FIGURE), Box(0, 0, BODY, BODY))
                center_on(number, box_of(cell).center)
            walls.append(wall)
        (a, b), done = walls, np.arange(size * size).reshape(size, size) * size

        def stack(bricks: float) -> None:
            cube.show(np.clip(round(bricks) - done, 0, size))

        def brick(k: int) -> Motion:
            pair = [box_of(cell).center for cell in (a.cells[0][k], b.cells[k][0])]
            flight = Scatter(pair, [cube.point(0.5, 0.5, k + 0.5)] * 2, theme.on_chip, theme, 14)
            return InTurn(flight, Do(lambda: stack(k + 1)))

        terms = [(f"{sign}{size}", self.word(key)) for sign, key in _SIDES]
        total = Arithmetic(_BRICKS, terms, (str(size**3), ""), theme.tensor, theme, self.word("bricks"))
        flat = [matrix.cells for matrix in self.factors]
        self.play(Vanish(self.picture(but=[self.backdrop, flat])), seconds=0.3)
        self.play(Morph(flat, [a.cells, b.cells]), seconds=1)
        self.play(Appear(cube, walls), seconds=0.4)
        self.play(InTurn(*map(brick, range(size))), seconds=2, fills=True)
        rest = Process(lambda progress: stack(size + (size**3 - size) * progress))
        self.play(rest, Stagger(map(Appear, [*total.terms, total.total])), seconds=2, fills=True)

    def on_lanes(self) -> None:
        theme, data = self.theme, self.data
        left, right = CONTENT.columns(2, 40)
        self.lanes_track = self._track(left, data.on_lanes, "lanes", "lane_rate", theme.lanes)
        self.tensor_track = self._track(right, data.on_tensor, "tensor_core", "tensor_rate", theme.tensor)
        self.play(Vanish(self.picture(but=self.backdrop)), seconds=0.3)
        self.play(Morph(self.backdrop, self.tensor_track.frame), self.note("peak_rates"), seconds=0.5)
        self.play(Appear(self.lanes_track, self.tensor_track), seconds=0.5)
        self.play(self._race(self.lanes_track, data.on_lanes), seconds=5, fills=True)

    def on_tensor(self) -> None:
        self.play(self._race(self.tensor_track, self.data.on_tensor), seconds=4, fills=True)

    def race(self) -> None:
        tracks = self.lanes_track, self.tensor_track
        self.play(*(self._race(track, self.data.on_lanes) for track in tracks), seconds=3.5, fills=True)

    def formats(self) -> None:
        self.table = table = FormatTable(CONTENT, self.data, self.word("stored"), self.theme)
        self.play(Vanish(self.picture()), self.note(None), seconds=0.4)
        self.play(Appear(table.heading, table.rows[0]), seconds=0.6)
        self.play(Stagger(Appear(row, offset=(0, -16)) for row in table.rows[1:]), seconds=2, fills=True)
        self.play(Draw(table.chosen))

    def peaks(self) -> None:
        theme, data = self.theme, self.data
        table = FormatTable(_TABLE, data, self.word("stored"), theme, width=_BARS - _TABLE.left - 40)
        formats, top = data.formats, max(form.peak for form in data.formats)
        self.meters = [
            Meter(Box.around((_BARS + 270, band.center[1]), 540, 70), "", color, theme, LARGE)
            for band, color in zip(table.bands, table.colors, strict=True)
        ]

        def grow(progress: float) -> None:
            for meter, form in zip(self.meters, formats, strict=True):
                peak = form.peak * progress
                meter.show(float(peak / top), number_text(peak.to("TFLOP/s")))

        heading = self.label("peaks", theme.secondary).at((_BARS, _TABLE.top + 24), "left")
        hero = Readout((_BARS, 900), number_text(data.peak.to("TFLOP/s")), self.word("peak"), theme.tensor)
        sums = self.label("peak_sum", theme.secondary, LARGE).on_baseline((_BARS - 30, 900), "right")
        self.play(Morph(self.table, table), self.note("dense"))
        self.play(Appear(heading, self.meters), seconds=0.4)
        self.play(Process(grow, ease), seconds=1.6)
        self.result = [sums, hero]
        self.play(Appear(self.result))

    def lead(self) -> None:
        theme = self.theme
        hero = Readout((_BARS, 900), f"{printed(self.data.peak_lead)}×", self.word("lead"), theme.tensor)
        sums = self.label("lead_sum", theme.secondary, LARGE).on_baseline((_BARS - 30, 900), "right")
        # The lanes' bar is laid end to end along the tensor cores' bar.
        unit = box_of(self.meters[0].bar)
        chosen = [form.name for form in self.data.formats].index(self.data.precision_name)
        whole = box_of(self.meters[chosen].bar)
        copies = [
            rect(Box(x, whole.top + 14, min(unit.width, whole.right - x), whole.height - 28), radius=3)
            for x in np.arange(whole.left, whole.right - 0.5, unit.width)
        ]
        paint(copies, theme.lanes, theme.background)
        self.play(Swap(self.result, [sums, hero]))
        self.play(Stagger(Send(self.meters[0].bar, copy) for copy in copies), seconds=3, fills=True)

    def feed(self) -> None:
        theme = self.theme
        self.zoom_back(seconds=1.6)
        sm = self.sm
        lit = self.light_only(sm.tensors, sm.shared)
        self.play(Appear(self.sm_names, self.map), lit, self.note("schematic"), seconds=0.5)
        stored = np.array_split(centers(sm.shared_cells), 3)
        inputs = np.concatenate([centers(part.tensor_cells) for part in sm.partitions])
        streams = (
            Scatter(sources[np.argsort(sources[:, 0])][::3], inputs[turn::7], theme.on_chip, theme)
            for turn, sources in enumerate(stored)
        )
        self.play(Stagger(streams, span=0.5), seconds=2.5, fills=True)

    def _track(self, box: Box, run: Run, name: str, rate: str, color: str) -> Track:
        words = [self.word(key) for key in (name, rate, "cycles", "first_input", "second_input")]
        return Track(box, *self.data.inputs, run, words, color, self.theme)

    def _race(self, track: Track, run: Run) -> Motion:
        return Process(lambda progress: track.show(progress * run.cycles))
