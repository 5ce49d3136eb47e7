"""Workers are added to three jobs, whose speed-ups are plotted as they go."""

import numpy as np

from gpumodel.printing import number_text
from gpumodel.simulators.task_graph import Plan, amdahl
from gpuscenes.diagrams.chips import cpu_chip, gpu_chip
from gpuscenes.geometry import Box
from gpuscenes.kinds.basics.parallel_limit.data import ParallelLimitData
from gpuscenes.kinds.basics.parallel_limit.timeline import Timeline
from gpuscenes.motion.base import Do, InTurn, Process, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Swap, Vanish
from gpuscenes.motion.travel import Flow, Send
from gpuscenes.parts.label import FIGURE, LARGE, Label, beside
from gpuscenes.parts.paint import BEHIND, Things, faint, layer
from gpuscenes.parts.shapes import Shape, dashed, line, line_curves, rect, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_UPPER, _LOWER = Box(140, 236, 920, 284), Box(140, 636, 920, 284)
_CHART = Box(1240, 230, 510, 610)
_CPU, _GPU = Box(80, 300, 660, 440), Box(980, 240, 860, 560)
_HERO = (140, 400)


class Drawing(Stage[ParallelLimitData]):
    def two_jobs(self) -> None:
        theme, data = self.theme, self.data
        self.upper = Timeline(_UPPER, data.independent[0], 0, theme)
        self.lower = Timeline(_LOWER, data.chain[0], data.parameters.tasks, theme)
        self.names = [
            self._name("independent", _UPPER, theme.lanes),
            self._name("chain", _LOWER, theme.control),
        ]
        self.tallies = [
            Label(self._tally(data.chain[0]), theme.text, LARGE, tabular=True).at(
                box.at(1, 0, dy=-44), "right"
            )
            for box in (_UPPER, _LOWER)
        ]
        most = data.chain[-1].workers
        ticks = [1, *range(most // 4, most + 1, most // 4)]
        across = Axis(0, most, self.word("workers_axis"), ticks=sorted(set(ticks)))
        up = Axis(0, most, self.word("speed_axis"), ticks=across.ticks, text=_times)
        self.plot = Chart(_CHART, across, up, theme)
        self.traces: list[list[Things]] = []
        reveals = self.upper.reveal(), self.lower.reveal()
        for reveal in reveals:
            reveal.update(0)
        self.play(Appear(self.upper, self.lower, self.names, self.plot))
        self.play(*reveals, seconds=3, fills=True)
        self.play(Appear(self.tallies), seconds=0.6)

    def share_independent(self) -> None:
        self._hire(self.upper, self.data.independent, self.tallies[0], self.theme.lanes)

    def share_chain(self) -> None:
        self._hire(self.lower, self.data.chain, self.tallies[1], self.theme.control)

    def mixture(self) -> None:
        plan, old = self.data.mixed[0], [self.lower, self.names[1]]
        self.lower = Timeline(_LOWER, plan, self.data.chained, self.theme)
        self.names[1] = self._name("mixed", _LOWER, self.theme.text, serial=self.data.share)
        reveal = self.lower.reveal()
        reveal.update(0)
        self.play(
            Swap(old, [self.lower, self.names[1]]), Do(lambda: self.tallies[1].set_text(self._tally(plan)))
        )
        self.play(reveal, seconds=3, fills=True)

    def share_mixture(self) -> None:
        self._hire(self.lower, self.data.mixed, self.tallies[1], self.theme.text)

    def ceiling(self) -> None:
        theme, serial = self.theme, self.data.share
        self.lanes = lanes = float(self.gpu.fp32_lanes)
        across = Axis(1, lanes, self.word("workers_axis"), True, [t for t in (1, 100, 10_000) if t <= lanes])
        top = 3 / min(serial, self.data.parameters.tuned_serial)
        old, self.plot = (
            self.plot,
            Chart(_CHART, across, Axis(1, top, self.word("speed_axis"), True, text=_times), theme),
        )
        ideal = self.plot.curve([1, min(top, lanes)], [1, min(top, lanes)], theme.lanes, 4)
        self.curve = Shape(np.empty((0, 2)), stroke=theme.text, width=6)
        self.roof = Shape(np.empty((0, 2)), stroke=theme.control, width=3)
        self.copies = Shape(np.empty((0, 2)), stroke=theme.tint(theme.control, 0.5), width=1.5)
        self.headline = Readout(_HERO, "", self.word("at_most"), theme.control, theme.secondary, 150)
        self.how = Label("", theme.text, FIGURE, tabular=True).on_baseline((_HERO[0], _HERO[1] + 90))
        law = self.label("law", theme.secondary, LARGE).on_baseline((_HERO[0], _HERO[1] - 150))
        crew = self.label("all_lanes", size=LARGE).at(_LOWER.at(1, 0, dy=-44), "right")
        self._show_limit(serial)
        self.play(
            Swap([old, self.traces, self.tallies], [self.plot, ideal, crew]),
            Vanish(self.upper, self.names[0], self.lower.crew),
            self.note("log"),
        )
        self.play(Draw(self.curve), self.lower.squeeze(serial, (1 - serial) / lanes), seconds=2.5, fills=True)
        self.play(Draw(self.roof), Appear(self.headline, self.how, self.copies), seconds=1.2, fills=True)
        self.play(Appear(law), seconds=0.8, fills=True)

    def shorter_chain(self) -> None:
        start, stop = self.data.share, self.data.parameters.tuned_serial
        shrink = Process(lambda progress: self._show_limit(start + (stop - start) * progress), ease)
        self.play(shrink, self.lower.squeeze(stop, (1 - stop) / self.lanes), seconds=4, fills=True)

    def split(self) -> None:
        theme = self.theme
        self.chips = cpu, gpu = cpu_chip(_CPU, self.model.cpu, theme), gpu_chip(_GPU, self.gpu, theme)
        route = [_CPU.at(1, 0.5), _GPU.at(0, 0.5)]
        strip = Box(80, 850, 1760, 70).columns((self.data.share, 1 - self.data.share), 8)
        for chip in self.chips:
            chip.fill(0)
        self.play(Vanish(self.picture()), self.note("schematic"), seconds=0.5)
        pieces = [rect(box, color) for box, color in zip(strip, (theme.control, theme.lanes), strict=True)]
        words = [
            self.label(key, theme.background, LARGE, "bold").inside(piece)
            for key, piece in zip(("chain", "independent"), pieces, strict=True)
        ]
        names = [
            beside(self.label(key, color, FIGURE, "bold"), box, "above", 20)
            for key, box, color in (("cpu", _CPU, theme.control), ("gpu", _GPU, theme.lanes))
        ]
        self.play(Appear(self.chips, names, pieces, words), seconds=0.6)
        core = Box(*cpu.lanes.cells[0]).union(Box(*cpu.lanes.cells[int(self.model.cpu.lanes_per_core) - 1]))
        self.play(Send(pieces[0], rect(core, theme.control)), seconds=1.4, fills=True)
        arrival = Send(pieces[1], rect(_GPU.inset(16), faint(theme.lanes, 0)), absorb=True)
        self.play(
            arrival,
            Process(lambda progress: gpu.fill(progress**3 * gpu.lanes.count)),
            seconds=1.6,
            fills=True,
        )
        self.play(Draw(layer(line(route, theme.tint(theme.link, 0.3), 30), BEHIND)), seconds=0.5)
        self.play(Flow([route], theme.link, spacing=44), seconds=2, fills=True)

    def _name(self, key: str, box: Box, color: str, **local: object) -> Label:
        return Label(self.word(key, **local), color, LARGE, "bold").at(box.at(0, 0, -8, -44), "left")

    def _tally(self, plan: Plan) -> str:
        return self.word("tally", workers=plan.workers, rounds=plan.rounds)

    def _hire(self, timeline: Timeline, plans: tuple[Plan, ...], tally: Label, color: str) -> None:
        """Double the workers again and again, and plot each result."""
        points = [(plan.workers, plan.speed_up) for plan in plans]
        trace: list[Things] = [self.plot.marker(*points[0], color, 10)]
        self.traces.append(trace)
        self.play(Grow(trace), seconds=0.3)
        for plan, before, after in zip(plans[1:], points, points[1:], strict=False):
            piece = line([self.plot.point(*before), self.plot.point(*after)], color, 5)
            marker = self.plot.marker(*after, color, 10)
            trace += [piece, marker]
            tally.set_text(self._tally(plan))
            plotting = InTurn(Draw(piece), Grow(marker), shares=(3, 1))
            self.play(timeline.rearrange(plan), plotting, seconds=1, fills=True)
        x, y = self.plot.point(*points[-1])
        result = Label(_times(points[-1][1]), color, LARGE, "bold")
        trace.append(result.at((x + 18, y), "left"))
        self.play(Appear(result), seconds=0.5)

    def _show_limit(self, serial: float) -> None:
        workers = np.geomspace(1, self.lanes, 60)
        self.curve.set_curves(line_curves(self.plot.pixels(workers, [amdahl(serial, n) for n in workers])))
        self.roof.points = dashed(
            self.plot.pixels([1, self.lanes], [1 / serial] * 2), self.theme.control
        ).points
        # The chain fits this many times into the time that one worker took.
        places = [_LOWER.at(start, 0) for start in np.arange(serial, 1 - 1e-6, serial)]
        outlines = [
            Box(x + 2, y, min(serial * _LOWER.width - 4, _LOWER.right - x), _LOWER.height) for x, y in places
        ]
        self.copies.set_curves(np.concatenate([rect_curves(box, 0) for box in outlines]))
        self.headline.show(_times(1 / serial))
        self.how.set_text(self.word("limit", serial=serial))
        self.names[1].set_text(self.word("mixed", serial=serial))


def _times(factor: float) -> str:
    return f"{number_text(factor, 2)}×"
