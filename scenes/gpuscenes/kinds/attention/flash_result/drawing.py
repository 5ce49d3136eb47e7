"""What FlashAttention saves, what it does not, and the race."""

from manim import VGroup, VMobject

from gpuscenes.kinds.attention.board import cross
from gpuscenes.kinds.attention.contest import Footprints, Outputs, gibibytes
from gpuscenes.kinds.attention.flash_result.answers import Answers
from gpuscenes.kinds.attention.flash_result.blocks import Sharing, Sweeper
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.heat import Heat
from gpuscenes.kinds.attention.flash_result.ledger import Ledger
from gpuscenes.kinds.attention.flash_result.readers import Readers
from gpuscenes.kinds.attention.flash_result.rig import Rig, Shuttle
from gpuscenes.kinds.attention.flash_result.roof import Roof
from gpuscenes.kinds.attention.flash_result.timelines import Timelines
from gpuscenes.kinds.attention.race import Race, gigabytes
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
    Vanish,
    above,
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

    @view
    def rig(self) -> Rig:
        return Rig(self)

    @view
    def shuttle(self) -> Shuttle:
        return Shuttle(self, self.rig)

    @view
    def sweeper(self) -> Sweeper:
        return Sweeper(self, self.rig)

    @view
    def answers(self) -> Answers:
        return Answers(self)

    @view
    def sharing(self) -> Sharing:
        return Sharing(self, self.rig, self.sweeper)

    @view
    def ledger(self) -> Ledger:
        return Ledger(self)

    @view
    def heat(self) -> Heat:
        return Heat(self)

    @view
    def timelines(self) -> Timelines:
        return Timelines(self)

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

    def exact(self) -> None:
        self.switch_to(self.outputs)
        self.play(self.carry_on(outputs=self.outputs.cast), self.note("example"), seconds=1)
        self.play(self.outputs.work(), seconds=4, fills=True)
        self.play(self.outputs.compare(), seconds=2)

    def standard_bytes(self) -> None:
        shuttle = self.shuttle
        self.switch_to(self.rig)
        self.play(shuttle.arrive(), self.note("bytes_note"))
        moved = self.hero.follow(
            lambda: gigabytes(shuttle.moved), self.word("traffic_words"), self.theme.waste
        )
        self.linger(1.5)
        self.play(shuttle.work(), moved, seconds=7, fills=True)

    def flash_bytes(self) -> None:
        self.play(self.sweeper.replace(self.shuttle), self.note("schematic"), seconds=2.5)
        self.play(self.sweeper.work(), seconds=7, fills=True)

    def same(self) -> None:
        output = self.sweeper.board.o
        self.play(Vanish(self.picture(but=output)), self.note("example"), seconds=0.5)
        self.play(self.answers.grow_from(output), seconds=1.2)
        self.play(self.answers.compare(), seconds=3, fills=True)

    def rereads(self) -> None:
        sharing = self.sharing
        self.play(self.answers.shrink_to(self.sweeper.board.o), self.note("few_blocks"), seconds=0.7)
        self.play(sharing.arrive(), seconds=1.2)
        asked = self.hero.follow(lambda: gigabytes(sharing.asked), self.word("asked_for"), self.theme.link)
        self.play(sharing.sweep(), sharing.count(), sharing.flow(), asked, seconds=7, fills=True)

    def shared_copy(self) -> None:
        sharing = self.sharing
        self.play(sharing.merge(), sharing.flow(), seconds=2.5)
        self.play(sharing.sweep(), sharing.flow(), seconds=6, fills=True)

    def saving(self) -> None:
        ledger, pipe = self.ledger, self.rig.machine.pipe
        self.play(Vanish(self.picture(but=pipe)), self.note(None), seconds=0.5)
        self.play(ledger.grow_from(pipe), seconds=1)
        self.play(ledger.drop_rereads(), seconds=2, fills=True)
        saving = self.hero.show(
            self.word("saving_figure"),
            self.word("less_traffic"),
            self.theme.lanes,
            working=self.word("saving_sum"),
        )
        self.play(
            ledger.unpack(), self.note("bytes_note"), Schedule((0.6, 0.9, saving)), seconds=3, fills=True
        )

    def race_time(self) -> None:
        names = self.ledger.names
        self.play(Vanish(self.picture(but=names)), self.note("time_note"), seconds=0.5)
        self.play(self.heat.line_up(names), seconds=1.3)
        self.play(self.heat.run(), seconds=7, fills=True)

    def slow_softmax(self) -> None:
        heat = self.heat
        share = self.hero.show(
            self.data.softmax_share, self.word("in_softmax"), self.theme.waste, unit="%", digits=2
        )
        self.play(heat.push_in(), seconds=2)
        self.play(heat.single_out_softmax(), Schedule((0.2, 0.35, share)), seconds=5, fills=True)

    def perfect(self) -> None:
        least = self.hero.show(
            self.word("least_figure"),
            self.word("least_words"),
            self.theme.waste,
            working=self.word("least_sum"),
        )
        self.play(self.heat.push_in(), self.note("fair_note"), seconds=0.6)
        self.play(self.heat.handicap(), Schedule((0.7, 0.85, least)), seconds=5, fills=True)

    def pipe_time(self) -> None:
        lines, bars = self.timelines, [track.parts for track in self.heat.tracks]
        self.play(Vanish(self.picture(but=bars)), self.note("fair_note"), seconds=0.5)
        self.play(lines.grow_from(bars), seconds=1.3)
        self.play(lines.fill_with_squares(), seconds=4, fills=True)
        self.play(lines.fill_with_patches(), seconds=3, fills=True)

    def same_work(self) -> None:
        lines = self.timelines
        self.play(
            Vanish(self.picture(but=[lines.squares[0], lines.patches])), self.note("example"), seconds=0.6
        )
        self.play(lines.reassemble(), seconds=4, fills=True)

    def verdict(self) -> None:
        lines = self.timelines
        self.play(Vanish(self.picture(but=lines.assembled)), self.note("fair_note"), seconds=0.4)
        self.play(lines.ready(), seconds=1.5)
        self.play(lines.run(), seconds=6, fills=True)
        gain = self.hero.show(
            self.word("fair_gain"), self.word("as_fast"), self.theme.lanes, working=self.word("fair_sum")
        )
        self.play(Appear(lines.remarks), gain)
