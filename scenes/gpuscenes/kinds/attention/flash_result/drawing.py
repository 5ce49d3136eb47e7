"""What FlashAttention saves, what it does not, and the race."""

from manim import VGroup, VMobject

from gpuscenes.kinds.attention.board import cross
from gpuscenes.kinds.attention.contest import Footprints, Outputs, gibibytes
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.readers import Readers
from gpuscenes.kinds.attention.flash_result.roof import Roof
from gpuscenes.kinds.attention.race import (
    Race,
    gigabytes,
    grant_perfection,
    meter_flash,
    meter_standard,
    time_both,
)
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Draw,
    Grow,
    InTurn,
    Schedule,
    Stage,
    Stagger,
    above,
    box_of,
    rect,
    view,
)
from gpuscenes.widgets.bars import Amount, Bars


class Growth(Footprints):
    def runs(self, data: ResultData) -> list[VGroup]:
        """The real card's runs: a dot for each way, or a cross where it ran out of memory."""
        chart, marks = self.chart, []
        self.dots: list[VMobject] = []
        for run in (run for run in data.measured if run.tokens <= chart.x.high):
            sizes = [gibibytes(size) for size in (run.standard, run.tiled) if size is not None]
            marks.append(VGroup(*(chart.marker(run.tokens, size) for size in sizes)))
            self.dots += marks[-1].submobjects
            if run.standard is None:
                place = Box.around(chart.point(run.tokens, gibibytes(self.gpu.memory.capacity)), 110, 110)
                marks[-1].add(
                    cross(place, self.theme.text), above(self.text.name("failed"), place, -30, "right")
                )
        return marks


class Drawing(Stage[ResultData]):
    @view
    def growth(self) -> Growth:
        return Growth(self)

    @view
    def readers(self) -> Readers:
        return Readers(self, self.data.full)

    @view
    def more_readers(self) -> Readers:
        return Readers(self, self.data.half_tile)

    @view
    def roof(self) -> Roof:
        return Roof(self)

    @view
    def gains(self) -> Bars:
        amounts = [
            Amount(
                self.word("length", n=each.tokens),
                each.fastest,
                self.theme.lanes,
                lambda gain: f"{float(gain):.1f}×",
            )
            for each in self.data.gains
        ]
        return Bars(CONTENT, amounts, self.theme)

    @view
    def outputs(self) -> Outputs:
        return Outputs(self)

    @view
    def race(self) -> Race:
        return Race(self)

    def footprint(self) -> None:
        growth = self.growth
        self.switch_to(growth)
        self.play(Appear(growth.chart, growth.ceiling, growth.ceiling_name), self.note(None), seconds=0.8)
        self.play(growth.grow(), seconds=5, fills=True)

    def measured_footprint(self) -> None:
        self.play(
            Stagger(map(Appear, self.growth.runs(self.data))),
            self.note("measured_note"),
            seconds=3,
            fills=True,
        )

    def capacity(self) -> None:
        growth = self.growth
        self.play(
            self.spotlight(growth.curves, growth.names, growth.ceiling, growth.ceiling_name, growth.chart)
        )
        self.play(self.hero.show(self.data.full.standard.overflow_n, self.word("fill_it"), self.theme.waste))

    def standard_bytes(self) -> None:
        meter_standard(self, self.race)

    def flash_bytes(self) -> None:
        meter_flash(self, self.race)

    def traffic(self) -> None:
        self._ask(self.readers)

    def smaller_tiles(self) -> None:
        self._ask(self.more_readers)

    def _ask(self, readers: Readers) -> None:
        self.switch_to(readers)
        self.play(Appear(readers.blocks, readers.memory), self.note("one_head"))
        asked = self.hero.follow(lambda: gigabytes(readers.counted), self.word("asked_for"), self.theme.link)
        self.play(readers.ask(), asked, seconds=4, fills=True)
        self.play(readers.packets.flow(), seconds=1.5, fills=True)

    def cache(self) -> None:
        readers = self.readers
        self.switch_to(readers)
        self.play(readers.keep_a_copy(), seconds=2.5, fills=True)
        left = self.hero.follow(
            lambda: gigabytes(readers.counted), self.word("traffic_words"), self.theme.lanes
        )
        self.play(readers.merge(self.data.contest.flash_traffic), left, seconds=2.5, fills=True)
        self.play(readers.packets.flow(), seconds=1.5, fills=True)

    def least_time(self) -> None:
        roof = self.roof
        machines = self.race.feature(*roof.machines)
        self.switch_to(roof, keep=[each.cast for each in self.race.runners])
        self.play(machines, self.note("roofline"), seconds=1.2)
        self.play(Appear(roof.chart, roof.ground), InTurn(*map(Draw, roof.roofs)), seconds=1)
        self.play(Grow(roof.start), Appear(roof.start_name), seconds=0.6)
        self.play(roof.slide(), roof.flow(), seconds=3.5, fills=True)

    def real_speed(self) -> None:
        self.play(
            self.roof.sink(self.data.contest.flash_time, self.data.contest.flash_traffic, "flash_measured"),
            self.roof.flow(),
            self.note("roof_measured"),
            seconds=2.5,
            fills=True,
        )
        self.play(self.hero.show(self.data.share_of_roof, self.word("of_roof"), unit="%", digits=2))
        if self.data.has_faster_kernel:
            self.play(
                self.roof.sink(self.data.tiled_time, self.data.faster_traffic, "newer_measured"),
                self.roof.flow(),
                seconds=1.5,
                fills=True,
            )

    def measured_time(self) -> None:
        self.switch_to(self.gains)
        self.play(self.gains.grow(), self.note("fastest"), seconds=3, fills=True)
        self.play(self.hero.show(self.word("gains"), self.word("faster"), self.theme.lanes))

    def same(self) -> None:
        self.exact()

    def exact(self) -> None:
        self.switch_to(self.outputs)
        self.play(self.carry_on(outputs=self.outputs.cast), self.note("example"), seconds=1)
        self.play(self.outputs.work(), seconds=4, fills=True)
        self.play(self.outputs.compare(), seconds=2)

    def race_time(self) -> None:
        time_both(self, self.race)

    def slow_softmax(self) -> None:
        race, track = self.race, self.race.tracks[0]
        self.play(race.single_out_softmax(), seconds=1.2)
        share = self.hero.show(
            self.data.softmax_share, self.word("in_softmax"), self.theme.waste, unit="%", digits=2
        )
        outline = self.passing(rect(box_of(track.parts[1]), stroke=self.theme.text, width=6, radius=0))
        self.play(race.flow(), Schedule((0, 0.2, Draw(outline))), share, seconds=4, fills=True)

    def perfect(self) -> None:
        grant_perfection(self, self.race)

    def verdict(self) -> None:
        race = self.race
        self.play(race.close_up(), self.pull_back(), self.note("fair_note"), seconds=2)
        gain = self.hero.show(
            self.word("fair_gain"), self.word("as_fast"), self.theme.lanes, working=self.word("fair_sum")
        )
        self.play(race.flow(), gain, seconds=3, fills=True)
        self.play(race.flow(), seconds=3, fills=True)
