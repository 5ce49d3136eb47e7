"""Two kernels on one machine, and what doubling each half of it does for them."""

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.performance.two_limits.data import Trial, Trials, TwoLimitsData
from gpuscenes.kinds.performance.two_limits.traffic import Traffic
from gpuscenes.motion.base import Do, Motion, Process, Schedule, ease
from gpuscenes.motion.presence import Appear, Grow, Swap
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import box_of, paint
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_MACHINE = Box(80, 215, 1760, 400)
_RESULTS = Box(330, 765, 1300, 165)
_RUN = 7.0
"""Seconds of traffic that one trial shows."""
_QUEUE_FORMED = 4.5


class Drawing(Stage[TwoLimitsData]):
    def machine(self) -> None:
        theme = self.theme
        self.traffic = traffic = Traffic(_MACHINE, theme)
        feed, y = traffic.feed, _MACHINE.top - 32
        memory = self.label("memory", theme.off_chip, LARGE, "bold").at((feed.memory_box.left, y), "left")
        lanes = self.label("lanes", theme.lanes, LARGE, "bold").at((feed.chip_box.left, y), "left")
        self.peak = self.label("peak", theme.lanes, LARGE, factor=1).at((feed.chip_box.left + 120, y), "left")
        self.bandwidth = self.label("bandwidth", theme.link, LARGE, "bold", factor=1)
        self.bandwidth.at((feed.pipe_box.center[0], _MACHINE.bottom - 50))
        needs = [
            self.label(key, color, 72, "bold").at((x, 770))
            for key, color, x in (
                ("bytes", theme.link, feed.pipe_box.center[0]),
                ("work", theme.lanes, box_of(traffic.chip).center[0]),
            )
        ]
        self.factors, self.results, self.meters = (1, 1), VGroup(*needs), dict[str, Meter]()
        self.play(
            Appear(feed.memory, memory, traffic.chip, traffic.lanes, lanes, traffic.moving, traffic.waiting),
            self.note("schematic"),
        )
        self.linger(1.5, fills=True)
        self.play(
            Grow(feed.pipe, origin=feed.pipe_box.at(0, 0.5)),
            Appear(self.bandwidth, needs[0]),
            seconds=1.5,
            fills=True,
        )

        def start(progress: float) -> None:
            traffic.run(Trial(*map(Figure.of, (0, 1, progress))), 4 * progress)

        self.play(Process(start), Appear(self.peak, needs[1]), seconds=3, fills=True)

    def starve(self) -> None:
        self._load("add", ("as_built", "more_lanes", "wider_pipe"))
        self._trial(self.data.add, "as_built")

    def add_more_lanes(self) -> None:
        self._trial(self.data.add, "more_lanes")

    def add_wider_pipe(self) -> None:
        self._trial(self.data.add, "wider_pipe", verdict=True)

    def heavy(self) -> None:
        self._resize(1, 1)
        self._load("heavy", ("as_built", "wider_pipe", "more_lanes"))
        self.play(
            self._running(self.traffic, self.data.heavy.as_built, 0, _QUEUE_FORMED), seconds=4.5, fills=True
        )

    def backed_up(self) -> None:
        self._trial(self.data.heavy, "as_built", _QUEUE_FORMED)

    def heavy_wider_pipe(self) -> None:
        self._trial(self.data.heavy, "wider_pipe", _RUN)

    def heavy_more_lanes(self) -> None:
        self._trial(self.data.heavy, "more_lanes", _RUN, verdict=True)

    def compare(self) -> None:
        theme, shown, runs = self.theme, [], []
        for key, trials, top in (("add", self.data.add, 170), ("heavy", self.data.heavy, 580)):
            traffic = Traffic(Box(200, top, 1760, 340), theme)
            x = traffic.feed.pipe_box.center[0]
            traffic.run(trials.as_built, _RUN)
            shown += [
                traffic,
                self._code(key, x, top + 60),
                self._limit(trials).at((x, top + 280)),
            ]
            runs.append(self._running(traffic, trials.as_built, _RUN, 2 * _RUN))
        self.play(Swap(self.picture(), shown))
        self.play(*runs, seconds=5, fills=True)

    def _limit(self, trials: Trials) -> Label:
        if trials.memory_bound:
            return self.label("memory_bound", self.theme.off_chip, FIGURE, "bold")
        return self.label("compute_bound", self.theme.lanes, FIGURE, "bold")

    def _code(self, key: str, x: float, y: float) -> Label:
        return self.label(key, size=LARGE, face="mono", max_width=680).at((x, y))

    def _load(self, key: str, trials: tuple[str, ...]) -> None:
        old = self.results
        rows = zip(trials, _RESULTS.rows(len(trials), 14), strict=True)
        self.meters = {
            name: Meter(row, self.word(name), self.theme.secondary, self.theme, BODY) for name, row in rows
        }
        self.results = VGroup(self._code(key, _MACHINE.center[0], _MACHINE.top + 45), *self.meters.values())
        self.shares: list[Readout] = []
        self.play(Swap(old, self.results), Do(self.traffic.stop), seconds=0.8)

    def _resize(self, lanes: int, pipe: int) -> None:
        (was_lanes, was_pipe), self.factors = self.factors, (lanes, pipe)
        if (was_lanes, was_pipe) == self.factors:
            return
        self.peak.set_text(self.word("peak", factor=lanes))
        self.bandwidth.set_text(self.word("bandwidth", factor=pipe))

        def show(amount: float) -> None:
            self.traffic.resize(
                was_lanes + (lanes - was_lanes) * amount, was_pipe + (pipe - was_pipe) * amount
            )

        self.play(Do(self.traffic.stop), Process(show, ease), seconds=0.9)

    def _running(self, traffic: Traffic, trial: Trial, start: float, stop: float) -> Motion:

        return Process(lambda progress: traffic.run(trial, start + (stop - start) * progress))

    def _trial(self, trials: Trials, key: str, start: float = 0, *, verdict: bool = False) -> None:
        """Runs the job, while its bar grows on a clock that all three trials share."""
        theme, feed = self.theme, self.traffic.feed
        trial: Trial = getattr(trials, key)
        self._resize(1 + (key == "more_lanes"), 1 + (key == "wider_pipe"))
        share, y = float(trial.time / trials.as_built.time), _MACHINE.bottom + 105
        color = theme.lanes if share < 0.99 else theme.secondary
        meter = self.meters[key]
        paint([meter.bar, meter.value], color)
        old, self.shares = (
            self.shares,
            [
                Readout(
                    (feed.pipe_box.left + 70, y),
                    printed(trial.pipe_busy, "%", 2),
                    self.word("pipe_busy"),
                    theme.link,
                    theme.secondary,
                ),
                Readout(
                    (feed.chip_box.left, y),
                    printed(trial.lanes_busy, "%", 2),
                    self.word("lanes_busy"),
                    theme.lanes,
                    theme.secondary,
                ),
            ],
        )
        named = [self._limit(trials).on_baseline((_MACHINE.left, y))] if verdict else []
        self.results.remove(*old).add(*self.shares, *named)

        def clock(progress: float) -> None:
            done = min(share, progress * 1.1)
            meter.show(done, printed(trials.as_built.time * done, digits=3) if done else "")

        self.play(
            Swap(old, self.shares),
            self._running(self.traffic, trial, start, start + 0.6),
            seconds=0.6,
        )
        self.play(
            self._running(self.traffic, trial, start + 0.6, start + _RUN),
            Process(clock),
            Schedule((0.55, 0.7, Appear(named))),
            seconds=4,
            fills=True,
        )
