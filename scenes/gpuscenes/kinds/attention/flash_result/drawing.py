"""The account: memory, traffic, time, and the unchanged answer."""

from functools import partial

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.attention import AttentionCost
from gpumodel.printing import printed
from gpuscenes.geometry import CONTENT, Box, Point
from gpuscenes.kinds.attention.board import Board
from gpuscenes.kinds.attention.contest import Outputs
from gpuscenes.kinds.attention.flash_result.areas import Areas
from gpuscenes.kinds.attention.flash_result.charts import PLOT, gain_chart, memory_chart, ridge_chart
from gpuscenes.kinds.attention.flash_result.data import Footprints, ResultData
from gpuscenes.kinds.attention.sizes import DTYPE
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Send
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label
from gpuscenes.parts.paint import BEHIND, Things, box_of, layer
from gpuscenes.parts.shapes import dashed, dot, line, polygon
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_CROSSINGS = ("write", "S"), ("read", "S"), ("write", "P"), ("read", "P")


class Drawing(Stage[ResultData]):
    def footprint(self) -> None:
        theme, points, capacity = self.theme, self.data.modelled, self.gpu.memory.capacity
        lengths = [point.tokens for point in points]
        standard, tiled = (
            [size.value for size in sizes if size]
            for sizes in zip(*((p.standard, p.tiled) for p in points), strict=True)
        )
        low, high = tiled[0] / 2, max(standard[-1], capacity.value) * 1.5
        self.chart = chart = memory_chart(lengths, low, high, theme, self.word)
        x = chart.x
        self.ceiling = dashed(
            [chart.point(x.low, capacity.value), chart.point(x.high, capacity.value)], theme.off_chip, 3
        )
        limit = self.label("capacity", theme.off_chip, BODY, "bold")
        limit.at((PLOT.left + 24, box_of(self.ceiling).top - 28), "left")
        self.curves = [chart.curve(lengths, standard, theme.waste), chart.curve(lengths, tiled, theme.lanes)]
        names = [
            self.label("quadratic", theme.waste, 44, "bold").at(
                self._off(lengths[13], standard[13], 20, 46), "left"
            ),
            self.label("linear", theme.lanes, 44, "bold").at(
                self._off(lengths[16], tiled[16], 0, 56), "left"
            ),
        ]
        self.play(Appear(chart, self.ceiling, limit), self.note("log_scales"), seconds=0.8)
        for curve, name in zip(self.curves, names, strict=True):
            self.play(InTurn(Draw(curve), Appear(name), shares=(3, 1)), seconds=2, fills=True)

        full, (x0, y0) = self.data.full, box_of(self.ceiling).at(0, 0, 30, 110)
        ratio = printed(full.standard.footprint / full.tiled.footprint, digits=2)
        hero = Readout((x0, y0), f"{ratio}×", self.word("smaller"), theme.lanes)
        self.play(
            Appear(hero, self.label("at_length", theme.secondary).on_baseline((x0, y0 + 46))), seconds=0.6
        )

    def measured_footprint(self) -> None:
        chart, runs = self.chart, self.data.measured
        self.dots = [
            chart.marker(run.tokens, size.value) for run in runs for size in (run.standard, run.tiled) if size
        ]
        crosses = [self._cross(run) for run in runs if run.standard is None]
        self.play(Stagger(map(Grow, self.dots)), self.note("measured_note"), seconds=2.5, fills=True)
        if crosses:
            name = self.label("failed").at(box_of(crosses[0]).at(0, 0.5, -24, -16), "right")
            self.play(Draw(crosses), Appear(name))

    def capacity(self) -> None:
        chart, size = self.chart, self.gpu.memory.capacity.value
        tokens = min(chart.x.high, float(self.data.full.standard.overflow_n))
        x, y = chart.point(tokens, size)
        name = self.label("overflow").at((x - 40, y - 30), "right")
        self.play(Grow(dot((x, y), 14, self.theme.waste)), Appear(name), seconds=2, fills=True)

    def traffic(self) -> None:
        theme, full = self.theme, self.data.full
        most = max(full.standard.traffic, self.data.half_tile.tiled.traffic)
        self.areas = areas = Areas(full, most, theme)
        upper, lower = map(box_of, areas.needed)
        labels = (self.label(key, size=LARGE, matrix=matrix) for key, matrix in _CROSSINGS)
        names = [
            label.inside(square)
            for label, square in zip(labels, areas.squares, strict=True)
            if label.advance + 24 < box_of(square).width
        ]
        heading = self.label("squares", theme.secondary).at(upper.at(0, 0, dy=-30), "left")
        standard = self._account(upper, self.word("standard"), full.standard.traffic, theme.waste)
        self.account = self._account(
            lower, self.word("tiles", tile=full.tiled.tile), full.tiled.traffic, theme.link
        )
        self.reads = Label("", theme.secondary, tabular=True).at(lower.at(0, 0, dy=-30), "left")
        self.strips = areas.rereads(full)
        old = self.picture()
        self.play(Swap(old, [areas.needed, areas.squares, names, heading, standard]), self.note("job"))
        self.play(Appear(self.account, self.reads, self.strips), seconds=0.4)
        self.play(self._reread(self.strips, full, 0), seconds=4, fills=True)
        self.headline = self._saving("ratio", "less", theme.link)
        self.play(Appear(self.headline), seconds=0.5)

    def smaller_tiles(self) -> None:
        full, half = self.data.full, self.data.half_tile
        self.linger(1.2, fills=True)
        strips, start = self.areas.rereads(half), float(full.tiled.rereads / half.tiled.rereads)
        self.areas.show(strips, start)
        self.take(self.strips)
        self.put(strips)
        self.strips = strips
        self.play(Vanish(self.headline), seconds=0.3)
        self.play(self._reread(strips, half, start), seconds=2, fills=True)

    def cache(self) -> None:
        theme, full, areas = self.theme, self.data.full, self.areas
        strips = areas.rereads(full)
        areas.show(strips, 1)
        caption = self.label("cached", theme.on_chip).at(
            (box_of(areas.needed).left, box_of(strips).top - 30), "left"
        )
        account = self._account(
            box_of(areas.needed[1]), self.word("tiles", tile=full.tiled.tile), full.tiled.traffic, theme.link
        )
        self.put(strips)
        self.strips, old = strips, self.strips
        self.play(
            Vanish(old, self.headline), Swap([self.reads, self.account], [caption, account]), seconds=0.6
        )
        self.play(Process(lambda share: areas.show(strips, 1, share)), seconds=2, fills=True)
        self.play(Appear(self._saving("ratios", "saving", theme.on_chip)), seconds=0.5)

    def least_time(self) -> None:
        theme, full = self.theme, self.data.full
        slope, peak = self.gpu.memory.bandwidth.to("TB/s"), self.gpu.peak.of(DTYPE).to("TFLOP/s")
        ends = [
            (full.flops / size).to("FLOP/B") for size in (full.standard.traffic, full.tiled.least_traffic)
        ]
        self.chart = chart = ridge_chart(ends, slope, peak, theme, self.word)
        start, corner, stop = (chart.point(x, min(peak, x * slope)) for x in (ends[0], peak / slope, ends[1]))
        foot, ground, far = PLOT.at(0, 1), (corner[0], PLOT.bottom), (PLOT.right, corner[1])
        roof = [
            layer(polygon([foot, corner, ground], theme.tint(theme.off_chip, 0.1)), BEHIND),
            layer(polygon([ground, corner, far, PLOT.at(1, 1)], theme.tint(theme.tensor, 0.1)), BEHIND),
            line([foot, corner], theme.off_chip, 7),
            line([corner, far], theme.tensor, 7),
            self.label("memory_bound", theme.off_chip).at((ground[0] - 20, ground[1] - 32), "right"),
            self.label("compute_bound", theme.tensor, max_width=far[0] - ground[0] - 20).at(
                (ground[0] + 20, ground[1] - 32), "left"
            ),
        ]
        before = self.label("standard_floor", theme.waste, LARGE, "bold").at(
            (start[0] - 10, start[1] - 50), "right"
        )
        after = self.label("tiled_floor", theme.lanes, LARGE, "bold").at(
            (stop[0] + 20, stop[1] + 60), "left" if stop[0] < 1500 else "right"
        )
        self.job = dot(start, 18, theme.lanes, theme.background, width=3)
        self.play(
            Swap(self.picture(), [chart, roof, dot(start, 18, theme.waste), before]), self.note("roofline")
        )
        self.put(self.job)
        self.play(
            Glide(self.job, stop, via=[corner] if start[0] < corner[0] < stop[0] else []),
            seconds=2.5,
            fills=True,
        )
        gain = f"{printed(self.data.predicted_gain, digits=2)}×"
        self.play(Appear(after, Readout((1380, 700), gain, self.word("faster"), theme.lanes)), seconds=0.6)

    def measured_time(self) -> None:
        theme, gains = self.theme, self.data.gains
        lengths, predicted = [each.tokens for each in gains], [each.predicted for each in gains]
        self.chart = chart = gain_chart(
            lengths, max(float(self.data.most_gain), *predicted), theme, self.word
        )
        side = chart.box.right + 10
        guess = [
            dashed(chart.pixels(lengths, predicted), theme.secondary, 3),
            self.label("predicted", theme.secondary).at(
                (side, chart.point(lengths[-1], predicted[-1])[1] - 14), "left"
            ),
        ]
        self.play(Swap(self.picture(), [chart, guess]), self.note("measured_time"))
        series = {
            "flash_2": [each.flash_2 for each in gains],
            "fastest": [float(each.fastest) for each in gains],
        }
        self.points = {}
        for key, color in (("flash_2", theme.link), ("fastest", theme.lanes)):
            values = series[key]
            self.points[key] = [chart.marker(n, gain) for n, gain in zip(lengths, values, strict=True)]
            name = self.label(key, color, BODY, "bold").at(
                (side, box_of(self.points[key][-1]).center[1]), "left"
            )
            curve = layer(chart.curve(lengths, values, color), BEHIND)
            self.play(
                Draw(curve), Stagger(map(Grow, self.points[key])), Appear(name), seconds=1.5, fills=True
            )
        hero = Label(self.word("gains"), theme.lanes, 96, "bold").at((side, 240), "left")
        self.play(Appear(hero, self.label("faster", theme.lanes, LARGE).at((side, 320), "left")), seconds=0.6)
        self.linger(1, fills=True)

    def exact(self) -> None:
        theme, trace = self.theme, self.data.tiled
        self.board = board = Board(self.data.inputs, self.data.standard, theme, self.word)
        self.count = board.caption(self.label("flops", theme.on_chip, BODY, "bold", count=0))
        self.outputs = outputs = Outputs(board, self.data, theme, self.word)
        moves: list[Motion] = []
        patches, tiles = [board.patch(step) for step in trace.steps], board.tiles(trace)
        done = theme.tint(theme.on_chip, 0.13)
        for index, step in enumerate(trace.steps):
            counted = Do(partial(self.count.set_text, self.word("flops", count=step.scores_so_far)))
            moves += [
                Together(Vanish(patches[:index][-1:]), Appear(patches[index]), Recolor(tiles[index], done)),
                counted,
            ]
            if step.finishes_rows:
                moves.append(Do(partial(board.o.show, step.output, step.rows)))
        shown: Things = [board.rim, tiles, self.count, outputs.standard, outputs.names]
        self.play(Swap(self.picture(), shown), self.note("example"), seconds=0.8)
        self.play(InTurn(*moves), seconds=3, fills=True)
        self.play(Vanish(patches[-1]), Send(board.o, outputs.tiled), seconds=1)
        self.play(Appear(outputs.verdict), seconds=0.6)
        self.linger(1.5, fills=True)

    def _off(self, x: float, y: float, dx: float, dy: float) -> Point:
        across, down = self.chart.point(x, y)
        return across + dx, down + dy

    def _cross(self, run: Footprints) -> VGroup:
        """A run that failed, where the model puts it."""
        box = Box.around(
            self.chart.point(run.tokens, self.data.cost(run.tokens).standard.footprint.value), 26, 26
        )
        return VGroup(*(line([box.at(0, side), box.at(1, 1 - side)], self.theme.text, 6) for side in (0, 1)))

    def _account(self, row: Box, name: str, traffic: Figure, color: str) -> VGroup:
        x, y = row.at(0, 0.5, dx=-36)
        return VGroup(
            Label(name, self.theme.text, LARGE, max_width=320).at((x, y - 40), "right"),
            Label(printed(traffic), color, FIGURE + 10, "bold", tabular=True).at((x, y + 26), "right"),
        )

    def _reread(self, strips: Field, cost: AttentionCost, start: float) -> Motion:
        """One tile of queries after another reads K and V, from the share `start` of them on."""
        tiled, again = cost.tiled, int(cost.tiled.query_tiles) - 1
        name, wording = self.word("tiles", tile=tiled.tile), partial(self.word, "rereads")

        def show(progress: float) -> None:
            done = round(again * (start + (1 - start) * progress))
            self.areas.show(strips, done / again)
            self.reads.set_text(wording(times=done + 1))
            self.account[0].set_text(name)
            self.account[1].set_text(printed(tiled.least_traffic + tiled.rereads * done / again))

        return Process(show, ease)

    def _saving(self, ratio: str, key: str, color: str) -> VGroup:
        """Beside the strips, or nothing where they leave no room."""
        x, y = box_of(self.strips).at(1, 0.5, 50, 36)
        hero = Readout((x, y), self.word(ratio), self.word(key), color)
        return hero if box_of(hero).right < CONTENT.right else VGroup()
