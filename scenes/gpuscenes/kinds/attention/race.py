"""Standard attention and the tiled kernel do one job on two machines, against a meter and then a clock."""

from collections.abc import Callable
from typing import Any

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.attention.board import Board, Tiling, color_of, hollow, stretch
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Process,
    Replay,
    Schedule,
    Stage,
    Together,
    Vanish,
    View,
    above,
    box_of,
    ease,
    paint,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import Shape, rect_curves

_BUSIEST_LANES, _CLOSEST_PACKETS, _FARTHEST_PACKETS = 6, 3.4, 20


class Runner(View[TiledData]):
    """One way of doing the job, on its own machine, beside a meter."""

    def __init__(self, stage: Stage[Any], box: Box, *, tiled: bool) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self.color = theme.lanes if tiled else theme.waste
        head, body = box.rows((1, 5))
        works, meter = body.columns((2.2, 1), 50)
        self.name = self.text.heading("flash_name" if tiled else "standard_name", self.color).at(
            head.at(0, 0.4), "left"
        )
        self.machine = Machine(works, (3.6, 2.8, 5.4), theme)
        self.chip = Die(self.machine.chip_room, self.gpu, theme, memory=False)
        self.board = Board(
            stage, data.inputs, data.standard, self.machine.memory_room, both=not tiled, named=False
        )
        self.tiling = Tiling(self.board, data.tiled.steps, theme) if tiled else None
        self.memory_name = above(self.text.caption("memory", theme.off_chip), self.machine.memory, 6, "right")
        figure, self.track, remark = meter.rows((1.7, 1, 0.9), 8)
        self.reading = Label("", self.color, 104, "bold", tabular=True).at(figure.at(0, 0.5), "left")
        self.remark = Label("", theme.text, 38).at(remark.at(0, 0.5), "left")
        self.bar = rect(self.track, self.color)
        self.meter = VGroup(self.reading, self.remark, self.bar)
        stored = [self.tiling] if self.tiling else [self.board.square, self.board.weights]
        self.around_chip = [self.name, self.memory_name, self.machine, self.board.rim, *stored]
        contest = data.contest
        rate = (
            contest.flash_traffic / contest.flash_time
            if tiled
            else contest.standard_traffic / contest.standard_time
        )
        self._fill_pipe(min(1, float(rate / self.gpu.memory.bandwidth)))
        self.patches = self._patches()
        self.show(0)
        self.read(0, "", "")

    def _fill_pipe(self, share: float) -> None:
        """It carries this share of main memory's bandwidth."""
        color = self.theme.link if self.tiling else color_of("S", self.theme)
        lanes = max(1, round(_BUSIEST_LANES * share))
        spacing = min(_FARTHEST_PACKETS, _CLOSEST_PACKETS * max(1, lanes / share / _BUSIEST_LANES))
        self.packets = self.machine.packets(color, lanes, spacing, share)
        self.traffic = VGroup(
            self.machine.stream(share, self.theme.tint(color, 0.5 - 0.25 * share)), self.packets
        )

    def _patches(self) -> Field:
        """A patch of scores within every SM."""
        side = 0.8 * min(min(box.width, box.height) for box in self.chip.sm_boxes)
        places = [Box.around(box.center, side, side) for box in self.chip.sm_boxes]
        paint(self.chip.sms, self.theme.tint(self.theme.lanes, 0.3))
        return Field(subdivide(places, 2, 2, side / 10), color_of("S", self.theme))

    def read(self, share: float, reading: str, remark: str) -> None:
        track = self.track
        self.bar.set_curves(
            rect_curves(Box(track.left, track.top, max(4, track.width * share), track.height))
        )
        self.reading.set_text(reading)
        self.remark.set_text(remark)

    def show(self, progress: float) -> None:
        trace, rows = self.data.standard, np.arange(self.data.parameters.tokens)[:, None] + 1
        stages = (("S", trace.scores), ("P", trace.probabilities), ("O", trace.output))[
            2 if self.tiling else 0 :
        ]
        for index, (letter, values) in enumerate(stages):
            done = (progress * len(stages) - index) * len(rows)
            self.board.matrix(letter).show(np.where(rows <= done + 1e-9, values, np.nan))

    def rest(self) -> Motion:
        """Back to the start of the job."""
        used = self.tiling.crosses if self.tiling else []
        return Together(Vanish(self.traffic, self.patches, used), Do(lambda: self.show(0)))

    def work(self) -> Motion:
        motions = [Process(self.show), self.packets.flow(), Schedule((0, 0.1, Appear(self.traffic)))]
        if self.tiling:
            steps = self.data.tiled.steps
            colors = [
                self.board.square.part(step.rows, step.columns).show(step.scores).field.colors
                for step in steps
            ]
            turns = Replay(
                len(steps), lambda n: self.patches.paint(np.resize(colors[n], (self.patches.count, 4)))
            )
            motions += [
                turns,
                Schedule((0, 0.1, Appear(self.patches))),
                InTurn(*map(Appear, self.tiling.crosses)),
            ]
        return Together(*motions)


class Race(View[TiledData]):
    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        self.runners = [Runner(stage, box, tiled=bool(n)) for n, box in enumerate(CONTENT.rows(2, 24))]
        self.casts = [VGroup(*runner.around_chip, runner.chip, runner.meter) for runner in self.runners]
        self._contest = contest = self.data.contest
        self._traffic = contest.standard_traffic, contest.flash_traffic
        self._times = contest.standard_time, contest.flash_time
        self.was: list[Shape] = []
        self.moved = contest.standard_traffic * 0

    def flow(self) -> Motion:
        return Together(*(runner.packets.flow() for runner in self.runners))

    def ready(self) -> Motion:
        def zero() -> None:
            for runner in self.runners:
                runner.read(0, _milliseconds(self._times[0] * 0), "")

        return Together(Do(zero), *(runner.rest() for runner in self.runners))

    def count_bytes(self, index: int) -> Motion:
        """One of them does the job, while its meter counts main memory's traffic."""
        runner, traffic, words = self.runners[index], self._traffic[index], self.word("traffic_words")

        def show(progress: float) -> None:
            self.moved = traffic * progress
            runner.read(float(self.moved / max(self._traffic)), gigabytes(self.moved), words)

        return Together(Process(show), runner.work())

    def run(self) -> Motion:
        """Both start together, on one clock."""
        lengths = [float(time / max(self._times)) for time in self._times]

        def clock(index: int) -> Callable[[float], None]:
            runner, time = self.runners[index], self._times[index]
            return lambda progress: runner.read(lengths[index] * progress, _milliseconds(time * progress), "")

        return Schedule(
            *(
                (0, lengths[n], Together(Process(clock(n)), runner.work()))
                for n, runner in enumerate(self.runners)
            )
        )

    def handicap(self) -> Motion:
        """Standard attention's time falls to the least possible, within the outline of what it took."""
        (standard, flash), took, least = self.runners, self._times[0], self.data.fair.standard_time
        perfect, measured, longest = self.word("perfect"), self.word("took"), max(self._times)
        self.was.append(hollow(box_of(standard.bar), standard.color))

        stream, bore = box_of(standard.traffic[0]), box_of(standard.machine.pipe).height - 4

        def show(amount: float) -> None:
            time = took + (least - took) * amount
            filled = min(bore, stream.height * float(took / time))
            stretch(standard.traffic[0], Box.around(stream.center, stream.width, filled))
            standard.read(float(time / longest), _milliseconds(time), perfect)
            flash.remark.set_text(measured)

        return Together(Appear(self.was), Process(show, ease), self.flow())

    def leave_the_winner(self) -> Motion:
        standard, flash = self.runners
        return Vanish(self.casts[0], standard.traffic, self.was, flash.meter)


def _milliseconds(time: Figure) -> str:
    amount = float(time / Figure.of(1, "ms"))
    return f"{amount:,.{2 if 0 < amount < 1 else 1}f} ms"


def gigabytes(size: Figure) -> str:
    amount = float(size / Figure.of(1, "GB"))
    return f"{amount:,.{2 if amount < 1 else 1 if amount < 100 else 0}f} GB"


def meter_standard(stage: Stage[Any], race: Race) -> None:
    """The directions for a step that two kinds have, as are the functions below."""
    standard = race.runners[0]
    stage.switch_to(race)
    stage.cut_to(standard.machine, standard.name, fill=1)
    stage.play(
        stage.carry_on(chip=standard.chip, cast=standard.around_chip), stage.note("bytes_note"), seconds=1.2
    )
    counting = stage.hero.follow(lambda: gigabytes(race.moved), stage.word("traffic_words"), standard.color)
    stage.play(race.count_bytes(0), counting, seconds=5, fills=True)


def meter_flash(stage: Stage[Any], race: Race) -> None:
    stage.play(Appear(race.casts), stage.pull_back(), race.flow(), seconds=1.2)
    stage.play(race.count_bytes(1), race.runners[0].packets.flow(), seconds=4, fills=True)


def time_both(stage: Stage[Any], race: Race) -> None:
    stage.switch_to(race)
    stage.play(Appear(race.casts), race.ready(), stage.pull_back(), stage.note("time_note"), seconds=0.8)
    stage.play(race.run(), seconds=6, fills=True)


def grant_perfection(stage: Stage[Any], race: Race) -> None:
    stage.play(stage.spotlight(race.runners[0], race.runners[1].meter), race.flow(), seconds=1.5, fills=True)
    stage.play(race.handicap(), seconds=3, fills=True)
